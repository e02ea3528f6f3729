//! The report's tables as cells of text, for the terminal, the overlay and the page alike.

use super::{Archetype, Cost, Costs, Traced};
use crate::machine::Counts;
use crate::{Bytes, Count, Stage};

/// Where a column's figures come from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Basis {
    /// It holds words.
    Text,
    Measured,
    Modelled,
}

impl Basis {
    pub fn word(self) -> &'static str {
        match self {
            Self::Text => "",
            Self::Measured => "measured",
            Self::Modelled => "modelled",
        }
    }
}

pub(crate) struct Column {
    pub basis: Basis,
    pub heading: String,
    pub cells: Vec<String>,
}

struct Builder<'a, T>(&'a [T], Vec<Column>);

impl<T> Builder<'_, T> {
    /// Adds a column, unless no row has anything for it.
    fn column<V: ToString>(&mut self, basis: Basis, heading: &str, cell: impl Fn(&T) -> Option<V>) {
        let cells: Vec<_> = self
            .0
            .iter()
            .map(|row| cell(row).map(|it| it.to_string()).unwrap_or_default())
            .collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.1.push(Column { basis, heading: heading.into(), cells });
        }
    }
}

pub(crate) fn millis(micros: f32) -> String {
    format!("{:.3}", micros / 1000.0)
}

impl Costs {
    pub(crate) fn system_table(&self) -> Vec<Column> {
        use Basis::*;
        let mut table = Builder(&self.systems, Vec::new());
        table.column(Text, "stage", |it| Some(format!("{:?}", it.stage).to_lowercase()));
        table.column(Text, "system", |it| Some(it.name.clone()));
        table.column(Measured, "median ms", |it| Some(millis(it.median_us)));
        table.column(Measured, "worst ms", |it| Some(millis(it.worst_us)));
        table.column(Measured, "at tick", |it| Some(it.worst_tick));
        table.column(Measured, "rows", |it| it.rows.filter(|&rows| rows > 0).map(Count));
        fn memory(cost: &Cost) -> Option<&super::Memory> {
            cost.modelled.as_ref().filter(|memory| memory.traffic.footprint > 0)
        }
        table.column(Modelled, "read", |it| Some(Bytes(memory(it)?.traffic.bytes_read)));
        table.column(Modelled, "written", |it| Some(Bytes(memory(it)?.traffic.bytes_written)));
        table.column(Modelled, "GB/s", |it| Some(format!("{:.1}", memory(it)?.gb_per_s?)));
        table.column(Modelled, "of RAM's", |it| {
            Some(format!("{:.0}%", memory(it)?.share_of_bandwidth? * 100.0))
        });
        table.column(Modelled, "fits", |it| memory(it)?.fits);
        let levels = self.systems.iter().filter_map(memory).map(|it| it.traffic.misses.len()).max();
        for level in 0..levels.unwrap_or(0) {
            table.column(Modelled, &format!("L{} miss", level + 1), |it| {
                Some(Count(memory(it)?.traffic.misses[level]))
            });
        }
        table.column(Text, "traced", |it| match it.traced {
            Some(Traced::Yes) => Some("yes"),
            Some(Traced::Partly) => Some("partly"),
            Some(Traced::No) => Some("no"),
            None => (self.study.is_some() && it.stage != Stage::Driver).then_some("not run"),
        });
        table.1
    }

    /// It has no columns where the machine has no counters.
    pub(crate) fn counter_table(&self) -> Vec<Column> {
        let counted: Vec<_> =
            self.systems.iter().filter_map(|it| Some((&it.name, it.counters?))).collect();
        let mut table = Builder(&counted, Vec::new());
        table.column(Basis::Text, "system", |it| Some(it.0));
        for (at, name) in Counts::NAMES.into_iter().enumerate() {
            table.column(Basis::Measured, name, |it| it.1.all()[at].map(Count));
        }
        table.1
    }

    /// The `most` largest tables, and a row for the rest.
    pub(crate) fn archetype_table(&self, most: usize) -> Vec<Column> {
        let (shown, rest) = self.archetypes.split_at(most.min(self.archetypes.len()));
        let names = |table: &Archetype| match &table.components[..] {
            [] => "no components".into(),
            all => Vec::from_iter(all.iter().map(|column| column.name)).join(", "),
        };
        let mut rows: Vec<_> = shown.chunks(1).map(|one| (names(&one[0]), one)).collect();
        rows.extend(
            (!rest.is_empty()).then(|| (format!("and {} smaller tables", rest.len()), rest)),
        );
        let mut table = Builder(&rows, Vec::new());
        let sum = |tables: &[Archetype], of: fn(&Archetype) -> u64| tables.iter().map(of).sum();
        table.column(Basis::Measured, "rows", |row| Some(Count(sum(row.1, |it| it.rows as u64))));
        table.column(Basis::Measured, "bytes", |row| Some(Bytes(sum(row.1, |it| it.bytes))));
        table.column(Basis::Measured, "padding", |row| {
            Some(Bytes(sum(row.1, |it| it.padding_bytes)))
        });
        table
            .column(Basis::Measured, "unused", |row| Some(Bytes(sum(row.1, |it| it.unused_bytes))));
        table.column(Basis::Text, "archetype", |row| Some(row.0.clone()));
        table.1
    }

    /// The `most` reasons with the longest waits.
    pub(crate) fn wait_table(&self, most: usize) -> Vec<Column> {
        let Some(timeline) = self.study.as_ref().map(|study| &study.timeline) else {
            return Vec::new();
        };
        let all_threads = timeline.frame_us * timeline.threads.len() as f32;
        let mut table = Builder(&timeline.waits[..most.min(timeline.waits.len())], Vec::new());
        table.column(Basis::Measured, "waited ms", |wait| Some(millis(wait.total_us)));
        table.column(Basis::Measured, "share", |wait| {
            Some(format!("{:.1}%", wait.total_us / all_threads * 100.0))
        });
        table.column(Basis::Text, "why threads waited", |wait| Some(wait.reason.clone()));
        table.1
    }

    /// A sentence for each system that was not wholly traced.
    pub(crate) fn untraced(&self) -> impl Iterator<Item = String> {
        let marked = self.systems.iter().filter(|cost| !cost.untraced.is_empty());
        marked.map(|cost| {
            format!("In `{}`, the model does not see {}.", cost.name, cost.untraced.join(" or "))
        })
    }

    /// What the modelled figures are of.
    pub(crate) fn setting(&self) -> Option<String> {
        let study = self.study.as_ref()?;
        let caches = study.caches.as_ref().map_or("unknown caches".into(), ToString::to_string);
        Some(format!(
            "The model is of tick {} on one core with {caches}. RAM's measured bandwidth is {:.1} GB/s.",
            study.tick, study.bandwidth_gb_per_s
        ))
    }
}
