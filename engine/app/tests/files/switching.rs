//! What goes and what stays when the level changes.

use linefill::prelude::*;

use crate::*;

const HERO: &str = r#"
    {"name": "raft", "Sprite": {"image": "art/disc.png"}},
    {"name": "hero", "parent": "raft", "Persist": {}, "Guard": {}, "relations": {"Owes": "raft"}},
    {"name": "hat", "parent": "hero", "Sprite": {"image": "art/ring.png"}},
    {"name": "admirer", "Aim": "hero", "ModelInstance": {"model": "art/hero.glb"}, "enabled": false}"#;

fn loaded(app: &mut App) -> Vec<String> {
    app.assets().paths().map(|path| path.file_name().unwrap().to_str().unwrap().into()).collect()
}

#[test]
fn switching_leaves_nothing_behind() {
    let (folder, mut app) = (Folder::new(), app());
    app.world().resource_mut::<CollisionRules>().restitution = 0.9;
    app.switch_level(folder.fort()).unwrap();
    _ = app.world().spawn_batch((0..10_000).map(|_| Guard::default()));
    app.advance(2).unwrap();
    app.switch_level(folder.level("empty.json", "")).unwrap();
    app.advance(2).unwrap();
    assert!(loaded(&mut app).is_empty());
    let world = app.world();
    assert_eq!((world.len(), world.table_bytes(), world.get_resource::<Goal>()), (0, 0, None));
    assert_eq!(
        (world.hierarchy().walk().count(), world.relations::<Owes>().iter().count()),
        (0, 0)
    );
    assert_eq!((world.names().find("hat"), world.names().tagged("tower").count()), (None, 0));
    assert_eq!(world.resource::<CollisionRules>().restitution, 0.9);
}

#[test]
fn what_a_switch_freed_is_read_from_its_file_again() {
    let (folder, mut app) = (Folder::new(), app());
    let first = folder.level("first.json", r#"{"Sprite": {"image": "art/disc.png"}}"#);
    app.switch_level(&first).unwrap();
    app.switch_level(folder.level("empty.json", "")).unwrap();
    folder.write("art/disc.png", "not a picture");
    let error = app.switch_level(&first).err().expect("the old pixels are gone");
    assert!(error.to_string().contains("disc.png"), "{error}");
}

#[test]
fn what_persists_keeps_its_descendants_and_their_assets_and_is_not_doubled_on_return() {
    let (folder, mut app) = (Folder::new(), app());
    let first = folder.level("first.json", HERO);
    app.switch_level(&first).unwrap();
    let [hero, hat] = ["hero", "hat"].map(|name| named(&mut app, name));
    app.world().get_mut::<Guard>(hero).unwrap().health = 1;
    app.switch_level(folder.level("empty.json", "")).unwrap();
    assert_eq!((app.world().len(), loaded(&mut app)), (2, vec!["ring.png".into()]));
    assert!(app.world().hierarchy().ancestors(hat).eq([hero]));

    app.switch_level(&first).unwrap();
    let (admirer, world) = (named(&mut app, "admirer"), app.world());
    assert_eq!((world.len(), world.get::<Aim>(admirer)), (4, Some(&Aim(hero))));
    assert_eq!(world.get::<Guard>(hero).unwrap().health, 1);
}

#[test]
fn rules_switch_level_between_ticks_and_the_programs_own_assets_stay() {
    let (folder, mut app) = (Folder::new(), app());
    app.assets().image(folder.path("art/disc.png")).unwrap();
    folder.level("more/second.json", r#"{"name": "second"}"#);
    folder.level("more/third.json", r#"{"name": "third"}"#);
    app.add_system(|time: Res<Time>, mut levels: ResMut<Levels>| match time.tick {
        1 => levels.switch_to("more/second.json"),
        2 => levels.switch_to("third.json"),
        3 => levels.switch_to("fourth.json"),
        _ => {}
    });
    app.switch_level(folder.fort()).unwrap();
    for name in ["hat", "second", "third"] {
        app.advance(1).unwrap();
        named(&mut app, name);
    }
    assert_eq!(loaded(&mut app), ["disc.png"]);
    assert!(app.advance(1).unwrap_err().to_string().contains("more/fourth.json: No such file"));
}

#[test]
fn ids_follow_the_files_order_and_assets_do_not_pile_up_however_often_levels_change() {
    let (folder, mut app) = (Folder::new(), app());
    let levels = [
        folder.fort(),
        folder.level("other.json", r#"{"Sprite": {"image": "art/ring.png"}}, {}, {}"#),
    ];
    for level in levels.iter().cycle().take(20) {
        let spawned = app.switch_level(level).unwrap();
        assert!(
            spawned.entities().is_sorted() && spawned.entities().iter().all(|id| id.index() < 9)
        );
        assert!(app.world().query::<&Sprite>().iter().all(|sprite| sprite.image().number() <= 2));
    }
}

#[test]
fn a_survivor_gains_the_named_children_that_it_lacks_and_no_second_nameless_one() {
    let (folder, mut app) = (Folder::new(), app());
    let hero = r#"{"name": "hero", "Persist": {}, "Position2": [5, 0]}, {"parent": "hero"}"#;
    let armed = format!(
        r#"{hero}, {{"name": "sword", "parent": "hero", "Offset2": {{}}}}, {{"Aim": "sword"}}"#
    );
    app.switch_level(folder.level("bare.json", hero)).unwrap();
    for _ in 0..2 {
        app.switch_level(folder.level("armed.json", &armed)).unwrap();
        let (sword, world) = (named(&mut app, "sword"), app.world());
        assert_eq!(
            (world.len(), world.get::<Position2>(sword)),
            (4, Some(Position2(Vec2::X * 5.0)))
        );
        assert_eq!(world.query::<&Aim>().single(), Some(&Aim(sword)));
    }
}
