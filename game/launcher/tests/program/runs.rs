//! Demos without a window.

use image::{Rgba, RgbaImage};

use crate::{Ended, Folder};

#[test]
fn swarm_has_one_hash_rendered_or_not_and_takes_few_draw_calls() {
    let folder = Folder::new();
    let swarm = "run swarm --entities 3000 --ticks 5";
    let drawn =
        folder.succeed(&format!("{swarm} --headless --size 160x90 --validate --report drawn.json"));
    folder.succeed(&format!("{swarm} --no-render --threads 1 --simd scalar --report plain.json"));
    let (report, plain) = (folder.json("drawn.json"), folder.json("plain.json"));
    assert_eq!(report["hash"], plain["hash"]);
    assert!(drawn.out.contains(report["hash"].as_str().unwrap()) && drawn.errors.is_empty());
    let numbers = ["ticks", "entities", "models", "draw_calls", "validation_errors"]
        .map(|key| report[key].as_u64());
    assert_eq!(numbers, [5, 3006, 6, 3, 0].map(Some));
    assert_eq!((plain["threads"].as_u64(), plain["simd"].as_str()), (Some(1), Some("scalar")));
    let sweep =
        report["systems"].as_array().unwrap().iter().find(|system| system["name"] == "sweep");
    assert!(sweep.unwrap()["median_us"].is_f64() && report["validated"] == true);
    assert_eq!(
        (&report["batches"][0]["kind"], &report["batches"][0]["ended_by"]),
        (&"cut_out".into(), &"last".into())
    );
    assert!(
        ["cpu_waits", "gpu_waits", "ended as no more were left"]
            .iter()
            .all(|row| drawn.out.contains(row))
    );
}

#[test]
fn a_users_images_and_model_are_swapped_in_and_a_corrupt_image_is_only_a_warning() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("art")).unwrap();
    let colors = [Rgba([255, 0, 255, 255]), Rgba([0, 255, 0, 255])];
    RgbaImage::from_pixel(7, 5, colors[0]).save(folder.path("art/a.png")).unwrap();
    RgbaImage::from_pixel(300, 400, colors[1]).save(folder.path("art/b.png")).unwrap();
    std::fs::write(folder.path("art/cut.png"), b"\x89PNG").unwrap();
    let ended = folder.succeed("run swarm --entities 5000 --images art --model hero.glb --headless --ticks 1 --size 320x180 --screenshot out.png");
    assert!(ended.errors.starts_with("warning: ") && ended.errors.contains("cut.png"));
    let picture = folder.picture("out.png");
    for color in colors {
        assert!(picture.pixels().filter(|&&pixel| pixel == color).count() > 1000, "{color:?}");
    }
}

#[test]
fn with_no_display_and_no_command_it_saves_a_picture_and_prints_the_costs() {
    let folder = Folder::new();
    let ended = folder.succeed("");
    assert!(ended.out.contains("sweep") && ended.out.trim_end().ends_with("linefill-swarm.png"));
    let picture = folder.picture("linefill-swarm.png");
    let vivid = picture.pixels().filter(|pixel| pixel.0[..3].iter().any(|&value| value > 150));
    assert!(vivid.count() > 1280 * 720 / 10);
    folder.run("run swarm --entities 10").failed_with(&["no display", "--headless"]);
}

#[test]
fn with_no_driver_it_says_what_to_install_and_still_runs_unrendered() {
    let folder = Folder::new();
    let driverless = |arguments| {
        let variables =
            ["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, folder.path("none.json")));
        Ended::of(folder.command(arguments).envs(variables))
    };
    driverless("run crowd --entities 5 --headless --ticks 1")
        .failed_with(&["no Vulkan driver", "install"]);
    assert_eq!(driverless("run crowd --entities 5 --no-render --ticks 1").status, Some(0));
}

#[test]
fn wrong_usage_is_status_2_with_the_culprit_named() {
    let folder = Folder::new();
    for (arguments, culprit) in [
        ("run swram", "swarm"),
        ("run swarm --size 0x10", "1280x720"),
        ("run swarm --simd mmx", "mmx"),
        ("run swarm --threads 0", "--threads"),
        ("run swarm --entities 4000001", "at most 4000000"),
        ("run quads --model hero.glb", "--model"),
        ("run swarm --no-render --screenshot a.png", "--screenshot"),
        ("run swarm --screenshot a.jpg", ".png"),
        ("export out.obj hero.glb", ".obj"),
        ("export hero.glb out.obj --time 1", "--clip"),
        ("export hero.glb out.obj --clip walk --time nan", "seconds"),
    ] {
        let ended = folder.run(arguments);
        assert!(
            ended.status == Some(2) && ended.errors.contains(culprit),
            "{arguments}: {}",
            ended.errors
        );
    }
}

#[test]
fn outlines_are_drawn_over_each_physics_demo_and_change_no_hash() {
    let folder = Folder::new();
    for demo in ["pyramid --entities 55", "pile --entities 30", "playground"] {
        let [plain, outlined] = ["", "--outlines"].map(|flag| {
            let ended = folder.succeed(&format!(
                "run {demo} {flag} --headless --validate --ticks 60 --size 320x180 --screenshot out.png --report out.json"
            ));
            assert_eq!(ended.errors, "");
            (folder.json("out.json")["hash"].clone(), folder.picture("out.png"))
        });
        let changed = plain.1.pixels().zip(outlined.1.pixels()).filter(|(a, b)| a != b).count();
        assert!(plain.0 == outlined.0 && changed > 300, "{demo}: {changed} pixels");
    }
}

#[test]
fn the_court_is_dark_without_its_lamps_and_the_room_is_drawn_without_a_complaint() {
    let folder = Folder::new();
    let lit_share = |demo: &str| {
        let run =
            format!("run {demo} --headless --validate --ticks 2 --size 320x180 --screenshot a.png");
        assert!(!folder.succeed(&run).errors.contains("warning"), "{demo}");
        let is_lit = |pixel: &&image::Rgba<u8>| pixel.0[..3].iter().any(|&level| level > 80);
        folder.picture("a.png").pixels().filter(is_lit).count() as f32 / (320.0 * 180.0)
    };
    let [dark, lit, room] = ["lights --entities 0", "lights", "room"].map(lit_share);
    assert!(dark < 0.01 && lit > 0.4 && room > 0.5, "{dark}, {lit} and {room}");
}

#[test]
fn every_demo_is_free_of_validation_messages_and_reports_how_it_was_drawn() {
    let folder = Folder::new();
    for demo in linefill_demos::Demo::ALL {
        let count = if demo.most_entities() > 0 { "--entities 40" } else { "" };
        let run = format!(
            "run {} {count} --headless --validate --ticks 4 --size 96x54 --report out.json",
            demo.name()
        );
        for (flags, quality, skinning) in
            [("--quality medium --skinning gpu", "medium", "gpu"), ("", "low", "simd")]
        {
            assert_eq!(folder.succeed(&format!("{run} {flags}")).errors, "");
            let report = folder.json("out.json");
            assert!(report["validated"] == true && report["validation_errors"] == 0);
            assert!(report["skinning"] == skinning);
            assert!(
                report["quality"] == quality
                    || !report["device"].as_str().unwrap().contains("llvmpipe")
            );
            let passes = report["gpu_passes"].as_array().unwrap();
            let timed = |name| {
                passes
                    .iter()
                    .any(|pass| pass["name"] == name && pass["median_us"].as_f64() > Some(0.0))
            };
            assert_eq!(timed("geometry"), report["models"] != 0, "{demo:?}");
        }
    }
}
