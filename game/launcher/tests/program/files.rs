//! `inspect`, `export` and `view`, on good files and bad.

use image::{Rgba, RgbaImage};

use crate::Folder;

#[test]
fn inspect_describes_a_model_as_text_and_as_json() {
    let folder = Folder::new();
    assert!(folder.succeed("inspect hero.glb").out.contains("\"walk\""));
    let json: serde_json::Value =
        serde_json::from_str(&folder.succeed("inspect hero.glb --json").out).unwrap();
    assert_eq!(
        (json["kind"].as_str(), json["clips"][2]["name"].as_str()),
        (Some("model"), Some("run"))
    );
}

#[test]
fn export_poses_by_name_or_index_and_clamps_the_time() {
    let folder = Folder::new();
    let export = |pose: &str| {
        folder.succeed(&format!("export hero.glb out.obj {pose}"));
        std::fs::read_to_string(folder.path("out.obj")).unwrap()
    };
    let heights = export("");
    let heights =
        heights.lines().filter_map(|line| line.strip_prefix("v ")?.split(' ').nth(1)?.parse().ok());
    assert!((heights.fold(0.0, f32::max) - 1.8).abs() < 1e-3);
    assert!(export("--clip walk --time 0.3") == export("--clip 1 --time 0.3"));
    assert!(export("--clip walk --time 0.3") != export("--clip walk"));
    assert!(export("--clip walk --time -4") == export("--clip walk"));
    folder.run("export hero.glb out.obj --clip fly").failed_with(&["hero.glb", "fly", "idle"]);
}

#[test]
fn view_shows_an_image_upright_and_a_model_in_the_middle() {
    let folder = Folder::new();
    let quarters =
        RgbaImage::from_fn(64, 64, |x, y| Rgba([x as u8 / 32 * 255, y as u8 / 32 * 255, 128, 255]));
    quarters.save(folder.path("quarters.png")).unwrap();
    folder.succeed("view quarters.png --headless --validate --size 100x100 --screenshot image.png");
    let picture = folder.picture("image.png");
    assert_eq!(
        [picture[(25, 25)], picture[(75, 25)], picture[(25, 75)]],
        [(0, 0), (63, 0), (0, 63)].map(|at| quarters[at])
    );

    folder.succeed(
        "view hero.glb --clip run --headless --validate --size 100x100 --screenshot model.png",
    );
    let picture = folder.picture("model.png");
    assert!(picture[(50, 45)][0] > 80 && picture[(95, 30)][0] < 80);
}

#[test]
fn a_bad_file_is_one_line_that_names_it_from_every_command() {
    let folder = Folder::new();
    std::fs::write(
        folder.path("cut.glb"),
        &std::fs::read(folder.path("hero.glb")).unwrap()[..5000],
    )
    .unwrap();
    let cycle = r#"{"asset": {"version": "2.0"}, "nodes": [{"children": [1]}, {"children": [0]}]}"#;
    std::fs::write(folder.path("cycle.gltf"), cycle).unwrap();
    for file in ["missing.glb", "cut.glb", "cycle.gltf"] {
        for command in [
            "inspect @",
            "export @ out.obj",
            "view @ --no-render",
            "run swarm --no-render --model @",
        ] {
            folder.run(&command.replace('@', file)).failed_with(&["error: ", file]);
        }
    }
    folder.run("run quads --no-render --images nowhere").failed_with(&["nowhere"]);
    folder
        .run("run quads --no-render --report nowhere/report.json")
        .failed_with(&["nowhere/report.json"]);
    assert!(!folder.path("out.obj").exists());
}

#[cfg(unix)]
#[test]
fn saving_writes_through_a_link_and_never_replaces_what_is_not_a_file() {
    let folder = Folder::new();
    std::fs::write(folder.path("real.json"), "old").unwrap();
    for (target, link) in [("real.json", "link.json"), ("gone.obj", "broken.obj")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let _socket = std::os::unix::net::UnixListener::bind(folder.path("socket.obj")).unwrap();
    let crowd = "run crowd --entities 1 --no-render --ticks 2 --report";
    folder.succeed(&format!("{crowd} link.json"));
    assert!(folder.path("link.json").is_symlink() && folder.json("real.json")["ticks"] == 2);
    for name in ["broken.obj", "socket.obj"] {
        folder.run(&format!("export hero.glb {name}")).failed_with(&[name, "expected a file"]);
    }
    folder.run(&format!("{crowd} new/")).failed_with(&["new/", "expected a file"]);
}

#[cfg(unix)]
#[test]
fn saving_keeps_the_permissions_of_a_file_and_leaves_a_read_only_one_alone() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    let (path, command) = (folder.path("a.obj"), "export hero.glb a.obj");
    std::fs::write(&path, "old").unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o400)).unwrap();
    folder.run(command).failed_with(&["a.obj", "read-only"]);
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    folder.succeed(command);
    let written = path.metadata().unwrap();
    assert!(written.len() > 3 && written.permissions().mode() & 0o777 == 0o640);
}

#[test]
fn view_fits_a_wide_image_into_a_tall_frame() {
    let folder = Folder::new();
    let red = Rgba([255, 0, 0, 255]);
    RgbaImage::from_pixel(40, 20, red).save(folder.path("wide.png")).unwrap();
    folder.succeed("view wide.png --headless --size 110x300 --screenshot tall.png");
    assert_eq!(
        folder.picture("tall.png").pixels().filter(|&&pixel| pixel == red).count(),
        100 * 50
    );
}
