//! Shapes and materials as users give them, checked and cut into convex pieces.

use glam::{Vec2, Vec3};

use super::convex::MOST_CORNERS;
use super::{Convex, Kind, Pose, Tile, flattened, mesh, tiles};
use crate::refusal::{LARGEST, SMALLEST, bounded, require, within};
use crate::{Layer, Refusal};

/// The form of a collider, about its own origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape<'a> {
    /// A circle or a sphere.
    Ball {
        /// Half its width.
        radius: f32,
    },
    /// All points within a radius of a stretch of the y axis.
    Capsule {
        /// Half its width.
        radius: f32,
        /// From the origin to the centre of either cap. At 0 it is a ball.
        half_length: f32,
    },
    /// A box about the origin.
    Box {
        /// Half of each side. The plane ignores z.
        half: Vec3,
    },
    /// In 2D: three to eight corners of a convex polygon, in either order round it.
    Polygon(&'a [Vec2]),
    /// In 2D, on a static or kinematic body: a grid whose bottom left corner is the origin.
    Tiles {
        /// How many tiles make a row.
        columns: usize,
        /// The width and height of one.
        size: Vec2,
        /// Row by row, from the top.
        tiles: &'a [Tile],
    },
    /// In 3D, on a static or kinematic body: triangles that collide on both sides.
    Mesh {
        /// Triangles that share an edge's two positions are neighbours.
        vertices: &'a [Vec3],
        /// Indices into the vertices. Those with no area are skipped.
        triangles: &'a [[u32; 3]],
    },
}

impl Shape<'_> {
    pub(crate) fn is_scenery(&self) -> bool {
        matches!(self, Self::Tiles { .. } | Self::Mesh { .. })
    }

    /// Checks it, and calls `add` with each of its pieces.
    pub(crate) fn cut(&self, flat: bool, add: &mut dyn FnMut(Convex)) -> Result<(), Refusal> {
        const SIZES: [f32; 2] = [SMALLEST, LARGEST];
        match *self {
            Self::Ball { radius } => {
                add(Convex::new(Kind::Ball, within("a radius", radius, SIZES)?, &[Vec3::ZERO]));
            }
            Self::Capsule { radius, half_length } => {
                let end = Vec3::Y * within("a half length", half_length, [0.0, LARGEST])?;
                if half_length < SMALLEST {
                    return Self::Ball { radius }.cut(flat, add);
                }
                add(Convex::new(Kind::Capsule, within("a radius", radius, SIZES)?, &[-end, end]));
            }
            Self::Box { half } => {
                for axis in 0..if flat { 2 } else { 3 } {
                    within("half a box's side", half[axis], SIZES)?;
                }
                add(Convex::cuboid(Vec3::ZERO, flattened(half, flat)));
            }
            Self::Polygon(corners) => {
                require(flat, "a polygon is for 2D: use a box or a mesh")?;
                add(polygon(corners)?);
            }
            Self::Tiles { columns, size, tiles } => {
                require(flat, "a tile grid is for 2D: use a mesh")?;
                tiles::cut(columns, size, tiles, add)?;
            }
            Self::Mesh { vertices, triangles } => {
                require(!flat, "a mesh is for 3D: use polygons or a tile grid")?;
                mesh::cut(vertices, triangles, add)?;
            }
        }
        Ok(())
    }
}

fn polygon(typed: &[Vec2]) -> Result<Convex, Refusal> {
    let (mut corners, mut count) = ([Vec2::ZERO; MOST_CORNERS], 0);
    // A corner given twice, as where an outline is closed, counts once.
    for (&corner, &next) in typed.iter().zip(typed.iter().cycle().skip(1)) {
        bounded("a polygon's corner", corner.extend(0.0), LARGEST)?;
        if corner != next {
            require(count < MOST_CORNERS, "a polygon has at most 8 corners: split it in two")?;
            corners[count] = corner;
            count += 1;
        }
    }
    require(count >= 3, "a polygon needs at least 3 corners")?;
    let corners = &mut corners[..count];
    let fan = corners.windows(2).map(|edge| (edge[0] - corners[0]).perp_dot(edge[1] - corners[0]));
    if fan.sum::<f32>() < 0.0 {
        corners.reverse();
    }
    let convex = Convex::polygon(corners);
    let is_behind = |[from, _, normal]: [Vec3; 3]| {
        corners.iter().all(|corner| normal.dot(corner.extend(0.0) - from) <= SMALLEST)
    };
    // An outline that goes round twice has every corner behind every edge.
    let repeats = (1..count).any(|at| corners[..at].contains(&corners[at]));
    let is_convex = convex.edges().all(is_behind) && convex.thickness(true) >= SMALLEST;
    (is_convex && !repeats).then_some(convex).ok_or(Refusal::Concave)
}

/// How two materials' numbers become one. If their rules differ, the one listed later holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Combine {
    /// Half their sum.
    #[default]
    Mean,
    /// The smaller.
    Least,
    /// One times the other.
    Product,
    /// The larger.
    Greatest,
}

impl Combine {
    /// Combines two numbers, given with their rules' places in the list.
    #[inline]
    pub(crate) fn apply(rules: [u8; 2], [a, b]: [f32; 2]) -> f32 {
        match rules[0].max(rules[1]) {
            0 => (a + b) * 0.5,
            1 => a.min(b),
            2 => a * b,
            _ => a.max(b),
        }
    }
}

/// What a surface is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// The most force along it for each unit of force into it.
    pub friction: f32,
    /// The share of their closing speed with which two bodies part, from 0 to 1.
    pub restitution: f32,
    /// How its friction meets another's.
    pub friction_rule: Combine,
    /// How its restitution meets another's.
    pub restitution_rule: Combine,
    /// The game's own number for it, which impacts and hits report.
    pub id: u32,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            friction: 0.6,
            restitution: 0.0,
            friction_rule: Combine::Mean,
            restitution_rule: Combine::Greatest,
            id: 0,
        }
    }
}

/// One of a body's shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collider<'a> {
    /// Its form.
    pub shape: Shape<'a>,
    /// Where it is on the body.
    pub offset: Pose,
    /// Kilograms in a square metre in 2D, or in a cubic metre in 3D.
    pub density: f32,
    /// Its surface.
    pub material: Material,
    /// What it can collide with.
    pub layer: Layer,
    /// A trigger reports what enters and leaves it, stops nothing and weighs nothing.
    pub trigger: bool,
}

impl<'a> Collider<'a> {
    /// A solid shape at the body's origin, of density 1, on the default layer.
    pub fn new(shape: Shape<'a>) -> Self {
        let (offset, material, layer) = Default::default();
        Self { shape, offset, density: 1.0, material, layer, trigger: false }
    }

    /// Checks it, and calls `add` with each of its pieces in the body's frame.
    pub(crate) fn cut(&self, flat: bool, mut add: impl FnMut(Convex)) -> Result<(), Refusal> {
        within("a density", self.density, [0.0, 1e9])?;
        within("friction", self.material.friction, [0.0, 1e3])?;
        within("restitution", self.material.restitution, [0.0, 1.0])?;
        bounded("an offset", self.offset.position, LARGEST)?;
        let offset = self.offset.checked(flat)?;
        self.shape.cut(flat, &mut |convex| add(convex.placed(offset)))
    }
}
