//! Samples two clips, blends them and makes skinning matrices: ours, against glam a joint at a time.
//!
//! Both sides keep a cursor into the keys, search shared times once, and interpolate rotations without trigonometry.

use linefill::Tier;
use linefill::glam::{Affine3A, Mat4, Quat, Vec3A};
use linefill_anim::{Cursor, Palette, Pose};
use linefill_benches::{Character, Keys};

use crate::contest::{Contest, wide};

const JOINTS: usize = 64;
/// A side poses this many ticks in a row.
const REPEATS: usize = 30;
const STEP: f32 = 1.0 / 60.0;
const SHARE: f32 = 0.3;

/// One channel, and the key that it was last at.
struct Track<T> {
    times: Vec<f32>,
    values: Vec<T>,
    at: usize,
}

impl<T: Copy> Track<T> {
    fn new(values: impl Iterator<Item = T>) -> Self {
        Self { times: Keys::times(), values: values.collect(), at: 0 }
    }

    #[inline(always)]
    fn around(&mut self, time: f32) -> (&T, &T, f32) {
        if time < self.times[self.at] {
            self.at = 0;
        }
        while self.at + 2 < self.times.len() && time >= self.times[self.at + 1] {
            self.at += 1;
        }
        let (from, to) = (self.times[self.at], self.times[self.at + 1]);
        (&self.values[self.at], &self.values[self.at + 1], (time - from) / (to - from))
    }
}

struct Joint {
    parent: Option<usize>,
    inverse_bind: Affine3A,
    clips: [(Track<Quat>, Track<Vec3A>); 2],
}

#[inline(always)]
fn sample((turns, shifts): &mut (Track<Quat>, Track<Vec3A>), time: f32) -> (Quat, Vec3A) {
    let (turn, shift) = (turns.around(time), shifts.around(time));
    (turn.0.lerp(*turn.1, turn.2), shift.0.lerp(*shift.1, shift.2))
}

#[inline(always)]
fn pose(joints: &mut [Joint], times: [f32; 2], world: &mut [Affine3A], matrices: &mut [Affine3A]) {
    for (at, (joint, matrix)) in joints.iter_mut().zip(matrices).enumerate() {
        let [first, second] = &mut joint.clips;
        let (first, second) = (sample(first, times[0]), sample(second, times[1]));
        let local = Affine3A::from_rotation_translation(
            first.0.lerp(second.0, SHARE),
            first.1.lerp(second.1, SHARE).into(),
        );
        world[at] = joint.parent.map_or(local, |parent| world[parent] * local);
        *matrix = world[at] * joint.inverse_bind;
    }
}

/// A clip whose channels all have the same times: a key's values for every joint lie together.
type Baked = Track<[(Quat, Vec3A); JOINTS]>;

#[inline(always)]
fn pose_baked(
    joints: &[Joint],
    clips: &mut [Baked; 2],
    times: [f32; 2],
    world: &mut [Affine3A],
    matrices: &mut [Affine3A],
) {
    let [first, second] = clips;
    let (first, second) = (first.around(times[0]), second.around(times[1]));
    for (at, (joint, matrix)) in (0..JOINTS).zip(joints.iter().zip(matrices)) {
        // Neighbouring keys have the same sign, as a loader can see to. Only the blend is normalised.
        let mix = |from: (Quat, Vec3A), to: (Quat, Vec3A), share: f32| {
            (from.0 * (1.0 - share) + to.0 * share, from.1.lerp(to.1, share))
        };
        let (first, second) =
            (mix(first.0[at], first.1[at], first.2), mix(second.0[at], second.1[at], second.2));
        let local = Affine3A::from_rotation_translation(
            first.0.lerp(second.0, SHARE),
            first.1.lerp(second.1, SHARE).into(),
        );
        world[at] = joint.parent.map_or(local, |parent| world[parent] * local);
        *matrix = world[at] * joint.inverse_bind;
    }
}

pub fn blend(contest: &mut Contest) {
    let [first, second] = [2, 3].map(|seed| Character::varied(JOINTS, 0, Character::GAME, seed));
    let (skeleton, tier) = (&first.skeleton, Tier::best());
    let joint = |at: usize| Joint {
        parent: skeleton.parent(at),
        inverse_bind: Affine3A::from_mat4(skeleton.bindings()[at].inverse_bind),
        clips: [&first, &second].map(|character| {
            let Keys { turns, shifts } = &character.keys[at];
            (
                Track::new(turns.iter().copied()),
                Track::new(shifts.iter().map(|&shift| shift.into())),
            )
        }),
    };
    let mut joints: Vec<_> = (0..JOINTS).map(joint).collect();
    let mut baked = [&first, &second].map(|Character { keys, .. }| {
        let key = |key: usize| {
            std::array::from_fn(|at| (keys[at].turns[key], keys[at].shifts[key].into()))
        };
        Baked::new((0..Keys::times().len()).map(key))
    });
    let [mut world, mut theirs, mut theirs_baked] = [[Affine3A::IDENTITY; JOINTS]; 3];
    let (mut cursors, mut poses, mut palette) = <([Cursor; 2], [Pose; 2], Palette)>::default();
    let mut start = 0.0;
    contest.rounds(5, 501, |contest| {
        start += 0.013;
        let times =
            |tick: usize| [0.0, 0.4].map(|lead: f32| (start + lead + tick as f32 * STEP).fract());
        contest.ours(|| {
            for [one, other] in (0..REPEATS).map(times) {
                let [pose, blended] = &mut poses;
                first.clip.sample(tier, skeleton, one, &mut cursors[0], pose);
                second.clip.sample(tier, skeleton, other, &mut cursors[1], blended);
                pose.blend(tier, blended, SHARE);
                palette.compute(tier, skeleton, pose, Affine3A::IDENTITY);
            }
        });
        contest.peer("glam", "a joint at a time", || {
            (0..REPEATS).for_each(|tick| {
                wide!(pose(&mut joints, times(tick), &mut world, std::hint::black_box(&mut theirs)))
            });
        });
        contest.peer("glam", "one search for all joints", || {
            (0..REPEATS).for_each(|tick| {
                wide!(pose_baked(
                    &joints,
                    &mut baked,
                    times(tick),
                    &mut world,
                    std::hint::black_box(&mut theirs_baked),
                ))
            });
        });
        // Ours follows the arc between two rotations, and the peer the chord.
        let agree = |(ours, &theirs): (Mat4, &Affine3A)| ours.abs_diff_eq(theirs.into(), 0.03);
        for theirs in [&theirs, &theirs_baked] {
            assert!(palette.matrices().zip(theirs).all(agree), "the matrices differ");
        }
    });
}
