//! The CPU's half of one `swarm` frame on two threads: ours, against bevy_ecs, parry3d and glam.
//!
//! Ours is the demo itself. The peer does the same work with every advantage that we could find:
//!
//! - Systems take whole columns and skip change ticks, and passes that ours makes apart are fused.
//! - One rayon pool serves the systems and parry, so no second pool competes for the cores.
//! - Its loops have no branches or library calls, and are compiled for the CPU's widest vectors.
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

/// Compiles a loop for the widest vectors that the CPU has.
macro_rules! wide {
    ($body:expr) => {
        linefill_base::dispatch!(linefill::Tier::best(), _simd => $body)
    };
}
use wide;

pub fn swarm(contest: &mut Contest) {
    let mut options = Options::default();
    (options.threads, options.no_render, options.ticks) = (Some(THREADS as _), true, Some(0));
    let mut app = Demo::Swarm.build(&Settings::default(), options).expect("built-in files");
    app.advance(SETTLING_TICKS).expect("room for a frame");
    let pool = pool(THREADS);
    let mut peers = WAYS.map(|(way, upkeep)| {
        let (mut world, mut schedule) = (scene::copy_of(&mut app), Schedule::default());
        world.insert_resource(Collisions::new(upkeep));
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
        (way, world, schedule)
    });
    contest.rounds(10, 61, |contest| {
        contest.ours(|| app.advance(1).expect("room for a frame"));
        for (way, world, schedule) in &mut peers {
            contest.peer("best_crates", way, || pool.install(|| schedule.run(world)));
            scene::check_and_align(world, app.world());
        }
    });

    peers.iter_mut().for_each(|(_, world, _)| characters::check(world, &mut app));
    let report = app.run().expect("one more frame of the same tick");
    for (_, world, _) in &peers {
        let sprites = world.resource::<sprites::Upload>().drawn();
        assert!(
            sprites.abs_diff(report.sprites_drawn) < sprites / 50,
            "{sprites} sprites, not {}",
            report.sprites_drawn
        );
        let models = world.resource::<characters::Crowd>().seen.len();
        assert!(models.abs_diff(report.models) <= 3, "{models} characters, not {}", report.models);
    }
}
