//! Which clips a character plays and how far into them. Posing and skinning are the view's work.

mod clock;
mod graph;
mod layer;
mod read;
mod states;
mod stored;

use crate::Symbol;
use glam::{Affine3A, Quat, Vec3};
pub use graph::{AnimationLayer, AnimationState, Animations};
use linefill_ecs::{Component, Entity, EventWriter, Query, Res};
pub use read::Rig;
pub use states::{AnimationEvent, ClipWeight, StateAnimator};

use crate::{Rotation, Time};

/// How many layers there can be, with the base.
const MOST_LAYERS: usize = 4;

/// Loops one clip of an entity's model. It is the cheapest way to animate a crowd; for more, see
/// [`StateAnimator`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Animator {
    /// The clip's index in the model. Without such a clip the model is drawn at rest.
    pub clip: u32,
    /// The share of the clip that has played, from 0 to 1.
    pub phase: f32,
    /// Loops a second: one over the clip's duration plays it as it was made.
    pub rate: f32,
}

impl Animator {
    /// Plays a clip of `duration` seconds from its start, as it was made.
    pub fn new(clip: u32, duration: f32) -> Self {
        Self { clip, phase: 0.0, rate: if duration > 0.0 { 1.0 / duration } else { 0.0 } }
    }

    /// The phase some seconds from now, or before now if they are negative.
    #[inline]
    #[doc(hidden)]
    pub fn phase_after(&self, seconds: f32) -> f32 {
        let phase = self.phase + self.rate * seconds;
        phase - phase.floor()
    }
}

/// Draws an entity's model and lamp on a joint of its parent's model, in the pose of each frame.
///
/// The simulation poses nothing, so the entity's own position, if it has one, is left alone.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attached {
    /// The joint's name. If it is empty, the parent itself.
    pub joint: Symbol,
    /// Along the joint's axes, in its scale.
    pub position: Vec3,
    /// The turn from the joint's axes.
    pub rotation: Quat,
    /// What multiplies the joint's scale.
    pub scale: f32,
}

impl Default for Attached {
    fn default() -> Self {
        Self {
            joint: Symbol::default(),
            position: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: 1.0,
        }
    }
}

impl Attached {
    /// At a joint, with its axes and scale.
    pub fn to(joint: &str) -> Self {
        Self { joint: joint.into(), ..Self::default() }
    }

    /// With another [`position`](Self::position).
    #[must_use]
    pub fn at(self, position: impl Into<Vec3>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// With another [`rotation`](Self::rotation).
    #[must_use]
    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// From the entity's space to the joint's.
    pub fn offset(&self) -> Affine3A {
        let (scale, rotation) = (Vec3::splat(self.scale), Rotation(self.rotation).unit());
        Affine3A::from_scale_rotation_translation(scale, rotation, self.position)
    }
}

pub(crate) fn play_states(
    mut animators: Query<(Entity, &mut StateAnimator)>,
    time: Res<Time>,
    mut events: EventWriter<AnimationEvent>,
) {
    StateAnimator::advance_all(&mut animators, time.step, &mut events);
}

pub(crate) fn animate(mut animators: Query<&mut Animator>, time: Res<Time>) {
    let step = time.step;
    animators.par_for_each(|animator| animator.phase = animator.phase_after(step));
}
