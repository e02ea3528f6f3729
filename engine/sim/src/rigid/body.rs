//! How a body moves, and what pushes it.

use glam::{Vec2, Vec3};
use linefill_ecs::{Component, Reflect};
use linefill_physics::{self as kernel, BodyId, BodySettings, Refusal, Scene};

use super::space::Vector;

/// What moves a body.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing.
    Static,
    /// Its velocity and spin alone. It pushes dynamic bodies, and nothing stops it.
    Kinematic,
    /// Gravity, forces, contacts and joints.
    #[default]
    Dynamic,
    /// Its velocity, cheaply. It feels no forces, but walls stop it and other such bodies push it.
    Crowd,
}

/// How an entity that has [`Colliders2`](crate::Colliders2) or [`Colliders3`](crate::Colliders3)
/// moves. Without this it is static.
///
/// Unless it is static, it gains the previous position, turn, velocity and spin that it lacks.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(tracked)]
#[non_exhaustive]
pub struct RigidBody {
    /// What moves it. With an oscillator or a character, it is always kinematic.
    pub kind: BodyKind,
    /// How fast it loses speed, in 1/s.
    pub linear_damping: f32,
    /// How fast it loses spin, in 1/s.
    pub angular_damping: f32,
    /// What multiplies gravity for it.
    pub gravity_scale: f32,
    /// Whether nothing turns it.
    pub locked_rotation: bool,
    /// Whether its path is swept against moving bodies and triggers. Every body's is against static ones.
    pub fast: bool,
    /// While this is false it neither moves nor collides, and keeps its velocity for later.
    pub simulated: bool,
}

impl RigidBody {
    /// A simulated body with no damping.
    pub fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            locked_rotation: false,
            fast: false,
            simulated: true,
        }
    }

    pub(super) fn settings(&self) -> BodySettings {
        let mut settings = BodySettings::new(match self.kind {
            BodyKind::Static => kernel::BodyKind::Static,
            BodyKind::Kinematic => kernel::BodyKind::Kinematic,
            BodyKind::Dynamic => kernel::BodyKind::Dynamic,
            BodyKind::Crowd => kernel::BodyKind::Crowd,
        });
        settings.linear_damping = self.linear_damping;
        settings.angular_damping = self.angular_damping;
        settings.gravity_scale = self.gravity_scale;
        settings.locked_rotation = self.locked_rotation;
        settings.fast = self.fast;
        settings
    }
}

impl Default for RigidBody {
    fn default() -> Self {
        Self::new(BodyKind::Dynamic)
    }
}

pub(super) trait Pushes {
    /// Hands the forces to a body, and uses up the impulse.
    fn push<const D: usize>(&mut self, scene: &mut Scene<D>, body: BodyId) -> Result<(), Refusal>;
}

macro_rules! forces {
    ($name:ident, $vector:ty, $torque:ty, $axis:expr) => {
        /// What pushes a dynamic body, beside gravity. A body under a force does not sleep.
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            /// Newtons at the centre of mass, in every tick.
            pub force: $vector,
            /// Newton metres, in every tick.
            pub torque: $torque,
            /// Newton seconds. The next step applies it and sets it to zero.
            pub impulse: $vector,
            /// The point of the world where the impulse acts, if not the centre of mass. It is
            /// cleared with the impulse.
            pub impulse_at: Option<$vector>,
        }

        impl Pushes for $name {
            fn push<const D: usize>(
                &mut self,
                scene: &mut Scene<D>,
                body: BodyId,
            ) -> Result<(), Refusal> {
                let (impulse, at) = (std::mem::take(&mut self.impulse), self.impulse_at.take());
                if (self.force, self.torque) != Default::default() {
                    scene.add_force(body, self.force.widen(), $axis * self.torque)?;
                }
                if impulse != <$vector>::ZERO {
                    scene.add_impulse(body, impulse.widen(), at.map(Vector::widen))?;
                }
                Ok(())
            }
        }
    };
}
forces!(Forces2, Vec2, f32, Vec3::Z);
forces!(Forces3, Vec3, Vec3, 1.0);
