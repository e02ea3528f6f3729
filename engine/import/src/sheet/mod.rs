//! Reads where a sprite sheet's frames lie, from the JSON of Aseprite or TexturePacker.

mod schema;
mod tags;

use std::collections::HashMap;
use std::path::Path;

use glam::Vec2;

use crate::error::{Fault, Place, ensure, fault};
use crate::{Cells, Cut, ImportError, limits, text};
use schema::{Document, Listed, Texture};

/// How long a frame is shown if its file does not say.
const SECONDS: f32 = 0.1;

/// The frames and animations of a sprite sheet, without its pixels.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SheetLayout {
    /// The path of each picture, as the file gives it.
    pub pictures: Vec<String>,
    /// At least one, in the file's order.
    pub frames: Vec<SheetFrame>,
    /// Its animations.
    pub tags: Vec<SheetTag>,
    names: HashMap<String, usize>,
}

/// One frame of a [`SheetLayout`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetFrame {
    /// Its name, or else its index as text.
    pub name: String,
    /// Which of the sheet's pictures holds it.
    pub picture: usize,
    /// Where it lies there.
    pub cut: Cut,
    /// The index of the first frame that has this picture and cut, which may be its own.
    pub original: usize,
    /// The point that it turns about, from (0, 0) at its top left to (1, 1).
    pub pivot: Vec2,
    /// How long it is shown.
    pub seconds: f32,
}

/// One animation of a [`SheetLayout`].
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct SheetTag {
    /// Its name.
    pub name: String,
    /// The index of each frame that it shows, with its direction and repeats spelled out.
    pub frames: Vec<usize>,
    /// Whether it starts again for ever.
    pub looping: bool,
}

impl SheetLayout {
    /// Reads the contents of the JSON file at `path`.
    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, ImportError> {
        Self::of_json(path, bytes).in_file(path)
    }

    /// Every whole cell of the picture at `path`, which has this width and height.
    pub fn grid(path: &Path, picture: [u32; 2], cells: Cells) -> Result<Self, ImportError> {
        Self::of_cells(path, picture, cells).in_file(path)
    }

    /// The index of the first frame of a name. The name's extension may be left out.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.names.get(name).copied()
    }

    fn of_cells(path: &Path, picture: [u32; 2], cells: Cells) -> Result<Self, Fault> {
        let ([columns, rows], [width, height]) = (cells.count(picture), cells.size);
        ensure!(
            columns > 0 && rows > 0,
            "no cell of {width} by {height} pixels fits the image of {} by {}",
            picture[0],
            picture[1]
        );
        limits::SHEET_FRAMES.allows([columns as usize, rows as usize])?;
        let frame = |(original, cut): (usize, Cut)| {
            let (name, pivot) = (original.to_string(), Vec2::splat(0.5));
            SheetFrame { name, picture: 0, cut, original, pivot, seconds: SECONDS }
        };
        let cuts = (0..).map_while(|index| cells.cut(picture, index));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self::named(vec![name.into()], cuts.enumerate().map(frame).collect()))
    }

    fn of_json(path: &Path, bytes: &[u8]) -> Result<Self, Fault> {
        let text = text::decode(bytes)?;
        ensure!(
            text.trim_start().starts_with('{'),
            "expected a sheet's JSON, which starts with \"{{\""
        );
        let Document { frames, mut textures, animations, meta } = text::json(&text)?;
        textures.extend(frames.map(|frames| Texture { image: meta.image, frames }));
        let count = textures.iter().map(|texture| texture.frames.0.len()).sum();
        ensure!(count > 0, "expected a sheet, which has \"frames\" or \"textures\"");
        limits::SHEET_FRAMES.allows([count])?;

        let (mut pictures, mut frames) = (Vec::new(), Vec::new());
        let (mut originals, mut pixels) = (HashMap::new(), limits::SHEET_PIXELS);
        for (picture, Texture { image, frames: Listed(listed) }) in textures.into_iter().enumerate()
        {
            let namesake = Path::new(path.file_name().unwrap_or_default()).with_extension("png");
            pictures.push(image.unwrap_or_else(|| namesake.to_string_lossy().into()));
            for (key, mut typed) in listed {
                let index = frames.len();
                let name = key.or(typed.filename.take()).unwrap_or_else(|| index.to_string());
                let place = format!("frame {:?}", text::start(&name));
                let (cut, seconds) = (cut_of(&typed).at(&place)?, seconds_of(&typed).at(&place)?);
                let original = *originals.entry((picture, cut)).or_insert(index);
                if original == index {
                    pixels.charge(cut.canvas.map(|side| side as usize)).at(&place)?;
                }
                let pivot = typed.pivot.or(typed.anchor).map(|point| Vec2::new(point.x, point.y));
                let pivot = pivot.unwrap_or(Vec2::splat(0.5));
                frames.push(SheetFrame { name, picture, cut, original, pivot, seconds });
            }
        }

        let (mut sheet, mut steps) = (Self::named(pictures, frames), limits::SHEET_STEPS);
        for tag in meta.frame_tags {
            let place = format!("tag {:?}", text::start(&tag.name));
            sheet.tags.push(tags::of_aseprite(tag, count, &mut steps).at(place)?);
        }
        for (name, frames) in animations.map_or(Vec::new(), |listed| listed.0) {
            let name = name.ok_or_else(|| fault!("animations: expected an object of lists"))?;
            let tag = tags::of_names(&name, &frames, &sheet, &mut steps);
            sheet.tags.push(tag.at(format_args!("animation {:?}", text::start(&name)))?);
        }
        if sheet.tags.is_empty() {
            sheet.tags = tags::by_number(&sheet.frames);
        }
        Ok(sheet)
    }

    fn named(pictures: Vec<String>, frames: Vec<SheetFrame>) -> Self {
        let whole = frames.iter().map(|frame| frame.name.as_str()).enumerate();
        let stems =
            whole.clone().filter_map(|(index, name)| Some((index, name.rsplit_once('.')?.0)));
        let mut names = HashMap::new();
        whole.chain(stems).for_each(|(index, name)| _ = names.entry(name.into()).or_insert(index));
        Self { pictures, frames, tags: Vec::new(), names }
    }
}

fn cut_of(typed: &schema::Frame) -> Result<Cut, Fault> {
    let pairs = |it: schema::Rectangle| ([it.x.0, it.y.0], [it.w.0, it.h.0]);
    let (corner, size) = pairs(typed.frame);
    let (offset, kept) = typed.sprite_source_size.map_or(([0; 2], size), pairs);
    let mut cut = Cut { rotated: typed.rotated, offset, ..Cut::new(corner, size) };
    // Aseprite counts its inner padding as part of the frame.
    let spare = [0, 1].map(|axis| size[axis].saturating_sub(kept[axis]));
    if spare[0] == spare[1] && spare[0] % 2 == 0 && spare[0] > 0 {
        (cut.corner, cut.size) = (corner.map(|edge| edge.saturating_add(spare[0] / 2)), kept);
    }
    let source = typed.source_size.map_or([0; 2], |source| pairs(source).1);
    cut.canvas = [0, 1].map(|axis| source[axis].max(offset[axis].saturating_add(cut.size[axis])));
    ensure!(!cut.canvas.contains(&0), "expected a width and a height above 0");
    Ok(cut)
}

fn seconds_of(typed: &schema::Frame) -> Result<f32, Fault> {
    let Some(duration) = typed.duration else { return Ok(SECONDS) };
    ensure!(
        (0.0..=1e9).contains(&duration),
        "expected a duration from 0 to 1e9 ms, found {duration}"
    );
    Ok(duration / 1000.0)
}
