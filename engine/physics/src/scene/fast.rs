//! Keeps bodies that are marked fast from passing through moving ones, and from missing triggers.
//!
//! While a scene has one, every quick body waits here with its journey. Their boxes are stretched over
//! those journeys, so all that can meet are among the pairs. Two fast bodies stop each other. Any other
//! body goes on, and takes what it has struck along for the rest of the step.

use glam::Vec3;

use super::continuous::{Journey, Stop, meeting};
use super::touch::Change;
use super::{NONE, Role, Rules, Scene, Spot};
use crate::buffers::sized;

#[derive(Default)]
pub(super) struct Race {
    pub is_needed: bool,
    pub journeys: Vec<Journey>,
    /// For each body, its journey's place.
    places: Vec<u32>,
}

/// Whether a body is the one to be stopped when it meets another, given that one of them is fast.
fn yields(own: Spot, other: Spot) -> bool {
    own.is(Spot::DYNAMIC) && (own.is(Spot::FAST) || other.is(Spot::KINEMATIC))
}

impl<const D: usize> Scene<D> {
    pub(super) fn race(&mut self, rules: &Rules, step: f32) {
        let quick = self.scratch.race.journeys.len();
        if quick == 0 {
            return;
        }
        let mut race = std::mem::take(&mut self.scratch.race);
        sized(&mut race.places, self.bodies.spots.len(), NONE).fill(NONE);
        for (place, way) in (0..).zip(&race.journeys) {
            race.places[way.body] = place;
            self.pieces.reach_ahead(&mut self.bodies, way.body, way.travel, way.swing);
        }
        // With no room for new pairs, fast bodies meet only those that they were already near.
        self.find_pairs(&rules.layers, true);
        // Solid bodies come first, since a trigger beyond one is never reached.
        [false, true].into_iter().for_each(|triggers| self.meet(&mut race, quick, triggers));

        let struck = race.journeys[quick..].iter().filter(|way| way.stop.share < 1.0);
        if struck.clone().any(|way| self.bodies.spots[way.body].is(Spot::ASLEEP)) {
            struck.clone().for_each(|way| self.bodies.wake(way.body));
            self.list_awake();
        }
        let movers = || race.journeys[..quick].iter().chain(struck.clone());
        movers().for_each(|way| self.arrive(way, rules, step));
        for way in movers() {
            let Some(&place) = race.places.get(way.stop.body as usize) else { continue };
            let pusher = race.journeys.get(place as usize);
            if let Some(pusher) = pusher.filter(|it| it.stop.share > way.stop.share) {
                let at = self.bodies.spots[way.body].position;
                let travel = pusher.end().to_world(pusher.at(way.stop.share).to_local(at)) - at;
                let rest = self.journey(way.body, [travel, Vec3::ZERO], rules);
                self.pieces.settle(&mut self.bodies, way.body, rest.end());
            }
        }
        race.journeys.clear();
        self.scratch.race = race;
    }

    /// Tries each pair that has a fast body and a quick one. The first `quick` journeys are theirs.
    fn meet(&mut self, Race { journeys, places, .. }: &mut Race, quick: usize, triggers: bool) {
        let Self { bodies, pieces, pairs, ties, .. } = self;
        for shard in &mut pairs.shards {
            for pair in shard.pairs.iter_mut().filter(|it| it.role().is_trigger() == triggers) {
                let both = pair.bodies.map(|body| body as usize);
                let [first, second] = both.map(|body| bodies.spots[body]);
                let is_open = match triggers {
                    true => !pair.is_touching(),
                    false => pair.role() == Role::SOLID && !first.is(Spot::STATIC),
                };
                if !(is_open && (first.is(Spot::FAST) || second.is(Spot::FAST)))
                    || both.iter().all(|&body| places[body] as usize >= quick)
                    || ties.exempts(pair.bodies)
                {
                    continue;
                }
                let ways = both.map(|body| {
                    if places[body] == NONE {
                        places[body] = journeys.len() as u32;
                        journeys.push(Journey::staying(body, bodies.frame(body)));
                    }
                    places[body] as usize
                });
                let stops = [yields(first, second), yields(second, first)];
                let own = usize::from(if triggers { second.is(Spot::FAST) } else { stops[1] });
                let (its, shapes) = (1 - own, pair.pieces.map(|it| &pieces.local[it as usize]));
                let other = (pair.bodies[its], shapes[its], Some(&journeys[ways[its]]));
                let Some(stop) = meeting(other, (shapes[own], &journeys[ways[own]]), D == 2) else {
                    continue;
                };
                if triggers {
                    pair.set_touching(true);
                    shard.changes.push(Change::of(pair));
                    bodies.spots[both[own]].flags |= Spot::STIRRED;
                    continue;
                }
                journeys[ways[own]].stop.offer(stop);
                if stops[its] {
                    let body = pair.bodies[own];
                    journeys[ways[its]].stop.offer(Stop { share: stop.share, body, ..Stop::NONE });
                }
            }
        }
    }
}
