//! The cost report of the latest study, drawn over the frame.

use glam::Vec2;
use linefill_base::probe::Site;
use linefill_draw::{Overlay, Rect};
use linefill_profile::{Stretch, Timeline};

use super::overlay::{BRIGHT, DIM, MARGIN, TEXT_SIZE};
use crate::Error;
use crate::core::Core;

/// Sentences are broken at this many characters, and the text shrinks until that many fit.
const COLUMNS: usize = 150;
const MOST_THREADS: usize = 16;
/// Darker than the small panel, since a picture shows through small print.
const SHADE: [u8; 4] = [3, 5, 10, 252];
const ADVICE: [u8; 4] = [255, 200, 110, 255];
const WORKING: [[u8; 4]; 2] = [[120, 220, 255, 255], [80, 170, 215, 255]];

/// A system, and the columns at which a thread began and ended some work on it.
type Bar = (&'static str, [f32; 2]);

pub(super) struct CostPanel {
    was_open: bool,
    /// How many studies there had been when the rest was made.
    studies: usize,
    lines: Vec<(String, [u8; 4])>,
    threads: Vec<Vec<Bar>>,
}

impl CostPanel {
    pub fn new(is_open: bool) -> Self {
        Self { was_open: is_open, studies: 0, lines: Vec::new(), threads: Vec::new() }
    }

    pub fn is_ready(&self) -> bool {
        !self.lines.is_empty()
    }

    /// Starts a study when the panel opens, and takes in one that has finished.
    pub fn update(&mut self, core: &mut Core, is_open: bool) -> Result<(), Error> {
        if !std::mem::replace(&mut self.was_open, is_open) && is_open {
            self.lines.clear();
            core.studies.start(&core.options)?;
        }
        let is_new = std::mem::replace(&mut self.studies, core.studies.count) != core.studies.count;
        if !(is_new && is_open) {
            return Ok(());
        }
        let costs = core.costs();
        self.lines.clear();
        for line in costs.to_string().trim_end().lines() {
            let color = match line.split_once(": ") {
                Some(("advice", _)) => ADVICE,
                Some(("note", _)) => DIM,
                _ => BRIGHT,
            };
            let pieces =
                textwrap::wrap(line, textwrap::Options::new(COLUMNS).subsequent_indent("    "));
            self.lines.extend(pieces.into_iter().map(|piece| (piece.into(), color)));
        }
        self.threads = costs.study.map(|study| bars(&study.timeline)).unwrap_or_default();
        Ok(())
    }

    pub fn draw(&self, overlay: &mut Overlay, frame: Vec2, scale: f32) {
        let (margin, top) = (Vec2::splat(MARGIN * scale), self.threads.len() + 2);
        let cells = Vec2::new(COLUMNS as f32, (top + self.lines.len()) as f32);
        let fit = (frame - margin * 4.0) / (Overlay::measure(TEXT_SIZE, "0") * cells);
        let size = (TEXT_SIZE * fit.min_element().clamp(0.6 * scale, scale)).floor();
        let cell = Overlay::measure(size, "0");
        let corner = |column: f32, row: usize| margin * 2.0 + cell * Vec2::new(column, row as f32);
        overlay.rect(Rect { min: margin, max: margin * 3.0 + cell * cells }, SHADE);
        overlay.text(
            corner(0.0, 0),
            size,
            DIM,
            "one frame on each thread, less its wait for the GPU; gaps are other waits",
        );
        for (row, bars) in (1..).zip(&self.threads) {
            for (&(system, [start, end]), color) in bars.iter().zip(WORKING.into_iter().cycle()) {
                let bar = Rect::new(corner(start, row), cell * Vec2::new(end - start, 0.92));
                overlay.rect(bar, color);
                if end - start >= 4.0 {
                    overlay.clipped(bar).text(
                        corner(start + 0.3, row),
                        size,
                        [0, 0, 0, 255],
                        system,
                    );
                }
            }
        }
        for (row, (line, color)) in (top..).zip(&self.lines) {
            overlay.text(corner(0.0, row), size, *color, line);
        }
    }
}

/// Each thread's work across the panel's width, with the wait for the GPU cut out.
fn bars(timeline: &Timeline) -> Vec<Vec<Bar>> {
    let first = timeline.threads.iter().take(1).flatten();
    let for_gpu = first.filter(|it| it.system == Site::CPU_WAITS.name());
    let busy = |until: f32| {
        let waited = for_gpu.clone().map(|it| until.clamp(it.start_us, it.end_us) - it.start_us);
        until - waited.sum::<f32>()
    };
    let whole = busy(timeline.frame_us).max(1.0);
    let column = |time| busy(time) / whole * COLUMNS as f32;
    let row = |stretches: &Vec<Stretch>| {
        let working = stretches.iter().filter(|it| it.wait.is_none());
        working.map(|it| (it.system, [it.start_us, it.end_us].map(column))).collect()
    };
    timeline.threads.iter().take(MOST_THREADS).map(row).collect()
}
