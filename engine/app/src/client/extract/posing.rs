//! Turns what a character is playing into its joints' matrices.
//!
//! A crowd plays one clip each, and lists of [`Playing`] are as long as the crowd. So a mixture is
//! kept apart, in a pool, and only those who blend pay for its size.

use std::sync::Arc;

use glam::Affine3A;
use linefill_anim::{Cursor, Mixer, Palette, Pose};
use linefill_base::Tier;
use linefill_import::Model;
use linefill_sim::internal::ClipWeight;
use linefill_sim::{Animations, Animator, StateAnimator};

/// What a character plays at the frame's moment.
#[derive(Clone)]
pub(super) struct Playing(Kind);

#[derive(Clone)]
enum Kind {
    Phase { clip: u32, phase: f32 },
    Time { clip: u32, time: f32 },
    Mixed(Arc<Mixture>),
}

const _: () = assert!(size_of::<Option<Playing>>() == 16);

struct Mixture {
    animations: Animations,
    /// Each with the index of its layer, from the base up.
    clips: Vec<(usize, ClipWeight)>,
}

impl Playing {
    /// The frame is `lag` seconds behind the animator.
    #[inline]
    pub fn new(animator: &Animator, lag: f32) -> Self {
        Self(Kind::Phase { clip: animator.clip, phase: animator.phase_after(-lag) })
    }
}

/// Mixtures to use again, once nothing holds them.
#[derive(Default)]
pub(super) struct Mixtures {
    pool: Vec<Arc<Mixture>>,
    /// Those before this were in use when they were last looked at.
    next: usize,
}

impl Mixtures {
    pub fn rewind(&mut self) {
        self.next = 0;
    }

    /// What an animator shows `blend` of the way through its last step, or `None` if it is at rest.
    pub fn playing(&mut self, animator: &StateAnimator, blend: f32) -> Option<Playing> {
        let animations = animator.animations();
        while self.pool.get(self.next).is_some_and(|mixture| Arc::strong_count(mixture) > 1) {
            self.next += 1;
        }
        if self.next == self.pool.len() {
            let clips = Vec::with_capacity(StateAnimator::MOST_CLIPS);
            self.pool.push(Arc::new(Mixture { animations: animations.clone(), clips }));
        }
        let mixture = Arc::get_mut(&mut self.pool[self.next]).expect("nothing else holds it");
        mixture.clips.clear();
        for layer in 0..animations.layers().len() {
            mixture.clips.extend(animator.clips(layer, blend).map(|clip| (layer, clip)));
        }
        match mixture.clips[..] {
            [] => None,
            [(layer, ClipWeight { clip, time, weight: 1.0, .. })]
                if animations.layers()[layer].mask.is_none() =>
            {
                Some(Playing(Kind::Time { clip, time }))
            }
            _ => {
                if mixture.animations != *animations {
                    mixture.animations = animations.clone();
                }
                Some(Playing(Kind::Mixed(self.pool[self.next].clone())))
            }
        }
    }
}

/// Where one character's last pose found its keys. It is only a hint.
#[derive(Clone, Default)]
pub(super) struct Cursors(Cursor);

/// One thread's scratch.
#[derive(Default)]
pub(super) struct Poser {
    pose: Pose,
    mixer: Mixer,
    /// Of any skeleton that it has posed.
    most_joints: usize,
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
        let (skeleton, Self { pose, mixer, most_joints, palette }) = (model.skeleton(), self);
        // A character may come to this thread's share, or start to blend, long after frames are warm.
        if skeleton.joint_count() > *most_joints {
            *most_joints = skeleton.joint_count();
            mixer.reserve(skeleton);
        }
        let find = |clip: u32| model.clips().get(clip as usize);
        let single = match &playing.0 {
            &Kind::Phase { clip, phase } => find(clip).map(|clip| (clip, phase * clip.duration())),
            &Kind::Time { clip, time } => find(clip).zip(Some(time)),
            Kind::Mixed(mixture) => {
                mixer.clear();
                for clips in mixture.clips.chunk_by(|a, b| a.0 == b.0) {
                    let (layer, spare) = (clips[0].0, &mut Cursor::default());
                    let clips = clips
                        .iter()
                        .filter_map(|(_, it)| Some((find(it.clip)?, it.time, it.weight)));
                    let share = clips.clone().map(|(.., weight)| weight).sum();
                    let mask = mixture.animations.layers()[layer].mask.as_deref();
                    let cursor = if layer == 0 { &mut cursors.0 } else { spare };
                    mixer.layer(tier, skeleton, clips, (share, mask), cursor);
                }
                palette.compute(tier, skeleton, mixer.pose(skeleton), root);
                return palette;
            }
        };
        match single {
            Some((clip, time)) => clip.sample(tier, skeleton, time, &mut cursors.0, pose),
            None => pose.reset(skeleton),
        }
        palette.compute(tier, skeleton, pose, root);
        palette
    }

    pub fn at_rest(&mut self, tier: Tier, model: &Model, root: Affine3A) -> &Palette {
        self.palette.compute(tier, model.skeleton(), model.skeleton().rest_pose(), root);
        &self.palette
    }
}
