//! `inspect`, `export` and `view` on maps, sheets and sounds.

use image::{Rgba, RgbaImage, imageops};
use serde_json::{Value, json};

use crate::Folder;

const COLORS: [Rgba<u8>; 2] = [Rgba([255, 0, 0, 255]), Rgba([0, 0, 255, 255])];

/// It holds `art.png`, a red square beside a blue one, and a map and a sheet that use it.
fn folder() -> Folder {
    let folder = Folder::new();
    RgbaImage::from_fn(8, 4, |x, _| COLORS[x as usize / 4]).save(folder.path("art.png")).unwrap();
    let map = json!({"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 4, "tileheight": 4,
        "tilesets": [{"firstgid": 1, "name": "art", "image": "art.png", "tilewidth": 4, "tileheight": 4}],
        "layers": [
            {"type": "tilelayer", "name": "ground", "width": 2, "height": 1, "data": [2, 0]},
            {"type": "objectgroup", "objects": [{"id": 1, "gid": 1, "type": "gem", "x": 4, "y": 4}]}]});
    let frame = |x| json!({"frame": {"x": x, "y": 0, "w": 4, "h": 4}, "duration": 250});
    let tags = json!([{"name": "cold", "from": 1, "to": 1}]);
    let sheet = json!({"frames": [frame(0), frame(4)], "meta": {"frameTags": tags}});
    std::fs::write(folder.path("map.json"), map.to_string()).unwrap();
    std::fs::write(folder.path("art.json"), sheet.to_string()).unwrap();
    folder
}

fn facts(folder: &Folder, file: &str) -> Value {
    serde_json::from_str(&folder.succeed(&format!("inspect {file} --json")).out).unwrap()
}

#[test]
fn a_map_is_described_drawn_and_shown() {
    let folder = folder();
    assert!(folder.succeed("inspect map.json").out.starts_with("map, 2 x 1 cells of 4 x 4\n"));
    let facts = facts(&folder, "map.json");
    assert_eq!([&facts["layers"][0]["count"], &facts["tags"]["gem"]], [1, 1]);
    for (flag, right) in [("", COLORS[0]), ("--tiles-only", Rgba([0; 4]))] {
        folder.succeed(&format!("export map.json out.png {flag}"));
        let wanted = RgbaImage::from_fn(8, 4, |x, _| if x < 4 { COLORS[1] } else { right });
        assert_eq!(folder.picture("out.png"), wanted);
    }
    folder.succeed("view map.json --headless --validate --size 100x100 --screenshot seen.png");
    let seen = folder.picture("seen.png");
    assert_eq!([seen[(10, 50)], seen[(90, 50)]], [COLORS[1], COLORS[0]]);
    assert!(!COLORS.contains(&seen[(50, 20)]));
}

#[test]
fn a_sheet_is_described_unpacked_and_played() {
    let folder = folder();
    assert!(folder.succeed("inspect art.json").out.contains(r#"0.250 s  "cold""#));
    assert_eq!(facts(&folder, "art.json")["frames"][1]["milliseconds"], 250);
    let art = folder.picture("art.png");
    folder.succeed("export art.json out.png");
    assert_eq!(folder.picture("out.png"), art);
    folder.succeed("export art.json out.png --clip cold");
    assert_eq!(folder.picture("out.png"), imageops::crop_imm(&art, 4, 0, 4, 4).to_image());
    for (flag, left) in [("", COLORS[0]), ("--clip 0", COLORS[1])] {
        folder.succeed(&format!(
            "view art.json {flag} --headless --size 100x100 --screenshot seen.png"
        ));
        let seen = folder.picture("seen.png");
        assert_eq!([seen[(25, 55)], seen[(75, 55)]], [left, COLORS[1]]);
    }
    folder.run("view art.json --no-render --clip hot").failed_with(&["art.json", "hot", "cold"]);
}

#[test]
fn an_export_never_replaces_the_art_that_it_reads() {
    let folder = folder();
    for file in ["art.json", "map.json"] {
        folder.run(&format!("export {file} ./art.png")).failed_with(&["art.png", "being read"]);
    }
    folder.run("export map.json map.json").failed_with(&["map.json"]);
}

#[test]
fn a_sound_is_described() {
    let folder = Folder::new();
    let mut wave =
        b"RIFF\x2c\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0"
            .to_vec();
    wave.extend(b"data\x08\0\0\0\0\0\0\x40\0\xe0\0\0");
    std::fs::write(folder.path("blip"), wave).unwrap();
    let facts = facts(&folder, "blip");
    assert_eq!([&facts["rate"], &facts["frames"]], [8000, 4]);
    assert_eq!((&facts["kind"], &facts["peak"]), (&json!("sound"), &json!(0.5)));
    std::fs::write(folder.path("words.ogg"), "no sound").unwrap();
    folder.run("inspect words.ogg").failed_with(&["words.ogg", "not a sound"]);
}
