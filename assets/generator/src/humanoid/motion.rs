//! The clips, each a pose for any phase from 0 to 1. Lengths are metres, angles radians.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec3;
use linefill_base::maths::sin_cos;

use super::keys::Act;
use super::legs::{self, Footing, Stride};
use super::loft::Surface;
use super::rig::Bone::{Chest, Forearm, Hand, Head, Hips, Spine, UpperArm};
use super::rig::{Pose, Side, turn};
use super::{acts, robber_acts};

pub struct Motion {
    pub name: &'static str,
    pub seconds: f32,
    kind: Kind,
}

enum Kind {
    Idle,
    Gait(Gait),
    Once(Act),
    Looped(Act),
}

struct Gait {
    stride: Stride,
    way: Way,
    /// How far below rest the hips are on average.
    crouch: f32,
    /// How far above that they are over a planted foot. A walker vaults, and a runner sinks.
    bob: f32,
    lean: f32,
    twist: f32,
    arm_swing: f32,
    elbow: f32,
}

#[derive(Clone, Copy)]
enum Way {
    Ahead,
    /// The steps of going ahead, in reverse.
    Back,
    /// The legs run that way, and the trunk twists to keep the face ahead.
    Aside(Side),
}

const WALK: Gait = Gait {
    stride: Stride { speed: 1.3, planted: 0.6, reach: 0.31, roll: [0.3, 0.85], lift: 0.05 },
    way: Way::Ahead,
    crouch: 0.026,
    bob: 0.016,
    lean: 0.04,
    twist: 0.1,
    arm_swing: 0.45,
    elbow: 0.35,
};
const RUN: Gait = Gait {
    stride: Stride { speed: 4.0, planted: 0.3, reach: 0.28, roll: [0.15, 0.95], lift: 0.27 },
    way: Way::Ahead,
    crouch: 0.055,
    bob: -0.04,
    lean: 0.22,
    twist: 0.16,
    arm_swing: 0.8,
    elbow: 1.45,
};
const RUN_BACK: Gait = Gait {
    stride: Stride { speed: 3.0, planted: 0.34, reach: 0.25, roll: [0.2, 0.7], lift: 0.16 },
    way: Way::Back,
    crouch: 0.07,
    bob: -0.03,
    lean: -0.06,
    twist: 0.1,
    arm_swing: 0.5,
    ..RUN
};

const fn strafe(side: Side) -> Gait {
    Gait {
        stride: Stride { speed: 3.5, planted: 0.31, reach: 0.27, roll: [0.12, 0.8], lift: 0.19 },
        way: Way::Aside(side),
        crouch: 0.085,
        bob: -0.03,
        lean: 0.16,
        twist: 0.07,
        arm_swing: 0.4,
        ..RUN
    }
}

pub static ALL: [Motion; 13] = [
    Motion { name: "idle", seconds: 4.0, kind: Kind::Idle },
    Motion { name: "walk", seconds: 1.0, kind: Kind::Gait(WALK) },
    Motion { name: "run", seconds: 0.7, kind: Kind::Gait(RUN) },
    Motion { name: "run_back", seconds: 0.7, kind: Kind::Gait(RUN_BACK) },
    Motion { name: "strafe_left", seconds: 0.7, kind: Kind::Gait(strafe(Side::Left)) },
    Motion { name: "strafe_right", seconds: 0.7, kind: Kind::Gait(strafe(Side::Right)) },
    Motion { name: "jump", seconds: 0.5, kind: Kind::Once(acts::JUMP) },
    Motion { name: "fall", seconds: 0.9, kind: Kind::Looped(acts::FALL) },
    Motion { name: "attack", seconds: 0.7, kind: Kind::Once(acts::ATTACK) },
    Motion { name: "hit", seconds: 0.45, kind: Kind::Once(acts::HIT) },
    Motion { name: "die", seconds: 1.4, kind: Kind::Once(acts::DIE) },
    Motion { name: "victory", seconds: 1.6, kind: Kind::Looped(acts::VICTORY) },
    Motion { name: "ready", seconds: 1.2, kind: Kind::Looped(acts::READY) },
];

pub static ROBBERS: [Motion; 4] = [
    Motion { name: "search", seconds: 3.2, kind: Kind::Looped(robber_acts::SEARCH) },
    Motion { name: "crouch", seconds: 1.6, kind: Kind::Looped(robber_acts::CROUCH) },
    Motion { name: "aim", seconds: 1.6, kind: Kind::Looped(robber_acts::AIM) },
    Motion { name: "shoot", seconds: 0.25, kind: Kind::Once(robber_acts::SHOOT) },
];

impl Motion {
    /// A loop's pose at 1 is that at 0, so it closes exactly.
    pub fn pose(&self, phase: f32, body: &Surface) -> Pose {
        match &self.kind {
            Kind::Idle => idle(phase.fract()),
            Kind::Gait(gait) => gait.pose(phase.fract(), self.seconds),
            Kind::Once(act) => act.pose(phase, body),
            Kind::Looped(act) => act.pose(phase.fract(), body),
        }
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
        let offset = legs::STANCE * out;
        legs::reach(&mut pose, side, Footing { offset, pitch: 0.0 }, 0.0);
    }
    pose
}

impl Gait {
    /// The left foot lands at phase 0.
    fn pose(&self, phase: f32, seconds: f32) -> Pose {
        let (phase, aside) = match self.way {
            Way::Ahead => (phase, 0.0),
            Way::Back => ((1.0 + self.stride.planted - phase).fract(), 0.0),
            Way::Aside(side) => (phase, side.sign()),
        };
        let heading = aside * FRAC_PI_2;
        // These peak when the left foot is under the hips, when either is, and when the left leads.
        let since = phase - self.stride.planted / 2.0;
        let (over, step, ahead) = (wave(since), wave(2.0 * since), wave(since + 0.3));
        let mut pose = Pose::default();
        pose.hips = Hips.position()
            + turn(heading, 0.0, 0.0) * Vec3::new(0.015 * over, self.bob * step - self.crouch, 0.0);
        pose[Hips] = turn(aside - self.twist * ahead, self.lean / 2.0, 0.025 * over);
        pose[Spine] = turn(self.twist * ahead - 0.36 * aside, self.lean / 2.0, -0.035 * over);
        pose[Chest] = turn(self.twist * ahead - 0.4 * aside, -self.bob * step, 0.0);
        pose[Head] = turn(-self.twist * ahead - 0.24 * aside, -self.lean * 0.7, 0.0);
        for (side, delay) in Side::BOTH.into_iter().zip([0.0, 0.5]) {
            // An arm goes back as the leg below it goes forward, and the hand trails a little.
            let (back, trailing) = (ahead * side.sign(), wave(since + 0.2) * side.sign());
            let shoulder = self.arm_swing * back + self.elbow * 0.1;
            pose[UpperArm(side)] = turn(0.0, shoulder, side.sign() * (0.06 + self.elbow * 0.05));
            pose[Forearm(side)] = turn(0.0, 0.22 * trailing - self.elbow, 0.0);
            pose[Hand(side)] = turn(0.0, 0.12 * trailing, 0.0);
            let footing = self.stride.footing((phase + delay).fract(), seconds);
            legs::reach(&mut pose, side, footing, heading);
        }
        pose
    }
}

/// A cosine that repeats at whole numbers.
fn wave(phase: f32) -> f32 {
    sin_cos(phase * TAU).1
}
