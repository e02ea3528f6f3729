//! A plot's axis: its range, its scale, and round numbers to label it with.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::experiment::Across;

/// On a logarithmic axis, anything smaller is drawn as this.
const FLOOR: f64 = 0.01;

#[derive(Clone)]
pub struct Axis {
    pub name: String,
    range: Range<f64>,
    is_log: bool,
    labels: Vec<(f64, String)>,
}

/// 1, 2 and 5 times each power of ten, rising, each with its text.
fn round_numbers() -> impl DoubleEndedIterator<Item = f64> + Clone {
    let exact = |digit: f64, power: i32| match power {
        0.. => digit * 10f64.powi(power),
        _ => digit / 10f64.powi(-power),
    };
    (-6..16).flat_map(move |power| [1.0, 2.0, 5.0].map(|digit| exact(digit, power)))
}

fn short(value: f64) -> String {
    match value {
        1000.0.. => linefill_profile::Count(value as u64).to_string(),
        _ => format!("{}", (value * 1e6).round() / 1e6),
    }
}

impl Axis {
    /// Along the bottom, with at most `most` labels, all on steps.
    pub fn across(across: Across, steps: &[usize], most: usize) -> Self {
        let is_log = !matches!(across, Across::Lines | Across::Threads | Across::Percent(_));
        let [first, last] = [steps.first(), steps.last()].map(|at| at.map_or(1.0, |&at| at as f64));
        let range = match is_log {
            true => first.max(FLOOR) / 1.2..last.max(FLOOR) * 1.2,
            false => first - 0.02 * (last - first).max(1.0)..last + 0.02 * (last - first).max(1.0),
        };
        let name = across.name();
        let mut axis = Self { name, range, is_log, labels: Vec::new() };
        for &at in steps.iter().rev() {
            let room = |(right, _): &(f64, _)| axis.share(*right) - axis.share(at as f64);
            if axis.labels.last().is_none_or(|right| room(right) >= 1.0 / most as f64) {
                axis.labels.push((at as f64, across.value(at)));
            }
        }
        axis
    }

    /// Up the side from 0, so that a flat result looks flat.
    pub fn linear(name: String, highest: f64) -> Self {
        let step = round_numbers().find(|step| highest / step <= 5.0).unwrap_or(highest);
        let count = (highest / step).ceil().max(1.0);
        let labels = (0..=count as usize).map(|at| at as f64 * step).map(|at| (at, short(at)));
        let range = -0.03 * count * step..1.03 * count * step;
        Self { name, range, is_log: false, labels: labels.collect() }
    }

    /// Up the side, with equal ratios at equal distances.
    pub fn log(name: String, lowest: f64, highest: f64) -> Self {
        let low = round_numbers().rfind(|&it| it <= lowest).unwrap_or(FLOOR).max(FLOOR);
        let high = round_numbers().find(|&it| it >= highest && it > low).unwrap_or(highest);
        let apart = if high / low > 1000.0 { 3 } else { 1 };
        let labels = round_numbers().step_by(apart).filter(|at| (low..=high).contains(at));
        let text = |at: f64| if at == low && lowest < low { format!("≤{at}") } else { short(at) };
        let labels = labels.map(|at| (at, text(at))).collect();
        Self {
            name: format!("{name}, log scale"),
            range: low / 1.1..high * 1.1,
            is_log: true,
            labels,
        }
    }

    fn share(&self, value: f64) -> f64 {
        let [low, high, value] = match self.is_log {
            true => [self.range.start, self.range.end, value.max(FLOOR)].map(f64::log2),
            false => [self.range.start, self.range.end, value],
        };
        ((value - low) / (high - low)).clamp(0.0, 1.0)
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.share(*value) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let labels = self.labels.iter().filter(|_| !hint.weight().allow_light_points());
        labels.map(|(at, _)| *at).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        let label = self.labels.iter().find(|(at, _)| at == value);
        label.map(|(_, text)| text.clone()).unwrap_or_default()
    }
}
