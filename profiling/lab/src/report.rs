//! All that a run of the lab found, and its summary for a terminal.

use std::fmt;

use crate::curves::{Curves, Point};
use crate::experiment::{Listed, Trial};
use crate::setup::Setup;

pub struct Report {
    pub setup: Setup,
    pub seconds: f64,
    /// About the machine, and so about every experiment.
    pub notes: Vec<String>,
    pub outcomes: Vec<Outcome>,
}

pub struct Outcome {
    pub listed: &'static Listed,
    pub trials: Vec<Tried>,
}

pub struct Tried {
    pub trial: &'static Trial,
    pub points: Vec<Point>,
    /// The steps that there was no time for.
    pub left_out: Vec<usize>,
}

impl Tried {
    pub fn curves<'a>(&'a self, setup: &'a Setup) -> Curves<'a> {
        Curves { setup, trial: self.trial, points: &self.points }
    }

    /// What a reader should know before trusting this trial.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(&first) = self.left_out.first() {
            let first = self.trial.across.phrase(first);
            notes.push(format!("Time ran out before the step {first}. Run this experiment alone, or raise `--seconds`."));
        } else if self.points.is_empty() {
            notes.push("The flags left this trial no step to take.".into());
        }
        let (noisy, all) =
            (self.points.iter().filter(|it| it.ns.is_noisy()).count(), self.points.len());
        if noisy * 5 > all {
            notes.push(format!("The machine was noisy: at {noisy} of {all} points the samples spread over more than a fifth of their median. Close other programs and run it again."));
        }
        notes
    }
}

impl fmt::Display for Report {
    /// The first sentence of each explanation, and every note.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Outcome { listed, trials } in &self.outcomes {
            writeln!(f, "{}: {}", listed.name, listed.experiment.title)?;
            for tried in trials {
                if let Some(paragraph) = tried.curves(&self.setup).explanation().first() {
                    let sentence = paragraph.split_inclusive(". ").next().unwrap_or_default();
                    writeln!(f, "  {}", sentence.trim_end().replace('*', "\""))?;
                }
                tried.notes().iter().try_for_each(|note| writeln!(f, "  note: {note}"))?;
            }
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "note: {note}"))
    }
}
