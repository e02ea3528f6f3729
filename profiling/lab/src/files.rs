//! Writes the page, the JSON and the CSV. Each goes to a temporary file and is then renamed, so a
//! browser never loads half of one.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::report::{Outcome, Report, Tried};
use crate::{Error, page};

const FORMAT: u32 = 1;

/// Makes the folder and tries it, so that a wrong one is found before minutes of work.
pub fn prepare(folder: &Path) -> Result<(), Error> {
    let tried = std::fs::create_dir_all(folder).and_then(|()| temporary(folder));
    tried.map(drop).map_err(|source| Error::Write { path: folder.into(), source })
}

/// Returns the page's path.
pub fn write(folder: &Path, report: &Report) -> Result<PathBuf, Error> {
    let save = |name: &str, bytes: io::Result<Vec<u8>>| {
        let path = folder.join(name);
        let saved = temporary(folder).and_then(|mut file| {
            file.write_all(&bytes?)?;
            Ok(file.persist(&path)?)
        });
        saved.map(|_| path.clone()).map_err(|source| Error::Write { path, source })
    };
    save("results.json", Ok(format!("{:#}\n", to_json(report)).into()))?;
    save("results.csv", to_csv(report))?;
    save("index.html", Ok(page::page(report).into()))
}

fn temporary(folder: &Path) -> io::Result<NamedTempFile> {
    // Opened as any other file is, and so not private to its owner.
    tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))
}

pub fn to_json(report: &Report) -> Value {
    let trial = |tried: &Tried| {
        json!({
            "title": tried.trial.title,
            "across": tried.trial.across.name(),
            "item": tried.trial.item,
            "points": tried.points,
            "left_out": tried.left_out,
            "explanation": tried.curves(&report.setup).explanation(),
            "notes": tried.notes(),
        })
    };
    let experiment = |Outcome { listed, trials }: &Outcome| {
        let trials = Vec::from_iter(trials.iter().map(trial));
        json!({ "name": listed.name, "title": listed.experiment.title, "trials": trials })
    };
    json!({
        "format": FORMAT,
        "setup": report.setup,
        "seconds": report.seconds,
        "notes": report.notes,
        "experiments": Vec::from_iter(report.outcomes.iter().map(experiment)),
    })
}

/// One row for each figure of each point, which suits a pivot table.
pub fn to_csv(report: &Report) -> io::Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let header = "experiment,trial,way,across,at,figure,unit,basis,value,low,high,answer";
    csv.write_record(header.split(','))?;
    for Outcome { listed, trials } in &report.outcomes {
        for Tried { trial, points, .. } in trials {
            let (across, time_unit) = (trial.across.name(), format!("ns per {}", trial.item));
            for point in points {
                let place = ([listed.name, trial.title, &point.way, &across].map(cell), point.at);
                let mut row = |names: [&str; 3], value: f64, spread: [Option<f64>; 2]| {
                    csv.serialize((&place, names.map(cell), value, spread, &point.answer))
                };
                let spread = [point.ns.low, point.ns.high].map(Some);
                row(["time", &time_unit, "measured"], point.ns.median, spread)?;
                for figure in &point.figures {
                    row(
                        [&figure.name, &figure.unit, figure.basis.word()],
                        figure.value,
                        [None; 2],
                    )?;
                }
            }
        }
    }
    csv.into_inner().map_err(|error| error.into_error())
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn cell(text: &str) -> String {
    match text.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        true => format!("'{text}"),
        false => text.into(),
    }
}
