//! The rigid-body demos: one hash however they are run, and a course that can be finished.

use linefill::Tier;
use linefill::prelude::*;
use linefill_demos::{Demo, Settings};

fn build(demo: Demo, entities: Option<u32>, tier: Tier, threads: u16) -> App {
    let (mut settings, mut options) = (Settings::default(), Options::default());
    (settings.entities, options.simd, options.threads) = (entities, tier, Some(threads));
    let mut app = demo.build(&settings, options).unwrap();
    if entities.is_some() {
        app.add_bot(0, |world, actions| {
            _ = actions.set("throw", world.resource::<Time>().tick == 0)
        });
    }
    app
}

#[test]
fn pyramid_and_pile_each_have_one_hash_on_any_threads_and_tier_and_after_a_restore() {
    // Enough bodies for the solver to share out, and enough ticks for the ball to land among them.
    for demo in [Demo::Pyramid, Demo::Pile] {
        let mut first = build(demo, Some(2100), Tier::best(), 2);
        first.advance(55).unwrap();
        let snapshot = first.world().snapshot();
        first.advance(15).unwrap();
        let expected = first.world().hash();
        assert_ne!(snapshot.world().hash(), expected);
        for (tier, threads) in Tier::available().zip([1, 3].into_iter().cycle()) {
            let mut other = build(demo, Some(2100), tier, threads);
            other.advance(70).unwrap();
            assert_eq!(other.world().hash(), expected, "{demo:?} on {tier}");
            other.world().restore(&snapshot);
            other.advance(15).unwrap();
            assert_eq!(other.world().hash(), expected, "{demo:?} restored on {tier}");
        }
    }
}

#[test]
fn the_bot_throws_rides_swings_and_dashes_to_the_end_of_the_playground() {
    let mut app = build(Demo::Playground, None, Tier::best(), 1);
    let [hero, ferry, target] =
        ["hero", "ferry", "top crate"].map(|name| app.world().names().find(name).unwrap());
    let mut done = [false; 4];
    let mut arrives = |_| {
        app.advance(1).unwrap();
        let world = app.world();
        let (me, x) =
            (world.get::<Character2>(hero).unwrap(), world.get::<Position2>(hero).unwrap().0.x);
        let has_hit = world.get::<Position2>(target).unwrap().0.y < 4.0;
        let now = [has_hit, me.ground() == Some(ferry), me.hooked().is_some(), me.is_dashing()];
        done = std::array::from_fn(|feat| done[feat] || now[feat]);
        x > 75.0 && me.ground().is_some()
    };
    assert!((0..2400).any(&mut arrives), "{:?}", app.world().get::<Position2>(hero));
    assert_eq!(done, [true; 4]);
}
