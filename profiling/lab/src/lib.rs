//! Experiments that show what caches, branches, SIMD and threads do on the machine that runs them.
//!
//! An experiment is one file in `experiments/`. It times a few ways to do the same work, feeds the
//! same work to the cache model, and has its explanation written from what was measured.
//! `docs/cache.md` shows how to add one.
//!
//! This crate is a part of the `linefill` program, and its items may change in any release.
#![forbid(unsafe_code)]

mod curves;
mod drawing;
mod experiment;
mod experiments;
mod files;
mod options;
mod page;
mod report;
mod runner;
mod setup;
mod step;
mod words;

use std::path::PathBuf;
use std::time::Duration;

pub use options::Options;

/// Why the lab has no page to show.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file or its folder could not be written.
    #[error("cannot write {}: {source}; choose another folder with --out", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: std::io::Error,
    },
    /// Two ways that should do the same work gave different answers.
    #[error(
        "{experiment}: {first:?} and {second:?} gave different answers {place}, so their times cannot be compared; check that they do the same work"
    )]
    Disagreement {
        /// The experiment's name.
        experiment: &'static str,
        /// The first way that gave an answer.
        first: String,
        /// A way that gave another.
        second: String,
        /// The step of the trial, in words.
        place: String,
    },
    /// The system refused to start a thread.
    #[error("cannot start a thread: {0}; try a lower --threads")]
    Thread(String),
}

/// Runs the experiments and writes their files, or lists them. Returns the text for standard output.
pub fn run(options: &Options) -> Result<String, Error> {
    if options.list {
        let line = |it: &experiment::Listed| format!("{:<12}{}\n", it.name, it.experiment.title);
        return Ok(experiments::ALL.iter().map(line).collect());
    }
    let is_chosen = |name: &str| {
        options.experiments.is_empty() || options.experiments.iter().any(|chosen| chosen == name)
    };
    let chosen: Vec<_> = experiments::ALL.iter().filter(|it| is_chosen(it.name)).collect();
    files::prepare(&options.out)?;
    let budget = Duration::from_secs(options.seconds);
    let report = runner::run(&chosen, setup::Setup::detect(options), Some(budget))?;
    let page = files::write(&options.out, &report)?;
    Ok(format!("{report}\nOpen {} for the plots and the reasons.\n", page.display()))
}
