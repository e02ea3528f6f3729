//! The page's plots. They are written as SVG elements, so that each mark can have a tooltip.

use maud::{Markup, html};

use crate::report::tables::millis;
use crate::{Bytes, Cost, Stage, Studied, Timeline};

const WIDTH: f32 = 1100.0;
const RIGHT: f32 = WIDTH - 24.0;
const TOP: f32 = 22.0;
/// Room under a plot for its numbers and its axis's name.
const FOOT: f32 = 46.0;
/// About the width of a letter.
const LETTER: f32 = 7.0;
const MEASURED: &str = "var(--measured)";
const MODELLED: &str = "var(--modelled)";
const DIM: &str = "var(--dim)";
/// Light enough for dark text.
const SYSTEMS: [&str; 8] =
    ["#9cc7f0", "#f5c27a", "#a5d8a0", "#e9aac9", "#c3b5ee", "#8fd6d2", "#e3da84", "#f0a898"];

/// Maps values to pixels, and knows which to mark.
struct Axis {
    name: &'static str,
    values: [f32; 2],
    pixels: [f32; 2],
    is_log: bool,
    marks: Vec<(f32, String)>,
}

impl Axis {
    fn linear(name: &'static str, [low, high]: [f32; 2], pixels: [f32; 2]) -> Self {
        let range = (high - low).max(1e-3);
        let count = ((pixels[1] - pixels[0]).abs() / 90.0).max(4.0);
        let steps =
            (-4..20).flat_map(|power| [1.0, 2.0, 5.0].map(|it| (it * 10f64.powi(power), power)));
        let (step, power) =
            steps.into_iter().find(|(step, _)| range / *step as f32 <= count).unwrap_or((1e20, 20));
        let marks = ((f64::from(low) / step).ceil() as i64..).map(|at| at as f64 * step);
        let digits = (-power).max(0) as usize;
        let marks = marks
            .take_while(|&it| it as f32 <= low + range)
            .map(|it| (it as f32, format!("{it:.digits$}")));
        Self {
            name,
            values: [low, low + range],
            pixels,
            is_log: false,
            marks: marks.take(50).collect(),
        }
    }

    /// From one whole power of `base` to another.
    fn log(
        name: &'static str,
        values: impl Iterator<Item = f32> + Clone,
        base: f32,
        pixels: [f32; 2],
        text: fn(f32) -> String,
    ) -> Self {
        let powers = values.map(|value| value.log2() / base.log2());
        let (low, high) = (
            powers.clone().fold(f32::MAX, f32::min).floor(),
            powers.fold(f32::MIN, f32::max).floor() + 1.0,
        );
        let marks: Vec<_> = (low as i32..=high as i32)
            .map(|power| (base.powi(power), text(base.powi(power))))
            .collect();
        Self { name, values: [marks[0].0, marks[marks.len() - 1].0], pixels, is_log: true, marks }
    }

    fn at(&self, value: f32) -> f32 {
        let [low, high, value] = [self.values[0], self.values[1], value]
            .map(|it| if self.is_log { it.log2() } else { it });
        let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
        ((self.pixels[0] + share * (self.pixels[1] - self.pixels[0])) * 10.0).round() / 10.0
    }
}

