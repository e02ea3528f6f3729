//! Sounds, and a mixer that plays them on buses.
//!
//! A [`Sound`] is decoded whole when it is loaded, so playing it reads no file. A [`Mixer`] sends
//! its sum to the sound card, to memory, or nowhere. `docs/sound.md` is the manual.
//!
//! This crate is a part of `linefill`. Depend on that: what it does not re-export may change in any release.

#![forbid(unsafe_code)]

mod decode;
mod limiter;
mod mixer;
mod output;
mod play;
mod sound;
mod space;

pub use decode::{MOST_BYTES, is_sound};
pub use mixer::{Mixer, Voice};
pub use play::Play;
pub use sound::{AudioError, Sound, SoundFacts};
