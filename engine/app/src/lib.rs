//! A data-oriented game engine that shows you the machine.
//!
//! A game is an [`App`]: a world that systems move on by fixed ticks, and a view that draws it.
//!
//! ```no_run
//! use linefill::prelude::*;
//!
//! fn fall(mut bodies: Query<&mut Velocity2>, time: Res<Time>) {
//!     bodies.par_lanes(lanes!(|velocity| velocity.0.y -= 0.5 * time.step));
//! }
//!
//! fn main() -> Result<(), linefill::Error> {
//!     let mut app = App::from_args("fall")?;
//!     let image = app.assets().image("leaf.png")?;
//!     let leaf = (Sprite::new(image, Vec2::ONE), Position2::default(), Velocity2::default());
//!     app.world().spawn(leaf);
//!     app.add_system(fall);
//!     print!("{}", app.run()?);
//!     Ok(())
//! }
//! ```
//!
//! | for | see |
//! |---|---|
//! | what most games use | [`prelude`] |
//! | entities, queries and systems | [`ecs`], and [`simd`] for the types in a lane loop |
//! | motion, physics, animation, minds, scripts and levels | [`sim`] |
//! | cameras, input, menus and effects | [`client`], [`audio`] |
//! | paths and crowds, without the ECS | [`ai`] |
//! | matches | [`net`] |
//! | costs | [`profile`] |
//!
//! All that is documented here keeps working in later releases. What is hidden from these pages does not.
#![forbid(unsafe_code)]

extern crate self as linefill;

mod animations;
mod app;
mod assets;
mod bench;
mod card;
#[cfg(feature = "client")]
pub mod client;
mod core;
mod error;
mod files;
mod flipbook;
mod lamp;
mod level;
mod look;
mod map;
mod model;
pub mod net;
mod network;
#[cfg(not(feature = "client"))]
mod no_client;
mod options;
mod painted;
mod players;
mod replay;
mod report;
mod save;
mod sheet;
mod sprite;
mod standing;
mod studies;
mod switch;

pub use app::App;
pub use assets::Assets;
pub use bench::{TickBench, Warmth};
pub use card::LevelCard;
pub use error::Error;
#[doc(hidden)]
pub use files::find_asset_folder;
pub use files::{FileKind, Origin};
pub use flipbook::Flipbook;
pub use lamp::Lamp;
pub use linefill_base::{Random, Tier, TierError, lanes as simd, maths};
#[doc(hidden)]
pub use linefill_base::{check_format, printable, say};
pub use linefill_draw::{BatchEnd, Batches, Image, ImageId, Quality, Rect, Shown};
pub use look::{Look, MaterialId};
pub use map::{MapArea, MapObject, Properties, Property, Tile, TileLayer};
pub use model::{ModelId, ModelInstance};
#[doc(hidden)]
pub use options::Replaying;
pub use options::{Options, Skinning};
pub use painted::Painted;
pub use report::{PassTime, Report};
pub use save::AppSnapshot;
pub use sheet::Sheet;
pub use sprite::{Scenery, Sprite};
pub use standing::{Outcome, Standing};
pub use {glam, linefill_ai as ai, linefill_ecs as ecs, linefill_sim as sim};

/// Sounds, and the mixer that plays them.
#[cfg(feature = "client")]
pub mod audio {
    pub use linefill_audio::{AudioError, Mixer, Play, Sound, Voice};
}

/// Files: what a loaded model tells, and reading within a limit and writing whole.
pub mod import {
    pub use linefill_anim::{Bounds, Clip};
    pub use linefill_import::{ImportError, Model, check_writable, read, save, save_png};
}

/// What a frame costs: zones and plots for Tracy, traces for the cache model, and the report.
pub mod profile {
    pub use linefill_profile::machine::Counts;
    pub use linefill_profile::{
        Archetype, CacheLevel, CacheModel, Caches, Chunks, Column, Cost, Costs, Memory,
        MemoryTraffic, Reach, Stage, Stretch, Studied, Timeline, Trace, Traced, Wait, Zone, chunks,
        plot, read, trace, update, write, zone,
    };
    #[doc(hidden)]
    pub use linefill_profile::{Bytes, Count};
}

#[cfg(feature = "tracy")]
#[global_allocator]
static ALLOCATOR: linefill_base::probe::tracy::ProfiledAllocator<std::alloc::System> =
    linefill_base::probe::tracy::ProfiledAllocator::new(std::alloc::System, 0);

/// What most games use.
pub mod prelude {
    pub use glam::{Quat, Vec2, Vec3};
    pub use linefill_ecs::{
        Added, Changed, Commands, Component, Entity, EventReader, EventWriter, Hierarchy,
        IntoSystem, Local, Names, Or, Phase, Query, Reflect, Relations, Removed, Res, ResMut,
        Resource, Scoped, Source, State, With, Without, World, in_state, lanes, on_event,
    };
    pub use linefill_sim::{
        Actions, Angle, AnimationEvent, Animations, Animator, Attached, BehaviourTree, Blackboard,
        BodyKind, Brain, Character2, Character3, Collider2, Collider3, Colliders2, Colliders3,
        CollisionRules, DiscBody, Filter, Forces2, Forces3, Impact, Inputs, Joint2, Joint3,
        JointKind, Levels, NavAgent, Navigation, Offset2, Offset3, Oscillator2, Oscillator3,
        Persist, Physics2, Physics3, PhysicsRules, Position2, Position3, PreviousPosition2,
        PreviousPosition3, RigidBody, Rotation, Route, Scale, Script, Shape2, Shape3, Sight, Spin2,
        Spin3, StateAnimator, Time, Touch, TouchKind, Velocity2, Velocity3, Waypoint,
    };

    #[cfg(feature = "client")]
    pub use crate::audio::Play;
    #[cfg(feature = "client")]
    pub use crate::client::{
        AppControls, Audio, Backdrop, Bindings, Burst, Camera, Camera2, CameraRig, Canvas, Found,
        FrameTime, Graphics, Heard, Intents, Key, MenuId, Menus, MouseButton, Pad, Particles,
        RawInput, Seen, Sky, Ui, Viewpoint,
    };
    pub use crate::{
        App, Flipbook, ImageId, Lamp, Look, ModelId, ModelInstance, Options, Outcome, Painted,
        Random, Scenery, Sheet, Sprite, Standing,
    };
}

/// The manual's examples compile.
#[cfg(doctest)]
#[doc = concat!(include_str!("../../../docs/ai.md"), include_str!("../../../docs/scripting.md"))]
#[doc = include_str!("../../../docs/replication.md")]
struct Manual;
