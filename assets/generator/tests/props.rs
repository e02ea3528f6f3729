//! Holds the still models to the generator's output, and to the sizes that the manual states.

use std::process::Command;

use glam::Vec3;
use linefill_assets::{
    Asset, BULB_COLORS, BULBS, COURT, FURNITURE, HOTEL_LEVEL, HOTEL_MODELS, PLAYER_COLORS, ROOM,
    SPORT_ART, SPORT_MODELS,
};
use linefill_import::{Cache, Model};

#[test]
fn the_committed_props_are_what_the_generator_writes_and_load_without_warnings() {
    let (folder, mut cache) = (tempfile::tempdir().unwrap(), Cache::default());
    let generator = env!("CARGO_BIN_EXE_linefill-asset-generator");
    assert!(Command::new(generator).arg(folder.path()).status().unwrap().success());
    // Pixels are compared rather than bytes, which change with the version of the compressor.
    let contents = |model: &Model| {
        let maps = model.mesh().parts.iter().flat_map(|part| part.material.maps()).flatten();
        (format!("{:?}", model.mesh()), Vec::from_iter(maps.map(|map| map.image.clone())))
    };
    for Asset { name, bytes } in
        [FURNITURE, ROOM, COURT, BULBS, HOTEL_MODELS, SPORT_MODELS].concat()
    {
        let fresh = contents(&cache.model(folder.path().join(name)).unwrap());
        let is_same = fresh == contents(&cache.model_from_bytes(name, bytes).unwrap());
        assert!(is_same, "{name} is stale: run `cargo run -p linefill-asset-generator`");
    }
    assert_eq!(cache.take_warnings(), []);

    for (models, embedded) in [("models/hotel", HOTEL_MODELS), ("models/sport", SPORT_MODELS)] {
        assert_eq!(std::fs::read_dir(folder.path().join(models)).unwrap().count(), embedded.len());
    }
    let pixels = |bytes: &[u8]| image::load_from_memory(bytes).ok();
    let generated = SPORT_ART.iter().filter(|it| it.name != "models/athlete.json");
    for Asset { name, bytes } in generated.chain([&HOTEL_LEVEL]) {
        let fresh = std::fs::read(folder.path().join(name)).unwrap();
        let is_same = fresh == *bytes || pixels(&fresh).is_some_and(|it| Some(it) == pixels(bytes));
        assert!(is_same, "{name} is stale: run `cargo run -p linefill-asset-generator`");
    }
}

#[test]
fn each_seat_s_texture_has_its_stated_colour() {
    let textures = SPORT_ART.iter().filter(|it| it.name.starts_with("sprites/players"));
    for (Asset { name, bytes }, color) in textures.zip(PLAYER_COLORS) {
        let texture = image::load_from_memory(bytes).unwrap().into_rgb8();
        assert!(texture.pixels().filter(|pixel| pixel.0 == color).count() > 50, "{name}");
    }
}

#[test]
fn each_piece_stands_on_the_ground_at_the_size_in_the_manual() {
    let manual = include_str!("../../../docs/models.md");
    for Asset { name, bytes } in [FURNITURE, COURT].concat() {
        let bounds = Cache::default().model_from_bytes(name, bytes).unwrap().bounds().unwrap();
        let stem = name.rsplit('/').next().unwrap().trim_end_matches(".glb");
        let (_, rest) = manual.split_once(&format!("| `{stem}` | ")).expect(name);
        let sides = rest.split(" |").next().unwrap().split(" × ").map(|it| it.parse().unwrap());
        let (stated, size) = (Vec3::from_slice(&Vec::from_iter(sides)), bounds.max - bounds.min);
        assert!(
            stated.abs_diff_eq(size, 0.006) && bounds.min.y.abs() < 0.015,
            "{name}: {bounds:?}"
        );
    }
}

#[test]
fn each_bulb_glows_in_its_stated_colour() {
    for (Asset { name, bytes }, color) in BULBS.iter().zip(BULB_COLORS) {
        let model = Cache::default().model_from_bytes(name, bytes).unwrap();
        for (glow, level) in model.mesh().parts[0].material.emissive.into_iter().zip(color) {
            let linear = ((f64::from(level) / 255.0 + 0.055) / 1.055).powf(2.4);
            assert!((f64::from(glow) / 8.0 - linear).abs() < 0.01, "{name}");
        }
    }
}
