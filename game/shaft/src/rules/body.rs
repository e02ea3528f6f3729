//! A box that moves among the tiles.

use linefill::prelude::*;

use super::{FASTEST_FALL, GRAVITY, STEP, Shaft, TILE};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// Whether it is in play, rather than waiting in its pool.
    pub is_live: bool,
    pub position: Vec2,
    /// Where it was a tick ago.
    pub previous: Vec2,
    pub velocity: Vec2,
}

/// What a move ran into.
pub(super) struct Bumps {
    pub wall: bool,
    pub floor: bool,
}

impl Body {
    /// A live one at rest.
    pub fn at(position: Vec2) -> Self {
        Self { is_live: true, position, previous: position, velocity: Vec2::ZERO }
    }

    /// Where to draw it, some share of the way through its last tick.
    #[cfg(feature = "client")]
    pub fn shown(&self, blend: f32) -> Vec2 {
        self.previous.lerp(self.position, blend)
    }

    pub(super) fn fall(&mut self) {
        self.velocity.y = (self.velocity.y - GRAVITY * STEP).max(-FASTEST_FALL);
    }

    /// Moves for a tick through whatever is there.
    pub(super) fn drift(&mut self) {
        self.previous = self.position;
        self.position += self.velocity * STEP;
    }

    /// Moves for a tick, across and then down, and stops flush with any tile in the way. Nothing
    /// covers a whole tile in a tick, so testing the end of each move is enough.
    pub(super) fn slide(&mut self, half: Vec2, shaft: &Shaft) -> Bumps {
        self.previous = self.position;
        let is_falling = self.velocity.y < 0.0;
        let [wall, level] = [0, 1].map(|axis| {
            let (from, way) = (self.position[axis], self.velocity[axis].signum());
            let to = from + self.velocity[axis] * STEP;
            self.position[axis] = to;
            let is_blocked = to != from && shaft.blocks(self.position, half);
            if is_blocked {
                let flush = ((to * way + half[axis]) / TILE).floor() * TILE - half[axis];
                (self.position[axis], self.velocity[axis]) = (flush.max(from * way) * way, 0.0);
            }
            is_blocked
        });
        Bumps { wall, floor: level && is_falling }
    }

    /// Whether another's centre is within `reach` of its own, along both axes.
    pub(super) fn is_near(&self, other: &Self, reach: Vec2) -> bool {
        (self.position - other.position).abs().cmplt(reach).all()
    }

    /// Moves with the origin, so that it is not seen to move.
    pub(super) fn lift(&mut self, height: f32) {
        self.position.y += height;
        self.previous.y += height;
    }
}
