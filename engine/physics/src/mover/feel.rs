//! What a character's capsule touches, would hit, and can stand on.
//!
//! The capsule keeps a thin skin of air round it. A sweep sees only what would come well inside the
//! skin, so the seams of a floor or a wall that it slides along never stop it.

use glam::Vec3;

use super::obstacles::{Obstacle, Stage};
use crate::geometry::{Bounds, Convex, Kind, approach, gap};
use crate::patch::{Patch, collide};
use crate::scene::Spot;

/// The air that a character keeps round it, in metres.
pub(super) const SKIN: f32 = 0.01;
/// A sweep is stopped by what would come this near.
const BLOCKING: f32 = 0.6 * SKIN;
/// What is this near pushes it back out to its skin.
const INTRUDING: f32 = 0.3 * SKIN;
/// A platform that stays this far inside it crushes it.
const CRUSHING: f32 = 0.05;

/// Where the capsule meets an obstacle.
#[derive(Clone, Copy, Default)]
pub(super) struct Brush {
    pub body: usize,
    /// On the obstacle.
    pub point: Vec3,
    /// Out of the obstacle.
    pub normal: Vec3,
    pub gap: f32,
}

pub(super) struct Feeler<'a> {
    pub stage: Stage<'a>,
    pub obstacles: &'a [Obstacle],
    pub radius: f32,
    /// From its centre to its upper cap's.
    pub half_axis: Vec3,
    /// Zero if there is no gravity.
    pub up: Vec3,
    /// The cosine of the slope limit, a hair less so that ground exactly at the limit holds.
    pub flattest_wall: f32,
    pub step_height: f32,
}

