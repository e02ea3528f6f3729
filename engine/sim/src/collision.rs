//! Bounces round bodies off each other.
//!
//! The kernels fetch bodies at random, which lanes are poor at, so each tick copies the bodies into
//! rows, in query order, and adds the results back in the same order.

use glam::{Vec2, Vec4, Vec4Swizzles};
use linefill_base::lanes::{F32x8, LANES, LaneValue, Vec4x8};
use linefill_base::{dispatch, probe};
use linefill_ecs::{Component, Query, Res, ResMut, Resource, With};
use linefill_physics::{Bounce, Disc, Layer, LayerMatrix, Sweep};
use rayon::prelude::*;

use crate::{Position2, Velocity2};

/// The lane blocks that one task copies.
const TASK_BLOCKS: usize = 1024;

/// Eight `Vec2` as lanes store them.
type Vectors = [[f32; 8]; 2];

/// Makes an entity with a [`Position2`] and a [`Velocity2`] bounce off others that have one.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(lanes)]
#[non_exhaustive]
pub struct DiscBody {
    /// Half its width.
    pub radius: f32,
    /// One over its mass; 0 for a body that nothing moves.
    pub inverse_mass: f32,
    /// Its kind, from 0 to 31, for [`CollisionRules::ignored`]. Higher numbers count as 31.
    pub layer: u32,
}

impl DiscBody {
    /// A body on layer 0. Nothing moves one of infinite mass.
    pub fn new(radius: f32, mass: f32) -> Self {
        Self { radius, inverse_mass: 1.0 / mass, layer: 0 }
    }

    /// The same body on another layer.
    #[must_use]
    pub fn with_layer(self, layer: u32) -> Self {
        Self { layer, ..self }
    }
}

impl Default for DiscBody {
    fn default() -> Self {
        Self::new(0.5, 1.0)
    }
}

/// How bodies collide.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CollisionRules {
    /// The share of their closing speed with which two bodies part, from 0 to 1.
    pub restitution: f32,
    /// Pairs of layers whose bodies pass through each other.
    pub ignored: Vec<[u32; 2]>,
}

impl Default for CollisionRules {
    fn default() -> Self {
        Self { restitution: 0.5, ignored: Vec::new() }
    }
}

/// What the latest tick's sweep found.
#[derive(Resource, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Contacts {
    /// How many pairs of bodies had overlapping boxes.
    pub pairs: usize,
    /// How many bodies were left out for a NaN position or a negative radius.
    pub invalid: usize,
}

/// It is rebuilt every tick, so it is no part of the state.
#[derive(Resource, Default)]
#[reflect(opaque)]
pub(crate) struct Scratch {
    discs: Vec<Disc>,
    sweep: Sweep<2>,
    bounce: Bounce,
}

#[inline(always)]
fn layer(number: u32) -> Layer {
    Layer::new(number.min(Layer::COUNT as u32 - 1))
}

pub(crate) fn gather(
    bodies: Query<(&Position2, &Velocity2, &DiscBody)>,
    mut scratch: ResMut<Scratch>,
) {
    let (discs, tier) = (&mut scratch.discs, bodies.tier());
    discs.resize(bodies.len(), Disc::default());
    probe::trace(|trace| trace.touch(probe::write(discs)).complete());
    let (mut rest, chunks) = (&mut discs[..], probe::chunks());
    for (positions, velocities, bodies) in bodies.slices() {
        let discs = rest.split_off_mut(..positions.len()).expect("a disc for each body");
        let mut done = 0;
        if let (Some(places), Some(speeds), Some(shapes)) = (
            positions.blocks::<Vectors>(),
            velocities.blocks::<Vectors>(),
            bodies.blocks::<[[u32; 8]; 3]>(),
        ) {
            let (blocks, _) = discs.as_chunks_mut::<LANES>();
            done = blocks.len() * LANES;
            blocks.par_chunks_mut(TASK_BLOCKS).enumerate().for_each(|(task, blocks)| {
                let _zone = chunks.zone();
                dispatch!(tier, simd => for (discs, block) in blocks.iter_mut().zip(task * TASK_BLOCKS..) {
                    let ([x, y], [z, w]) = (places[block], speeds[block]);
                    let motions = Vec4x8 { x: F32x8::new(simd, x), y: F32x8::new(simd, y), z: F32x8::new(simd, z), w: F32x8::new(simd, w) };
                    for (lane, motion) in motions.to_rows().into_iter().enumerate() {
                        discs[lane] = disc(motion.xy(), motion.zw(), DiscBody::read(&shapes[block], lane));
                    }
                });
            });
        }
        for (row, target) in discs.iter_mut().enumerate().skip(done) {
            *target = disc(positions.get(row).0, velocities.get(row).0, bodies.get(row));
        }
    }
}

