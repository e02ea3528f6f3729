//! Turns what a character is playing into its joints' matrices.

use glam::Affine3A;
use linefill_anim::{Cursor, Palette, Pose};
use linefill_base::Tier;
use linefill_import::Model;
use linefill_sim::Animator;

/// What a character plays at the frame's moment.
#[derive(Clone, Copy)]
pub(super) struct Playing {
    clip: usize,
    phase: f32,
}

impl Playing {
    /// The frame is `lag` seconds behind the animator.
    pub fn new(animator: &Animator, lag: f32) -> Self {
        Self { clip: animator.clip as usize, phase: animator.phase_after(-lag) }
    }
}

/// Where one character's last pose found its keys. It is only a hint.
#[derive(Clone, Default)]
pub(super) struct Cursors(Cursor);

/// One thread's scratch.
#[derive(Default)]
pub(super) struct Poser {
    pose: Pose,
    palette: Palette,
}

impl Poser {
    pub fn pose(
        &mut self,
        tier: Tier,
        model: &Model,
        playing: &Playing,
        cursors: &mut Cursors,
        root: Affine3A,
    ) -> &Palette {
        let (skeleton, Self { pose, palette }) = (model.skeleton(), self);
        match model.clips().get(playing.clip) {
            Some(clip) => {
                clip.sample(tier, skeleton, playing.phase * clip.duration(), &mut cursors.0, pose);
            }
            None => pose.reset(skeleton),
        }
        palette.compute(tier, skeleton, pose, root);
        palette
    }
}
