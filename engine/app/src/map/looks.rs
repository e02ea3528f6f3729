//! Loads a map's tiles as images, and places each as Tiled draws it.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use glam::{Affine2, Mat2, Vec2};
use linefill_draw::{Image, ImageId};
use linefill_import::{Cut, MapPicture, PlacedTile, TileMap};

use super::Allowance;
use crate::assets::{ForLevels, parts};
use crate::{Flipbook, Sprite};

/// From a map's axes to the world's, and back.
pub(super) const UP: Vec2 = Vec2::new(1.0, -1.0);

#[derive(Clone, Copy)]
pub(super) struct Loaded {
    id: ImageId,
    pub size: Vec2,
    is_translucent: bool,
}

/// A tile in a box whose bottom left corner is the origin, in world units.
pub(super) struct Look {
    pub sprite: Sprite,
    pub animation: Option<Flipbook>,
    /// The box's width and height.
    pub size: Vec2,
    pub center: Vec2,
    pub angle: f32,
    /// From the tile's pixels to the sprite's own axes.
    pub to_sprite: Affine2,
}

impl Look {
    /// From the tile's pixels to the box's axes.
    pub fn to_box(&self) -> Affine2 {
        let turn =
            if self.angle == 0.0 { Mat2::IDENTITY } else { Mat2::from_cols(Vec2::NEG_Y, Vec2::X) };
        Affine2::from_mat2_translation(turn, self.center) * self.to_sprite
    }
}

pub(super) struct Looks<'a, 'b> {
    pub files: &'a mut ForLevels<'b>,
    map: &'a TileMap,
    /// World units for each pixel.
    unit: f32,
    tiles: HashMap<(usize, u32), Loaded>,
    pixels: Allowance,
}

impl<'a, 'b> Looks<'a, 'b> {
    pub fn new(files: &'a mut ForLevels<'b>, map: &'a TileMap, unit: f32) -> Self {
        let pixels = Allowance::new("pixels in all tiles", 1 << 28);
        Self { files, map, unit, tiles: HashMap::new(), pixels }
    }

    pub fn picture(&mut self, picture: &MapPicture) -> Result<Loaded, String> {
        let whole = self.whole(picture)?;
        let part = picture.part.or(picture.clear_color.map(|_| Cut::new([0; 2], whole)));
        self.load(picture, part)
    }

    /// A tile that is stretched to a size in pixels, or has its own where that is not above zero.
    pub fn tile(&mut self, tile: PlacedTile, size: Vec2) -> Result<Look, String> {
        let set = &self.map.tilesets[tile.tileset];
        let mut shown = self.image_of(tile.tileset, tile.id)?;
        let mut frames = Vec::new();
        for &(id, seconds) in set.tiles.get(&tile.id).map_or(&[][..], |it| &it.animation) {
            let frame = self.image_of(tile.tileset, id)?;
            shown.is_translucent |= frame.is_translucent;
            frames.push((Sprite::new(frame.id, frame.size), seconds));
        }
        shown.id = frames.first().map_or(shown.id, |frame| frame.0.image());

        let size = Vec2::select(size.cmpgt(Vec2::ZERO), size, shown.size) * self.unit;
        let scale = size / shown.size;
        let scale = if set.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale };
        let (mut flip, mut angle, mut center) =
            ([tile.mirrored.x, tile.mirrored.y], 0.0, size / 2.0);
        if tile.transposed {
            (flip, angle, center) =
                ([flip[1], !flip[0]], -FRAC_PI_2, Vec2::new(center.y, center.x));
        }
        let signs = Vec2::from(flip.map(|is_flipped| if is_flipped { -1.0 } else { 1.0 }));
        Ok(Look {
            sprite: shown.sprite(shown.size * scale).with_flip(flip[0], flip[1]),
            animation: (!frames.is_empty()).then(|| Flipbook::new(frames)),
            size,
            center: center + set.offset * scale * UP,
            angle,
            to_sprite: Affine2::from_scale(scale * signs * UP)
                * Affine2::from_translation(shown.size / -2.0),
        })
    }

    fn image_of(&mut self, tileset: usize, id: u32) -> Result<Loaded, String> {
        if let Some(&known) = self.tiles.get(&(tileset, id)) {
            return Ok(known);
        }
        let set = &self.map.tilesets[tileset];
        let missing = || format!("the tileset {:?} has no tile {id}", set.name);
        let loaded = match (set.tiles.get(&id).and_then(|it| it.picture.as_ref()), &set.picture) {
            (Some(own), _) => self.picture(own)?,
            (None, Some(all)) => {
                // As in Tiled, the picture decides the columns, whatever the file says of them.
                let cut = set.cells.cut(self.whole(all)?, id).ok_or_else(missing)?;
                self.load(all, Some(cut))?
            }
            (None, None) => return Err(missing()),
        };
        self.tiles.insert((tileset, id), loaded);
        Ok(loaded)
    }

    fn whole(&mut self, picture: &MapPicture) -> Result<[u32; 2], String> {
        let image = self.files.assets.whole::<Image>(&picture.path).map_err(|it| it.to_string())?;
        Ok([image.width(), image.height()])
    }

    fn load(&mut self, picture: &MapPicture, part: Option<Cut>) -> Result<Loaded, String> {
        let [width, height] = part.map_or_else(|| self.whole(picture), |cut| Ok(cut.size))?;
        self.pixels.spend(width as usize * height as usize)?;
        let path = part.map_or(picture.path.clone(), |mut cut| {
            cut.clear_color = picture.clear_color;
            parts::rectangle_path(&picture.path, &cut)
        });
        let id = self.files.image(&path).map_err(|error| error.to_string())?;
        let pixels = self.files.assets.image_data(id).map_or(&[][..], Image::pixels);
        let is_translucent = pixels.iter().any(|pixel| !matches!(pixel[3], 0 | 255));
        Ok(Loaded { id, size: Vec2::new(width as f32, height as f32), is_translucent })
    }
}

impl Loaded {
    /// A side that a half float cannot hold is rounded up, so that neighbours overlap and never part.
    pub fn sprite(&self, size: Vec2) -> Sprite {
        let is_exact = Sprite::new(self.id, size).size().cmpeq(size);
        let size = Vec2::select(is_exact, size, size * (1.0 + 1.0 / 1024.0));
        Sprite::new(self.id, size).with_translucent(self.is_translucent)
    }
}
