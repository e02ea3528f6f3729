//! Entities that are spawned once and used again, so that a descent of any length needs no memory.

use linefill::prelude::*;

use super::Body;

pub fn fill<T: Component + Default>(world: &mut World, count: usize) {
    for _ in 0..count {
        world.spawn((Body::default(), T::default()));
    }
}

/// Puts an idle entity into play. If there is none, the thing does not appear.
pub fn revive<'a, T: 'a>(
    pool: impl IntoIterator<Item = (&'a mut Body, &'a mut T)>,
    body: Body,
    thing: T,
) {
    if let Some(idle) = pool.into_iter().find(|(body, _)| !body.is_live) {
        (*idle.0, *idle.1) = (body, thing);
    }
}
