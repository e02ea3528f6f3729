//! The keys of one property, as a file gives them: the checked input of a [`Clip`](crate::Clip).
//!
//! Sampling a channel by itself is the scalar twin of sampling a clip.

use glam::Vec4;

use crate::interpolate::hermite;
use crate::{DataError, twin};

/// What a [`Channel`] drives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// This joint's translation: three numbers a value.
    Translation(u32),
    /// This joint's rotation: a quaternion as x, y, z and w.
    Rotation(u32),
    /// This joint's scale: three numbers a value.
    Scale(u32),
    /// This morph weight: one number a value.
    MorphWeight(u32),
}

impl Target {
    pub(crate) fn width(self) -> usize {
        match self {
            Self::Translation(_) | Self::Scale(_) => 3,
            Self::Rotation(_) => 4,
            Self::MorphWeight(_) => 1,
        }
    }
}

/// How a [`Channel`] gets from one key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interpolation {
    /// Holds each value until the next key.
    Step,
    /// Moves at an even rate. Rotations take the short way round.
    Linear,
    /// Follows a Hermite spline. A key has three values: in-tangent, value and out-tangent.
    Cubic,
}

/// One property's keys. It holds its first value before them and its last after them.
#[derive(Clone, Debug)]
pub struct Channel {
    pub(crate) target: Target,
    pub(crate) interpolation: Interpolation,
    /// Strictly rising, and never empty.
    pub(crate) times: Vec<f32>,
    pub(crate) values: Vec<f32>,
}

impl Channel {
    /// Checks keys. `times` are in seconds, and two keys at one time make a jump.
    ///
    /// # Errors
    /// If there are no keys, times fall, a number is not finite, or `values` has the wrong length.
    pub fn new(
        target: Target,
        interpolation: Interpolation,
        mut times: Vec<f32>,
        mut values: Vec<f32>,
    ) -> Result<Self, DataError> {
        if times.is_empty() {
            return Err(DataError::NoKeys);
        }
        let (mut given, mut kept) = (f32::NEG_INFINITY, f32::NEG_INFINITY);
        for (key, time) in times.iter_mut().enumerate() {
            // Equal times are parted by the least step, so that no segment has zero length.
            kept = time.max(kept.next_up());
            if !(*time >= given && time.is_finite() && kept.is_finite()) {
                return Err(DataError::KeyTime(key, *time));
            }
            given = std::mem::replace(time, kept);
        }
        let cubic = interpolation == Interpolation::Cubic;
        let expected = times.len() * target.width() * if cubic { 3 } else { 1 };
        if values.len() != expected {
            return Err(DataError::ValueCount { expected, found: values.len() });
        }
        if !values.iter().all(|value| value.is_finite()) {
            return Err(DataError::NotFinite("a key's value"));
        }
        if matches!(target, Target::Rotation(_)) && !cubic {
            for value in values.as_chunks_mut().0 {
                *value = Vec4::from_array(*value).normalize_or(Vec4::W).to_array();
            }
        }
        Ok(Self { target, interpolation, times, values })
    }

    /// The value at a time, with zero in the coordinates that the target lacks.
    pub(crate) fn sample(&self, time: f32) -> Vec4 {
        let key = self.times.partition_point(|&at| at <= time).saturating_sub(1);
        let next = (key + 1).min(self.times.len() - 1);
        let seconds = self.times[next] - self.times[key];
        let moving = key < next && time > self.times[key];
        let share = if moving { (time - self.times[key]) / seconds } else { 0.0 };
        let rotation = matches!(self.target, Target::Rotation(_));
        match self.interpolation {
            Interpolation::Cubic => {
                let values = [3 * key + 1, 3 * key + 2, 3 * next, 3 * next + 1];
                let terms = values.into_iter().zip(hermite(share, seconds));
                let sum: Vec4 = terms.map(|(at, factor)| self.value(at) * factor).sum();
                if rotation { sum.normalize_or(Vec4::W) } else { sum }
            }
            Interpolation::Linear if moving && rotation => {
                twin::slerp(self.value(key), self.value(next), share)
            }
            Interpolation::Linear if moving => self.value(key).lerp(self.value(next), share),
            _ => self.value(key),
        }
    }

    pub(crate) fn value(&self, index: usize) -> Vec4 {
        let width = self.target.width();
        let mut value = [0.0; 4];
        value[..width].copy_from_slice(&self.values[index * width..][..width]);
        Vec4::from_array(value)
    }

    /// Whether the value never changes. Exporters write many such channels.
    pub(crate) fn is_constant(&self) -> bool {
        let width = self.target.width();
        self.times.len() == 1
            || self.interpolation != Interpolation::Cubic
                && self.values[width..] == self.values[..self.values.len() - width]
    }
}
