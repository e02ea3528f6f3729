//! The panel of frame time, system times and draw calls.

use std::fmt::{Arguments, Write};

use glam::Vec2;
use linefill_draw::{FrameStats, Overlay, Rect};
use linefill_ecs::World;
use linefill_profile::{Profiler, Series, Stage};
use linefill_sim::{Contacts, Physics2, Physics3};

/// In logical pixels.
pub(super) const TEXT_SIZE: f32 = 13.0;
pub(super) const MARGIN: f32 = 8.0;
/// In characters: the panel's width, a system's name, and where its bar starts.
const COLUMNS: usize = 44;
const NAME: usize = 19;
const BAR_START: usize = NAME + 11;

pub(super) const SHADE: [u8; 4] = [3, 5, 10, 240];
pub(super) const BRIGHT: [u8; 4] = [240, 244, 250, 255];
pub(super) const DIM: [u8; 4] = [160, 174, 194, 255];

/// What the panel shows.
pub(super) struct Figures<'a> {
    pub title: &'a str,
    pub world: &'a World,
    pub frame_times: &'a Series,
    pub profiler: &'a Profiler,
    /// Of the frame before this one.
    pub last: FrameStats,
    pub help: &'a str,
}

/// Keeps one line's memory, so that drawing allocates nothing.
#[derive(Default)]
pub(super) struct Panel(String);

impl Panel {
    pub fn draw(&mut self, figures: &Figures, overlay: &mut Overlay, frame: Vec2, scale: f32) {
        let Figures { title, world, last, help, .. } = *figures;
        let (size, margin) = (TEXT_SIZE * scale, Vec2::splat(MARGIN * scale));
        let (cell, systems) = (Overlay::measure(size, "0"), figures.profiler.systems());
        let help_height =
            if help.is_empty() { 0.0 } else { Overlay::measure(size, help).y + 3.0 * margin.y };
        let rows = ((frame.y - help_height - 4.0 * margin.y) / cell.y) as usize;
        let systems = systems.take(rows.saturating_sub(5));
        let corner =
            |column: usize, row: usize| margin * 2.0 + cell * Vec2::new(column as f32, row as f32);
        overlay.rect(
            Rect { min: margin, max: corner(COLUMNS, 5 + systems.clone().count()) + margin },
            SHADE,
        );
        let mut line = |overlay: &mut Overlay, row, color, text: Arguments| {
            self.0.clear();
            _ = self.0.write_fmt(text);
            overlay.text(corner(0, row), size, color, &self.0);
        };

        let millis = figures.frame_times.recent_us() / 1000.0;
        let rate = if millis > 0.0 { 1000.0 / millis } else { 0.0 };
        let (threads, tier) = (rayon::current_num_threads(), world.tier());
        let pairs = world.get_resource::<Contacts>().map_or(0, |contacts| contacts.pairs)
            + world.resource::<Physics2>().counts().pairs
            + world.resource::<Physics3>().counts().pairs;
        let (calls, sprites, models) = (last.draw_calls(), last.sprites_drawn, last.mesh_instances);
        line(overlay, 0, BRIGHT, format_args!("{title:NAME$.NAME$}{millis:7.2} ms {rate:.0} fps"));
        line(overlay, 1, DIM, format_args!("threads {threads}  simd {tier}  draw calls {calls}"));
        line(overlay, 2, DIM, format_args!("entities {}  pairs {pairs}", world.len()));
        line(overlay, 3, DIM, format_args!("in sight: sprites {sprites}  models {models}"));
        if last.lamps > 0 {
            line(overlay, 4, DIM, format_args!("          lamps {}", last.lamps));
        }

        // A software driver would dwarf everything else, so bars compare the engine's own work.
        let ours = systems.clone().filter(|(stage, ..)| *stage != Stage::Driver);
        let dearest = ours.map(|(.., times)| times.recent_us()).fold(1.0, f32::max);
        for (row, (stage, name, times)) in (5..).zip(systems) {
            let (micros, color) = (times.recent_us(), stage_color(stage));
            line(overlay, row, color, format_args!("{name:NAME$.NAME$}{:7.2} ms", micros / 1000.0));
            if stage != Stage::Driver {
                let length = micros / dearest * (COLUMNS - BAR_START) as f32;
                let start = corner(BAR_START, row) + cell * Vec2::new(0.0, 0.25);
                overlay.rect(Rect::new(start, cell * Vec2::new(length, 0.5)), color);
            }
        }

        if !help.is_empty() {
            let extent = Overlay::measure(size, help) + margin * 2.0;
            let corner = Vec2::new(margin.x, frame.y - margin.y - extent.y);
            overlay.rect(Rect::new(corner, extent), SHADE);
            overlay.text(corner + margin, size, DIM, help);
        }
    }
}

fn stage_color(stage: Stage) -> [u8; 4] {
    match stage {
        Stage::Tick => [120, 220, 255, 255],
        Stage::View => [255, 200, 110, 255],
        _ => DIM,
    }
}
