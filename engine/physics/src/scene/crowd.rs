//! Crowd bodies, which are moved apart and out of walls directly, with no masses or impulses.
//!
//! What neighbours do to a body is saved for its next walk, so that walls always have the last word.

use glam::{Vec3, Vec4Swizzles};
use linefill_base::probe;

use super::{Role, Rules, Scene, Spot};
use crate::buffers::sized;

/// How often each contact is visited. A body in a corner needs more than one visit.
const ROUNDS: usize = 4;

#[derive(Default)]
pub(super) struct Jostle {
    is_needed: bool,
    shifts: Vec<Vec3>,
    overlaps: Vec<Overlap>,
    /// Those with static bodies, which go last.
    scenery: Vec<Overlap>,
}

struct Overlap {
    bodies: [usize; 2],
    /// How much of a push each body takes.
    shares: [f32; 2],
    normal: Vec3,
    separation: f32,
    pushed: f32,
}

impl<const D: usize> Scene<D> {
    pub(super) fn walk(&mut self, body: usize, rules: &Rules, step: f32) {
        let record = &mut self.bodies.records[body];
        let travel = record.linear * step + std::mem::take(&mut record.force);
        let way = self.journey(body, [travel, Vec3::ZERO], rules);
        self.pieces.settle(&mut self.bodies, body, way.end());
        self.scratch.crowd.is_needed = true;
    }

    pub(super) fn jostle(&mut self, rules: &Rules) {
        if !std::mem::take(&mut self.scratch.crowd.is_needed) {
            return;
        }
        let mut buffers = std::mem::take(&mut self.scratch.crowd);
        let Jostle { shifts, overlaps, scenery, .. } = &mut buffers;
        let _zone = probe::zone("Scene::jostle");
        overlaps.clear();
        self.pairs.each_link(|number, link| {
            if link.role == Role::CROWD {
                let (bodies, contact) =
                    (link.bodies.map(|body| body as usize), self.pairs.contact(number));
                let shares = match bodies.map(|body| self.bodies.spots[body].is(Spot::CROWD)) {
                    [true, true] => [0.5; 2],
                    yields => yields.map(f32::from),
                };
                let separation =
                    contact.points.iter().map(|point| point.z).fold(f32::MAX, f32::min);
                let is_static = self.bodies.spots[bodies[0]].is(Spot::STATIC);
                if is_static { &mut *scenery } else { &mut *overlaps }.push(Overlap {
                    bodies,
                    shares,
                    normal: contact.normal.xyz(),
                    separation,
                    pushed: 0.0,
                });
            }
        });
        overlaps.append(scenery);
        let shifts = sized(shifts, self.bodies.spots.len(), Vec3::ZERO);
        shifts.fill(Vec3::ZERO);
        let is_wall = |overlap: &Overlap| overlap.shares[0] != overlap.shares[1];

        (0..ROUNDS).for_each(|_| {
            overlaps.iter_mut().filter(|it| is_wall(it)).for_each(|it| it.push(shifts))
        });
        for (body, shift) in shifts.iter_mut().enumerate().filter(|(_, it)| **it != Vec3::ZERO) {
            let way = self.journey(body, [*shift, Vec3::ZERO], rules);
            self.pieces.settle(&mut self.bodies, body, way.end());
            *shift *= way.stop.share;
            self.bodies.records[body].force = -*shift;
        }
        (0..ROUNDS).for_each(|_| overlaps.iter_mut().for_each(|overlap| overlap.push(shifts)));
        for (record, &shift) in
            self.bodies.records.iter_mut().zip(&*shifts).filter(|(_, shift)| **shift != Vec3::ZERO)
        {
            record.force =
                (record.force + shift).clamp_length_max(record.stride.max(record.thickness / 2.0));
        }
        self.scratch.crowd = buffers;
    }
}

impl Overlap {
    #[inline]
    fn push(&mut self, shifts: &mut [Vec3]) {
        let [a, b] = self.bodies;
        let depth = -self.separation - self.normal.dot(shifts[b] - shifts[a]);
        let push = depth.max(-self.pushed);
        self.pushed += push;
        shifts[a] -= self.normal * (push * self.shares[0]);
        shifts[b] += self.normal * (push * self.shares[1]);
    }
}
