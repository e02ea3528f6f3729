//! Tells systems which entities have lost a tracked component.

use std::marker::PhantomData;

use super::World;
use crate::system::Events;
use crate::{Component, Entity, Reflect};

/// The event that an entity lost `T`, or was despawned with it. Replacing a value sends none.
///
/// It is sent only if `T` is `#[component(tracked)]`, and only once a system has begun to read it
/// or [`World::keep_events`] has asked for it.
#[derive(Reflect)]
pub struct Removed<T> {
    /// The entity, which may be dead.
    pub entity: Entity,
    #[reflect(skip)]
    component: PhantomData<fn() -> T>,
}

pub(crate) fn announce<T: Component>(world: &mut World, entity: Entity) {
    // With no reader there may be no schedule either, and nothing would ever empty the queue.
    if world.get_resource::<Events<Removed<T>>>().is_some() {
        world.send_event(Removed::<T> { entity, component: PhantomData });
    }
}

impl World {
    /// Announces the tracked components that an entity is about to lose by going from one table to
    /// another. A despawn goes to table 0. It changes no table.
    #[inline(always)]
    pub(super) fn announce_removals(&mut self, entity: Entity, from: usize, to: usize) {
        if self.tables[from].marks.in_use {
            self.announce_each(entity, from, to);
        }
    }

    #[inline(never)]
    fn announce_each(&mut self, entity: Entity, from: usize, to: usize) {
        for column in 0..self.tables[from].columns().len() {
            let info = &self.tables[from].columns()[column].info;
            if let Some(announce) =
                info.announce.filter(|_| self.tables[to].base_at(info.index).is_null())
            {
                announce(self, entity);
            }
        }
    }
}
