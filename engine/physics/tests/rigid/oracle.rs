//! Parry's answers. Tiles and meshes are taken apart, and every piece is tried.

use glam::Vec3;
use linefill_physics::Pose;

use crate::forms::Form;

pub type Placed<'a> = (&'a Form, Pose);

pub struct Oracle {
    /// The gap, or below 0 the depth of the deepest piece.
    pub separation: fn(Placed, Placed) -> f32,
    /// How far the first goes in a direction before it is within some gap of the second.
    pub cast: fn(Placed, Vec3, f32, Placed) -> Option<f32>,
    /// From an origin in a direction: the distance and the normal.
    pub ray: fn(Vec3, Vec3, Placed) -> Option<(f32, Vec3)>,
    /// From a point, and 0 inside.
    pub distance: fn(Vec3, Placed) -> f32,
}

pub const fn oracle(dimensions: usize) -> Oracle {
    if dimensions == 2 { flat::ORACLE } else { solid::ORACLE }
}

/// The two crates have the same names for different types.
macro_rules! answers {
    ($parry:ident) => {
        use glam::Vec3;
        use $parry::math::{Pose, Vector};
        use $parry::query::{self, Ray, ShapeCastOptions};
        use $parry::shape::{Cuboid, SharedShape};

        use super::{Form, Oracle, Placed};

        pub const ORACLE: Oracle = Oracle { separation, cast, ray, distance };

        fn pieces((form, at): Placed) -> Vec<(Pose, SharedShape)> {
            let whole = match *form {
                Form::Ball(radius) => SharedShape::ball(radius),
                Form::Capsule(radius, half_length) => SharedShape::capsule_y(half_length, radius),
                Form::Box(half) => SharedShape::new(Cuboid::new(vector(half))),
                _ => return special_pieces(form, pose(at)),
            };
            vec![(pose(at), whole)]
        }

        fn separation(first: Placed, second: Placed) -> f32 {
            // Parry is millimetres out on a capsule's curves, and exact on its axis.
            let core = |shape: SharedShape| match shape.as_capsule() {
                Some(capsule) => (SharedShape::new(capsule.segment), capsule.radius),
                None => (shape, 0.0),
            };
            let (at, shape) = pieces(first).swap_remove(0);
            let (shape, radius) = core(shape);
            let each = pieces(second).into_iter().map(|(other_at, other)| {
                let (other, other_radius) = core(other);
                // It finds no answer for some shapes that touch exactly.
                let contact = [0.0, 1e-4, -2e-4].into_iter().find_map(|nudge| {
                    let nudge = vector(Vec3::new(1.0, 0.7, 0.4) * nudge);
                    let at = Pose::from_translation(nudge) * at;
                    query::contact(&at, &*shape, &other_at, &*other, 100.0).expect("a known pair")
                });
                contact.expect("within reach").dist - radius - other_radius
            });
            each.fold(f32::INFINITY, f32::min)
        }

        fn cast(first: Placed, direction: Vec3, gap: f32, second: Placed) -> Option<f32> {
            let ((at, shape), way) = (&pieces(first)[0], vector(direction));
            let options = ShapeCastOptions { target_distance: gap, ..Default::default() };
            let each = pieces(second).into_iter().filter_map(|(other_at, other)| {
                query::cast_shapes(at, way, &**shape, &other_at, Vector::ZERO, &*other, options)
                    .expect("a known pair")
            });
            each.map(|hit| hit.time_of_impact).min_by(f32::total_cmp)
        }

        fn ray(origin: Vec3, direction: Vec3, target: Placed) -> Option<(f32, Vec3)> {
            let ray = Ray::new(vector(origin), vector(direction));
            let each = pieces(target)
                .into_iter()
                .filter_map(|(at, shape)| shape.cast_ray_and_get_normal(&at, &ray, 100.0, true));
            each.map(|hit| (hit.time_of_impact, ours(hit.normal)))
                .min_by(|a, b| a.0.total_cmp(&b.0))
        }

        fn distance(point: Vec3, target: Placed) -> f32 {
            let each = pieces(target).into_iter();
            each.map(|(at, shape)| shape.distance_to_point(&at, vector(point), true))
                .fold(f32::INFINITY, f32::min)
        }
    };
}

mod flat {
    answers!(parry2d);

    fn vector(from: Vec3) -> Vector {
        Vector::new(from.x, from.y)
    }

    fn ours(from: Vector) -> Vec3 {
        Vec3::new(from.x, from.y, 0.0)
    }

    fn pose(from: super::Pose) -> Pose {
        Pose::new(vector(from.position), 2.0 * from.rotation.z.atan2(from.rotation.w))
    }

    fn special_pieces(form: &Form, at: Pose) -> Vec<(Pose, SharedShape)> {
        match form {
            Form::Polygon(corners) => {
                let corners = corners.iter().map(|corner| corner.to_array().into()).collect();
                vec![(at, SharedShape::convex_polyline(corners).expect("a convex polygon"))]
            }
            Form::Tiles(columns, size, tiles) => {
                let tile = |index: usize| {
                    let (column, row) = (index % columns, (tiles.len() - 1 - index) / columns);
                    let centre = (glam::vec2(column as f32, row as f32) + 0.5) * size;
                    let shape = SharedShape::cuboid(0.5 * size.x, 0.5 * size.y);
                    (at * Pose::translation(centre.x, centre.y), shape)
                };
                let solid = |&index: &usize| tiles[index] == linefill_physics::Tile::Solid;
                (0..tiles.len()).filter(solid).map(tile).collect()
            }
            _ => panic!("{form:?} is not flat"),
        }
    }
}

mod solid {
    answers!(parry3d);

    fn vector(from: Vec3) -> Vector {
        from.to_array().into()
    }

    fn ours(from: Vector) -> Vec3 {
        from.to_array().into()
    }

    fn pose(from: super::Pose) -> Pose {
        let rotation = parry3d::math::Rotation::from_array(from.rotation.to_array());
        Pose::from_parts(vector(from.position), rotation)
    }

    fn special_pieces(form: &Form, at: Pose) -> Vec<(Pose, SharedShape)> {
        let Form::Mesh(vertices, triangles) = form else { panic!("{form:?} is flat") };
        let triangle = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|corner| vector(vertices[corner as usize]));
            (at, SharedShape::triangle(a, b, c))
        };
        triangles.iter().map(triangle).collect()
    }
}
