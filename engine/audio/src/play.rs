//! How one sound is to be played.

use glam::Vec3;

/// Settings for [`Mixer::play`](crate::Mixer::play). The default plays once, as recorded, on the bus
/// `"effects"`. Numbers are held to their ranges, and NaN changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Play {
    pub(crate) bus: &'static str,
    pub(crate) volume: f32,
    pub(crate) pitch: f32,
    pub(crate) semitones: f32,
    pub(crate) pan: f32,
    pub(crate) looped: bool,
    pub(crate) fade_in: f32,
    pub(crate) place: Option<Vec3>,
    pub(crate) earshot: [f32; 2],
}

impl Default for Play {
    fn default() -> Self {
        let (semitones, pan, fade_in) = (0.0, 0.0, 0.0);
        Self {
            bus: "effects",
            volume: 1.0,
            pitch: 1.0,
            semitones,
            pan,
            looped: false,
            fade_in,
            place: None,
            earshot: [1.0, 30.0],
        }
    }
}

pub(crate) fn within(value: f32, least: f32, most: f32, otherwise: f32) -> f32 {
    if value.is_nan() { otherwise } else { value.clamp(least, most) }
}

impl Play {
    /// Plays on this bus.
    pub fn on(self, bus: &'static str) -> Self {
        Self { bus, ..self }
    }

    /// Multiplies the samples, by 0 to 4.
    pub fn volume(self, volume: f32) -> Self {
        Self { volume: within(volume, 0.0, 4.0, self.volume), ..self }
    }

    /// Multiplies the speed, by a sixteenth to 16. Twice is an octave up.
    pub fn pitch(self, pitch: f32) -> Self {
        Self { pitch: within(pitch, 0.0625, 16.0, self.pitch), ..self }
    }

    /// Shifts each play at random by up to so many semitones either way, at most 24.
    pub fn vary(self, semitones: f32) -> Self {
        Self { semitones: within(semitones.abs(), 0.0, 24.0, self.semitones), ..self }
    }

    /// From -1 on the left to 1 on the right.
    pub fn pan(self, pan: f32) -> Self {
        Self { pan: within(pan, -1.0, 1.0, self.pan), ..self }
    }

    /// Plays at a point, which decides its pan and lowers its volume with distance from the
    /// [listener](crate::Mixer::set_listener).
    pub fn at(self, place: Vec3) -> Self {
        Self { place: Some(place), ..self }
    }

    /// With a place, it is at full volume up to `near` and silent from `far`: 1 and 30 by default.
    pub fn within(self, near: f32, far: f32) -> Self {
        let near = within(near, 1e-3, 1e9, self.earshot[0]);
        Self { earshot: [near, within(far, near, 1e9, self.earshot[1].max(near))], ..self }
    }

    /// Repeats with no gap until it is stopped.
    pub fn looped(self) -> Self {
        Self { looped: true, ..self }
    }

    /// Rises from silence over so many seconds.
    pub fn fade_in(self, seconds: f32) -> Self {
        Self { fade_in: within(seconds, 0.0, 3600.0, self.fade_in), ..self }
    }
}
