//! Draws a whole map with the sprite renderer, a part at a time, since it may outgrow any frame.

use glam::{Mat4, UVec2, Vec2};
use linefill_draw::{DrawList, Frame, Image};
use linefill_ecs::{Entity, QueryState, World};
use linefill_gpu::{Renderer, Settings};
use linefill_import::{LayerContent, TileMap};
use linefill_sim::{Angle, Position2, Scale};

use super::looks::UP;
use super::{Allowance, TileDrawer, pixels_per_unit};
use crate::files::in_file;
use crate::{App, Assets, Error, Sprite};

const PART_SIDE: u32 = 2048;

type Sprites = QueryState<(
    Entity,
    &'static Sprite,
    &'static Position2,
    Option<&'static Angle>,
    Option<&'static Scale>,
)>;

fn failure(error: impl ToString) -> Error {
    Error::Render(error.to_string())
}

impl Assets {
    /// A map's top left and bottom right corners, in whole pixels.
    fn extent(&mut self, map: &TileMap) -> Result<[Vec2; 2], Error> {
        let cells = map.bounds.map(|cell| cell.as_vec2() * UVec2::from(map.cell).as_vec2());
        let [mut low, mut high] = cells;
        for layer in &map.layers {
            let [first, last] = match &layer.content {
                LayerContent::Tiles { .. } => cells.map(|corner| corner + layer.offset),
                LayerContent::Picture { picture: Some(picture), repeat } if layer.visible => {
                    let image = self.whole::<Image>(&picture.path).map_err(in_file(&map.path))?;
                    let size = UVec2::new(image.width(), image.height()).as_vec2();
                    [layer.offset, layer.offset + size].map(|it| Vec2::select(*repeat, low, it))
                }
                _ => continue,
            };
            (low, high) = (low.min(first), high.max(last));
        }
        Ok([low.floor(), high.ceil()])
    }
}

impl App {
    /// Draws a map as it starts, with no parallax, at one pixel for each of its own and on a clear
    /// background. The picture covers its cells wherever the offsets of its layers put them, and its
    /// image layers.
    #[doc(hidden)]
    pub fn draw_map(&mut self, map: &TileMap) -> Result<Image, Error> {
        let [low, high] = self.core.assets.extent(map)?;
        let size = (high - low).max(Vec2::ONE).as_uvec2();
        let (width, height) = (size.x as usize, size.y as usize);
        Allowance::new("pixels in one image", 1 << 28)
            .spend(width * height)
            .map_err(in_file(&map.path))?;
        let per_unit = pixels_per_unit(map).map_err(in_file(&map.path))?;
        let mut world = World::new();
        self.level_of_map(map)?.spawn(&mut world);

        let part = size.min(UVec2::splat(PART_SIDE));
        let mut renderer =
            Renderer::offscreen(part.into(), &Settings::default()).map_err(failure)?;
        let mut list = DrawList::new(renderer.limits(), self.core.options.simd);
        let gap = Image::new(1, 1, vec![[255; 4]]).expect("one pixel");
        for image in self.core.assets.stock.images.items() {
            list.add_image(image.as_ref().map_or(&gap, |image| &image.data)).map_err(failure)?;
        }
        list.take_warnings().iter().for_each(|warning| crate::say!("warning: {warning}"));

        let (mut tiles, mut sprites) = (TileDrawer::default(), Sprites::default());
        let mut pixels = vec![[0; 4]; width * height];
        for top in (0..height).step_by(part.y as usize) {
            for left in (0..width).step_by(part.x as usize) {
                let half = part.as_vec2() / 2.0;
                let middle = (low + Vec2::new(left as f32, top as f32) + half) * UP / per_unit;
                let to_clip = Mat4::from_scale((per_unit / half).extend(1.0))
                    * Mat4::from_translation(-middle.extend(0.0));
                let write = |frame: &mut Frame| {
                    let view = frame.view();
                    (view.clear, view.pixelated, view.sprites_to_clip) = ([0; 4], true, to_clip);
                    tiles.write(&[(&world, 1.0, 0.0)], frame, false);
                    for (entity, sprite, at, angle, scale) in sprites.read(&world) {
                        let sprite = sprite.with_size(sprite.size() * scale.unwrap_or_default().0);
                        frame.sprite(sprite.0, at.0, angle.unwrap_or_default().0, entity.index());
                    }
                    Ok(())
                };
                renderer.draw(&mut list, write).map_err(failure)?;
                let drawn = renderer.read_back().map_err(failure)?;
                let across = (width - left).min(part.x as usize);
                for (row, source) in
                    pixels.chunks_mut(width).skip(top).zip(drawn.pixels().chunks(part.x as usize))
                {
                    row[left..][..across].copy_from_slice(&source[..across]);
                }
            }
        }
        Ok(Image::new(size.x, size.y, pixels).expect("it has a pixel for each place"))
    }
}
