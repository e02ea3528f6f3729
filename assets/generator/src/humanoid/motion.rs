//! The looping clips, each a pose for any phase from 0 to 1. Lengths are metres, angles radians.

use std::f32::consts::TAU;

use glam::{EulerRot, Quat, Vec3};
use linefill_base::maths::sin_cos;

use super::legs::{self, Footing, Stride};
use super::rig::Bone::{Chest, Forearm, Hand, Head, Hips, Spine, UpperArm};
use super::rig::{Pose, Side};

pub struct Motion {
    pub name: &'static str,
    pub seconds: f32,
    /// `None` stands still.
    gait: Option<Gait>,
}

struct Gait {
    stride: Stride,
    /// How far below rest the hips are on average.
    crouch: f32,
    /// How far above that they are over a planted foot. A walker vaults, and a runner sinks.
    bob: f32,
    lean: f32,
    twist: f32,
    arm_swing: f32,
    elbow: f32,
}

pub const ALL: [Motion; 3] = [
    Motion { name: "idle", seconds: 4.0, gait: None },
    Motion {
        name: "walk",
        seconds: 1.0,
        gait: Some(Gait {
            stride: Stride { speed: 1.3, planted: 0.6, reach: 0.31, roll: [0.3, 0.85], lift: 0.05 },
            crouch: 0.026,
            bob: 0.016,
            lean: 0.04,
            twist: 0.1,
            arm_swing: 0.45,
            elbow: 0.35,
        }),
    },
    Motion {
        name: "run",
        seconds: 0.7,
        gait: Some(Gait {
            stride: Stride {
                speed: 4.0,
                planted: 0.3,
                reach: 0.28,
                roll: [0.15, 0.95],
                lift: 0.27,
            },
            crouch: 0.055,
            bob: -0.04,
            lean: 0.22,
            twist: 0.16,
            arm_swing: 0.8,
            elbow: 1.45,
        }),
    },
];

impl Motion {
    pub fn pose(&self, phase: f32) -> Pose {
        self.gait.as_ref().map_or_else(|| idle(phase), |gait| gait.pose(phase, self.seconds))
    }
}

/// Two breaths, one shift of weight and a look to each side.
fn idle(phase: f32) -> Pose {
    let (breath, sway) = (wave(2.0 * phase), wave(phase));
    let mut pose = Pose::default();
    pose.hips = Hips.position() + Vec3::new(0.02 * sway, 0.004 * breath - 0.014, 0.0);
    pose[Hips] = turn(0.0, 0.0, 0.025 * sway);
    pose[Spine] = turn(0.0, 0.015, -0.035 * sway);
    pose[Chest] = turn(0.06 * wave(phase - 0.2), -0.025 * breath, 0.0);
    pose[Head] = turn(0.3 * wave(phase - 0.15), 0.02 * breath, 0.0);
    for side in Side::BOTH {
        let out = side.sign();
        pose[UpperArm(side)] = turn(0.0, 0.06 + 0.03 * breath, out * (0.07 + 0.015 * breath));
        pose[Forearm(side)] = turn(0.0, -0.25 - 0.04 * wave(2.0 * phase - 0.1), 0.0);
        let offset = Vec3::new(0.035, 0.0, 0.04) * out;
        legs::reach(&mut pose, side, Footing { offset, pitch: 0.0 });
    }
    pose
}

impl Gait {
    /// The left foot lands at phase 0.
    fn pose(&self, phase: f32, seconds: f32) -> Pose {
        // These peak when the left foot is under the hips, when either is, and when the left leads.
        let since = phase - self.stride.planted / 2.0;
        let (over, step, ahead) = (wave(since), wave(2.0 * since), wave(since + 0.3));
        let mut pose = Pose::default();
        pose.hips = Hips.position() + Vec3::new(0.015 * over, self.bob * step - self.crouch, 0.0);
        pose[Hips] = turn(-self.twist * ahead, self.lean / 2.0, 0.025 * over);
        pose[Spine] = turn(self.twist * ahead, self.lean / 2.0, -0.035 * over);
        pose[Chest] = turn(self.twist * ahead, -self.bob * step, 0.0);
        pose[Head] = turn(-self.twist * ahead, -self.lean * 0.7, 0.0);
        for (side, delay) in Side::BOTH.into_iter().zip([0.0, 0.5]) {
            // An arm goes back as the leg below it goes forward, and the hand trails a little.
            let (back, trailing) = (ahead * side.sign(), wave(since + 0.2) * side.sign());
            let shoulder = self.arm_swing * back + self.elbow * 0.1;
            pose[UpperArm(side)] = turn(0.0, shoulder, side.sign() * (0.06 + self.elbow * 0.05));
            pose[Forearm(side)] = turn(0.0, 0.22 * trailing - self.elbow, 0.0);
            pose[Hand(side)] = turn(0.0, 0.12 * trailing, 0.0);
            legs::reach(&mut pose, side, self.stride.footing((phase + delay).fract(), seconds));
        }
        pose
    }
}

/// A cosine that repeats at whole numbers.
fn wave(phase: f32) -> f32 {
    sin_cos(phase * TAU).1
}

/// To the left, then top forward, then top to the right.
fn turn(yaw: f32, pitch: f32, roll: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
}
