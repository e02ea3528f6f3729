//! A world of turned sprites, and the frame memory that they are written to.

use std::f32::consts::TAU;

use linefill::Tier;
use linefill::prelude::*;
use linefill_draw::{DrawList, HeapMemory, Limits, SpriteColumns};

/// Sprites of 200 images at random places, angles, sizes and tints.
pub struct SpriteScene {
    /// Entities with a `Sprite`, a `Position2` and an `Angle`.
    pub world: World,
    /// Where [`write`](Self::write) puts their instances.
    pub memory: HeapMemory,
    list: DrawList,
}

impl SpriteScene {
    /// How many images the sprites use.
    pub const IMAGES: usize = 200;

    /// That many sprites, all cut out or all translucent, to be written on a tier.
    pub fn new(count: usize, translucent: bool, tier: Tier) -> Self {
        let (mut world, mut random) = (World::new(), Random::new(3));
        _ = world.spawn_batch((0..count).map(|_| {
            let image = ImageId::nth(random.below(Self::IMAGES) as u32);
            let sprite =
                Sprite::new(image, Vec2::new(random.range(0.5..2.0), random.range(0.5..2.0)));
            let sprite = sprite
                .with_tint((random.bits() as u32).to_le_bytes())
                .with_layer(random.below(8) as i8);
            let position = Position2(random.direction() * random.range(0.0..100.0));
            (sprite.with_translucent(translucent), position, Angle(random.range(0.0..TAU)))
        }));
        Self { world, memory: HeapMemory::default(), list: DrawList::new(Limits::default(), tier) }
    }

    /// Writes one frame as an app does, on the current rayon pool.
    pub fn write(&mut self) {
        let query = self.world.query::<(Entity, &Sprite, &Position2, &Angle)>();
        let frame = self.list.record(&mut self.memory, [1280, 720], |frame| {
            query.slices().try_for_each(|(entities, sprites, positions, angles)| {
                frame.par_sprites(&SpriteColumns {
                    keys: entities.indices(),
                    positions: positions.blocks().expect("a whole table"),
                    previous: None,
                    angles: angles.blocks(),
                    sprites: sprites.blocks().expect("a whole table"),
                })
            })
        });
        assert_eq!(frame.expect("room for the frame").sprites, query.len());
    }
}
