//! Seeded shapes of every kind that own their data, and seeded poses.

use glam::{Quat, Vec2, Vec3};
use linefill_base::Random;
use linefill_physics::{Pose, Shape, Tile};

use crate::yard::turned;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Ball,
    Capsule,
    Box,
    Polygon,
    Tiles,
    Mesh,
}

impl Kind {
    pub const fn convex(dimensions: usize) -> &'static [Self] {
        Self::all(dimensions).split_last().expect("some kinds").1
    }

    /// The last is the one that only scenery may have.
    pub const fn all(dimensions: usize) -> &'static [Self] {
        match dimensions {
            2 => &[Self::Ball, Self::Capsule, Self::Box, Self::Polygon, Self::Tiles],
            _ => &[Self::Ball, Self::Capsule, Self::Box, Self::Mesh],
        }
    }
}

#[derive(Clone, Debug)]
pub enum Form {
    Ball(f32),
    /// Radius and half length.
    Capsule(f32, f32),
    Box(Vec3),
    /// Anticlockwise.
    Polygon(Vec<Vec2>),
    /// Columns, a tile's size, and the rows from the top.
    Tiles(usize, Vec2, Vec<Tile>),
    Mesh(Vec<Vec3>, Vec<[u32; 3]>),
}

impl Form {
    /// Tiles and meshes have `cells` along each side.
    pub fn any(kind: Kind, cells: usize, random: &mut Random) -> Self {
        let size = Vec3::from([(); 3].map(|()| random.range(0.2..1.0)));
        match kind {
            Kind::Ball => Self::Ball(size.x),
            Kind::Capsule => Self::Capsule(0.6 * size.x, size.y),
            Kind::Box => Self::Box(size),
            Kind::Polygon => {
                let count = 3 + random.below(6);
                let corner = |at: usize| {
                    let turn = (at as f32 + random.range(-0.2..0.2)) / count as f32;
                    Vec2::from_angle(turn * std::f32::consts::TAU) * (size.truncate() + 0.2)
                };
                Self::Polygon((0..count).map(corner).collect())
            }
            Kind::Tiles => {
                let mut tiles = vec![Tile::Solid; cells * cells];
                (1..tiles.len()).for_each(|_| tiles[random.below(cells * cells)] = Tile::Empty);
                Self::Tiles(cells, size.truncate() + 0.2, tiles)
            }
            Kind::Mesh => {
                let row = cells as u32 + 1;
                let vertex = |at: u32| {
                    let cell = Vec3::new((at % row) as f32, 0.0, (at / row) as f32);
                    cell - Vec3::new(0.5, 0.0, 0.5) * cells as f32 + any_point::<3>(0.4, random)
                };
                let vertices = (0..row * row).map(vertex).collect();
                let corners = (0..row * (row - 1)).filter(|at| at % row + 1 < row);
                let halves = |at| [[at, at + row, at + 1], [at + 1, at + row, at + row + 1]];
                // One cell has a single triangle, and so no inner edge.
                let count = if cells == 1 { 1 } else { usize::MAX };
                Self::Mesh(vertices, corners.flat_map(halves).take(count).collect())
            }
        }
    }

    pub fn shape(&self) -> Shape<'_> {
        match *self {
            Self::Ball(radius) => Shape::Ball { radius },
            Self::Capsule(radius, half_length) => Shape::Capsule { radius, half_length },
            Self::Box(half) => Shape::Box { half },
            Self::Polygon(ref corners) => Shape::Polygon(corners),
            Self::Tiles(columns, size, ref tiles) => Shape::Tiles { columns, size, tiles },
            Self::Mesh(ref vertices, ref triangles) => Shape::Mesh { vertices, triangles },
        }
    }
}

pub fn any_point<const D: usize>(half: f32, random: &mut Random) -> Vec3 {
    let point = Vec3::from([(); 3].map(|()| random.range(-half..half)));
    if D == 2 { point.with_z(0.0) } else { point }
}

/// One in four is square with the axes, since parallel faces and edges are cases of their own.
pub fn any_pose<const D: usize>(half: f32, random: &mut Random) -> Pose {
    let position = any_point::<D>(half, random);
    match (random.below(4), D) {
        (0, _) => Pose::at(position),
        (_, 2) => turned(position, random.range(-3.1..3.1)),
        _ => {
            let rotation = Quat::from_array([(); 4].map(|()| random.range(-1.0..1.0)));
            Pose { position, rotation: rotation.normalize() }
        }
    }
}
