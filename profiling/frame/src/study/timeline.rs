//! What each thread did in one frame, and why it waited when it did nothing.
//!
//! Threads log only their zones. A wait's reason is read from what the others were doing at the time.

use std::time::Instant;

use linefill_base::probe::{self, Observer, Site, Work};
use linefill_ecs::Schedule;
use serde::Serialize;

/// A stretch shorter than this many microseconds is only a step between two others.
const BRIEF: f32 = 2.0;
const BETWEEN: &str = "between systems";

/// One thread's zones: when each began, and with `None`, when each ended.
pub(super) struct Log {
    events: Vec<(Instant, Option<Work>)>,
    /// For the thread that runs the frame, when that began and ended.
    frame: Option<[Instant; 2]>,
}

impl Observer for Log {
    fn enter(&mut self, work: Work) {
        self.events.push((Instant::now(), Some(work)));
    }

    fn leave(&mut self, _: Work) {
        self.events.push((Instant::now(), None));
    }
}

impl Log {
    pub fn of_every_thread<R>(frame: impl FnOnce() -> R) -> (Vec<Self>, R) {
        rayon::broadcast(|_| {
            probe::attach(Self { events: Vec::with_capacity(1 << 14), frame: None })
        });
        let (start, result, end) = (Instant::now(), frame(), Instant::now());
        let mut logs: Vec<Self> =
            rayon::broadcast(|_| probe::detach()).into_iter().flatten().collect();
        if let Some(log) = rayon::current_thread_index().and_then(|at| logs.get_mut(at)) {
            log.frame = Some([start, end]);
        }
        (logs, result)
    }
}

/// A time in which one thread did one thing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stretch {
    /// When it began, in microseconds from the frame's start.
    pub start_us: f32,
    /// When it ended.
    pub end_us: f32,
    /// The system that it worked on, or waited for.
    pub system: &'static str,
    /// Why it waited, if it did.
    pub wait: Option<String>,
}

/// All the waiting in a frame that had one reason.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Wait {
    /// The reason.
    pub reason: String,
    /// The time, summed over the threads, in microseconds.
    pub total_us: f32,
    /// The system that had only one thread, if that was the reason.
    #[serde(skip)]
    pub(crate) serial: Option<Site>,
}

/// One frame on every thread.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Timeline {
    /// The frame's length in microseconds.
    pub frame_us: f32,
    /// Each thread's stretches, from the frame's start to its end.
    pub threads: Vec<Vec<Stretch>>,
    /// The waits by reason, longest first.
    pub waits: Vec<Wait>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Works(Option<Site>),
    /// For a system that has one thread, and the innermost named zone that it is in.
    Serial(Site, Option<&'static str>),
    Waking(Option<Site>),
    LastChunks(Option<Site>),
    Gpu,
    Between,
}

#[derive(Default)]
struct Thread {
    zones: Vec<Work>,
    /// Whether it has taken a chunk since no thread had one.
    has_joined: bool,
    states: Vec<(f32, f32, State)>,
}

impl Thread {
    /// Its innermost system or chunk, and the innermost named zone in that.
    fn doing(&self) -> Option<(Work, Option<&'static str>)> {
        let at = self.zones.iter().rposition(|work| !matches!(work, Work::Named(_)))?;
        Some((
            self.zones[at],
            self.zones[at..].last().and_then(|work| match *work {
                Work::Named(name) => Some(name),
                _ => None,
            }),
        ))
    }

    fn note(&mut self, start: f32, end: f32, state: State) {
        match &mut self.states[..] {
            [.., last] if last.2 == state => last.1 = end,
            [.., before, last] if last.1 - last.0 < BRIEF => {
                before.1 = last.1;
                self.states.pop();
                self.note(start, end, state);
            }
            _ => self.states.push((start, end, state)),
        }
    }
}

/// What a thread is up to, given one chunk and one system that are running, if any are.
fn state(
    thread: &Thread,
    leads: bool,
    chunk: Option<Option<Site>>,
    serial: Option<State>,
) -> State {
    let for_chunks =
        |site| if thread.has_joined { State::LastChunks(site) } else { State::Waking(site) };
    match (thread.doing().map(|(work, _)| work), chunk) {
        (Some(Work::Chunk(site)), _) => State::Works(site),
        (Some(Work::System(site)), _) if site == Site::CPU_WAITS => State::Gpu,
        (Some(Work::System(site)), Some(other)) if other == Some(site) => State::LastChunks(other),
        (Some(Work::System(site)), _) => State::Works(Some(site)),
        (_, Some(site)) => for_chunks(site),
        (_, None) => serial.unwrap_or(if leads { State::Works(None) } else { State::Between }),
    }
}

