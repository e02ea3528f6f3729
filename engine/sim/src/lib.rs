//! The fixed tick: components and systems that bind the kernels to a world.
//!
//! A tick is a pure function of the world and the players' actions. It gives the same bits on any number of threads and any
//! SIMD tier.
//!
//! ```
//! use glam::Vec2;
//! use linefill_sim::{Position2, Simulation, Velocity2};
//!
//! let mut simulation = Simulation::new();
//! let ball = simulation.world.spawn((Position2(Vec2::ZERO), Velocity2(Vec2::X * 6.0)));
//! simulation.tick(&[]);
//! assert!(simulation.world.get::<Position2>(ball).unwrap().0.abs_diff_eq(Vec2::X * 0.1, 1e-6));
//! ```
//!
//! This crate is a part of `linefill`. Depend on that: what it does not re-export may change in any release.
#![forbid(unsafe_code)]

mod ai;
mod animation;
mod board;
mod collision;
mod input;
mod level;
mod motion;
mod navigation;
mod reading;
mod remark;
mod rigid;
mod script;
mod shared;
mod simulation;
mod sound;
mod time;
mod transform;
mod vocabulary;

pub use ai::{
    Agent, BehaviourTree, Brain, BrainTrace, Branch, Cover, Leaf, Machine, Rule, Shot, Sight,
    Status, TreeBuilder, Waypoint, leaves,
};
pub use animation::{
    AnimationEvent, AnimationLayer, AnimationState, Animations, Animator, Attached, StateAnimator,
};
pub use board::{Blackboard, Datum, FromDatum, Operand, Symbol};
pub use collision::{CollisionRules, Contacts, DiscBody, DiscBodyLanes};
pub use input::{Actions, Inputs, PlayerInput};
pub use level::{Level, LevelSummary, Levels, Persist, Spawned};
pub use linefill_physics::Counts;
pub use motion::{
    Angle, AngleLanes, Position2, Position2Lanes, Position3, Position3Lanes, PreviousPosition2,
    PreviousPosition2Lanes, PreviousPosition3, PreviousPosition3Lanes, Rotation, RotationLanes,
    Scale, ScaleLanes, Spin2, Spin2Lanes, Spin3, Spin3Lanes, Velocity2, Velocity2Lanes, Velocity3,
    Velocity3Lanes,
};
pub use navigation::{NavAgent, Navigation, Route};
pub use rigid::{
    BodyKind, Character2, Character3, Collider2, Collider3, Colliders2, Colliders3, Combine,
    Filter, Forces2, Forces3, Gait, Hit, Impact, Joint2, Joint3, JointKind, Material, Oscillator2,
    Oscillator3, Physics, Physics2, Physics3, PhysicsRules, Predictor, Refused, RigidBody, Shape2,
    Shape3, Touch, TouchKind,
};
pub use script::{Call, PinType, Script, ScriptGraph, ScriptNode};
pub use simulation::Simulation;
pub use sound::{ImpactSound, ImpactSounds, SoundCue, SoundFile};
pub use time::Time;
pub use transform::{Offset2, Offset3};
pub use vocabulary::Vocabulary;

/// What the engine's other crates need. Any release may change it.
#[doc(hidden)]
pub mod internal {
    pub use crate::animation::{ClipWeight, Rig};
    pub use crate::level::{
        FORMAT as LEVEL_FORMAT, LevelDraft, LevelFiles, Part, Sketch, Sketcher, is_entry_key,
    };
    pub use crate::remark::Remark;
}
