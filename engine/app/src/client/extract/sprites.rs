//! Hands each table's lane columns to the sprite kernel as they lie, and scenery only when it changes.

use linefill_base::probe;
use linefill_draw::{DrawError, Frame, SpriteColumns};
use linefill_ecs::{Entity, Or, QueryState, With, Without};
use linefill_sim::{Angle, Position2, PreviousPosition2, Scale, Velocity2};

use super::Worlds;
use super::scenery::Watch;
use crate::map::TileDrawer;
use crate::{Scenery, Sprite};

type Columns = (
    Entity,
    &'static Sprite,
    &'static Position2,
    Option<&'static PreviousPosition2>,
    Option<&'static Angle>,
    Option<&'static Scale>,
);

#[derive(Default)]
pub struct Sprites {
    moving: [QueryState<Columns, Or<(Without<Scenery>, With<Velocity2>)>>; 2],
    scenery: [QueryState<Columns, (With<Scenery>, Without<Velocity2>)>; 2],
    watch: Watch<(With<Scenery>, Without<Velocity2>, With<Sprite>, With<Position2>)>,
    tiles: TileDrawer,
}

impl Sprites {
    /// Makes the next frame give its draw list the scenery, as a new list needs.
    pub fn forget_scenery(&mut self) {
        self.watch = Watch::default();
    }

    pub fn write(&mut self, worlds: Worlds, frame: &mut Frame) -> Result<(), DrawError> {
        self.write_scenery(worlds, frame)?;
        self.tiles.write(&worlds, frame, true);
        for (query, (world, blend, _)) in self.moving.iter_mut().zip(worlds) {
            for (entities, sprites, positions, previous, angles, scales) in
                query.read(world).slices()
            {
                if blend >= 1.0
                    && let Some(unread) = previous.and_then(|it| it.blocks::<[[f32; 8]; 2]>())
                {
                    probe::trace(|trace| _ = trace.touch(probe::read(unread).items(0..0)));
                }
                let (keys, previous) = (entities.indices(), previous.filter(|_| blend < 1.0));
                if let Some((positions, sprites)) = positions.blocks().zip(sprites.blocks()) {
                    frame.par_sprites(&SpriteColumns {
                        keys,
                        positions,
                        previous: previous.and_then(|previous| Some((previous.blocks()?, blend))),
                        angles: angles.and_then(|angles| angles.blocks()),
                        scales: scales.and_then(|scales| scales.blocks()),
                        sprites,
                    })?;
                    continue;
                }
                // The few between a disabled entity and the end of its block.
                for (row, &key) in keys.iter().enumerate() {
                    let at = positions.get(row).0;
                    let at = previous.map_or(at, |previous| previous.get(row).0.lerp(at, blend));
                    let sprite = scaled(sprites.get(row), scales.map(|scales| scales.get(row)));
                    frame.sprite(sprite, at, angles.map_or(0.0, |angles| angles.get(row).0), key);
                }
            }
        }
        Ok(())
    }

    fn write_scenery(&mut self, worlds: Worlds, frame: &mut Frame) -> Result<(), DrawError> {
        if !self.watch.has_changed(worlds) {
            return Ok(());
        }
        frame.set_scenery(self.scenery.iter_mut().zip(worlds).map(|(query, (world, ..))| {
            query.read(world).into_iter().map(|(entity, sprite, at, _, angle, scale)| {
                (scaled(sprite, scale), at.0, angle.unwrap_or_default().0, entity.index())
            })
        }))
    }
}

fn scaled(Sprite(sprite): Sprite, scale: Option<Scale>) -> linefill_draw::Sprite {
    scale.map_or(sprite, |scale| sprite.with_size(sprite.size() * scale.0))
}
