//! Bounces overlapping discs apart, eight pairs at a time.
//!
//! Every pair sees the discs as they were before any bounce, so no pair waits for another and none
//! branches. Only the sums are made one by one. Each half of the pairs has sums of its own, on a thread
//! of its own if there is one, which fixes their bits on any machine.

use std::array::from_fn;

use glam::{Vec2, Vec4};
use linefill_base::lanes::{LANES, Simd, Vec2x8, Vec4x8};
use linefill_base::probe::{self, read, update, write};
use linefill_base::{Tier, dispatch, stream};

use crate::{Bounded, Layer, Pair, Proxy};

/// The share of an overlap that one tick removes. All of it would overshoot in a crowd, where
/// several neighbours push at once.
pub(crate) const RELAXATION: f32 = 0.5;
/// Centres nearer than this have no direction between them, and part along x.
pub(crate) const TOUCHING: f32 = 1e-6;

/// Discs lie anywhere in memory, so they are asked for this many blocks of pairs early.
const BLOCKS_AHEAD: usize = 3;
/// Fewer pairs take less time than waking a thread.
const PARALLEL_PAIRS: usize = 4096;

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
    /// What it can collide with.
    pub layer: Layer,
}

// Discs are fetched at random, and none straddles two cache lines.
const _: () = assert!(size_of::<Disc>() == 32);

impl Bounded<2> for Disc {
    #[inline(always)]
    fn proxy(&self) -> Proxy<2> {
        let Self { position, radius, layer, .. } = *self;
        Proxy { min: (position - radius).into(), max: (position + radius).into(), layer }
    }
}

/// What their collisions add to discs.
#[derive(Default)]
pub struct Bounce {
    halves: [Vec<Vec4>; 2],
}

impl Bounce {
    /// Bounces the `pairs` whose discs overlap, on up to two threads. Momentum is kept.
    ///
    /// `restitution` is the share of their closing speed with which two discs part, from 0 to 1.
    /// Panics if a pair names no disc.
    pub fn run(&mut self, tier: Tier, discs: &[Disc], pairs: &[Pair], restitution: f32) {
        let ((early, late), [first, second]) = (pairs.split_at(pairs.len() / 2), &mut self.halves);
        let (_zone, chunks) = (probe::zone("Bounce::run"), probe::chunks());
        let half = |pairs, nudges| {
            let _zone = chunks.zone();
            sum(tier, discs, pairs, restitution, nudges);
        };
        if pairs.len() < PARALLEL_PAIRS {
            half(early, first);
            half(late, second);
        } else {
            rayon::join(|| half(early, first), || half(late, second));
        }
    }

    /// What to add to a disc's position, as x and y, and to its velocity, as z and w. Panics if the
    /// latest run had no such disc.
    #[inline(always)]
    pub fn nudge(&self, disc: usize) -> Vec4 {
        self.halves[0][disc] + self.halves[1][disc]
    }

    /// What taking every nudge reads, for a caller's [trace](probe::trace).
    pub fn nudge_reads(&self) -> [probe::Reach; 2] {
        self.halves.each_ref().map(|half| read(half))
    }
}

fn sum(tier: Tier, discs: &[Disc], pairs: &[Pair], restitution: f32, nudges: &mut Vec<Vec4>) {
    nudges.clear();
    nudges.resize(discs.len(), Vec4::ZERO);
    dispatch!(tier, simd => {
        let ((blocks, rest), nudges) = (pairs.as_chunks(), &mut nudges[..discs.len()]);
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
    probe::trace(|trace| {
        trace.touch(write(nudges));
        for (at, pair) in pairs.iter().enumerate() {
            trace.touch(read(pairs).at(at));
            for disc in pair.map(|disc| disc as usize) {
                trace.touch(read(discs).at(disc)).touch(update(nudges).at(disc));
            }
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
    nudges: &mut [Vec4],
) {
    // Only differences and sums matter, so they are taken first and half as much is transposed.
    let [mut differences, mut sums] = [[Vec4::ZERO; LANES]; 2];
    for (lane, &[a, b]) in pairs.iter().enumerate() {
        let (a, b) = (&discs[a as usize], &discs[b as usize]);
        differences[lane] =
            Vec4::from((b.position, b.velocity)) - Vec4::from((a.position, a.velocity));
        sums[lane] = Vec4::new(a.radius, a.inverse_mass, 0.0, 0.0)
            + Vec4::new(b.radius, b.inverse_mass, 0.0, 0.0);
    }
    let Vec4x8 { x, y, z, w } = Vec4x8::from_rows(simd, differences);
    let Vec4x8 { x: radii, y: mobility, .. } = Vec4x8::from_rows(simd, sums);
    let (apart, parting) = (Vec2x8 { x, y }, Vec2x8 { x: z, y: w });
    let distance = apart.length();
    let depth = radii - distance;
    let normal =
        distance.gt(TOUCHING).select(apart * (1.0 / distance), Vec2x8::splat(simd, Vec2::X));
    let closing = (-parting.dot(normal)).max(0.0);
    let push = normal * (1.0 / mobility);
    let (shift, impulse) = (push * (depth * RELAXATION), push * (closing * (1.0 + restitution)));
    let changes = Vec4x8 { x: shift.x, y: shift.y, z: impulse.x, w: impulse.y };
    let changes =
        (depth.gt(0.0) & mobility.gt(0.0)).select(changes, Vec4x8::splat(simd, Vec4::ZERO));

    for (&[a, b], change) in pairs[..count].iter().zip(changes.to_rows()) {
        let (a, b) = (a as usize, b as usize);
        nudges[a] -= change * discs[a].inverse_mass;
        nudges[b] += change * discs[b].inverse_mass;
    }
}
