//! Gathers one frame's sprites into as few draws as the device allows.
//!
//! The buffer holds the cut-out sprites that are in sight, in any order since the depth test layers
//! them, and then the translucent ones from back to front.

use std::ops::Range;

use linefill_base::Tier;
use linefill_base::lanes::LANES;
use linefill_base::probe;
use rayon::prelude::*;

use super::draws::{Draws, SpriteSource, SpriteSpan};
use super::instance::{Block, Instance, LAYERS, pack};
use super::kernel::{self, Written};
use super::scenery::Scenery;
use super::sight::Sight;
use super::sort::{Piece, Sorter};
use crate::atlas::Atlas;
use crate::memory::extend;
use crate::{DrawError, FrameBuffer, FrameMemory, Limits, SpriteColumns, View};

/// Runs of this many blocks (6 MiB) and more are written past the cache.
const STREAM_BLOCKS: usize = 1 << 15;
/// A thread's share is no smaller than this, about 10 µs of work, the price of waking it.
const TASK_BLOCKS: usize = 1 << 11;
/// Long parts keep the prefetchers busy; four to a thread still even out a slow one.
const PARTS_PER_THREAD: usize = 4;

#[derive(Default)]
pub(crate) struct SpriteBatch {
    pub draws: Draws,
    pub scenery: Scenery,
    /// How many sprites the frame was given, and how many of them may be in sight.
    pub given: usize,
    pub seen: usize,
    /// What the first sprite was culled by.
    sight: Option<Sight>,
    /// The rows of the cut-out sprites written so far, and the block after them.
    cut_out: Vec<Range<usize>>,
    blocks: usize,
    parts: Vec<Written>,
    singles: Vec<Instance>,
    sorter: Sorter,
    sorted: Vec<Piece>,
}

impl SpriteBatch {
    pub fn clear(&mut self) {
        (self.given, self.seen, self.blocks, self.sight) = (0, 0, 0, None);
        self.draws.clear();
        self.cut_out.clear();
        self.singles.clear();
        self.sorter.clear();
    }

    fn sight(&mut self, view: &View) -> &Sight {
        self.sight.get_or_insert_with(|| Sight::new(view))
    }

    pub fn push(&mut self, view: &View, instance: Instance, translucent: bool) {
        self.given += 1;
        match (self.sight(view).sees(instance.centre(), instance.size()), translucent) {
            (false, _) => {}
            (true, false) => self.singles.push(instance),
            (true, true) => self.sorter.push(instance),
        }
    }

    pub fn write(
        &mut self,
        (tier, view): (Tier, &View),
        columns: &SpriteColumns,
        memory: &mut dyn FrameMemory,
        parallel: bool,
    ) -> Result<(), DrawError> {
        columns.check()?;
        let (_zone, chunks) = (probe::zone("sprites::write"), probe::chunks());
        let (first, blocks) = (self.blocks, columns.blocks());
        let out: &mut [Block] = extend(memory, FrameBuffer::Sprites, first, blocks)?;
        let (sight, threads) = (*self.sight(view), rayon::current_num_threads());
        let most = if parallel && threads > 1 { threads * PARTS_PER_THREAD } else { 1 };
        let length = blocks.div_ceil((blocks / TASK_BLOCKS).clamp(1, most)).max(1);
        // Each part has room for all its sprites, and leaves a gap for those that it culls.
        let write = |(part, (out, written)): (usize, (&mut [Block], &mut Written))| {
            let columns = columns.slice(part * length..part * length + out.len());
            *written = kernel::write(tier, &columns, &sight, out, blocks >= STREAM_BLOCKS);
        };
        self.parts.resize(blocks.div_ceil(length), Written::default());
        match &mut self.parts[..] {
            [] => {}
            [only] => write((0, (out, only))),
            parts => out.par_chunks_mut(length).zip(parts).enumerate().for_each(|part| {
                let _zone = chunks.zone();
                write(part);
            }),
        }
        for part in 0..self.parts.len() {
            self.note_cut_out(first + part * length, self.parts[part].rows);
        }
        if self.parts.iter().any(|part| part.any_translucent) {
            kernel::collect_translucent(tier, columns, &sight, &mut self.sorter);
        }
        self.given += columns.keys.len();
        Ok(())
    }

    fn note_cut_out(&mut self, block: usize, count: usize) {
        if count == 0 {
            return;
        }
        let rows = block * LANES..block * LANES + count;
        match self.cut_out.last_mut() {
            // The few rows between them have no size.
            Some(last) if block == self.blocks => last.end = rows.end,
            _ => self.cut_out.push(rows),
        }
        (self.blocks, self.seen) = (block + count.div_ceil(LANES), self.seen + count);
    }

    pub fn finish(
        &mut self,
        (tier, view): (Tier, &View),
        atlas: &Atlas,
        limits: &Limits,
        memory: &mut dyn FrameMemory,
    ) -> Result<(), DrawError> {
        let sight = Sight::new(view);
        if self.sight.is_some_and(|used| !used.is_same(&sight)) {
            return Err(DrawError::LateCamera);
        }
        let (first, count) = (self.blocks, self.singles.len());
        let out = extend(memory, FrameBuffer::Sprites, first, count.div_ceil(LANES))?;
        pack(&self.singles, out);
        probe::trace(|trace| _ = trace.walk(&[probe::read(&self.singles), probe::write(out)]));
        self.note_cut_out(first, count);

        // Room for them all, so that nothing grows as more come into sight.
        self.given += self.scenery.count;
        let most_spans = self.given / limits.span_sprites as usize + self.parts.len() + LAYERS;
        self.draws.spans.reserve(most_spans);
        _ = extend::<SpriteSpan>(memory, FrameBuffer::Spans, 0, most_spans);
        for array in 0..atlas.arrays.len() {
            for rows in self.scenery.cut_out.in_sight(sight) {
                self.seen += if array == 0 { rows.len() } else { 0 };
                self.draws.add(SpriteSource::Scenery, array, rows, limits);
            }
        }
        for array in 0..atlas.arrays.len() {
            for rows in &self.cut_out {
                self.draws.add(SpriteSource::CutOut, array, rows.clone(), limits);
            }
        }
        let (instances, patches) = &self.scenery.translucent;
        for instance in patches.in_sight(sight).flat_map(|rows| &instances[rows]) {
            self.sorter.push(*instance);
        }
        self.sort(tier, atlas, limits, memory)?;
        let spans = &self.draws.spans;
        extend(memory, FrameBuffer::Spans, 0, spans.len())?.copy_from_slice(spans);
        Ok(())
    }

    fn sort(
        &mut self,
        tier: Tier,
        atlas: &Atlas,
        limits: &Limits,
        memory: &mut dyn FrameMemory,
    ) -> Result<(), DrawError> {
        let Self { sorter, sorted, draws, blocks, seen, .. } = self;
        let out = extend(memory, FrameBuffer::Sprites, *blocks, sorter.blocks())?;
        if out.is_empty() {
            return Ok(());
        }
        let far = out.len() >= STREAM_BLOCKS;
        // Blending must keep its order, so a change of array ends a draw.
        let array_of = |instance: &Instance| atlas.region(instance.image()).array as usize;
        sorter.write(tier, (out, far), (atlas.arrays.len() > 1).then_some(array_of), sorted);
        for (Range { start, end }, array) in sorted.drain(..) {
            let first = *blocks * LANES;
            draws.add(SpriteSource::Translucent, array, first + start..first + end, limits);
        }
        *seen += sorter.len();
        Ok(())
    }
}
