//! Reads a skin back one vertex at a time, for a path that skins elsewhere.

use glam::Vec3;
use linefill_base::lanes::LANES;

use crate::{Palette, Skin, read_vertex};

impl Skin {
    /// Gives, for each slot in turn: its position and normal before skinning; each binding that moves
    /// it, with a weight; and each morph target that does, with what that adds to the two.
    pub fn for_each_vertex(
        &self,
        mut visit: impl FnMut([Vec3; 2], &[(u32, f32)], &[(u32, [Vec3; 2])]),
    ) {
        let (mut all_bindings, mut all_weights) = (&self.bindings[..], &*self.weights);
        let (mut influences, mut morphs, mut block) = (Vec::new(), Vec::new(), 0);
        for run in &self.runs {
            let bindings = all_bindings.split_off(..run.bindings as usize).expect("its bindings");
            for _ in 0..run.blocks {
                let weights = match bindings.len() {
                    1 => &[[1.0; LANES]],
                    count => all_weights.split_off(..count).expect("its weights"),
                };
                let targets =
                    self.morph_starts.get(block..block + 2).map_or(0..0, |it| it[0]..it[1]);
                for lane in 0..LANES {
                    influences.clear();
                    influences
                        .extend(bindings.iter().zip(weights).map(|(&it, row)| (it, row[lane])));
                    influences.retain(|&(_, weight)| weight != 0.0);
                    morphs.clear();
                    morphs.extend(targets.clone().map(|at| at as usize).map(|at| {
                        (
                            self.morph_targets[at],
                            read_vertex(&self.morph_offsets, at * LANES + lane).into(),
                        )
                    }));
                    morphs.retain(|&(_, offsets)| offsets != [Vec3::ZERO; 2]);
                    visit(
                        read_vertex(&self.blocks, block * LANES + lane).into(),
                        &influences,
                        &morphs,
                    );
                }
                block += 1;
            }
        }
    }
}

impl Palette {
    /// The pose's weight for each morph target.
    pub fn morph_weights(&self) -> &[f32] {
        &self.morph_weights
    }
}
