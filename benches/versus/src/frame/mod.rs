//! The CPU's half of one `swarm` frame on two threads: ours, against bevy_ecs, parry3d and glam.
//!
//! Ours is the demo itself. The peer does the same work with these advantages:
//!
//! - Systems take whole columns and skip change ticks, and passes that ours makes apart are fused.
//! - One rayon pool serves the systems and parry, so no second pool competes for the cores.
//! - Its loops have no branches or library calls, and are compiled for the CPU's widest vectors.
//!   The code inside parry has the flags that both sides are built with.
//! - Its tree is updated, refitted and searched in parallel, in each of several ways.
//! - It owes nothing to determinism, so both threads sum the bounces.
//! - It writes our compact instances, searches a clip's keys once, and culls a character by a sphere.
//!
//! After every frame its state is compared with ours, and then made equal so that they cannot drift.

mod bounce;
mod characters;
mod rules;
mod scene;
mod sprites;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use linefill::Options;
use linefill_demos::{Demo, Settings};

use crate::contest::{Contest, pool};
use bounce::{Collisions, WAYS};

const THREADS: usize = 2;
/// The demo starts evenly spread, which is easier than what follows.
const SETTLING_TICKS: u64 = 120;

pub fn swarm(contest: &mut Contest) {
    // Each way has the caches to itself and us. The one that does best against us counts.
    let each = WAYS.map(|(way, upkeep)| {
        let contest = race(way, Collisions::new(upkeep));
        println!("{way}: {:.2} x", contest.ratio());
        contest
    });
    *contest = each.into_iter().min_by(|a, b| a.ratio().total_cmp(&b.ratio())).expect("a way");
}

fn race(way: &str, collisions: Collisions) -> Contest {
    let mut options = Options::default();
    (options.threads, options.no_render, options.ticks) = (Some(THREADS as _), true, Some(0));
    let mut app = Demo::Swarm.build(&Settings::default(), options).expect("built-in files");
    app.advance(SETTLING_TICKS).expect("room for a frame");
    let (mut world, mut schedule) = (scene::copy_of(&mut app), Schedule::default());
    world.insert_resource(collisions);
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems(
        (
            rules::swim,
            rules::walk,
            bounce::find_pairs,
            bounce::bounce,
            sprites::write,
            characters::write,
        )
            .chain(),
    );

    let (pool, mut contest, mut ours_first) = (pool(THREADS), Contest::default(), false);
    contest.rounds(10, 101, |contest| {
        ours_first = !ours_first;
        for is_ours in [ours_first, !ours_first] {
            match is_ours {
                true => contest.ours(|| app.advance(1).expect("room for a frame")),
                false => {
                    contest.peer("best_crates", way, || pool.install(|| schedule.run(&mut world)))
                }
            }
        }
        scene::check_and_align(&mut world, app.world());
    });

    characters::check(&mut world, &mut app);
    let report = app.run().expect("one more frame of the same tick");
    let (sprites, models) = (
        world.resource::<sprites::Upload>().drawn(),
        world.resource::<characters::Crowd>().seen.len(),
    );
    assert!(
        sprites.abs_diff(report.sprites_drawn) < sprites / 50,
        "the peer drew {sprites} sprites"
    );
    assert!(models.abs_diff(report.models) <= 3, "the peer drew {models} characters");
    contest
}
