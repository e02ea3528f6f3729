//! Every experiment on a made-up machine. Times are never asserted: modelled misses are held to
//! formulas, and explanations are given made-up times.

use std::sync::LazyLock;

use super::ALL;
use super::prelude::*;
use crate::curves::{Point, Spread};
use crate::experiment::Listed;
use crate::report::{Report, Tried};
use crate::{Error, files, page, runner};

fn run(setup: Setup) -> Report {
    runner::run(&Vec::from_iter(ALL), setup, None).unwrap()
}

static REPORT: LazyLock<Report> = LazyLock::new(|| run(Setup::small()));

fn trial(name: &str) -> &'static Tried {
    &REPORT.outcomes.iter().find(|it| it.listed.name == name).unwrap().trials[0]
}

#[test]
fn every_experiment_has_code_a_drawing_misses_and_an_explanation() {
    for outcome in &REPORT.outcomes {
        let (name, excerpts) = (outcome.listed.name, outcome.listed.excerpts());
        assert!(!excerpts.is_empty(), "{name}");
        assert!(excerpts.iter().all(|(_, code)| (1..15).contains(&code.lines().count())), "{name}");
        let drawings = (outcome.listed.experiment.drawings)(&REPORT.setup);
        assert!(!drawings.is_empty() && drawings.iter().all(|it| it.used_and_wasted().0 > 0));
        for tried in &outcome.trials {
            assert!(!tried.curves(&REPORT.setup).explanation().is_empty(), "{name}");
            assert!(tried.points.iter().all(|point| !point.figures.is_empty()), "{name}");
        }
    }
}

#[test]
fn modelled_misses_are_those_of_the_layouts() {
    const SIZE: usize = 256 << 10;
    for (name, way, at, expected) in [
        ("ladder", "chase", 4 << 10, 0.0),
        ("ladder", "chase", SIZE, 1.0),
        ("ladder", "scan", SIZE, 1.0),
        ("stride", "large array", 16, 0.25),
        ("stride", "large array", 256, 1.0),
        ("conflicts", "one set", 4, 0.0),
        ("conflicts", "one set", 6, 1.0),
        ("conflicts", "padded", 24, 0.0),
        ("layouts", "objects", SIZE / 64, 1.25),
        ("layouts", "structs", SIZE / 64, 1.0),
        ("layouts", "columns", SIZE / 64, 0.375),
        ("layouts", "lanes", SIZE / 64, 0.375),
        ("hot_cold", "scattered", SIZE / 256, 2.0),
        ("hot_cold", "grouped", SIZE / 256, 1.0),
        ("archetypes", "rows", 1, 0.25),
        ("order", "sorted", SIZE, 1.0625),
    ] {
        let point = trial(name).curves(&REPORT.setup).get(way, at).unwrap();
        let misses = point.figure(Basis::Modelled, "L1 misses").unwrap();
        assert!((misses - expected).abs() < 0.01, "{name}, {way} at {at}: {misses}");
    }
    let hashed = trial("layouts").points.iter().filter(|point| point.answer.is_some());
    assert_eq!(hashed.count(), 4 * 3);
}

/// A trial's explanation, had its points taken these times.
fn explained(tried: &Tried, ns: impl Fn(&Point) -> Spread) -> String {
    let points = Vec::from_iter(tried.points.iter().map(|it| Point { ns: ns(it), ..it.clone() }));
    Curves { points: &points, ..tried.curves(&REPORT.setup) }.explanation().join("\n")
}

#[test]
fn a_flat_result_is_called_flat_and_given_no_cause() {
    for tried in REPORT.outcomes.iter().flat_map(|outcome| &outcome.trials) {
        let text = explained(tried, |_| Spread::of(vec![3.0]));
        assert!(text.contains("a flat result") && !text.contains("times as long"), "{text}");
    }
}

