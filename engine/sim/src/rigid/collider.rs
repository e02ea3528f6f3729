//! The shapes of a body, and what they are made of.

use glam::{Quat, Vec2, Vec3};
use linefill_ecs::{Component, Reflect};
use linefill_physics::{self as kernel, Shape, Tile};

use super::space::Vector;

/// Short rows are padded, so a few bytes of text could otherwise ask for any number.
const MOST_TILES: usize = 1 << 24;

/// A shape in the plane.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape2 {
    /// A disc about the origin.
    Circle {
        /// Half its width.
        radius: f32,
    },
    /// All points within a radius of a line along y.
    Capsule {
        /// Half its width.
        radius: f32,
        /// From the origin to the centre of each end.
        half_length: f32,
    },
    /// A rectangle about the origin.
    Box {
        /// Its whole width and height.
        size: Vec2,
    },
    /// The 3 to 8 corners of a convex polygon, in either direction.
    Polygon(Vec<Vec2>),
    /// A grid whose bottom left corner is the origin, for a static or kinematic body.
    Tiles {
        /// The width and height of one tile.
        #[reflect(default = Vec2::ONE)]
        size: Vec2,
        /// From the top down: `#` is solid, `-` stops only what comes from above, and `.` or a
        /// space is empty, as is the rest of a short row.
        rows: Vec<String>,
    },
}

/// A shape in space.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape3 {
    /// A ball about the origin.
    Sphere {
        /// Half its width.
        radius: f32,
    },
    /// All points within a radius of a line along y.
    Capsule {
        /// Half its width.
        radius: f32,
        /// From the origin to the centre of each end.
        half_length: f32,
    },
    /// A box about the origin.
    Box {
        /// Its whole width, height and depth.
        size: Vec3,
    },
    /// Two-sided triangles, for a static or kinematic body. Any with no area are skipped.
    Mesh {
        /// The corners.
        vertices: Vec<Vec3>,
        /// The places in `vertices` of each triangle's corners.
        triangles: Vec<[u32; 3]>,
    },
}

pub trait Outline {
    /// Its tiles, row by row, if it has any.
    fn tiles(&self) -> Result<Vec<Tile>, String> {
        Ok(Vec::new())
    }

    fn lend<'a>(&'a self, tiles: &'a [Tile]) -> Shape<'a>;
}

impl Outline for Shape2 {
    fn tiles(&self) -> Result<Vec<Tile>, String> {
        let Self::Tiles { rows, .. } = self else { return Ok(Vec::new()) };
        let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        if columns.saturating_mul(rows.len()) > MOST_TILES {
            return Err(format!("a grid has at most {MOST_TILES} tiles"));
        }
        let mut tiles = Vec::with_capacity(columns * rows.len());
        for (number, row) in rows.iter().enumerate() {
            for mark in row.chars().chain(std::iter::repeat('.')).take(columns) {
                tiles.push(match mark {
                    '#' => Tile::Solid,
                    '-' => Tile::OneWay,
                    '.' | ' ' => Tile::Empty,
                    _ => {
                        return Err(format!(
                            "rows[{number}]: a tile is '#', '-' or '.', not {mark:?}"
                        ));
                    }
                });
            }
        }
        Ok(tiles)
    }

    fn lend<'a>(&'a self, tiles: &'a [Tile]) -> Shape<'a> {
        match *self {
            Self::Circle { radius } => Shape::Ball { radius },
            Self::Capsule { radius, half_length } => Shape::Capsule { radius, half_length },
            Self::Box { size } => Shape::Box { half: (size / 2.0).widen() },
            Self::Polygon(ref corners) => Shape::Polygon(corners),
            Self::Tiles { size, ref rows } => {
                Shape::Tiles { columns: tiles.len() / rows.len().max(1), size, tiles }
            }
        }
    }
}

impl Outline for Shape3 {
    fn lend<'a>(&'a self, _: &'a [Tile]) -> Shape<'a> {
        match *self {
            Self::Sphere { radius } => Shape::Ball { radius },
            Self::Capsule { radius, half_length } => Shape::Capsule { radius, half_length },
            Self::Box { size } => Shape::Box { half: size / 2.0 },
            Self::Mesh { ref vertices, ref triangles } => Shape::Mesh { vertices, triangles },
        }
    }
}

/// How two materials' numbers become one. Of their two rules, the later in this list is used.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Combine {
    /// Halfway between them.
    Mean,
    /// The lower.
    Least,
    /// One times the other.
    Product,
    /// The higher.
    Greatest,
}

