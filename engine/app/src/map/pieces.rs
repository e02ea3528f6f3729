//! Turns the shapes that people draw in Tiled into the convex ones that physics takes.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Affine2, Vec2};
use linefill_import::{ObjectForm, PlacedObject};
use linefill_sim::{Collider2, Shape2};

use super::Allowance;

const MOST_CORNERS: usize = 8;
/// In world units. Anything thinner is left out, and corners this near are one.
const THINNEST: f32 = 1e-3;

/// A convex shape in world units.
#[derive(Clone)]
pub(super) enum Piece {
    /// Its bottom left and top right corners, and whether it stops only what comes from above.
    Box([Vec2; 2], bool),
    Polygon(Vec<Vec2>),
    /// All points within a radius of the line between two.
    Round([Vec2; 2], f32),
}

impl Piece {
    pub fn moved(&self, by: Vec2) -> Self {
        match self {
            Self::Box(corners, one_way) => Self::Box(corners.map(|it| it + by), *one_way),
            Self::Polygon(corners) => Self::Polygon(corners.iter().map(|it| it + by).collect()),
            Self::Round(ends, radius) => Self::Round(ends.map(|it| it + by), *radius),
        }
    }

    pub fn collider(self) -> Collider2 {
        let (shape, position, angle) = match self {
            Self::Box([low, high], false) => {
                (Shape2::Box { size: high - low }, low.midpoint(high), 0.0)
            }
            Self::Box([low, high], true) => {
                (Shape2::Tiles { size: high - low, rows: vec!["-".into()] }, low, 0.0)
            }
            Self::Polygon(corners) => {
                let first = corners[0];
                (Shape2::Polygon(corners.iter().map(|it| it - first).collect()), first, 0.0)
            }
            Self::Round([a, b], radius) if a.distance(b) < THINNEST => {
                (Shape2::Circle { radius }, a, 0.0)
            }
            Self::Round([a, b], radius) => {
                let shape = Shape2::Capsule { radius, half_length: a.distance(b) / 2.0 };
                (shape, a.midpoint(b), (b - a).to_angle() - FRAC_PI_2)
            }
        };
        let mut collider = Collider2::new(shape);
        (collider.position, collider.angle) = (position, angle);
        collider
    }
}

/// What is left of a map's limits on collision.
pub(super) struct Cutter {
    pub pieces: Allowance,
    pub marks: Allowance,
    steps: Allowance,
}

impl Cutter {
    pub fn new() -> Self {
        Self {
            pieces: Allowance::new("collision shapes outside grids", 1 << 17),
            marks: Allowance::new("cells of collision grids", 1 << 25),
            steps: Allowance::new("steps to cut polygons into convex parts", 1 << 26),
        }
    }

    /// A tile's collision shapes, given the way from its pixels to the world.
    pub fn of_tile(
        &mut self,
        shapes: &[PlacedObject],
        to_world: Affine2,
        one_way: bool,
    ) -> Result<Vec<Piece>, String> {
        let mut all = Vec::new();
        for shape in shapes {
            let place =
                Affine2::from_angle_translation(shape.rotation.to_radians(), shape.position);
            let one_way = super::flag(&shape.properties, "one_way").unwrap_or(one_way);
            let pieces = self.of_shape(shape, to_world * place, one_way);
            all.extend(pieces.map_err(|cause| format!("shape {}: {cause}", shape.id))?);
        }
        Ok(all)
    }

