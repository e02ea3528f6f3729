//! The room's tiles, as scenery that is uploaded once.

use linefill::glam::IVec2;
use linefill::prelude::*;

use super::art::{Art, layer};
use crate::rules::{Room, Run, TILE, tiles};

pub fn lay_floor(
    (room, run): (Source<Res<Room>>, Source<Res<Run>>),
    old: Query<Entity, With<Scenery>>,
    art: Res<Art>,
    mut laid: Local<Option<u64>>,
    mut commands: Commands,
) {
    if laid.replace(room.seed) == Some(room.seed) {
        return;
    }
    old.iter().for_each(|tile| commands.despawn(tile));
    let (theme, mut random) =
        (&art.themes[run.room as usize % art.themes.len()], Random::new(room.seed));
    for tile in tiles(IVec2::ZERO, room.size) {
        // The second half of the floors have litter on them.
        let floors = theme.floors.len() / if random.below(8) == 0 { 1 } else { 2 };
        let sprite =
            match [IVec2::ZERO, IVec2::NEG_Y, IVec2::Y].map(|step| room.is_wall(tile + step)) {
                [true, true, _] => theme.top.with_layer(layer::WALLS),
                [true, false, _] => {
                    theme.fronts[random.below(theme.fronts.len())].with_layer(layer::WALLS)
                }
                [false, _, true] => theme.shade.with_layer(layer::FLOOR),
                [false, _, false] => theme.floors[random.below(floors)].with_layer(layer::FLOOR),
            };
        commands.spawn((sprite, Position2((tile.as_vec2() + 0.5) * TILE), Scenery));
    }
}
