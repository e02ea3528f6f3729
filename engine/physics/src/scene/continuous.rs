//! Moves bodies as the solver has decided, but stops the quick ones where they would hit something.
//!
//! A stopped body keeps its velocity, and the next step finds it a contact.

use glam::Vec3;
use linefill_base::probe;

use super::pairs::Role;
use super::touch::Change;
use super::{MARGIN, Rules, Scene, Spot};
use crate::geometry::{Convex, Frame, Kind, approach, gap};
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
    /// How much of the path is free.
    share: f32,
    /// Of the surface that stops it.
    normal: Vec3,
}

impl Journey {
    fn at(&self, share: f32) -> Frame {
        self.from.moved(self.travel * share, self.angles * share)
    }

    pub fn end(&self) -> Frame {
        self.at(self.share)
    }
}

/// When a piece on a journey first meets another, which is either placed or on a journey too, and
/// the other's normal there.
fn meeting(
    (other, its_way): (&Convex, Option<&Journey>),
    (piece, way): (&Convex, &Journey),
    flat: bool,
) -> Option<(f32, Vec3)> {
    let (travel, swing) = its_way.map_or((Vec3::ZERO, 0.0), |its| (its.travel, its.swing));
    let other_at = |share: f32| its_way.map_or(*other, |its| other.placed(its.at(share)));
    let meet = |piece: &Convex, swing_too: f32, short: f32| {
        let gap_at = |share: f32| gap(&other_at(share), &piece.placed(way.at(share)));
        approach(gap_at, (way.travel - travel, swing + swing_too), short, MARGIN, way.share)
    };
    let is_real = |normal: Vec3| other_at(0.0).admits(normal);
    let (share, hit) = meet(piece, way.swing, SHORT)?;
    if share > 0.0 && is_real(hit.normal) {
        return Some((share, hit.normal));
    }
    // A piece that already has a contact, or slides over a seam, is the solver's to hold. It only
    // must not sink so far that its middle comes out on the other side.
    let core = Convex::new(Kind::Ball, piece.thickness(flat) / 4.0, &[piece.centre()]);
    let gap_at = |share: f32| gap(&other_at(share), &core.placed(way.at(share)));
    let swing = swing + way.angles.length() * core.reach();
    let (share, hit) = approach(gap_at, (way.travel - travel, swing), 0.0, 0.0, way.share)?;
    (share > 0.0 && (!other.is_one_way() || is_real(hit.normal))).then_some((share, Vec3::ZERO))
}

impl<const D: usize> Scene<D> {
    /// A journey that ends at the first static piece in its way, if it is long enough to miss one.
    #[inline]
    pub(super) fn journey(
        &self,
        body: usize,
        [travel, angles]: [Vec3; 2],
        rules: &Rules,
    ) -> Journey {
        let (from, record) = (self.bodies.frame(body), &self.bodies.records[body]);
        let swing = angles.length() * record.reach;
        let mut way = Journey { body, from, travel, angles, swing, share: 1.0, normal: Vec3::ZERO };
        if travel.length() + swing > record.stride && !self.bodies.spots[body].is(Spot::KINEMATIC) {
            self.stop_at_scenery(&mut way, rules);
        }
        way
    }

    fn stop_at_scenery(&self, way: &mut Journey, rules: &Rules) {
        let (pieces, whole) = (&self.pieces, *way);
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
                let hit =
                    meeting((&pieces.placed[other], None), (&pieces.local[piece], &whole), D == 2);
                let rank = |share: f32, normal: Vec3| (share, normal.to_array());
                if let Some(hit) =
                    hit.filter(|hit| rank(hit.0, hit.1) < rank(way.share, way.normal))
                {
                    (way.share, way.normal) = hit;
                }
            });
        }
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

    #[inline]
    fn arrive(&mut self, way: &Journey, rules: &Rules, step: f32) {
        if way.share < 1.0 {
            // It did not fall for the whole step, and would gain energy with each bounce.
            let record = &mut self.bodies.records[way.body];
            let fall = way.normal.dot(rules.gravity) * record.gravity_scale * step;
            record.linear -= way.normal * (fall * (1.0 - way.share));
            self.bodies.spots[way.body].flags |= Spot::STIRRED;
        }
        self.pieces.settle(&mut self.bodies, way.body, way.end());
    }

    /// A fast body's boxes reach over its journey, so all that it could meet are among its pairs.
    /// Bodies that are not fast have already arrived.
    fn stop_fast_bodies(&mut self, journeys: &mut [Journey]) {
        let Self { bodies, pieces, pairs, ties, .. } = self;
        for triggers in [false, true] {
            for shard in &mut pairs.shards {
                for pair in shard.pairs.iter_mut().filter(|pair| pair.role.is_trigger() == triggers)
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
                        true => pair.touching == 0,
                        false => pair.role == Role::SOLID && !pieces.records[other].is_static(),
                    };
                    if !is_wanted || ties.exempts(pair.bodies) {
                        continue;
                    }
                    let shape =
                        if its.is_some() { &pieces.local[other] } else { &pieces.placed[other] };
                    let hit = meeting(
                        (shape, its.map(|its| &journeys[its])),
                        (&pieces.local[piece], &journeys[own]),
                        D == 2,
                    );
                    let Some((share, _)) = hit else { continue };
                    if triggers {
                        pair.touching = 1;
                        shard.changes.push(Change::of(pair));
                        bodies.spots[journeys[own].body].flags |= Spot::STIRRED;
                        continue;
                    }
                    for at in ways.into_iter().flatten() {
                        (journeys[at].share, journeys[at].normal) =
                            (share.min(journeys[at].share), Vec3::ZERO);
                    }
                }
            }
        }
    }
}
