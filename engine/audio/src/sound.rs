//! A decoded sound, and what can be said of it.

use std::fmt;

use kira::sound::static_sound::StaticSoundData;
use serde::Serialize;

/// A file that could not be loaded as a sound.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name}: {problem}")]
#[non_exhaustive]
pub struct AudioError {
    /// The name that the file was given.
    pub name: String,
    /// What is wrong, and what would be right.
    pub problem: String,
}

/// A sound in memory. Clones share its samples.
#[derive(Clone)]
pub struct Sound {
    pub(crate) data: StaticSoundData,
    pub(crate) format: &'static str,
    pub(crate) channels: usize,
}

/// What a sound's file held.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SoundFacts {
    /// `WAV`, `Ogg Vorbis`, `FLAC` or `MP3`.
    pub format: &'static str,
    /// Frames to the second.
    pub rate: u32,
    /// 1 or 2.
    pub channels: usize,
    /// Samples in each channel.
    pub frames: usize,
    /// The length.
    pub seconds: f64,
    /// The largest sample, where 1 is full scale.
    pub peak: f32,
}

impl Sound {
    /// Decodes a WAV, Ogg Vorbis, FLAC or MP3 file, known by its contents. `name` is for messages.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self, AudioError> {
        crate::decode::decode(bytes).map_err(|problem| AudioError { name: name.into(), problem })
    }

    /// Reads every sample, to find the peak.
    #[doc(hidden)]
    pub fn describe(&self) -> SoundFacts {
        let (frames, rate) = (&self.data.frames, self.data.sample_rate);
        let peaks = frames.iter().map(|frame| frame.left.abs().max(frame.right.abs()));
        SoundFacts {
            format: self.format,
            rate,
            channels: self.channels,
            frames: frames.len(),
            seconds: frames.len() as f64 / f64::from(rate),
            peak: peaks.fold(0.0, f32::max),
        }
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sound({}, {} frames)", self.format, self.data.frames.len())
    }
}

impl fmt::Display for SoundFacts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { format, rate, channels, frames, seconds, peak } = self;
        let channels = if *channels == 1 { "mono" } else { "stereo" };
        write!(f, "{format} sound, {channels}, {rate} Hz, {frames} frames ({seconds:.3} s), ")?;
        write!(f, "peak {peak:.3}")
    }
}