impl Timeline {
    pub(super) fn new(logs: &[Log], schedules: &[&Schedule]) -> Self {
        let Some([start, end]) = logs.iter().find_map(|log| log.frame) else {
            return Self::default();
        };
        let micros = |time: Instant| (time.min(end) - start).as_nanos() as f32 / 1000.0;
        let mut events = Vec::new();
        for (thread, log) in logs.iter().enumerate() {
            events.extend(log.events.iter().map(|&(time, work)| (micros(time), thread, work)));
        }
        events.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut threads, mut since) =
            (Vec::from_iter(logs.iter().map(|_| Thread::default())), 0.0);
        for (time, at, work) in events.into_iter().chain([(micros(end), 0, None)]) {
            let mut doing = threads.iter().filter_map(Thread::doing);
            let chunk = doing.clone().find_map(|(work, _)| match work {
                Work::Chunk(site) => Some(site),
                _ => None,
            });
            let serial = doing.find_map(|(work, named)| match work {
                Work::System(site) if site == Site::CPU_WAITS => Some(State::Gpu),
                Work::System(site) => Some(State::Serial(site, named)),
                _ => None,
            });
            for (thread, log) in threads.iter_mut().zip(logs).filter(|_| time > since) {
                thread.has_joined &= chunk.is_some() || time - since < BRIEF;
                thread.note(since, time, state(thread, log.frame.is_some(), chunk, serial));
            }
            threads[at].has_joined |= matches!(work, Some(Work::Chunk(_)));
            match work {
                Some(work) => threads[at].zones.push(work),
                None => _ = threads[at].zones.pop(),
            }
            since = time;
        }
        let mut timeline = Self { frame_us: since, ..Self::default() };
        threads.iter().for_each(|thread| timeline.add(thread, schedules));
        timeline.waits.sort_by(|a, b| b.total_us.total_cmp(&a.total_us));
        timeline
    }

    fn add(&mut self, thread: &Thread, schedules: &[&Schedule]) {
        let mut stretches = Vec::new();
        for &(start_us, end_us, state) in &thread.states {
            let (system, wait) = explain(state, schedules);
            if let Some(reason) = &wait {
                let serial = if let State::Serial(site, _) = state { Some(site) } else { None };
                match self.waits.iter_mut().find(|wait| wait.reason == *reason) {
                    Some(wait) => wait.total_us += end_us - start_us,
                    None => self.waits.push(Wait {
                        reason: reason.clone(),
                        total_us: end_us - start_us,
                        serial,
                    }),
                }
            }
            stretches.push(Stretch { start_us, end_us, system, wait });
        }
        self.threads.push(stretches);
    }
}

fn explain(state: State, schedules: &[&Schedule]) -> (&'static str, Option<String>) {
    let name = |site: Option<Site>| site.map_or(BETWEEN, Site::name);
    let (site, reason) = match state {
        State::Works(site) => return (name(site), None),
        State::Serial(site, named) => {
            let place = named.map(|named| format!(" in `{named}`")).unwrap_or_default();
            let next =
                held_back(site, schedules).unwrap_or("what follows needs its results".into());
            (Some(site), format!("`{}` has one thread{place}, and {next}", site.name()))
        }
        State::Waking(site) => {
            (site, format!("the thread has not yet woken to share `{}`", name(site)))
        }
        State::LastChunks(site) => {
            (site, format!("other threads have the last chunks of `{}`", name(site)))
        }
        State::Gpu => (Some(Site::CPU_WAITS), "the GPU or the display is not ready".into()),
        State::Between => (None, "the frame's own thread is between systems".into()),
    };
    (name(site), Some(reason))
}

/// Why the first system after this one that does not overlap it cannot start.
fn held_back(site: Site, schedules: &[&Schedule]) -> Option<String> {
    schedules.iter().find_map(|schedule| {
        let at = schedule.timings().position(|timing| timing.site == site)?;
        let mut later = schedule.timings().enumerate().skip(at + 1);
        later.find_map(|(next, timing)| {
            let apart = schedule.why_apart_at(at, next).filter(|_| timing.time.is_some())?;
            Some(format!("`{}` is next: {apart}", timing.site.name()))
        })
    })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use linefill_ecs::{IntoSystem, Res, ResMut, Resource, World};

    use super::*;

    #[derive(Resource)]
    struct Wind(f32);

    #[test]
    fn each_wait_gets_the_reason_that_the_other_threads_show() {
        let (mut world, mut schedule) = (World::new(), Schedule::new());
        world.insert_resource(Wind(0.0));
        schedule.add((|mut wind: ResMut<Wind>| wind.0 += 1.0).named("blow"));
        schedule.add((|_: Res<Wind>| {}).named("sail")).run(&mut world);
        let [blow, sail] = [0, 1].map(|at| schedule.timings().nth(at).unwrap().site);
        let start = Instant::now();
        let at = |micros| start + Duration::from_micros(micros);
        let log = |events: &[(u64, Option<Work>)], frame| Log {
            events: events.iter().map(|&(micros, work)| (at(micros), work)).collect(),
            frame,
        };
        let ([blow, sail, gpu], chunk) = (
            [blow, sail, Site::CPU_WAITS].map(|site| Some(Work::System(site))),
            Some(Work::Chunk(Some(sail))),
        );
        let leader = [
            (10, blow),
            (100, None),
            (100, sail),
            (101, chunk),
            (200, None),
            (201, chunk),
            (300, None),
            (350, None),
            (350, gpu),
            (400, None),
        ];
        let logs = [log(&leader, Some([start, at(400)])), log(&[(130, chunk), (350, None)], None)];
        let timeline = Timeline::new(&logs, &[&schedule]);
        let waits = timeline.waits.iter().map(|wait| (wait.total_us, wait.reason.as_str()));
        assert_eq!(
            Vec::from_iter(waits),
            [
                (100.0, "the GPU or the display is not ready"),
                (
                    91.0,
                    "`blow` has one thread, and `sail` is next: `blow` takes `ResMut<Wind>` and `sail` takes `Res<Wind>`"
                ),
                (50.0, "other threads have the last chunks of `sail`"),
                (29.0, "the thread has not yet woken to share `sail`"),
                (10.0, "the frame's own thread is between systems"),
            ]
        );
        let leader = timeline.threads[0].iter().map(|it| (it.end_us, it.system, it.wait.is_some()));
        let expected = [
            (10.0, BETWEEN, false),
            (100.0, "blow", false),
            (300.0, "sail", false),
            (350.0, "sail", true),
        ];
        assert_eq!(Vec::from_iter(leader)[..4], expected);
    }
}
