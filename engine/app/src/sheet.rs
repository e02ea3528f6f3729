//! Sprite sheets. Each frame is an image of its own, so no neighbour can bleed into it.

use std::ops::{Bound, RangeBounds};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;
use linefill_import::{Cells, SheetLayout};

use crate::assets::parts;
use crate::files::in_file;
use crate::{Assets, Error, Flipbook, Image, Sprite};

/// The loaded frames of a sprite sheet, and its animations. Clones share them.
///
/// Its sprites are one world unit for each pixel.
#[derive(Clone, Debug)]
pub struct Sheet(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    path: PathBuf,
    layout: Arc<SheetLayout>,
    sprites: Vec<Sprite>,
}

impl Assets {
    /// A JSON file from Aseprite or TexturePacker, and the pictures that it names.
    pub fn sheet(&mut self, path: impl AsRef<Path>) -> Result<Sheet, Error> {
        let path = path.as_ref();
        if !linefill_import::has_extension(path, &["json"]) {
            return Err(in_file(path)("expected a sheet, whose name ends in .json"));
        }
        let layout = self.layout(path)?;
        self.load_frames(path, layout, |layout, index| parts::frame_path(path, layout, index))
    }

    /// A picture cut into cells of a width and height, row by row. Frames are named by their index.
    pub fn grid_sheet(&mut self, path: impl AsRef<Path>, cell: [u32; 2]) -> Result<Sheet, Error> {
        self.spaced_grid_sheet(path, cell, 0, 0)
    }

    /// As [`grid_sheet`](Self::grid_sheet), with `margin` pixels above and to the left of the first
    /// cell, and `spacing` between cells.
    pub fn spaced_grid_sheet(
        &mut self,
        path: impl AsRef<Path>,
        cell: [u32; 2],
        margin: u32,
        spacing: u32,
    ) -> Result<Sheet, Error> {
        let (path, cells) = (path.as_ref(), Cells::new(cell, margin, spacing));
        let picture = self.whole::<Image>(path)?;
        let layout = SheetLayout::grid(path, [picture.width(), picture.height()], cells)?;
        self.load_frames(path, layout.into(), |layout, index| {
            parts::rectangle_path(path, &layout.frames[index].cut)
        })
    }

    fn load_frames(
        &mut self,
        path: &Path,
        layout: Arc<SheetLayout>,
        path_of: impl Fn(&SheetLayout, usize) -> PathBuf,
    ) -> Result<Sheet, Error> {
        let sprites = self.all_or_none(|assets| {
            let sprite = |index| {
                let image = assets.image(path_of(&layout, index))?;
                Ok(Sprite::new(image, assets.image_size(image)))
            };
            (0..layout.frames.len()).map(sprite).collect()
        })?;
        Ok(Sheet(Arc::new(Contents { path: path.into(), layout, sprites })))
    }
}

impl Sheet {
    /// How many frames it has.
    #[expect(clippy::len_without_is_empty, reason = "it has at least one")]
    pub fn len(&self) -> usize {
        self.0.sprites.len()
    }

    /// A frame, by its place in the file.
    pub fn sprite(&self, index: usize) -> Option<Sprite> {
        self.0.sprites.get(index).copied()
    }

    /// A frame, by its name, whose extension may be left out.
    pub fn frame(&self, name: &str) -> Option<Sprite> {
        self.sprite(self.0.layout.find(name)?)
    }

    /// From a frame's centre to its pivot, in pixels with y up. To stand the pivot on a point, draw
    /// the sprite at that point less this.
    pub fn pivot(&self, index: usize) -> Option<Vec2> {
        let share = self.0.layout.frames.get(index)?.pivot - 0.5;
        Some(share * self.0.sprites[index].size() * Vec2::new(1.0, -1.0))
    }

    /// The names of its animations.
    pub fn tags(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.0.layout.tags.iter().map(|tag| tag.name.as_str())
    }

    /// An animation, which loops unless its file gives a number of repeats.
    pub fn flipbook(&self, tag: &str) -> Result<Flipbook, Error> {
        let Contents { path, layout, sprites } = &*self.0;
        let tag = layout.tags.iter().find(|known| known.name == tag).ok_or_else(|| {
            let known: Vec<_> = self.tags().collect();
            in_file(path)(format!("there is no tag {tag:?}; the tags are {known:?}"))
        })?;
        let book =
            Flipbook::new(tag.frames.iter().map(|&at| (sprites[at], layout.frames[at].seconds)));
        Ok(if tag.looping { book } else { book.once() })
    }

    /// A loop of some frames. Any past the last are left out.
    pub fn flipbook_of(&self, frames: impl RangeBounds<usize>, seconds_per_frame: f32) -> Flipbook {
        let frames: (Bound<usize>, _) =
            (frames.start_bound().cloned(), frames.end_bound().cloned());
        let chosen = self.0.sprites.iter().enumerate().filter(|(index, _)| frames.contains(index));
        Flipbook::new(chosen.map(|(_, &sprite)| (sprite, seconds_per_frame)))
    }

    /// The file of each of its pictures.
    pub fn pictures(&self) -> impl Iterator<Item = PathBuf> {
        self.0.layout.pictures.iter().map(|typed| parts::picture_path(&self.0.path, typed))
    }

    /// Each frame's name, rectangle and duration, and each tag's frames.
    #[doc(hidden)]
    pub fn layout(&self) -> &SheetLayout {
        &self.0.layout
    }
}
