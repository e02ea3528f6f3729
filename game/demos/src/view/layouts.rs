//! A few of the particles, and a plot of what each tick took.

use std::collections::VecDeque;

use linefill::prelude::*;
use linefill::profile::{Bytes, Caches, Count};

use crate::rules::layouts::{Boxed, LanePlace, Layout, Particle, Place};

pub const HELP: &str = "\n1 2 3 4: choose the layout";
/// Drawing them all would cost far more than moving them.
const SHOWN: usize = 5000;
const TICKS_PLOTTED: usize = 600;
const KEYS: [Key; 4] = [Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4];
const COLORS: [[u8; 4]; 4] =
    [[255, 120, 110, 255], [255, 200, 100, 255], [120, 200, 255, 255], [130, 230, 150, 255]];
const ABOUT: [&str; 4] = [
    "a pointer to each, anywhere in the heap",
    "an array of 64-byte structs",
    "an array for each field",
    "columns in blocks of eight, for SIMD",
];
const TEXT: f32 = 14.0;
const WHITE: [u8; 4] = [235, 240, 248, 255];
const GREY: [u8; 4] = [160, 174, 194, 255];

/// The latest ticks' layouts and milliseconds, and each layout's median when it was last among them.
#[derive(Resource, Default)]
#[reflect(opaque)]
struct Plot {
    ticks: VecDeque<(Layout, f32)>,
    medians: [Option<f32>; 4],
    last: Option<(u64, Layout)>,
}

pub fn set_up(app: &mut App) {
    let count = app.world().len() as u64;
    let cache =
        Caches::detect().map_or("unknown".into(), |it| Bytes(it.largest() as u64).to_string());
    let title = format!(
        "{} particles, {}. A tick needs {}; last cache {cache}.",
        Count(count),
        Bytes(count * 64),
        Bytes(count * 16)
    );
    app.view_world().insert_resource(Plot::default());
    app.add_view_system(keys).add_view_system(particles).add_view_system(note_time);
    let plot = move |plot: Res<Plot>, layout: Source<Res<Layout>>, mut canvas: ResMut<Canvas>| {
        draw(&plot, **layout, &title, &mut canvas)
    };
    app.add_view_system(plot.named("plot"));
}

fn keys(input: Res<RawInput>, mut intents: ResMut<Intents>) {
    for (key, layout) in KEYS.into_iter().zip(Layout::ALL) {
        intents.player(0).set(layout.name(), input.held(key));
    }
}

fn particles(
    all: Source<Query<(Option<&Boxed>, Option<&Particle>, Option<&Place>, Option<&LanePlace>)>>,
    layout: Source<Res<Layout>>,
    mut canvas: ResMut<Canvas>,
) {
    let dot = Sprite::new(ImageId::WHITE, Vec2::splat(0.7)).with_tint(COLORS[**layout as usize]);
    linefill::profile::trace(|trace| trace.stops_early());
    for (boxed, whole, place, lane) in all.iter().take(SHOWN) {
        let whole = boxed.map(|it| &*it.0).or(whole).map(|it| it.place);
        canvas.sprite(
            dot,
            whole.or(place.map(|it| it.0)).or(lane.map(|it| it.0)).unwrap_or_default(),
            0.0,
        );
    }
}

fn note_time(now: Source<(Res<Time>, Res<Layout>)>, frame: Res<FrameTime>, mut plot: ResMut<Plot>) {
    let (tick, layout) = (now.0.tick, *now.1);
    // A tick that switched spent its time on moving everything.
    let is_ordinary =
        plot.last.replace((tick, layout)).is_some_and(|last| last.0 != tick && last.1 == layout);
    let Some(seconds) = frame.simulating.filter(|_| is_ordinary) else { return };
    if plot.ticks.len() == TICKS_PLOTTED {
        plot.ticks.pop_front();
    }
    plot.ticks.push_back((layout, seconds * 1000.0));
    let (mut latest, mut count) = ([0.0; 61], 0);
    for (slot, tick) in
        latest.iter_mut().zip(plot.ticks.iter().rev().take_while(|it| it.0 == layout))
    {
        (*slot, count) = (tick.1, count + 1);
    }
    plot.medians[layout as usize] =
        Some(*latest[..count].select_nth_unstable_by(count / 2, f32::total_cmp).1);
}

fn draw(plot: &Plot, present: Layout, title: &str, canvas: &mut Canvas) {
    let size = Vec2::new(720.0, 400.0);
    let corner = Vec2::new((canvas.size().x - size.x - 8.0).max(0.0), 8.0);
    let at = |x: f32, y: f32| corner + Vec2::new(x, y);
    canvas.rect(corner, size, [3, 5, 10, 240]);
    canvas.text(at(12.0, 10.0), TEXT, WHITE, title);
    for (row, layout) in Layout::ALL.into_iter().enumerate() {
        let (y, mark) = (38.0 + 19.0 * row as f32, if layout == present { '>' } else { ' ' });
        canvas.text(
            at(12.0, y),
            TEXT,
            COLORS[row],
            format_args!("{mark} {} {:8} {}", row + 1, layout.name(), ABOUT[row]),
        );
        if let Some(median) = plot.medians[row] {
            canvas.text(at(560.0, y), TEXT, COLORS[row], format_args!("{median:7.2} ms"));
        }
    }
    let (left, floor, area) = (64.0, 368.0, Vec2::new(640.0, 216.0));
    // By the medians, so that one slow tick does not flatten the rest.
    let highest = plot.medians.iter().flatten().fold(0.01, |most: f32, it| most.max(it * 1.3));
    let steps = (-3..6).flat_map(|power| [1.0, 2.0, 5.0].map(|step| step * 10f32.powi(power)));
    let step = steps.into_iter().find(|step| step * 4.0 >= highest).unwrap_or(highest);
    canvas.text(
        at(12.0, floor - area.y - 28.0),
        TEXT,
        GREY,
        "simulation time (ms a tick, measured)",
    );
    canvas.text(
        at(left, floor + 8.0),
        TEXT,
        GREY,
        format_args!("the last {TICKS_PLOTTED} ticks, oldest first"),
    );
    for line in [0.0, 1.0, 2.0, 3.0, 4.0] {
        let y = floor - area.y * line / 4.0;
        canvas.rect(at(left, y), Vec2::new(area.x, 1.0), [70, 80, 96, 255]);
        canvas.text(
            at(8.0, y - 8.0),
            TEXT,
            GREY,
            format_args!("{:6.*}", if step < 1.0 { 3 } else { 0 }, step * line),
        );
    }
    let width = area.x / TICKS_PLOTTED as f32;
    for (number, &(layout, millis)) in plot.ticks.iter().enumerate() {
        let height = (millis / (4.0 * step)).min(1.0) * area.y;
        canvas.rect(
            at(left + number as f32 * width, floor - height),
            Vec2::new(width, height),
            COLORS[layout as usize],
        );
    }
}
