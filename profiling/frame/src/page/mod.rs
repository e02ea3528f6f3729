//! The cost report as one HTML page that needs no script, no network and no other file.

mod plots;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::Costs;
use crate::report::tables::{Basis, Column};

const MOST_ARCHETYPES: usize = 50;
const MOST_WAITS: usize = 12;

/// Text in which backticks mark code.
fn prose(text: &str) -> Markup {
    html! { @for (at, piece) in text.split('`').enumerate() {
        @if at % 2 == 1 { code { (piece) } } @else { (piece) }
    } }
}

fn list(items: &[String]) -> Markup {
    html! { ul { @for item in items { li { (prose(item)) } } } }
}

fn table(columns: &[Column]) -> Markup {
    let is_text = |column: &Column| column.basis == Basis::Text;
    html! { div.wide { table {
        thead {
            tr { @for group in columns.chunk_by(|a, b| a.basis == b.basis) {
                @match group[0].basis.word() {
                    "" => @for _ in group { th {} },
                    word => th class=(word) colspan=(group.len()) { (word) },
                }
            } }
            tr { @for column in columns { th.text[is_text(column)] { (column.heading) } } }
        }
        tbody { @for row in 0..columns.first().map_or(0, |column| column.cells.len()) {
            tr { @for column in columns { td.text[is_text(column)] { (prose(&column.cells[row])) } } }
        } }
    } } }
}

impl Costs {
    /// The report as a page, under a title and a line about the run.
    pub fn page(&self, title: &str, summary: &str) -> String {
        let cpu = self.study.as_ref().and_then(|study| study.cpu.as_deref());
        let page = html! { (DOCTYPE) html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) ": what it costs" }
                style { (PreEscaped(crate::STYLE)) }
            }
            body {
                h1 { (title) ": what it costs" }
                p.dim { (summary) @if let Some(cpu) = cpu { br; (cpu) } }
                p {
                    "A " b.measured { "measured" } " figure comes from a clock or a count on this machine. A "
                    b.modelled { "modelled" } " one comes from a model of its caches, which is fed the accesses that "
                    "queries and kernels describe. A loop over a query counts as reaching every row, even if it stops early."
                }
                h2 { "Advice" }
                @if self.advice.is_empty() { p { "Nothing in the figures stands out." } }
                (list(&self.advice))
                (self.systems_section())
                (self.threads_section())
                @if self.history.len() > 1 {
                    h2 { "Ticks" }
                    p { "The simulation's time for each tick. To study a slow one, record a run and replay it with " code { "--bench-tick" } "." }
                    (plots::ticks(&self.history, self.tick_median_us))
                }
                h2 { "Archetypes" }
                p { "Each set of components has a table, shown here as the run left it. Padding is inside the rows, and unused room is after them." }
                (table(&self.archetype_table(MOST_ARCHETYPES)))
                @if !self.caveats.is_empty() { h2 { "Notes" } (list(&self.caveats)) }
            }
        } };
        page.into_string()
    }

    fn systems_section(&self) -> Markup {
        let counters = self.counter_table();
        html! {
            h2 { "Systems" }
            (plots::times(&self.systems))
            (table(&self.system_table()))
            @if let Some((study, setting)) = self.study.as_ref().zip(self.setting()) {
                p.dim {
                    (setting) " GB/s is the bytes read and written over the measured time, and passes RAM's where they come from a cache. "
                    i { "Fits" } " is the first level that could hold every line that the system reaches."
                }
                div.dim { (list(&Vec::from_iter(self.untraced()))) }
                h3 { "Size and speed" }
                p { "Each point is a system. One near the line, and right of the last cache, is bound by memory. One far below it is bound by its arithmetic, its branches or scattered loads." }
                (plots::size_and_speed(&self.systems, study))
            }
            @if !counters.is_empty() {
                h3 { "Hardware counters" }
                p { "One frame, on one thread." }
                (table(&counters))
            }
        }
    }

    fn threads_section(&self) -> Markup {
        html! { @if let Some(study) = &self.study {
            h2 { "Threads" }
            p { "One frame of median length. Hatching is waiting: point at any stretch to see what it is, or why." }
            (plots::timeline(&study.timeline))
            (table(&self.wait_table(MOST_WAITS)))
        } }
    }
}
