//! The view's mixer, and the loading of sounds.

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::Once;

use linefill_audio::{Mixer, Sound};
use linefill_ecs::Resource;

use crate::files::in_file;
use crate::{App, Error};

/// The [`Mixer`] of the view's world. It is silent until an app with a window loads a
/// [sound](App::sound), which opens the sound card.
#[derive(Resource)]
#[reflect(opaque)]
pub struct Audio {
    mixer: Mixer,
    is_chosen: bool,
}

impl Audio {
    /// Plays through a mixer of the program's choice, such as one [in memory](Mixer::in_memory).
    pub fn new(mixer: Mixer) -> Self {
        Self { mixer, is_chosen: true }
    }
}

impl Default for Audio {
    fn default() -> Self {
        Self { mixer: Mixer::silent(), is_chosen: false }
    }
}

impl Deref for Audio {
    type Target = Mixer;

    fn deref(&self) -> &Mixer {
        &self.mixer
    }
}

impl DerefMut for Audio {
    fn deref_mut(&mut self) -> &mut Mixer {
        &mut self.mixer
    }
}

impl App {
    /// Decodes a WAV, Ogg Vorbis, FLAC or MP3 file, for [`Audio`] to play. With no sound card there
    /// is one warning, and silence.
    pub fn sound(&mut self, path: impl AsRef<Path>) -> Result<Sound, Error> {
        static WARNED: Once = Once::new();
        if self.options().wants_window() && !self.view_world().resource::<Audio>().is_chosen {
            let (mixer, why_silent) = Mixer::open();
            why_silent.inspect(|why| WARNED.call_once(|| eprintln!("warning: {why}")));
            self.view_world().insert_resource(Audio::new(mixer));
        }
        let path = path.as_ref();
        let bytes = super::unrecorded(self.assets(), |assets| assets.read(path));
        Sound::from_bytes("", &bytes.map_err(in_file(path))?)
            .map_err(|error| in_file(path)(error.problem))
    }
}
