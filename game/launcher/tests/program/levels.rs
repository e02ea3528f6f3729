//! Levels, saves and recordings from the command line.

use std::process::Stdio;
use std::time::Duration;

use crate::Folder;

const LEVEL: &str = r#"{"format": 1, "entities": [
    {"name": "ball", "tags": ["round"], "Position2": [-4, 0], "Velocity2": [3, 0], "Sprite": {"tint": [255, 0, 0, 255]}},
    {"name": "hero", "Position2": [4, 0], "ModelInstance": {"model": "hero.glb"}}
]}"#;

fn with_level() -> Folder {
    let folder = Folder::new();
    std::fs::write(folder.path("level.json"), LEVEL).unwrap();
    folder
}

fn hash(folder: &Folder, arguments: &str) -> serde_json::Value {
    folder.succeed(&format!("{arguments} --no-render --report report.json"));
    folder.json("report.json")["hash"].clone()
}

#[test]
fn a_level_is_drawn_viewed_and_described() {
    let folder = with_level();
    let ball_x = |command: &str| {
        folder.succeed(&format!(
            "{command} --headless --validate --size 320x180 --screenshot level.png"
        ));
        let picture = folder.picture("level.png");
        picture.enumerate_pixels().find(|(.., pixel)| pixel.0 == [255, 0, 0, 255]).unwrap().0
    };
    assert!(ball_x("view level.json") < 60 && ball_x("run level.json --ticks 90") > 120);
    let summary: serde_json::Value =
        serde_json::from_str(&folder.succeed("inspect level.json --json").out).unwrap();
    assert_eq!(
        (&summary["kind"], &summary["entities"], &summary["assets"][1]),
        (&"level".into(), &2.into(), &"hero.glb".into())
    );
    assert!(folder.succeed("inspect level.json").out.contains("round"));

    std::fs::write(folder.path("level.json"), LEVEL.replace("tint", "tnit")).unwrap();
    for command in
        ["inspect level.json", "run level.json --no-render", "export level.json out.json"]
    {
        folder
            .run(command)
            .failed_with(&["level.json: entities[0].Sprite: unknown field", "\"tint\""]);
    }
}

