//! Runs systems as if one after another, overlapping those that cannot affect each other.
//!
//! Each system joins the first wave after every earlier system that it clashes with. A wave goes to
//! the thread pool only if its measured times say that overlapping would pay for the trip, so the
//! clock decides where a system runs and never what it computes.

use std::time::{Duration, Instant};

use linefill_base::StateHasher;
use linefill_base::probe::{self, Site};

use super::function::Work;
use super::local::Claim;
use super::plan::{Entry, Wave, plan};
use super::{Context, IntoSystem, Owner, System};
use crate::World;

/// Waking another thread costs about half of this.
pub(super) const WORTH_OVERLAPPING: Duration = Duration::from_micros(20);
/// Reading the clock costs more than a tiny system does, so it is read on one run in this many.
const RUNS_PER_TIMING: u64 = 64;

/// A part of a tick. Lower phases run first, and commands are applied at the end of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Phase(pub i32);

impl Phase {
    /// Before the rules: input and bookkeeping.
    pub const EARLY: Self = Self(-1000);
    /// The game's rules. Systems go here unless told otherwise.
    pub const UPDATE: Self = Self(0);
    /// Movement and collisions.
    pub const PHYSICS: Self = Self(1000);
    /// After physics: reactions, and animation state.
    pub const LATE: Self = Self(2000);
}

/// What has just happened in a [watched](Schedule::run_watched) run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step<'a> {
    /// The system of this name had its turn.
    System(&'a str),
    /// The commands of the system of this name were applied.
    Commands(&'a str),
    /// A [`State`](super::State) changed.
    StateChange,
}

/// What a profiler learns of one system.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Timing<'a> {
    /// Its name, and what its zones know it by.
    pub site: Site,
    /// Its time, with that of applying its commands; `None` if a run condition stopped it.
    pub time: Option<Duration>,
    /// The memory that it can reach and that no query describes to a trace.
    pub untraced: &'a [String],
}

