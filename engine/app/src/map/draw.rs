//! Adds to a frame the tiles that it can see, moved by parallax and animated.

use glam::{IVec2, Mat3, Mat4, Vec2, Vec4Swizzles};
use linefill_draw::Frame;
use linefill_ecs::{Entity, QueryState, World};
use linefill_sim::{Position2, PreviousPosition2, Time};

use super::TileLayer;

/// The most copies of a repeated cell to each side of the view's middle.
const MOST_REPEATS: i32 = 256;
/// A layer's corner is rounded to this many steps a unit. Neighbours then work out the very same
/// place for the edge that they share.
const STEPS: f32 = 4096.0;

#[derive(Default)]
pub(crate) struct TileDrawer {
    layers: [QueryState<(Entity, &'static TileLayer, &'static Position2)>; 2],
    order: Vec<Entity>,
}

/// The part of the plane that a frame shows.
struct Sight {
    middle: Vec2,
    corners: [Vec2; 2],
}

impl TileDrawer {
    /// Takes the simulation's world and perhaps the view's, each with how far to draw from previous
    /// positions to present ones, and how many seconds behind the present that is.
    pub fn write(&mut self, worlds: &[(&World, f32, f32)], frame: &mut Frame, has_parallax: bool) {
        let time = worlds[0].0.get_resource::<Time>().copied().unwrap_or_default();
        let seconds = (time.tick as f32 * time.step - worlds[0].2).max(0.0);
        let (sight, mut key) = (Sight::of(frame.view().sprites_to_clip), 0_u32);
        for (query, &(world, blend, _)) in self.layers.iter_mut().zip(worlds) {
            self.order.clear();
            let shown = query.read(world).into_iter().filter(|(_, layer, _)| layer.visible);
            self.order.extend(shown.map(|(entity, ..)| entity));
            self.order.sort_unstable_by_key(|entity| entity.index());
            for &entity in &self.order {
                let parts = world.get::<TileLayer>(entity).zip(world.get::<Position2>(entity));
                let Some((layer, Position2(now))) = parts else { continue };
                let before = world.get::<PreviousPosition2>(entity).map_or(now, |before| before.0);
                let shift = (1.0 - layer.parallax) * (sight.middle - layer.parallax_origin);
                let corner =
                    before.lerp(now, blend) + if has_parallax { shift } else { Vec2::ZERO };
                let corner = (corner * STEPS).round() / STEPS;
                visit(layer, corner, &sight, |cell, number| {
                    let Some(tile) = layer.numbered(number) else { return };
                    let image = tile.animation.as_ref().map(|book| book.sprite_at(seconds).image());
                    let sprite = image.map_or(tile.sprite, |image| tile.sprite.with_image(image));
                    let center = corner + cell.as_vec2() * layer.step() + tile.offset;
                    frame.sprite(sprite.0, center, tile.angle, key);
                    key = key.wrapping_add(1);
                });
            }
        }
    }
}

impl Sight {
    fn of(plane_to_clip: Mat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|column| plane_to_clip.col(column).xyw());
        let to_plane = Mat3::from_cols(x, y, w).inverse();
        let under = |clip: Vec2| {
            let point = to_plane * clip.extend(1.0);
            (point.z > 0.0).then(|| point.truncate() / point.z)
        };
        let mut corners = [Vec2::INFINITY, Vec2::NEG_INFINITY];
        for clip in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
            // A corner above the horizon leaves no end to what is seen.
            let [low, high] = under(clip).map_or([Vec2::MIN, Vec2::MAX], |point| [point; 2]);
            corners = [corners[0].min(low), corners[1].max(high)];
        }
        Self { middle: under(Vec2::ZERO).unwrap_or_default(), corners }
    }
}

/// Gives each cell whose tile might be in sight, and its number, in the order of drawing.
fn visit(layer: &TileLayer, corner: Vec2, sight: &Sight, mut each: impl FnMut(IVec2, u32)) {
    let reaches =
        layer.tiles.iter().map(|tile| tile.offset.abs() + tile.sprite.size().length() / 2.0);
    let reach = reaches.fold(Vec2::ZERO, Vec2::max);
    let [a, b] =
        [sight.corners[0] - reach, sight.corners[1] + reach].map(|it| layer.cell_at(it - corner));
    let (low, high, runs) = (a.min(b), a.max(b), &*layer.runs.0);

    if layer.repeat != (false, false) {
        let first = runs.iter().find(|(start, _)| *start == IVec2::ZERO);
        let Some(&number) = first.and_then(|(_, cells)| cells.first()) else { return };
        let (middle, most) = (layer.cell_at(sight.middle - corner), IVec2::splat(MOST_REPEATS));
        let [low, high] =
            [low.max(middle.saturating_sub(most)), high.min(middle.saturating_add(most))].map(
                |end| IVec2::select([layer.repeat.0, layer.repeat.1].into(), end, IVec2::ZERO),
            );
        for y in low.y..=high.y {
            (low.x..=high.x).for_each(|x| each(IVec2::new(x, y), number));
        }
        return;
    }

    let runs = &runs[..runs.partition_point(|(start, _)| start.y <= high.y)];
    let runs = &runs[runs.partition_point(|(start, _)| start.y < low.y)..];
    let (leftwards, upwards) = layer.reversed;
    in_order(runs.chunk_by(|a, b| a.0.y == b.0.y), upwards, |row| {
        in_order(row.iter(), leftwards, |(start, cells)| {
            let columns =
                low.x.max(start.x)..high.x.saturating_add(1).min(start.x + cells.len() as i32);
            in_order(columns, leftwards, |x| each(start.with_x(x), cells[(x - start.x) as usize]));
        });
    });
}

fn in_order<T>(items: impl DoubleEndedIterator<Item = T>, backwards: bool, each: impl FnMut(T)) {
    if backwards { items.rev().for_each(each) } else { items.for_each(each) }
}
