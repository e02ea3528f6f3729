//! Gathers the channels that drive one property of one block of joints.
//!
//! Those of one interpolation form a track, with a key wherever any of them has one. Adding keys to
//! a step or linear curve does not change it, so nothing is lost. One track also carries the lanes
//! that are constant or at rest, so most tracks overwrite whole rows.

use linefill_base::lanes::LANES;

use crate::{Channel, Interpolation};

/// The channel in each lane.
pub(crate) type Members<'a> = [Option<&'a Channel>; LANES];

pub(crate) struct Track<'a> {
    /// The first of its rows in a pose.
    pub row: usize,
    pub members: Members<'a>,
    /// A bit for each lane that it writes. Those that have no channel are at rest.
    pub lanes: u8,
}

impl<'a> Track<'a> {
    /// The fewest tracks that hold these channels, of which there is at least one.
    pub fn split(row: usize, members: Members<'a>) -> Vec<Self> {
        let mut channels: Vec<_> =
            (0..LANES).filter_map(|lane| Some((lane, members[lane]?))).collect();
        channels.sort_by_key(|(_, channel)| channel.is_constant());
        let mut tracks: Vec<Self> = Vec::new();
        for (lane, channel) in channels {
            let at = tracks.iter().position(|track| track.takes(channel)).unwrap_or_else(|| {
                tracks.push(Self { row, members: Members::default(), lanes: 0 });
                tracks.len() - 1
            });
            tracks[at].members[lane] = Some(channel);
            tracks[at].lanes |= 1 << lane;
        }
        let driven = tracks.iter().fold(0, |lanes, track| lanes | track.lanes);
        if let Some(track) = tracks.iter_mut().find(|track| !track.is_spline()) {
            track.lanes |= !driven;
        }
        tracks
    }

    /// How many rows it has: 1 for morph weights, 3 for a vector, 4 for a rotation.
    pub fn width(&self) -> usize {
        self.members.iter().flatten().next().map_or(0, |channel| channel.target.width())
    }

    /// How it is interpolated, and between which times.
    pub fn keys(&self) -> (Interpolation, Vec<f32>) {
        let Some(first) = self.moving().next() else { return (Interpolation::Step, vec![0.0]) };
        let mut times: Vec<_> = self.moving().flat_map(|channel| &channel.times).copied().collect();
        times.sort_by(f32::total_cmp);
        times.dedup();
        (first.interpolation, times)
    }

    fn moving(&self) -> impl Iterator<Item = &'a Channel> {
        self.members.into_iter().flatten().filter(|channel| !channel.is_constant())
    }

    fn is_spline(&self) -> bool {
        self.moving().any(|channel| channel.interpolation == Interpolation::Cubic)
    }

    /// A spline keeps its own times.
    fn takes(&self, channel: &Channel) -> bool {
        match self.moving().next().filter(|_| !channel.is_constant()) {
            Some(first) if self.is_spline() => {
                (first.interpolation, &first.times) == (channel.interpolation, &channel.times)
            }
            Some(first) => first.interpolation == channel.interpolation,
            None => !self.is_spline(),
        }
    }
}
