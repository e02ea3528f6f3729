//! Bounces round bodies off each other.
//!
//! The kernels fetch bodies at random, which lanes are poor at, so each tick copies the bodies into
//! rows, in query order, and adds the results back in the same order.

use glam::Vec2;
use linefill_base::lanes::LaneValue;
use linefill_ecs::{Component, Query, Res, ResMut, Resource, With};
use linefill_physics::{self as physics, Disc, Layer, LayerMatrix, Nudge, Proxy, Sweep};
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
    boxes: Vec<Proxy<2>>,
    discs: Vec<Disc>,
    sweep: Sweep<2>,
    nudges: Vec<Nudge>,
}

fn layer(number: u32) -> Layer {
    Layer::new(number.min(Layer::COUNT as u32 - 1))
}

pub(crate) fn gather(
    bodies: Query<(&Position2, &Velocity2, &DiscBody)>,
    mut scratch: ResMut<Scratch>,
) {
    let Scratch { boxes, discs, .. } = &mut *scratch;
    boxes.resize(bodies.len(), Proxy::default());
    discs.resize(bodies.len(), Disc::default());
    let mut first = 0;
    for (positions, velocities, bodies) in bodies.slices() {
        let rows = first..first + positions.len();
        first = rows.end;
        let (boxes, discs) = (&mut boxes[rows.clone()], &mut discs[rows]);
        let (Some(places), Some(speeds), Some(shapes)) = (
            positions.blocks::<Vectors>(),
            velocities.blocks::<Vectors>(),
            bodies.blocks::<[[u32; 8]; 3]>(),
        ) else {
            for (row, (proxy, disc)) in boxes.iter_mut().zip(discs).enumerate() {
                (*proxy, *disc) =
                    describe(positions.get(row).0, velocities.get(row).0, bodies.get(row));
            }
            continue;
        };
        let blocks = (places, speeds, shapes, boxes.par_chunks_mut(8), discs.par_chunks_mut(8));
        blocks.into_par_iter().with_min_len(TASK_BLOCKS).for_each(
            |([x, y], [along_x, along_y], shapes, boxes, discs)| {
                for (lane, (proxy, disc)) in (0..8).zip(boxes.iter_mut().zip(discs)) {
                    let (position, velocity) =
                        (Vec2::new(x[lane], y[lane]), Vec2::new(along_x[lane], along_y[lane]));
                    (*proxy, *disc) = describe(position, velocity, DiscBody::read(shapes, lane));
                }
            },
        );
    }
}

#[inline(always)]
fn describe(position: Vec2, velocity: Vec2, body: DiscBody) -> (Proxy<2>, Disc) {
    let DiscBody { radius, inverse_mass, .. } = body;
    let (min, max) = ((position - radius).into(), (position + radius).into());
    (
        Proxy { min, max, layer: layer(body.layer) },
        Disc { position, velocity, radius, inverse_mass },
    )
}

pub(crate) fn sweep(
    bodies: Query<&DiscBody>,
    mut contacts: ResMut<Contacts>,
    rules: Res<CollisionRules>,
    mut scratch: ResMut<Scratch>,
) {
    let ignore = |matrix: LayerMatrix, &[a, b]: &[u32; 2]| matrix.with(layer(a), layer(b), false);
    let Scratch { boxes, sweep, .. } = &mut *scratch;
    sweep.run(bodies.tier(), boxes, &rules.ignored.iter().fold(LayerMatrix::ALL, ignore));
    *contacts = Contacts { pairs: sweep.pairs().len(), invalid: sweep.invalid().len() };
}

pub(crate) fn bounce(
    mut bodies: Query<(&mut Position2, &mut Velocity2), With<DiscBody>>,
    rules: Res<CollisionRules>,
    mut scratch: ResMut<Scratch>,
) {
    let Scratch { discs, sweep, nudges, .. } = &mut *scratch;
    physics::bounce(bodies.tier(), discs, sweep.pairs(), rules.restitution, nudges);
    let mut rest = &nudges[..];
    bodies.for_each_slice(|(mut positions, mut velocities)| {
        let nudges = rest.split_off(..positions.as_slice().len()).expect("a nudge for each body");
        let Some(columns) =
            positions.blocks_mut::<Vectors>().zip(velocities.blocks_mut::<Vectors>())
        else {
            for (row, nudge) in nudges.iter().enumerate() {
                positions.set(row, Position2(positions.as_slice().get(row).0 + nudge.position));
                velocities.set(row, Velocity2(velocities.as_slice().get(row).0 + nudge.velocity));
            }
            return;
        };
        (columns, nudges.par_chunks(8)).into_par_iter().with_min_len(TASK_BLOCKS).for_each(
            |(([x, y], [along_x, along_y]), nudges)| {
                for (lane, Nudge { position, velocity }) in (0..8).zip(nudges) {
                    (x[lane], y[lane]) = (x[lane] + position.x, y[lane] + position.y);
                    (along_x[lane], along_y[lane]) =
                        (along_x[lane] + velocity.x, along_y[lane] + velocity.y);
                }
            },
        );
    });
}
