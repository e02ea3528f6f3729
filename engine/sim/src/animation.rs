//! Which clip a character plays and how far into it. Posing and skinning are the view's work.

use linefill_ecs::{Component, Query, Res};

use crate::Time;

/// Loops one clip of an entity's model.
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
    pub fn phase_after(&self, seconds: f32) -> f32 {
        let phase = self.phase + self.rate * seconds;
        phase - phase.floor()
    }
}

pub(crate) fn animate(mut animators: Query<&mut Animator>, time: Res<Time>) {
    let step = time.step;
    animators.par_for_each(|animator| animator.phase = animator.phase_after(step));
}
