//! A world of turned sprites, and the frame memory that they are written to.

use std::f32::consts::TAU;

use linefill::Tier;
use linefill::glam::Mat4;
use linefill::prelude::*;
use linefill_draw::backend::SpriteSpan;
use linefill_draw::{
    DrawError, DrawList, Frame, FrameBuffer, FrameMemory, HeapMemory, Limits, SpriteColumns,
};

/// Sprites of 200 images at random places, angles, sizes and tints.
pub struct SpriteScene {
    /// Entities with a `Sprite`, a `Position2` and an `Angle`.
    pub world: World,
    /// Half the side of the square that is in sight. At first it holds them all.
    pub sight: f32,
    memory: HeapMemory,
    list: DrawList,
}

impl SpriteScene {
    /// How many images the sprites use.
    pub const IMAGES: usize = 200;
    /// How far from the origin their centres reach.
    pub const RADIUS: f32 = 100.0;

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
            let position = Position2(random.direction() * random.range(0.0..Self::RADIUS));
            (sprite.with_translucent(translucent), position, Angle(random.range(0.0..TAU)))
        }));
        Self {
            world,
            sight: Self::RADIUS,
            memory: HeapMemory::default(),
            list: DrawList::new(Limits::default(), tier),
        }
    }

    /// Writes one frame as an app does, on the current rayon pool, and returns how many were drawn.
    pub fn write(&mut self) -> usize {
        let Self { world, sight, memory, list } = self;
        let frame = list.record(memory, [1280, 720], |frame| extract(world, *sight, frame));
        frame.expect("room for the frame").sprites_drawn
    }

    /// The instances of the last frame that was written, in the order that they would be drawn.
    pub fn drawn(&mut self) -> Vec<[u32; 6]> {
        let mut drawn = Vec::new();
        for draw in self.list.contents().sprite_draws {
            let (binding, spans) =
                (draw.binding.start as usize..draw.binding.end as usize, &draw.spans);
            let end = spans.end as usize * size_of::<SpriteSpan>();
            let all = self.memory.bytes(FrameBuffer::Spans, end, end).expect("the heap");
            let spans: Vec<SpriteSpan> = bytemuck::cast_slice(all)[spans.start as usize..].to_vec();
            let bytes = self
                .memory
                .bytes(FrameBuffer::Sprites, binding.end, binding.end)
                .expect("the heap");
            let blocks: &[[[u32; 8]; 6]] = bytemuck::cast_slice(&bytes[binding]);
            let rows = spans.iter().flat_map(|span| span.first as usize..span.end as usize);
            drawn.extend(rows.map(|row| blocks[row / 8].map(|words| words[row % 8])));
        }
        drawn
    }
}

pub(crate) fn extract(world: &mut World, sight: f32, frame: &mut Frame) -> Result<(), DrawError> {
    frame.view().sprites_to_clip = Mat4::from_scale(Vec3::splat(1.0 / sight));
    let query = world.query::<(Entity, &Sprite, &Position2, &Angle)>();
    query.slices().try_for_each(|(entities, sprites, positions, angles)| {
        frame.par_sprites(&SpriteColumns {
            keys: entities.indices(),
            positions: positions.blocks().expect("a whole table"),
            angles: angles.blocks(),
            sprites: sprites.blocks().expect("a whole table"),
            ..SpriteColumns::default()
        })
    })
}
