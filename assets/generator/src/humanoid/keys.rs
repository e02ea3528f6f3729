//! Motion that is given as a few key poses, with every number following a curve through them.

use glam::Vec3;

use super::legs::{self, Footing};
use super::loft::Surface;
use super::rig::Bone::{Chest, Foot, Forearm, Hand, Head, Hips, Shin, Spine, Thigh, UpperArm};
use super::rig::{Pose, Side, TOE, turn};

pub struct Act {
    pub support: Support,
    /// From phase 0 to phase 1.
    pub keys: &'static [Key],
}

/// What decides where the legs and the hips are.
#[derive(Clone, Copy, PartialEq)]
pub enum Support {
    /// The feet stay where they stand when idle, and the legs reach for them.
    Feet,
    /// The keys turn the legs, and the figure rises if it would cross the floor.
    Air,
    /// The keys turn the legs. The figure rests on its lowest point, and its toes keep their place.
    Floor,
}

/// Lengths are metres and angles radians. Pairs are left, then right.
#[derive(Clone, Copy)]
pub struct Key {
    pub phase: f32,
    /// The hips' offset from rest.
    pub shift: [f32; 3],
    /// The [`turn`] of the hips, the spine, the chest and the head.
    pub trunk: [[f32; 3]; 4],
    /// Swung outwards about the vertical, raised ahead, raised aside; the elbow and the wrist bent.
    pub arms: [[f32; 5]; 2],
    /// How far back from hanging the thigh, the shin and the foot point, and the leg's spread.
    pub legs: [[f32; 4]; 2],
    /// How far above their places [`Support::Feet`] are.
    pub hop: f32,
}

impl Act {
    pub fn pose(&self, phase: f32, body: &Surface) -> Pose {
        let mut pose = Pose::default();
        pose.hips = Hips.position() + Vec3::from(self.curves(phase, |key| key.shift));
        for (at, bone) in [Hips, Spine, Chest, Head].into_iter().enumerate() {
            let [yaw, pitch, roll] = self.curves(phase, |key| key.trunk[at]);
            pose[bone] = turn(yaw, pitch, roll);
        }
        for (at, side) in Side::BOTH.into_iter().enumerate() {
            let [swing, ahead, aside, elbow, wrist] = self.curves(phase, |key| key.arms[at]);
            pose[UpperArm(side)] = turn(swing * side.sign(), -ahead, aside * side.sign());
            pose[Forearm(side)] = turn(0.0, -elbow, 0.0);
            pose[Hand(side)] = turn(0.0, -wrist, 0.0);
            if self.support == Support::Feet {
                let [hop] = self.curves(phase, |key| [key.hop]);
                let offset = legs::STANCE * side.sign() + Vec3::Y * hop;
                legs::reach(&mut pose, side, Footing { offset, pitch: hop * 2.5 }, 0.0);
            } else {
                let [thigh, shin, foot, spread] = self.curves(phase, |key| key.legs[at]);
                pose[Thigh(side)] = pose[Hips].inverse() * turn(0.0, thigh, spread * side.sign());
                pose[Shin(side)] = turn(0.0, shin - thigh, 0.0);
                pose[Foot(side)] = turn(0.0, foot - shin, 0.0);
            }
        }
        match self.support {
            Support::Feet => {}
            Support::Air => pose.hips.y -= body.lowest(&pose).min(0.0),
            Support::Floor => {
                let toe =
                    |side| pose.carry(Foot(side), Foot(side).position().with_y(0.0).with_z(TOE));
                let strayed = toe(Side::Left).midpoint(toe(Side::Right)).z - TOE;
                pose.hips -= Vec3::new(0.0, body.lowest(&pose), strayed);
            }
        }
        pose
    }

    /// Cubic curves through some numbers of each key. They never overshoot, and are level at the ends.
    fn curves<const N: usize>(&self, phase: f32, of: impl Fn(&Key) -> [f32; N]) -> [f32; N] {
        let keys = self.keys;
        let at = keys[1..keys.len() - 1].partition_point(|key| key.phase <= phase);
        let span = keys[at + 1].phase - keys[at].phase;
        let share = (phase - keys[at].phase) / span;
        std::array::from_fn(|number| {
            let value = |key: usize| of(&keys[key])[number];
            let slope = |key: usize| match keys.get(key.wrapping_sub(1)..=key) {
                Some([from, to]) => (value(key) - value(key - 1)) / (to.phase - from.phase),
                _ => 0.0,
            };
            let [leaving, arriving] = [at, at + 1].map(|key| {
                let (before, after) = (slope(key), slope(key + 1));
                if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
            });
            let bend = span * share * (1.0 - share) * (leaving * (1.0 - share) - arriving * share);
            value(at) + (value(at + 1) - value(at)) * crate::ease(0.0, 1.0, share) + bend
        })
    }
}
