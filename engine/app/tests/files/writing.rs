//! Saving a world back as a level.

use linefill::prelude::*;

use crate::*;

/// Saves the app's level, and checks that loading and saving that changes no byte.
fn saved(folder: &Folder, app: &mut App, name: &str) -> (String, App) {
    app.save_level(folder.path(name)).unwrap();
    let (text, mut again) = (folder.read(name), crate::app());
    again.switch_level(folder.path(name)).unwrap();
    again.save_level(folder.path(name)).unwrap();
    assert_eq!(folder.read(name), text);
    (text, again)
}

fn in_fort() -> (Folder, App) {
    let (folder, mut app) = (Folder::new(), app());
    app.switch_level(folder.fort()).unwrap();
    (folder, app)
}

#[test]
fn a_level_is_saved_back_to_the_byte_and_an_edit_changes_only_its_own_line() {
    let (folder, mut app) = in_fort();
    assert_eq!(saved(&folder, &mut app, "fort.json").0, FORT);
    let gun = named(&mut app, "south/gun");
    app.world().get_mut::<Guard>(gun).unwrap().health = 4;
    assert_eq!(
        saved(&folder, &mut app, "fort.json").0,
        FORT.replace(r#"{"speed": 0}"#, r#"{"health": 4, "speed": 0}"#)
    );
}

#[test]
fn a_level_saved_in_another_folder_still_finds_its_files() {
    let (folder, mut app) = in_fort();
    let (text, mut again) = saved(&folder, &mut app, "parts/fort.json");
    assert_eq!(text, FORT.replace("art/", "../art/").replace("parts/", ""));
    assert_eq!(again.world().hash(), app.world().hash());
}

#[test]
fn an_instance_that_has_lost_a_part_is_written_out_and_nameless_targets_get_names() {
    let (folder, mut app) = in_fort();
    let (north, hat) = (named(&mut app, "north"), named(&mut app, "hat"));
    let world = app.world();
    let flagpole = world.hierarchy().children(north).last().unwrap();
    let stranger = world.spawn(Angle(0.5));
    world.despawn(flagpole);
    world.insert(hat, Aim(stranger));
    let twin = world.spawn(());
    world.set_name(twin, "hat");

    let (text, mut again) = saved(&folder, &mut app, "fort.json");
    assert_eq!(text.matches("tower.json").count(), 1, "{text}");
    let [hat, stranger, gun, north, _] =
        ["hat", "entity 1", "north/gun", "north", "hat 2"].map(|name| named(&mut again, name));
    let world = again.world();
    assert_eq!((world.len(), world.get::<Aim>(hat)), (10, Some(&Aim(stranger))));
    assert!(world.hierarchy().children(north).eq([gun]));
    assert_eq!(world.get::<Guard>(gun).unwrap().health, 3);
}

#[test]
fn a_dead_entity_becomes_null_where_it_can_and_is_otherwise_refused_with_the_file_kept() {
    let (folder, mut app) = in_fort();
    let [south, north] = ["south", "north"].map(|name| named(&mut app, name));
    let snapshot = app.world().snapshot();
    app.world().despawn(south);
    assert!(
        saved(&folder, &mut app, "fort.json").0.contains(r#""Guard": {"speed": 2, "post": null}"#)
    );

    app.world().restore(&snapshot);
    app.world().despawn(north);
    let before = folder.read("fort.json");
    let error = app.save_level(folder.path("fort.json")).unwrap_err().to_string();
    assert!(error.ends_with(r#""south/gun": Aim: it holds a dead entity"#), "{error}");
    assert_eq!(folder.read("fort.json"), before);
}

#[test]
fn any_run_of_edits_is_saved_as_it_stands() {
    /// What an entity is, without its id.
    fn facts(app: &mut App) -> Vec<String> {
        let world = &*app.world();
        let place = |entity| world.get::<Guard>(entity).map(|guard| (guard.health, guard.speed));
        let fact = |entity| {
            let (tags, parent): (Vec<_>, _) =
                (world.names().tags(entity).collect(), world.hierarchy().parent(entity));
            let debts: Vec<_> = world.relations::<Owes>().targets(entity).map(place).collect();
            let parts = (
                world.is_enabled(entity),
                world.get::<DiscBody>(entity),
                world.get::<Offset2>(entity),
            );
            format!("{:?}", (place(entity), tags, parent.map(place), debts, parts))
        };
        let mut all: Vec<_> = world.tables().flat_map(|table| table.entities()).map(fact).collect();
        all.sort();
        all
    }
    for seed in 0..60 {
        let ((folder, mut app), mut random) = (in_fort(), Random::new(seed));
        let world = app.world();
        let mut ids: Vec<_> = world.tables().flat_map(|table| table.entities()).collect();
        for step in 0..seed % 12 {
            let [a, b] = [0; 2].map(|_| ids[random.below(ids.len())]);
            match random.below(9) {
                0 => ids.push(world.spawn(Guard { speed: random.unit(), ..Guard::default() })),
                1 => {
                    _ = world
                        .insert(a, Guard { health: step as u8, boss: Some(b), ..Guard::default() })
                }
                2 => _ = world.remove::<(Guard, DiscBody)>(a),
                3 => _ = world.set_parent(a, b),
                4 => _ = world.remove_parent(a),
                5 => _ = world.relate(a, Owes { coins: step as u32 }, b),
                6 => _ = world.add_tag(a, "marked"),
                7 => _ = world.set_name(a, ["", "north", "entity 1"][random.below(3)]),
                _ => _ = world.set_enabled(a, false),
            }
        }
        let (text, mut again) = saved(&folder, &mut app, "edited.json");
        assert_eq!(facts(&mut again), facts(&mut app), "seed {seed}: {text}");
    }
}
