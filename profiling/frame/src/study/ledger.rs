//! Observers of one thread that put what they count down to the system that is running.

use linefill_base::probe::{Access, Claim, Observer, Site, Visit, Work};

use crate::machine::{Counters, Counts};
use crate::{CacheModel, MemoryTraffic};

/// Marks the end of the frame that only fills the model.
pub(super) const FILLED: Site = Site::step("the cache model is full");

fn entry<T>(entries: &mut Vec<(Site, T)>, site: Site, first: impl FnOnce() -> T) -> &mut T {
    let at = entries.iter().rposition(|(known, _)| *known == site).unwrap_or_else(|| {
        entries.push((site, first()));
        entries.len() - 1
    });
    &mut entries[at].1
}

/// Hardware counts by system.
pub(super) struct Ledger {
    counters: Counters,
    /// The counts at the start of each system that is running.
    starts: Vec<Counts>,
    pub entries: Vec<(Site, Counts)>,
}

impl Ledger {
    pub fn new(counters: Counters) -> Self {
        Self { counters, starts: Vec::with_capacity(8), entries: Vec::new() }
    }
}

impl Observer for Ledger {
    fn enter(&mut self, work: Work) {
        if let Work::System(_) = work {
            self.starts.push(self.counters.read());
        }
    }

    fn leave(&mut self, work: Work) {
        if let Work::System(site) = work
            && let Some(start) = self.starts.pop()
        {
            let counted = self.counters.read() - start;
            let total = entry(&mut self.entries, site, || Counts::of([Some(0); 5]));
            *total = *total + counted;
        }
    }
}

/// What the hook heard from one system.
#[derive(Clone, Debug, Default)]
pub(crate) struct Reached {
    pub traffic: MemoryTraffic,
    /// All the rows that it went through, and how many of them it looked up by id.
    pub rows: u64,
    pub lookups: u64,
    /// The rows and tables of the query that had most tables.
    pub most_split: (usize, usize),
    /// Whether it, or a kernel that it called, described accesses beside its queries'.
    pub describes_itself: bool,
    pub claims: Vec<Claim>,
    /// Whether its bytes were over twice or under half of those of the frame before.
    pub is_unsteady: bool,
}

/// Modelled traffic by system.
pub(super) struct Modeller {
    model: CacheModel,
    running: Vec<Site>,
    entries: Vec<(Site, Reached)>,
    /// Those of the frame that filled the model.
    earlier: Vec<(Site, Reached)>,
}

impl Modeller {
    pub fn new(model: CacheModel) -> Self {
        Self { model, running: Vec::new(), entries: Vec::new(), earlier: Vec::new() }
    }

    pub fn finish(mut self) -> Vec<(Site, Reached)> {
        for (site, now) in &mut self.entries {
            let Some((_, before)) = self.earlier.iter().find(|it| it.0 == *site) else { continue };
            let [before, after] =
                [before, &*now].map(|it| it.traffic.bytes_read + it.traffic.bytes_written);
            now.is_unsteady = before.max(after) > 2 * before.min(after);
        }
        self.entries
    }

    /// A schedule that a system runs is part of that system.
    fn current(&mut self) -> Option<&mut Reached> {
        Some(entry(&mut self.entries, *self.running.first()?, Reached::default))
    }
}

impl Observer for Modeller {
    fn traces(&self) -> bool {
        true
    }

    fn enter(&mut self, work: Work) {
        if let Work::System(site) = work {
            if self.running.is_empty() {
                self.model.take();
            }
            self.running.push(site);
        }
    }

    fn leave(&mut self, work: Work) {
        let Work::System(site) = work else { return };
        if self.running.len() == 1 {
            let traffic = self.model.take();
            self.current().into_iter().for_each(|reached| reached.traffic.add(&traffic));
        }
        self.running.pop();
        if site == FILLED {
            self.earlier = std::mem::take(&mut self.entries);
        }
    }

    fn visit(&mut self, visit: Visit) {
        let Some(reached) = self.current() else { return };
        match visit {
            Visit::Tables { rows, tables } => {
                reached.rows += rows as u64;
                if tables > reached.most_split.1 {
                    reached.most_split = (rows, tables);
                }
            }
            Visit::ById => {
                (reached.rows, reached.lookups) = (reached.rows + 1, reached.lookups + 1)
            }
            Visit::Items(items) => reached.rows += items as u64,
        }
    }

    fn access(&mut self, access: Access) {
        self.model.access(access);
        if let Some(reached) = self.current() {
            reached.describes_itself |= !access.by_query;
        }
    }

    fn claim(&mut self, claim: Claim) {
        if let Some(reached) = self.current().filter(|reached| !reached.claims.contains(&claim)) {
            reached.claims.push(claim);
        }
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use linefill_base::probe;
    use perf_event::Builder;
    use perf_event::events::Software;

    use super::*;

    /// The system's own counters are read as the hardware's are, and virtual machines have them.
    #[test]
    fn counts_go_to_the_system_that_caused_them() {
        const PAGES: usize = 100;
        let [clock, faults] = [Software::TASK_CLOCK, Software::PAGE_FAULTS].map(Builder::new);
        let counters =
            match Counters::of([clock.clone(), faults, clock.clone(), clock.clone(), clock]) {
                Ok(counters) => counters,
                Err(reason) => return eprintln!("not checked: {reason}"),
            };
        // Far enough apart for each to have a page of its own, however large pages are.
        let mut fresh = vec![0u8; PAGES << 21];
        let (ledger, ()) = probe::observe(Ledger::new(counters), || {
            for half in fresh.chunks_mut(PAGES << 20) {
                drop(Site::step("rest").zone());
                let _zone = Site::step("touch").zone();
                half.chunks_mut(1 << 21)
                    .for_each(|page| *std::hint::black_box(&mut page[1 << 20]) = 1);
            }
        });
        let [rest, touch] = [0, 1].map(|at| ledger.entries[at].1.all()[1].unwrap() as usize);
        assert!(rest < 5 && (PAGES..PAGES + 5).contains(&touch), "{rest} and {touch}");
    }
}
