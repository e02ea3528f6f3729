//! The peer's collisions: parry's tree finds the pairs, and each thread sums its share of the bounces.

use bevy_ecs::prelude::*;
use linefill::glam::{Vec2, Vec4, Vec4Swizzles};
use linefill_base::stream::prefetch;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhLeafUpdateStatus, BvhWorkspace};
use rayon::prelude::*;

use super::THREADS;
use super::rules::CHUNK;
use super::scene::{Body, Pond, Position, Velocity};
use crate::contest::wide;

/// How the tree follows its boxes.
#[derive(Clone, Copy)]
pub struct Upkeep {
    /// Without this the tree only gets worse, which a long game could not afford. So the ways
    /// that lack it flatter the peer, and bound any way that optimises now and then.
    optimises: bool,
    /// Leaves are this much larger than their boxes, and only those that change are searched.
    margin: f32,
}

pub const WAYS: [(&str, Upkeep); 4] = [
    ("refit", Upkeep { optimises: false, margin: 0.0 }),
    ("refit and optimise", Upkeep { optimises: true, margin: 0.0 }),
    ("margin 0.03, changes only", Upkeep { optimises: false, margin: 0.03 }),
    ("margin 0.1, changes only", Upkeep { optimises: false, margin: 0.1 }),
];

/// One cache line holds two, for fetching at random.
#[derive(Clone, Copy, Default)]
pub struct Disc {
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

/// What the rules fill in for each body that they have moved, while it is in the cache.
pub type Lists<'a> = (&'a mut [(Aabb, u32, f32)], &'a mut [Disc]);

impl Collisions {
    /// The lists for these rows, and the margin. Creatures come first.
    pub fn lists(&mut self, rows: std::ops::Range<usize>) -> (Lists<'_>, f32) {
        self.updates.resize(self.updates.len().max(rows.end), (Aabb::new_invalid(), 0, 0.0));
        self.discs.resize(self.updates.len(), Disc::default());
        ((&mut self.updates[rows.clone()], &mut self.discs[rows]), self.upkeep.margin)
    }
}

#[inline(always)]
pub fn describe(
    index: usize,
    margin: f32,
    (at, velocity): (Vec2, Vec2),
    body: &Body,
) -> ((Aabb, u32, f32), Disc) {
    let (&Body { radius, inverse_mass }, corner) =
        (body, |corner: Vec2, z| [corner.x, corner.y, z].into());
    let aabb = Aabb::new(corner(at - radius, 0.0), corner(at + radius, 0.25));
    ((aabb, index as u32, margin), Disc { motion: (at, velocity).into(), radius, inverse_mass })
}

pub fn find_pairs(collisions: ResMut<Collisions>) {
    let Collisions { upkeep, bvh, workspace, updates, statuses, pairs, .. } =
        collisions.into_inner();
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
