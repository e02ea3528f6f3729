//! Files that change while an app runs, and images that arrive after it has started.
#![cfg(feature = "client")]

use std::time::{Duration, Instant};

use image::{Rgba, RgbaImage};
use linefill::TileLayer;

use crate::map_pictures::{BLUE, RED};
use crate::maps::{layer, map};
use crate::sheets::strip;
use crate::*;

fn watching(choose: impl FnOnce(&mut Options)) -> App {
    app_with(|options| {
        options.watch = Some(true);
        choose(options);
    })
}

#[track_caller]
pub fn run_until(app: &mut App, mut is_so: impl FnMut(&mut App) -> bool) {
    let started = Instant::now();
    while !is_so(app) {
        assert!(started.elapsed() < Duration::from_secs(30), "nothing was reloaded");
        std::thread::sleep(Duration::from_millis(5));
        app.advance(1).unwrap();
    }
}

/// Saves as editors do: under another name, and then over the old file.
fn paint(folder: &Folder, name: &str, [width, height]: [u32; 2], color: [u8; 4]) {
    RgbaImage::from_pixel(width, height, Rgba(color)).save(folder.path("new.png")).unwrap();
    std::fs::rename(folder.path("new.png"), folder.path(name)).unwrap();
}

fn color(app: &mut App, image: ImageId) -> [u8; 4] {
    app.assets().image_data(image).unwrap().pixels()[0]
}

/// An image whose change shows that the changes before it have been dealt with.
struct Witness(ImageId, u8);

impl Witness {
    fn new(folder: &Folder, app: &mut App) -> Self {
        paint(folder, "witness.png", [1, 1], [0; 4]);
        let witness = Self(app.assets().image(folder.path("witness.png")).unwrap(), 0);
        app.advance(1).unwrap();
        witness
    }

    fn settle(&mut self, folder: &Folder, app: &mut App) {
        self.1 += 1;
        paint(folder, "witness.png", [1, 1], [self.1; 4]);
        run_until(app, |app| color(app, self.0) == [self.1; 4]);
    }
}

