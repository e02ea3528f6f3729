//! One trial's part of the page: its plots, its explanation and its numbers.

use linefill_profile::Bytes;
use maud::{Markup, html};

use super::axis::Axis;
use super::plot::{Plot, key};
use super::{notes, prose};
use crate::curves::{Basis, Curves, Figure, Point};
use crate::report::Tried;
use crate::setup::Setup;
use crate::words::{capital, number};

const LARGE: (u32, u32) = (1100, 340);
const SMALL: (u32, u32) = (360, 240);
/// The room that a label along the bottom needs.
const LABEL_PIXELS: u32 = 70;

pub fn section(tried: &Tried, setup: &Setup) -> Markup {
    let curves = tried.curves(setup);
    let is_zero = |it: &&Figure| {
        tried.points.iter().all(|point| point.figure(it.basis, &it.name).is_none_or(|it| it == 0.0))
    };
    let (zero, plotted): (Vec<_>, Vec<_>) = curves.figures().into_iter().partition(is_zero);
    html! {
        h3 { (tried.trial.title) }
        (notes(&tried.notes()))
        @if !tried.points.is_empty() {
            (key(&curves.ways()))
            figure {
                figcaption { b { "Time" } ", " b.measured { "measured" } span.dim {
                    ". Lower is faster. Points are medians, and the band holds the middle half of the samples."
                } }
                div.wide { (time_plot(&curves)) }
            }
            div.small { @for figure in plotted { figure {
                figcaption { b { (capital(&figure.name)) } ", " b class=(figure.basis.word()) { (figure.basis.word()) } }
                (figure_plot(&curves, figure))
            } } }
            p.fine {
                @for figure in zero { (capital(&figure.name)) ", " (figure.basis.word()) ": none. " }
                (footprint(&curves)) (answers(&curves))
            }
            @for paragraph in curves.explanation() { p { (prose(&paragraph)) } }
            details { summary { "The numbers" } (table(&curves)) }
        }
    }
}

fn time_plot(curves: &Curves) -> Markup {
    let name = format!("time (ns per {})", curves.trial.item);
    let values = |point: &Point| Some([point.ns.low, point.ns.median, point.ns.high]);
    plot(curves, LARGE, values, |lowest, highest| match highest > 15.0 * lowest {
        true => Axis::log(name, lowest, highest),
        false => Axis::linear(name, highest),
    })
}

fn figure_plot(curves: &Curves, Figure { name, unit, basis, .. }: &Figure) -> Markup {
    let values = |point: &Point| point.figure(*basis, name).map(|value| [value; 3]);
    let is_count = unit.starts_with("per ");
    let name = format!("{} {unit}", name.rsplit(' ').next().filter(|_| is_count).unwrap_or(""));
    plot(curves, SMALL, values, |lowest, highest| match is_count && highest > 20.0 {
        true => Axis::log(name, lowest, highest),
        false => Axis::linear(name, highest),
    })
}

/// `up` makes the side's axis from the lowest and highest values.
fn plot(
    curves: &Curves,
    pixels: (u32, u32),
    values: impl Fn(&Point) -> Option<[f64; 3]>,
    up: impl FnOnce(f64, f64) -> Axis,
) -> Markup {
    let values = |point: &Point| values(point).filter(|all| all.iter().all(|it| it.is_finite()));
    let samples = |way| curves.of(way).filter_map(|it| Some((it.at as f64, values(it)?))).collect();
    let all = || curves.points.iter().filter_map(values).flatten();
    let mut steps = Vec::from_iter(curves.points.iter().map(|point| point.at));
    steps.dedup();
    let across = curves.trial.across;
    let plot = Plot {
        pixels,
        across: Axis::across(across, &steps, (pixels.0 / LABEL_PIXELS) as usize),
        up: up(all().fold(f64::MAX, f64::min), all().fold(0.0, f64::max)),
        marks: &across.marks(curves.setup),
        ways: curves.ways().into_iter().map(samples).collect(),
    };
    plot.render()
}

/// Where the plot's bottom is not a size, this says how the data compares with the caches.
fn footprint(curves: &Curves) -> Markup {
    let most = curves.points.iter().filter_map(|point| point.modelled_footprint).max();
    html! { @match (most, &curves.setup.caches) {
        (None, _) => "This work is not described to the cache model. ",
        (Some(most), Some(caches)) if !curves.trial.across.grows() => {
            "The work reaches up to " (Bytes(most)) " (modelled), which fits " (caches.fits(most)) ". "
        },
        _ => {},
    } }
}

fn answers(curves: &Curves) -> Markup {
    let answered = Vec::from_iter(curves.points.iter().filter(|point| point.answer.is_some()));
    html! { @if let [.., other, last] = answered[..] && other.at == last.at {
        "At each step, every way gave the same answer: " code { (last.answer.as_deref().unwrap_or_default()) }
        " " (curves.trial.across.phrase(last.at)) "."
    } }
}

fn table(curves: &Curves) -> Markup {
    let (figures, across) = (curves.figures(), curves.trial.across);
    let heading = |name: &str, unit: &str, basis: Basis| {
        html! { th class=(basis.word()) { (name) br; (unit) br; (basis.word()) } }
    };
    html! { div.wide { table {
        thead { tr {
            th { (across.name()) } th.text { "way" }
            (heading("time", &format!("ns per {}", curves.trial.item), Basis::Measured))
            (heading("middle half", "ns", Basis::Measured))
            @for figure in &figures { (heading(&figure.name, &figure.unit, figure.basis)) }
            th { "answer" }
        } }
        tbody { @for point in curves.points { tr {
            td { (across.value(point.at)) } td.text { (point.way) }
            td { (number(point.ns.median)) } td { (number(point.ns.low)) " to " (number(point.ns.high)) }
            @for figure in &figures { td { (point.figure(figure.basis, &figure.name).map(number).unwrap_or_default()) } }
            td { @if let Some(answer) = &point.answer { code { (answer) } } }
        } } }
    } } }
}
