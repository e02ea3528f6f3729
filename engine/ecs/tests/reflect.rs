//! Derived reflection: values, JSON, messages, and what the world's hash sees.

use glam::{Vec2, Vec3};
use linefill_ecs::reflect::Value;
use linefill_ecs::{Component, Reflect, Resource, World, lanes};

#[derive(Reflect, Clone, Debug, Default, PartialEq)]
enum Mood {
    #[default]
    Calm,
    Chasing(u32),
    Fleeing {
        from: Vec2,
    },
}

#[derive(Component, Clone, Debug, Default, PartialEq)]
struct Guard {
    health: u8,
    speed: f32,
    moods: Vec<Mood>,
    post: Option<Vec2>,
    #[reflect(skip)]
    cache: u64,
}

#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(lanes)]
struct Position(Vec3);

#[derive(Resource)]
struct Score(u32);

fn guard() -> Guard {
    let moods = vec![Mood::Calm, Mood::Chasing(4), Mood::Fleeing { from: Vec2::X }];
    Guard { health: 9, speed: 0.1, moods, post: None, cache: 0 }
}

fn parse(json: &str) -> Result<Guard, String> {
    Guard::from_value(&serde_json::from_str::<Value>(json).unwrap(), &mut ())
        .map_err(|e| e.to_string())
}

#[test]
fn a_component_is_written_as_plain_json_and_read_back() {
    let json = r#"{"health":9,"speed":0.1,"moods":["Calm",{"Chasing":4},{"Fleeing":{"from":[1.0,0.0]}}],"post":null}"#;
    assert_eq!(serde_json::to_string(&guard().to_value()).unwrap(), json);
    assert_eq!(parse(json), Ok(guard()));
    assert_eq!(parse(r#"{"health": 2.0}"#), Ok(Guard { health: 2, ..Guard::default() }));
}

#[test]
fn a_mistake_is_named_with_its_place_and_what_would_be_right() {
    for (json, message) in [
        (r#"{"health": 300}"#, "health: expected a whole number from 0 to 255, found 300"),
        (r#"{"helth": 3}"#, r#"unknown field "helth"; the nearest is "health""#),
        (
            r#"{"moods": [{"Fleeing": {"from": [1]}}]}"#,
            "moods[0].Fleeing.from: expected a list of 2, found a list of 1",
        ),
    ] {
        assert_eq!(parse(json), Err(message.into()));
    }
}

#[test]
fn a_type_with_no_default_takes_those_of_its_fields() {
    #[derive(Reflect, Debug, PartialEq)]
    struct Follow {
        rank: u8,
        #[reflect(default = 2.5)]
        speed: f32,
        post: Option<u8>,
    }
    let parse = |json| Follow::from_value(&serde_json::from_str(json).unwrap(), &mut ());
    assert_eq!(parse(r#"{"rank": 1}"#), Ok(Follow { rank: 1, speed: 2.5, post: None }));
    assert_eq!(parse(r#"{"rank": 1, "speed": 3}"#).unwrap().speed, 3.0);
    assert_eq!(
        parse("{}").unwrap_err().to_string(),
        r#"the field "rank" is missing, and has no default"#
    );
}

#[test]
fn every_kind_of_float_comes_back_from_json_to_the_bit() {
    let mut random = linefill_base::Random::new(1);
    let awkward = [7.038531e-26, -0.0, f32::MAX, f32::MIN_POSITIVE, 1e-45, f32::NEG_INFINITY];
    let any = (0..20_000).map(|_| f32::from_bits(random.below(1 << 32) as u32));
    for number in any.filter(|number| !number.is_nan()).chain(awkward) {
        let both = (number, f64::from(number) / 3.0);
        let json = serde_json::to_string(&both.to_value()).unwrap();
        let read =
            <(f32, f64)>::from_value(&serde_json::from_str(&json).unwrap(), &mut ()).unwrap();
        assert_eq!(
            (read.0.to_bits(), read.1.to_bits()),
            (both.0.to_bits(), both.1.to_bits()),
            "{json}"
        );
    }
}

#[test]
fn tools_copy_an_entity_without_knowing_its_types() {
    let (mut from, mut to) = (World::new(), World::new());
    let (original, copy) = (from.spawn((guard(), Position(Vec3::Y))), to.spawn(()));
    for (info, value) in from.values(original) {
        assert_eq!(info.insert(&mut to, copy, &value), Ok(()));
    }
    assert_eq!(
        (to.get::<Guard>(copy), to.get::<Position>(copy)),
        (Some(&guard()), Some(Position(Vec3::Y)))
    );
    assert!(to.registry().components().iter().map(|info| info.name()).eq(["Guard", "Position"]));
}

#[test]
fn the_hash_sees_state_and_nothing_else() {
    let hash_after = |change: fn(&mut World, linefill_ecs::Entity)| {
        let mut world = World::new();
        world.insert_resource(Score(0));
        let entity = world.spawn((guard(), Position(Vec3::ONE)));
        change(&mut world, entity);
        world.hash()
    };
    let plain = hash_after(|_, _| {});
    assert_eq!(plain, hash_after(|world, id| world.get_mut::<Guard>(id).unwrap().cache = 5));
    let square = |world: &mut World, _| {
        world.query::<&mut Position>().lanes(lanes!(|p| p.0 = p.0 * 0.0 + 1.0))
    };
    assert_eq!(plain, hash_after(square), "unused lanes");

    assert_ne!(
        plain,
        hash_after(|world, id| world.get_mut::<Guard>(id).unwrap().moods[1] = Mood::Chasing(5))
    );
    assert_ne!(
        plain,
        hash_after(|world, id| world.get_mut::<Position>(id).unwrap().0.z = 1.000_000_1)
    );
    assert_ne!(plain, hash_after(|world, _| world.resource_mut::<Score>().0 = 1));
    let churn = |world: &mut World, _| {
        let passing = world.spawn(());
        world.despawn(passing);
    };
    assert_ne!(plain, hash_after(churn), "the next id differs");
}
