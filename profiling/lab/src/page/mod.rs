//! The lab's results as one HTML page that needs no script, no network and no other file.

mod axis;
mod drawing;
mod plot;
mod trial;

use linefill_profile::STYLE;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::report::{Outcome, Report};
use crate::setup::Setup;

/// Text in which backticks mark code and stars mark a name.
fn prose(text: &str) -> Markup {
    html! { @for (at, piece) in text.split('`').enumerate() {
        @if at % 2 == 1 { code { (piece) } } @else {
            @for (at, piece) in piece.split('*').enumerate() {
                @if at % 2 == 1 { em { (piece) } } @else { (piece) }
            }
        }
    } }
}

fn notes(notes: &[String]) -> Markup {
    html! { @for note in notes { p.note { (prose(note)) } } }
}

pub fn page(report: &Report) -> String {
    let Setup { cpu, cores, simd, caches, .. } = &report.setup;
    let page = html! { (DOCTYPE) html lang="en" {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { "The cache lab" }
            style { (PreEscaped(STYLE)) (PreEscaped(include_str!("lab.css"))) }
        }
        body {
            h1 { "The cache lab" }
            p.dim {
                @if let Some(cpu) = cpu { (cpu) ", " }
                (cores) @if *cores == 1 { " core, " } @else { " cores, " } (simd)
                ". The experiments took " (format!("{:.0}", report.seconds.ceil())) " s."
                @if let Some(caches) = caches { br; (caches) "." }
            }
            p {
                "A CPU can add two numbers hundreds of times while it waits for one to come from RAM. So it keeps copies of "
                "recent data in " b { "caches" } ": a tiny, quick one called L1, and larger, slower ones behind it. Data moves "
                "between them in " b { "lines" } " of 64 bytes. A load whose line is not in a cache is a " b { "miss" }
                ", and goes on to the next. Times here are in nanoseconds (ns), of which a frame at 60 Hz has 16 million."
            }
            p {
                "Each experiment starts with a question. Make your guess before you scroll. A "
                b.measured { "measured" } " figure comes from a clock or a counter on this machine. A "
                b.modelled { "modelled" } " one comes from a simulation, which counts the lines that must move, whether or not the CPU "
                "had to wait for them."
            }
            (notes(&report.notes))
            @if report.outcomes.len() > 1 {
                nav { ol { @for Outcome { listed, .. } in &report.outcomes {
                    li { a href={ "#" (listed.name) } { (listed.experiment.title) } }
                } } }
            }
            @for outcome in &report.outcomes { (section(outcome, &report.setup)) }
        }
    } };
    page.into_string()
}

fn section(Outcome { listed, trials }: &Outcome, setup: &Setup) -> Markup {
    let experiment = listed.experiment;
    html! { section id=(listed.name) {
        h2 { (experiment.title) " " code { "linefill lab " (listed.name) } }
        p.task { b { "Predict. " } (prose(experiment.question)) }
        h3 { "The code" }
        div.excerpts { @for (name, code) in listed.excerpts() {
            figure { figcaption { b { (name) } } pre { (commented(&code)) } }
        } }
        h3 { "The memory" }
        (drawing::all(&(experiment.drawings)(setup)))
        @for tried in trials { (trial::section(tried, setup)) }
        p.task {
            b { "Try it. " } (prose(experiment.exercise))
            " The code is in " code { "profiling/lab/src/experiments/" (listed.name) ".rs" } "."
        }
    } }
}

fn commented(code: &str) -> Markup {
    html! { @for line in code.lines() {
        @let (code, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
        (code) @if !comment.is_empty() { i { (comment) } } "\n"
    } }
}
