//! What the editor costs on a Race course of 50,000 entities: to open, and the CPU's half of a frame.
//!
//! It fails if opening takes two seconds, or if the median frame of any activity takes 8 ms.

use std::fmt::Write;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use linefill::prelude::*;
use linefill_editor::egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use linefill_editor::{Editor, Start};

const ENTITIES: usize = 50_000;
const FRAMES: usize = 300;
const MOST_OPENING: Duration = Duration::from_secs(2);
const MOST_FRAME: Duration = Duration::from_millis(8);
/// A point on top of the first platform.
const PLATFORM: Vec3 = Vec3::new(-2.0, 0.0, -2.0);

/// A square of platforms, in the mixture of Race's own courses. One in ten moves, and one in ten has a lamp.
fn level() -> String {
    let model =
        |name| format!(r#""ModelInstance": {{"model": "builtin:/models/sport/{name}.glb"}}"#);
    let [pylon, arrow, post, spikes] = ["pylon", "arrow", "post", "spikes"].map(model);
    let mut text = format!(
        r#"{{"format": 1, "prefabs": {{"pylon": {{{pylon}, "Scenery": {{}}}}, "arrow": {{{arrow}, "Scenery": {{}}}},
"lamp": [{{{post}, "Scenery": {{}}}}, {{"Lamp": {{"intensity": 11, "range": 8}}, "Offset3": {{"position": [0, 2.4, 0]}}}}],
"spikes": {{{spikes}, "Spikes": {{}}}}}}, "entities": [
{{"name": "start", "Position3": [0, 0, 0], "Start": {{}}}}, {{"Position3": [0, 0, 40], "Finish": {{}}}}"#
    );
    let mut count = 2;
    for number in 0.. {
        let (x, z) = (number % 120 * 10, number / 120 * 10);
        let mut add = |entities, y: f32, what: &str| {
            if count + entities <= ENTITIES {
                count += entities;
                _ = write!(text, ",\n{{{what}, \"Position3\": [{x}, {y}, {z}]}}");
            }
        };
        let moves = if number % 10 == 5 {
            r#", "Oscillator3": {"direction": [0, 0, 1], "distance": 3}"#
        } else {
            ""
        };
        let shape = r#""Colliders3": [{"shape": {"Box": {"size": [6, 1, 6]}}}], "Painted": [184, 154, 120]"#;
        add(1, -0.5, &format!(r#""name": "platform {number}", {shape}{moves}"#));
        add(1, -1.0, r#""prefab": "pylon""#);
        add(1, 0.0, if number % 4 == 3 { r#""prefab": "spikes""# } else { r#""prefab": "arrow""# });
        if number % 10 == 2 {
            add(2, 0.0, r#""prefab": "lamp""#);
        }
        if count == ENTITIES {
            break;
        }
    }
    text + "\n]}\n"
}

fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

fn key(modifiers: Modifiers, key: Key) -> Vec<Event> {
    [true, false]
        .map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
        .into()
}

fn timed(editor: &mut Editor, events: Vec<Event>) -> Duration {
    let started = Instant::now();
    editor.frame(events).expect("a frame is drawn");
    started.elapsed()
}

/// Prints what some frames took, and returns whether their median is within the target.
fn activity(editor: &mut Editor, name: &str, mut events: impl FnMut(usize) -> Vec<Event>) -> bool {
    let mut times = Vec::from_iter((0..FRAMES).map(|frame| timed(editor, events(frame))));
    times.sort();
    let [median, high, most] =
        [FRAMES / 2, FRAMES * 99 / 100, FRAMES - 1].map(|at| times[at].as_secs_f64() * 1e3);
    println!("{name:<34} {median:>9.2} {high:>9.2} {most:>9.2}");
    times[FRAMES / 2] < MOST_FRAME
}

/// Holds a button while the mouse goes to and fro.
fn dragging(from: Pos2, which: PointerButton) -> impl FnMut(usize) -> Vec<Event> {
    move |frame| match frame {
        0 => vec![Event::PointerMoved(from), button(from, which, true)],
        _ if frame == FRAMES - 1 => vec![button(from + vec2(150.0, 0.0), which, false)],
        _ => vec![Event::PointerMoved(
            from + vec2(20.0 + 3.0 * (frame % 100).abs_diff(50) as f32, 0.0),
        )],
    }
}

fn main() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let (file, mut start, mut options) =
        (folder.path().join("large.json"), Start::default(), Options::default());
    std::fs::write(&file, level())?;
    (start.level, start.autosaves) = (Some(file.clone()), Some(folder.path().into()));
    (options.no_render, options.threads) = (true, Some(1));
    let started = Instant::now();
    let editor =
        &mut Editor::open(vec![linefill_shell::project(&linefill_race::RACE)], start, options)?;
    timed(editor, Vec::new());
    let opening = started.elapsed();
    assert_eq!(editor.app().world().len(), ENTITIES);
    println!(
        "{ENTITIES} entities, {} kB: opened and drawn in {opening:.2?}",
        file.metadata()?.len() / 1000
    );

    println!("{:<34} {:>9} {:>9} {:>9}", "ms a frame", "median", "99th", "slowest");
    let mut holds = vec![opening < MOST_OPENING, activity(editor, "still", |_| Vec::new())];
    let at = editor.on_screen(PLATFORM).ok_or("the platform is out of sight")?;
    let click = |frame| vec![button(at, PointerButton::Primary, frame % 2 == 0)];
    timed(editor, vec![Event::PointerMoved(at)]);
    holds.push(activity(editor, "30 clicks a second", click));
    holds.push(activity(editor, "dragging a platform", dragging(at, PointerButton::Primary)));
    let world = editor.app().world();
    let moved = world.names().find("platform 0").and_then(|it| world.get::<Position3>(it));
    assert!(moved.is_some_and(|at| at.0 != Vec3::NEG_Y * 0.5), "the drag moved nothing: {moved:?}");
    holds.push(activity(editor, "turning the view", dragging(at, PointerButton::Secondary)));
    timed(editor, key(Modifiers::NONE, Key::Escape));
    timed(editor, key(Modifiers::NONE, Key::F));
    holds.push(activity(
        editor,
        "turning, with all of it in sight",
        dragging(at, PointerButton::Secondary),
    ));
    println!("saving and checking: {:.2?}", timed(editor, key(Modifiers::COMMAND, Key::S)));
    println!("starting to play: {:.2?}", timed(editor, key(Modifiers::COMMAND, Key::P)));
    Ok(if holds.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