/// How a surface grips and bounces.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The tangent of the steepest slope on which it rests; 0.6 by default.
    pub friction: f32,
    /// The share of its speed with which it rebounds; 0 by default.
    pub restitution: f32,
    /// [`Combine::Mean`] by default.
    pub friction_rule: Combine,
    /// [`Combine::Greatest`] by default.
    pub restitution_rule: Combine,
    /// A number of the game's own, which comes back in impacts and hits.
    pub id: u32,
}

impl Default for Material {
    fn default() -> Self {
        let (friction_rule, restitution_rule) = (Combine::Mean, Combine::Greatest);
        Self { friction: 0.6, restitution: 0.0, friction_rule, restitution_rule, id: 0 }
    }
}

impl Material {
    fn lend(&self) -> kernel::Material {
        let rule = |rule| match rule {
            Combine::Mean => kernel::Combine::Mean,
            Combine::Least => kernel::Combine::Least,
            Combine::Product => kernel::Combine::Product,
            Combine::Greatest => kernel::Combine::Greatest,
        };
        let mut material = kernel::Material::default();
        (material.friction, material.friction_rule) = (self.friction, rule(self.friction_rule));
        material.restitution = self.restitution;
        (material.restitution_rule, material.id) = (rule(self.restitution_rule), self.id);
        material
    }
}

pub(super) trait Parts {
    /// The name of each collider's layer.
    fn layers(&self) -> impl Iterator<Item = &str>;
    fn tiles(&self) -> impl Iterator<Item = Result<Vec<Tile>, String>>;
    /// Each collider, on the default layer, given each one's tiles.
    fn lend<'a>(&'a self, tiles: &'a [Vec<Tile>]) -> impl Iterator<Item = kernel::Collider<'a>>;
}

macro_rules! colliders {
    ($all:ident, $one:ident, $shape:ty, $vector:ty, $turn:ident: $turn_type:ty, $unit:literal) => {
        /// One shape of a body.
        #[derive(Reflect, Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $one {
            /// Its form and size, which the entity's `Scale` does not change.
            pub shape: $shape,
            /// Where its origin is in the body.
            #[reflect(default = Default::default())]
            pub position: $vector,
            /// How it is turned in the body.
            #[reflect(default = Default::default())]
            pub $turn: $turn_type,
            #[doc = concat!("Kilograms for each ", $unit, " metre.")]
            #[reflect(default = 1.0)]
            pub density: f32,
            /// Its surface.
            #[reflect(default = Material::default())]
            pub material: Material,
            /// One of the [rules' layers](crate::PhysicsRules::layers). Empty means `default`.
            #[reflect(default = String::new())]
            pub layer: String,
            /// Whether it only reports what enters and leaves it, and stops nothing.
            #[reflect(default = false)]
            pub trigger: bool,
        }

        impl $one {
            /// A solid shape of density 1 at the body's origin.
            pub fn new(shape: $shape) -> Self {
                let (position, $turn, material, layer) = Default::default();
                Self { shape, position, $turn, density: 1.0, material, layer, trigger: false }
            }
        }

        /// Makes an entity that has a position a body of these shapes. It is static unless it has a
        /// [`RigidBody`](crate::RigidBody).
        #[derive(Component, Clone, Debug, Default, PartialEq)]
        #[component(tracked)]
        pub struct $all(pub Vec<$one>);

        impl From<$one> for $all {
            fn from(collider: $one) -> Self {
                Self(vec![collider])
            }
        }

        impl From<$shape> for $all {
            fn from(shape: $shape) -> Self {
                $one::new(shape).into()
            }
        }

        impl Parts for $all {
            fn layers(&self) -> impl Iterator<Item = &str> {
                self.0.iter().map(|collider| collider.layer.as_str())
            }

            fn tiles(&self) -> impl Iterator<Item = Result<Vec<Tile>, String>> {
                self.0.iter().map(|collider| collider.shape.tiles())
            }

            fn lend<'a>(
                &'a self,
                tiles: &'a [Vec<Tile>],
            ) -> impl Iterator<Item = kernel::Collider<'a>> {
                self.0.iter().zip(tiles).map(|(typed, tiles)| {
                    let mut collider = kernel::Collider::new(typed.shape.lend(tiles));
                    collider.offset = typed.position.pose(typed.$turn);
                    (collider.density, collider.trigger) = (typed.density, typed.trigger);
                    collider.material = typed.material.lend();
                    collider
                })
            }
        }
    };
}
colliders!(Colliders2, Collider2, Shape2, Vec2, angle: f32, "square");
colliders!(Colliders3, Collider3, Shape3, Vec3, rotation: Quat, "cubic");
