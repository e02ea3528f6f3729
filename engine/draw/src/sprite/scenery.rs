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
    /// Each group has its cut-out instances, then its translucent ones.
    pub fn replace(&mut self, groups: Vec<[Vec<Instance>; 2]>) {
        let count = groups.iter().flatten().map(Vec::len).sum();
        *self = Self { version: self.version + 1, count, ..Self::default() };
        let (mut all_cut_out, (all_translucent, patches)) = (Vec::new(), &mut self.translucent);
        for [cut_out, translucent] in groups {
            self.cut_out.add(cut_out, &mut all_cut_out);
            patches.add(translucent, all_translucent);
        }
        self.blocks = vec![Block::default(); all_cut_out.len().div_ceil(LANES)];
        pack(&all_cut_out, &mut self.blocks);
    }
}

impl Patches {
    /// Adds instances to `all` in the order of their patches, but for those that are nowhere.
    fn add(&mut self, mut instances: Vec<Instance>, all: &mut Vec<Instance>) {
        instances.retain(|instance| instance.centre().is_finite());
        group(&mut instances);
        for patch in instances.chunks(PATCH_SPRITES) {
            let [low, high] = corners(patch);
            let centre = low * 0.5 + high * 0.5;
            let side = |one: &Instance| {
                (one.centre() - centre).length() / (REACH - 0.001) + longer_side(one.size())
            };
            self.0.push((
                all.len()..all.len() + patch.len(),
                centre,
                patch.iter().map(side).fold(0.0, f32::max),
            ));
            all.extend_from_slice(patch);
        }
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
