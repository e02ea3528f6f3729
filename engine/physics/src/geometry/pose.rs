//! Where a body is and how it is turned.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Quat, Vec2, Vec3};
use linefill_base::maths;

use crate::Refusal;
use crate::refusal::{FURTHEST, bounded, within};

/// A position and a rotation. In 2D, z is 0 and the rotation is about +z.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// Where the origin is.
    pub position: Vec3,
    /// The turn about the origin.
    pub rotation: Quat,
}

impl Pose {
    /// At the origin, not turned.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// At a position, not turned.
    pub const fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY }
    }

    /// In the plane, turned anticlockwise by `angle` radians.
    pub fn flat(position: Vec2, angle: f32) -> Self {
        let (sin, cos) = maths::sin_cos(angle * 0.5);
        Self { position: position.extend(0.0), rotation: Quat::from_xyzw(0.0, 0.0, sin, cos) }
    }

    /// The turn about +z, from −π to π.
    #[inline]
    pub fn angle(&self) -> f32 {
        let [_, _, z, w] = self.rotation.to_array();
        maths::atan2(2.0 * z * w, w * w - z * z)
    }

    /// The same pose with a unit rotation, pressed into the plane if that is where it belongs.
    pub(crate) fn checked(&self, flat: bool) -> Result<Frame, Refusal> {
        let position = flattened(bounded("a position", self.position, FURTHEST)?, flat);
        let [x, y, z, w] = self.rotation.to_array();
        let axis = if flat { Vec3::Z * z } else { Vec3::new(x, y, z) };
        within("a rotation's length", (axis.length_squared() + w * w).sqrt(), [1e-6, 1e6])?;
        Ok(Frame { position, turn: Turn { axis, w }.unit() })
    }
}

/// A unit quaternion. Unlike glam's, it packs tightly and sums in one order on every processor.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Turn {
    pub axis: Vec3,
    pub w: f32,
}

impl Turn {
    pub const NONE: Self = Self { axis: Vec3::ZERO, w: 1.0 };

    /// The turn about a vector by its length in radians.
    #[inline(always)]
    pub fn by(angles: Vec3) -> Self {
        let squared = angles.length_squared();
        // Below this the series is as exact as a float.
        if squared < 0.01 {
            let w = 1.0 - squared * (1.0 / 8.0 - squared * (1.0 / 384.0));
            return Self { axis: angles * (0.5 - squared * (1.0 / 48.0)), w };
        }
        let (sin, w) = maths::sin_cos(squared.sqrt() * 0.5);
        Self { axis: angles * (sin / squared.sqrt()), w }
    }

    /// The inverse of [`by`](Self::by), the short way round.
    pub fn angles(self) -> Vec3 {
        let angle = 2.0 * maths::atan2(self.axis.length(), self.w.abs());
        self.axis.normalize_or_zero() * angle.copysign(self.w)
    }

    #[inline]
    pub fn unit(self) -> Self {
        let scale = 1.0 / (self.axis.length_squared() + self.w * self.w).sqrt();
        Self { axis: self.axis * scale, w: self.w * scale }
    }

    #[inline]
    pub fn inverse(self) -> Self {
        Self { axis: -self.axis, w: self.w }
    }

    /// The turn by `first` and then by this.
    #[inline]
    pub fn after(self, first: Self) -> Self {
        Self {
            axis: first.axis * self.w + self.axis * first.w + self.axis.cross(first.axis),
            w: self.w * first.w - self.axis.dot(first.axis),
        }
    }

    #[inline]
    pub fn apply(self, vector: Vec3) -> Vec3 {
        let twice = self.axis.cross(vector) * 2.0;
        vector + twice * self.w + self.axis.cross(twice)
    }

    #[inline]
    pub fn matrix(self) -> Mat3 {
        let twice = self.axis * 2.0;
        let (x, y, z, w) =
            (twice * self.axis.x, twice * self.axis.y, twice * self.axis.z, twice * self.w);
        Mat3::from_cols(
            Vec3::new(1.0 - y.y - z.z, x.y + w.z, x.z - w.y),
            Vec3::new(x.y - w.z, 1.0 - x.x - z.z, y.z + w.x),
            Vec3::new(x.z + w.y, y.z - w.x, 1.0 - x.x - y.y),
        )
    }
}

/// A [`Pose`] that has been checked.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Frame {
    pub position: Vec3,
    pub turn: Turn,
}

impl Frame {
    pub fn at(position: Vec3) -> Self {
        Self { position, turn: Turn::NONE }
    }

    #[inline]
    pub fn to_world(self, point: Vec3) -> Vec3 {
        self.position + self.turn.apply(point)
    }

    pub fn to_local(self, point: Vec3) -> Vec3 {
        self.turn.inverse().apply(point - self.position)
    }

    /// The frame with the same axes whose origin is at one of this one's points.
    #[inline]
    pub fn around(self, point: Vec3) -> Self {
        Self { position: self.to_world(point), turn: self.turn }
    }

    /// After moving, and turning about its origin.
    #[inline(always)]
    pub fn moved(self, travel: Vec3, angles: Vec3) -> Self {
        Self { position: self.position + travel, turn: Turn::by(angles).after(self.turn).unit() }
    }

    #[inline]
    pub fn pose(self) -> Pose {
        Pose {
            position: self.position,
            rotation: Quat::from_vec4(self.turn.axis.extend(self.turn.w)),
        }
    }
}

#[inline]
pub(crate) fn flattened(vector: Vec3, flat: bool) -> Vec3 {
    if flat { vector.with_z(0.0) } else { vector }
}

/// As `Vec3::length`, which under glam's `libm` feature is a call that is never inlined.
#[inline(always)]
pub(crate) fn length(vector: Vec3) -> f32 {
    vector.length_squared().sqrt()
}

/// As `Vec3::try_normalize`, for the same reason.
#[inline(always)]
pub(crate) fn unit(vector: Vec3) -> Option<Vec3> {
    let scale = 1.0 / length(vector);
    (scale.is_finite() && scale > 0.0).then(|| vector * scale)
}

/// Two unit vectors across a unit normal. If it lies in the plane, so does the first.
#[inline]
pub(crate) fn tangents(normal: Vec3) -> [Vec3; 2] {
    let Vec3 { x, y, z } = normal;
    let first = if z.abs() < 0.7 { Vec3::new(-y, x, 0.0) } else { Vec3::new(0.0, -z, y) };
    let first = first * (1.0 / length(first));
    [first, normal.cross(first)]
}