/// What stands along a plot's left side.
enum Side<'a> {
    Axis(&'a Axis),
    /// The axis's name, and a label for each row of this height.
    Rows(&'static str, Vec<String>, f32),
}

fn cut(text: &str, pixels: f32) -> String {
    let most = (pixels / LETTER) as usize;
    match text.chars().count() > most {
        true => text.chars().take(most.saturating_sub(1)).chain(['…']).collect(),
        false => text.into(),
    }
}

fn plot(description: &str, across: &Axis, side: Side, marks: Markup) -> Markup {
    let (left, (name, bottom)) = (
        across.pixels[0],
        match &side {
            Side::Axis(up) => (up.name, up.pixels[0]),
            Side::Rows(name, rows, height) => (*name, TOP + rows.len() as f32 * height),
        },
    );
    html! { svg role="img" aria-label=(description) viewBox={ "0 0 " (WIDTH) " " (bottom + FOOT) } font-size="13" {
        g fill=(DIM) {
            @for (value, text) in &across.marks {
                path d={ "M" (across.at(*value)) " " (TOP) "V" (bottom + 4.0) } stroke="var(--rule)" {}
                text x=(across.at(*value)) y=(bottom + 18.0) text-anchor="middle" { (text) }
            }
            @match &side {
                Side::Axis(up) => @for (value, text) in &up.marks {
                    path d={ "M" (left - 4.0) " " (up.at(*value)) "H" (RIGHT) } stroke="var(--rule)" {}
                    text x=(left - 8.0) y=(up.at(*value) + 4.0) text-anchor="end" { (text) }
                },
                Side::Rows(_, rows, height) => @for (row, text) in rows.iter().enumerate() {
                    text x=(left - 8.0) y=(TOP + (row as f32 + 0.5) * height + 4.0) text-anchor="end" { (cut(text, left - 32.0)) }
                },
            }
        }
        g font-weight="600" text-anchor="middle" {
            text x=((left + RIGHT) / 2.0) y=(bottom + 38.0) { (across.name) }
            text transform={ "translate(14 " ((TOP + bottom) / 2.0) ") rotate(-90)" } { (name) }
        }
        (marks)
    } }
}

/// A software driver would dwarf everything else, so only the engine's own work is drawn.
pub(super) fn times(systems: &[Cost]) -> Markup {
    const ROW: f32 = 20.0;
    const MOST: usize = 30;
    let mut ours: Vec<_> = systems.iter().filter(|cost| cost.stage != Stage::Driver).collect();
    ours.sort_by(|a, b| b.median_us.total_cmp(&a.median_us));
    ours.truncate(MOST);
    let Some(dearest) = ours.first() else { return html! {} };
    let across = Axis::linear(
        "median time (ms, measured)",
        [0.0, dearest.median_us / 1000.0 * 1.08],
        [190.0, RIGHT],
    );
    let bars = html! { @for (row, cost) in ours.iter().enumerate() {
        @let (y, end) = (TOP + row as f32 * ROW, across.at(cost.median_us / 1000.0));
        rect x=(across.at(0.0)) y=(y + 3.0) width=((end - across.at(0.0)).max(1.0)) height=(ROW - 6.0) fill=(MEASURED) {}
        text x=(end + 6.0) y=(y + 14.0) fill=(DIM) { (millis(cost.median_us)) }
    } };
    plot(
        "Each system's median time",
        &across,
        Side::Rows("system", ours.iter().map(|it| it.name.clone()).collect(), ROW),
        bars,
    )
}

pub(super) fn size_and_speed(systems: &[Cost], study: &Studied) -> Markup {
    let point = |cost: &'_ Cost| {
        let memory = cost.modelled.as_ref()?;
        Some((
            memory.traffic.footprint as f32,
            memory.gb_per_s.filter(|&speed| speed > 0.0)?,
            cost.name.clone(),
        ))
    };
    let mut points: Vec<_> = systems.iter().filter_map(point).collect();
    points.sort_by(|a, b| b.1.total_cmp(&a.1));
    if points.is_empty() {
        return html! { p { "No system's accesses were traced." } };
    }
    let (levels, limit) =
        (study.caches.as_ref().map_or(&[][..], |it| it.levels()), study.bandwidth_gb_per_s);
    let sizes =
        points.iter().map(|point| point.0).chain(levels.iter().map(|level| level.bytes as f32));
    let across = Axis::log("data reached (bytes, modelled)", sizes, 4.0, [70.0, RIGHT], |it| {
        Bytes(it as u64).to_string()
    });
    let speeds = points.iter().map(|point| point.1).chain([limit]);
    let up = Axis::log("speed (GB/s, modelled)", speeds, 10.0, [360.0, TOP], |it| it.to_string());
    // From the top down, each label drops below any that it would cover.
    let mut labels = Vec::<(f32, f32, f32)>::new();
    for (size, speed, name) in &points {
        let width = cut(name, 150.0).chars().count() as f32 * LETTER;
        let x = across.at(*size) + 8.0;
        let x = if x + width > WIDTH { x - 16.0 - width } else { x };
        let near = labels.iter().filter(|other| x < other.0 + other.2 && other.0 < x + width);
        labels.push((x, near.fold(up.at(*speed) + 4.0, |y, other| y.max(other.1 + 13.0)), width));
    }
    let marks = html! {
        @for (number, level) in (1..).zip(levels) {
            @let x = across.at(level.bytes as f32);
            path d={ "M" (x) " " (TOP) "V" (up.pixels[0]) } stroke=(DIM) stroke-dasharray="4 3" {}
            text x=(x) y=(TOP - 7.0) text-anchor="middle" fill=(DIM) { "L" (number) ", " (Bytes(level.bytes as u64).to_string()) }
        }
        path d={ "M" (across.pixels[0]) " " (up.at(limit)) "H" (RIGHT) } stroke=(MEASURED) stroke-width="2" {}
        text x=(across.pixels[0] + 6.0) y=(up.at(limit) - 6.0) fill=(MEASURED) { (format!("RAM, {limit:.1} GB/s, measured")) }
        @for ((size, speed, name), (x, y, _)) in points.iter().zip(labels) {
            circle cx=(across.at(*size)) cy=(up.at(*speed)) r="4.5" fill=(MODELLED) {
                title { (format!("{name}: {}, {speed:.1} GB/s", Bytes(*size as u64))) }
            }
            text x=(x) y=(y) { (cut(name, 150.0)) }
        }
    };
    plot("Each system's speed against the size of its data", &across, Side::Axis(&up), marks)
}

