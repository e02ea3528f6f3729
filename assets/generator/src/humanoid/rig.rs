//! The bones. At rest none is turned: the figure faces +z, its left at +x, its limbs hanging.

use std::ops::{Index, IndexMut};

use glam::{EulerRot, Quat, Vec3};

use self::Bone::{Chest, Foot, Forearm, Hand, Head, Hips, Shin, Spine, Thigh, UpperArm};
use self::Side::{Left, Right};

/// The ends of the sole, along z from below the ankle.
pub const HEEL: f32 = -0.08;
pub const TOE: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Left, Right];

    /// The sign of x on this side.
    pub fn sign(self) -> f32 {
        if self == Left { 1.0 } else { -1.0 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Bone {
    Hips,
    Spine,
    Chest,
    Head,
    UpperArm(Side),
    Forearm(Side),
    Hand(Side),
    Thigh(Side),
    Shin(Side),
    Foot(Side),
}

impl Bone {
    /// In the order of the file's nodes.
    #[rustfmt::skip]
    pub const ALL: [Self; 16] = [
        Hips, Spine, Chest, Head,
        UpperArm(Left), Forearm(Left), Hand(Left), UpperArm(Right), Forearm(Right), Hand(Right),
        Thigh(Left), Shin(Left), Foot(Left), Thigh(Right), Shin(Right), Foot(Right),
    ];

    pub fn index(self) -> usize {
        Self::ALL.into_iter().take_while(|&bone| bone != self).count()
    }

    pub fn name(self) -> String {
        let (side, name, ..) = self.facts();
        let prefix = side.map_or("", |side| if side == Left { "left_" } else { "right_" });
        format!("{prefix}{name}")
    }

    pub fn parent(self) -> Option<Self> {
        self.facts().2
    }

    /// Where it pivots at rest, in metres.
    pub fn position(self) -> Vec3 {
        let (side, _, _, [x, y]) = self.facts();
        Vec3::new(x * side.map_or(1.0, Side::sign), y, 0.0)
    }

    fn facts(self) -> (Option<Side>, &'static str, Option<Self>, [f32; 2]) {
        match self {
            Hips => (None, "hips", None, [0.0, 0.94]),
            Spine => (None, "spine", Some(Hips), [0.0, 1.04]),
            Chest => (None, "chest", Some(Spine), [0.0, 1.2]),
            Head => (None, "head", Some(Chest), [0.0, 1.47]),
            UpperArm(side) => (Some(side), "upper_arm", Some(Chest), [0.245, 1.36]),
            Forearm(side) => (Some(side), "forearm", Some(UpperArm(side)), [0.275, 1.1]),
            Hand(side) => (Some(side), "hand", Some(Forearm(side)), [0.29, 0.88]),
            Thigh(side) => (Some(side), "thigh", Some(Hips), [0.1, 0.9]),
            Shin(side) => (Some(side), "shin", Some(Thigh(side)), [0.1, 0.5]),
            Foot(side) => (Some(side), "foot", Some(Shin(side)), [0.1, 0.1]),
        }
    }
}

/// Where the hips are, and, by indexing, how each bone is turned within its parent.
#[derive(Default)]
pub struct Pose {
    pub hips: Vec3,
    turns: [Quat; Bone::ALL.len()],
}

impl Pose {
    /// Where a point of the figure at rest goes, if it is fixed to a bone.
    pub fn carry(&self, bone: Bone, point: Vec3) -> Vec3 {
        let turned = self[bone] * (point - bone.position());
        match bone.parent() {
            Some(parent) => self.carry(parent, bone.position() + turned),
            None => self.hips + turned,
        }
    }
}

/// To the left, then top forward, then top to the right.
pub fn turn(yaw: f32, pitch: f32, roll: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
}

impl Index<Bone> for Pose {
    type Output = Quat;

    fn index(&self, bone: Bone) -> &Quat {
        &self.turns[bone.index()]
    }
}

impl IndexMut<Bone> for Pose {
    fn index_mut(&mut self, bone: Bone) -> &mut Quat {
        &mut self.turns[bone.index()]
    }
}
