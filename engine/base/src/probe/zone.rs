//! Stretches of one thread's time: a system, a named part of one, or a chunk of a parallel loop.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::panic::Location;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use super::observer::{OBSERVED, with_attached};

thread_local! {
    /// The system that this thread is working for.
    static SYSTEM: Cell<Option<Site>> = const { Cell::new(None) };
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Described {
    name: String,
    location: &'static Location<'static>,
    namesakes: usize,
}

/// A system, or a step of the frame that reports count as one.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Site {
    name: &'static str,
    described: Option<&'static Described>,
}

impl Site {
    /// The system of this name that the caller's line adds, after so many others of that name. Each
    /// that differs is made once, and never freed.
    #[track_caller]
    pub fn new(name: &str, namesakes: usize) -> Self {
        static MADE: Mutex<BTreeSet<&Described>> = Mutex::new(BTreeSet::new());
        let described = Described { name: name.into(), location: Location::caller(), namesakes };
        let mut made = MADE.lock().expect("never poisoned");
        let described = made.get(&described).copied().unwrap_or_else(|| {
            let described = Box::leak(Box::new(described));
            made.insert(described);
            described
        });
        Self { name: &described.name, described: Some(described) }
    }

    /// A step of the frame, which is known by its name alone.
    pub const fn step(name: &'static str) -> Self {
        Self { name, described: None }
    }

    /// The step in which the CPU waits for the GPU or the display.
    pub const CPU_WAITS: Self = Self::step("cpu_waits");

    /// Its name.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Begins one run of it.
    #[inline(always)]
    #[track_caller]
    pub fn zone(self) -> Zone {
        Zone::new(Work::System(self), self.described.map_or(Location::caller(), |it| it.location))
    }
}

impl PartialEq for Site {
    fn eq(&self, other: &Self) -> bool {
        match (self.described, other.described) {
            (None, None) => self.name == other.name,
            (ours, theirs) => ours.map(std::ptr::from_ref) == theirs.map(std::ptr::from_ref),
        }
    }
}

/// What a zone covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    /// A whole system.
    System(Site),
    /// One task of a parallel loop, which this system started.
    Chunk(Option<Site>),
    /// A kernel, or whatever else was given a [`zone`].
    Named(&'static str),
}

/// Lasts until it is dropped.
#[must_use = "a zone ends when it is dropped: keep it with `let _zone = ...`"]
pub struct Zone(#[expect(dead_code, reason = "only dropping it matters")] Option<Open>);

struct Open {
    work: Work,
    outer: Option<Site>,
    #[cfg(feature = "tracy")]
    _span: Option<tracy_client::Span>,
    on_this_thread: PhantomData<*const ()>,
}

#[inline(always)]
fn is_on() -> bool {
    super::tracy::ON || OBSERVED.load(Relaxed) != 0
}

impl Zone {
    #[inline(always)]
    fn new(work: Work, location: &'static Location) -> Self {
        Self(is_on().then(|| open(work, location)))
    }
}

#[cold]
fn open(work: Work, _location: &'static Location) -> Open {
    let outer = SYSTEM.get();
    SYSTEM.set(match work {
        Work::System(site) => Some(site),
        Work::Chunk(site) => site,
        Work::Named(_) => outer,
    });
    with_attached(|trace| trace.enter(work));
    Open {
        work,
        outer,
        #[cfg(feature = "tracy")]
        _span: super::tracy::span(work, _location),
        on_this_thread: PhantomData,
    }
}

impl Drop for Open {
    #[cold]
    fn drop(&mut self) {
        SYSTEM.set(self.outer);
        with_attached(|trace| trace.leave(self.work));
    }
}

/// Names the rest of a block, for Tracy and for the timeline of threads.
///
/// ```
/// let _zone = linefill_base::probe::zone("pathfinding");
/// ```
#[inline(always)]
#[track_caller]
pub fn zone(name: &'static str) -> Zone {
    Zone::new(Work::Named(name), Location::caller())
}

/// Carries the running system's name to the threads that take a parallel loop's tasks.
#[derive(Clone, Copy)]
pub struct Chunks(Option<Site>);

/// Call this before a parallel loop, and [`Chunks::zone`] in each of its tasks. A query's parallel
/// forms do so themselves.
#[inline(always)]
pub fn chunks() -> Chunks {
    #[cold]
    fn system() -> Option<Site> {
        SYSTEM.get()
    }
    Chunks(if is_on() { system() } else { None })
}

impl Chunks {
    /// Begins one task.
    #[inline(always)]
    #[track_caller]
    pub fn zone(self) -> Zone {
        Zone::new(Work::Chunk(self.0), Location::caller())
    }
}
