//! Hands each table's lane columns to the sprite kernel as they lie.

use linefill_draw::{DrawError, Frame, SpriteColumns};
use linefill_ecs::{Entity, QueryState};
use linefill_sim::{Angle, Position2, PreviousPosition2};

use super::Worlds;
use crate::Sprite;

type Columns = (
    Entity,
    &'static Sprite,
    &'static Position2,
    Option<&'static PreviousPosition2>,
    Option<&'static Angle>,
);

#[derive(Default)]
pub struct Sprites([QueryState<Columns>; 2]);

impl Sprites {
    pub fn write(&mut self, worlds: Worlds, frame: &mut Frame) -> Result<(), DrawError> {
        for (query, (world, blend, _)) in self.0.iter_mut().zip(worlds) {
            for (entities, sprites, positions, previous, angles) in query.read(world).slices() {
                frame.par_sprites(&SpriteColumns {
                    keys: entities.indices(),
                    positions: positions.blocks(),
                    previous: previous
                        .filter(|_| blend < 1.0)
                        .map(|previous| (previous.blocks(), blend)),
                    angles: angles.map(|angles| angles.blocks()),
                    sprites: sprites.blocks(),
                })?;
            }
        }
        Ok(())
    }
}
