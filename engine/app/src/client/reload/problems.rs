//! The files that are broken now, on standard error once and over every frame until they are mended.

use std::collections::BTreeMap;
use std::path::PathBuf;

use glam::Vec2;
use linefill_draw::{Overlay, Rect};

use crate::client::overlay::{BRIGHT, MARGIN, TEXT_SIZE};

const SHADE: [u8; 4] = [120, 14, 20, 255];
const MOST_LINES: usize = 8;

#[derive(Default)]
pub(super) struct Problems {
    messages: BTreeMap<PathBuf, String>,
    /// The messages in lines, and the most characters that a line was allowed.
    wrapped: Option<(String, usize)>,
}

impl Problems {
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.messages.keys().cloned()
    }

    pub fn set(&mut self, messages: BTreeMap<PathBuf, String>) {
        for (_, message) in
            messages.iter().filter(|(file, it)| self.messages.get(*file) != Some(it))
        {
            crate::say!("error: {message}");
        }
        *self = Self { messages, wrapped: None };
    }

    /// A band along the bottom of the frame.
    pub fn draw(&mut self, overlay: &mut Overlay, frame: Vec2, scale: f32) {
        if self.messages.is_empty() {
            return;
        }
        let (size, margin) = (TEXT_SIZE * scale, MARGIN * scale);
        let columns = ((frame.x - 2.0 * margin) / Overlay::measure(size, "0").x).max(1.0) as usize;
        self.wrapped.take_if(|wrapped| wrapped.1 != columns);
        let (text, _) = self.wrapped.get_or_insert_with(|| {
            let lines = self.messages.values().flat_map(|message| textwrap::wrap(message, columns));
            (lines.take(MOST_LINES).collect::<Vec<_>>().join("\n"), columns)
        });
        let corner = Vec2::new(0.0, frame.y - Overlay::measure(size, text).y - 2.0 * margin);
        overlay.rect(Rect { min: corner, max: frame }, SHADE);
        overlay.text(corner + margin, size, BRIGHT, text);
    }
}
