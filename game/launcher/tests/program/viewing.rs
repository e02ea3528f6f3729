//! `linefill view` on models and their animations.

use serde_json::json;

use crate::Folder;

/// A square of side 2, level or upright, which a clip may carry along x.
fn square(folder: &Folder, scale: f32, offset: f32, is_level: bool, travel: f32) {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
    let corners = corners.map(|[x, y]: [f32; 2]| if is_level { [x, 0.0, -y] } else { [x, y, 0.0] });
    let keys = [0.0, 1.0, offset, 0.0, 0.0, offset + travel, 0.0, 0.0];
    let bytes = corners.as_flattened().iter().chain(&keys).flat_map(|it| it.to_le_bytes());
    std::fs::write(folder.path("square.bin"), Vec::from_iter(bytes)).unwrap();
    let accessor = |start: u32, count: u32, shape: &str| json!({"bufferView": 0, "byteOffset": start, "count": count, "type": shape, "componentType": 5126});
    let model = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "square.bin", "byteLength": 80}],
        "bufferViews": [{"buffer": 0, "byteLength": 80}],
        "accessors": [accessor(0, 4, "VEC3"), accessor(48, 2, "SCALAR"), accessor(56, 2, "VEC3")],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}, "extensions": {"KHR_materials_unlit": {}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
        "nodes": [{"mesh": 0, "scale": [scale, scale, scale]}],
        "animations": [{"name": "slide", "samplers": [{"input": 1, "output": 2}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}],
    });
    std::fs::write(folder.path("square.gltf"), model.to_string()).unwrap();
}

#[test]
fn any_model_is_framed_whole_in_any_window() {
    let folder = Folder::new();
    let cases = [
        (1e-6, 0.0, false, 0.0, [120, 400], 60),
        (1e7, 0.0, true, 0.0, [400, 200], 100),
        (1.0, 1e5, false, 0.0, [200, 200], 100),
        (1.0, 0.0, false, 18.0, [400, 400], 30),
    ];
    for case @ (scale, offset, is_level, travel, [width, height], least) in cases {
        square(&folder, scale, offset, is_level, travel);
        let pitch = if is_level { 90 } else { 0 };
        let ended = folder.succeed(&format!(
            "view square.gltf --time 1 --yaw 0 --pitch {pitch} --headless --size {width}x{height} --screenshot out.png"
        ));
        assert!(ended.out.starts_with("clip 0 \"slide\"  1.00 s\n"), "{}", ended.out);
        let picture = folder.picture("out.png");
        let red = picture.enumerate_pixels().filter(|(.., it)| it[0] > 150 && it[2] < 100);
        let (xs, ys): (Vec<_>, Vec<_>) = red.map(|(x, y, _)| (x, y)).unzip();
        let [across, down] = [(&xs, width), (&ys, height)].map(|(all, side)| {
            let (low, high) = (*all.iter().min().unwrap(), *all.iter().max().unwrap());
            assert!(low > 0 && high < side - 1 && high - low > least, "{case:?}: {low} to {high}");
            high - low - 1
        });
        assert!(xs.len() as u32 >= across * down, "{case:?}: the floor shows through it");
    }
    std::fs::write(folder.path("empty.gltf"), r#"{"asset": {"version": "2.0"}}"#).unwrap();
    assert!(folder.succeed("view empty.gltf --no-render").errors.contains("no triangles"));
}

#[test]
fn a_file_of_animations_is_described_shown_and_checked() {
    let folder = Folder::new();
    let moves = include_str!("../../../../assets/models/humanoid.json").replace("humanoid", "hero");
    std::fs::write(folder.path("moves.json"), &moves).unwrap();
    let described = folder.succeed("inspect moves.json").out;
    assert!(
        described.contains("layer \"upper\": 9 of 17 joints")
            && described.contains("\"footstep\" at 0.35")
    );
    let facts: serde_json::Value =
        serde_json::from_str(&folder.succeed("inspect moves.json --json").out).unwrap();
    assert_eq!(
        (&facts["kind"], &facts["states"][0]["name"]),
        (&json!("animations"), &json!("attack"))
    );
    assert!(
        folder
            .succeed("view moves.json --clip upper_hit --no-render")
            .out
            .contains("state 1 \"die\"")
    );
    folder.run("view moves.json --clip fly --no-render").failed_with(&[
        "moves.json",
        "fly",
        "idle",
    ]);
    folder.run("run moves.json --no-render").failed_with(&["moves.json", "linefill view"]);
    std::fs::write(folder.path("moves.json"), moves.replace("spine", "spin")).unwrap();
    folder.run("inspect moves.json").failed_with(&[
        "moves.json",
        "layers[0].mask",
        "\"spin\"",
        "\"chest\"",
    ]);
}

#[test]
fn a_model_with_no_lamps_is_shown_with_no_warning() {
    assert_eq!(Folder::new().succeed("view hero.glb --no-render --ticks 2").errors, "");
}

#[test]
fn the_list_of_clips_marks_the_present_one_and_scrolls_to_it() {
    let folder = Folder::new();
    // There is room for five of the thirteen.
    let [first, second, middle, last] = [0, 1, 6, 12].map(|clip| {
        folder.succeed(&format!(
            "view hero.glb --clip {clip} --headless --size 480x160 --screenshot out.png"
        ));
        let picture = folder.picture("out.png");
        (0..160).find(|&y| picture[(462, y)].0 == [58, 96, 160, 255]).expect("a marked row")
    });
    assert_eq!(
        [second, middle, last].map(|y| ((y - first) as f32 / 18.75).round()),
        [1.0, 2.0, 4.0]
    );
}