type Watch<'a> = Option<&'a mut dyn FnMut(Step<'_>, &World)>;

/// Systems, ordered by phase and then by when they were added, unless they ask for another order.
#[derive(Default)]
pub struct Schedule {
    name: String,
    /// In order of phase and wave once `waves` is built.
    pub(super) entries: Vec<Entry>,
    pub(super) waves: Vec<Wave>,
    /// Present once a system keeps something in the world.
    claim: Option<Claim>,
    /// What event queues know this schedule by. It is the same in every process.
    key: u64,
    runs: u64,
    always_timed: bool,
}

impl Schedule {
    /// A schedule with no systems.
    pub fn new() -> Self {
        Self::default()
    }

    /// A schedule with no systems, for a world that others run on too.
    ///
    /// A world files locals and event cursors under the schedule's name, and counts ticks by it.
    pub fn named(name: impl Into<String>) -> Self {
        let name = name.into();
        let mut hasher = StateHasher::new();
        hasher.text(&name);
        Self { name, key: hasher.finish(), ..Self::default() }
    }

    /// Adds a system after the others of its phase.
    ///
    /// Panics, naming both, if two of its parameters could reach the same data and one writes it.
    #[track_caller]
    pub fn add<Params>(&mut self, system: impl IntoSystem<Params>) -> &mut Self {
        let system = system.into_system();
        if system.access.remembers {
            self.claim.get_or_insert_default();
        }
        let namesakes = self.entries.iter().filter(|entry| entry.system.name == system.name);
        let namesakes = namesakes.count();
        let owner = format!("{}/{}#{namesakes}", self.name, system.name);
        let site = Site::new(&system.name, namesakes);
        self.entries.push(Entry::new(system, owner, self.entries.len(), site));
        self.waves.clear();
        self
    }

    /// Runs every system once, on the current rayon pool.
    ///
    /// Panics if [`before`](IntoSystem::before) and [`after`](IntoSystem::after) form a cycle,
    /// contradict the phases, or name a system that was not added.
    pub fn run(&mut self, world: &mut World) {
        self.run_all(world, None, None);
    }

    /// As [`run`](Self::run), with a second world for [`Source`](super::Source) parameters to read.
    pub fn run_beside(&mut self, world: &mut World, source: &World) {
        self.run_all(world, Some(source), None);
    }

    /// As [`run`](Self::run), but one system at a time, showing the world to `watch` after each step.
    pub fn run_watched(&mut self, world: &mut World, mut watch: impl FnMut(Step<'_>, &World)) {
        self.run_all(world, None, Some(&mut watch));
    }

    /// [Registers](World::register) every component and resource that its systems' parameters name.
    pub fn register_types(&self, world: &mut World) {
        let types = self.entries.iter().flat_map(|entry| &entry.system.access.types);
        types.for_each(|register| register(world));
    }

    /// Each system's name, in the order that they start. Panics as [`run`](Self::run) does.
    pub fn names(&mut self) -> impl Iterator<Item = &str> {
        self.plan_if_changed();
        self.entries.iter().map(|entry| entry.system.name.as_str())
    }

    /// Times every run rather than one in 64, for a profiler to read [`timings`](Self::timings).
    #[doc(hidden)]
    pub fn time_every_run(&mut self, on: bool) {
        self.always_timed = on;
    }

    /// Each system in the last timed run, in the order that they start.
    pub fn timings(&self) -> impl Iterator<Item = Timing<'_>> {
        self.entries.iter().map(|entry| Timing {
            site: entry.site,
            time: entry.was_due.then_some(entry.last + entry.applying),
            untraced: &entry.system.access.untraced,
        })
    }

    #[inline]
    pub(super) fn plan_if_changed(&mut self) {
        if self.waves.is_empty() {
            self.runs = 0;
            self.waves = plan(&mut self.entries);
        }
    }

    fn run_all(&mut self, world: &mut World, source: Option<&World>, mut watch: Watch) {
        self.plan_if_changed();
        if let Some(claim) = &self.claim {
            world.resources.claims.stake(&self.name, claim);
        }
        let timed =
            probe::tracy::ON || self.always_timed || self.runs.is_multiple_of(RUNS_PER_TIMING);
        self.runs += 1;
        let state_changes = world.resources.begin_run(self.key);
        let exits = self.waves.iter().take_while(|wave| wave.exits).count();
        let (exits, rest) = self.waves.split_at_mut(exits);
        run_waves(exits, &mut self.entries, world, source, timed, &mut watch);
        for change in state_changes {
            change(world);
            show(&mut watch, Step::StateChange, world);
        }
        run_waves(rest, &mut self.entries, world, source, timed, &mut watch);
    }
}

#[inline(always)]
fn show(watch: &mut Watch, step: Step<'_>, world: &World) {
    if let Some(watch) = watch {
        watch(step, world);
    }
}

fn run_waves(
    waves: &mut [Wave],
    all: &mut [Entry],
    world: &mut World,
    source: Option<&World>,
    timed: bool,
    watch: &mut Watch,
) {
    for wave in waves {
        let entries = &mut all[wave.entries.clone()];
        if wave.remembers {
            prepare(entries, world);
        }
        if wave.exclusive {
            run_exclusive(&mut entries[0], world, source, timed);
            show(watch, Step::System(&entries[0].system.name), world);
        } else if watch.is_some() {
            for entry in entries.iter_mut() {
                // SAFETY: it was just prepared, and has the world to itself.
                unsafe { run_one(entry, world, source, timed) };
                show(watch, Step::System(&entry.system.name), world);
            }
        } else if wave.overlaps {
            // SAFETY: `&mut World` excludes outside borrows, a wave that overlaps is not serial so
            // none of its systems clash, and they were just prepared.
            unsafe { run_together(entries, world, source, timed) };
        } else {
            // SAFETY: they were just prepared, and each has the world to itself in turn.
            entries.iter_mut().for_each(|entry| unsafe { run_one(entry, world, source, timed) });
        }
        if timed {
            wave.overlaps = !wave.serial && saving(entries) > WORTH_OVERLAPPING;
        }
        for &index in &wave.then_apply {
            let Entry { system, site, applying, .. } = &mut all[index];
            if let Work::Shared(body) = &mut system.work {
                match timed {
                    true => ((), *applying) = time(*site, || body.apply(world)),
                    false => body.apply(world),
                }
                show(watch, Step::Commands(&system.name), world);
            }
        }
    }
}

/// The most that overlapping these systems could have saved when they were last timed.
pub(super) fn saving(entries: &[Entry]) -> Duration {
    let times = entries.iter().map(|entry| entry.last);
    times.clone().sum::<Duration>() - times.max().unwrap_or_default()
}

/// Done before every wave, since any command or exclusive system may have restored the world.
#[inline(never)]
fn prepare(entries: &mut [Entry], world: &mut World) {
    for Entry { system, owner, .. } in entries {
        if system.access.remembers {
            let mut owner = Owner::new(owner);
            if let Work::Shared(body) = &mut system.work {
                body.prepare(world, &mut owner);
            }
            system.conditions.iter_mut().for_each(|test| test.prepare(world, &mut owner));
        }
    }
}

#[inline(never)]
fn time<R>(site: Site, work: impl FnOnce() -> R) -> (R, Duration) {
    let (_zone, started) = (site.zone(), Instant::now());
    (work(), started.elapsed())
}

/// Gives a system its turn. `run` returns whether it was due.
#[inline(always)]
fn take_turn(entry: &mut Entry, timed: bool, run: impl FnOnce(&mut System) -> bool) {
    match timed {
        true => (entry.was_due, entry.last) = time(entry.site, || run(&mut entry.system)),
        false => _ = run(&mut entry.system),
    }
}

#[inline(never)]
fn run_exclusive(entry: &mut Entry, world: &mut World, source: Option<&World>, timed: bool) {
    take_turn(entry, timed, |system| {
        let context = Context { world, home: world, source, system: &system.name };
        // SAFETY: `&mut World` excludes every other borrow, and the wave was just prepared.
        let due = system.conditions.iter_mut().all(|test| unsafe { test.run(context) });
        if due && let Work::Exclusive(body) = &mut system.work {
            body(world);
        }
        due
    });
}

/// # Safety
/// The systems do not clash, they were just prepared, and nothing else is using `world`.
unsafe fn run_together(entries: &mut [Entry], world: &World, source: Option<&World>, timed: bool) {
    if let [entry] = entries {
        // SAFETY: as the caller promises.
        return unsafe { run_one(entry, world, source, timed) };
    }
    let (left, right) = entries.split_at_mut(entries.len() / 2);
    // SAFETY: the caller's promise covers both halves.
    let run = |half| unsafe { run_together(half, world, source, timed) };
    rayon::join(|| run(left), || run(right));
}

/// # Safety
/// The system was just prepared, and nothing that is using `world` clashes with it.
#[inline(always)]
unsafe fn run_one(entry: &mut Entry, world: &World, source: Option<&World>, timed: bool) {
    take_turn(
        entry,
        timed,
        #[inline(always)]
        move |system| {
            let context = Context { world, home: world, source, system: &system.name };
            // SAFETY: the system's access includes its conditions', and each is over before the next step.
            unsafe {
                let due = system.conditions.iter_mut().all(|test| test.run(context));
                if due && let Work::Shared(body) = &mut system.work {
                    body.run(context);
                }
                due
            }
        },
    );
}
