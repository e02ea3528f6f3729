//! Small sprites, all the way to the pixels.

use linefill::prelude::*;
use linefill::{Image, Tier};
use linefill_draw::{DrawList, Limits};
use linefill_gpu::{Renderer, Settings};

use crate::SpriteScene;
use crate::sprites::extract;

/// 20,000 sprites of 2 to 7 pixels over 200 images, and a renderer of 1280 by 720.
pub struct DrawnScene {
    /// What draws them.
    pub renderer: Renderer,
    world: World,
    list: DrawList,
}

impl DrawnScene {
    /// How many sprites there are.
    pub const SPRITES: usize = 20_000;

    /// The scene under limits that `lower` may change. Panics if there is no Vulkan driver.
    pub fn new(lower: impl FnOnce(&mut Limits)) -> Self {
        let renderer = Renderer::offscreen([1280, 720], &Settings::default());
        let renderer = renderer.unwrap_or_else(|error| panic!("{error}"));
        let (mut limits, mut random) = (renderer.limits(), Random::new(4));
        lower(&mut limits);
        let mut list = DrawList::new(limits, Tier::best());
        for _ in 0..SpriteScene::IMAGES {
            let pixels = (0..64).map(|_| (random.bits() as u32 | 255 << 24).to_le_bytes());
            let image = Image::new(8, 8, pixels.collect()).expect("eight by eight");
            list.add_image(&image).expect("few images");
        }
        let mut world = SpriteScene::new(Self::SPRITES, false, Tier::best()).world;
        world.query::<&mut Sprite>().for_each(|mut sprite| {
            let [red, green, blue, _] = sprite.tint();
            *sprite = sprite.with_tint([red, green, blue, 255]).with_size(sprite.size() * 0.7);
        });
        Self { renderer, world, list }
    }

    /// Writes and draws one frame, waits for it, and returns its draw calls.
    pub fn frame(&mut self) -> usize {
        let Self { renderer, world, list } = self;
        let stats = renderer.draw(list, |frame| extract(world, SpriteScene::RADIUS, frame));
        renderer.wait().expect("a working device");
        stats.expect("a working device").expect("a frame with a size").draw_calls()
    }
}
