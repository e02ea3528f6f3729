//! An animation, laid out so that sampling it reads two runs of memory for eight joints.
//!
//! Channels that drive one property of one block of joints form a track, with a key wherever any
//! of them has one. Adding keys to a step or linear curve does not change it, so nothing is lost.
//! Tracks with equal times share a timeline, which is searched once; a baked clip has only one.

use std::collections::BTreeMap;

use linefill_base::lanes::{F32x8, LANES, Mask8, Simd};
use linefill_base::{AlignedVec, Tier, dispatch};

use crate::interpolate::{Slerp, dot, hermite, lerp, load};
use crate::pose::{ROTATION, ROWS_PER_BLOCK, SCALE, TRANSLATION};
use crate::{Channel, DataError, Interpolation, Pose, Row, Skeleton, Target};

/// Where a clip was last sampled, which saves a search when time moves on a little.
///
/// It is only a hint: any cursor gives the right pose for any clip and time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor(u32);

/// A named animation of one skeleton.
#[derive(Clone, Debug)]
pub struct Clip {
    name: String,
    duration: f32,
    /// Longest first: the cursor belongs to the first.
    timelines: Vec<Timeline>,
}

#[derive(Clone, Debug)]
struct Timeline {
    interpolation: Interpolation,
    times: Vec<f32>,
    tracks: Vec<Track>,
    /// The rows of every track for one value, then for the next. A cubic key has three values.
    values: AlignedVec<Row>,
    rows_per_value: usize,
}

#[derive(Clone, Copy, Debug)]
struct Track {
    /// The first of its rows in a pose.
    row: u32,
    /// How many rows it has: 1 for morph weights, 3 for a vector, 4 for a rotation.
    width: u8,
    /// A bit for each lane that it drives.
    lanes: u8,
}

/// The channel in each lane of a track.
type Members<'a> = [Option<&'a Channel>; LANES];

impl Clip {
    /// Lays channels out for a skeleton. Of two channels with one target, the later wins.
    ///
    /// # Errors
    /// If a channel's target is not in the skeleton.
    pub fn new(skeleton: &Skeleton, name: &str, channels: &[Channel]) -> Result<Self, DataError> {
        let mut by_place = BTreeMap::new();
        for channel in channels {
            by_place.insert(place(skeleton.rest_pose(), channel.target)?, channel);
        }

        let mut tracks: BTreeMap<_, Members> = BTreeMap::new();
        for ((row, lane), channel) in by_place {
            // `None` marks constants. A spline keeps its own times.
            let kind = (!channel.is_constant()).then_some(channel.interpolation);
            let spline = (kind == Some(Interpolation::Cubic)).then(|| bits(&channel.times));
            tracks.entry((row, kind, spline)).or_default()[lane] = Some(channel);
        }

        let mut by_times: BTreeMap<_, Vec<(usize, Members)>> = BTreeMap::new();
        for ((row, kind, _), members) in tracks {
            let mut times = vec![0.0];
            if kind.is_some() {
                times = members.iter().flatten().flat_map(|one| &one.times).copied().collect();
                times.sort_by(f32::total_cmp);
                times.dedup();
            }
            let key = (kind.unwrap_or(Interpolation::Step), bits(&times));
            by_times.entry(key).or_default().push((row, members));
        }

        let mut timelines: Vec<_> = by_times
            .into_iter()
            .map(|((kind, times), tracks)| Timeline::new(kind, bytemuck::cast_vec(times), &tracks))
            .collect();
        timelines.sort_by_key(|timeline| std::cmp::Reverse(timeline.times.len()));
        let ends = channels.iter().filter_map(|channel| channel.times.last().copied());
        Ok(Self { name: name.to_owned(), duration: ends.fold(0.0, f32::max), timelines })
    }

