//! Writes the engine's art into the `assets` folder, or into the folder given as an argument.
//!
//! It uses only repeatable maths, so the same source gives the same models and pixels.
#![forbid(unsafe_code)]

mod glb;
mod horde;
mod hotel;
mod humanoid;
mod level_file;
mod menus;
mod palette;
mod pixels;
mod props;
mod shaft;
mod sheet;
mod sound;
mod sport;
mod sprites;

use std::error::Error;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};

fn main() -> ExitCode {
    let beside_the_source = || Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folder = std::env::args_os().nth(1).map_or_else(beside_the_source, PathBuf::from);
    if folder.to_string_lossy().starts_with('-') {
        eprintln!("usage: linefill-asset-generator [FOLDER]");
        return ExitCode::from(2);
    }
    match generate(&folder) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {}: {error}", folder.display());
            ExitCode::FAILURE
        }
    }
}

fn generate(folder: &Path) -> Result<(), Box<dyn Error>> {
    save(&folder.join("models/humanoid.glb"), &humanoid::model())?;
    for (name, glb) in props::all() {
        save(&folder.join(format!("models/{name}.glb")), &glb)?;
    }
    let (sport_files, sport_pictures) = sport::files();
    for (name, contents) in hotel::files().into_iter().chain(sport_files) {
        save(&folder.join(name), &contents)?;
    }
    let mut pictures = sprites::all();
    pictures.extend(sport_pictures);
    pictures.extend(menus::all().into_iter().map(|(name, picture)| (name.into(), picture.0)));
    let sheets = [("horde", horde::sheet()), ("shaft", shaft::sheet())];
    for (name, sheet) in sheets {
        let (picture, json) = sheet.pack(&format!("{name}.png"));
        save(&folder.join(format!("sprites/{name}.json")), json.as_bytes())?;
        pictures.push((name.into(), picture.0));
    }
    for (name, picture) in pictures {
        let mut png = Vec::new();
        let (compression, filter) = (CompressionType::Best, FilterType::Adaptive);
        picture.write_with_encoder(PngEncoder::new_with_quality(&mut png, compression, filter))?;
        save(&folder.join(format!("sprites/{name}.png")), &png)?;
    }
    for (name, wav) in sound::all() {
        save(&folder.join(format!("sounds/{name}.wav")), &wav)?;
    }
    Ok(())
}

fn save(path: &Path, contents: &[u8]) -> Result<(), Box<dyn Error>> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    temporary.write_all(contents)?;
    temporary.persist(path)?;
    Ok(())
}

/// Eases from 0 to 1 as `value` goes from `from` to `to`.
fn ease(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
