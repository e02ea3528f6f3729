//! How the game gets harder. Layouts also have a depth from which they appear.

use super::Species;

/// Each zone after the first opens with a rest, and has a look of its own.
pub const SECTIONS_PER_ZONE: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difficulty {
    /// What multiplies every foe's speed.
    pub pace: f32,
    /// The chance that a layout's `?` holds a foe.
    pub crowding: f32,
    /// What that foe can be.
    pub strays: &'static [Species],
    /// Pixels a second.
    pub grinder_speed: f32,
}

impl Difficulty {
    /// For the section of this number.
    pub fn at(depth: u32) -> Self {
        use Species::{Bat, Jelly, Urchin};
        let sections = depth as f32;
        Self {
            pace: (1.0 + 0.012 * sections).min(2.0),
            crowding: (0.15 + 0.025 * sections).min(1.0),
            strays: match depth / SECTIONS_PER_ZONE {
                0 => &[Jelly],
                1 => &[Jelly, Jelly, Bat],
                2 | 3 => &[Jelly, Jelly, Bat, Urchin],
                _ => &[Jelly, Bat, Urchin],
            },
            grinder_speed: 18.0 + 0.6 * sections,
        }
    }
}
