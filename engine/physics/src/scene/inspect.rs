//! What a scene shows of its inner workings, for drawing and for statistics.

use glam::{Vec3, Vec4Swizzles};

use super::{Scene, Spot};
use crate::geometry::Bounds;
use crate::{LayerMatrix, Sweep};

/// One point at which two bodies touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// Who.
    pub owners: [u64; 2],
    /// Halfway between the surfaces.
    pub point: Vec3,
    /// From the first to the second.
    pub normal: Vec3,
    /// Between the surfaces; negative if they overlap.
    pub separation: f32,
    /// Along the normal, in one substep.
    pub impulse: f32,
}

/// How much a scene holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Of every kind.
    pub bodies: usize,
    /// Those that the next step may move.
    pub awake: usize,
    /// Pairs of convex pieces that are near each other.
    pub pairs: usize,
    /// Those of them that touch and push.
    pub contacts: usize,
}

impl<const D: usize> Scene<D> {
    /// Calls `visit` with each point of each contact.
    pub fn contacts(&self, mut visit: impl FnMut(ContactPoint)) {
        self.pairs.each_link(|number, link| {
            let contact = self.pairs.contact(number);
            let owners = link.bodies.map(|body| self.bodies.records[body as usize].owner);
            let middle =
                self.bodies.spots[link.bodies[1] as usize].position + contact.arms[1].xyz();
            for (offset, numbers) in contact.offsets(link.points.into()).zip(contact.points) {
                let (point, normal) = (middle + offset, contact.normal.xyz());
                visit(ContactPoint {
                    owners,
                    point,
                    normal,
                    separation: numbers.z,
                    impulse: numbers.w,
                });
            }
        });
    }

    /// The lowest and highest corners of all that moves, and where a sweep of it cuts each axis.
    pub fn strips(&self) -> ([Vec3; 2], [Vec<f32>; D]) {
        let (mut sweep, boxes): (Sweep<D>, Vec<_>) =
            (Sweep::default(), self.movers().map(|piece| self.pieces.proxy(piece)).collect());
        sweep.run(self.tier(), &boxes, &LayerMatrix::NONE);
        let bounds = self.movers().map(|piece| self.pieces.fat[piece]).reduce(Bounds::around);
        (bounds.map_or([Vec3::ZERO; 2], |bounds| [bounds.min, bounds.max]), sweep.cuts())
    }

    /// Counts what it holds.
    pub fn counts(&self) -> Counts {
        let count = |flags: u32| self.bodies.spots.iter().filter(|spot| spot.is(flags)).count();
        Counts {
            bodies: count(Spot::KINDS),
            awake: count(Spot::AWAKE),
            pairs: self.pairs.shards.iter().map(|shard| shard.pairs.len()).sum(),
            contacts: self.pairs.shards.iter().map(|shard| shard.links.len()).sum(),
        }
    }
}
