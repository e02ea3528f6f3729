//! Going back to a snapshot or a saved world, and running on as if nothing had happened.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

use linefill_base::Random;
use linefill_ecs::reflect::Value;
use linefill_ecs::*;

#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(tracked)]
struct Heat(u32);

/// Neither it nor its field is `Clone`.
#[derive(Component)]
struct Story(Vec<Chapter>);

#[derive(Reflect)]
enum Chapter {
    Born { at: u32 },
}

#[derive(Component, Clone, Copy)]
struct Odd;

#[derive(Reflect, PartialEq)]
enum Season {
    Wet,
    Dry,
}

#[derive(Reflect)]
struct Spark(u32);

#[derive(Reflect)]
struct Lit;

#[derive(Resource)]
struct Dice(Random);

/// Sums all that the systems see, in order.
#[derive(Resource, Default)]
struct Tally(u64);

impl Tally {
    fn add(&mut self, number: u64) {
        self.0 = self.0.wrapping_mul(31).wrapping_add(number);
    }
}

/// Readers run ahead of writers, so that changes and events are waiting between ticks.
fn game() -> (World, Schedule) {
    fn notice(
        changed: Query<Entity, Changed<Heat>>,
        mut sparks: EventReader<Spark>,
        mut lost: EventReader<Removed<Heat>>,
        lit: Res<Relations<Lit>>,
        mut tally: ResMut<Tally>,
    ) {
        changed.iter().for_each(|id| tally.add(id.to_bits() + lit.sources(id).count() as u64));
        sparks.read().for_each(|spark| tally.add(spark.0.into()));
        lost.read().for_each(|lost| tally.add(lost.entity.to_bits()));
    }
    fn notice_alone(world: &mut World) {
        let added = world.query_filtered::<(), (Added<Heat>, Without<Odd>)>().len();
        world.resource_mut::<Tally>().add(added as u64);
    }
    fn burn(
        mut all: Query<(Entity, &mut Heat, Option<&Story>)>,
        mut dice: ResMut<Dice>,
        mut runs: Local<u32>,
        mut season: ResMut<State<Season>>,
        mut sparks: EventWriter<Spark>,
        mut commands: Commands,
    ) {
        *runs += 1;
        commands.spawn((Heat(*runs), Story(vec![Chapter::Born { at: *runs }])));
        commands.spawn((Heat(0), Scoped(Season::Wet)));
        if runs.is_multiple_of(7) {
            season.set(if runs.is_multiple_of(2) { Season::Wet } else { Season::Dry });
        }
        let mut last = None;
        for (id, mut heat, _) in &mut all {
            match (dice.0.below(24), last.replace(id).unwrap_or(id)) {
                (0, _) => commands.despawn(id),
                (1, _) => commands.insert(id, Odd),
                (2, other) => commands.set_parent(id, other),
                (3, other) => commands.relate(id, Lit, other),
                (4, _) => commands.set_enabled(id, false),
                (5, _) => sparks.send(Spark(heat.0)),
                (6..12, _) => heat.0 += 1,
                _ => {}
            }
        }
    }
    let (mut world, mut schedule) = (World::new(), Schedule::new());
    world.insert_resource(Dice(Random::new(5)));
    world.insert_resource(Tally::default());
    world.insert_resource(State::new(Season::Wet));
    schedule.add(notice).add(notice_alone).add(burn);
    schedule.register_types(&mut world);
    (world, schedule)
}

fn hash_after(ticks: usize, (world, schedule): &mut (World, Schedule)) -> u64 {
    (0..ticks).for_each(|_| schedule.run(world));
    world.hash()
}

fn through_json(world: &World, edit: impl FnOnce(String) -> String) -> Value {
    serde_json::from_str(&edit(serde_json::to_string(&world.save().unwrap()).unwrap())).unwrap()
}