    /// The name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time of the last key, in seconds. It may be zero.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Overwrites `pose` with the clip at `time` seconds. What the clip leaves alone is at rest.
    ///
    /// Time is clamped to the keys, and NaN is the start. To loop, wrap it by the duration.
    ///
    /// # Panics
    /// It may, if the clip was built for another skeleton.
    pub fn sample(
        &self,
        tier: Tier,
        skeleton: &Skeleton,
        time: f32,
        cursor: &mut Cursor,
        pose: &mut Pose,
    ) {
        pose.reset(skeleton);
        let rows = &mut *pose.rows;
        dispatch!(tier, simd => {
            for (index, timeline) in self.timelines.iter().enumerate() {
                let key = find_key(&timeline.times, time, cursor.0 as usize);
                if index == 0 {
                    cursor.0 = key as u32;
                }
                timeline.sample(simd, key, time, rows);
            }
        });
    }
}

/// The first row and the lane of a target in a pose.
fn place(rest: &Pose, target: Target) -> Result<(usize, usize), DataError> {
    let (joint, property) = match target {
        Target::Translation(joint) => (joint, TRANSLATION),
        Target::Rotation(joint) => (joint, ROTATION),
        Target::Scale(joint) => (joint, SCALE),
        Target::MorphWeight(weight) if (weight as usize) < rest.morph_weights().len() => {
            return Ok((rest.first_morph_row() + weight as usize / LANES, weight as usize % LANES));
        }
        Target::MorphWeight(weight) => return Err(DataError::NoSuchMorphWeight(weight)),
    };
    if joint as usize >= rest.joint_count() {
        return Err(DataError::NoSuchJoint(joint));
    }
    Ok((joint as usize / LANES * ROWS_PER_BLOCK + property, joint as usize % LANES))
}

fn bits(times: &[f32]) -> Vec<u32> {
    bytemuck::cast_slice(times).to_vec()
}

/// The last key at or before `time`, or the first key if there is none.
#[inline(always)]
fn find_key(times: &[f32], time: f32, hint: usize) -> usize {
    match times.get(hint..) {
        Some(&[at, next, ..]) if at <= time && time < next => hint,
        Some(&[_, at, next, ..]) if at <= time && time < next => hint + 1,
        _ => times.partition_point(|&at| at <= time).saturating_sub(1),
    }
}

impl Timeline {
    fn new(interpolation: Interpolation, times: Vec<f32>, members: &[(usize, Members)]) -> Self {
        let tracks: Vec<Track> = members
            .iter()
            .map(|(row, members)| Track {
                row: *row as u32,
                width: members.iter().flatten().next().map_or(0, |one| one.target.width() as u8),
                lanes: (0..LANES).map(|lane| u8::from(members[lane].is_some()) << lane).sum(),
            })
            .collect();
        let cubic = interpolation == Interpolation::Cubic;
        let rows_per_value = tracks.iter().map(|track| usize::from(track.width)).sum();
        let value_count = times.len() * if cubic { 3 } else { 1 };
        let mut values = AlignedVec::<Row>::zeroed(value_count * rows_per_value);

        let (rows, mut first) = (&mut *values, 0);
        for (track, (_, members)) in tracks.iter().zip(members) {
            for (lane, channel) in members.iter().enumerate() {
                let Some(channel) = channel else { continue };
                let as_given = channel.interpolation == interpolation && channel.times == times;
                for (index, rows) in rows.chunks_mut(rows_per_value).enumerate() {
                    let value =
                        if as_given { channel.value(index) } else { channel.sample(times[index]) };
                    for axis in 0..usize::from(track.width) {
                        rows[first + axis][lane] = value[axis];
                    }
                }
            }
            first += usize::from(track.width);
        }
        Self { interpolation, times, tracks, values, rows_per_value }
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, key: usize, time: f32, pose: &mut [Row]) {
        let next = (key + 1).min(self.times.len() - 1);
        let seconds = self.times[next] - self.times[key];
        let moving = key < next && time > self.times[key];
        let share = if moving { (time - self.times[key]) / seconds } else { 0.0 };
        let value = |index: usize| &self.values[index * self.rows_per_value..];
        match self.interpolation {
            Interpolation::Cubic => {
                let values = [3 * key + 1, 3 * key + 2, 3 * next, 3 * next + 1].map(value);
                self.follow(simd, &Spline { values, factors: hermite(share, seconds) }, pose);
            }
            Interpolation::Linear if moving => {
                let (from, to) = (value(key), value(next));
                self.follow(simd, &Line { from, to, share, slerp: Slerp::new(share) }, pose);
            }
            _ => self.follow(simd, &Hold(value(key)), pose),
        }
    }

