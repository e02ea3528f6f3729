//! Long runs: the bot, precision, memory, and doing it all again.

use std::alloc::System;
use std::process::Command;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use super::*;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn depth(app: &mut App) -> u32 {
    app.world().resource::<Shaft>().depth
}

/// Plays until a depth or the end of the game, and says whether it got there.
fn play_to(app: &mut App, goal: u32) -> bool {
    while depth(app) < goal && !app.world().resource::<Standing>().is_over() {
        app.advance(20).unwrap();
    }
    depth(app) >= goal
}

#[test]
fn the_bot_passes_a_hundred_sections_on_some_seed() {
    assert!((1..4).any(|seed| play_to(&mut with_bot(app_with(|it| it.seed = seed)), 101)));
}

#[test]
fn a_jump_is_the_same_to_the_bit_after_a_fall_of_three_hundred_sections() {
    let jump_after = |sections: u32| {
        let mut scene = Scene::above_floor(5);
        // Not a whole number of pixels, so that lost bits would show.
        scene.hero().body.position.y += 0.001;
        scene.hero().body.velocity.y = -270.0;
        let (start, mut ticks) = (f64::from(scene.hero().body.position.y), 0);
        while scene.shaft().depth < sections {
            clear(scene.app.world());
            scene.hold(&[], 25);
            ticks += 25;
        }
        let fallen = start - f64::from(scene.hero().body.position.y) + 320.0 * f64::from(sections);
        // A 32-bit float that had gone so far would move in steps of 0.008.
        assert!((fallen - 4.5 * f64::from(ticks)).abs() < 1e-4, "{fallen} in {ticks} ticks");

        clear(scene.app.world());
        scene.shaft().rows[Scene::FLOOR as usize].fill(Tile::Rock);
        scene.hold(&[], 55);
        assert_eq!(scene.tap(0), [What::Jumped]);
        Vec::from_iter((0..15).map(|_| (scene.hold(&[], 1), scene.hero().body.position).1))
    };
    assert_eq!(jump_after(0), jump_after(300));
}

/// The count covers every thread, so this runs again in a process that runs no other test.
#[test]
fn a_long_descent_gains_no_entities_and_no_memory() {
    if std::env::var_os("SHAFT_TEST_ALONE").is_none() {
        let mut alone = Command::new(std::env::current_exe().unwrap());
        alone.args(["--exact", "tests::descent::a_long_descent_gains_no_entities_and_no_memory"]);
        let output = alone.env("SHAFT_TEST_ALONE", "1").output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        return assert!(said.contains("1 passed"), "{said}");
    }
    let mut region = Region::new(ALLOCATOR);
    let mut app = with_bot(app_with(|_| {}));
    app.add_system(|mut hero: ResMut<Hero>, mut grinder: ResMut<Grinder>| {
        (hero.health, grinder.y) = (Hero::MOST_HEALTH, 0.0);
    });
    let entities = app.world().len();
    assert!(play_to(&mut app, 30));
    assert!(region.change_and_reset().allocations > 0, "the counter is not counting");
    app.advance(6000).unwrap();
    let warm = region.change();
    assert!(depth(&mut app) > 70);
    // A list of events, or of foes in sight, may still meet its busiest moment.
    assert!(warm.allocations < 10 && warm.bytes_allocated < 4096, "{warm:?}");
    assert_eq!(app.world().len(), entities);
}

#[test]
fn a_recording_replays_to_the_same_hash_and_another_seed_does_not_give_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = Some(folder.path().join("run.rec"));
    let play = |seed, record| {
        let app = app_with(|it| (it.seed, it.ticks, it.record) = (seed, Some(1200), record));
        with_bot(app).run().unwrap()
    };
    let recorded = play(7, file.clone());
    let replayed = app_with(|it| (it.replay, it.threads) = (file, Some(3))).run().unwrap();
    assert_eq!((replayed.ticks, replayed.hash), (1200, recorded.hash));
    assert!(replayed.standing.unwrap().score > 100);
    assert_ne!(play(8, None).hash, recorded.hash);
}

#[test]
fn a_snapshot_holds_all_that_the_next_ticks_read() {
    let mut app = app_with(|_| {});
    app.add_bot(0, |world, actions| {
        let tick = world.resource::<Time>().tick;
        actions.set([RIGHT, LEFT][(tick / 45 % 2) as usize], true).set(BUTTON, tick % 50 == 49);
    });
    app.advance(60).unwrap();
    let (snapshot, start) = (app.world().snapshot(), depth(&mut app));
    app.advance(900).unwrap();
    let hash = app.world().hash();
    assert!(depth(&mut app) > start);
    app.world().restore(&snapshot);
    app.advance(900).unwrap();
    assert_eq!(app.world().hash(), hash);
}