#[test]
fn running_on_from_any_tick_gives_the_uninterrupted_run() {
    let expected = hash_after(40, &mut game());
    for tick in 0..30 {
        let mut first = game();
        hash_after(tick, &mut first);
        let (snapshot, saved) = (first.0.snapshot(), through_json(&first.0, |json| json));
        hash_after(9, &mut first);
        first.0.restore(&snapshot);
        assert_eq!(hash_after(40 - tick, &mut first), expected, "the same world, from {tick}");
        first.0.load(&saved, &mut ()).unwrap();
        assert_eq!(hash_after(40 - tick, &mut first), expected, "loaded, from {tick}");

        let [mut restored, mut loaded] = [game(), game()];
        restored.0.restore(&snapshot);
        loaded.0.load(&saved, &mut ()).unwrap();
        for other in [&mut restored, &mut loaded] {
            assert_eq!(hash_after(40 - tick, other), expected, "a new world, from {tick}");
        }
    }
}

#[test]
fn tables_made_in_an_abandoned_future_do_not_decide_the_order_of_queries() {
    let mut world = World::new();
    let mut query = QueryState::<&Heat>::new();
    let start = world.snapshot();
    world.spawn(Heat(1));
    world.spawn((Heat(2), Odd));
    assert!(query.read(&world).iter().eq([&Heat(1), &Heat(2)]));
    world.restore(&start);
    assert!(query.read(&world).is_empty());
    world.spawn((Heat(2), Odd));
    world.spawn(Heat(1));
    assert!(query.read(&world).iter().eq([&Heat(2), &Heat(1)]));
}

#[test]
fn asking_a_world_for_changes_leaves_its_hash_and_other_queries_alone() {
    mod other {
        #[derive(linefill_ecs::Component)]
        #[component(tracked)]
        #[reflect(name = "OtherHeat")]
        pub struct Heat;
    }
    let mut world = World::new();
    world.spawn((Heat(1), other::Heat));
    let before = world.hash();
    assert_eq!(world.query_filtered::<(), Changed<Heat>>().len(), 1);
    assert_eq!(world.query_filtered::<(), Changed<other::Heat>>().len(), 1);
    assert_eq!(world.query_filtered::<(), Changed<Heat>>().len(), 0);
    assert_eq!(world.hash(), before);
}

#[test]
fn what_reflection_cannot_see_is_cloned_or_else_left_alone() {
    #[derive(Component, Clone)]
    struct Cached(#[reflect(skip)] u32);
    #[derive(Resource, Clone)]
    #[reflect(opaque)]
    struct Foreign(u32);
    #[derive(Resource)]
    #[reflect(opaque)]
    struct Socket(u32);

    let mut world = World::new();
    let id = world.spawn(Cached(1));
    world.insert_resource(Foreign(1));
    world.insert_resource(Socket(1));
    let snapshot = world.snapshot();
    world.insert(id, Cached(2));
    world.insert_resource(Foreign(2));
    world.insert_resource(Socket(2));
    world.insert_resource(Tally(2));
    world.restore(&snapshot);
    assert_eq!(world.get::<Cached>(id).unwrap().0, 1);
    assert_eq!((world.resource::<Foreign>().0, world.resource::<Socket>().0), (1, 2));
    assert!(world.get_resource::<Tally>().is_none());
}

#[test]
fn a_clone_or_drop_that_panics_leaves_usable_worlds_and_drops_nothing_twice() {
    static ALIVE: AtomicIsize = AtomicIsize::new(0);
    static FAILS: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];
    #[derive(Component)]
    struct Touchy(bool);
    impl Touchy {
        fn new(touchy: bool) -> Self {
            ALIVE.fetch_add(1, Relaxed);
            Self(touchy)
        }
    }
    impl Clone for Touchy {
        fn clone(&self) -> Self {
            assert!(!(self.0 && FAILS[0].load(Relaxed)), "a clone that panics");
            Self::new(self.0)
        }
    }
    impl Drop for Touchy {
        fn drop(&mut self) {
            assert!(ALIVE.fetch_sub(1, Relaxed) > 0, "dropped twice");
            assert!(!(self.0 && FAILS[1].load(Relaxed)), "a drop that panics");
        }
    }

    for fails in &FAILS {
        let mut world = World::new();
        world.spawn(Touchy::new(false));
        let id = world.spawn((Touchy::new(true), Story(vec![Chapter::Born { at: 1 }])));
        world.set_name(id, "boss");
        let (mut snapshot, hash) = (world.snapshot(), world.hash());
        let spare = world.snapshot();
        fails.store(true, Relaxed);
        assert!(catch_unwind(AssertUnwindSafe(|| world.snapshot_into(&mut snapshot))).is_err());
        assert_eq!((world.hash(), snapshot.world().len()), (hash, 0));
        assert!(catch_unwind(AssertUnwindSafe(|| world.restore(&spare))).is_err());
        fails.store(false, Relaxed);
        assert_eq!(
            (world.len(), world.query::<&Touchy>().len(), world.contains(id)),
            (0, 0, false)
        );
        assert!((0..3).all(|_| world.spawn(Touchy::new(false)) != id));
        assert_eq!(world.names().find("boss"), None);
        world.restore(&spare);
        assert_eq!(world.hash(), hash);
        drop((world, snapshot, spare));
        assert_eq!(ALIVE.load(Relaxed), 0);
    }
}

