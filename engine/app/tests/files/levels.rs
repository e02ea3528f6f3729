//! What a typed level becomes.

use linefill::prelude::*;

use crate::*;

#[test]
fn a_level_becomes_what_was_typed_with_defaults_for_the_rest() {
    let (folder, mut app) = (Folder::new(), app());
    let spawned = app.switch_level(folder.fort()).unwrap();
    let [hat, guard, north, north_gun, south, south_gun] =
        ["hat", "Türsteher 門", "north", "north/gun", "south", "south/gun"]
            .map(|name| named(&mut app, name));
    let (ring, coin) =
        (app.assets().image(folder.path("art/ring.png")).unwrap(), spawned.entities()[8]);
    let world = app.world();
    assert_eq!((world.len(), spawned.find("south/gun")), (9, Some(south_gun)));

    assert_eq!(
        world.get::<Guard>(guard),
        Some(&Guard { health: 10, speed: 2.0, post: None, boss: Some(south) })
    );
    assert_eq!(
        world.get::<ModelInstance>(guard).map(|model| (model.scale, model.tint)),
        Some((1.0, [255; 4]))
    );
    assert_eq!(world.get::<Position3>(hat), Some(Position3(Vec3::new(3.0, 2.0, -4.0))));
    assert!(world.relations::<Owes>().targets(guard).eq([south, hat]));
    assert_eq!(world.relations::<Owes>().get(guard, hat), Some(&Owes { coins: 7 }));
    assert_eq!(world.resource::<Goal>(), &Goal { flag: Some(north_gun), laps: 0 });
    assert_eq!(world.resource::<CollisionRules>().restitution, 0.25);

    assert_eq!(
        [world.get::<Aim>(north_gun), world.get::<Aim>(south_gun)],
        [Some(&Aim(north)), Some(&Aim(north_gun))]
    );
    assert_eq!(
        world.get::<Guard>(south_gun),
        Some(&Guard { health: 3, speed: 0.0, ..Guard::default() })
    );
    assert_eq!(world.get::<Position2>(south_gun), Some(Position2(Vec2::new(1.0, -10.0))));
    assert_eq!(world.get::<Sprite>(south_gun).unwrap().image(), ring);
    assert_eq!([north, south].map(|tower| world.has::<DiscBody>(tower)), [true, false]);
    assert!(world.names().tagged("tower").eq([north, south]));
    assert_eq!(world.hierarchy().children(north).count(), 2);
    assert!(!world.is_enabled(coin) && world.names().has_tag(coin, "loot"));
}

#[test]
fn a_level_spawned_twice_is_two_copies_that_do_not_refer_to_each_other() {
    let (folder, mut app) = (Folder::new(), app());
    let level = app.read_level(folder.fort()).unwrap();
    let world = app.world();
    let copies = [level.spawn(world), level.spawn(world)];
    assert_eq!((world.len(), world.names().find_all("hat").count()), (18, 2));
    for copy in &copies {
        assert_eq!(
            world.get::<Aim>(copy.find("south/gun").unwrap()),
            Some(&Aim(copy.find("north/gun").unwrap()))
        );
    }
    world.despawn_batch(copies[0].entities());
    assert!(copies[1].entities().iter().all(|&entity| world.contains(entity)));
    assert_eq!((world.len(), world.relations::<Owes>().iter().count()), (9, 2));
}

#[test]
fn a_prefab_spawned_by_the_rules_is_in_place_at_once_and_dies_whole() {
    let (folder, mut app) = (Folder::new(), app());
    folder.fort();
    let tower = app.read_level(folder.path("parts/tower.json")).unwrap();
    let root = tower.instantiate(app.world(), Position2(Vec2::new(5.0, 5.0))).unwrap();
    let (gun, world) = (named(&mut app, "gun"), app.world());
    assert_eq!(world.get::<PreviousPosition2>(gun), Some(PreviousPosition2(Vec2::new(6.0, 5.0))));
    world.despawn(root);
    assert!(world.is_empty());
}

#[test]
fn how_a_level_is_saved_or_typed_makes_no_difference() {
    let folder = Folder::new();
    folder.fort();
    let hash = |contents: &[u8]| {
        let mut app = app();
        app.switch_level(folder.write("other.json", contents)).unwrap();
        app.world().hash()
    };
    fn reversed(value: &mut linefill::ecs::reflect::Value) {
        match value {
            linefill::ecs::reflect::Value::List(items) => items.iter_mut().for_each(reversed),
            linefill::ecs::reflect::Value::Map(fields) => {
                fields.reverse();
                fields.iter_mut().for_each(|(_, field)| reversed(field));
            }
            _ => {}
        }
    }
    let mut backwards = serde_json::from_str(FORT).unwrap();
    reversed(&mut backwards);
    let variants = [
        FORT.replace('\n', "\r\n"),
        format!("\u{feff}{FORT}"),
        FORT.replace(": 1,", ": 1.0,").replace("[3, 4]", "[3.0, 4e0]").replace(": 7", ": 7.0"),
        FORT.replace('ü', r"\u00fc").replace("art/", r".\\art\\"),
        FORT.replace(r#"["loot"]"#, r#""loot""#),
        serde_json::to_string(&backwards).unwrap(),
    ];
    let expected = hash(FORT.as_bytes());
    variants.iter().for_each(|variant| assert_eq!(hash(variant.as_bytes()), expected, "{variant}"));
    let utf16: Vec<_> = variants[1].encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(hash(&utf16), expected);
    assert_ne!(hash(FORT.replace("[3, 4]", "[3, 5]").as_bytes()), expected);
}

#[test]
fn a_chain_of_20_000_children_typed_backwards_loads_and_dies() {
    let link = |n| {
        format!(r#"{{"name": "{n}", "parent": "{}", "Offset2": {{"position": [1, 0]}}}},"#, n - 1)
    };
    let entities: String = (1..=20_000).rev().map(link).collect();
    let (folder, mut app) = (Folder::new(), app());
    app.switch_level(folder.level("chain.json", &(entities + r#"{"name": "0"}"#))).unwrap();
    let (top, end) = (named(&mut app, "0"), named(&mut app, "20000"));
    assert_eq!(app.world().get::<Position2>(end), Some(Position2(Vec2::X * 20_000.0)));
    app.world().despawn(top);
    assert!(app.world().is_empty());
}
