//! Moves bodies as the solver has decided, but stops the quick ones where they would hit something.
//!
//! A stopped body keeps its velocity, and the next step finds it a contact. One that strikes with an end
//! can spin round that contact and sink all the same, so its middle is stopped too, and stopped dead.

use glam::Vec3;
use linefill_base::probe;

use super::pair::Role;
use super::touch::Change;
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
    body: usize,
    from: Frame,
    travel: Vec3,
    angles: Vec3,
    /// How far turning moves any point of a core.
    swing: f32,
    stop: Stop,
}

/// Where a journey ends.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Stop {
    /// How much of the path is free.
    share: f32,
    /// Of the surface in the way.
    normal: [f32; 3],
    /// Whose that is.
    body: u32,
    /// Whether the traveller has sunk into it as far as its middle.
    is_deep: bool,
}

impl Stop {
    const NONE: Self = Self { share: 1.0, normal: [0.0; 3], body: NONE, is_deep: false };

    /// Ties are broken by the other fields, so the order of the offers changes nothing.
    fn offer(&mut self, other: Self) {
        *self = if other < *self { other } else { *self };
    }
}

impl Journey {
    #[inline(always)]
    fn at(&self, share: f32) -> Frame {
        self.from.moved(self.travel * share, self.angles * share)
    }

    #[inline(always)]
    pub fn end(&self) -> Frame {
        self.at(self.stop.share)
    }
}

/// Where a piece on a journey first meets another body's, which is either placed or on a journey too.
fn meeting(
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
        let (pieces, mut stop) = (&self.pieces, Stop::NONE);
        let solid = |piece: &usize| !pieces.records[*piece].is_trigger();
        for piece in pieces.of(self.bodies.records[way.body].first_piece).filter(solid) {
            let bounds = pieces.placed[piece].bounds().swept(way.travel).grown(way.swing);
            let layers = rules.layers.row(pieces.records[piece].layer());
            pieces.tree(true).in_box(self.tier(), bounds.corners(), layers, |other| {
                let (other, bodies) =
                    (other as usize, [pieces.records[other as usize].body, way.body as u32]);
                if !solid(&other) || self.ties.exempts(bodies) {
                    return;
                }
                // Each is tried against the whole journey, so that their order changes nothing.
                let other = (bodies[0], &pieces.placed[other], None);
                if let Some(met) = meeting(other, (&pieces.local[piece], &way), D == 2) {
                    stop.offer(met);
                }
            });
        }
        stop
    }

    pub(super) fn travel(&mut self, rules: &Rules, step: f32) {
        let _zone = probe::zone("Scene::travel");
        let (mut journeys, mut any_fast) = (std::mem::take(&mut self.scratch.journeys), false);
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
                self.renew(body);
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
            let is_quick = way.travel.length_squared() > MARGIN * MARGIN;
            any_fast |= spot.is(Spot::FAST) && is_quick;
            if spot.is(Spot::FAST) && is_quick {
                journeys.push(way);
            } else {
                self.arrive(&way, rules, step);
            }
        }
        if any_fast {
            self.stop_fast_bodies(&mut journeys);
        }
        journeys.drain(..).for_each(|way| self.arrive(&way, rules, step));
        self.scratch.journeys = journeys;
        for drive in self.drives.drain(..) {
            if self.bodies.spots[drive.body as usize].is(Spot::KINEMATIC) {
                self.pieces.settle(&mut self.bodies, drive.body as usize, drive.to);
            }
        }
    }

    #[inline(always)]
    fn arrive(&mut self, way: &Journey, rules: &Rules, step: f32) {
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

    /// A fast body's boxes reach over its journey, so all that it could meet are among its pairs.
    /// Bodies that are not fast have already arrived.
    fn stop_fast_bodies(&mut self, journeys: &mut [Journey]) {
        let Self { bodies, pieces, pairs, ties, .. } = self;
        for triggers in [false, true] {
            for shard in &mut pairs.shards {
                for pair in
                    shard.pairs.iter_mut().filter(|pair| pair.role().is_trigger() == triggers)
                {
                    let find = |body: u32| {
                        bodies.spots[body as usize].is(Spot::FAST).then_some(())?;
                        journeys.binary_search_by_key(&(body as usize), |way| way.body).ok()
                    };
                    let ways = pair.bodies.map(find);
                    let side = usize::from(ways[1].is_some());
                    let (Some(own), its) = (ways[side], ways[1 - side]) else { continue };
                    let (piece, other) =
                        (pair.pieces[side] as usize, pair.pieces[1 - side] as usize);
                    let is_wanted = match triggers {
                        true => !pair.is_touching(),
                        false => pair.role() == Role::SOLID && !pieces.records[other].is_static(),
                    };
                    if !is_wanted || ties.exempts(pair.bodies) {
                        continue;
                    }
                    let shape =
                        if its.is_some() { &pieces.local[other] } else { &pieces.placed[other] };
                    let hit = meeting(
                        (pair.bodies[1 - side], shape, its.map(|its| &journeys[its])),
                        (&pieces.local[piece], &journeys[own]),
                        D == 2,
                    );
                    let Some(stop) = hit else { continue };
                    if triggers {
                        pair.set_touching(true);
                        shard.changes.push(Change::of(pair));
                        bodies.spots[journeys[own].body].flags |= Spot::STIRRED;
                        continue;
                    }
                    journeys[own].stop.offer(stop);
                    if let Some(its) = its {
                        let body = pair.bodies[side];
                        journeys[its].stop.offer(Stop { share: stop.share, body, ..Stop::NONE });
                    }
                }
            }
        }
    }
}