#[test]
fn a_bad_body_in_a_level_is_named_and_the_level_still_runs() {
    let folder = Folder::new();
    let level = r#"{"format": 1, "entities": [
        {"name": "wheel", "Position2": [0, 0], "Colliders2": [{"shape": {"Circle": {"radius": -1}}}]}
    ]}"#;
    std::fs::write(folder.path("level.json"), level).unwrap();
    let (ran, inspected) =
        (folder.succeed("run level.json --no-render --ticks 9"), folder.run("inspect level.json"));
    assert_eq!(ran.errors.lines().count(), 1);
    for said in [ran.errors, inspected.out + &inspected.errors] {
        assert!(said.contains(r#"entity "wheel": a radius must be"#), "{said}");
    }
}

#[test]
fn each_built_in_level_is_written_back_to_the_byte() {
    let folder = Folder::new();
    for asset in linefill_assets::all() {
        std::fs::create_dir_all(folder.path(asset.name).parent().unwrap()).unwrap();
        std::fs::write(folder.path(asset.name), asset.bytes).unwrap();
    }
    for level in linefill_assets::LEVELS {
        folder.succeed(&format!("export {} levels/out.json", level.name));
        assert_eq!(
            std::fs::read_to_string(folder.path("levels/out.json")).unwrap().as_bytes(),
            level.bytes
        );
    }
}

#[test]
fn a_level_and_a_demo_are_saved_resumed_recorded_and_replayed_by_other_processes() {
    let folder = with_level();
    let swarm = "swarm --entities 2000 --model hero.glb --seed 5";
    for subject in
        ["level.json", swarm, "pile --entities 40", "playground", "lights --entities 20", "room"]
    {
        let expected = hash(&folder, &format!("run {subject} --ticks 70 --record whole.rec"));
        hash(&folder, &format!("run {subject} --ticks 30 --save game.save"));
        assert_eq!(
            hash(
                &folder,
                "run game.save --ticks 40 --threads 1 --simd scalar --record rest.rec --save game.save"
            ),
            expected
        );
        assert_eq!(
            [hash(&folder, "replay whole.rec"), hash(&folder, "replay rest.rec")],
            [expected.clone(), expected]
        );
        assert!(folder.succeed("inspect rest.rec").out.contains("from tick 30"));
        folder.succeed("replay whole.rec --trace 35..37");
        assert!(
            folder
                .succeed("replay rest.rec --against whole.rec.trace")
                .out
                .contains("35..37 agree")
        );
    }
    folder.run("run whole.rec --no-render").failed_with(&["linefill replay"]);
}

#[test]
fn a_replay_of_a_level_that_has_been_edited_says_so_and_a_trace_finds_the_edit() {
    let folder = with_level();
    folder.succeed("run level.json --no-render --ticks 9 --record run.rec");
    folder.succeed("replay run.rec --trace 0..8");
    std::fs::write(folder.path("level.json"), LEVEL.replace("[3, 0]", "[3, 1]")).unwrap();
    let ended = folder.run("replay run.rec --no-render");
    assert!(
        ended.status == Some(1)
            && ended.errors.contains(r#"other rules: the file "level.json" has changed"#)
    );
    let ended = folder.run("replay run.rec --against run.rec.trace");
    assert!(
        ended.errors.contains(r#""ball": Velocity2[1] is 1 here, and 0 in the trace"#),
        "{}",
        ended.errors
    );
}

#[test]
fn a_recording_of_a_process_that_was_killed_replays() {
    let folder = Folder::new();
    let mut command =
        folder.command("run swarm --entities 3000 --no-render --ticks 100000 --record run.rec");
    let mut running = command.stdout(Stdio::null()).spawn().unwrap();
    let has_hash = |_| {
        std::thread::sleep(Duration::from_millis(20));
        std::fs::read_to_string(folder.path("run.rec"))
            .is_ok_and(|text| text.contains("\n{\"hash\""))
    };
    let was_ready = (0..3000).any(has_hash);
    running.kill().unwrap();
    running.wait().unwrap();
    assert!(was_ready);
    assert!(
        folder.succeed("replay run.rec --no-render --report report.json").out.contains("cut short")
    );
    assert!(folder.json("report.json")["hashes_checked"].as_u64() >= Some(2));
}

#[test]
fn no_output_destroys_a_file_of_another_kind() {
    let folder = with_level();
    std::fs::write(
        folder.path("user.json"),
        r#"{"format": 1, "entities": [{"prefab": "level.json"}]}"#,
    )
    .unwrap();
    folder.succeed("run level.json --no-render --ticks 2 --seed 7 --save s.json --record r.rec");
    folder.succeed("replay r.rec --trace 0..1 --trace-file t");
    let contents = || {
        ["level.json", "user.json", "s.json", "r.rec", "t", "hero.glb"]
            .map(|name| std::fs::read(folder.path(name)).unwrap())
    };
    let before = contents();
    for command in [
        "run s.json --no-render --record s.json",
        "run s.json --no-render --report s.json",
        "run s.json --no-render --save level.json",
        "run level.json --no-render --record user.json",
        "run level.json --no-render --save hero.glb",
        "run level.json --no-render --record new --save ./new",
        "replay r.rec --against t --report t",
        "replay r.rec --trace 0..1 --trace-file r.rec",
        "export user.json level.json",
        "export s.json s.json",
    ] {
        folder.run(command).failed_with(&["so choose another"]);
    }
    assert!(contents() == before);
    folder.succeed("run s.json --no-render --ticks 1 --save s.json");
    assert!(folder.succeed("inspect s.json").out.contains("from tick 3, with seed 7"));
    assert!(folder.succeed("inspect t").out.starts_with("trace"));
}

#[test]
fn a_missing_texture_is_a_named_chequer_and_like_files_of_animations_stay_apart_through_a_save() {
    let folder = Folder::new();
    let write = |name, text: &str| std::fs::write(folder.path(name), text).unwrap();
    let states = r#"{"format": 1, "model": "builtin:/models/humanoid.glb", "states": {"run": {}}}"#;
    ["a.json", "b.json"].into_iter().for_each(|name| write(name, states));
    write(
        "level.json",
        r#"{"format": 1, "entities": [
        {"ModelInstance": {"model": "hero.glb"}, "Position3": [0, 0, 0], "Look": {"texture": "gone.png"},
         "StateAnimator": {"animations": "a.json"}, "Lamp": {"intensity": 0, "range": 1, "cone": [20, 30]}},
        {"StateAnimator": {"animations": "b.json"}}]}"#,
    );
    let drawn = "--headless --ticks 1 --size 320x320 --show color --screenshot out.png";
    for run in ["level.json --save level.save", "level.save"] {
        let errors = folder.succeed(&format!("run {run} {drawn}")).errors;
        assert!(errors.contains("gone.png") && errors.contains("radians"), "{errors}");
        let is_magenta =
            |pixel: &&image::Rgba<u8>| pixel[0] > 150 && pixel[1] < 9 && pixel[2] > 150;
        assert!(folder.picture("out.png").pixels().filter(is_magenta).count() > 50);
    }
    folder.succeed("export level.save again.json");
    let again = folder.json("again.json")["entities"].clone();
    let named = [
        &again[0]["Look"]["texture"],
        &again[0]["StateAnimator"]["animations"],
        &again[1]["StateAnimator"]["animations"],
    ];
    assert_eq!(named, ["gone.png", "a.json", "b.json"]);
    for command in [
        "inspect a.json",
        "view builtin:/models/humanoid.json --no-render",
        "view builtin:/models/humanoid.glb --no-render",
    ] {
        assert!(folder.succeed(command).out.contains("\"run\""), "{command}");
    }
}
