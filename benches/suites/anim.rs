//! Posing, in joints, and skinning, in vertices.

use criterion::{Bencher, Criterion};
use linefill::glam::Affine3A;
use linefill_anim::{Cursor, Palette, Pose, VertexBlock};
use linefill_benches::Character;

use crate::{suite, tiers};

const JOINTS: [usize; 3] = [16, 64, 256];

pub fn run(criterion: &mut Criterion) {
    suite(criterion, "anim/sample", &tiers(), &JOINTS, |tier, joints| {
        let Character { skeleton, clip, .. } = Character::new(joints, 0);
        let (mut time, mut cursor, mut pose) = (0.0f32, Cursor::default(), Pose::default());
        move |bencher: &mut Bencher| {
            bencher.iter(|| {
                time = (time + 1.0 / 60.0).fract();
                clip.sample(tier, &skeleton, time, &mut cursor, &mut pose);
            });
        }
    });
    suite(criterion, "anim/palette", &tiers(), &JOINTS, |tier, joints| {
        let (skeleton, mut palette) = (Character::new(joints, 0).skeleton, Palette::default());
        move |bencher: &mut Bencher| {
            bencher.iter(|| {
                palette.compute(tier, &skeleton, skeleton.rest_pose(), Affine3A::IDENTITY)
            });
        }
    });
    suite(criterion, "anim/skin", &tiers(), &[500, 5000, 50_000], |tier, vertices| {
        let character = Character::new(31, vertices);
        let (palette, skin) = (character.palette(0.4), character.skin);
        let mut out = linefill_base::AlignedVec::<VertexBlock>::zeroed(skin.block_count());
        move |bencher: &mut Bencher| bencher.iter(|| skin.write(tier, &palette, &mut out))
    });
}
