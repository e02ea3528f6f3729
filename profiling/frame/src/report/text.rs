//! The cost report for a terminal.

use std::fmt;

use linefill_base::printable;

use super::Costs;
use super::tables::{Basis, Column};
use crate::Stage;

/// The bar of the dearest system is this many characters long.
const BAR: f32 = 24.0;
const GAP: &str = "  ";
const MOST_ARCHETYPES: usize = 5;
const MOST_WAITS: usize = 4;

fn table(f: &mut fmt::Formatter<'_>, columns: &[Column]) -> fmt::Result {
    let Some(first) = columns.first() else { return Ok(()) };
    let mut lines = vec![String::new(); 2 + first.cells.len()];
    for group in columns.chunk_by(|a, b| a.basis == b.basis) {
        let mut span = 0;
        for Column { basis, heading, cells } in group {
            let cells: Vec<_> =
                [heading].into_iter().chain(cells).map(|cell| printable(cell)).collect();
            let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
            for (line, cell) in lines[1..].iter_mut().zip(cells) {
                let fill = " ".repeat(width - cell.chars().count());
                line.extend(if *basis == Basis::Text {
                    [&cell, &fill, GAP]
                } else {
                    [&fill, &cell, GAP]
                });
            }
            span += width + GAP.len();
        }
        let (word, rule) =
            (group[0].basis.word(), if group[0].basis == Basis::Text { " " } else { "-" });
        lines[0].extend([
            word,
            " ",
            &rule.repeat(span.saturating_sub(word.len() + 1 + GAP.len())),
            GAP,
        ]);
    }
    lines.iter().try_for_each(|line| writeln!(f, "{}", line.trim_end()))?;
    writeln!(f)
}

/// Without a study, only the times and any advice.
impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut systems = self.system_table();
        if self.study.is_none() && !systems.is_empty() {
            // A software driver would dwarf everything else, so bars compare the engine's own work.
            let ours = self
                .systems
                .iter()
                .map(|it| if it.stage == Stage::Driver { 0.0 } else { it.median_us });
            let dearest = ours.clone().fold(1.0, f32::max);
            let cells =
                ours.map(|time| "#".repeat((time / dearest * BAR).round() as usize)).collect();
            systems.push(Column { basis: Basis::Text, heading: String::new(), cells });
        }
        table(f, &systems)?;
        if self.study.is_some() {
            table(f, &self.counter_table())?;
            table(f, &self.archetype_table(MOST_ARCHETYPES))?;
            table(f, &self.wait_table(MOST_WAITS))?;
        }
        let notes =
            self.setting().into_iter().chain(self.untraced()).chain(self.caveats.iter().cloned());
        let advice = self.advice.iter().map(|advice| format!("advice: {advice}"));
        let lines: Vec<_> = advice.chain(notes.map(|note| format!("note: {note}"))).collect();
        lines.iter().try_for_each(|line| writeln!(f, "{}", printable(line)))?;
        if lines.is_empty() { Ok(()) } else { writeln!(f) }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use linefill_ecs::World;

    use crate::{Profiler, Stage};

    #[test]
    fn the_table_follows_the_frame_and_scales_bars_to_our_own_work() {
        let mut profiler = Profiler::default();
        profiler.record_tick(7, Duration::ZERO);
        for (stage, name, micros) in [
            (Stage::Driver, "submit", 90_000),
            (Stage::View, "sk\nin", 500),
            (Stage::Tick, "sweep", 2000),
        ] {
            profiler.record(stage, name, Duration::from_micros(micros));
        }
        let table = r"                measured -------------------
stage   system  median ms  worst ms  at tick
tick    sweep       2.000     2.000        7  ########################
view    sk\nin      0.500     0.500        7  ######
driver  submit     90.000    90.000        7

";
        assert_eq!(profiler.costs(&World::new(), None).to_string(), table);
    }
}