impl Feeler<'_> {
    fn capsule(&self, at: Vec3) -> Convex {
        let kind = if self.half_axis == Vec3::ZERO { Kind::Ball } else { Kind::Capsule };
        Convex::new(kind, self.radius, &[at - self.half_axis, at + self.half_axis])
    }

    pub fn foot(&self, at: Vec3) -> Vec3 {
        at - self.half_axis - self.up * self.radius
    }

    pub fn level(&self, vector: Vec3) -> Vec3 {
        vector - self.up * self.up.dot(vector)
    }

    pub fn is_floor(&self, normal: Vec3) -> bool {
        normal.dot(self.up) >= self.flattest_wall
    }

    fn near(&self, bounds: Bounds) -> impl Iterator<Item = &Obstacle> {
        self.obstacles.iter().filter(move |obstacle| obstacle.bounds.overlaps(&bounds))
    }

    /// All that is within `margin`.
    fn brushes(&self, at: Vec3, margin: f32) -> impl Iterator<Item = Brush> {
        let (capsule, mut patch) = (self.capsule(at), Patch::default());
        self.near(capsule.bounds().grown(margin)).filter_map(move |obstacle| {
            collide([&obstacle.convex, &capsule], margin, self.stage.flat, &mut patch).ok()?;
            let &(middle, gap) = patch.points().iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
            let point = middle - patch.normal * (gap / 2.0);
            Some(Brush { body: obstacle.body, point, normal: patch.normal, gap })
        })
    }

    /// The first thing in the way of a journey, and the share of the journey that is free.
    pub fn sweep(
        &self,
        at: Vec3,
        travel: Vec3,
        counts: impl Fn(usize) -> bool,
    ) -> Option<(f32, Brush)> {
        let obstacles = self.near(self.capsule(at).bounds().swept(travel).grown(SKIN));
        let hits = obstacles.filter(|obstacle| counts(obstacle.body)).filter_map(|obstacle| {
            let gap_at = |share: f32| gap(&obstacle.convex, &self.capsule(at + travel * share));
            let (share, met) = approach(gap_at, (travel, 0.0), BLOCKING, 0.0, 1.0)?;
            let closing = -met.normal.dot(travel);
            let is_real = !obstacle.convex.is_one_way() || obstacle.convex.admits(met.normal);
            let brush =
                Brush { body: obstacle.body, point: met.point, normal: met.normal, gap: SKIN };
            (is_real && closing > 1e-4 * travel.length()).then_some((share, closing, brush))
        });
        let (share, closing, brush) =
            hits.min_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)))?;
        Some(((share - (SKIN - BLOCKING) / closing).max(0.0), brush))
    }

    /// The normal of the ground that a brush offers, if it offers any. On the edge of a step the
    /// capsule's own normal is steep, so it is the top of the step that counts.
    pub fn footing(&self, at: Vec3, brush: &Brush) -> Option<Vec3> {
        if self.is_floor(brush.normal) {
            return Some(brush.normal);
        }
        let height = self.up.dot(brush.point - self.foot(at));
        (brush.normal.dot(self.up) > 0.02 && height <= self.step_height + SKIN).then_some(())?;
        let above = brush.point - self.level(brush.normal).normalize_or_zero() * SKIN
            + self.up * (3.0 * SKIN);
        let tops = self
            .near(Bounds::at(above).grown(6.0 * SKIN))
            .filter_map(|it| it.convex.on_ray(above, -self.up));
        let (depth, normal) = tops.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (depth > 0.0 && depth < 6.0 * SKIN && self.is_floor(normal)).then_some(normal)
    }

    /// What it stands on, among all that it touches and `is_resting` on, and the ground's normal.
    pub fn ground(&self, at: Vec3, is_resting: impl Fn(&Brush) -> bool) -> Option<(Brush, Vec3)> {
        let (mut best, mut wedge, mut lowest) = (None::<(Brush, Vec3)>, Vec3::ZERO, None);
        let rank = |brush: &Brush| brush.normal.dot(self.up) - brush.gap;
        for brush in self
            .brushes(at, 2.0 * SKIN)
            .filter(|brush| brush.normal.dot(self.up) > -0.02 && is_resting(brush))
        {
            wedge += brush.normal;
            lowest = lowest.filter(|lowest| rank(lowest) >= rank(&brush)).or(Some(brush));
            if best.is_none_or(|best| rank(&brush) > rank(&best.0)) {
                best = self.footing(at, &brush).map(|normal| (brush, normal)).or(best);
            }
        }
        // Two slopes that are each too steep can hold it between them.
        let is_wedged = wedge.dot(self.up) > 0.1 && self.is_floor(wedge.normalize_or_zero());
        best.or(lowest.filter(|_| is_wedged).map(|brush| (brush, self.up)))
    }

    /// The nearest place that nothing intrudes on, and whether it is crushed for want of one.
    pub fn make_room(&self, mut at: Vec3) -> (Vec3, bool) {
        let is_static = |body: usize| self.stage.is(body, Spot::STATIC);
        let deepest = |at: Vec3, counts: &dyn Fn(usize) -> bool| {
            let brushes = self.brushes(at, INTRUDING).filter(|brush| counts(brush.body));
            brushes.min_by(|a, b| a.gap.total_cmp(&b.gap))
        };
        for _ in 0..8 {
            let Some(brush) = deepest(at, &|_| true) else { return (at, false) };
            // Straight up out of a floor, or it would creep down a slope.
            let way = if self.is_floor(brush.normal) { self.up } else { brush.normal };
            let mut push = way * ((SKIN - brush.gap) / way.dot(brush.normal));
            // Nothing pushes it through the scenery, though it may slide along it.
            for _ in 0..2 {
                let wall = self.sweep(at, push, |body| is_static(body) && !is_static(brush.body));
                let (share, wall) = wall.unwrap_or((1.0, Brush::default()));
                at += push * share;
                push = (push - wall.normal * wall.normal.dot(push)) * (1.0 - share);
            }
        }
        let is_pressed = |counts: &dyn Fn(usize) -> bool, depth: f32| {
            deepest(at, counts).is_some_and(|it| it.gap < -depth)
        };
        let is_platform = |body: usize| self.stage.is(body, Spot::KINEMATIC);
        let touches_platform = self.brushes(at, 2.0 * SKIN).any(|brush| is_platform(brush.body));
        (at, touches_platform && is_pressed(&|body| is_platform(body) || is_static(body), CRUSHING))
    }
}
