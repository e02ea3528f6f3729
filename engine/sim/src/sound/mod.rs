//! Sounds as the simulation knows them: a file's name, and an event that asks for it to be played.

mod impacts;

use std::any::Any;
use std::fmt;
use std::path::Path;

use glam::Vec3;
use linefill_ecs::{Entity, IntoSystem, Phase, Reflect, Schedule, World};

pub use impacts::{ImpactSound, ImpactSounds};

use crate::shared::{Shared, hash_of, reflect_shared};

/// A frame comes after as many as four ticks.
const CUE_TICKS: usize = 8;

/// A sound that rules, trees and scripts can ask for. In a file it is a path.
#[derive(Clone, PartialEq)]
pub struct SoundFile(Shared<Box<dyn Any + Send + Sync>>);
reflect_shared!(SoundFile, "sound", "a sound that is loaded");

impl SoundFile {
    /// The simulation knows only the file's name. What it `holds` is for whoever plays it.
    #[doc(hidden)]
    pub fn new(path: &Path, holds: Box<dyn Any + Send + Sync>) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Self(Shared::new(holds, hash_of(&name), &path.to_string_lossy()))
    }

    #[doc(hidden)]
    pub fn held<T: Any>(&self) -> Option<&T> {
        (**self.0).downcast_ref()
    }
}

impl fmt::Debug for SoundFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SoundFile({:016x})", self.id())
    }
}

/// The event that asks for a sound. An app's view plays it.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoundCue {
    /// What to play.
    pub sound: SoundFile,
    /// Where. With none it is heard alike everywhere.
    pub at: Option<Vec3>,
    /// An entity that it moves with.
    pub follows: Option<Entity>,
    /// What multiplies its samples.
    pub volume: f32,
    /// What multiplies its speed.
    pub pitch: f32,
    /// How far it carries.
    pub range: f32,
}

impl SoundCue {
    /// A sound as it was recorded, which carries 30 m.
    pub fn new(sound: &SoundFile, at: Option<Vec3>) -> Self {
        Self { sound: sound.clone(), at, follows: None, volume: 1.0, pitch: 1.0, range: 30.0 }
    }
}

pub(crate) fn set_up(world: &mut World, schedule: &mut Schedule) {
    schedule.add(impacts::sound_impacts.in_phase(Phase::LATE).run_if(impacts::has_sounds));
    world.keep_events::<SoundCue>(CUE_TICKS);
}
