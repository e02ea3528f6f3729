//! Hands each table's lane columns to the sprite kernel as they lie.

use linefill_draw::{DrawError, Frame, SpriteColumns};
use linefill_ecs::{Entity, QueryState};
use linefill_sim::{Angle, Position2, PreviousPosition2, Scale};

use super::Worlds;
use crate::Sprite;

type Columns = (
    Entity,
    &'static Sprite,
    &'static Position2,
    Option<&'static PreviousPosition2>,
    Option<&'static Angle>,
    Option<&'static Scale>,
);

#[derive(Default)]
pub struct Sprites([QueryState<Columns>; 2]);

impl Sprites {
    pub fn write(&mut self, worlds: Worlds, frame: &mut Frame) -> Result<(), DrawError> {
        for (query, (world, blend, _)) in self.0.iter_mut().zip(worlds) {
            for (entities, sprites, positions, previous, angles, scales) in
                query.read(world).slices()
            {
                let (keys, previous) = (entities.indices(), previous.filter(|_| blend < 1.0));
                if let Some((positions, sprites)) =
                    positions.blocks().zip(sprites.blocks()).filter(|_| scales.is_none())
                {
                    let previous = previous.and_then(|previous| Some((previous.blocks()?, blend)));
                    let angles = angles.and_then(|angles| angles.blocks());
                    frame.par_sprites(&SpriteColumns {
                        keys,
                        positions,
                        previous,
                        angles,
                        sprites,
                    })?;
                    continue;
                }
                // Scaled sprites, and the few between a disabled entity and the end of its block.
                for (row, &key) in keys.iter().enumerate() {
                    let at = positions.get(row).0;
                    let at = previous.map_or(at, |previous| previous.get(row).0.lerp(at, blend));
                    let sprite = sprites.get(row).0;
                    frame.sprite(
                        scales.map_or(sprite, |scales| {
                            sprite.with_size(sprite.size() * scales.get(row).0)
                        }),
                        at,
                        angles.map_or(0.0, |angles| angles.get(row).0),
                        key,
                    );
                }
            }
        }
        Ok(())
    }
}
