//! Moves bodies as the solver has decided, but stops the quick ones where they would hit something.
//!
//! A stopped body keeps its velocity, and the next step finds it a contact. One that strikes with an end
//! can spin round that contact and sink all the same, so its middle is stopped too, and stopped dead.

use glam::Vec3;
use linefill_base::probe;

use super::{Bodies, MARGIN, NONE, Rules, Scene, Spot};
use crate::geometry::{Convex, Frame, Kind, approach, gap, length};
use crate::refusal::FURTHEST;

/// A body is stopped this far from what it would hit.
const SHORT: f32 = 0.002;
/// Slower than this, in metres a second at any of its points, a body is at rest.
const RESTING: f32 = 0.05;

/// A body's path through one step.
#[derive(Clone, Copy)]
pub(super) struct Journey {
    pub body: usize,
    from: Frame,
    pub travel: Vec3,
    angles: Vec3,
    /// How far turning moves any point of a core.
    pub swing: f32,
    pub stop: Stop,
}

/// Where a journey ends.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Stop {
    /// How much of the path is free.
    pub share: f32,
    /// Of the surface in the way.
    pub normal: [f32; 3],
    /// Whose that is.
    pub body: u32,
    /// Whether the traveller has sunk into it as far as its middle.
    pub is_deep: bool,
}

impl Stop {
    pub const NONE: Self = Self { share: 1.0, normal: [0.0; 3], body: NONE, is_deep: false };

    /// Ties are broken by the other fields, so the order of the offers changes nothing.
    pub fn offer(&mut self, other: Self) {
        *self = if other < *self { other } else { *self };
    }
}

impl Journey {
    pub fn staying(body: usize, from: Frame) -> Self {
        Self { body, from, travel: Vec3::ZERO, angles: Vec3::ZERO, swing: 0.0, stop: Stop::NONE }
    }

    #[inline(always)]
    pub fn at(&self, share: f32) -> Frame {
        self.from.moved(self.travel * share, self.angles * share)
    }

    #[inline(always)]
    pub fn end(&self) -> Frame {
        self.at(self.stop.share)
    }
}

/// Where a piece on a journey first meets another body's, which is either placed or on a journey too.
pub(super) fn meeting(
    (body, other, its_way): (u32, &Convex, Option<&Journey>),
    (piece, way): (&Convex, &Journey),
    flat: bool,
) -> Option<Stop> {
    let (travel, swing) = its_way.map_or((Vec3::ZERO, 0.0), |its| (its.travel, its.swing));
    let other_at = |share: f32| its_way.map_or(*other, |its| other.placed(its.at(share)));
    let gap_to = |piece: &Convex, share: f32| gap(&other_at(share), &piece.placed(way.at(share)));
    let meet = |piece: &Convex, swing_too: f32, short: f32, near: f32| {
        let motion = (way.travel - travel, swing + swing_too);
        approach(|share| gap_to(piece, share), motion, short, near, way.stop.share)
    };
    let is_real = |normal: Vec3| other_at(0.0).admits(normal);
    let (share, hit) = meet(piece, way.swing, SHORT, MARGIN)?;
    if share > 0.0 && is_real(hit.normal) {
        return Some(Stop { share, normal: hit.normal.into(), body, is_deep: false });
    }
    // A piece that already has a contact, or slides over a seam, is the solver's to hold. It only
    // must not sink so far that its middle comes out on the other side.
    let middle = Convex::new(Kind::Ball, 0.0, &[piece.centre()]);
    let least = (piece.thickness(flat) / 4.0).min(gap_to(&middle, 0.0).distance * 0.75);
    let (share, hit) = meet(&middle, way.angles.length() * middle.reach(), least, 0.0)?;
    let stop = Stop { share, normal: hit.normal.into(), body, is_deep: true };
    (share > 0.0 && (!other.is_one_way() || is_real(hit.normal))).then_some(stop)
}

impl<const D: usize> Scene<D> {
    /// A journey that ends at the first static piece in its way, if it is long enough to miss one.
    #[inline(always)]
    pub(super) fn journey(
        &self,
        body: usize,
        [travel, angles]: [Vec3; 2],
        rules: &Rules,
    ) -> Journey {
        let (from, record) = (self.bodies.frame(body), &self.bodies.records[body]);
        let swing = length(angles) * record.reach;
        let mut way = Journey { body, from, travel, angles, swing, stop: Stop::NONE };
        if length(travel) + swing > record.stride && !self.bodies.spots[body].is(Spot::KINEMATIC) {
            way.stop = self.stop_at_scenery(way, rules);
        }
        way
    }

