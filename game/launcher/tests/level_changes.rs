//! Memory over many rounds of a match. It is a program of its own, since it counts the whole heap.
#![cfg(feature = "client")]

#[allow(dead_code, reason = "the other tests of matches use the rest")]
#[path = "matches/table.rs"]
mod table;

use std::alloc::System;

use linefill::net::{Link, Order, Stage};
use linefill_shell::{Game, Setup};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use table::Table;

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn fifty_level_changes_leave_the_entities_and_memory_of_a_server_and_its_client_flat() {
    for game in [&linefill_race::RACE as &dyn Game, &linefill_crystals::CRYSTALS] {
        let (mut setup, levels) = (Setup::default(), game.match_levels().len());
        setup.bots = Some(2);
        let (mut table, mut counts) =
            (Table::of(game, &setup, 1, Link::default()), Vec::with_capacity(99));
        table.let_bots_play();
        // Twelve rounds fill every buffer, and bring either playlist back to its start.
        for round in 0..=12 + 60 {
            table.reach(Stage::Countdown, 100);
            table.run(30);
            let (guest, stats) = (&mut table.guests[0].app, HEAP.stats());
            let entities =
                [table.server.world().len(), guest.world().len(), guest.view_world().len()];
            counts.push((entities, stats.bytes_allocated - stats.bytes_deallocated));
            assert_eq!(table.it().level(), round % levels);
            table.run(170);
            table.server.order(Order::Lobby).order(Order::Level((round + 1) % levels));
        }
        let (early, late) = (counts[12], counts[72]);
        assert_eq!(early.0, late.0);
        assert!(late.1 < early.1 + (32 << 10), "{counts:?}");
    }
}
