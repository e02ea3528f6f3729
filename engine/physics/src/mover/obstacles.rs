//! Finds the pieces near a character, in the scene or where they have been posed.

use glam::Vec3;

use super::{Hold, Posed};
use crate::geometry::{Bounds, Convex, Frame};
use crate::scene::{Bodies, Spot};
use crate::{BodyId, Filter, Motion, Scene};

#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub piece: usize,
    pub body: usize,
    pub convex: Convex,
    pub bounds: Bounds,
}

/// What a character can know of the scene in either dimension.
pub(super) trait Scenery {
    /// Replaces `found` with the pieces in a box, in order.
    fn gather(&self, bounds: Bounds, filter: &Filter, posed: &[Posed], found: &mut Vec<Obstacle>);
}

impl<const D: usize> Scenery for Scene<D> {
    fn gather(&self, bounds: Bounds, filter: &Filter, posed: &[Posed], found: &mut Vec<Obstacle>) {
        found.clear();
        let mut add = |piece: usize, convex: Convex| {
            let body = self.pieces.records[piece].body as usize;
            // A crowd makes way.
            if convex.bounds().overlaps(&bounds) && !self.bodies.spots[body].is(Spot::CROWD) {
                found.push(Obstacle { piece, body, convex, bounds: convex.bounds() });
            }
        };
        self.each_near(bounds, filter, &mut |piece| {
            if posed.iter().all(|posed| posed.body.0 != self.pieces.records[piece].body) {
                add(piece, self.pieces.placed[piece]);
            }
        });
        for posed in posed.iter().filter(|posed| self.contains(posed.body)) {
            let body = &self.bodies.records[posed.body.0 as usize];
            let Ok(frame) = posed.after.checked(D == 2) else { continue };
            // The trees have its pieces where the body now is, so the box is taken there.
            let (middle, reach) =
                (bounds.min.midpoint(bounds.max), bounds.min.distance(bounds.max) / 2.0);
            let there = self.bodies.origin(posed.body.0 as usize).to_world(frame.to_local(middle));
            self.each_near(Bounds::at(there).grown(reach), filter, &mut |piece| {
                if self.pieces.records[piece].body == posed.body.0 {
                    add(piece, self.pieces.local[piece].placed(frame.around(body.centre)));
                }
            });
        }
        found.sort_unstable_by_key(|obstacle| obstacle.piece);
    }
}

/// The bodies as they are at the end of the tick.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub bodies: &'a Bodies,
    pub posed: &'a [Posed],
    pub step: f32,
    pub flat: bool,
}

impl Stage<'_> {
    fn posed(&self, body: usize) -> Option<[Frame; 2]> {
        let posed = self.posed.iter().find(|posed| posed.body.0 as usize == body)?;
        Some([posed.before.checked(self.flat).ok()?, posed.after.checked(self.flat).ok()?])
    }

    fn origin(&self, body: usize) -> Frame {
        self.posed(body).map_or_else(|| self.bodies.origin(body), |[_, after]| after)
    }

    pub fn is(&self, body: usize, kind: u32) -> bool {
        self.bodies.spots[body].is(kind)
    }

    pub fn velocity_at(&self, body: usize, point: Vec3) -> Vec3 {
        match self.posed(body) {
            Some([before, after]) => {
                let Motion { linear, spin } = Motion::between(before, after, self.step);
                linear + spin.cross(point - after.position)
            }
            None => self.bodies.records[body].velocity_at(point - self.bodies.spots[body].position),
        }
    }

    /// The speed that a unit impulse gives a point of a body, along the impulse.
    pub fn give(&self, body: usize, point: Vec3, direction: Vec3) -> f32 {
        self.bodies.records[body].give(point - self.bodies.spots[body].position, direction)
    }

    pub fn hold(&self, body: usize, world: Vec3) -> Hold {
        let (origin, owner) = (self.origin(body), self.bodies.records[body].owner);
        let point = origin.to_local(world);
        // Worked out as it will be in the next tick, so that a body that stays carries nothing at all.
        Hold { body: BodyId(body as u32), owner, point, world: origin.to_world(point) }
    }

    /// The same hold where it now is, unless its body has gone or has jumped far away.
    pub fn follow(&self, hold: Hold) -> Option<Hold> {
        let body = self.bodies.holds(hold.body).then_some(hold.body.0 as usize)?;
        let world = self.origin(body).to_world(hold.point);
        let is_near = world.distance(hold.world)
            < 1.0 + 2.0 * self.step * self.velocity_at(body, world).length();
        (self.bodies.records[body].owner == hold.owner && is_near).then_some(Hold { world, ..hold })
    }
}
