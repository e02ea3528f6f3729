//! Puts to sleep each island of touching or joined bodies in which every one has rested for a while.

use glam::Vec3;
use linefill_base::probe;

use super::{NONE, Role, Scene, Spot};
use crate::buffers::sized;

/// For how many seconds a body must have rested.
const DROWSY: f32 = 0.5;
/// Islands are sought on one step in this many.
const INTERVAL: u32 = 8;

#[derive(Default)]
pub(super) struct Islands {
    /// Leads to the lowest body of each island. The entry after the last body's stands for all that is
    /// restless, and outranks the rest.
    parents: Vec<u32>,
}

fn root(parents: &mut [u32], mut body: u32) -> u32 {
    while parents[body as usize] != body {
        parents[body as usize] = parents[parents[body as usize] as usize];
        body = parents[body as usize];
    }
    body
}

impl<const D: usize> Scene<D> {
    pub(super) fn sleep(&mut self) {
        let (spots, records) = (&mut self.bodies.spots, &mut self.bodies.records);
        let awake = self.scratch.awake.iter().map(|id| id.0 as usize);
        let is_drowsy = |body: usize| spots[body].is(Spot::DYNAMIC) && records[body].rest >= DROWSY;
        if !self.past.steps.is_multiple_of(INTERVAL) || !awake.clone().any(is_drowsy) {
            return;
        }
        let _zone = probe::zone("Scene::sleep");
        let restless = spots.len() as u32;
        let parents = sized(&mut self.scratch.islands.parents, spots.len() + 1, 0);
        parents[restless as usize] = restless;
        awake
            .clone()
            .for_each(|body| parents[body] = if is_drowsy(body) { body as u32 } else { restless });
        let mut join = |bodies: [u32; 2]| {
            if bodies.iter().all(|&body| body != NONE && spots[body as usize].is(Spot::AWAKE)) {
                let [a, b] = bodies.map(|body| root(parents, body));
                let (low, high) = (a.min(b), a.max(b));
                let (child, parent) = if high == restless { (low, high) } else { (high, low) };
                parents[child as usize] = parent;
            }
        };
        self.pairs.each_link(|_, link| {
            if link.role == Role::SOLID {
                join(link.bodies);
            }
        });
        self.ties.list.iter().for_each(|tie| join(tie.bodies));
        // An island's lowest body comes first, and starts the ring.
        for body in awake {
            let first = root(parents, body as u32);
            if first != restless {
                records[body].next_sleeper =
                    std::mem::replace(&mut records[first as usize].next_sleeper, body as u32);
                if first as usize == body {
                    records[body].next_sleeper = first;
                }
                (records[body].linear, records[body].spin) = (Vec3::ZERO, Vec3::ZERO);
                spots[body].flags ^= Spot::AWAKE | Spot::ASLEEP;
            }
        }
    }
}