#[test]
fn an_explanation_follows_the_times() {
    let with = |crowded: &[f64]| {
        explained(trial("conflicts"), |point| match point.way == "one set" && point.at > 4 {
            true => Spread::of(crowded.into()),
            false => Spread::of(vec![2.0]),
        })
    };
    let usual = with(&[6.0]);
    assert!(usual.contains("3.0 times as long") && usual.contains("agrees with L1's 4 ways"));
    assert!(with(&[1.0]).contains("the reverse of the usual result"));
    assert!(with(&[1.0, 1.5, 6.0, 7.0, 9.0]).contains("vary too much"));
}

#[test]
fn a_cache_is_not_blamed_for_a_time_that_has_no_more_misses() {
    let ladder = trial("ladder");
    let slower_with_size = |point: &Point| Spread::of(vec![point.at as f64]);
    assert!(explained(ladder, slower_with_size).contains("called latency"));
    let points = Vec::from_iter(ladder.points.iter().filter(|point| point.at > 4 << 10).cloned());
    let same_misses =
        points.iter().map(|it| Point { figures: points[0].figures.clone(), ..it.clone() });
    let tried = Tried { points: same_misses.collect(), left_out: Vec::new(), ..*ladder };
    assert!(explained(&tried, slower_with_size).contains("the cause is not a cache"));
}

#[test]
fn one_core_and_unknown_caches_give_notes_and_no_invented_misses() {
    let sizes = vec![4 << 10];
    let report = run(Setup { cores: 1, caches: None, sizes, most_boxes: 10, ..Setup::small() });
    let (page, json) = (page::page(&report), files::to_json(&report).to_string());
    assert!(page.contains("There is one core") && page.contains("does not say how large"));
    assert!(!json.contains("L1 misses") && !page.contains("NaN"));
}

#[test]
fn the_csv_has_every_figure_of_the_json() {
    let (csv, json) = (files::to_csv(&REPORT).unwrap(), files::to_json(&REPORT));
    let rows =
        Vec::from_iter(csv::Reader::from_reader(&csv[..]).into_records().map(Result::unwrap));
    let points = REPORT.outcomes.iter().flat_map(|it| &it.trials).flat_map(|it| &it.points);
    assert_eq!(rows.len(), points.map(|point| 1 + point.figures.len()).sum::<usize>());
    let first = &json["experiments"][0]["trials"][0]["points"][0];
    assert_eq!([&rows[0][2], &rows[0][4], &rows[0][7]], ["chase", "4096", "measured"]);
    assert_eq!(rows[0][8].parse().ok(), first["measured_ns"]["median"].as_f64());
}

const NAME: &str = "=</text><script>";

/// Two ways, which give different answers from the second step on.
static STUDENTS: Listed = Listed {
    name: "mine",
    source: "// show: <script>\n<script>\n// end",
    experiment: &Experiment {
        title: NAME,
        question: NAME,
        drawings: |_| vec![Drawing::array(NAME, &[(256, Used, NAME)])],
        trials: &[Trial {
            title: NAME,
            across: Across::Parts(NAME),
            item: NAME,
            steps: |setup| doubling(1, setup.most_threads),
            run: |step, at| {
                step.measure(NAME, 1, || at).answer(1).add(Basis::Measured, NAME, NAME, 1.0);
                step.measure("other", 1, || at).answer(at as u64);
            },
            explain: &[|curves| curves.between(NAME, "other", 1)?.because(NAME, NAME)],
            seconds: 1,
        }],
        exercise: NAME,
    },
};

#[test]
fn a_students_names_stay_text_and_ways_that_disagree_are_refused() {
    let run =
        |most_threads| runner::run(&[&STUDENTS], Setup { most_threads, ..Setup::small() }, None);
    let report = run(1).unwrap();
    let page = page::page(&report);
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script"));
    assert!(!String::from_utf8(files::to_csv(&report).unwrap()).unwrap().contains(",="));
    assert!(matches!(run(2), Err(Error::Disagreement { second, .. }) if second == "other"));
}
