//! A room's walls: a border, and blocks that are kept far enough apart that all floor is connected.

use linefill::ai::Grid;
use linefill::glam::IVec2;
use linefill::prelude::*;

use super::ROOMS;

pub const TILE: f32 = 16.0;
/// Tiles of wall round the floor, and of floor between any two walls.
const BORDER: i32 = 2;
const AISLE: i32 = 3;

#[derive(Resource, Clone)]
pub struct Room {
    /// Tells it from any other room.
    pub seed: u64,
    /// In tiles.
    pub size: IVec2,
    /// Row by row from the bottom.
    walls: Vec<bool>,
}

pub fn tile_of(point: Vec2) -> IVec2 {
    (point / TILE).floor().as_ivec2()
}

impl Room {
    pub fn new(number: u32, random: &mut Random) -> Self {
        let size = match number {
            last if last == ROOMS - 1 => IVec2::new(128, 96),
            _ => IVec2::new(44, 30) + IVec2::new(4, 2) * number as i32,
        };
        let mut room =
            Self { seed: random.bits(), size, walls: vec![true; size.element_product() as usize] };
        room.fill(IVec2::splat(BORDER), size - BORDER, false);
        for _ in 0..size.element_product() / 55 {
            let mut below = |bound: i32| random.below(bound as usize) as i32;
            let sides =
                [IVec2::new(2 + below(5), 2), IVec2::new(2, 2 + below(4))][below(2) as usize];
            let min = IVec2::new(below(size.x), below(size.y));
            let (from, to) = (min - AISLE, min + sides + AISLE);
            let is_in_the_middle = from.cmple(size / 2).all() && to.cmpge(size / 2).all();
            if !is_in_the_middle && !tiles(from, to).any(|tile| room.is_wall(tile)) {
                room.fill(min, min + sides, true);
            }
        }
        room
    }

    fn fill(&mut self, from: IVec2, to: IVec2, is_wall: bool) {
        tiles(from, to)
            .for_each(|tile| self.walls[(tile.y * self.size.x + tile.x) as usize] = is_wall);
    }

    /// All that is outside is wall too.
    #[inline]
    pub fn is_wall(&self, tile: IVec2) -> bool {
        let is_inside = tile.cmpge(IVec2::ZERO).all() && tile.cmplt(self.size).all();
        !is_inside || self.walls[(tile.y * self.size.x + tile.x) as usize]
    }

    pub fn extent(&self) -> Vec2 {
        self.size.as_vec2() * TILE
    }

    pub fn middle(&self) -> Vec2 {
        self.extent() / 2.0
    }

    pub fn grid(&self) -> Grid {
        Grid::new(self.size.x as u32, self.size.y as u32, |tile| !self.is_wall(tile))
            .expect("rooms are far smaller than the largest grid")
    }

    /// A random point that is a radius clear of walls and passes a test, if a few tries find one.
    pub fn spot(
        &self,
        random: &mut Random,
        radius: f32,
        suits: impl Fn(Vec2) -> bool,
    ) -> Option<Vec2> {
        let mut points = (0..200).map(|_| Vec2::new(random.unit(), random.unit()) * self.extent());
        points.find(|&point| suits(point) && self.walls_near(point, radius).next().is_none())
    }

    pub fn is_in_sight(&self, from: Vec2, to: Vec2) -> bool {
        let steps = (from.distance(to) / (TILE / 3.0)) as u32;
        !(1..=steps).any(|step| self.is_wall(tile_of(from.lerp(to, step as f32 / steps as f32))))
    }

    #[inline]
    fn walls_near(&self, point: Vec2, radius: f32) -> impl Iterator<Item = IVec2> {
        tiles(tile_of(point - radius), tile_of(point + radius) + 1)
            .filter(|&tile| self.is_wall(tile))
    }

    /// Where a disc that was at `from` and would be at `to` comes to rest.
    #[inline]
    pub fn slide(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        let mut at = if self.is_wall(tile_of(to)) { from } else { to };
        for tile in self.walls_near(at, radius) {
            let corner = tile.as_vec2() * TILE;
            let away = at - at.clamp(corner, corner + TILE);
            at += away.normalize_or_zero() * (radius - away.length()).max(0.0);
        }
        at
    }
}

/// Those of a rectangle, without its top and right edges.
#[inline]
pub fn tiles(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    (from.y..to.y).flat_map(move |y| (from.x..to.x).map(move |x| IVec2::new(x, y)))
}

pub fn keep_out_of_walls(
    mut bodies: Query<(&mut Position2, &PreviousPosition2, &DiscBody)>,
    room: Res<Room>,
) {
    bodies.batch(2048).par_for_each(|(mut position, previous, body)| {
        position.0 = room.slide(previous.0, position.0, body.radius);
    });
}
