//! One instance for each sprite, against the classic batcher's four vertices.
//!
//! `classic` calls the standard sine and cosine, as such batchers do. `tuned_classic` shows how much
//! of its cost is that call. Every side's buffers have large pages, and none interpolates.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use half::f16;
use linefill::Tier;
use linefill::prelude::*;
use linefill_base::AlignedVec;
use linefill_benches::{DrawnScene, SpriteScene};
use linefill_profile::machine::stream_copy;

use crate::contest::Contest;

const COUNT: usize = 5_200_000;
const CORNERS: [Vec2; 4] =
    [Vec2::new(-0.5, -0.5), Vec2::new(0.5, -0.5), Vec2::new(0.5, 0.5), Vec2::new(-0.5, 0.5)];

/// A sprite in the plain array that the classic batcher reads.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Classic {
    position: Vec2,
    size: Vec2,
    angle: f32,
    depth: f32,
    tint: [u8; 4],
    image: u32,
}

/// What a shader needs to draw the same picture from a texture array.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: Vec3,
    texel: Vec3,
    tint: [u8; 4],
}

fn batch(
    sprites: &[Classic],
    texels: &[[Vec3; 4]],
    out: &mut [[Vertex; 4]],
    sin_cos: impl Fn(f32) -> (f32, f32),
) {
    for (sprite, out) in sprites.iter().zip(out) {
        let (sin, cos) = sin_cos(sprite.angle);
        let texels = &texels[sprite.image as usize];
        *out = std::array::from_fn(|corner| {
            let position =
                sprite.position + Vec2::new(cos, sin).rotate(CORNERS[corner] * sprite.size);
            Vertex {
                position: position.extend(sprite.depth),
                texel: texels[corner],
                tint: sprite.tint,
            }
        });
    }
}

pub fn write(contest: &mut Contest) {
    let mut scene = SpriteScene::new(COUNT, false, Tier::best());
    let rows = scene.world.query::<(&Sprite, &Position2, &Angle)>().into_iter();
    let sprites: Vec<_> = rows
        .map(|(sprite, Position2(position), Angle(angle))| Classic {
            position,
            size: sprite.size(),
            angle,
            depth: sprite.layer().into(),
            tint: sprite.tint(),
            image: sprite.image().number(),
        })
        .collect();
    let texels: Vec<_> = (0..=SpriteScene::IMAGES)
        .map(|image| CORNERS.map(|corner| (corner + 0.5).extend(image as f32)))
        .collect();
    let sprites = AlignedVec::from(&sprites[..]);
    let mut vertices = [(); 2].map(|()| AlignedVec::<[Vertex; 4]>::zeroed(COUNT));
    contest.rounds(2, 21, |contest| {
        let [plain, tuned] = &mut vertices;
        contest.ours(|| scene.write());
        #[expect(clippy::disallowed_methods, reason = "the classic way needs no repeatable bits")]
        contest.peer("classic", "four vertices", || batch(&sprites, &texels, plain, f32::sin_cos));
        contest.peer("tuned_classic", "our sine and cosine", || {
            batch(&sprites, &texels, tuned, linefill::maths::sin_cos)
        });
    });

    let drawn = scene.drawn();
    assert_eq!(drawn.len(), COUNT);
    for quads in &vertices {
        drawn.iter().zip(quads.iter()).for_each(|(&instance, quad)| check(instance, quad));
    }
}

/// A copy moves each byte twice, so it is of half of what the kernel reads and writes.
pub fn limit(contest: &mut Contest) {
    const BYTES: usize = COUNT * (28 + 24) / 2;
    let mut scene = SpriteScene::new(COUNT, false, Tier::best());
    let (source, mut target) =
        (AlignedVec::from(&vec![1u8; BYTES][..]), AlignedVec::<u8>::zeroed(BYTES));
    contest.rounds(2, 41, |contest| {
        contest.ours(|| scene.write());
        contest.peer("memcpy", "whole", || target.copy_from_slice(&source));
        contest.peer("memcpy", "in pieces", || {
            target
                .chunks_mut(1 << 16)
                .zip(source.chunks(1 << 16))
                .for_each(|(to, from)| to.copy_from_slice(from));
        });
        contest.peer("memcpy", "streaming stores", || stream_copy(&source, &mut target));
    });
    assert!(target[..] == source[..] && scene.drawn().len() == COUNT);
}

/// Ours makes the instances from the world too. The peer is handed them, in the world's order.
pub fn sorted(contest: &mut Contest) {
    const COUNT: usize = 1_000_000;
    let mut scene = SpriteScene::new(COUNT, true, Tier::best());
    // As after a while of play, rows are not in order of id.
    scene.world.sort_by_key::<Angle, _>(|angle| angle.0.to_bits());
    scene.write();
    let by_index: std::collections::HashMap<_, _> =
        scene.drawn().into_iter().map(|instance| (instance[5] & 0x7f_ffff, instance)).collect();
    let unsorted: Vec<_> =
        scene.world.query::<Entity>().iter().map(|entity| by_index[&entity.index()]).collect();
    let mut theirs = unsorted.clone();
    contest.rounds(2, 15, |contest| {
        contest.ours(|| scene.write());
        theirs.copy_from_slice(&unsorted);
        contest.peer("std_sort", "sort_by_key", || theirs.sort_by_key(|instance| instance[5] << 2));
    });
    assert!(scene.drawn() == theirs, "the orders differ");
}

/// The peer is our renderer with one sprite to a draw. Unlike most such, it binds nothing between them.
pub fn batched(contest: &mut Contest) {
    let (mut ours, mut each) =
        (DrawnScene::new(|_| {}), DrawnScene::new(|limits| limits.draw_sprites = 1));
    println!("on {}", ours.renderer.device());
    contest.rounds(3, 21, |contest| {
        assert_eq!(contest.ours(|| ours.frame()), 1);
        assert_eq!(contest.peer("draw_each", "", || each.frame()), DrawnScene::SPRITES);
    });
    let [ours, each] = [ours, each].map(|mut scene| scene.renderer.read_back().expect("a frame"));
    let lit = ours.pixels().iter().filter(|&&pixel| pixel != [0, 0, 0, 255]).count();
    assert!(ours == each && lit > 4 * DrawnScene::SPRITES, "the pictures differ, or are empty");
}

/// Makes an instance's corners as the vertex shader does, and compares them with the classic's.
fn check([x, y, size, tint, turn_and_image, order]: [u32; 6], quad: &[Vertex; 4]) {
    let centre = Vec2::new(f32::from_bits(x), f32::from_bits(y));
    let size = Vec2::from([size, size >> 16].map(|side| f16::from_bits(side as u16).to_f32()));
    let turn = Vec2::from_angle((turn_and_image >> 16) as f32 / 65_536.0 * TAU);
    for (corner, vertex) in CORNERS.iter().zip(quad) {
        assert!(vertex.position.truncate().abs_diff_eq(centre + turn.rotate(corner * size), 1e-3));
        assert_eq!(vertex.position.z, (order >> 23 & 0x7f) as f32 - 64.0);
        assert_eq!(
            (vertex.tint, vertex.texel.z),
            (tint.to_le_bytes(), (turn_and_image & 0xffff) as f32)
        );
    }
}
