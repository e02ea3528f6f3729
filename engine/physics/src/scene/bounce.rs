//! Reports the collisions that the solver has just stopped, and makes the springy ones rebound.

use glam::{Vec3, Vec4Swizzles};

use super::{Pairs, Rules, Scene, Spot};
use crate::geometry::tangents;
use crate::solver::BOUNCE_SPEED;

/// Two bodies hit each other, and at least one of them is dynamic.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// Who.
    pub owners: [u64; 2],
    /// Where.
    pub point: Vec3,
    /// From the first to the second.
    pub normal: Vec3,
    /// How fast they were closing along the normal.
    pub speed: f32,
    /// The [ids](crate::Material::id) of the two surfaces.
    pub materials: [u32; 2],
}

impl<const D: usize> Scene<D> {
    pub(super) fn bounce(&mut self, rules: &Rules) {
        let (records, spots) = (&mut self.bodies.records, &self.bodies.spots);
        for blow in self.scratch.solver.blows() {
            let (shard, place) = Pairs::locate(blow.contact);
            let shard = &self.pairs.shards[shard];
            let (contact, link) = (&shard.contacts[place], &shard.links[place]);
            let (normal, restitution) = (contact.normal.xyz(), contact.arms[0].w);
            let [u, v] = tangents(normal);
            let arms = contact.arms.map(|arm| arm.xyz() + u * blow.offset[0] + v * blow.offset[1]);
            let [a, b] = link.bodies.map(|body| body as usize);
            if blow.speed >= rules.impact_speed {
                let pieces = shard.pairs[link.pair as usize].pieces;
                self.scratch.impacts.push(Impact {
                    owners: [records[a].owner, records[b].owner],
                    point: spots[b].position + arms[1],
                    normal,
                    speed: blow.speed,
                    materials: pieces.map(|piece| self.pieces.records[piece as usize].material),
                });
            }
            if restitution > 0.0
                && blow.speed >= BOUNCE_SPEED
                && !spots[a].is(Spot::ASLEEP)
                && !spots[b].is(Spot::ASLEEP)
            {
                let parting =
                    normal.dot(records[b].velocity_at(arms[1]) - records[a].velocity_at(arms[0]));
                let give = records[a].give(arms[0], normal) + records[b].give(arms[1], normal);
                let impulse = normal * ((restitution * blow.speed - parting).max(0.0) / give);
                records[a].strike(arms[0], -impulse);
                records[b].strike(arms[1], impulse);
            }
        }
    }
}
