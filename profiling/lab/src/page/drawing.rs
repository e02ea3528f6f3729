//! Draws layouts as SVG, each byte four pixels wide.

use maud::{Markup, html};

use crate::drawing::{Drawing, LINES, Use};
use crate::setup::LINE;

const BYTE: usize = 4;
const HEIGHT: usize = 30;
/// Between two lines: neighbours in memory, and lines that lie apart.
const GAPS: [usize; 2] = [4, 24];
const WIDTH: usize = LINES * (LINE * BYTE + GAPS[1]);
/// About the width of a letter.
const LETTER: usize = 7;

pub fn all(drawings: &[Drawing]) -> Markup {
    let swatch = |class: &str| {
        html! { svg width="16" height="16" aria-hidden="true" {
            rect class=(class) x="0.5" y="0.5" width="15" height="15" stroke="var(--dim)" {}
        } }
    };
    let has_other = drawings.iter().flat_map(|it| &it.fields).any(|it| it.1 == Use::Other);
    html! {
        p.key {
            span { "Each frame is one line of 64 bytes." }
            span { (swatch("used")) @if has_other { (swatch("other")) } "used" }
            span { (swatch("wasted")) "fetched and wasted" }
            span { (swatch("unfetched")) "not needed" }
        }
        @for drawing in drawings { (one(drawing)) }
    }
}

fn one(drawing: &Drawing) -> Markup {
    let (used, wasted) = drawing.used_and_wasted();
    let gap = GAPS[usize::from(drawing.captions.is_some())];
    html! { figure.drawing {
        figcaption { b { (drawing.title) } span.dim { ": " (used) " bytes used, " (wasted) " wasted" } }
        div.wide { svg role="img" aria-label=(drawing.title) viewBox={ "-1 -1 " (WIDTH) " " (HEIGHT + 22) } font-size="12" text-anchor="middle" {
            @for number in 0..LINES {
                g transform={ "translate(" (number * (LINE * BYTE + gap)) ")" } { (line(drawing, number)) }
            }
        } }
    } }
}

fn line(drawing: &Drawing, number: usize) -> Markup {
    let (first, width) = (number * LINE, LINE * BYTE);
    let pixel = |byte: usize| (byte.clamp(first, first + LINE) - first) * BYTE;
    let idle = if drawing.used_in(number) > 0 { "wasted" } else { "unfetched" };
    html! {
        rect class=(idle) width=(width) height=(HEIGHT) {}
        @for (bytes, used, name) in &drawing.fields {
            @let (left, right) = (pixel(bytes.start), pixel(bytes.end));
            @let class = match used { Use::Used => "used", Use::Other => "other", Use::Idle => idle };
            @if left < right {
                rect class=(class) x=(left) width=(right - left) height=(HEIGHT) stroke="#fff" stroke-width="0.7" {
                    @if !name.is_empty() { title { (name) } }
                }
                @if !name.is_empty() && name.chars().count() * LETTER <= right - left {
                    text x=((left + right) / 2) y=(HEIGHT / 2 + 4) { (name) }
                }
            }
        }
        rect width=(width) height=(HEIGHT) fill="none" stroke="var(--ink)" {}
        text x=(width / 2) y=(HEIGHT + 15) fill="var(--dim)" { @match &drawing.captions {
            Some(captions) => (captions[number]),
            None => { "bytes " (first) " to " (first + LINE - 1) },
        } }
        @if drawing.captions.is_some() && number + 1 < LINES {
            text x=(width + GAPS[1] / 2) y=(HEIGHT / 2 + 2) { "…" }
        }
    }
}
