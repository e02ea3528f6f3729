//! Sprites that stay as they are from frame to frame.
//!
//! They are grouped into patches of near neighbours and uploaded once. A frame then only asks which
//! patches are in sight. Translucent ones stay here, since they must be sorted among those that move.

use std::ops::Range;

use glam::Vec2;
use linefill_base::lanes::LANES;

use super::instance::{Block, Instance, pack};
use super::sight::{REACH, Sight};
use super::size::longer_side;

const PATCH_SPRITES: usize = 256;

#[derive(Default)]
pub(crate) struct Scenery {
    /// Rises whenever the sprites are replaced.
    pub version: u64,
    pub count: usize,
    pub blocks: Vec<Block>,
    pub(super) cut_out: Patches,
    pub(super) translucent: (Vec<Instance>, Patches),
}

/// Each patch's rows, and the centre and side of a square that, at any angle, reaches as far.
#[derive(Default)]
pub(super) struct Patches(Vec<(Range<usize>, Vec2, f32)>);

impl Scenery {
    pub fn replace(&mut self, mut cut_out: Vec<Instance>, mut translucent: Vec<Instance>) {
        (self.version, self.count) = (self.version + 1, cut_out.len() + translucent.len());
        self.cut_out = Patches::new(&mut cut_out);
        self.blocks = vec![Block::default(); cut_out.len().div_ceil(LANES)];
        pack(&cut_out, &mut self.blocks);
        let patches = Patches::new(&mut translucent);
        self.translucent = (translucent, patches);
    }
}

impl Patches {
    /// Puts the instances in the order of their patches, and drops those that are nowhere.
    fn new(instances: &mut Vec<Instance>) -> Self {
        instances.retain(|instance| instance.centre().is_finite());
        group(instances);
        let patches = instances.chunks(PATCH_SPRITES).zip((0..).step_by(PATCH_SPRITES));
        let patches = patches.map(|(patch, first)| {
            let [low, high] = corners(patch);
            let centre = low * 0.5 + high * 0.5;
            let side = |one: &Instance| {
                (one.centre() - centre).length() / (REACH - 0.001) + longer_side(one.size())
            };
            (first..first + patch.len(), centre, patch.iter().map(side).fold(0.0, f32::max))
        });
        Self(patches.collect())
    }

    pub fn in_sight(&self, sight: Sight) -> impl Iterator<Item = Range<usize>> {
        // The arithmetic may overflow for a patch that has a far stray.
        let seen = move |&&(_, centre, side): &&_| {
            side == f32::INFINITY || sight.sees_square(centre, side)
        };
        self.0.iter().filter(seen).map(|(rows, ..)| rows.clone())
    }
}

/// Halves them across their longer extent until each part is a patch.
fn group(instances: &mut [Instance]) {
    if instances.len() > PATCH_SPRITES {
        let [low, high] = corners(instances);
        let axis = (high - low).max_position();
        let middle = (instances.len() / 2).next_multiple_of(PATCH_SPRITES);
        instances
            .select_nth_unstable_by(middle, |a, b| a.centre()[axis].total_cmp(&b.centre()[axis]));
        let (left, right) = instances.split_at_mut(middle);
        group(left);
        group(right);
    }
}

fn corners(instances: &[Instance]) -> [Vec2; 2] {
    let grow = |[low, high]: [Vec2; 2], centre: Vec2| [low.min(centre), high.max(centre)];
    instances.iter().map(Instance::centre).fold([Vec2::INFINITY, Vec2::NEG_INFINITY], grow)
}
