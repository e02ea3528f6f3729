//! Gathers one frame's sprites into as few draws as the device allows.
//!
//! The buffer holds every cut-out sprite in any order, since the depth test layers them, and then
//! the translucent ones from back to front.

use std::ops::Range;

use linefill_base::lanes::LANES;
use linefill_base::{Tier, pages, stream};

use super::instance::{Block, Instance, pack};
use super::kernel::{self, SpriteColumns};
use super::sort::Sorter;
use crate::atlas::Atlas;
use crate::memory::{Binding, extend};
use crate::{DrawError, FrameBuffer, FrameMemory};

/// Sorted instances lie anywhere in memory, so they are asked for this many early.
const INSTANCES_AHEAD: usize = 32;

/// One draw call of sprites.
#[derive(Clone, Debug)]
pub struct SpriteDraw {
    /// The bytes of [`FrameBuffer::Sprites`] to bind.
    pub binding: Range<u64>,
    /// The instances to draw, counted from the start of the binding.
    pub instances: Range<u32>,
    /// The texture array to bind. Instances whose image is in another are skipped.
    pub array: usize,
    /// Whether to blend rather than cut out.
    pub translucent: bool,
}

#[derive(Default)]
pub(crate) struct SpriteBatch {
    pub draws: Vec<SpriteDraw>,
    pub count: usize,
    /// The blocks of cut-out sprites written so far.
    blocks: usize,
    singles: Vec<Instance>,
    translucent: Vec<Instance>,
    sorter: Sorter,
}

impl SpriteBatch {
    pub fn clear(&mut self) {
        (self.count, self.blocks) = (0, 0);
        self.draws.clear();
        self.singles.clear();
        self.translucent.clear();
    }

    pub fn push(&mut self, instance: Instance, translucent: bool) {
        if translucent { &mut self.translucent } else { &mut self.singles }.push(instance);
        self.count += 1;
    }

    pub fn write(
        &mut self,
        tier: Tier,
        columns: &SpriteColumns,
        memory: &mut dyn FrameMemory,
        parallel: bool,
    ) -> Result<(), DrawError> {
        columns.check()?;
        let out = extend(memory, FrameBuffer::Sprites, self.blocks, columns.blocks())?;
        let writer = if parallel { kernel::par_write } else { kernel::write };
        let translucent = writer(tier, columns, out);
        if translucent > self.translucent.capacity() - self.translucent.len() {
            self.translucent.reserve(translucent);
            pages::prefer_large(
                self.translucent.as_ptr().cast(),
                self.translucent.capacity() * size_of::<Instance>(),
            );
        }
        if translucent > 0 {
            kernel::collect_translucent(tier, columns, &mut self.translucent);
        }
        // A run with nothing to cut out gives its blocks back.
        if translucent < columns.keys.len() {
            self.blocks += columns.blocks();
        }
        self.count += columns.keys.len();
        Ok(())
    }

    pub fn finish(
        &mut self,
        atlas: &Atlas,
        binding_bytes: u32,
        memory: &mut dyn FrameMemory,
    ) -> Result<(), DrawError> {
        let single_blocks = self.singles.len().div_ceil(LANES);
        let blocks = single_blocks + self.translucent.len().div_ceil(LANES);
        let out: &mut [Block] = extend(memory, FrameBuffer::Sprites, self.blocks, blocks)?;
        let (singles, sorted) = out.split_at_mut(single_blocks);
        pack(self.singles.iter(), singles);
        let order = self.sorter.sort(self.translucent.iter().map(Instance::depth));
        let (instances, mut ahead) = (&self.translucent[..], order.clone().skip(INSTANCES_AHEAD));
        let back_to_front = order.map(|index| &instances[index]);
        let asking_ahead = back_to_front.clone().inspect(|_| {
            // An instance may straddle two cache lines.
            if let Some(later) = ahead.next() {
                stream::prefetch(instances, later);
                stream::prefetch(instances, later + 1);
            }
        });
        pack(asking_ahead, sorted);

        let mut draw = |mut rows: Range<usize>, array, translucent| {
            while !rows.is_empty() {
                let binding = Binding::around(rows.start / LANES, binding_bytes);
                let (base, end) = (binding.start * LANES, rows.end.min(binding.end * LANES));
                self.draws.push(SpriteDraw {
                    binding: binding.bytes_to(end.div_ceil(LANES)),
                    instances: (rows.start - base) as u32..(end - base) as u32,
                    array,
                    translucent,
                });
                rows.start = end;
            }
        };
        let mut start = (self.blocks + single_blocks) * LANES;
        for array in 0..atlas.arrays.len() {
            draw(0..start, array, false);
        }
        // Blending must keep its order, so a change of array ends a draw.
        let (end, mut current) = (start + self.translucent.len(), 0);
        if atlas.arrays.len() > 1 {
            for (row, instance) in (start..).zip(back_to_front) {
                let array = atlas.region(instance.image()).array as usize;
                if array != current {
                    draw(start..row, current, true);
                    (start, current) = (row, array);
                }
            }
        }
        draw(start..end, current, true);
        Ok(())
    }
}
