//! An archetype ECS whose components can be stored in eight-wide SIMD lanes, and whose parallel
//! schedule gives the same bits on any number of threads.
//!
//! ```
//! use glam::Vec3;
//! use linefill_ecs::{Component, Query, Res, Resource, Schedule, World, lanes};
//!
//! #[derive(Component, Clone, Copy)]
//! #[component(lanes)]
//! struct Position(Vec3);
//!
//! #[derive(Component, Clone, Copy)]
//! #[component(lanes)]
//! struct Velocity(Vec3);
//!
//! #[derive(Resource)]
//! struct Time {
//!     step: f32,
//! }
//!
//! fn advance(mut bodies: Query<(&mut Position, &Velocity)>, time: Res<Time>) {
//!     bodies.par_lanes(lanes!(|(position, velocity)| position.0 += velocity.0 * time.step));
//! }
//!
//! let mut world = World::new();
//! world.insert_resource(Time { step: 0.5 });
//! let ball = world.spawn((Position(Vec3::ZERO), Velocity(Vec3::X)));
//!
//! let mut schedule = Schedule::new();
//! schedule.add(advance);
//! schedule.run(&mut world);
//! assert_eq!(world.get::<Position>(ball).unwrap().0.x, 0.5);
//! ```

extern crate self as linefill_ecs;

/// Calls a macro for each tuple size up to twelve, with a type name and an index per element.
macro_rules! for_tuples {
    ($each:ident) => {
        for_tuples!($each [] A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11);
    };
    ($each:ident [$($done:tt)*]) => {
        $each!($($done)*);
    };
    ($each:ident [$($done:tt)*] $name:ident $index:tt $($rest:tt)*) => {
        $each!($($done)*);
        for_tuples!($each [$($done)* $name $index] $($rest)*);
    };
}

mod bundle;
mod commands;
mod component;
mod entity;
mod link;
pub mod query;
pub mod reflect;
mod resource;
pub mod storage;
pub mod system;
mod type_index;
mod world;

pub use bundle::Bundle;
pub use commands::{CommandQueue, Commands};
pub use component::{Component, ComponentInfo};
pub use entity::Entity;
pub use linefill_base::Tier;
pub use linefill_ecs_derive::{Component, Reflect, Resource};
pub use link::{Hierarchy, Names, ParentError, RelationInfo, Relations};
pub use query::{Added, Changed, Or, Query, QueryState, With, Without};
pub use reflect::Reflect;
pub use resource::{Resource, ResourceInfo};
pub use system::{EventReader, EventWriter, Local, MainThread, Scoped, State, in_state, on_event};
pub use system::{IntoSystem, Phase, Res, ResMut, Schedule, Source};
pub use world::{Registry, Removed, Snapshot, TableView, World};

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub mod __private {
    pub use linefill_base::lanes::{LaneValue, Simd, Words};
    pub use linefill_base::{StateHasher, dispatch};

    pub use crate::reflect::derived::*;
    pub use crate::type_index::IndexCache;
    pub use crate::world::LINEFILL_TYPES;
    pub use linkme;
}
