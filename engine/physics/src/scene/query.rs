//! Rays, moving shapes and overlaps. Ties go to the lower piece, so the trees' shapes decide nothing.

use glam::Vec3;

use super::Scene;
use crate::geometry::{Bounds, Convex, Gap, approach, flattened, gap, unit};
use crate::refusal::FURTHEST;
use crate::{Pose, Ray, Shape};

/// What a query looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter<'a> {
    /// A bit for each layer.
    pub layers: u32,
    /// The owners of bodies to pass over.
    pub ignore: &'a [u64],
    /// Whether triggers count.
    pub triggers: bool,
}

impl Filter<'_> {
    /// Everything solid.
    pub const ALL: Self = Self { layers: u32::MAX, ignore: &[], triggers: false };
}

/// What a query found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Whose body it is.
    pub owner: u64,
    /// Which of the body's colliders.
    pub collider: u32,
    /// How far the ray or shape went, or is from it. It is 0 for an overlap.
    pub distance: f32,
    /// On the collider.
    pub point: Vec3,
    /// Out of the collider.
    pub normal: Vec3,
    /// Its material's id.
    pub material: u32,
}

/// The best so far: its distance, its piece, and more about it.
struct Best<T>(Option<(f32, usize, T)>);

impl<T> Best<T> {
    #[inline(always)]
    fn offer(&mut self, distance: f32, piece: usize, more: T) {
        if self.0.as_ref().is_none_or(|best| (distance, piece) < (best.0, best.1)) {
            self.0 = Some((distance, piece, more));
        }
    }
}

fn placed(shape: &Shape, pose: Pose, flat: bool) -> Option<Convex> {
    let (frame, mut piece) = (pose.checked(flat).ok().filter(|_| !shape.is_scenery())?, None);
    shape.cut(flat, &mut |convex| piece = Some(convex.placed(frame))).ok()?;
    piece
}

/// A query with a NaN, or with a grid or a mesh as its shape, finds nothing. Casts meet a one-way tile
/// only from above.
impl<const D: usize> Scene<D> {
    #[inline(always)]
    pub(crate) fn passes(&self, piece: usize, filter: &Filter) -> bool {
        let record = &self.pieces.records[piece];
        (filter.triggers || !record.is_trigger())
            && (filter.ignore.is_empty()
                || !filter.ignore.contains(&self.bodies.records[record.body as usize].owner))
    }

    #[inline]
    fn hit(&self, piece: usize, distance: f32, point: Vec3, normal: Vec3) -> Hit {
        let record = &self.pieces.records[piece];
        let owner = self.bodies.records[record.body as usize].owner;
        Hit { owner, collider: record.collider, distance, point, normal, material: record.material }
    }

    /// Calls `visit` with each piece whose fat box meets a box, in no set order.
    pub(crate) fn each_near(&self, bounds: Bounds, filter: &Filter, visit: &mut dyn FnMut(usize)) {
        for is_static in [true, false] {
            self.pieces.tree(is_static).in_box(
                self.tier(),
                bounds.corners(),
                filter.layers,
                |piece| {
                    self.passes(piece as usize, filter).then(|| visit(piece as usize));
                },
            );
        }
    }

    /// The piece that `meet` puts nearest, among those in the way of a moving box.
    #[inline(always)]
    fn first_on_path<T>(
        &self,
        (bounds, direction, mut reach): (Bounds, Vec3, f32),
        filter: &Filter,
        meet: impl Fn(&Convex) -> Option<(f32, T)>,
    ) -> Option<(f32, usize, T)> {
        let array = |vector: Vec3| std::array::from_fn(|axis| vector[axis]);
        let (half, mut best) = ((bounds.max - bounds.min) * 0.5, Best(None));
        for tree in [true, false].map(|is_static| self.pieces.tree(is_static)) {
            if tree.is_empty() {
                continue;
            }
            let ray = Ray { origin: array(bounds.min + half), direction: array(direction), reach };
            tree.on_path(
                self.tier(),
                ray,
                array(half),
                filter.layers,
                #[inline(always)]
                |piece, _| {
                    let met = meet(&self.pieces.placed[piece as usize]);
                    if let Some((distance, more)) =
                        met.filter(|met| met.0 <= reach && self.passes(piece as usize, filter))
                    {
                        best.offer(distance, piece as usize, more);
                        reach = distance;
                    }
                    reach
                },
            );
        }
        best.0
    }

