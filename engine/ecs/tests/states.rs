//! Game states, their enter and exit systems, and the entities scoped to them.

use linefill_ecs::system::System;
use linefill_ecs::{
    Commands, IntoSystem, Phase, Query, Reflect, ResMut, Resource, Schedule, Scoped, State, World,
    in_state,
};

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
enum Screen {
    Menu,
    Level(u32),
}
use Screen::{Level, Menu};

#[derive(Resource, Default)]
struct Log(Vec<String>);

/// Logs a word, and how many scoped entities there are.
fn say(word: &'static str) -> System {
    (move |mut log: ResMut<Log>, scoped: Query<&Scoped<Screen>>| {
        log.0.push(format!("{word} {}", scoped.len()));
    })
    .into_system()
}

fn at_the_menu() -> World {
    let mut world = World::new();
    world.insert_resource(Log::default());
    world.insert_resource(State::new(Menu));
    world
}

fn tick(schedule: &mut Schedule, world: &mut World, next: Option<Screen>) -> Vec<String> {
    next.into_iter().for_each(|next| world.resource_mut::<State<Screen>>().set(next));
    schedule.run(world);
    std::mem::take(&mut world.resource_mut::<Log>().0)
}

#[test]
fn a_change_runs_exits_then_despawns_then_enters_then_the_tick() {
    let (mut world, mut schedule) = (at_the_menu(), Schedule::new());
    schedule.add(say("menu").run_if(in_state(Menu)).in_phase(Phase::EARLY));
    schedule.add(say("play").run_if(!in_state(Menu)));
    schedule.add((|mut commands: Commands| commands.spawn(Scoped(Menu))).on_enter(Menu));
    schedule.add(say("open").on_enter(Menu)).add(say("start").on_enter(Level(1)));
    schedule.add(say("close").on_exit(Menu));
    let mut tick = |next| tick(&mut schedule, &mut world, next);
    assert_eq!(tick(None), ["open 0", "menu 1"]);
    assert_eq!(tick(None), ["menu 1"]);
    assert_eq!(tick(Some(Menu)), ["close 1", "open 0", "menu 1"]);
    assert_eq!(tick(Some(Level(1))), ["close 1", "start 0", "play 0"]);
    assert_eq!(tick(None), ["play 0"]);
}

#[test]
fn a_change_asked_for_by_an_enter_system_waits_a_tick() {
    let (mut world, mut schedule) = (at_the_menu(), Schedule::new());
    schedule.add((|mut screen: ResMut<State<Screen>>| screen.set(Level(1))).on_enter(Menu));
    schedule.add(say("menu").run_if(in_state(Menu))).add(say("start").on_enter(Level(1)));
    assert_eq!(tick(&mut schedule, &mut world, None), ["menu 0"]);
    assert_eq!(world.resource::<State<Screen>>().pending(), Some(&Level(1)));
    assert_eq!(tick(&mut schedule, &mut world, None), ["start 0"]);
}

#[test]
fn only_the_entities_of_the_state_that_is_left_are_despawned() {
    let (mut world, mut schedule) = (at_the_menu(), Schedule::new());
    world.insert_resource(State::new(false));
    let ids =
        [world.spawn(Scoped(Menu)), world.spawn(Scoped(Level(2))), world.spawn(Scoped(false))];
    let alive = [None, Some(Level(1)), Some(Level(2)), Some(Menu)].map(|next| {
        tick(&mut schedule, &mut world, next);
        ids.map(|id| u8::from(world.contains(id)))
    });
    assert_eq!(alive, [[1, 1, 1], [0, 1, 1], [0, 1, 1], [0, 0, 1]]);
}

#[test]
fn a_disabled_entity_ends_with_its_state_too() {
    let (mut world, mut schedule) = (at_the_menu(), Schedule::new());
    let hidden = world.spawn(Scoped(Menu));
    world.set_enabled(hidden, false);
    tick(&mut schedule, &mut world, None);
    assert!(world.contains(hidden));
    tick(&mut schedule, &mut world, Some(Level(1)));
    assert!(!world.contains(hidden));
}

#[test]
fn the_hash_covers_the_state_and_a_pending_change() {
    let (mut world, mut schedule) = (at_the_menu(), Schedule::new());
    let mut hashes = vec![world.hash()];
    schedule.run(&mut world);
    hashes.push(world.hash());
    world.resource_mut::<State<Screen>>().set(Level(1));
    hashes.push(world.hash());
    schedule.run(&mut world);
    hashes.push(world.hash());
    assert!((1..4).all(|at| !hashes[..at].contains(&hashes[at])), "{hashes:?}");
}

#[test]
#[should_panic(expected = "needs the resource `State<Screen>`")]
fn an_enter_system_without_its_state_names_it() {
    Schedule::new().add(say("open").on_enter(Menu)).run(&mut World::new());
}

#[test]
#[should_panic(expected = "add it once for each")]
fn a_system_cannot_be_both_an_enter_and_an_exit_system() {
    say("both").on_enter(Menu).on_exit(Menu);
}
