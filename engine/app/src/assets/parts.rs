//! Images that are part of a file, and the paths that name them.
//!
//! `hero.json#walk 2` is a sheet's frame, and `tiles.png#32,0,16,16` a rectangle. Since each has a
//! path, levels and saves need know nothing of sheets and tilesets.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use linefill_draw::Image;
use linefill_ecs::reflect::ReflectError;
use linefill_import::{Cut, SheetLayout};

use super::Assets;
use crate::Error;
use crate::files::{in_file, paths};

pub(crate) enum Part<'a> {
    Frame(&'a str),
    Rectangle(Cut),
}

/// The file and the part of it that a path names, unless that is a whole file.
pub(crate) fn split(path: &Path) -> Option<(&Path, Part<'_>)> {
    const SHEET: &str = ".json#";
    let text = path.to_str().filter(|text| text.contains('#'))?;
    if let Some(at) = text.to_ascii_lowercase().find(SHEET).map(|at| at + SHEET.len()) {
        return Some((Path::new(&text[..at - 1]), Part::Frame(&text[at..])));
    }
    let (file, part) = text.rsplit_once('#')?;
    let mut fields = part.split(',').map(str::trim);
    let mut pair = || Some([fields.next()?.parse().ok()?, fields.next()?.parse().ok()?]);
    let mut cut = Cut::new(pair()?, pair()?);
    if let Some(color) = fields.next() {
        let [_, color @ ..] = u32::from_str_radix(color, 16).ok()?.to_be_bytes();
        cut.clear_color = Some(color);
    }
    Some((Path::new(file), Part::Rectangle(cut)))
}

pub(super) fn file_of(image: &Path) -> &Path {
    split(image).map_or(image, |(file, _)| file)
}

fn with_part(file: &Path, part: &str) -> PathBuf {
    let mut path = file.as_os_str().to_owned();
    path.push("#");
    path.push(part);
    path.into()
}

pub(crate) fn rectangle_path(file: &Path, cut: &Cut) -> PathBuf {
    let ([left, top], [width, height]) = (cut.corner, cut.size);
    let clear =
        cut.clear_color.map(|[red, green, blue]| format!(",{red:02x}{green:02x}{blue:02x}"));
    with_part(file, &format!("{left},{top},{width},{height}{}", clear.unwrap_or_default()))
}

/// A name outlasts a change of order, so the index serves only where the name cannot.
pub(crate) fn frame_path(file: &Path, layout: &SheetLayout, index: usize) -> PathBuf {
    let index = layout.frames[index].original;
    let name = &layout.frames[index].name;
    let is_plain =
        !name.contains('\\') && name.split('/').all(|step| !matches!(step, "" | "." | ".."));
    match is_plain && layout.find(name) == Some(index) {
        true => with_part(file, name),
        false => with_part(file, &format!("@{index}")),
    }
}

fn frame_named(file: &Path, layout: &SheetLayout, name: &str) -> Result<usize, Error> {
    let index = || name.trim_start_matches('@').parse().ok().filter(|&at| at < layout.frames.len());
    layout.find(name).or_else(index).ok_or_else(|| {
        let known = layout.frames.iter().map(|frame| frame.name.as_str());
        in_file(file)(ReflectError::unknown("frame", name, known))
    })
}

/// Old exporters give the picture's whole path, on the machine of whoever drew it.
pub(crate) fn picture_path(sheet: &Path, typed: &str) -> PathBuf {
    let path = paths::locate(sheet, typed);
    let is_whole = typed.starts_with(['/', '\\']) || typed.get(1..2) == Some(":");
    match typed.rsplit(['/', '\\']).next() {
        Some(name) if is_whole && !path.exists() => paths::locate(sheet, name),
        _ => path,
    }
}

impl Assets {
    pub(crate) fn layout(&mut self, file: &Path) -> Result<Arc<SheetLayout>, Error> {
        let full = paths::absolute(file);
        if let Some(layout) = self.decoded.layouts.get(&full) {
            return Ok(layout.clone());
        }
        let layout = Arc::new(SheetLayout::parse(file, &self.read(file).map_err(in_file(file))?)?);
        self.decoded.layouts.insert(full, layout.clone());
        Ok(layout)
    }

    /// The one way of writing an image's path.
    pub(super) fn full_image_path(&mut self, path: &Path) -> Result<PathBuf, Error> {
        Ok(match split(path) {
            None => paths::absolute(path),
            Some((file, Part::Rectangle(cut))) => rectangle_path(&paths::absolute(file), &cut),
            Some((file, Part::Frame(name))) => {
                let layout = self.layout(file)?;
                frame_path(&paths::absolute(file), &layout, frame_named(file, &layout, name)?)
            }
        })
    }

    pub(super) fn cut_out(&mut self, file: &Path, part: Part) -> Result<Image, Error> {
        match part {
            Part::Rectangle(cut) => cut.apply(&*self.whole(file)?).map_err(in_file(file)),
            Part::Frame(name) => {
                let layout = self.layout(file)?;
                let frame = &layout.frames[frame_named(file, &layout, name)?];
                let path = picture_path(file, &layout.pictures[frame.picture]);
                let picture = self.whole(&path).map_err(in_file(file))?;
                let named = |cause| in_file(file)(format!("frame {:?}: {cause}", frame.name));
                frame.cut.apply(&picture).map_err(named)
            }
        }
    }
}
