//! What is sent of a world, and how.
//!
//! Reflection turns a value into a row of whole numbers, its `words`. A `state` is the rows of all
//! that is replicated in one tick, and what is sent is how it differs from one that the client has.

mod protocol;
pub(crate) mod state;
pub(crate) mod words;

use linefill_ecs::{Component, Entity, Reflect, Resource};

pub(crate) use protocol::{Channel, Correct, Role, channel};
pub use protocol::{Protocol, Sending};

/// Marks an entity of which clients have a copy, with those of its components that the
/// [`Protocol`] lists. A level's entities are on every client anyway, and need it only if they change.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Replicated;

/// An event for one player: see [`Protocol::private_event`].
#[derive(Reflect, Clone, Debug, PartialEq)]
pub struct To<E> {
    /// Whom it is for.
    pub seat: usize,
    /// What has happened.
    pub event: E,
}

/// On a client, the oscillator that someone else's character stands on.
#[derive(Component, Clone, Copy)]
pub(crate) struct Riding(pub Entity);

/// Events on their way from systems to a server: their kind, whom they are for, and their value. Only
/// a server's world has one.
#[derive(Resource, Default)]
#[reflect(opaque)]
pub(crate) struct Outbox(pub Vec<(usize, Option<usize>, linefill_ecs::reflect::Value)>);

/// How an entity is known on the wire: 0 for none, then a level's by their place in it, then the rest
/// as they come.
pub(crate) type Id = u32;
