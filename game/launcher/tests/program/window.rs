//! A real window on an X server of the test's own, with real key presses.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use image::{Rgba, RgbaImage};

use crate::{Folder, Running, eventually};

/// The program, in a window.
struct Desk {
    program: Running,
    _server: Running,
    display: String,
    window: String,
}

impl Desk {
    fn open(folder: &Folder, arguments: &str, title: &str) -> Self {
        let mut desk = Self::unfocused(folder, arguments);
        desk.window = desk.xdotool(&format!("search --sync --onlyvisible --name {title}"));
        desk.xdotool("windowfocus --sync @");
        desk
    }

    fn unfocused(folder: &Folder, arguments: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            "800x600x24",
        ]);
        let mut server =
            Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb"));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let mut program =
            folder.command(&format!("{arguments} --validate --size 400x300 --screenshot last.png"));
        let program =
            Running(program.env("DISPLAY", &display).stdout(Stdio::null()).spawn().unwrap());
        Self { program, _server: server, display, window: String::new() }
    }

    /// `@` stands for the window.
    fn xdotool(&self, action: &str) -> String {
        let (mut command, action) = (Command::new("timeout"), action.replace('@', &self.window));
        command.args(["60", "xdotool"]).args(action.split(' ')).env("DISPLAY", &self.display);
        let output = command.output().unwrap();
        assert!(output.status.success(), "xdotool {action}");
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    fn end_with(mut self, action: &str) {
        self.xdotool(action);
        assert!(eventually("the end", 120, || self.program.0.try_wait().unwrap()).success());
    }
}

/// Runs the program, does each of the xdotool `actions` to its window, and presses Escape.
fn play(folder: &Folder, arguments: &str, title: &str, actions: &[&str]) {
    let desk = Desk::open(folder, arguments, title);
    desk.xdotool("mousemove --window @ 100 100");
    actions.iter().for_each(|action| _ = desk.xdotool(action));
    desk.end_with("key Escape");
}

#[test]
fn keys_go_from_a_title_through_a_round_and_its_results_to_the_menu() {
    let folder = Folder::new();
    let desk =
        Desk::open(&folder, "play horde --seed 1 --record keys.rec --report keys.json", "horde");
    let wait_for = |file| eventually(file, 120, || folder.path(file).exists().then_some(()));
    desk.xdotool("key Return");
    wait_for("keys.rec");
    desk.xdotool("sleep 0.5 keydown Right");
    wait_for("data/linefill/scores.json");
    desk.xdotool("keyup Right");
    eventually("the menu", 120, || {
        (["key Escape", "getwindowname @"].map(|action| desk.xdotool(action))[1] == "swarm")
            .then_some(())
    });
    desk.end_with("key End Return");

    folder.succeed("replay keys.rec --no-render --report again.json");
    let [played, again] = ["keys.json", "again.json"].map(|name| folder.json(name));
    assert_eq!([&again["hash"], &again["outcome"]], [&played["hash"], &"lost".into()]);
    assert_eq!(
        folder.json("data/linefill/scores.json")["best"]["horde"][0]["score"],
        played["score"]
    );
}

#[test]
fn keys_host_a_match_from_the_title_with_the_player_s_levels_that_can_be_sent() {
    let (folder, course) = (Folder::new(), include_str!("../../../../assets/levels/harbour.json"));
    let levels = folder.path("data/linefill/levels/race");
    std::fs::create_dir_all(&levels).unwrap();
    std::fs::write(levels.join("own.json"), course).unwrap();
    std::fs::write(levels.join("huge.json"), course.to_owned() + &" ".repeat(4 << 20)).unwrap();
    let desk = Desk::open(&folder, "play race --quality low --record served.rec", "race");
    let recorded = |word| {
        std::fs::read_to_string(folder.path("served.rec")).ok().filter(|it| it.contains(word))
    };
    desk.xdotool("key Down Return");
    desk.xdotool("sleep 1 key Return");
    eventually("the lobby", 120, || recorded("\"joined\""));
    let recording = eventually("the round", 120, || {
        desk.xdotool("key Return");
        recorded("\"loaded\"")
    });
    assert!(recording.contains("own.json") && !recording.contains("huge.json"));
}

#[test]
fn a_window_that_never_had_the_focus_does_not_pause() {
    let folder = Folder::new();
    let desk = Desk::unfocused(&folder, "play shaft --ticks 120 --report run.json");
    desk.end_with("sleep 0");
    assert_eq!(folder.json("run.json")["ticks"], 120);
}

#[test]
fn swarm_follows_a_resize_and_f1_hides_its_overlay() {
    let folder = Folder::new();
    let panel_shows = |actions: &[&str]| {
        play(&folder, "run swarm --entities 0", "swarm", actions);
        let picture = folder.picture("last.png");
        assert_eq!(picture.dimensions(), (520, 410));
        picture.pixels().filter(|pixel| pixel[2] > 150).count() > 500
    };
    assert!(panel_shows(&["key --delay 0 F1 F1", "windowsize --sync @ 520 410"]));
    assert!(!panel_shows(&["key F1", "windowsize --sync @ 520 410", "key F2"]));
}

