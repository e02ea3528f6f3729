//! Bounces overlapping discs apart, eight pairs at a time.
//!
//! Every pair sees the discs as they were before any bounce, so no pair waits for another and none
//! branches. Only the sums are made one by one, in the order of the pairs, which fixes their bits.

use std::array::from_fn;

use glam::{Vec2, Vec4};
use linefill_base::lanes::{F32x8, LANES, Simd, Vec2x8};
use linefill_base::{Tier, dispatch, stream};

use crate::Pair;

/// The share of an overlap that one tick removes. All of it would overshoot in a crowd, where
/// several neighbours push at once.
pub(crate) const RELAXATION: f32 = 0.5;
/// Centres nearer than this have no direction between them, and part along x.
pub(crate) const TOUCHING: f32 = 1e-6;

/// Discs lie anywhere in memory, so they are asked for this many blocks of pairs early.
const BLOCKS_AHEAD: usize = 3;

/// A round body in the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(32))]
pub struct Disc {
    /// The centre.
    pub position: Vec2,
    /// In units a second.
    pub velocity: Vec2,
    /// Half its width.
    pub radius: f32,
    /// One over the mass; 0 for a disc that nothing moves.
    pub inverse_mass: f32,
}

// Discs are fetched at random, and none straddles two cache lines.
const _: () = assert!(size_of::<Disc>() == 32);

/// What its collisions add to a disc.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(16))]
pub struct Nudge {
    /// To add to the position.
    pub position: Vec2,
    /// To add to the velocity.
    pub velocity: Vec2,
}

/// Fills `nudges` with one for each disc, from the `pairs` whose discs overlap. Momentum is kept.
///
/// `restitution` is the share of their closing speed with which two discs part, from 0 to 1.
/// Panics if a pair names no disc.
pub fn bounce(
    tier: Tier,
    discs: &[Disc],
    pairs: &[Pair],
    restitution: f32,
    nudges: &mut Vec<Nudge>,
) {
    nudges.clear();
    nudges.resize(discs.len(), Nudge::default());
    dispatch!(tier, simd => {
        let (blocks, rest) = pairs.as_chunks();
        for (at, block) in blocks.iter().enumerate() {
            for &index in blocks.get(at + BLOCKS_AHEAD).unwrap_or(block).as_flattened() {
                stream::prefetch(discs, index as usize);
                stream::prefetch(nudges, index as usize);
            }
            bounce_block(simd, discs, block, LANES, restitution, nudges);
        }
        if !rest.is_empty() {
            let padded = from_fn(|lane| rest[lane % rest.len()]);
            bounce_block(simd, discs, &padded, rest.len(), restitution, nudges);
        }
    });
}

#[inline(always)]
fn bounce_block<S: Simd>(
    simd: S,
    discs: &[Disc],
    pairs: &[Pair; LANES],
    count: usize,
    restitution: f32,
    nudges: &mut [Nudge],
) {
    let (a, b) = (Discs::gather(simd, discs, pairs, 0), Discs::gather(simd, discs, pairs, 1));
    let apart = b.position - a.position;
    let (distance, mobility) = (apart.length(), a.inverse_mass + b.inverse_mass);
    let depth = a.radius + b.radius - distance;
    let normal =
        distance.gt(TOUCHING).select(apart * (1.0 / distance), Vec2x8::splat(simd, Vec2::X));
    let closing = (a.velocity - b.velocity).dot(normal).max(0.0);
    let push = normal * (1.0 / mobility);
    let (hit, zero) = (depth.gt(0.0) & mobility.gt(0.0), Vec2x8::splat(simd, Vec2::ZERO));
    let shift = hit.select(push * (depth * RELAXATION), zero);
    let impulse = hit.select(push * (closing * (1.0 + restitution)), zero);

    let rows = [shift.x.to_array(), shift.y.to_array(), impulse.x.to_array(), impulse.y.to_array()];
    let shares = [(-a.inverse_mass).to_array(), b.inverse_mass.to_array()];
    for (lane, pair) in pairs[..count].iter().enumerate() {
        let change = Vec4::new(rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]);
        for side in 0..2 {
            let Nudge { position, velocity } = &mut nudges[pair[side] as usize];
            let sum = Vec4::from((*position, *velocity)) + change * shares[side][lane];
            (*position, *velocity) = (Vec2::new(sum.x, sum.y), Vec2::new(sum.z, sum.w));
        }
    }
}

/// One side of eight pairs.
struct Discs<S: Simd> {
    position: Vec2x8<S>,
    velocity: Vec2x8<S>,
    radius: F32x8<S>,
    inverse_mass: F32x8<S>,
}

impl<S: Simd> Discs<S> {
    #[inline(always)]
    fn gather(simd: S, discs: &[Disc], pairs: &[Pair; LANES], side: usize) -> Self {
        let mut rows = [[0.0; LANES]; 6];
        for (lane, pair) in pairs.iter().enumerate() {
            let Disc { position, velocity, radius, inverse_mass } = discs[pair[side] as usize];
            let fields = [position.x, position.y, velocity.x, velocity.y, radius, inverse_mass];
            for (row, field) in rows.iter_mut().zip(fields) {
                row[lane] = field;
            }
        }
        Self {
            position: Vec2x8 { x: F32x8::new(simd, rows[0]), y: F32x8::new(simd, rows[1]) },
            velocity: Vec2x8 { x: F32x8::new(simd, rows[2]), y: F32x8::new(simd, rows[3]) },
            radius: F32x8::new(simd, rows[4]),
            inverse_mass: F32x8::new(simd, rows[5]),
        }
    }
}
