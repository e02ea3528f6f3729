//! How a sound's place becomes a volume and a pan.

use glam::Vec3;

use crate::Play;

/// The pan of a sound that is straight to one side. The far ear still hears a little.
const WIDEST_PAN: f32 = 0.9;

/// Who hears the sounds that have a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Listener {
    pub position: Vec3,
    /// Of length 1.
    pub right: Vec3,
}

impl Listener {
    pub const AT_ORIGIN: Self = Self { position: Vec3::ZERO, right: Vec3::X };

    /// A sound's volume and pan.
    pub fn hears(&self, play: &Play) -> [f32; 2] {
        let Some(place) = play.place else { return [play.volume, play.pan] };
        let (offset, [near, far]) = (place - self.position, play.earshot);
        let distance = offset.length();
        if !distance.is_finite() {
            return [0.0; 2];
        }
        let gain = match distance {
            _ if distance <= near => 1.0,
            _ if distance >= far => 0.0,
            _ => near / distance * (far - distance) / (far - near),
        };
        // Within `near` it closes to the middle, so a sound that passes through the head does not jump.
        [play.volume * gain, WIDEST_PAN * offset.dot(self.right) / distance.max(near)]
    }
}
