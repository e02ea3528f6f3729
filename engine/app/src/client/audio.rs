//! The view's mixer, and the loading of sounds.

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::Once;

use glam::Vec3;
use linefill_audio::{Mixer, Play, Sound, Voice};
use linefill_ecs::{
    Entity, EventReader, IntoSystem, Phase, ResMut, Resource, Schedule, Source, World,
};
use linefill_sim::{Position2, SoundCue};

use super::camera::shown_at;
use super::{Camera, Camera2, FrameTime};
use crate::{App, Error};

/// The [`Mixer`] of the view's world. It is silent until an app with a window loads a
/// [sound](App::sound) or plays a [`SoundCue`], which opens the sound card. Its listener is the camera.
#[derive(Resource)]
#[reflect(opaque)]
pub struct Audio {
    /// Where to listen from instead of the camera's eye. Left and right are still the camera's.
    pub ears: Option<Vec3>,
    mixer: Mixer,
    is_chosen: bool,
    followers: Vec<(Voice, Entity)>,
}

impl Audio {
    /// Plays through a mixer of the program's choice, such as one [in memory](Mixer::in_memory).
    pub fn new(mixer: Mixer) -> Self {
        Self { ears: None, mixer, is_chosen: true, followers: Vec::new() }
    }

    /// Keeps a voice at an entity of the simulation. If that dies, the voice plays on where it was.
    pub fn follow(&mut self, voice: Voice, entity: Entity) {
        self.followers.retain(|&(other, _)| other != voice);
        self.followers.push((voice, entity));
    }

    /// Opens the sound card, unless it has a mixer that was chosen.
    fn open(&mut self) {
        static WARNED: Once = Once::new();
        if !std::mem::replace(&mut self.is_chosen, true) {
            let (mixer, why_silent) = Mixer::open();
            why_silent.inspect(|why| WARNED.call_once(|| crate::say!("warning: {why}")));
            self.mixer = mixer;
            self.followers.clear();
        }
    }

    /// Has the view play what the simulation asks for.
    pub(super) fn add_to_view(schedule: &mut Schedule, is_heard: bool) {
        let play = move |mut cues: Source<EventReader<SoundCue>>, mut audio: ResMut<Self>| {
            for cue in cues.read() {
                let Some(sound) = cue.sound.held() else { continue };
                if is_heard {
                    audio.open();
                }
                let play = Play::default().volume(cue.volume).pitch(cue.pitch);
                let placed = |at| play.at(at).within(cue.range / 10.0, cue.range);
                let voice = audio.play(sound, cue.at.map_or(play, placed));
                cue.follows.filter(|_| cue.at.is_some()).inspect(|&it| audio.follow(voice, it));
            }
        };
        schedule.add(play.named("play_cues").in_phase(Phase::LATE));
    }

    /// Moves the listener and the voices that follow entities to where this frame shows them.
    pub(super) fn place_sounds(view: &mut World, simulation: &World) {
        let (camera, blend) = (view.resource::<Camera>(), view.resource::<FrameTime>().blend);
        let (eye, right) = match view.get_resource::<Camera2>() {
            Some(flat) => (Position2(flat.center).in_space(), Vec3::X),
            None => (camera.eye(), camera.right()),
        };
        let Self { ears, mixer, followers, .. } = view.resource_mut();
        mixer.set_listener(ears.unwrap_or(eye), right);
        followers.retain(|&(voice, entity)| {
            let place = shown_at(simulation, entity, blend).filter(|_| mixer.is_playing(voice));
            place.inspect(|&place| mixer.move_voice(voice, place)).is_some()
        });
    }
}

impl Default for Audio {
    fn default() -> Self {
        Self { ears: None, mixer: Mixer::silent(), is_chosen: false, followers: Vec::new() }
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
        if self.options().wants_window() {
            self.view_world().resource_mut::<Audio>().open();
        }
        self.assets().decode_sound(path.as_ref())
    }
}
