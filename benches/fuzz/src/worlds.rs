//! Levels, trees, scripts, animation states, saves, recordings and traces, each run for some ticks.

use std::fs;

use linefill::{App, Error, FileKind, Options};
use linefill_shell::Game;
use serde_json::Value;

use crate::scratch::{options, path, run_entities, run_level, write};
use crate::{assets, contains, typed_seeds};

/// Each with a component that only its levels have, and the ticks that take it into play.
pub static GAMES: [(&dyn Game, &str, u64); 3] = [
    (&linefill_hotel::HOTEL, "\"Guest\"", 20),
    (&linefill_race::RACE, "\"Finish\"", 200),
    (&linefill_crystals::CRYSTALS, "\"Base\"", 200),
];

pub fn level(input: &[u8]) {
    _ = match GAMES.iter().find(|(_, mark, _)| contains(input, mark)) {
        Some(&(game, _, ticks)) => play(game, input, ticks),
        None => run_level("levels/input.json", input, 6)
            .and_then(|mut app| app.describe_level(path("levels/input.json")).map(drop)),
    };
}

/// The rules and the bot, without the view and its slow sounds.
fn play(game: &dyn Game, level: &[u8], ticks: u64) -> Result<(), Error> {
    let (mut app, file) = (App::new(game.name(), options())?, write("levels/input.json", level));
    linefill_demos::embed(app.assets());
    game.register_types(&mut app);
    game.set_up_rules(&mut app)?;
    if app.has_match() {
        let mut world = linefill::sim::Simulation::new().world;
        app.read_level(&file)?.switch(&mut world);
        if !game.faults(&mut world).is_empty() {
            return Ok(());
        }
        app.add_match_level(file)?;
        app.play_alone("");
    } else {
        app.switch_level(file)?;
    }
    game.add_bot(&mut app);
    app.advance(ticks)
}

/// The built-in levels in runs of a few entities, with only the prefabs that those name.
pub fn level_seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::from_iter(assets("levels/starters/", "").map(Vec::from));
    for level in assets("levels/", "").flat_map(serde_json::from_slice::<Value>) {
        let entities = level["entities"].as_array().map_or(&[][..], Vec::as_slice);
        for few in entities.chunks(4).step_by(1 + entities.len() / 24).map(Value::from) {
            let (mut seed, names) = (level.clone(), few.to_string());
            let prefabs = seed.get_mut("prefabs").and_then(Value::as_object_mut);
            prefabs.into_iter().for_each(|all| all.retain(|name, _| names.contains(name)));
            seed["entities"] = few;
            seeds.push(seed.to_string().into());
        }
    }
    seeds
}

const YARD: &str = r#"
    {"Position3": [0, -0.5, 0], "Colliders3": [{"shape": {"Box": {"size": [6, 1, 6]}}}]},
    {"name": "gate", "Position3": [2, 0, 2], "Waypoint": {"next": "gate"}, "Cover": {}},
    {"name": "thief", "tags": ["player"], "Position3": [0, 1, 1], "RigidBody": {"kind": "Dynamic"},
     "Colliders3": [{"shape": {"Sphere": {"radius": 0.6}}}]},
    {"name": "guard", "Position3": [0, 1, 0], "Blackboard": {"alert": true, "pace": 2, "home": [1, 0, 1],
     "mood": "calm", "stop": {"entity": "gate"}, "prey": {"entity": "thief"}}"#;

/// An input is a tree, a script or a file of animations.
pub fn mind(input: &[u8]) {
    _ = match FileKind::of(&write("trees/hotel/input.json", input)) {
        Some(FileKind::Animations) => animate(input),
        Some(FileKind::Script) => {
            write("scripts/input.json", input);
            let body = r#""Colliders3": [{"shape": {"Box": {"size": [1, 1, 1]}}}]"#;
            let script = r#""Script": {"graph": "scripts/input.json"}"#;
            run_entities(&format!("{YARD}, {body}, {script}}}"), 6).map(drop)
        }
        _ => {
            let brain = r#""Brain": {"tree": "trees/hotel/input.json"}"#;
            run_entities(&format!(r#"{YARD}, "Character3": {{}}, {brain}}}"#), 6).map(drop)
        }
    };
}

fn animate(input: &[u8]) -> Result<(), Error> {
    use linefill::prelude::*;
    let mut app = App::new("states", options())?;
    let (model, states) = app.assets().character(write("models/input.json", input))?;
    let hero = (ModelInstance::new(model), StateAnimator::new(&states), Position3::default());
    let hero = app.world().spawn(hero);
    for state in states.states().iter().take(16) {
        let animator = app.world().get_mut::<StateAnimator>(hero).unwrap();
        animator.advance(0.4, |_, _| {});
        animator.play(&state.name);
        app.advance(1)?;
    }
    Ok(())
}

pub fn mind_seeds() -> Vec<Vec<u8>> {
    let files =
        assets("trees/", "").chain(assets("scripts/", "")).chain(assets("models/", ".json"));
    files.map(Vec::from).collect()
}

/// An input is a save, a recording, or a trace of the shortest typed level.
pub fn save(input: &[u8]) {
    static RECORDED: std::sync::Once = std::sync::Once::new();
    RECORDED.call_once(|| _ = save_seeds());
    let (file, mut options) = (Some(write("levels/input", input)), options());
    match input.first() {
        Some(b'{') if contains(input, "\"recording\"") => {
            (options.replay, options.trace) = (file, Some([0, 0]))
        }
        Some(b'{') => options.resume = file,
        _ => (options.replay, options.against) = (Some(path("levels/run.rec")), file),
    }
    _ = stage(options)
        .and_then(|mut app| app.note("other rules", "spare a hash of the program").advance(4));
}

fn stage(options: Options) -> Result<App, Error> {
    linefill_demos::level(linefill_demos::sandbox(options)?, &path("levels/run.json"))
}

pub fn save_seeds() -> Vec<Vec<u8>> {
    let run = |choose: fn(&mut Options) -> &mut Option<std::path::PathBuf>, name: &str| {
        let mut options = options();
        (*choose(&mut options), options.ticks) = (Some(path(name)), Some(3));
        let mut app = stage(options).unwrap();
        app.add_bot(0, |_, actions| _ = actions.set("move_x", 0.5)).note("mode", "fuzz");
        app.run().unwrap();
        fs::read(path(name)).unwrap()
    };
    let (mut seeds, mut levels) = (Vec::new(), typed_seeds("level"));
    levels.retain(|level| !GAMES.iter().any(|(_, mark, _)| contains(level, mark)));
    levels.sort_by_key(|level| std::cmp::Reverse(level.len()));
    for level in levels {
        write("levels/run.json", level);
        seeds.push(run(|options| &mut options.save, "levels/run.save"));
    }
    seeds.push(run(|options| &mut options.record, "levels/run.rec"));
    seeds.push(run(
        |options| {
            (options.replay, options.trace) = (Some(path("levels/run.rec")), Some([0, 1]));
            &mut options.trace_file
        },
        "levels/run.trace",
    ));
    seeds
}
