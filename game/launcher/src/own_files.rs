//! The commands' work on levels, maps, saves and recordings.

use std::fmt::Write;
use std::path::Path;

use linefill::{App, FileKind, Options, Origin, printable};

use crate::Outcome;

/// An app that can read any game's levels, though it has none of their rules.
pub fn sandbox(options: Options) -> Outcome<App> {
    let mut app = linefill_demos::sandbox(options)?;
    crate::games::GAMES.iter().for_each(|game| game.register_types(&mut app));
    Ok(app)
}

/// Sets up a level, or the run that a save came from.
pub fn open(file: &Path, mut options: Options) -> Outcome<App> {
    match FileKind::of(file) {
        Some(FileKind::Save) => {
            options.resume = Some(file.into());
            rebuild(file, FileKind::Save, options)
        }
        Some(FileKind::Recording) => {
            Err(format!("{}: it is a recording; play it with `linefill replay`", file.display())
                .into())
        }
        Some(FileKind::Sheet) => {
            Err(format!("{}: it is a sheet; show it with `linefill view`", file.display()).into())
        }
        Some(FileKind::Animations) => Err(format!(
            "{}: it is a file of animations; show it with `linefill view`",
            file.display()
        )
        .into()),
        Some(FileKind::Tree | FileKind::Script) => Err(format!(
            "{}: a tree or a script runs on an entity of a level; check it with `linefill inspect`",
            file.display()
        )
        .into()),
        _ => Ok(linefill_demos::level(sandbox(options)?, file)?),
    }
}

pub fn run(file: &Path, options: Options) -> Outcome {
    Ok(open(file, options)?.run()?.to_string())
}

pub fn replay(options: Options) -> Outcome {
    let file = options.replay.clone().unwrap_or_default();
    Ok(rebuild(&file, FileKind::Recording, options)?.run()?.to_string())
}

fn rebuild(file: &Path, kind: FileKind, options: Options) -> Outcome<App> {
    let origin = Origin::read(file, kind)?;
    if let Some(game) = crate::games::named(&origin.name) {
        return Ok(linefill_shell::build(game, options)?);
    } else if let Some(level) = linefill_demos::level_of(&origin) {
        return Ok(linefill_demos::level(sandbox(options)?, level)?);
    }
    let foreign = || {
        let (file, name) = (file.display(), &origin.name);
        format!(
            "{file}: it comes from a run of {name:?} that this program cannot set up; give it to the program that made it"
        )
    };
    Ok(linefill_demos::rebuild(&origin, options).ok_or_else(foreign)??)
}

pub fn inspect(file: &Path, kind: FileKind, json: bool) -> Outcome {
    match kind {
        FileKind::Animations => return crate::animations::inspect(file, json),
        FileKind::Tree => return crate::minds::inspect_tree(file, json),
        FileKind::Script => return crate::minds::inspect_script(file, json),
        FileKind::Map => return crate::maps::inspect(file, json),
        FileKind::Sheet => return crate::sheets::inspect(file, json),
        _ => {}
    }
    if kind == FileKind::Level {
        let summary = sandbox(Options::default())?.describe_level(file)?;
        return Ok(if json {
            serde_json::to_string_pretty(&summary)?
        } else {
            summary.to_string()
        } + "\n");
    }
    if kind == FileKind::Trace {
        return Ok(if json {
            r#"{"kind": "trace"}"#
        } else {
            "trace, for `linefill replay --against`"
        }
        .to_owned()
            + "\n");
    }
    let origin = Origin::read(file, kind)?;
    let mut facts = serde_json::to_value(&origin)?;
    facts["kind"] = serde_json::to_value(kind)?;
    if json {
        return Ok(serde_json::to_string_pretty(&facts)? + "\n");
    }
    let Origin { name, seed, tick, notes, paths, .. } = origin;
    let kind = facts["kind"].as_str().unwrap_or_default();
    let mut text = format!("{kind} of {name:?}, from tick {tick}, with seed {seed}\n");
    let paths = paths.into_iter().map(|(key, path)| (key, path.display().to_string()));
    for (key, note) in notes.into_iter().chain(paths) {
        writeln!(text, "  {:<12} {}", printable(&key), printable(&note))?;
    }
    Ok(text)
}

/// Draws a map or a sheet. Or writes a level, a map or the entities of a save as a level.
pub fn export(file: &Path, out: &Path, clip: Option<&str>, tiles_only: bool) -> Outcome {
    let is_png = crate::has_extension(out, &["png"]);
    match FileKind::of(file) {
        Some(FileKind::Map) if is_png => return crate::maps::export(file, out, tiles_only),
        Some(FileKind::Sheet) => return crate::sheets::export(file, out, clip),
        _ => {}
    }
    let mut app = open(file, Options::default())?;
    app.advance(0)?;
    app.save_level(out)?;
    Ok(String::new())
}