    #[inline(always)]
    fn follow<S: Simd>(&self, simd: S, segment: &impl Segment, pose: &mut [Row]) {
        let mut first = 0;
        for track in &self.tracks {
            match track.width {
                4 => track.write(segment.rotation(simd, first), pose),
                3 => track.write(segment.vector::<S, 3>(simd, first), pose),
                _ => track.write(segment.vector::<S, 1>(simd, first), pose),
            }
            first += usize::from(track.width);
        }
    }
}

impl Track {
    #[inline(always)]
    fn write<S: Simd, const N: usize>(self, values: [F32x8<S>; N], pose: &mut [Row]) {
        let simd = values[0].simd();
        let driven = Mask8::from_bits(simd, self.lanes);
        let rows = &mut pose[self.row as usize..][..N];
        for axis in 0..N {
            rows[axis] = driven.select(values[axis], F32x8::new(simd, rows[axis])).to_array();
        }
    }
}

/// A timeline at one moment. `first` is where a track's rows start within a value.
trait Segment {
    fn vector<S: Simd, const N: usize>(&self, simd: S, first: usize) -> [F32x8<S>; N];
    fn rotation<S: Simd>(&self, simd: S, first: usize) -> [F32x8<S>; 4];
}

struct Hold<'a>(&'a [Row]);

impl Segment for Hold<'_> {
    #[inline(always)]
    fn vector<S: Simd, const N: usize>(&self, simd: S, first: usize) -> [F32x8<S>; N] {
        load(simd, &self.0[first..])
    }

    #[inline(always)]
    fn rotation<S: Simd>(&self, simd: S, first: usize) -> [F32x8<S>; 4] {
        self.vector(simd, first)
    }
}

struct Line<'a> {
    from: &'a [Row],
    to: &'a [Row],
    share: f32,
    slerp: Slerp,
}

impl Segment for Line<'_> {
    #[inline(always)]
    fn vector<S: Simd, const N: usize>(&self, simd: S, first: usize) -> [F32x8<S>; N] {
        let share = F32x8::splat(simd, self.share);
        lerp(load(simd, &self.from[first..]), load(simd, &self.to[first..]), share)
    }

    #[inline(always)]
    fn rotation<S: Simd>(&self, simd: S, first: usize) -> [F32x8<S>; 4] {
        self.slerp.apply(load(simd, &self.from[first..]), load(simd, &self.to[first..]))
    }
}

struct Spline<'a> {
    values: [&'a [Row]; 4],
    factors: [f32; 4],
}

impl Segment for Spline<'_> {
    #[inline(always)]
    fn vector<S: Simd, const N: usize>(&self, simd: S, first: usize) -> [F32x8<S>; N] {
        let mut sum = [F32x8::splat(simd, 0.0); N];
        for (rows, factor) in self.values.into_iter().zip(self.factors) {
            let value = load::<S, N>(simd, &rows[first..]);
            for axis in 0..N {
                sum[axis] = value[axis].fast_mul_add(factor, sum[axis]);
            }
        }
        sum
    }

    #[inline(always)]
    fn rotation<S: Simd>(&self, simd: S, first: usize) -> [F32x8<S>; 4] {
        let mut rotation = self.vector(simd, first);
        let scale = 1.0 / dot(rotation, rotation).sqrt();
        // A spline from q to −q passes through zero, which is no rotation at all.
        let usable = scale.is_finite() & scale.gt(0.0);
        for (value, identity) in rotation.iter_mut().zip([0.0, 0.0, 0.0, 1.0]) {
            *value = usable.select(*value * scale, F32x8::splat(simd, identity));
        }
        rotation
    }
}