#[test]
fn a_warm_snapshot_and_restore_of_plain_data_allocate_nothing() {
    let mut world = World::new();
    _ = world.spawn_batch((0..1000).map(Heat));
    world.insert_resource(Tally(1));
    let mut snapshot = world.snapshot();
    let mut both = || {
        world.snapshot_into(&mut snapshot);
        world.restore(&snapshot);
    };
    both();
    assert_eq!(allocation_counter::measure(both).count_total, 0);
}

#[test]
fn a_save_from_an_earlier_build_keeps_new_resources_and_takes_new_defaults() {
    mod earlier {
        #[derive(linefill_ecs::Component)]
        pub struct Hero {
            pub level: u32,
        }
    }
    #[derive(Component, Debug, PartialEq)]
    #[component(tracked)]
    struct Hero {
        level: u32,
        #[reflect(default = 7)]
        luck: u32,
    }
    let (mut old, mut new) = (World::new(), World::new());
    let id = old.spawn(earlier::Hero { level: 3 });
    old.send_event(Spark(1));
    new.register::<Hero>().register_resource::<Tally>().insert_resource(Tally(9));
    new.load(&through_json(&old, |json| json), &mut ()).unwrap();
    assert_eq!(new.get::<Hero>(id), Some(&Hero { level: 3, luck: 7 }));
    assert_eq!(new.query_filtered::<(), Added<Hero>>().len(), 1);
    assert_eq!(new.resource::<Tally>().0, 9);

    new.spawn(earlier::Hero { level: 1 });
    assert!(new.save().unwrap_err().to_string().contains("are both named \"Hero\""));
}

#[test]
fn a_save_with_any_number_changed_is_refused_whole_or_runs() {
    let mut original = game();
    hash_after(12, &mut original);
    let (mut random, mut refused) = (Random::new(1), 0);
    for _ in 0..400 {
        let saved = through_json(&original.0, |mut json| {
            let digits: Vec<_> = json.match_indices(char::is_numeric).map(|(at, _)| at).collect();
            let at = digits[random.below(digits.len())];
            json.replace_range(at..=at, ["1", "2", "9", "40", "100000"][random.below(5)]);
            json
        });
        let mut target = game();
        let before = target.0.hash();
        match target.0.load(&saved, &mut ()) {
            Ok(()) => {
                hash_after(3, &mut target);
                let rows = target.0.tables().flat_map(|table| table.entities());
                assert_eq!(rows.filter(|&id| target.0.contains(id)).count(), target.0.len());
            }
            Err(_) => {
                refused += 1;
                assert_eq!(target.0.hash(), before);
            }
        }
    }
    assert!((20..380).contains(&refused), "{refused}");
}
