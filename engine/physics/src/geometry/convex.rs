//! One convex piece of a collider: a core of points, swollen by a radius.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Vec2, Vec3};

use super::{Frame, unit};

/// The most corners that a polygon has.
pub(crate) const MOST_CORNERS: usize = 8;

/// In rising order of flatness: of two pieces, the later kind offers the face to rest on.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Kind {
    /// Its centre.
    Ball,
    /// The ends of its axis.
    Capsule,
    /// Its centre, half sizes and three axes. In the plane it has no depth.
    Box,
    /// Corners in the plane, anticlockwise, packed as pairs. The first mark counts them.
    Polygon,
    /// Three corners, then the far corner of the neighbour across each edge. The marks say how far
    /// from the face's normal one at each corner may lean, as a sine in 255ths.
    Triangle,
}

/// What the points are depends on the [`Kind`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Convex {
    kind: u8,
    pub marks: [u8; 3],
    pub radius: f32,
    pub points: [Vec3; 6],
}

const _: () = assert!(size_of::<Convex>() == 80);

impl Convex {
    pub fn new(kind: Kind, radius: f32, points: &[Vec3]) -> Self {
        let mut convex = Self { kind: kind as u8, radius, ..Self::zeroed() };
        convex.points[..points.len()].copy_from_slice(points);
        convex
    }

    pub fn cuboid(centre: Vec3, half: Vec3) -> Self {
        Self::new(Kind::Box, 0.0, &[centre, half, Vec3::X, Vec3::Y, Vec3::Z])
    }

    pub fn polygon(corners: &[Vec2]) -> Self {
        let mut convex = Self::new(Kind::Polygon, 0.0, &[]);
        convex.marks[0] = corners.len() as u8;
        convex.corners_mut().copy_from_slice(corners);
        convex
    }

    #[inline(always)]
    pub fn kind(&self) -> Kind {
        match self.kind {
            0 => Kind::Ball,
            1 => Kind::Capsule,
            2 => Kind::Box,
            3 => Kind::Polygon,
            _ => Kind::Triangle,
        }
    }

    /// A polygon's.
    pub fn corners(&self) -> &[Vec2] {
        &bytemuck::cast_slice(&self.points)[..self.marks[0] as usize]
    }

    fn corners_mut(&mut self) -> &mut [Vec2] {
        &mut bytemuck::cast_slice_mut(&mut self.points)[..self.marks[0] as usize]
    }

    /// A polygon's edges: the start, the end and the outward normal.
    pub fn edges(&self) -> impl Iterator<Item = [Vec3; 3]> + Clone {
        let corners = self.corners();
        corners.iter().zip(corners[1..].iter().chain(corners)).map(|(&from, &to)| {
            [from, to, (from - to).perp().normalize_or_zero()].map(|vector| vector.extend(0.0))
        })
    }

    /// A box's.
    #[inline(always)]
    pub fn axes(&self) -> Mat3 {
        Mat3::from_cols(self.points[2], self.points[3], self.points[4])
    }

    /// A box's.
    #[inline(always)]
    pub fn half(&self) -> Vec3 {
        self.points[1]
    }

    /// A direction's coordinates along a box's axes.
    #[inline(always)]
    pub fn along_axes(&self, vector: Vec3) -> Vec3 {
        let [_, _, x, y, z, _] = self.points;
        Vec3::new(x.dot(vector), y.dot(vector), z.dot(vector))
    }

    /// The core of a ball or a capsule.
    #[inline(always)]
    pub fn ends(&self) -> [Vec3; 2] {
        [self.points[0], self.points[usize::from(self.kind() == Kind::Capsule)]]
    }

    /// A triangle's unit normal, on the side from which its corners go anticlockwise.
    #[inline]
    pub fn plane(&self) -> Vec3 {
        let [a, b, c, ..] = self.points;
        unit((b - a).cross(c - a)).unwrap_or(Vec3::Y)
    }

    /// The same piece, given in a frame, in the coordinates outside that frame.
    #[inline(always)]
    pub fn placed(&self, frame: Frame) -> Self {
        let (mut placed, matrix) = (*self, frame.turn.matrix());
        let place = |point: &mut Vec3| *point = frame.position + matrix * *point;
        match self.kind() {
            Kind::Ball => place(&mut placed.points[0]),
            Kind::Capsule => placed.points[..2].iter_mut().for_each(place),
            Kind::Box => {
                place(&mut placed.points[0]);
                placed.points[2..5].iter_mut().for_each(|axis| *axis = matrix * *axis);
            }
            Kind::Polygon => placed.corners_mut().iter_mut().for_each(|corner| {
                *corner = (frame.position + matrix * corner.extend(0.0)).truncate();
            }),
            Kind::Triangle => placed.points.iter_mut().for_each(place),
        }
        placed
    }

