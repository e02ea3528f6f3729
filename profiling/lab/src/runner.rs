//! Runs trials one after another inside a budget of time.
//!
//! Each trial gets its share of the time that is left, so what a quick one saves goes to the rest.
//! Its steps rise, and it stops before one that would overrun, judging by the last.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use linefill_profile::machine::Counters;

use crate::Error;
use crate::curves::Point;
use crate::experiment::{Listed, Trial};
use crate::report::{Outcome, Report, Tried};
use crate::setup::Setup;
use crate::step::{Step, pool};

const LONGEST_SAMPLING: Duration = Duration::from_millis(80);
/// The progress bar's units in one of a trial's expected seconds.
const TICKS: u64 = 1000;

struct Runner<'a> {
    setup: &'a Setup,
    counters: Option<Counters>,
    deadline: Option<Instant>,
    /// The expected seconds of the trials that have not ended.
    seconds_left: u32,
    bar: ProgressBar,
}

/// With no budget, it takes every step and as few samples as it can.
pub fn run(
    chosen: &[&'static Listed],
    setup: Setup,
    budget: Option<Duration>,
) -> Result<Report, Error> {
    // Kernels that would share their work out stay on this one thread, which the counters follow.
    pool(1)?.install(|| {
        let (started, mut notes) = (Instant::now(), setup.notes());
        let counters = Counters::open()
            .map_err(|cause| notes.push(format!("Misses are modelled and not measured: {cause}.")));
        let seconds_left = chosen.iter().flat_map(|it| it.experiment.trials).map(seconds).sum();
        let bar = match budget {
            Some(_) => progress_bar(u64::from(seconds_left) * TICKS),
            None => ProgressBar::hidden(),
        };
        let deadline = budget.map(|budget| started + budget);
        let mut runner =
            Runner { setup: &setup, counters: counters.ok(), deadline, seconds_left, bar };
        let outcomes: Result<_, _> = chosen.iter().map(|it| runner.experiment(it)).collect();
        runner.bar.finish_and_clear();
        Ok(Report { outcomes: outcomes?, setup, notes, seconds: started.elapsed().as_secs_f64() })
    })
}

fn seconds(trial: &Trial) -> u32 {
    trial.seconds.max(1)
}

/// It is drawn only between steps, so that it takes no time from them.
fn progress_bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed:>4} [{bar:30}] {percent:>3} % {wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
    ProgressBar::new(length).with_style(style)
}

impl Runner<'_> {
    fn experiment(&mut self, listed: &'static Listed) -> Result<Outcome, Error> {
        if self.deadline.is_some() && self.bar.is_hidden() {
            linefill_base::say!("running {}", listed.name);
        }
        let trials = listed.experiment.trials.iter().map(|trial| self.trial(listed.name, trial));
        Ok(Outcome { listed, trials: trials.collect::<Result<_, _>>()? })
    }

    fn trial(&mut self, name: &'static str, trial: &'static Trial) -> Result<Tried, Error> {
        let (steps, started) = ((trial.steps)(self.setup), Instant::now());
        let share = self.deadline.map(|deadline| {
            deadline.saturating_duration_since(started) * seconds(trial) / self.seconds_left
        });
        // A step has about four ways, and most of its time goes to making data and to the model.
        let sampling = share.unwrap_or_default() / 12 / steps.len().max(1) as u32;
        let sampling = sampling.min(LONGEST_SAMPLING);
        let (ticks, first_tick) = (u64::from(seconds(trial)) * TICKS, self.bar.position());

        let mut tried = Tried { trial, points: Vec::new(), left_out: Vec::new() };
        let mut expected = Duration::ZERO;
        for (index, &at) in steps.iter().enumerate() {
            if share.is_some_and(|share| started.elapsed() + expected >= share) {
                tried.left_out = steps[index..].to_vec();
                break;
            }
            self.bar.set_message(format!("{name}, {}", trial.across.phrase(at)));
            let began = Instant::now();
            let mut step =
                Step::new(self.setup, (at, trial.item), sampling, self.counters.as_mut());
            (trial.run)(&mut step, at);
            let points = step.finish()?;
            check_answers(name, trial, &points)?;

            let growth = match steps.get(index + 1) {
                Some(&next) if trial.across.grows() => next as f64 / at.max(1) as f64,
                _ => 1.0,
            };
            expected = next_step(began.elapsed(), sampling * points.len() as u32, growth);
            tried.points.extend(points);
            self.bar.set_position(first_tick + ticks * (index as u64 + 1) / steps.len() as u64);
        }
        self.bar.set_position(first_tick + ticks);
        self.seconds_left -= seconds(trial);
        Ok(tried)
    }
}

/// Sampling takes a fixed time, and the rest of a step grows with its data. Over a long jump the
/// rest is mostly overhead that does not grow, so growth counts only so far.
fn next_step(last: Duration, sampling: Duration, growth: f64) -> Duration {
    sampling + last.saturating_sub(sampling).mul_f64(growth.min(16.0))
}

fn check_answers(experiment: &'static str, trial: &Trial, points: &[Point]) -> Result<(), Error> {
    let mut answered = points.iter().filter(|point| point.answer.is_some());
    let Some(first) = answered.next() else { return Ok(()) };
    match answered.find(|other| other.answer != first.answer) {
        None => Ok(()),
        Some(second) => Err(Error::Disagreement {
            experiment,
            first: first.way.clone(),
            second: second.way.clone(),
            place: trial.across.phrase(first.at),
        }),
    }
}
