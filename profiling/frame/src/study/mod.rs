//! Watches a few frames closely. They are the app's own frames, so nothing is run twice.
//!
//! The first are logged on every thread, and the one of median length makes the timeline. The next
//! run on one thread, which changes no result: one under the hardware counters, and two under the
//! cache model, of which the first only fills it. The last let the threads and the GPU recover.

mod ledger;
mod timeline;

use linefill_base::probe::{self, Site};
use linefill_ecs::Schedule;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub(crate) use ledger::Reached;
pub use timeline::{Stretch, Timeline, Wait};

use crate::machine::{Counters, Counts, memory_bandwidth};
use crate::{CacheModel, Caches, Profiler};
use ledger::{FILLED, Ledger, Modeller};
use timeline::Log;

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Log,
    Count,
    Fill,
    Trace,
    Recover,
}

const TURNS: [Turn; 10] = {
    use Turn::*;
    [Log, Log, Log, Log, Log, Count, Fill, Trace, Recover, Recover]
};

/// What a study found.
#[derive(Default)]
pub(crate) struct Findings {
    pub tick: u64,
    pub is_one_tick: bool,
    /// The first and last tick whose times were left out.
    pub untimed: [u64; 2],
    pub caches: Option<Caches>,
    pub caches_were_given: bool,
    pub threads: usize,
    /// In bytes a second.
    pub bandwidth: f64,
    pub timeline: Timeline,
    /// Each system's recent median when the study began to slow it, in microseconds.
    pub times: Vec<(Site, f32)>,
    pub counts: Vec<(Site, Counts)>,
    pub why_no_counts: Option<String>,
    pub reached: Vec<(Site, Reached)>,
    /// The systems that a run condition stopped in the traced frame.
    pub skipped: Vec<Site>,
}

/// A close look at [`FRAMES`](Self::FRAMES) frames in a row, each of one tick.
pub struct Study {
    frames: usize,
    is_cold: bool,
    findings: Findings,
    logs: Vec<Log>,
    timelines: Vec<Timeline>,
    /// One thread, which holds the observer from frame to frame.
    alone: ThreadPool,
}

impl Study {
    /// How many frames it takes. Half of them are left out of the profiler's times.
    pub const FRAMES: u64 = TURNS.len() as u64;

    /// A study that models these caches, or else the machine's. It fails if no thread can be started.
    pub fn new(caches: Option<Caches>) -> std::io::Result<Self> {
        let alone = ThreadPoolBuilder::new().num_threads(1).thread_name(|_| "study".into()).build();
        let findings = Findings {
            caches_were_given: caches.is_some(),
            caches: caches.or_else(Caches::detect),
            ..Findings::default()
        };
        let (frames, is_cold, logs, timelines) = Default::default();
        Ok(Self {
            frames,
            is_cold,
            findings,
            logs,
            timelines,
            alone: alone.map_err(std::io::Error::other)?,
        })
    }

    /// Says that every frame is the same tick, and whether its caches are emptied first.
    pub fn of_one_tick(&mut self, is_cold: bool) {
        (self.findings.is_one_tick, self.is_cold) = (true, is_cold);
    }

    /// Whether it has had all its frames.
    pub fn is_done(&self) -> bool {
        self.frames == TURNS.len()
    }

    pub(crate) fn findings(&self) -> Option<&Findings> {
        self.is_done().then_some(&self.findings)
    }

    /// Readies the profiler for the next frame, which has this tick.
    pub fn before_frame(&mut self, profiler: &mut Profiler, tick: u64) {
        self.findings.untimed[1] = tick;
        match TURNS.get(self.frames) {
            Some(Turn::Count) => {
                self.findings.untimed[0] = tick;
                let recent = profiler.entries.iter().map(|it| (it.site, it.series.recent_us()));
                (self.findings.times, profiler.is_paused) = (recent.collect(), true);
            }
            Some(Turn::Trace) => self.findings.tick = tick,
            _ => {}
        }
    }

    /// Runs the frame. It must be called on a thread of the rayon pool that frames use.
    pub fn frame<R: Send>(&mut self, frame: impl FnOnce() -> R + Send) -> R {
        let findings = &mut self.findings;
        match TURNS.get(self.frames) {
            Some(Turn::Log) => {
                let result;
                (self.logs, result) = Log::of_every_thread(frame);
                result
            }
            Some(Turn::Count) => self.alone.install(|| match Counters::open() {
                Ok(counters) => {
                    let (ledger, result) = probe::observe(Ledger::new(counters), frame);
                    findings.counts = ledger.entries;
                    result
                }
                Err(reason) => {
                    findings.why_no_counts = Some(reason);
                    frame()
                }
            }),
            Some(Turn::Fill) => self.alone.install(|| {
                probe::attach(Modeller::new(CacheModel::new(findings.caches.as_ref())));
                frame()
            }),
            Some(Turn::Trace) => self.alone.install(|| {
                match self.is_cold {
                    true => probe::attach(Modeller::new(CacheModel::new(findings.caches.as_ref()))),
                    false => drop(FILLED.zone()),
                }
                let result = frame();
                findings.reached = probe::detach().map(Modeller::finish).unwrap_or_default();
                result
            }),
            Some(Turn::Recover) | None => frame(),
        }
    }

    /// Ends the frame. The schedules that it ran explain why threads waited.
    pub fn after_frame(&mut self, profiler: &mut Profiler, schedules: &[&Schedule]) {
        match TURNS.get(self.frames) {
            Some(Turn::Log) => self.timelines.push(Timeline::new(&self.logs, schedules)),
            Some(Turn::Trace) => {
                self.timelines.sort_by(|a, b| a.frame_us.total_cmp(&b.frame_us));
                self.findings.timeline = self.timelines.swap_remove(self.timelines.len() / 2);
                let skipped =
                    schedules.iter().flat_map(|it| it.timings()).filter(|it| it.time.is_none());
                self.findings.skipped = skipped.map(|timing| timing.site).collect();
                self.findings.threads = rayon::current_num_threads();
                self.findings.bandwidth = memory_bandwidth();
            }
            Some(_) => {}
            None => return,
        }
        self.frames += 1;
        profiler.is_paused &= !self.is_done();
    }
}

/// A study that is cut short must not leave every query on its slow path.
impl Drop for Study {
    fn drop(&mut self) {
        self.alone.install(probe::detach::<Modeller>);
    }
}