    #[inline]
    pub fn shifted(&self, by: Vec3) -> Self {
        self.placed(Frame::at(by))
    }

    /// A point well inside.
    #[inline]
    pub fn centre(&self) -> Vec3 {
        let [a, b, c, ..] = self.points;
        match self.kind() {
            Kind::Ball | Kind::Box => a,
            Kind::Capsule => (a + b) * 0.5,
            Kind::Polygon => {
                (self.corners().iter().sum::<Vec2>() / self.corners().len() as f32).extend(0.0)
            }
            Kind::Triangle => (a + b + c) / 3.0,
        }
    }

    /// The radius of a ball about the centre that fits inside.
    pub fn thickness(&self, flat: bool) -> f32 {
        match self.kind() {
            Kind::Box if flat => self.half().truncate().min_element(),
            Kind::Box => self.half().min_element(),
            Kind::Polygon => {
                let depth = |[from, _, normal]: [Vec3; 3]| normal.dot(from - self.centre());
                self.edges().map(depth).fold(f32::MAX, f32::min)
            }
            _ => self.radius,
        }
    }

    /// How far the core reaches from the origin, at most.
    pub fn reach(&self) -> f32 {
        let furthest = |points: &[Vec3]| points.iter().map(|at| at.length()).fold(0.0, f32::max);
        match self.kind() {
            Kind::Ball | Kind::Capsule => furthest(&self.ends()),
            Kind::Box => (self.along_axes(self.points[0]).abs() + self.half()).length(),
            Kind::Polygon => self.corners().iter().map(|at| at.length()).fold(0.0, f32::max),
            Kind::Triangle => furthest(&self.points[..3]),
        }
    }

    /// The point of the core that is furthest in a direction.
    #[inline]
    pub fn support(&self, direction: Vec3) -> Vec3 {
        let further = |a: Vec3, b: Vec3| if (b - a).dot(direction) > 0.0 { b } else { a };
        let [a, b, c, ..] = self.points;
        match self.kind() {
            Kind::Ball => a,
            Kind::Capsule => further(a, b),
            Kind::Box => a + self.axes() * self.half().copysign(self.along_axes(direction)),
            Kind::Polygon => {
                self.corners().iter().map(|at| at.extend(0.0)).fold(a.with_z(0.0), further)
            }
            Kind::Triangle => further(further(a, b), c),
        }
    }

    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        let [a, b, c, ..] = self.points;
        let core = match self.kind() {
            Kind::Ball => Bounds::at(a),
            Kind::Capsule => Bounds::at(a).around(Bounds::at(b)),
            Kind::Box => {
                let reach = self.axes().abs() * self.half();
                Bounds { min: a - reach, max: a + reach }
            }
            Kind::Polygon => {
                let corners = self.corners().iter().map(|at| Bounds::at(at.extend(0.0)));
                corners.fold(Bounds::NOTHING, Bounds::around)
            }
            Kind::Triangle => Bounds::at(a).around(Bounds::at(b)).around(Bounds::at(c)),
        };
        core.grown(self.radius)
    }
}

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// It overlaps nothing and contains nothing.
    pub const NOTHING: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    #[inline]
    pub fn at(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    #[inline]
    pub fn around(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn grown(self, by: f32) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// All that it covers on a straight journey.
    #[inline]
    pub fn swept(self, travel: Vec3) -> Self {
        self.around(Self { min: self.min + travel, max: self.max + travel })
    }

    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        ascends(self.min, other.max) & ascends(other.min, self.max)
    }

    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        ascends(self.min, other.min) & ascends(other.max, self.max)
    }

    #[inline]
    pub fn corners<const D: usize>(&self) -> [[f32; D]; 2] {
        [self.min, self.max].map(|corner| std::array::from_fn(|axis| corner[axis]))
    }
}

/// Without a branch, since which way these go is anyone's guess.
#[inline(always)]
fn ascends(low: Vec3, high: Vec3) -> bool {
    low.to_vec3a().cmple(high.to_vec3a()).all()
}
