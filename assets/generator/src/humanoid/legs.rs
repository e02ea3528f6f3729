//! Places the feet first and bends the legs to reach them, so that a planted foot cannot slide.
//!
//! A planted foot moves back at exactly the ground's speed, rolling over its heel and then its toe.

use std::f32::consts::PI;

use glam::{Quat, Vec3};
use linefill_base::maths::sin_cos;

use super::rig::Bone::{Foot, Hips, Shin, Thigh};
use super::rig::{HEEL, Pose, Side, TOE};
use crate::ease;

/// Where the left foot stands, from rest. The right is opposite.
pub const STANCE: Vec3 = Vec3::new(0.035, 0.0, 0.04);

/// How one foot steps, in metres and radians.
pub struct Stride {
    /// The ground's speed, per second.
    pub speed: f32,
    /// The share of a loop for which the foot is planted.
    pub planted: f32,
    /// How far ahead of the hips it lands.
    pub reach: f32,
    /// How far the toe is raised on landing, and the heel on leaving.
    pub roll: [f32; 2],
    /// How high it is lifted on the way forward.
    pub lift: f32,
}

/// An ankle's offset from rest, and how far the toe points down.
#[derive(Clone, Copy, Default)]
pub struct Footing {
    pub offset: Vec3,
    pub pitch: f32,
}

impl Stride {
    /// The foot at a phase from 0, when it lands, to 1.
    pub fn footing(&self, phase: f32, seconds: f32) -> Footing {
        let travel = self.speed * seconds;
        if phase < self.planted {
            return self.on_the_ground(phase / self.planted, travel);
        }
        let share = (phase - self.planted) / (1.0 - self.planted);
        let (from, to) = (self.on_the_ground(1.0, travel), self.on_the_ground(0.0, travel));
        let eased = ease(0.0, 1.0, share);
        // The foot goes on backwards for a moment, and is drawing back again as it lands.
        let carry = share * (1.0 - share) * (1.0 - 2.0 * share) * travel * 0.25;
        // The lift peaks early, while the foot is still behind.
        let lift = self.lift * sin_cos(PI * share * (1.5 - 0.5 * share)).0;
        Footing {
            offset: from.offset.lerp(to.offset, eased) + Vec3::new(0.0, lift, -carry),
            pitch: from.pitch + (to.pitch - from.pitch) * eased + lift * 1.5,
        }
    }

    fn on_the_ground(&self, share: f32, travel: f32) -> Footing {
        let pushing = ((share - 0.5) * 2.0).max(0.0);
        let pitch = self.roll[1] * pushing * pushing - self.roll[0] * ease(0.25, 0.0, share);
        let pivot =
            Vec3::new(0.0, -Foot(Side::Left).position().y, if pitch < 0.0 { HEEL } else { TOE });
        let along = self.reach - share * self.planted * travel;
        Footing { offset: Vec3::Z * along + pivot - Quat::from_rotation_x(pitch) * pivot, pitch }
    }
}

/// Turns a leg, under hips that are already posed, to put its foot in place with the knee forward.
/// The footing, and what is forward, are turned left by `heading`.
pub fn reach(pose: &mut Pose, side: Side, footing: Footing, heading: f32) {
    let heading = Quat::from_rotation_y(heading);
    let hip = pose.hips + pose[Hips] * (Thigh(side).position() - Hips.position());
    let hip = heading.inverse() * hip;
    let ankle = Foot(side).position() + footing.offset;
    // The thigh and the shin are equally long, so the knee is off the middle of the line.
    let bone = Thigh(side).position().distance(Shin(side).position());
    let bend = (bone * bone - hip.distance_squared(ankle) / 4.0).max(0.0).sqrt();
    let knee = hip.midpoint(ankle) + Vec3::Z.reject_from(ankle - hip).normalize() * bend;

    let aim = |along: Vec3| Quat::from_rotation_arc(Vec3::NEG_Y, along.normalize());
    let (thigh, shin) = (aim(knee - hip), aim(ankle - knee));
    pose[Thigh(side)] = pose[Hips].inverse() * heading * thigh;
    pose[Shin(side)] = thigh.inverse() * shin;
    pose[Foot(side)] = shin.inverse() * Quat::from_rotation_x(footing.pitch);
}
