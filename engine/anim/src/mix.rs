//! Builds a pose from layers, each a weighted mixture of clips.
//!
//! A layer's clips are folded in one at a time, each by its share of the weight so far. So weights
//! need not sum to 1, and a clip whose weight goes to nothing leaves without a jump.

use linefill_base::Tier;

use crate::{Clip, Cursor, Pose, Skeleton};

/// Scratch for mixing, to keep per thread. It allocates only to grow.
#[derive(Clone, Debug, Default)]
pub struct Mixer {
    /// The layers so far, if `is_covered`.
    below: Pose,
    is_covered: bool,
    layer: Pose,
    sample: Pose,
}

impl Mixer {
    /// Starts a pose, as [`clear`](Self::clear) does, and grows now to the size that a skeleton needs.
    pub fn reserve(&mut self, skeleton: &Skeleton) {
        for pose in [&mut self.below, &mut self.layer, &mut self.sample] {
            pose.resize_as(skeleton.rest_pose());
        }
        self.clear();
    }

    /// Starts a pose, at rest.
    pub fn clear(&mut self) {
        self.is_covered = false;
    }

    /// Lays the weighted mean of some clips, each with its time and weight, over the pose.
    ///
    /// It covers `share` of each joint, from 0 to 1, times the joint's entry in `mask` if there is
    /// one. If no clip has any weight, it covers nothing. The cursor is for the first clip.
    pub fn layer<'a>(
        &mut self,
        tier: Tier,
        skeleton: &Skeleton,
        clips: impl IntoIterator<Item = (&'a Clip, f32, f32)>,
        (share, mask): (f32, Option<&[f32]>),
        cursor: &mut Cursor,
    ) {
        let mut clips = clips.into_iter().filter(|&(.., weight)| weight > 0.0);
        let Some((first, time, mut total)) = clips.next() else { return };
        first.sample(tier, skeleton, time, cursor, &mut self.layer);
        for (clip, time, weight) in clips {
            clip.sample(tier, skeleton, time, &mut Cursor::default(), &mut self.sample);
            total += weight;
            self.layer.blend(tier, &self.sample, weight / total);
        }
        // The sum of a fade's weights may fall short by rounding.
        let is_whole = mask.is_none() && share > 1.0 - 1e-5;
        if !is_whole && !self.is_covered {
            self.below.reset(skeleton);
        }
        match mask {
            None if is_whole => std::mem::swap(&mut self.below, &mut self.layer),
            None => self.below.blend(tier, &self.layer, share),
            Some(mask) => self.below.blend_masked(tier, &self.layer, share.min(1.0), mask),
        }
        self.is_covered = true;
    }

    /// The pose of the layers so far.
    pub fn pose<'a>(&'a self, skeleton: &'a Skeleton) -> &'a Pose {
        if self.is_covered { &self.below } else { skeleton.rest_pose() }
    }
}
