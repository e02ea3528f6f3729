//! Steers every entity towards a point: ours in lanes, the peers' from slices of whole vectors.
//!
//! All kernels do the same operations in the same order, so their results agree to the bit.

use linefill::Tier;
use linefill::ecs::{Component, QueryState, lanes};
use linefill::glam::{Vec3, Vec4};
use linefill::simd::{F32x8, Simd, Vec3x8};

use super::components::{Digest, Position, Velocity, movers};
use super::passes::{self, Scene};
use super::race::Race;
use super::worlds::{Hecs, Ours, Side};
use crate::contest::Contest;

const GOAL: Vec3 = Vec3::new(3.0, 20.0, -7.0);
const PULL: f32 = 0.25;
const TOP_SPEED: f32 = 5.0;

#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct WidePosition(Vec3);

#[derive(Component, Clone, Copy)]
#[component(lanes)]
struct WideVelocity(Vec3);

/// The engine builds glam with `libm`, whose square root would slow the peers: hence `f32::sqrt`.
/// Selecting where glam branches leaves the compiler free to vectorise.
#[inline(always)]
pub fn steer(velocity: &mut Velocity, position: &Position) {
    let away = position.0 - GOAL;
    let scale = 1.0 / away.length_squared().sqrt();
    let scale = if scale < f32::INFINITY { scale } else { 0.0 };
    let steered = velocity.0 - away * scale * PULL;
    let share = TOP_SPEED / steered.length_squared().sqrt();
    velocity.0 = steered * if share < 1.0 { share } else { 1.0 };
}

/// `steer` vectorised by hand, with four entities transposed into glam's registers.
fn steer_by_fours(velocities: &mut [Velocity], positions: &[Position]) {
    let transpose = |vectors: [Vec3; 4]| {
        [0, 1, 2].map(
            #[inline(always)]
            |axis| Vec4::from_array(vectors.map(|vector| vector[axis])),
        )
    };
    let length =
        |[x, y, z]: [Vec4; 3]| Vec4::from_array((x * x + y * y + z * z).to_array().map(f32::sqrt));
    let (velocities, last_velocities) = velocities.as_chunks_mut();
    let (positions, last_positions) = positions.as_chunks();
    for (velocities, positions) in velocities.iter_mut().zip(positions) {
        let [x, y, z] = transpose(positions.map(|position| position.0));
        let away = [x - GOAL.x, y - GOAL.y, z - GOAL.z];
        let scale = 1.0 / length(away);
        let scale = Vec4::select(scale.cmplt(Vec4::INFINITY), scale, Vec4::ZERO);
        let [x, y, z] = transpose(velocities.map(|velocity| velocity.0));
        let [x, y, z] =
            [x - away[0] * scale * PULL, y - away[1] * scale * PULL, z - away[2] * scale * PULL];
        let share = (TOP_SPEED / length([x, y, z])).min(Vec4::ONE);
        let [x, y, z] = [x * share, y * share, z * share];
        for (lane, velocity) in velocities.iter_mut().enumerate() {
            velocity.0 = Vec3::new(x[lane], y[lane], z[lane]);
        }
    }
    passes::zip(last_velocities, last_positions, steer);
}

#[inline(always)]
fn steer_wide<S: Simd>(velocity: Vec3x8<S>, position: Vec3x8<S>) -> Vec3x8<S> {
    (velocity - (position - GOAL).normalize_or_zero() * PULL).clamp_length_max(TOP_SPEED)
}

#[inline(always)]
fn transpose_eight<S: Simd>(simd: S, vectors: &[Vec3]) -> Vec3x8<S> {
    let (mut x, mut y, mut z) = ([0.0; 8], [0.0; 8], [0.0; 8]);
    for lane in 0..8 {
        [x[lane], y[lane], z[lane]] = vectors[lane].to_array();
    }
    Vec3x8 { x: F32x8::new(simd, x), y: F32x8::new(simd, y), z: F32x8::new(simd, z) }
}

#[inline(always)]
fn steer_by_eights<S: Simd>(simd: S, velocities: &mut [Velocity], positions: &[Position]) {
    let (velocities, last_velocities) = velocities.as_chunks_mut::<8>();
    let (positions, last_positions) = positions.as_chunks::<8>();
    for (velocities, positions) in velocities.iter_mut().zip(positions) {
        let velocity = transpose_eight(simd, bytemuck::cast_slice(velocities));
        let steered = steer_wide(velocity, transpose_eight(simd, bytemuck::cast_slice(positions)));
        let [x, y, z] = [steered.x.to_array(), steered.y.to_array(), steered.z.to_array()];
        for (lane, velocity) in velocities.iter_mut().enumerate() {
            velocity.0 = Vec3::new(x[lane], y[lane], z[lane]);
        }
    }
    passes::zip(last_velocities, last_positions, steer);
}

fn race(entities: usize) -> Race<'static> {
    let mut race = Race::default();
    let mut world = Ours::new();
    for (position, velocity) in movers(entities) {
        world.spawn((WidePosition(position.0), WideVelocity(velocity.0)));
    }
    let mut query = QueryState::<(&mut WideVelocity, &WidePosition)>::new();
    race.enter("", world, move |clock, world| {
        clock.time(|| {
            query.write(world).lanes(lanes!(|(velocity, position)| {
                velocity.0 = steer_wide(velocity.0, position.0);
            }));
        });
        let mut digest = Digest::default();
        for (position, velocity) in world.query::<(&WidePosition, &WideVelocity)>() {
            digest.add(&position.0, &velocity.0);
        }
        digest.0
    });

    let scene = Scene { entities, tables: 1 };
    passes::slices(&mut race, "slices, four at a time", scene, steer_by_fours);
    passes::slices(&mut race, "slices", scene, |velocities, positions| {
        passes::zip(velocities, positions, steer)
    });

    // No peer picks an instruction set at run time. This shows what one would gain from our
    // wide types, and so how much of the ratio is owed to the layout.
    race.enter_as(
        "hecs + our SIMD",
        "slices, eight at a time",
        scene.build(),
        |clock, world: &mut Hecs| {
            clock.time(|| {
                passes::hecs_columns(world, |velocities, positions| {
                    linefill_base::dispatch!(Tier::best(), simd => {
                        steer_by_eights(simd, velocities, positions)
                    });
                });
            });
            world.digest::<Velocity>()
        },
    );
    race
}

pub fn cached(contest: &mut Contest) {
    race(10_000).run_warm(contest, 201);
}

pub fn memory(contest: &mut Contest) {
    race(4_000_000).run(contest, 9);
}
