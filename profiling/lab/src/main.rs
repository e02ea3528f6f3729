//! The lab without the rest of the engine, which is quick to rebuild after editing an experiment.
#![forbid(unsafe_code)]

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Runs experiments on this machine's caches, and writes a page about them.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(flatten)]
    options: linefill_lab::Options,
}

fn main() -> ExitCode {
    let failure = match linefill_lab::run(&Arguments::parse().options) {
        Ok(text) => match io::stdout().write_all(text.as_bytes()) {
            // A reader such as `head` may have all that it wants.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => error.to_string(),
            _ => return ExitCode::SUCCESS,
        },
        Err(error) => error.to_string(),
    };
    linefill_base::say!("error: {failure}");
    ExitCode::FAILURE
}
