//! Sheets and flip-books: what each frame holds, and when it is shown.

use std::path::Path;

use image::{Rgba, RgbaImage, imageops};
use linefill::prelude::*;
use serde_json::{Value, json};

use crate::{Folder, app, named};

/// No two pixels are alike.
pub fn speckled(width: u32, height: u32) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| Rgba([(x * 5) as u8, (y * 5) as u8, 99, 255]))
}

pub fn pixels(app: &mut App, sprite: Sprite) -> RgbaImage {
    let image = app.assets().image_data(sprite.image()).unwrap();
    RgbaImage::from_raw(image.width(), image.height(), image.pixels().concat()).unwrap()
}

/// Four frames of 2 by 2 that last 50, 100, 50 and 200 ms, under names that sort another way.
pub fn strip(folder: &Folder, tags: Value) -> std::path::PathBuf {
    speckled(8, 2).save(folder.path("art/strip.png")).unwrap();
    let frame = |(at, (name, duration)): (usize, (&str, u32))| {
        format!(
            r#""{name}": {{"frame": {{"x": {}, "y": 0, "w": 2, "h": 2}}, "duration": {duration}}}"#,
            at * 2
        )
    };
    let frames = [("z", 50), ("a/../b", 100), ("m", 50), ("c.png", 200)];
    let frames: Vec<_> = frames.into_iter().enumerate().map(frame).collect();
    let meta = json!({"image": "C:\\Users\\Ann\\strip.png", "frameTags": tags});
    folder.write(
        "art/strip.json",
        format!(r#"{{"frames": {{{}}}, "meta": {meta}}}"#, frames.join(",")),
    )
}

fn index(sheet: &Sheet, sprite: Sprite) -> usize {
    (0..sheet.len()).find(|&at| sheet.sprite(at).unwrap().image() == sprite.image()).unwrap()
}

#[test]
fn a_trimmed_and_turned_frame_comes_back_as_it_was_drawn() {
    let (folder, mut app, part) = (Folder::new(), app(), speckled(5, 3));
    let (mut drawn, mut packed) = (RgbaImage::new(8, 6), speckled(16, 16));
    imageops::replace(&mut drawn, &part, 2, 1);
    imageops::replace(&mut packed, &imageops::rotate90(&part), 7, 4);
    packed.save(folder.path("art/second.png")).unwrap();
    let frame = |name| {
        json!({"filename": name, "frame": {"x": 7, "y": 4, "w": 5, "h": 3}, "rotated": true,
            "spriteSourceSize": {"x": 2, "y": 1, "w": 5, "h": 3}, "sourceSize": {"w": 8, "h": 6},
            "pivot": {"x": 0.25, "y": 1}})
    };
    let file = json!({"textures": [
        {"image": "art/disc.png", "frames": [frame("run_10.png")]},
        {"image": "art\\second.png", "frames": [frame("run_2.png"), frame("run_1.png")]}]});
    let sheet = app.assets().sheet(folder.write("pack.json", format!("\u{feff}{file}"))).unwrap();
    let sprite = sheet.frame("run_2").unwrap();
    assert_eq!((pixels(&mut app, sprite), sprite.size()), (drawn, Vec2::new(8.0, 6.0)));
    assert_eq!(sheet.sprite(2), Some(sprite));
    assert_ne!(sheet.sprite(0), Some(sprite));
    assert_eq!(sheet.pivot(1), Some(Vec2::new(-2.0, -3.0)));
    assert_eq!(sheet.layout().tags[0].frames, [2, 1, 0]);
    let error = sheet.flipbook("rum").unwrap_err().to_string();
    assert!(
        error.ends_with(r#"pack.json: there is no tag "rum"; the tags are ["run"]"#),
        "{error}"
    );
}

#[test]
fn a_grid_skips_its_margin_and_spacing_and_may_be_embedded() {
    let (mut app, picture, mut bytes) = (app(), speckled(16, 9), Vec::new());
    picture.write_to(&mut std::io::Cursor::new(&mut bytes), image::ImageFormat::Png).unwrap();
    app.assets().embed("art/grid.png", bytes.leak());
    app.assets()
        .embed("art/grid.json", br#"{"frames": [{"frame": {"x": 6, "y": 5, "w": 3, "h": 2}}]}"#);
    let sheet = app.assets().spaced_grid_sheet("builtin:/art/grid.png", [3, 2], 1, 2).unwrap();
    let listed = app.assets().sheet("builtin:/art/grid.json").unwrap();
    assert_eq!((sheet.len(), sheet.sprite(6)), (6, None));
    for sprite in [sheet.sprite(4), listed.sprite(0)] {
        assert_eq!(
            pixels(&mut app, sprite.unwrap()),
            imageops::crop_imm(&picture, 6, 5, 3, 2).to_image()
        );
    }
    assert!(app.assets().grid_sheet("builtin:/art/grid.png", [0, 2]).is_err());
}

#[test]
fn tags_play_in_their_direction_as_often_as_they_say() {
    let cases: [(&str, &str, &[usize]); 7] = [
        ("forward", "0", &[1, 2, 3]),
        ("reverse", "0", &[3, 2, 1]),
        ("pingpong", "0", &[1, 2, 3, 2]),
        ("pingpong_reverse", "0", &[3, 2, 1, 2]),
        ("forward", "2", &[1, 2, 3, 1, 2, 3]),
        ("pingpong", "1", &[1, 2, 3]),
        ("pingpong", "3", &[1, 2, 3, 2, 1, 2, 3]),
    ];
    let tag = |(way, repeat, _)| json!({"name": "", "from": 1, "to": 3, "direction": way, "repeat": repeat});
    let folder = Folder::new();
    let sheet = app().assets().sheet(strip(&folder, cases.map(tag).into())).unwrap();
    for (tag, (_, repeat, frames)) in sheet.layout().tags.iter().zip(cases) {
        assert_eq!((&tag.frames[..], tag.looping), (frames, repeat == "0"));
    }
}

#[test]
fn ticks_show_each_frame_for_its_duration_and_a_save_goes_on_from_there() {
    let (folder, mut app) = (Folder::new(), app());
    let path = strip(&folder, json!([{"name": "all", "from": 0, "to": 3}]));
    let sheet = app.assets().sheet(&path).unwrap();
    let book = sheet.flipbook("all").unwrap();
    let look = Sprite::default().with_layer(4);
    let [looping, once] =
        [book.clone(), book.once().with_speed(2.0)].map(|book| app.world().spawn((book, look)));
    app.world().set_name(looping, "looping");
    let by_tick = [[0; 3].as_slice(), &[1; 6], &[2; 3], &[3; 12]].concat();
    for tick in 1..=100 {
        app.advance(1).unwrap();
        let [first, second] = [looping, once].map(|it| app.world().get::<Sprite>(it).unwrap());
        assert_eq!(
            first,
            look.with_image(sheet.sprite(by_tick[tick % 24]).unwrap().image()),
            "{tick}"
        );
        assert_eq!(index(&sheet, book.sprite_at(tick as f32 / 60.0)), by_tick[tick % 24]);
        assert_eq!(index(&sheet, second), by_tick[(tick * 2).min(23)]);
        assert_eq!(app.world().get::<Flipbook>(once).unwrap().is_finished(), tick >= 12);
    }
    app.save(folder.path("save.json")).unwrap();
    let mut other = crate::app();
    other.assets().image(folder.path("art/ring.png")).unwrap();
    other.resume(folder.path("save.json")).unwrap();
    other.advance(6).unwrap();
    let looping = named(&mut other, "looping");
    let shown = other.world().get::<Sprite>(looping).unwrap();
    assert_eq!(
        pixels(&mut other, shown),
        imageops::crop_imm(&speckled(8, 2), 4, 0, 2, 2).to_image()
    );
}

#[test]
fn a_bad_sheet_is_refused_with_the_place_and_nothing_stays_loaded() {
    let (folder, mut app) = (Folder::new(), app());
    speckled(8, 2).save(folder.path("bad.png")).unwrap();
    let good = json!({"frame": {"w": 2, "h": 2}});
    let tagged = |tag| json!({"frames": [good], "meta": {"frameTags": [tag]}});
    let cases = [
        (json!({"frames": []}), "expected a sheet"),
        (
            json!({"frames": {"a": good, "b": {"frame": {"x": 7, "w": 2, "h": 2}}}}),
            r#"frame "b": 2 by 2 pixels at 7,0"#,
        ),
        (
            json!({"frames": {"a": {"frame": {"x": -1, "w": 2, "h": 2}}}}),
            "frames.a.frame.x: expected a whole",
        ),
        (
            json!({"frames": [{"frame": {"w": 1, "h": 1}, "sourceSize": {"w": 4e9, "h": 4e9}}]}),
            "over the limit",
        ),
        (json!({"frames": [good], "meta": {"image": "gone.png"}}), "gone.png"),
        (
            json!({"frames": [good], "animations": {"run": ["x"]}}),
            r#"animation "run": there is no frame named "x""#,
        ),
        (
            tagged(json!({"name": "t", "from": 0, "to": 1})),
            r#"tag "t": expected frames in order from 0 to 0"#,
        ),
        (tagged(json!({"name": "t", "from": 0, "to": 0, "repeat": 4e9})), "over the limit"),
    ];
    for (file, words) in cases {
        let error =
            app.assets().sheet(folder.write("bad.json", file.to_string())).unwrap_err().to_string();
        assert!(error.contains("bad.json: ") && error.contains(words), "{error}");
        assert_eq!(app.assets().paths().count(), 0);
    }
}

/// Reads `../shared/data/sheets`, which other people's tools wrote.
#[test]
fn outside_sheets_load_with_their_frames_and_tags() {
    let Some(root) = crate::outside("sheets") else { return };
    let cases: [(&str, usize, &[&str]); 5] = [
        ("building/building1", 5, &["star"]),
        ("deliveryman/16x16Deliveryman", 6, &["idle", "walk"]),
        ("emoji/emoji", 24, &[]),
        ("fighter/fighter", 30, &["rollSequence"]),
        ("monsters/monsters", 4, &[]),
    ];
    for (name, frames, tags) in cases {
        let sheet =
            app().assets().sheet(root.join(Path::new(name).with_extension("json"))).unwrap();
        assert_eq!((sheet.len(), &sheet.tags().collect::<Vec<_>>()[..]), (frames, tags));
    }
}
