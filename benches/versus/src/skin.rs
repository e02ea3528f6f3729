//! Our skinning against glam blending four matrices for each vertex.
//!
//! Neither side normalises its normals, since a fragment shader has to do that anyway. Ours also
//! keeps them perpendicular where blending shears the surface, which glam's side is spared.

use linefill::Tier;
use linefill::glam::{Mat4, Vec3A};
use linefill_anim::{VertexBlock, read_vertex};
use linefill_base::AlignedVec;
use linefill_benches::Character;

use crate::contest::{Contest, wide};

/// A side skins this many in a row, as it would in a crowd, with its mesh in the cache.
const REPEATS: usize = 20;

struct Vertex {
    position: Vec3A,
    normal: Vec3A,
    weights: [f32; 4],
    joints: [u8; 4],
}

/// A full table lets a byte index it with no bounds check.
#[inline(always)]
fn blended(vertex: &Vertex, matrices: &[Mat4; 256]) -> Mat4 {
    let term = |at: usize| matrices[usize::from(vertex.joints[at])] * vertex.weights[at];
    term(0) + term(1) + term(2) + term(3)
}

#[inline(always)]
fn skin(vertices: &[Vertex], matrices: &[Mat4; 256], out: &mut [[Vec3A; 2]]) {
    for (vertex, out) in vertices.iter().zip(out) {
        let matrix = blended(vertex, matrices);
        *out =
            [matrix.transform_point3a(vertex.position), matrix.transform_vector3a(vertex.normal)];
    }
}

pub fn character(contest: &mut Contest) {
    race(contest, &Character::new(31, 5000));
}

pub fn smooth(contest: &mut Contest) {
    race(contest, &Character::varied(31, 5000, Character::ORGANIC, 2));
}

fn race(contest: &mut Contest, character: &Character) {
    let vertices: Vec<_> = (character.vertices.iter())
        .map(|vertex| Vertex {
            position: vertex.position.into(),
            normal: vertex.normal.into(),
            weights: vertex.weights,
            joints: vertex.joints.map(|joint| joint as u8),
        })
        .collect();
    let mut ours = AlignedVec::<VertexBlock>::zeroed(character.skin.block_count());
    let mut theirs = vec![[Vec3A::ZERO; 2]; vertices.len()];
    let mut time = 0.0;
    contest.rounds(5, 201, |contest| {
        time += 0.004;
        let (palette, tier) = (character.palette(time), Tier::best());
        let matrices = std::array::from_fn(|at| palette.matrices().nth(at).unwrap_or_default());
        for _ in 0..REPEATS {
            contest.ours(|| character.skin.write(tier, &palette, &mut ours));
        }
        for _ in 0..REPEATS {
            contest
                .peer("glam", "four matrices", || wide!(skin(&vertices, &matrices, &mut theirs)));
        }
        for (slot, &index) in character.order.iter().enumerate() {
            let (vertex, [their_position, their_normal]) =
                (&vertices[index as usize], theirs[index as usize]);
            let (position, normal) = read_vertex(&ours, slot);
            assert!(position.abs_diff_eq(their_position.into(), 1e-4), "vertex {index} differs");
            let expected = match vertex.weights[0] {
                1.0 => their_normal,
                _ => blended(vertex, &matrices)
                    .inverse()
                    .transpose()
                    .transform_vector3a(vertex.normal),
            };
            assert!(
                normal.normalize().abs_diff_eq(expected.normalize().into(), 1e-3),
                "normal {index} differs"
            );
        }
    });
}
