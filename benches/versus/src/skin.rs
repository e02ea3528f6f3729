//! Our skinning against glam blending four matrices for each vertex.
//!
//! Neither side normalises its normals, since a fragment shader has to do that anyway.

use linefill::Tier;
use linefill::glam::{Mat4, Vec3A};
use linefill_anim::{VertexBlock, read_vertex};
use linefill_base::AlignedVec;
use linefill_benches::Character;

use crate::contest::Contest;

/// A side skins this many in a row, as it would in a crowd, with its mesh in the cache.
const REPEATS: usize = 20;

struct Vertex {
    position: Vec3A,
    normal: Vec3A,
    weights: [f32; 4],
    joints: [u8; 4],
}

/// A full table lets a byte index it with no bounds check.
fn blend(vertices: &[Vertex], matrices: &[Mat4; 256], out: &mut [[Vec3A; 2]]) {
    for (vertex, out) in vertices.iter().zip(out) {
        let term = |at: usize| matrices[usize::from(vertex.joints[at])] * vertex.weights[at];
        let matrix = term(0) + term(1) + term(2) + term(3);
        *out = [matrix.transform_point3a(vertex.position), matrix.transform_vector3a(vertex.normal)];
    }
}

pub fn character(contest: &mut Contest) {
    let character = Character::new(31, 5000);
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
        let matrices = std::array::from_fn(|at| palette.matrices().get(at).copied().unwrap_or_default());
        for _ in 0..REPEATS {
            contest.ours(|| character.skin.write(tier, &palette, &mut ours));
        }
        for _ in 0..REPEATS {
            contest.peer("glam", "four matrices", || blend(&vertices, &matrices, &mut theirs));
        }
        for (slot, &vertex) in character.order.iter().enumerate() {
            let ((position, normal), [expected, plain_normal]) = (read_vertex(&ours, slot), theirs[vertex as usize]);
            assert!(position.abs_diff_eq(expected.into(), 1e-4), "vertex {vertex} differs");
            // Ours stay perpendicular where blending shears the surface, and glam's tilt a little.
            assert!(normal.normalize().dot(plain_normal.normalize().into()) > 0.98, "normal {vertex} differs");
        }
    });
}
