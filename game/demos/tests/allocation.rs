//! Counts the allocations of every thread, so it is the only test in its program.

use std::alloc::System;

use linefill::prelude::*;
use linefill_demos::{Demo, Settings};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Characters who are always in a fade, send events, and hold something.
fn add_fidgeters(app: &mut App) {
    fn fidget(mut animators: Query<&mut StateAnimator>, time: Res<Time>) {
        let states = ["strafe_left", "upper_attack", "run", "hit", "upper_hit", "walk"];
        animators.for_each(|animator| _ = animator.play(states[(time.tick / 2) as usize % 6]));
    }
    linefill_assets::all().for_each(|asset| app.assets().embed(asset.name, asset.bytes));
    let (model, animations) = app.assets().character("builtin:/models/humanoid.json").unwrap();
    let instance = ModelInstance::new(model);
    for _ in 0..3 {
        let hero =
            app.world().spawn((instance, StateAnimator::new(&animations), Position3::default()));
        app.world().spawn_child(hero, (instance, Attached::to("right_hand")));
    }
    app.add_system(fidget);
}

#[test]
fn a_warm_swarm_tick_and_its_frame_allocate_nothing_even_with_blending_characters() {
    let mut options = Options::default();
    options.threads = Some(2);
    let mut app = Demo::Swarm.build(&Settings::default(), options).unwrap();
    add_fidgeters(&mut app);
    let mut region = Region::new(ALLOCATOR);
    app.advance(30).unwrap();
    assert!(region.change_and_reset().allocations > 0, "the counter is not counting");
    app.advance(200).unwrap();
    let warm = region.change();
    assert_eq!((warm.allocations, warm.reallocations), (0, 0));
}
