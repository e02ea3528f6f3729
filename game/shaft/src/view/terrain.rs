//! Draws the tiles in sight, and the far wall behind them.

use linefill::glam::IVec2;
use linefill::prelude::*;

use super::art::Art;
use super::{GOLD, clock, layer, zone};
use crate::rules::{COLUMNS, ROWS, Shaft, TILE, Tile};

/// The far wall moves at half speed, so a section is a whole number of its rows.
const PARALLAX: f32 = 0.5;

/// The cells that a camera shows, with a margin for shakes and glows.
fn cells_in_sight(center: Vec2, camera: &Camera2) -> impl Iterator<Item = IVec2> {
    Shaft::cells_under(center, camera.extent() / 2.0 + 2.0 * TILE)
}

/// Dice that fall the same way whenever this place is drawn.
fn dice(column: i32, row: i64) -> Random {
    Random::new(Random::new((row * 1024 + i64::from(column)) as u64).bits())
}

pub fn draw_tiles(
    shaft: Seen<Shaft>,
    time: Seen<Time>,
    (art, camera): (Res<Art>, Res<Camera2>),
    mut canvas: ResMut<Canvas>,
) {
    // A tall window sees past the three sections, where the walls go on.
    let tile = |cell: IVec2| match (0..3 * ROWS as i32).contains(&cell.y) {
        false if (0..COLUMNS as i32).contains(&cell.x) => Tile::Air,
        _ => shaft.tile(cell),
    };
    for cell in cells_in_sight(camera.center, &camera) {
        let row = shaft.rows_down(cell.y);
        let sprite = match tile(cell) {
            Tile::Air => continue,
            Tile::Block => art.block,
            Tile::Ore => art.ore.sprite_at(clock(&time) + dice(cell.x, row).unit()),
            Tile::Spikes => art.spikes,
            Tile::Rock => {
                let sides =
                    [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X].into_iter().enumerate();
                let is_open = |side: IVec2| match tile(cell + side) {
                    Tile::Spikes => side != IVec2::NEG_Y,
                    other => other != Tile::Rock,
                };
                let open: usize = sides.map(|(bit, side)| usize::from(is_open(side)) << bit).sum();
                let rocks = &art.rocks[zone((row.max(0) / ROWS as i64) as u32)];
                let fossil = rocks.get(16 + dice(cell.x, row).below(60)).filter(|_| open == 0);
                // It darkens away from the shaft, to set off the play and the HUD.
                let buried = (-1 - cell.x).max(cell.x - COLUMNS as i32).clamp(0, 3);
                let light = [255, 190, 150, 125][buried as usize];
                fossil.unwrap_or(&rocks[open]).with_tint([light, light, light, 255])
            }
        };
        canvas.sprite(sprite.with_layer(layer::TILES), Shaft::center_of(cell), 0.0);
    }
}

pub fn draw_far_wall(
    shaft: Seen<Shaft>,
    time: Seen<Time>,
    (art, camera): (Res<Art>, Res<Camera2>),
    mut canvas: ResMut<Canvas>,
) {
    let center = camera.center * Vec2::new(1.0, PARALLAX);
    let rows_above = i64::from(shaft.depth) * (ROWS as f32 * PARALLAX) as i64;
    for cell in cells_in_sight(center, &camera).filter(|cell| (0..COLUMNS as i32).contains(&cell.x))
    {
        let (row, place) =
            (rows_above + i64::from(cell.y), Shaft::center_of(cell) + camera.center - center);
        let mut here = dice(cell.x, row);
        let bricks = art.far_wall[here.below(art.far_wall.len())];
        canvas.sprite(bricks.with_layer(layer::FAR_WALL), place, 0.0);
        if dice(cell.x, row / 9).below(9) == 0 {
            canvas.sprite(art.chain.with_layer(layer::FAR_THINGS), place, 0.0);
        } else if row % 7 == 0 && dice(-1, row).below(COLUMNS) == cell.x as usize {
            let flame = art.torch.sprite_at(clock(&time) + here.unit());
            // Dimmed, so that it is not taken for a gem.
            canvas.sprite(
                flame.with_tint([170, 150, 150, 255]).with_layer(layer::FAR_THINGS),
                place,
                0.0,
            );
            let flicker = dice(cell.x, row + (time.tick / 7) as i64).range(60.0..68.0);
            canvas.sprite(art.glow(flicker, GOLD, 5), place, 0.0);
        }
    }
}
