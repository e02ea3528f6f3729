//! What a game that lists its types gets, seen in a toy whose server the tests change by hand.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use linefill::net::{Body, Pilot, Player, Protocol, Replicated, Sending, To, began};
use linefill::sim::PlayerInput;

use super::*;

#[derive(Component, Clone, Debug, PartialEq)]
struct Tag {
    text: String,
    friend: Option<Entity>,
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
struct Heat(f32);

#[derive(Component, Clone, Copy, Debug, PartialEq)]
struct Secret(u32);

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
struct Bell(u32);

#[derive(Component, Clone)]
struct Walker;

impl Pilot for Walker {
    fn steer(body: &mut Body<Self>, input: &PlayerInput, _: u64, _: &World) {
        body.character.walk = Vec3::X * input.value("go");
    }
}

struct Toy;

impl Game for Toy {
    fn name(&self) -> &'static str {
        "toy"
    }

    fn register_types(&self, app: &mut App) {
        let floor = br#"{"format": 1, "entities": [
            {"Position3": [0, -0.5, 0], "Colliders3": [{"shape": {"Box": {"size": [99, 1, 99]}}}]}]}"#;
        app.assets().embed("levels/toy.json", floor);
    }

    fn match_levels(&self) -> Vec<PathBuf> {
        ["builtin:/levels/toy.json"].map(PathBuf::from).into()
    }

    fn set_up_rules(&self, app: &mut App) -> Result<(), linefill::Error> {
        let mut protocol = Protocol::new(&["go"]);
        protocol.pilot::<Walker>().component::<Tag>(Sending::EXACT);
        protocol
            .component::<Heat>(Sending::rounded(0.25))
            .component::<Secret>(Sending::EXACT.private());
        protocol.event::<Bell>().private_event::<Bell>();
        let line_up = |it: Res<Match>, mut commands: Commands| {
            for seat in it.players() {
                let body =
                    (Position3(Vec3::new(0.0, 1.0, 5.0 * seat as f32)), Character3::default());
                commands.spawn((Replicated, Player(seat), body, Walker, Secret(seat as u32)));
            }
        };
        app.add_match(protocol).add_system(line_up.run_if(began(Stage::Countdown)));
        Ok(())
    }

    fn add_bot(&self, _: &mut App) {}
}

fn toy() -> Table {
    let mut table = Table::of(&Toy, &Setup::default(), 2, bad_link());
    table.reach(Stage::Play, 600);
    table
}

fn tagged(app: &mut App) -> Vec<(String, Entity)> {
    let all = app.world().query::<(Entity, &Tag)>();
    let mut all = Vec::from_iter(all.iter().map(|(entity, tag)| (tag.text.clone(), entity)));
    all.sort();
    all
}

fn tag(text: impl ToString, friend: Option<Entity>) -> Tag {
    Tag { text: text.to_string(), friend }
}

#[test]
fn spawns_changes_removals_and_despawns_arrive_with_floats_rounded_and_entities_mapped() {
    let mut table = toy();
    let world = table.server.world();
    let unsent = world.spawn(tag("unsent", None));
    let a = world.spawn((Replicated, tag("a", Some(unsent)), Heat(1.3)));
    let b = world.spawn((Replicated, tag("b", Some(a))));
    table.run(40);
    let guest = &mut table.guests[1].app;
    let [(_, own_a), (_, own_b)] = tagged(guest)[..] else { panic!("{:?}", tagged(guest)) };
    let world = guest.world();
    assert_ne!(own_a, a);
    assert_eq!(world.get::<Tag>(own_b), Some(&tag("b", Some(own_a))));
    assert!(!world.contains(world.get::<Tag>(own_a).unwrap().friend.unwrap()));
    assert_eq!(world.get::<Heat>(own_a), Some(&Heat(1.25)));

    let world = table.server.world();
    world.remove::<Heat>(a);
    world.insert(a, tag("é", None));
    world.despawn(b);
    table.run(40);
    assert_eq!(tagged(&mut table.guests[1].app), [("é".into(), own_a)]);
    assert!(!table.guests[1].app.world().has::<Heat>(own_a));
}

#[test]
fn a_private_component_reaches_only_its_player() {
    let mut table = toy();
    for (seat, guest) in (0..).zip(&mut table.guests) {
        assert_eq!(guest.app.world().query::<&Player>().iter().count(), 2);
        assert_eq!(Vec::from_iter(guest.app.world().query::<&Secret>().iter()), [&Secret(seat)]);
    }
}

#[test]
fn each_event_arrives_once_and_in_order_and_a_private_one_only_where_it_is_sent() {
    let mut table = toy();
    let heard = [0, 1].map(|at| {
        let heard = Arc::new(Mutex::new([Vec::new(), Vec::new()]));
        let kept = Arc::clone(&heard);
        table.guests[at].app.add_system(
            move |mut all: EventReader<Bell>, mut own: EventReader<To<Bell>>| {
                kept.lock().unwrap()[0].extend(all.read().map(|bell| bell.0));
                kept.lock().unwrap()[1].extend(own.read().map(|to| to.event.0));
            },
        );
        heard
    });
    for number in 0..300 {
        table.server.world().send_event(Bell(number));
        table.server.world().send_event(To { seat: number as usize % 2, event: Bell(number) });
        table.run(1);
    }
    table.run(90);
    for (seat, heard) in (0..).zip(heard) {
        assert_eq!(
            *heard.lock().unwrap(),
            [Vec::from_iter(0..300), (seat..300).step_by(2).collect()]
        );
    }
}

#[test]
fn corrections_across_spawns_and_despawns_leave_no_twin_and_no_ghost() {
    let (mut table, mut living, mut seen) = (toy(), Vec::new(), Vec::new());
    for number in 0..400 {
        let (own, at) = (player(&mut table.server, 0).unwrap(), place(&mut table.server, 0));
        let world = table.server.world();
        world.insert(own, Position3(at + Vec3::X * 0.05));
        living.push(world.spawn((Replicated, tag(format!("{number:03}"), None))));
        living.drain(..living.len().saturating_sub(20)).for_each(|it| _ = world.despawn(it));
        table.run(1);
        let now = tagged(&mut table.guests[0].app);
        assert!(now.len() <= 20 && now.is_sorted_by(|a, b| a.0 < b.0), "{now:?}");
        seen.extend(now);
    }
    seen.sort();
    seen.dedup();
    assert!(seen.len() > 350 && seen.is_sorted_by(|a, b| a.0 < b.0), "one was spawned twice");
    assert!(table.guests[0].app.traffic().unwrap().corrections > 100);
    table.run(40);
    let texts = |app: &mut App| Vec::from_iter(tagged(app).into_iter().map(|it| it.0));
    assert_eq!(texts(&mut table.guests[0].app), texts(&mut table.server));
}

#[test]
fn what_does_not_change_is_not_sent_again() {
    let mut table = toy();
    let rate = |table: &mut Table| {
        table.run(180);
        table.guests[0].app.traffic().unwrap().received_per_second
    };
    let before = rate(&mut table);
    (0..200).for_each(|at| _ = table.server.world().spawn((Replicated, tag(at, None), Heat(1.0))));
    let after = rate(&mut table);
    assert!(
        after < before * 3 / 2 && tagged(&mut table.guests[0].app).len() == 200,
        "{before} {after}"
    );
}
