//! An animation, laid out so that sampling it reads two runs of memory for eight joints.
//!
//! Tracks with equal times share a timeline, which is searched once; a baked clip has only one.

use std::collections::BTreeMap;
use std::ops::Range;

use linefill_base::probe::{self, read, write};
use linefill_base::{Tier, dispatch};

use crate::timeline::Timeline;
use crate::track::{Members, Track};
use crate::{Channel, DataError, Pose, Skeleton};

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
    /// The rows of a pose that the tracks do not fill.
    resting: Vec<Range<usize>>,
}

impl Clip {
    /// Lays channels out for a skeleton. Of two channels with one target, the later wins.
    ///
    /// # Errors
    /// If a channel's target is not in the skeleton.
    #[doc(hidden)]
    pub fn new(skeleton: &Skeleton, name: &str, channels: &[Channel]) -> Result<Self, DataError> {
        let (rest, mut by_row) = (skeleton.rest_pose(), BTreeMap::<_, Members>::new());
        for channel in channels {
            let (row, lane) = rest.place(channel.target)?;
            by_row.entry(row).or_default()[lane] = Some(channel);
        }

        let mut by_times: BTreeMap<_, Vec<Track>> = BTreeMap::new();
        let (mut resting, mut filled) = (Vec::new(), 0);
        for (row, members) in by_row {
            let tracks = Track::split(row, members);
            if tracks.iter().fold(0, |lanes, track| lanes | track.lanes) == u8::MAX {
                resting.push(filled..row);
                filled = row + tracks[0].width();
            }
            for track in tracks {
                let (interpolation, times) = track.keys();
                by_times
                    .entry((interpolation, bytemuck::cast_vec::<_, u32>(times)))
                    .or_default()
                    .push(track);
            }
        }
        resting.push(filled..rest.rows.len());
        resting.retain(|rows| !rows.is_empty());

        let mut timelines: Vec<_> = by_times
            .into_iter()
            .map(|((kind, times), tracks)| {
                Timeline::new(kind, bytemuck::cast_vec(times), &tracks, &rest.rows)
            })
            .collect();
        timelines.sort_by_key(|timeline| std::cmp::Reverse(timeline.times.len()));
        let ends = channels.iter().filter_map(|channel| channel.times.last().copied());
        Ok(Self { name: name.to_owned(), duration: ends.fold(0.0, f32::max), timelines, resting })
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
    #[doc(hidden)]
    pub fn sample(
        &self,
        tier: Tier,
        skeleton: &Skeleton,
        time: f32,
        cursor: &mut Cursor,
        pose: &mut Pose,
    ) {
        let _zone = probe::zone("Clip::sample");
        let (rows, rest) = (pose.resize_as(skeleton.rest_pose()), &*skeleton.rest_pose().rows);
        for range in &self.resting {
            rows[range.clone()].copy_from_slice(&rest[range.clone()]);
        }
        dispatch!(tier, simd => {
            for (index, timeline) in self.timelines.iter().enumerate() {
                let key = find_key(&timeline.times, time, cursor.0 as usize);
                if index == 0 {
                    cursor.0 = key as u32;
                }
                timeline.sample(simd, key, time, rows);
            }
        });
        probe::trace(|trace| {
            self.resting.iter().for_each(|range| _ = trace.touch(read(rest).items(range.clone())));
            for timeline in &self.timelines {
                trace.touch(timeline.reads(find_key(&timeline.times, time, 0)));
            }
            trace.touch(write(rows));
        });
    }
}

/// The last key at or before `time`, or the first key if there is none.
#[inline(always)]
fn find_key(times: &[f32], time: f32, hint: usize) -> usize {
    if let Some(&[at, next, after, ..]) = times.get(hint..)
        && (at <= time) & (time < after)
    {
        return hint + usize::from(next <= time);
    }
    times.partition_point(|&at| at <= time).saturating_sub(1)
}