#[inline(always)]
fn disc(position: Vec2, velocity: Vec2, body: DiscBody) -> Disc {
    Disc {
        position,
        velocity,
        radius: body.radius,
        inverse_mass: body.inverse_mass,
        layer: layer(body.layer),
    }
}

pub(crate) fn sweep(
    bodies: Query<&DiscBody>,
    mut contacts: ResMut<Contacts>,
    rules: Res<CollisionRules>,
    mut scratch: ResMut<Scratch>,
) {
    let ignore = |matrix: LayerMatrix, &[a, b]: &[u32; 2]| matrix.with(layer(a), layer(b), false);
    let Scratch { discs, sweep, .. } = &mut *scratch;
    sweep.run(bodies.tier(), discs, &rules.ignored.iter().fold(LayerMatrix::ALL, ignore));
    probe::trace(|trace| trace.complete());
    *contacts = Contacts { pairs: sweep.pairs().len(), invalid: sweep.invalid().len() };
}

pub(crate) fn bounce(
    mut bodies: Query<(&mut Position2, &mut Velocity2), With<DiscBody>>,
    rules: Res<CollisionRules>,
    mut scratch: ResMut<Scratch>,
) {
    let (Scratch { discs, sweep, bounce }, tier) = (&mut *scratch, bodies.tier());
    bounce.run(tier, discs, sweep.pairs(), rules.restitution);
    probe::trace(|trace| trace.walk(&bounce.nudge_reads()).complete());
    let (bounce, mut end, chunks) = (&*bounce, 0, probe::chunks());
    bodies.for_each_slice(|(mut positions, mut velocities)| {
        let (first, rows, mut done) = (end, positions.as_slice().len(), 0);
        end += rows;
        if let Some((places, speeds)) = positions.blocks_mut::<Vectors>().zip(velocities.blocks_mut::<Vectors>()) {
            done = rows / LANES * LANES;
            let tasks = places[..rows / LANES].par_chunks_mut(TASK_BLOCKS).zip(speeds.par_chunks_mut(TASK_BLOCKS));
            tasks.enumerate().for_each(|(task, (places, speeds))| {
                let _zone = chunks.zone();
                dispatch!(tier, simd => for (([x, y], [z, w]), block) in places.iter_mut().zip(speeds).zip(task * TASK_BLOCKS..) {
                    let mut nudges = [Vec4::ZERO; LANES];
                    for (lane, nudge) in nudges.iter_mut().enumerate() {
                        *nudge = bounce.nudge(first + block * LANES + lane);
                    }
                    let nudges = Vec4x8::from_rows(simd, nudges);
                    for (row, nudge) in [(x, nudges.x), (y, nudges.y), (z, nudges.z), (w, nudges.w)] {
                        *row = (F32x8::new(simd, *row) + nudge).to_array();
                    }
                });
            });
        }
        for row in done..rows {
            let nudge = bounce.nudge(first + row);
            positions.set(row, Position2(positions.as_slice().get(row).0 + nudge.xy()));
            velocities.set(row, Velocity2(velocities.as_slice().get(row).0 + nudge.zw()));
        }
    });
}
