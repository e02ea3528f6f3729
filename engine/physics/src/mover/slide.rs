//! Moves a character as far as it can go, along walls and slopes and up steps.

use glam::Vec3;

use super::feel::{Brush, Feeler, SKIN};
use crate::scene::Spot;

/// The most surfaces that one move meets.
const MOST_WALLS: usize = 5;

/// Where a move has ended, and what stood in its way.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub at: Vec3,
    /// Whether it came down on a floor.
    pub has_landed: bool,
    walls: [Brush; MOST_WALLS],
    count: usize,
}

impl Slide {
    pub fn walls(&self) -> &[Brush] {
        &self.walls[..self.count]
    }

    /// What is left of a motion that goes into none of the walls: all of it, its part along one, its
    /// part along the crease of two, or nothing. Starting afresh each time keeps a corner from shaking.
    pub fn allows(&self, motion: Vec3) -> Vec3 {
        let normals = || self.walls().iter().map(|wall| wall.normal);
        let along_one = normals()
            .filter(|normal| normal.dot(motion) < 0.0)
            .map(|normal| motion - normal * normal.dot(motion));
        let creases = normals()
            .enumerate()
            .flat_map(|(at, a)| normals().take(at).filter_map(move |b| a.cross(b).try_normalize()));
        let mut ways = [motion]
            .into_iter()
            .chain(along_one)
            .chain(creases.map(|crease| crease * crease.dot(motion)));
        ways.find(|way| normals().all(|normal| normal.dot(*way) >= -1e-5 * motion.length()))
            .unwrap_or(Vec3::ZERO)
    }
}

impl Feeler<'_> {
    /// Through the air, or over a floor of a given normal, in which case the travel is level.
    pub fn slide(
        &self,
        at: Vec3,
        mut travel: Vec3,
        mut floor: Option<Vec3>,
        counts: impl Fn(usize) -> bool,
    ) -> Slide {
        let mut slide = Slide { at, has_landed: false, walls: Default::default(), count: 0 };
        for _ in 0..2 * MOST_WALLS {
            let free = slide.allows(travel);
            let way =
                floor.map_or(free, |floor| free - self.up * (free.dot(floor) / self.up.dot(floor)));
            if way.length_squared() < 1e-12 || slide.count == MOST_WALLS {
                break;
            }
            let Some((share, mut wall)) = self.sweep(slide.at, way, &counts) else {
                slide.at += way;
                break;
            };
            slide.at += way * share;
            travel *= 1.0 - share;
            if self.is_floor(wall.normal) {
                (travel, floor, slide.has_landed) = (self.level(travel), Some(wall.normal), true);
                continue;
            }
            // A slope that is too steep is a wall, unless it only turns a fall aside.
            let rise = self.up.dot(travel - wall.normal * wall.normal.dot(travel));
            if floor.is_some()
                || rise > self.up.dot(travel).max(0.0) && self.level(wall.normal).dot(way) < 0.0
            {
                wall.normal = self.level(wall.normal).normalize_or(-free.normalize_or_zero());
            }
            slide.walls[slide.count] = wall;
            slide.count += 1;
        }
        slide
    }

    /// Over the ground that a brush and a normal tell of, stepping up what is low enough.
    pub fn walk(&self, at: Vec3, travel: Vec3, (ground, floor): (Brush, Vec3)) -> Slide {
        let low = self.slide(at, travel, Some(floor), |_| true);
        let is_fixed =
            |wall: &Brush| !self.stage.is(wall.body, Spot::DYNAMIC) || wall.body == ground.body;
        if !low.walls().iter().any(is_fixed) || self.step_height == 0.0 {
            return low;
        }
        let lift = self.up * (self.step_height + SKIN);
        let lift = lift * self.sweep(at, lift, |_| true).map_or(1.0, |hit| hit.0);
        let mut high = self.slide(at + lift, travel, Some(self.up), |_| true);
        let drop = -lift - self.up * SKIN;
        let landing = self.sweep(high.at, drop, |_| true);
        high.at += landing.map_or(-lift, |(share, _)| drop * share);
        // Measured from what it stands on, which on stairs is above its foot.
        let start = self.up.dot(ground.point).max(self.up.dot(self.foot(at)) - SKIN);
        let holds = landing.is_none_or(|(_, step)| {
            self.footing(high.at, &step).is_some()
                && self.up.dot(step.point) - start <= self.step_height + 1e-3
        });
        let is_further = (high.at - low.at).dot(travel) > 1e-3 * travel.length_squared();
        if holds && is_further { high } else { low }
    }

    /// Where it would stand if it sank by up to `depth`.
    pub fn sink(&self, at: Vec3, depth: f32) -> Option<Vec3> {
        let (share, brush) = self.sweep(at, self.up * -depth, |_| true)?;
        let lower = at - self.up * (depth * share);
        self.footing(lower, &brush).map(|_| lower)
    }
}
