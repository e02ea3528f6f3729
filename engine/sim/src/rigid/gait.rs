//! A character's size and how it moves.

use linefill_ecs::Reflect;
use linefill_physics::{self as kernel, Layer};

/// Declares the reflected twin of the mover's tuning, which takes its defaults from there.
macro_rules! gait {
    ($($(#[$doc:meta])* $field:ident,)*) => {
        /// A character's size and how it moves, in metres, seconds and kilograms.
        #[derive(Reflect, Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Gait {
            $($(#[$doc])* pub $field: f32,)*
            /// One of the [rules' layers](crate::PhysicsRules::layers). Empty means `default`.
            pub layer: String,
        }

        impl Default for Gait {
            fn default() -> Self {
                let kernel::Gait { $($field,)* .. } = kernel::Gait::default();
                Self { $($field,)* layer: String::new() }
            }
        }

        impl Gait {
            pub(super) fn lend(&self, layer: Layer) -> kernel::Gait {
                let mut gait = kernel::Gait::default();
                $(gait.$field = self.$field;)*
                gait.layer = layer;
                gait
            }
        }
    };
}

gait! {
    /// Half the width of its upright capsule.
    radius,
    /// From its position to the centre of each end of that capsule.
    half_length,
    /// How fast it walks.
    speed,
    /// How fast it gains and loses speed on the ground.
    acceleration,
    /// Likewise in the air.
    air_acceleration,
    /// What multiplies gravity for it.
    gravity_scale,
    /// How fast it leaves the ground in a jump.
    jump_speed,
    /// The highest ledge that it walks onto.
    step_height,
    /// The steepest ground that it stands on, in radians.
    slope_limit,
    /// How far it follows ground that falls away.
    snap,
    /// How long after leaving a ledge it can still jump.
    coyote_time,
    /// How long before landing a jump is remembered.
    jump_buffer,
    /// How fast it dashes.
    dash_speed,
    /// How long a dash lasts.
    dash_time,
    /// How long it must wait to dash again.
    dash_cooldown,
    /// What it weighs on the bodies that it stands on and hangs from.
    mass,
    /// The most newtons with which it pushes a dynamic body.
    push_force,
    /// How far its hook flies.
    hook_reach,
    /// How fast a held hook reels it in.
    hook_pull,
}
