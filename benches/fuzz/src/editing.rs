//! The editor's own reading of a level, which keeps what a game would refuse, and of its autosave.

use linefill::Error;
use linefill_editor::egui::{Event, Key, Modifiers};
use linefill_editor::{Editor, Project, Start};

use crate::scratch::{options, path, write};
use crate::{contains, typed_seeds, worlds};

/// An input is a level or an autosave. All of it is selected, copied, removed and brought back.
pub fn run(input: &[u8]) {
    _ = edit(input);
}

fn edit(input: &[u8]) -> Result<(), Error> {
    let (is_autosave, mut start) = (contains(input, "\"side_files\""), Start::default());
    if is_autosave {
        write("autosaves/1.autosave", input);
        start.autosaves = Some(path("autosaves"));
    } else {
        // The editor looks through a level's folder, so it has one to itself.
        start.level = Some(write("edited/input.json", input));
    }
    // The name is the one that the autosaves among the seeds have.
    let project = Project::new("race", |app| {
        linefill_demos::embed(app.assets());
        worlds::GAMES.iter().for_each(|(game, ..)| game.register_types(app));
        Ok(())
    });
    let editor = &mut Editor::open(vec![project], start, options())?;
    editor.offer_leftover();
    editor.frame(Vec::new())?;
    let (plain, command) = (Modifiers::NONE, Modifiers::COMMAND);
    if is_autosave {
        press(editor, &[(plain, Key::Tab), (plain, Key::Enter)])?;
    }
    press(
        editor,
        &[(command, Key::A), (command, Key::D), (plain, Key::Delete), (command, Key::Z)],
    )?;
    // An autosave names the file that it belongs in, which could be any.
    if is_autosave { Ok(()) } else { press(editor, &[(command, Key::S)]) }
}

fn press(editor: &mut Editor, keys: &[(Modifiers, Key)]) -> Result<(), Error> {
    keys.iter().try_for_each(|&(modifiers, key)| {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        editor.frame([true, false].map(event).into()).map(drop)
    })
}

/// The levels' seeds, and an autosave of each that is typed.
pub fn seeds() -> Vec<Vec<u8>> {
    let autosave = |level: &Vec<u8>| {
        let text = String::from_utf8_lossy(level);
        let stored = serde_json::json!({
            "format": 1, "game": "race", "home": "builtin:/levels/input.json", "file": null,
            "level": serde_json::from_slice::<serde_json::Value>(level).ok()?,
            "side_files": { "builtin:/scripts/input.json": { "format": 1, "nodes": [] } },
            "sources": { "builtin:/levels/input.json": text }, "seen": {},
        });
        Some(stored.to_string().into_bytes())
    };
    let levels = typed_seeds("level");
    [levels.iter().filter_map(autosave).collect(), levels, worlds::level_seeds()].concat()
}
