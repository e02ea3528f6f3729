//! Servers and clients of the two games, and of a toy, over real sockets on loopback.
#![cfg(feature = "client")]

mod door;
mod endings;
mod levels;
mod links;
mod replication;
mod screens;
mod table;

use std::time::Duration;

use linefill::net::{Link, Match, Stage};
use linefill::prelude::*;
use linefill_crystals::CRYSTALS;
use linefill_race::RACE;
use linefill_shell::{Game, Setup};
use serde_json::{Value, json};
use table::{Table, options, player};
use tempfile::TempDir;

/// 150 ms round trip, 30 ms jitter and 5 % loss.
fn bad_link() -> Link {
    let mut link = Link::default();
    (link.delay, link.jitter) = (Duration::from_millis(150), Duration::from_millis(30));
    (link.loss, link.duplication, link.reordering) = (0.05, 0.02, 0.02);
    link
}

/// A course of 20 m along z.
fn sprint() -> Value {
    json!({
        "format": 1,
        "resources": { "LevelCard": { "name": "Sprint" }, "Medals": { "gold": 3, "silver": 4, "bronze": 30 } },
        "entities": [
            { "Position3": [0, -0.5, 15], "Colliders3": [{ "shape": { "Box": { "size": [60, 1, 60] } } }] },
            { "Start": {}, "Position3": [0, 0, 0] },
            { "Finish": {}, "Position3": [0, 0, 20] },
        ],
    })
}

fn written(level: &Value) -> (TempDir, Setup) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("own.json"), level.to_string()).unwrap();
    let setup = Setup::in_level(folder.path().join("own.json"));
    (folder, setup)
}

fn race_in(level: &Value, guests: usize, link: Link) -> Table {
    Table::of(&RACE, &written(level).1, guests, link)
}

fn hold(app: &mut App, key: Key, is_down: bool) {
    app.view_world().resource_mut::<RawInput>().set(key, is_down);
}

fn place(app: &mut App, seat: usize) -> Vec3 {
    let entity = player(app, seat).unwrap();
    app.world().get::<Position3>(entity).unwrap().0
}

/// Asserts that every client is connected, and has the server's results.
#[track_caller]
fn agree(table: &mut Table) {
    table.run(30);
    let results = table.it().results().to_vec();
    assert!(results[0].score > 0, "{results:?}");
    for guest in table.guests.iter_mut().filter(|guest| !guest.is_killed) {
        assert_eq!(guest.ended, None);
        assert_eq!(guest.app.world().resource::<Match>().results(), results);
    }
}
