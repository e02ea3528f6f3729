//! Cuts rows of sprites into draw calls.
//!
//! GPUs run tiny instances badly, so each instance of a draw is a span of rows. Spans need not be
//! neighbours, which lets one draw pass over the gaps that culling leaves.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use linefill_base::lanes::LANES;

use crate::Limits;
use crate::memory::Binding;

/// Rows that are drawn as one instance, counted from the start of their draw's binding.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct SpriteSpan {
    /// The first row.
    pub first: u32,
    /// The row after the last.
    pub end: u32,
}

/// Where a draw's sprites are, and how they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteSource {
    /// Cut out, from [`Contents::scenery`](crate::backend::Contents::scenery).
    Scenery,
    /// Cut out, from [`FrameBuffer::Sprites`](crate::FrameBuffer::Sprites).
    CutOut,
    /// Blended, from the same buffer.
    Translucent,
}

/// One draw call of sprites.
#[derive(Clone, Debug)]
pub struct SpriteDraw {
    /// The buffer to bind, and whether to blend.
    pub source: SpriteSource,
    /// The bytes of that buffer to bind.
    pub binding: Range<u64>,
    /// The texture array to bind. Sprites whose image is in another are skipped.
    pub array: usize,
    /// Its instances, as entries of [`FrameBuffer::Spans`](crate::FrameBuffer::Spans).
    pub spans: Range<u32>,
    /// The rows of its longest span.
    pub longest: u32,
    /// The rows of all its spans.
    pub rows: u32,
}

#[derive(Default)]
pub(crate) struct Draws {
    pub list: Vec<SpriteDraw>,
    pub spans: Vec<SpriteSpan>,
}

impl Draws {
    pub fn clear(&mut self) {
        self.list.clear();
        self.spans.clear();
    }

    /// Draws these rows next. Within a source and an array, rows must come in rising order.
    pub fn add(
        &mut self,
        source: SpriteSource,
        array: usize,
        mut rows: Range<usize>,
        limits: &Limits,
    ) {
        while !rows.is_empty() {
            let last = self.list.last().filter(|draw| (draw.source, draw.array) == (source, array));
            let binding = last.map(|draw| Binding::at(draw.binding.start, limits.binding_bytes));
            let binding = binding.filter(|binding| rows.start < binding.end * LANES);
            let has_room =
                binding.is_some() && last.is_some_and(|draw| draw.rows < limits.draw_sprites);
            let binding = binding
                .unwrap_or_else(|| Binding::around(rows.start / LANES, limits.binding_bytes));
            if !has_room {
                let spans = self.spans.len() as u32..self.spans.len() as u32;
                self.list.push(SpriteDraw {
                    source,
                    binding: 0..0,
                    array,
                    spans,
                    longest: 0,
                    rows: 0,
                });
            }
            let draw = self.list.last_mut().expect("there is a draw with room");
            let most = limits.span_sprites.min(limits.draw_sprites - draw.rows) as usize;
            let (base, end) =
                (binding.start * LANES, rows.end.min(binding.end * LANES).min(rows.start + most));
            let span = SpriteSpan { first: (rows.start - base) as u32, end: (end - base) as u32 };
            draw.binding = binding.bytes_to(end.div_ceil(LANES));
            draw.longest = draw.longest.max(span.end - span.first);
            draw.rows += span.end - span.first;
            draw.spans.end += 1;
            self.spans.push(span);
            rows.start = end;
        }
    }
}
