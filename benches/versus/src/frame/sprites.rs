//! The peer's sprites: culled, and written as instances of 24 bytes.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use linefill::glam::{Vec2, Vec3};
use linefill::{ImageId, Sprite};
use rayon::prelude::*;

use super::rules::CHUNK;
use super::scene::{Angle, Body, Look, Pond, Position, Reach, Walker};
use crate::contest::wide;

type Instance = [u32; 6];

#[derive(Resource, Default)]
pub struct Upload {
    /// Each chunk's instances are at its start, and it is drawn by itself.
    cut_out: Vec<Instance>,
    counts: Vec<usize>,
    translucent: Vec<Instance>,
}

impl Upload {
    pub fn drawn(&self) -> usize {
        self.counts.iter().sum::<usize>() + self.translucent.len()
    }
}

#[inline(always)]
fn sees(lines: &[Vec3; 4], at: Vec2, reach: f32) -> bool {
    lines.iter().fold(true, |seen, line| seen & (line.x * at.x + line.y * at.y + line.z >= -reach))
}

#[inline(always)]
fn instance(look: &Look, at: Vec2, angle: f32) -> Instance {
    // The sum keeps 65,536ths of a turn in its low bits.
    let turn = (angle * (1.0 / TAU) + 192.0).to_bits() << 16;
    [at.x.to_bits(), at.y.to_bits(), look.size, look.tint, turn | look.image, look.order]
}

pub fn write(
    creatures: Query<(&Look, &Reach, &Position, &Angle)>,
    walkers: Query<(&Walker, &Position, &Body)>,
    pond: Res<Pond>,
    upload: ResMut<Upload>,
) {
    let Upload { cut_out, counts, translucent } = upload.into_inner();
    let lines = pond
        .sight
        .map(|plane| Vec3::new(plane.x, -plane.z, plane.w) / Vec2::new(plane.x, plane.z).length());
    for (looks, reaches, positions, angles) in creatures.contiguous_iter().expect("one table") {
        cut_out.resize(looks.len(), Instance::default());
        let chunks = (
            looks.par_chunks(CHUNK),
            reaches.par_chunks(CHUNK),
            positions.par_chunks(CHUNK),
            angles.par_chunks(CHUNK),
            cut_out.par_chunks_mut(CHUNK),
        );
        let written = chunks.into_par_iter().map(|(looks, reaches, positions, angles, out)| {
            wide!({
                let (mut seen, mut rows, mut count) = ([false; CHUNK], [0u16; CHUNK], 0);
                for ((seen, reach), position) in seen.iter_mut().zip(reaches).zip(positions) {
                    *seen = sees(&lines, position.0, reach.0);
                }
                for (row, &seen) in (0..).zip(&seen) {
                    rows[count % CHUNK] = row;
                    count += usize::from(seen);
                }
                for (out, row) in
                    out.iter_mut().zip(rows[..count].iter().map(|&row| usize::from(row)))
                {
                    *out = instance(&looks[row], positions[row].0, angles[row].0);
                }
                count
            })
        });
        written.collect_into_vec(counts);
    }

    translucent.clear();
    for ((walker, position, body), key) in walkers.iter().zip(0..) {
        let ripple = |lead: f32| {
            let age = (walker.animator.phase + lead).fract();
            (
                1.0 + 3.6 * age,
                [170, 225, 255, (age.min(0.1) * (1.0 - age) * (1.0 - age) * 1400.0) as u8],
                2,
            )
        };
        for (scale, tint, layer) in [(3.6, [0, 2, 8, 210], 1), ripple(0.0), ripple(0.5)] {
            let side = body.radius * scale;
            if sees(&lines, position.0, side * std::f32::consts::FRAC_1_SQRT_2) {
                let sprite = Sprite::new(ImageId::WHITE, Vec2::splat(side))
                    .with_tint(tint)
                    .with_layer(layer);
                translucent.push(instance(&Look::new(sprite, key), position.0, 0.0));
            }
        }
    }
    translucent.sort_unstable_by_key(|instance| instance[5]);
}