#[test]
fn images_and_frames_keep_their_ids_and_their_last_good_pixels() {
    let (folder, mut app) = (Folder::new(), watching(|_| {}));
    let frame =
        app.assets().sheet(strip(&folder, serde_json::json!([]))).unwrap().sprite(3).unwrap();
    let whole = app.assets().image(folder.path("art/strip.png")).unwrap();
    let mut witness = Witness::new(&folder, &mut app);
    let mut after = |change: &dyn Fn()| {
        change();
        witness.settle(&folder, &mut app);
        [color(&mut app, whole), color(&mut app, frame.image())]
    };
    assert_eq!(after(&|| paint(&folder, "art/strip.png", [8, 2], RED)), [RED; 2]);
    assert_eq!(after(&|| drop(folder.write("art/strip.png", "half a file"))), [RED; 2]);
    assert_eq!(after(&|| std::fs::remove_file(folder.path("art/strip.png")).unwrap()), [RED; 2]);
    // The last frame now lies outside the picture, until the sheet is saved too.
    assert_eq!(after(&|| paint(&folder, "art/strip.png", [6, 2], BLUE)), [BLUE, RED]);
    let moved = folder.read("art/strip.json").replace(r#""x": 6"#, r#""x": 1"#);
    assert_eq!(after(&|| drop(folder.write("art/strip.json", &moved))), [BLUE; 2]);
}

#[test]
fn a_folder_that_is_removed_or_renamed_is_watched_again_when_it_is_back() {
    let (folder, mut app) = (Folder::new(), watching(|_| {}));
    let image = app.assets().image(folder.path("art/disc.png")).unwrap();
    let mut witness = Witness::new(&folder, &mut app);
    for is_renamed in [true, false] {
        match is_renamed {
            true => std::fs::rename(folder.path("art"), folder.path("old art")).unwrap(),
            false => std::fs::remove_dir_all(folder.path("art")).unwrap(),
        }
        witness.settle(&folder, &mut app);
        std::fs::create_dir(folder.path("art")).unwrap();
        for painted in [RED, BLUE] {
            paint(&folder, "art/disc.png", [2, 2], painted);
            run_until(&mut app, |app| color(app, image) == painted);
        }
    }
}

#[cfg(unix)]
#[test]
fn an_image_follows_the_file_that_its_link_leads_to() {
    let (folder, mut app) = (Folder::new(), watching(|_| {}));
    std::os::unix::fs::symlink("art/disc.png", folder.path("link.png")).unwrap();
    let image = app.assets().image(folder.path("link.png")).unwrap();
    app.advance(1).unwrap();
    paint(&folder, "art/disc.png", [3, 1], BLUE);
    run_until(&mut app, |app| color(app, image) == BLUE);
    assert_eq!(app.assets().image_size(image), Vec2::new(3.0, 1.0));
}

#[test]
fn a_level_starts_again_only_when_it_or_its_prefab_says_something_new_and_valid() {
    let (folder, mut app) = (Folder::new(), watching(|_| {}));
    let entities =
        r#"{"name": "hero", "Persist": {}}, {"name": "guard", "prefab": "parts/guard.json"}"#;
    let guard = |fields: &str| drop(folder.level("parts/guard.json", &format!("{{{fields}}}")));
    guard(r#""Guard": {"health": 1}"#);
    app.switch_level(folder.level("level.json", entities)).unwrap();
    let mut witness = Witness::new(&folder, &mut app);
    let [hero, first] = ["hero", "guard"].map(|name| named(&mut app, name));
    let mut after = |change: &dyn Fn()| {
        change();
        witness.settle(&folder, &mut app);
        assert_eq!(named(&mut app, "hero"), hero);
        let now = named(&mut app, "guard");
        (now == first, app.world().get::<Guard>(now).unwrap().health)
    };
    assert_eq!(after(&|| guard(r#""Guard": {"helth": 2}"#)), (true, 1));
    assert_eq!(after(&|| guard(r#" "Guard" : {"health": 1}"#)), (true, 1));
    assert_eq!(after(&|| guard(r#""Guard": {"health": 3}"#)), (false, 3));
    let waiting = r#""Guard": {"health": 4}, "Sprite": {"image": "../art/soon.png"}"#;
    assert_eq!(after(&|| guard(waiting)), (false, 3));
    assert_eq!(after(&|| paint(&folder, "art/soon.png", [1, 1], RED)), (false, 4));
}

#[test]
fn a_map_follows_its_cells_and_tileset_and_is_repainted_in_place() {
    let (folder, mut app) = (Folder::new(), watching(|_| {}));
    app.switch_level(map(&folder, [1, 1], "", &layer("name='ground'", [1, 1], "1"))).unwrap();
    let (mut witness, first) = (Witness::new(&folder, &mut app), named(&mut app, "ground"));
    let mut after = |change: &dyn Fn()| {
        change();
        witness.settle(&folder, &mut app);
        let ground = named(&mut app, "ground");
        let tile = app.world().get::<TileLayer>(ground).unwrap().tiles[0].clone();
        (ground == first, tile.id, tile.class, color(&mut app, tile.sprite.image()))
    };
    let edit = |name, old, new| drop(folder.write(name, folder.read(name).replace(old, new)));
    assert_eq!(after(&|| paint(&folder, "art/tiles.png", [32; 2], RED)), (true, 0, "".into(), RED));
    assert_eq!(after(&|| edit("map.tmx", ">1<", ">4<")), (false, 3, "".into(), RED));
    let lava = "<tile id='3' type='lava'/></tileset>";
    assert_eq!(after(&|| edit("art/set.tsx", "</tileset>", lava)), (false, 3, "lava".into(), RED));
    // In one row of four, that tile lies elsewhere.
    assert_eq!(after(&|| paint(&folder, "art/tiles.png", [64, 16], BLUE)).3, BLUE);
}

#[test]
fn a_reload_ends_the_recording_whole_and_a_failed_one_does_not() {
    let folder = Folder::new();
    let level = |health: u8| {
        folder.level("level.json", &format!(r#"{{"name": "a", "Guard": {{"health": {health}}}}}"#))
    };
    let mut app = watching(|options| options.record = Some(folder.path("run.rec")));
    app.switch_level(level(1)).unwrap();
    app.advance(1).unwrap();
    folder.write("level.json", "{");
    let broken = Instant::now();
    run_until(&mut app, |_| broken.elapsed() > Duration::from_millis(400));
    assert!(!folder.read("run.rec").contains(r#"{"end""#));
    level(2);
    run_until(&mut app, |app| {
        let guard = named(app, "a");
        app.world().get::<Guard>(guard).unwrap().health == 2
    });
    let ticks = app.world().resource::<Time>().tick;
    app.advance(5).unwrap();

    let mut again = watching(|options| options.replay = Some(folder.path("run.rec")));
    again.switch_level(level(1)).unwrap();
    assert_eq!(again.run().unwrap().ticks, ticks);
}

#[test]
fn an_image_for_later_has_its_id_at_once_and_its_pixels_by_the_first_frame() {
    let folder = Folder::new();
    let mut app = app_with(|options| options.record = Some(folder.path("run.rec")));
    paint(&folder, "a.png", [2, 2], RED);
    paint(&folder, "b.png", [2, 2], BLUE);
    folder.write("c.png", "broken");
    let ids =
        ["a.png", "b.png", "c.png"].map(|it| app.assets().image_later(folder.path(it)).unwrap());
    assert!(app.assets().image_later(folder.path("gone.png")).is_err());
    assert_eq!(app.assets().image_later(folder.path("./a.png")).unwrap(), ids[0]);
    assert_eq!(app.assets().image(folder.path("b.png")).unwrap(), ids[1]);
    assert_eq!(ids.map(|id| color(&mut app, id)), [[0; 4], BLUE, [0; 4]]);
    app.advance(1).unwrap();
    assert_eq!(ids.map(|id| color(&mut app, id)), [RED, BLUE, [0; 4]]);
    assert!(!folder.read("run.rec").contains(r#"{"end""#));
}

#[test]
fn a_broken_file_is_named_on_the_screen_until_it_is_mended() {
    let folder = Folder::new();
    let band = |mends: bool| {
        let mut app = watching(|options| {
            (options.no_render, options.headless, options.size) = (false, true, Some([400, 200]));
            (options.ticks, options.screenshot) = (Some(0), Some(folder.path("frame.png")));
        });
        let image = app.assets().image_later(folder.write("art.png", "broken")).unwrap();
        app.advance(1).unwrap();
        if mends {
            // A file's time moves in steps of some milliseconds.
            std::thread::sleep(Duration::from_millis(20));
            paint(&folder, "art.png", [1, 1], RED);
            run_until(&mut app, |app| color(app, image) == RED);
        }
        app.run().unwrap();
        let frame = image::open(folder.path("frame.png")).unwrap().into_rgba8();
        let count = |channel: usize| frame.pixels().filter(|pixel| pixel[channel] > 100).count();
        (count(0) > 400 * 20, count(2) > 500)
    };
    assert_eq!([band(false), band(true)], [(true, true), (false, false)]);
}

#[test]
fn a_menu_follows_its_script_and_its_library_and_outlives_a_mistake() {
    let folder = Folder::new();
    let mut app = watching(|options| options.record = Some(folder.path("run.rec")));
    let script = |words: &str| {
        let nodes = format!("text {{ id = 'a', GREETING .. {words} }}, text {{ id = 'b', '' }}");
        folder.write("menu.lua", format!("return {{ hud = column {{ {nodes} }} }}"))
    };
    let library = |word| folder.write("words.lua", format!("return {{ GREETING = '{word} ' }}"));
    let id = app.add_menus(script("'you'"), &[&library("hello")]).unwrap();
    let ui = &mut app.view_world().resource_mut::<linefill::client::Menus>()[id];
    ui.show("hud");
    ui.set_text("b", 7);
    let shown = |app: &mut App| {
        let ui = &app.view_world().resource::<linefill::client::Menus>()[id];
        [ui.shown(), ui.text("a"), ui.text("b")].map(Option::unwrap).join(", ")
    };
    app.advance(1).unwrap();
    script("'all'");
    run_until(&mut app, |app| shown(app) == "hud, hello all, 7");
    assert!(!folder.read("run.rec").contains(r#"{"end""#));

    let mut witness = Witness::new(&folder, &mut app);
    script("'unfinished");
    library("bye");
    witness.settle(&folder, &mut app);
    assert_eq!(shown(&mut app), "hud, hello all, 7");
    script("'now'");
    run_until(&mut app, |app| shown(app) == "hud, bye now, 7");
    library("hi");
    run_until(&mut app, |app| shown(app) == "hud, hi now, 7");
}