    fn stop_at_scenery(&self, way: Journey, rules: &Rules) -> Stop {
        let (pieces, spots, mut stop) = (&self.pieces, &self.bodies.spots, Stop::NONE);
        let solid = |piece: &usize| !pieces.records[*piece].is_trigger();
        // A crowd walks before anything else has moved, so to it every other body is scenery.
        let sees_all = spots[way.body].is(Spot::CROWD) && spots[way.body].is(Spot::FAST);
        let trees = [Some(pieces.tree(true)), sees_all.then(|| pieces.tree(false))];
        for piece in pieces.of(self.bodies.records[way.body].first_piece).filter(solid) {
            let bounds = pieces.placed[piece].bounds().swept(way.travel).grown(way.swing);
            let layers = rules.layers.row(pieces.records[piece].layer());
            let mut meet = |other: u32| {
                let (other, bodies) =
                    (other as usize, [pieces.records[other as usize].body, way.body as u32]);
                if !solid(&other)
                    || spots[bodies[0] as usize].is(Spot::CROWD)
                    || self.ties.exempts(bodies)
                {
                    return;
                }
                // Each is tried against the whole journey, so that their order changes nothing.
                let other = (bodies[0], &pieces.placed[other], None);
                if let Some(met) = meeting(other, (&pieces.local[piece], &way), D == 2) {
                    stop.offer(met);
                }
            };
            for tree in trees.iter().flatten() {
                tree.in_box(self.tier(), bounds.corners(), layers, &mut meet);
            }
        }
        stop
    }

    pub(super) fn travel(&mut self, rules: &Rules, step: f32) {
        let _zone = probe::zone("Scene::travel");
        let (any_fast, mut lost) = (self.scratch.race.is_needed, Vec::new());
        for at in 0..self.scratch.awake.len() {
            let body = self.scratch.awake[at].0 as usize;
            let Some(path) = self.scratch.solver.path(body) else { continue };
            let (spot, record) = (self.bodies.spots[body], &mut self.bodies.records[body]);
            // A sum has overflowed, or the body has reached the end of the world.
            let size = (spot.position + path[0]).abs()
                + path[1].abs()
                + record.linear.abs()
                + record.spin.abs();
            if !size.cmplt(Vec3::splat(2.0 * FURTHEST)).all() {
                (record.linear, record.spin) = (Vec3::ZERO, Vec3::ZERO);
                lost.push(body);
                continue;
            }
            let rim = record.reach.max(record.thickness);
            let is_slow = |[along, round]: [Vec3; 2], most: f32| {
                along.length_squared() + round.length_squared() * (rim * rim) < most * most
            };
            let rests =
                is_slow(path, RESTING * step) & is_slow([record.linear, record.spin], RESTING);
            record.rest = if rests { record.rest + step } else { 0.0 };

            let way = self.journey(body, path, rules);
            if any_fast && length(way.travel) + way.swing > MARGIN {
                self.scratch.race.journeys.push(way);
            } else {
                self.arrive(&way, rules, step);
            }
        }
        self.race(rules, step);
        lost.into_iter().for_each(|body| self.renew(body));
        self.finish_drives();
    }

    pub(super) fn finish_drives(&mut self) {
        for drive in self.drives.drain(..) {
            if self.bodies.spots[drive.body as usize].is(Spot::KINEMATIC) {
                self.pieces.settle(&mut self.bodies, drive.body as usize, drive.to);
            }
        }
    }

    #[inline(always)]
    pub(super) fn arrive(&mut self, way: &Journey, rules: &Rules, step: f32) {
        self.pieces.settle(&mut self.bodies, way.body, way.end());
        if way.stop.share < 1.0 {
            self.halt(way, rules, step);
        }
    }

    #[cold]
    fn halt(&mut self, way: &Journey, rules: &Rules, step: f32) {
        let (normal, own, other) = (Vec3::from(way.stop.normal), way.body, way.stop.body as usize);
        self.bodies.spots[own].flags |= Spot::STIRRED;
        if way.stop.is_deep {
            let Bodies { spots, records, .. } = &mut self.bodies;
            let arm = spots[own].position - spots[other].position;
            let closing = normal.dot(records[other].velocity_at(arm) - records[own].linear);
            let yields = f32::from(spots[other].is(Spot::AWAKE));
            let give = records[own].inverse_mass + records[other].give(arm, normal) * yields;
            let impulse = normal * (closing.max(0.0) / give);
            records[own].strike(Vec3::ZERO, impulse);
            records[other].strike(arm, -impulse * yields);
        } else if self.bodies.spots[other].is(Spot::STATIC) {
            // It did not fall for the whole step, and would gain energy with each bounce.
            let record = &mut self.bodies.records[own];
            let fall = normal.dot(rules.gravity) * record.gravity_scale * step;
            record.linear -= normal * (fall * (1.0 - way.stop.share));
        }
    }
}
