//! Holds the crates' dependencies to the table in `docs/architecture.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

type Edges = BTreeMap<String, BTreeSet<String>>;

/// Libraries that only one crate may use.
const CONFINED: [(&str, &str); 6] = [
    ("egui", "linefill-editor"),
    ("renetcode", "linefill-net"),
    ("mlua", "linefill-ui"),
    ("ash", "linefill-gpu"),
    ("gpu-allocator", "linefill-gpu"),
    ("winit", "linefill"),
];

/// The table's rows are `| folder | package | job | uses |`, with names in backticks.
fn listed() -> Edges {
    let names =
        |cell: &str| cell.split('`').skip(1).step_by(2).map(String::from).collect::<BTreeSet<_>>();
    let rows = include_str!("../../../docs/architecture.md")
        .lines()
        .map(|line| line.split('|').collect::<Vec<_>>());
    let crates = rows.filter(|cells| cells.len() == 6 && cells[2].contains('`'));
    let full = |name: String| if name == "linefill" { name } else { format!("linefill-{name}") };
    crates
        .map(|cells| {
            (names(cells[2]).pop_first().unwrap(), names(cells[4]).into_iter().map(full).collect())
        })
        .collect()
}

/// Each package's dependencies, apart from those of its tests.
fn actual() -> Edges {
    let output =
        Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]).output();
    let metadata: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let name = |item: &serde_json::Value| item["name"].as_str().unwrap().to_owned();
    let uses = |package: &serde_json::Value| {
        package["dependencies"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|used| used["kind"] != "dev")
            .map(name)
            .collect()
    };
    metadata["packages"]
        .as_array()
        .unwrap()
        .iter()
        .map(|package| (name(package), uses(package)))
        .collect()
}

#[test]
fn the_architecture_page_lists_exactly_the_edges_that_there_are() {
    let mut actual = actual();
    for (library, owner) in CONFINED {
        let users = actual.iter().filter(|(_, uses)| uses.contains(library)).map(|(name, _)| name);
        assert_eq!(users.collect::<Vec<_>>(), [owner], "users of {library}");
    }
    actual.values_mut().for_each(|uses| uses.retain(|name| name.starts_with("linefill")));
    assert_eq!(actual, listed());
}
