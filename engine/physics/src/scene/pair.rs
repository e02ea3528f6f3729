//! Two pieces that are near each other, in half a cache line.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

/// A contact's number is its shard's, then this many bits for its place there.
pub(super) const PLACE_BITS: u32 = 21;

/// What comes of a pair's touching.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Role(u8);

impl Role {
    /// A contact for the solver.
    pub const SOLID: Self = Self(0);
    /// A contact that pushes a crowd body.
    pub const CROWD: Self = Self(1);
    /// Only events, since nothing pushes either body.
    pub const WATCHED: Self = Self(2);
    pub const FIRST_SENSES: Self = Self(3);
    pub const SECOND_SENSES: Self = Self(4);

    #[inline]
    pub fn is_trigger(self) -> bool {
        self.0 >= Self::FIRST_SENSES.0
    }
}

/// Two pieces whose fat boxes overlap. The second is never static.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Pair {
    pub pieces: [u32; 2],
    pub bodies: [u32; 2],
    /// From the first body to the second when the pieces were last compared.
    pub apart: Vec3,
    /// Its [`Field`]s.
    bits: u32,
}

// Pairs outnumber bodies many times, and every one is read in every step.
const _: () = assert!(size_of::<Pair>() == 32);

/// The lowest bit and the width of one of a pair's small numbers.
type Field = (u32, u32);

impl Pair {
    /// One more than its contact's place, or 0.
    const CONTACT: Field = (0, PLACE_BITS);
    const ROLE: Field = (PLACE_BITS, 3);
    const TOUCHING: Field = (PLACE_BITS + 3, 1);
    const COMPARED: Field = (PLACE_BITS + 4, 1);
    /// The exponent of [`slack`](Self::slack), above a float's of `LEAST_SLACK`.
    const SLACK: Field = (PLACE_BITS + 5, 6);
    const LEAST_SLACK: u32 = 127 - 48;

    pub fn new(pieces: [u32; 2], bodies: [u32; 2], role: Role) -> Self {
        Self { pieces, bodies, apart: Vec3::ZERO, bits: u32::from(role.0) << Self::ROLE.0 }
    }

    #[inline(always)]
    fn get(&self, (lowest, width): Field) -> u32 {
        self.bits >> lowest & ((1 << width) - 1)
    }

    #[inline(always)]
    fn set(&mut self, field: Field, value: u32) {
        self.bits ^= (self.get(field) ^ value) << field.0;
    }

    /// Its place in the shard, or [`NONE`](super::NONE).
    #[inline(always)]
    pub fn contact(&self) -> u32 {
        self.get(Self::CONTACT).wrapping_sub(1)
    }

    #[inline(always)]
    pub fn set_contact(&mut self, place: u32) {
        self.set(Self::CONTACT, place.wrapping_add(1));
    }

    #[inline(always)]
    pub fn role(&self) -> Role {
        Role(self.get(Self::ROLE) as u8)
    }

    #[inline(always)]
    pub fn is_touching(&self) -> bool {
        self.get(Self::TOUCHING) != 0
    }

    #[inline(always)]
    pub fn set_touching(&mut self, is_touching: bool) {
        self.set(Self::TOUCHING, is_touching.into());
    }

    #[inline(always)]
    pub fn is_new(&self) -> bool {
        self.get(Self::COMPARED) == 0
    }

    /// The square of how far `apart` may change before they are compared again.
    #[inline(always)]
    pub fn slack(&self) -> f32 {
        f32::from_bits((self.get(Self::SLACK) + Self::LEAST_SLACK) << 23)
    }

    /// Rounds the square of `slack` down to a power of two.
    #[inline(always)]
    pub fn set_compared(&mut self, apart: Vec3, slack: f32) {
        let exponent = ((slack * slack).to_bits() >> 23).saturating_sub(Self::LEAST_SLACK);
        self.set(Self::SLACK, exponent.min((1 << Self::SLACK.1) - 1));
        self.set(Self::COMPARED, 1);
        self.apart = apart;
    }
}
