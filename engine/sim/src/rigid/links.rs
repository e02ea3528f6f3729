//! Which body each entity has, and what its components held when the two last agreed.

use glam::Vec4;
use linefill_ecs::{Entity, Reflect};
use linefill_physics::BodyId;

/// Places in a [`Link::written`].
pub(super) const POSITION: usize = 0;
pub(super) const FACING: usize = 1;
pub(super) const VELOCITY: usize = 2;
pub(super) const SPIN: usize = 3;

/// Which of the components that decide a body's kind an entity has.
#[derive(Reflect, Clone, Copy, Default, PartialEq)]
pub(super) struct Role(u8);

impl Role {
    pub fn new([offset, placed, rigid, shaped, oscillating, character]: [bool; 6]) -> Self {
        let flags = [offset, placed, rigid, shaped, oscillating, character];
        Self(flags.into_iter().fold(0, |bits, flag| bits << 1 | u8::from(flag)))
    }

    pub fn is_character(self) -> bool {
        self.0 & 1 != 0
    }

    pub fn has_offset(self) -> bool {
        self.0 & 32 != 0
    }

    pub fn oscillates(self) -> bool {
        self.0 & 2 != 0
    }
}

#[derive(Reflect, Clone)]
pub(super) struct Link {
    pub written: [Vec4; 4],
    pub entity: Entity,
    /// Absent while it is refused or not simulated.
    pub id: Option<u32>,
    /// A hash of all that the body was built from. Change stamps only say where to look, since
    /// every one of them looks new after a load.
    pub fingerprint: u64,
    pub role: Role,
    pub is_refused: bool,
}

impl Link {
    #[inline]
    pub fn body(&self) -> Option<BodyId> {
        self.id.map(BodyId)
    }
}

/// Whether two values are the same, if every NaN is.
#[inline]
pub(super) fn same(one: &[Vec4], other: &[Vec4]) -> bool {
    let agree = |(a, b): (&Vec4, &Vec4)| (a.cmpeq(*b) | (a.is_nan_mask() & b.is_nan_mask())).all();
    one.iter().zip(other).all(agree)
}

/// The links side by side, in about the order that queries visit their entities.
#[derive(Clone, Default)]
pub(super) struct Links {
    pub all: Vec<Link>,
    /// For each entity's index, a place in `all` that counts only if that link is the entity's.
    places: Vec<u32>,
}

impl Links {
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&Link> {
        let link = self.all.get(*self.places.get(entity.index() as usize)? as usize)?;
        (link.entity == entity).then_some(link)
    }

    #[inline]
    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut Link> {
        let link = self.all.get_mut(*self.places.get(entity.index() as usize)? as usize)?;
        (link.entity == entity).then_some(link)
    }

    pub fn body(&self, entity: Entity) -> Option<BodyId> {
        self.get(entity)?.body()
    }

    pub fn push(&mut self, link: Link) {
        let index = link.entity.index() as usize;
        self.places.resize(self.places.len().max(index + 1), 0);
        self.places[index] = self.all.len() as u32;
        self.all.push(link);
    }

    pub fn retain(&mut self, keep: impl FnMut(&Link) -> bool) {
        self.all.retain(keep);
        for (place, link) in (0..).zip(&self.all) {
            self.places[link.entity.index() as usize] = place;
        }
    }
}