    /// The first collider within `reach` along a ray. One that starts inside hits at 0.
    pub fn cast_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        let (origin, direction) = (flattened(origin, D == 2), unit(flattened(direction, D == 2))?);
        let path = (Bounds::at(origin), direction, (reach >= 0.0).then_some(reach)?);
        // Only the winner's normal is worked out.
        let (distance, piece, ()) = self.first_on_path(
            path,
            filter,
            #[inline(always)]
            |convex| {
                let (distance, _) = convex.on_ray(origin, direction)?;
                let stops =
                    || convex.on_ray(origin, direction).is_some_and(|it| convex.stops(it.0, it.1));
                (!convex.is_one_way() || stops()).then_some((distance, ()))
            },
        )?;
        let (_, normal) = self.pieces.placed[piece].on_ray(origin, direction)?;
        Some(self.hit(piece, distance, origin + direction * distance, normal))
    }

    /// The first collider that a shape meets as it moves up to `reach`, without turning.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        from: Pose,
        direction: Vec3,
        reach: f32,
        filter: &Filter,
    ) -> Option<Hit> {
        let (moving, direction) =
            (placed(shape, from, D == 2)?, flattened(direction, D == 2).try_normalize()?);
        let reach = (reach >= 0.0).then_some(reach.min(FURTHEST))?;
        let (distance, piece, gap) =
            self.first_on_path((moving.bounds(), direction, reach), filter, |convex| {
                let gap_at = |distance: f32| gap(convex, &moving.shifted(direction * distance));
                approach(gap_at, (direction, 0.0), 0.0, 0.0, reach)
                    .filter(|(distance, gap)| convex.stops(*distance, gap.normal))
            })?;
        Some(self.hit(piece, distance, gap.point, gap.normal))
    }

    fn each_gap(
        &self,
        shape: &Shape,
        at: Pose,
        reach: f32,
        filter: &Filter,
        mut visit: impl FnMut(usize, Gap),
    ) {
        let Some(convex) = placed(shape, at, D == 2).filter(|_| reach >= 0.0) else { return };
        self.each_near(convex.bounds().grown(reach), filter, &mut |piece| {
            let gap = gap(&self.pieces.placed[piece], &convex);
            (gap.distance <= reach).then(|| visit(piece, gap));
        });
    }

    /// The collider nearest to a shape, if one is within `reach`.
    pub fn nearest(&self, shape: &Shape, at: Pose, reach: f32, filter: &Filter) -> Option<Hit> {
        let mut best = Best(None);
        self.each_gap(shape, at, reach, filter, |piece, gap| best.offer(gap.distance, piece, gap));
        best.0
            .map(|(distance, piece, gap)| self.hit(piece, distance.max(0.0), gap.point, gap.normal))
    }

    /// Replaces `found` with a hit for each collider that a shape overlaps, in order of owner.
    pub fn overlaps(&self, shape: &Shape, at: Pose, filter: &Filter, found: &mut Vec<Hit>) {
        found.clear();
        self.each_gap(shape, at, 0.0, filter, |piece, gap| {
            found.push(self.hit(piece, 0.0, gap.point, gap.normal))
        });
        let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
        found.sort_unstable_by_key(|hit| {
            (hit.owner, hit.collider, bits(hit.point), bits(hit.normal))
        });
        found.dedup_by_key(|hit| (hit.owner, hit.collider));
    }
}

impl Convex {
    /// Whether it stops a cast that has met it.
    #[inline(always)]
    fn stops(&self, distance: f32, normal: Vec3) -> bool {
        !self.is_one_way() || distance > 0.0 && normal.dot(self.points[3]) > 0.7
    }
}