pub(super) fn timeline(timeline: &Timeline) -> Markup {
    let height = if timeline.threads.len() <= 8 { 44.0 } else { 22.0 };
    let across = Axis::linear(
        "time in the frame (ms, measured)",
        [0.0, timeline.frame_us / 1000.0],
        [70.0, RIGHT],
    );
    let mut stretches: Vec<_> =
        timeline.threads.iter().flatten().filter(|it| it.wait.is_none()).collect();
    stretches.sort_by(|a, b| a.start_us.total_cmp(&b.start_us));
    let mut names = Vec::new();
    for stretch in stretches {
        names.extend((!names.contains(&stretch.system)).then_some(stretch.system));
    }
    let marks = html! {
        pattern #waiting width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)" {
            rect width="6" height="6" fill="#fff" {}
            rect width="2" height="6" fill="#b4bcc7" {}
        }
        @for (thread, stretches) in timeline.threads.iter().enumerate() { @for stretch in stretches {
            @let [x, end] = [stretch.start_us, stretch.end_us].map(|micros| across.at(micros / 1000.0));
            @let (y, length) = (TOP + thread as f32 * height, millis(stretch.end_us - stretch.start_us));
            @let color = SYSTEMS[names.iter().position(|&name| name == stretch.system).unwrap_or(0) % SYSTEMS.len()];
            g {
                title { (length) " ms: " (stretch.wait.as_deref().unwrap_or(stretch.system)) }
                rect x=(x) y=(y + 3.0) width=(end - x) height=(height - 6.0) fill=(if stretch.wait.is_some() { "url(#waiting)" } else { color }) {}
                @if stretch.wait.is_none() && end - x > 4.0 * LETTER {
                    text x=((x + end) / 2.0) y=(y + height / 2.0 + 4.0) text-anchor="middle" { (cut(stretch.system, end - x - 2.0)) }
                }
            }
        } }
    };
    let rows = (0..timeline.threads.len()).map(|thread| thread.to_string()).collect();
    plot("What each thread did in one frame", &across, Side::Rows("thread", rows, height), marks)
}

pub(super) fn ticks(history: &[(u64, f32)], median_us: f32) -> Markup {
    // A tick that is timed over and over, or a clock that a save set back, is drawn in order of runs.
    let is_in_order = history.is_sorted_by(|a, b| a.0 < b.0);
    let x = |at: usize| if is_in_order { history[at].0 as f32 } else { at as f32 };
    let name = if is_in_order { "tick (number)" } else { "run (number)" };
    let across = Axis::linear(name, [x(0), x(history.len() - 1)], [70.0, RIGHT]);
    let slowest =
        (0..history.len()).max_by(|&a, &b| history[a].1.total_cmp(&history[b].1)).unwrap_or(0);
    let (tick, worst) = history[slowest];
    let up = Axis::linear("time (ms, measured)", [0.0, worst / 1000.0 * 1.05], [230.0, TOP]);
    let line: String = (0..history.len())
        .map(|at| format!("{},{} ", across.at(x(at)), up.at(history[at].1 / 1000.0)))
        .collect();
    let marks = html! {
        polyline points=(line) fill="none" stroke=(MEASURED) {}
        circle cx=(across.at(x(slowest))) cy=(up.at(worst / 1000.0)) r="3.5" fill=(MEASURED) {}
        text x=(RIGHT) y=(TOP - 7.0) text-anchor="end" {
            "median " (millis(median_us)) " ms; slowest " (millis(worst)) " ms, in tick " (tick)
        }
    };
    plot("The time of each tick", &across, Side::Axis(&up), marks)
}
