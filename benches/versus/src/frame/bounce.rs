//! The peer's collisions: parry's tree finds the pairs, and each thread sums its share of the bounces.

use bevy_ecs::prelude::*;
use linefill::glam::{Vec2, Vec4, Vec4Swizzles};
use linefill_base::stream::prefetch;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhLeafUpdateStatus, BvhWorkspace};
use rayon::prelude::*;

use super::rules::CHUNK;
use super::scene::{Body, Pond, Position, Velocity};
use super::{THREADS, wide};

/// How the tree follows its boxes.
#[derive(Clone, Copy)]
pub struct Upkeep {
    /// Without this the tree only gets worse, which a long game could not afford.
    optimises: bool,
    /// Leaves are this much larger than their boxes, and only those that change are searched.
    margin: f32,
}

pub const WAYS: [(&str, Upkeep); 4] = [
    ("refit", Upkeep { optimises: false, margin: 0.0 }),
    ("refit and optimise", Upkeep { optimises: true, margin: 0.0 }),
    ("margin 0.05, changes only", Upkeep { optimises: true, margin: 0.05 }),
    ("margin 0.15, changes only", Upkeep { optimises: true, margin: 0.15 }),
];

/// One cache line holds two, for fetching at random.
#[derive(Clone, Copy, Default)]
struct Disc {
    /// The position, then the velocity.
    motion: Vec4,
    radius: f32,
    inverse_mass: f32,
}

#[derive(Resource)]
pub struct Collisions {
    upkeep: Upkeep,
    bvh: Bvh,
    workspace: BvhWorkspace,
    updates: Vec<(Aabb, u32, f32)>,
    statuses: Vec<BvhLeafUpdateStatus>,
    discs: Vec<Disc>,
    pairs: Vec<(u32, u32)>,
    nudges: [Vec<Vec4>; THREADS],
}

impl Collisions {
    pub fn new(upkeep: Upkeep) -> Self {
        let (bvh, workspace, updates, statuses, discs, pairs, nudges) = Default::default();
        Self { upkeep, bvh, workspace, updates, statuses, discs, pairs, nudges }
    }
}

pub fn find_pairs(bodies: Query<(&Position, &Velocity, &Body)>, collisions: ResMut<Collisions>) {
    let Collisions { upkeep, bvh, workspace, updates, statuses, discs, pairs, .. } =
        collisions.into_inner();
    updates.resize(bodies.iter().len(), (Aabb::new_invalid(), 0, 0.0));
    discs.resize(updates.len(), Disc::default());
    let mut first = 0;
    for (positions, velocities, bodies) in bodies.contiguous_iter().expect("tables") {
        let rows = first..first + bodies.len();
        first = rows.end;
        let columns = (
            positions,
            velocities,
            bodies,
            &mut updates[rows.clone()],
            &mut discs[rows.clone()],
            rows,
        );
        columns.into_par_iter().with_min_len(CHUNK).for_each(
            |(at, velocity, &Body { radius, inverse_mass }, update, disc, index)| {
                let corner = |corner: Vec2, z| [corner.x, corner.y, z].into();
                *update = (
                    Aabb::new(corner(at.0 - radius, 0.0), corner(at.0 + radius, 0.25)),
                    index as u32,
                    upkeep.margin,
                );
                *disc = Disc { motion: (at.0, velocity.0).into(), radius, inverse_mass };
            },
        );
    }
    if bvh.is_empty() {
        *bvh = Bvh::from_iter(
            BvhBuildStrategy::Binned,
            updates.iter().map(|update| update.0).enumerate(),
        );
        *pairs = bvh.traverse_bvtt_single_tree_parallel::<false>();
    }
    bvh.insert_or_update_batch_partially_parallel(updates, statuses);
    if upkeep.optimises {
        bvh.optimize_incremental(workspace);
    }
    bvh.refit_parallel(workspace);
    if upkeep.margin == 0.0 {
        *pairs = bvh.traverse_bvtt_single_tree_parallel::<false>();
        return;
    }
    let same = |leaf: u32| statuses[leaf as usize] == BvhLeafUpdateStatus::Unchanged;
    let ((), found) = rayon::join(
        || pairs.retain(|&(a, b)| same(a) & same(b)),
        || bvh.traverse_bvtt_single_tree_parallel::<true>(),
    );
    pairs.extend(found.into_iter().filter(|&(a, b)| !(same(a) & same(b))));
}

pub fn bounce(
    mut bodies: Query<(&mut Position, &mut Velocity), With<Body>>,
    collisions: ResMut<Collisions>,
    pond: Res<Pond>,
) {
    const AHEAD: usize = 16;
    let Collisions { discs, pairs, nudges, .. } = collisions.into_inner();
    let (discs, bounciness) = (&discs[..], 1.0 + pond.restitution);
    pairs.par_chunks(pairs.len().div_ceil(THREADS)).zip(&mut *nudges).for_each(
        |(pairs, nudges)| {
            nudges.clear();
            nudges.resize(discs.len(), Vec4::ZERO);
            wide!(for (at, &(first, second)) in pairs.iter().enumerate() {
                for later in <[u32; 2]>::from(*pairs.get(at + AHEAD).unwrap_or(&(0, 0))) {
                    prefetch(discs, later as usize);
                    prefetch(nudges, later as usize);
                }
                let (a, b) = (&discs[first as usize], &discs[second as usize]);
                let (apart, parting) = ((b.motion - a.motion).xy(), (b.motion - a.motion).zw());
                let distance = apart.length_squared().sqrt();
                let depth = a.radius + b.radius - distance;
                // Whether they touch cannot be predicted, so a miss is multiplied by zero.
                let share = f32::from(depth > 0.0)
                    / ((a.inverse_mass + b.inverse_mass) * (distance * distance + 1e-12));
                let (shift, impulse) = (
                    depth * 0.5 * distance,
                    linefill::maths::max(-parting.dot(apart), 0.0) * bounciness,
                );
                let change =
                    Vec4::from((apart, apart)) * Vec4::new(shift, shift, impulse, impulse) * share;
                nudges[first as usize] -= change * a.inverse_mass;
                nudges[second as usize] += change * b.inverse_mass;
            });
        },
    );
    let mut first = 0;
    for (mut positions, mut velocities) in bodies.contiguous_iter_mut().expect("tables") {
        let (positions, velocities) =
            (positions.bypass_change_detection(), velocities.bypass_change_detection());
        let rows = first..first + positions.len();
        first = rows.end;
        let [one, other] = nudges.each_ref().map(|nudges| &nudges[rows.clone()]);
        (positions, velocities, one, other).into_par_iter().with_min_len(CHUNK).for_each(
            |(position, velocity, one, other)| {
                position.0 += (one + other).xy();
                velocity.0 += (one + other).zw();
            },
        );
    }
}
