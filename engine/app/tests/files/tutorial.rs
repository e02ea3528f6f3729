//! The tutorial's game, and the engine's calls that get a new one started.
#![cfg(feature = "client")]

#[expect(dead_code, reason = "its tests call all but `main`")]
#[path = "../../examples/skittles/main.rs"]
mod skittles;

use std::collections::BTreeMap;
use std::path::Path;

use linefill::client::function_keys;

use super::*;

#[test]
fn the_blocks_of_the_page_add_up_to_the_files_of_the_example() {
    let page = include_str!("../../../../docs/tutorial.md");
    let mut typed = BTreeMap::<_, Vec<_>>::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (heading, code) = block.split_once('\n').unwrap();
        if heading.starts_with("rust") || heading.starts_with("lua") {
            let (_, file) = heading.split_once(' ').expect("a block is headed with its file");
            typed.entry(file.trim_start_matches("src/")).or_default().push(code);
        }
    }
    assert!(typed.contains_key("main.rs") && typed.contains_key("assets/menus.lua"));
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/skittles");
    for (file, blocks) in typed {
        assert_eq!(blocks.join("\n"), std::fs::read_to_string(example.join(file)).unwrap());
    }
}

#[test]
fn assets_are_beside_the_program_or_else_above_the_source_within_its_package() {
    let folder = Folder::new();
    folder.write("game/src/main.rs", "");
    let (program, package) = (folder.path("bin/game"), folder.path("game"));
    // The first is outside the package, and each of the others is preferred to those before.
    for (made, found) in [
        ("assets", "bin/assets"),
        ("game/assets", "game/assets"),
        ("game/src/assets", "game/src/assets"),
        ("bin/assets", "bin/assets"),
    ] {
        std::fs::create_dir_all(folder.path(made)).unwrap();
        for source in ["src/main.rs".into(), "game/src/main.rs".into(), package.join("src/main.rs")]
        {
            assert_eq!(
                linefill::find_asset_folder(&program, &package, &source),
                folder.path(found)
            );
        }
    }
}

#[test]
fn a_box_collider_holds_the_model_as_it_is_drawn() {
    let mut app = app();
    let id = app.assets().model_from_bytes(HUMANOID.name, HUMANOID.bytes).unwrap();
    let data = app.assets().model_data(id);
    let mut model = ModelInstance::new(id);
    (model.pivot, model.scale) = (Vec3::new(1.0, -2.0, 3.0), 0.5);

    let corners = data.triangles().into_iter().flatten();
    let drawn = corners.map(|it| model.within(Default::default()).transform_point3(it));
    let (low, high) =
        drawn.fold((Vec3::MAX, Vec3::MIN), |box3, it| (box3.0.min(it), box3.1.max(it)));
    let collider = model.box_collider(data);
    let Shape3::Box { size } = collider.shape else { panic!("{collider:?}") };
    assert!(low.abs_diff_eq(collider.position - size / 2.0, 1e-4), "{low} {collider:?}");
    assert!(high.abs_diff_eq(collider.position + size / 2.0, 1e-4), "{high} {collider:?}");

    model.scale = 0.0;
    assert_eq!(model.box_collider(data).shape, Shape3::Box { size: Vec3::splat(0.02) });
}

#[test]
fn function_keys_leave_space_and_escape_to_the_game() {
    let mut app = app();
    app.add_view_system(function_keys);
    for key in [Key::F1, Key::F4, Key::Space, Key::Escape] {
        app.view_world().resource_mut::<RawInput>().set(key, true);
    }
    app.advance(1).unwrap();
    let controls = app.view_world().resource::<AppControls>();
    assert!(controls.overlay && controls.outlines && !controls.paused && !controls.quit);
}
