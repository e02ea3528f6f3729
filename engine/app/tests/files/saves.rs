//! Saving a running level, and going on from it.

use linefill::prelude::*;

use crate::*;

/// It fires coins that hit things, and moves on to a second level and back.
fn game(folder: &Folder) -> App {
    #[derive(Component)]
    struct Fired(u64);

    let mut app = app();
    folder.level("yard.json", r#"{"Persist": {}, "name": "cat", "Sprite": {"image": "art/ring.png"}, "Position2": [1, 1]}"#);
    app.add_system(
        |time: Res<Time>,
         mut shots: Local<u64>,
         mut levels: ResMut<Levels>,
         mut commands: Commands| {
            *shots += time.tick % 3;
            let motion =
                (Position2(Vec2::Y * 7.0), Velocity2(Vec2::new(*shots as f32 * 0.01, 9.0)));
            commands.spawn((Fired(*shots), motion, DiscBody::default()));
            if time.tick % 25 == 24 {
                levels.switch_to(if time.tick % 50 == 24 { "yard.json" } else { "fort.json" });
            }
        },
    );
    app.switch_level(folder.fort()).unwrap();
    app
}

fn hash_after(app: &mut App, ticks: u64) -> u64 {
    app.advance(ticks).unwrap();
    app.world().hash()
}

#[test]
fn a_resumed_save_or_a_snapshot_runs_on_to_the_bits_of_the_uninterrupted_run() {
    let folder = Folder::new();
    let expected = hash_after(&mut game(&folder), 90);
    for tick in [0, 10, 25, 40, 60] {
        let mut first = game(&folder);
        first.advance(tick).unwrap();
        first.save(folder.path("parts/game.save")).unwrap();
        let snapshot = first.snapshot();
        first.advance(30).unwrap();
        first.restore(&snapshot).unwrap();
        let mut second = game(&folder);
        second.resume(folder.path("parts/game.save")).unwrap();
        assert_eq!(
            [hash_after(&mut first, 90 - tick), hash_after(&mut second, 90 - tick)],
            [expected; 2],
            "{tick}"
        );
    }
}

#[test]
fn a_save_finds_its_pictures_when_the_program_has_come_to_load_others_and_the_folder_has_moved() {
    let (folder, moved) = (Folder::new(), Folder::new());
    game(&folder).save(folder.path("game.save")).unwrap();
    let save = moved.write("game.save", folder.read("game.save"));
    drop(folder);
    let mut later = app();
    later.assets().image_from_bytes("new.png", linefill_assets::POND[0].bytes).unwrap();
    later.resume(save).unwrap();
    let (gun, ring) =
        (named(&mut later, "north/gun"), later.assets().image(moved.path("art/ring.png")).unwrap());
    assert_eq!(later.world().get::<Sprite>(gun).unwrap().image(), ring);
}

#[test]
fn a_save_that_cannot_be_resumed_says_why_and_changes_nothing() {
    let folder = Folder::new();
    game(&folder).save(folder.path("game.save")).unwrap();
    let good = folder.read("game.save");
    for (contents, words) in [
        (good.replace(r#""format":1"#, r#""format":2"#), "format 2 is newer"),
        (
            good.replace(r#""name":"test""#, r#""name":"chess""#),
            r#"it is a save of "chess", not of "test""#,
        ),
        (good.replace("art/disc.png", "art/gone.png"), "gone.png: No such file"),
        (
            good.replace(r#""Aim":"#, r#""Aims":"#),
            r#"unknown component "Aims"; the nearest is "Aim""#,
        ),
        (good.replace(r#""free":["#, r#""free":[0"#), "its ids do not agree with its tables"),
        (good[..good.len() / 2].into(), "EOF while parsing"),
        (FORT.into(), "expected a save, found a level"),
    ] {
        let mut app = game(&folder);
        let before = (hash_after(&mut app, 30), app.assets().paths().count());
        let error = app.resume(folder.write("bad.save", contents)).unwrap_err().to_string();
        assert!(error.contains("bad.save: ") && error.contains(words), "{error}");
        assert_eq!((app.world().hash(), app.assets().paths().count()), before);
    }
}

#[test]
fn a_resumed_level_still_knows_which_resources_are_its_own() {
    let (folder, mut resumed) = (Folder::new(), app());
    game(&folder).save(folder.path("game.save")).unwrap();
    resumed.resume(folder.path("game.save")).unwrap();
    resumed.save_level(folder.path("copy.json")).unwrap();
    assert!(folder.read("copy.json").contains(r#""CollisionRules": {"restitution": 0.25}"#));
}

#[cfg(unix)]
#[test]
fn paths_hold_through_a_linked_folder() {
    let (folder, mut first) = (Folder::new(), app());
    folder.level("deep/down/level.json", r#"{"Sprite": {"image": "../../art/ring.png"}}"#);
    std::os::unix::fs::symlink(folder.path("deep/down"), folder.path("link")).unwrap();
    first.switch_level(folder.path("link/level.json")).unwrap();
    first.save(folder.path("link/game.save")).unwrap();
    ["link/game.save", "deep/down/game.save"]
        .into_iter()
        .for_each(|save| app().resume(folder.path(save)).unwrap());
}