    /// One shape, given the way from its own pixels, before it is turned, to the world.
    pub fn of_shape(
        &mut self,
        shape: &PlacedObject,
        to_world: Affine2,
        one_way: bool,
    ) -> Result<Vec<Piece>, String> {
        let (size, half) = (shape.size, shape.size / 2.0);
        let placed = |points: &[Vec2]| {
            points.iter().map(|&it| to_world.transform_point2(it)).collect::<Vec<_>>()
        };
        let scale = Vec2::new(to_world.x_axis.length(), to_world.y_axis.length());
        let radii = half * scale;
        let mut pieces = match &shape.form {
            ObjectForm::Rectangle => self
                .convex(placed(&[Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)]), one_way)?,
            ObjectForm::Ellipse if (radii.x - radii.y).abs() > THINNEST => {
                let rim =
                    (0..8).map(|step| half + half * Vec2::from_angle(step as f32 * FRAC_PI_4));
                self.convex(placed(&rim.collect::<Vec<_>>()), one_way)?
            }
            ObjectForm::Ellipse | ObjectForm::Capsule => {
                let reach = (radii - radii.min_element()) / scale;
                let ends = [half - reach, half + reach].map(|end| to_world.transform_point2(end));
                vec![Piece::Round(ends, radii.min_element())]
            }
            ObjectForm::Polygon(points) => self.convex(placed(points), one_way)?,
            ObjectForm::Polyline(points) => {
                let radius = scale.min_element() / 2.0;
                placed(points)
                    .windows(2)
                    .map(|ends| Piece::Round([ends[0], ends[1]], radius))
                    .collect()
            }
            ObjectForm::Point | ObjectForm::Text(_) | ObjectForm::Tile(_) => Vec::new(),
        };
        pieces
            .retain(|piece| !matches!(piece, Piece::Round(_, radius) if *radius < THINNEST / 8.0));
        self.pieces.spend(pieces.len().max(1)).map(|()| pieces)
    }

    /// Cuts off one corner after another, until what is left is convex and small enough.
    fn convex(&mut self, mut corners: Vec<Vec2>, one_way: bool) -> Result<Vec<Piece>, String> {
        corners.dedup_by(|a, b| a.distance(*b) < THINNEST);
        if corners.len() > 1 && corners[0].distance(corners[corners.len() - 1]) < THINNEST {
            corners.pop();
        }
        let fan = corners.windows(2).map(|pair| turn([corners[0], pair[0], pair[1]]));
        if fan.sum::<f32>() < 0.0 {
            corners.reverse();
        }
        let (mut pieces, mut at, mut misses) = (Vec::new(), 0, 0);
        while corners.len() >= 3 {
            let count = corners.len();
            self.steps.spend(count)?;
            let ear_at = |at: usize| [at + count - 1, at, at + 1].map(|at| corners[at % count]);
            let sees_all = |at| {
                let [_, a, b] = ear_at(at);
                !is_flat(ear_at(at)) && corners.iter().all(|&it| turn([a, b, it]) >= 0.0)
            };
            if count <= MOST_CORNERS && (0..count).all(sees_all) {
                pieces.push(box_or_polygon(corners, one_way));
                break;
            }
            at %= count;
            let ear @ [a, b, c] = ear_at(at);
            let is_inside = |it: &Vec2| {
                !ear.contains(it)
                    && [[a, b], [b, c], [c, a]]
                        .iter()
                        .all(|&[from, to]| turn([from, to, *it]) >= 0.0)
            };
            if is_flat(ear) || turn(ear) > 0.0 && !corners.iter().any(is_inside) {
                pieces.extend((!is_flat(ear)).then(|| Piece::Polygon(ear.into())));
                corners.remove(at);
                misses = 0;
            } else if misses == count {
                return Err(
                    "the polygon crosses itself, so it has no inside to collide with".into()
                );
            } else {
                (at, misses) = (at + 1, misses + 1);
            }
        }
        Ok(pieces)
    }
}

/// Twice a triangle's area, which is below 0 if it runs clockwise.
fn turn([a, b, c]: [Vec2; 3]) -> f32 {
    (b - a).perp_dot(c - a)
}

fn is_flat(ear @ [a, b, c]: [Vec2; 3]) -> bool {
    turn(ear).abs() <= THINNEST * a.distance(c).max(a.distance(b)).max(b.distance(c))
}

fn box_or_polygon(corners: Vec<Vec2>, one_way: bool) -> Piece {
    let [low, high] =
        [Vec2::min, Vec2::max].map(|pick| corners.iter().copied().fold(corners[0], pick));
    let is_corner = |it: &Vec2| (it - low).min(high - it).max_element() < THINNEST;
    match corners.len() == 4 && corners.iter().all(is_corner) {
        true => Piece::Box([low, high], one_way),
        false => Piece::Polygon(corners),
    }
}