#[test]
fn the_wheel_zooms_and_a_drag_carries_the_picture_with_the_mouse() {
    let folder = Folder::new();
    let red = Rgba([255, 0, 0, 255]);
    RgbaImage::from_pixel(8, 8, red).save(folder.path("red.png")).unwrap();
    let actions =
        ["click --repeat 6 --delay 1 5", "mousedown 3", "mousemove --window @ 160 70", "mouseup 3"];
    play(&folder, "view red.png --overlay off", "red.png", &actions);
    let picture = folder.picture("last.png");
    let places: Vec<_> = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| **pixel == red)
        .map(|(x, y, _)| [x, y])
        .collect();
    let (first, last) = (places[0], places[places.len() - 1]);
    let middle = [0, 1].map(|axis| (first[axis] + last[axis]) / 2);
    assert!(middle[0].abs_diff(260) <= 2 && middle[1].abs_diff(120) <= 2, "{middle:?}");
    // It was 273 pixels wide. winit takes a synthetic click's press and release for a notch each.
    let width = 273.0 * (-12.0 * 0.17f32).exp2();
    assert!(((last[0] - first[0] + 1) as f32 - width).abs() < 2.0, "{first:?} to {last:?}");
}

#[test]
fn keys_steer_in_a_level_and_their_recording_replays_to_the_saved_state() {
    let folder = Folder::new();
    let actions = ["keydown Up sleep 1 keyup Up", "key F8 sleep 0.5"];
    play(
        &folder,
        "run builtin:/levels/shallows.json --record keys.rec --report keys.json",
        "level",
        &actions,
    );
    assert!(
        std::fs::read_to_string(folder.path("keys.rec")).unwrap().contains(r#"[{"move_y":1.0}]"#)
    );
    folder.succeed("replay keys.rec --no-render --report again.json");
    assert_eq!(folder.json("again.json")["hash"], folder.json("keys.json")["hash"]);

    let saved = folder.json("shallows.save.json")["origin"]["tick"].clone();
    folder.succeed(&format!("replay keys.rec --no-render --ticks {saved} --report again.json"));
    folder.succeed("run shallows.save.json --no-render --ticks 0 --report resumed.json");
    assert_eq!(folder.json("resumed.json")["hash"], folder.json("again.json")["hash"]);
}

#[test]
fn a_key_switches_the_layout_and_f3_studies_it() {
    let folder = Folder::new();
    let actions = ["key 4 sleep 0.5 key F3 sleep 2"];
    play(&folder, "run layouts --entities 20000 --report costs.json", "layouts", &actions);
    let report = folder.json("costs.json");
    let lanes = report["systems"].as_array().unwrap().iter().find(|it| it["name"] == "lanes");
    assert_eq!(lanes.unwrap()["modelled"]["bytes_read"], 20_000 * 16);
}

#[test]
fn a_level_that_is_read_while_frames_go_on_is_entered_in_the_tick_that_a_replay_enters_it() {
    let folder = Folder::new();
    RgbaImage::from_fn(1500, 1500, |x, y| Rgba([(x * y) as u8; 4]))
        .save(folder.path("slow.png"))
        .unwrap();
    let level = |name, entities| {
        std::fs::write(folder.path(name), format!(r#"{{"format": 1, "entities": [{entities}]}}"#))
            .unwrap()
    };
    level(
        "a.json",
        r#"{"Position2": [0, 0], "Velocity2": [0, 0], "Steered": {}, "Persist": {}},
        {"Position2": [0, 1.1], "Door": {"level": "b.json"}}"#,
    );
    level(
        "b.json",
        r#"{"Position2": [0, 0], "Velocity2": [1, 0], "Sprite": {"image": "slow.png#0,0,9,9"}}, {}"#,
    );
    let actions = ["keydown Up sleep 2 keyup Up"];
    play(&folder, "run a.json --record keys.rec --report keys.json", "level", &actions);
    folder.succeed("replay keys.rec --no-render --report again.json");
    let [played, replayed] = ["keys.json", "again.json"].map(|name| folder.json(name));
    assert_eq!((&played["hash"], played["entities"].as_u64()), (&replayed["hash"], Some(3)));
}

#[test]
fn the_captured_mouse_turns_the_camera_once_for_each_count_and_not_while_it_is_free() {
    let folder = Folder::new();
    let desk = Desk::open(&folder, "run room --record look.rec --overlay off", "room");
    let pointer_x = |action: &str| {
        let place = desk.xdotool(&format!("{action} getmouselocation"));
        place[2..].split(' ').next().unwrap().parse::<u32>().unwrap()
    };
    // Moving to a place is no motion of the mouse, and a captured pointer cannot leave the window.
    let wait_until = |is_captured: bool| {
        let is_held = || pointer_x("mousemove 700 100") < 700;
        eventually("the grab to change", 120, || (is_held() == is_captured).then_some(()));
    };
    wait_until(true);
    desk.xdotool("key space");
    wait_until(false);
    desk.xdotool("mousemove_relative -- -300 0 key space");
    wait_until(true);
    // Motion counts from the second frame after a grab, and reaches a tick a frame later.
    desk.xdotool("sleep 4");
    (0..5).for_each(|_| _ = desk.xdotool("mousemove_relative 100 0"));
    desk.xdotool("sleep 4");
    desk.end_with("key Escape");

    let recording = std::fs::read_to_string(folder.path("look.rec")).unwrap();
    let yaws = recording
        .split("\"yaw\":")
        .skip(1)
        .map(|rest| rest.split(['}', ',']).next().unwrap().parse::<f32>().unwrap());
    let yaws = Vec::from_iter(yaws);
    let turned = yaws[0] - yaws[yaws.len() - 1];
    assert!((turned - 500.0 * 0.0022).abs() < 1e-3, "{yaws:?}");
}
