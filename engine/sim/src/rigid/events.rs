//! What a step tells the game.

use std::fmt;

use linefill_ecs::{Entity, Reflect};

/// How two bodies' touching changed.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TouchKind {
    /// They came into contact.
    Began,
    /// They parted, or one left the simulation.
    Ended,
    /// The second entered a trigger of the first.
    Entered,
    /// The second left that trigger, or one left the simulation.
    Left,
}

/// The event that two bodies began or ceased to touch. Each beginning has exactly one end.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Touch {
    /// The bodies, a trigger first. At an end, either may be dead.
    pub entities: [Entity; 2],
    /// What happened.
    pub kind: TouchKind,
}

impl Touch {
    /// The body that an entity touched, if it is one of the two.
    pub fn other(&self, entity: Entity) -> Option<Entity> {
        self.entities.iter().position(|&one| one == entity).map(|at| self.entities[1 - at])
    }
}

/// The event that two bodies met at the [rules' `impact_speed`](crate::PhysicsRules) or more: an
/// `Impact<Vec2>` in the plane, and an `Impact<Vec3>` in space.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact<V> {
    /// The bodies.
    pub entities: [Entity; 2],
    /// Where they met.
    pub point: V,
    /// The unit direction from the first to the second.
    pub normal: V,
    /// How fast they were closing, in m/s.
    pub speed: f32,
    /// The [`id`](crate::Material::id) of each one's material.
    pub materials: [u32; 2],
}

/// The event that a body, joint, oscillator, force or rule makes no sense, and is left out until it
/// does. It is sent once. An app prints it as a warning.
#[derive(Reflect, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refused {
    /// The tick that found it.
    pub tick: u64,
    /// Whose it is, unless it is in the [`PhysicsRules`](crate::PhysicsRules) or the scene as a whole.
    pub entity: Option<Entity>,
    /// That entity's name.
    pub name: Option<String>,
    /// What is wrong, and what would be right.
    pub reason: String,
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.name, self.entity) {
            (Some(name), _) => write!(f, "entity {name:?}: {}", self.reason),
            (None, Some(entity)) => write!(f, "entity {entity}: {}", self.reason),
            (None, None) => f.write_str(&self.reason),
        }
    }
}
