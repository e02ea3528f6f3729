//! What every side can do to one entity at a time, under one set of names.

pub use bevy_ecs::world::World as Bevy;
pub use flecs_ecs::core::World as Flecs;
use flecs_ecs::prelude::*;
pub use hecs::World as Hecs;
pub use linefill::ecs::World as Ours;
pub use sky_ecs::World as Sky;

use super::components::{Body, Digest, Mover, Part, Position, bodies, movers};
use crate::contest::OURS;

pub trait Side: Default + 'static {
    const NAME: &'static str;
    type Id: Copy;

    fn spawn_mover(&mut self, mover: Mover) -> Self::Id;
    fn spawn_body(&mut self, body: Body) -> Self::Id;
    fn attach<T: Part>(&mut self, id: Self::Id, part: T);
    fn detach<T: Part>(&mut self, id: Self::Id);
    fn destroy(&mut self, id: Self::Id);
    /// Of the position and the `T` of every entity that has both.
    fn digest<T: Part>(&mut self) -> u64;

    fn with_movers(count: usize) -> (Self, Vec<Self::Id>) {
        let mut world = Self::default();
        let ids = movers(count).map(|mover| world.spawn_mover(mover)).collect();
        (world, ids)
    }

    fn with_bodies(count: usize) -> (Self, Vec<Self::Id>) {
        let mut world = Self::default();
        let ids = bodies(count).map(|body| world.spawn_body(body)).collect();
        (world, ids)
    }
}

impl Side for Ours {
    const NAME: &'static str = OURS;
    type Id = linefill::ecs::Entity;

    fn spawn_mover(&mut self, mover: Mover) -> Self::Id {
        self.spawn(mover)
    }

    #[inline(always)]
    fn spawn_body(&mut self, body: Body) -> Self::Id {
        self.spawn(body)
    }

    #[inline(always)]
    fn attach<T: Part>(&mut self, id: Self::Id, part: T) {
        self.insert(id, (part,));
    }

    #[inline(always)]
    fn detach<T: Part>(&mut self, id: Self::Id) {
        self.remove::<(T,)>(id);
    }

    #[inline(always)]
    fn destroy(&mut self, id: Self::Id) {
        self.despawn(id);
    }

    fn digest<T: Part>(&mut self) -> u64 {
        let mut digest = Digest::default();
        self.query::<(&Position, &T)>().for_each(|(position, part)| digest.add(position, part));
        digest.0
    }
}

impl Side for Hecs {
    const NAME: &'static str = "hecs";
    type Id = hecs::Entity;

    fn spawn_mover(&mut self, mover: Mover) -> Self::Id {
        self.spawn(mover)
    }

    #[inline(always)]
    fn spawn_body(&mut self, body: Body) -> Self::Id {
        self.spawn(body)
    }

    #[inline(always)]
    fn attach<T: Part>(&mut self, id: Self::Id, part: T) {
        let _ = self.insert_one(id, part);
    }

    #[inline(always)]
    fn detach<T: Part>(&mut self, id: Self::Id) {
        let _ = self.remove_one::<T>(id);
    }

    #[inline(always)]
    fn destroy(&mut self, id: Self::Id) {
        let _ = self.despawn(id);
    }

    fn digest<T: Part>(&mut self) -> u64 {
        let mut digest = Digest::default();
        for (position, part) in self.query_mut::<(&Position, &T)>() {
            digest.add(position, part);
        }
        digest.0
    }
}

impl Side for Bevy {
    const NAME: &'static str = "bevy_ecs";
    type Id = bevy_ecs::entity::Entity;

    fn spawn_mover(&mut self, mover: Mover) -> Self::Id {
        self.spawn(mover).id()
    }

    #[inline(always)]
    fn spawn_body(&mut self, body: Body) -> Self::Id {
        self.spawn(body).id()
    }

    #[inline(always)]
    fn attach<T: Part>(&mut self, id: Self::Id, part: T) {
        self.entity_mut(id).insert(part);
    }

    #[inline(always)]
    fn detach<T: Part>(&mut self, id: Self::Id) {
        self.entity_mut(id).remove::<T>();
    }

    #[inline(always)]
    fn destroy(&mut self, id: Self::Id) {
        self.despawn(id);
    }

    fn digest<T: Part>(&mut self) -> u64 {
        // As an app does after each frame. Otherwise the log of removals grows without end.
        self.clear_trackers();
        let mut digest = Digest::default();
        for (position, part) in self.query::<(&Position, &T)>().iter(self) {
            digest.add(position, part);
        }
        digest.0
    }
}

impl Side for Sky {
    const NAME: &'static str = "sky_ecs";
    type Id = sky_ecs::EntityId;

    fn spawn_mover(&mut self, mover: Mover) -> Self::Id {
        self.spawn(mover)
    }

    #[inline(always)]
    fn spawn_body(&mut self, body: Body) -> Self::Id {
        self.spawn(body)
    }

    #[inline(always)]
    fn attach<T: Part>(&mut self, id: Self::Id, part: T) {
        self.insert(id, part);
    }

    #[inline(always)]
    fn detach<T: Part>(&mut self, id: Self::Id) {
        self.remove::<T>(id);
    }

    #[inline(always)]
    fn destroy(&mut self, id: Self::Id) {
        self.despawn(id);
    }

    fn digest<T: Part>(&mut self) -> u64 {
        let mut digest = Digest::default();
        self.query::<(&Position, &T)>().for_each(|position, part| digest.add(position, part));
        digest.0
    }
}

impl Side for Flecs {
    const NAME: &'static str = "flecs_ecs";
    type Id = Entity;

    fn spawn_mover(&mut self, (position, velocity): Mover) -> Self::Id {
        self.entity().set(position).set(velocity).id()
    }

    #[inline(always)]
    fn spawn_body(&mut self, (position, velocity, spin, health): Body) -> Self::Id {
        self.entity().set(position).set(velocity).set(spin).set(health).id()
    }

    #[inline(always)]
    fn attach<T: Part>(&mut self, id: Self::Id, part: T) {
        self.entity_from_id(id).set(part);
    }

    #[inline(always)]
    fn detach<T: Part>(&mut self, id: Self::Id) {
        self.entity_from_id(id).remove(T::entity_id(&*self));
    }

    #[inline(always)]
    fn destroy(&mut self, id: Self::Id) {
        self.entity_from_id(id).destruct();
    }

    fn digest<T: Part>(&mut self) -> u64 {
        let mut digest = Digest::default();
        self.new_query::<(&Position, &T)>().each(|(position, part)| digest.add(position, part));
        digest.0
    }
}
