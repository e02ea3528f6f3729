//! Starts and stops voices, and keeps their number within a limit.

use std::sync::Arc;
use std::time::Duration;

use glam::Vec3;
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle, TrackPlaybackState};
use kira::{AudioManager, AudioManagerSettings, Decibels, StartTime, Tween};
use linefill_base::Random;

use crate::limiter::Limiter;
use crate::output::Output;
use crate::play::within;
use crate::space::Listener;
use crate::{Play, Sound};

const MOST_VOICES: usize = 256;
/// Copies that start within this many seconds sound as one that is louder.
const TOGETHER: f64 = 0.03;
const MOST_TOGETHER: usize = 3;
/// Seconds. A quicker change clicks.
const SHORTEST_FADE: f32 = 0.01;
/// Seconds. It spans the gap between frames, so a moving sound changes without steps.
const GLIDE: f32 = 0.04;

/// One playing of a sound. It stays harmless after the sound ends, and the default never played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Voice(u64);

struct Playing {
    voice: Voice,
    play: Play,
    sound: Sound,
    /// The volume and pan that it was last given.
    heard: [f32; 2],
    /// `None` in a silent mixer.
    handle: Option<StaticSoundHandle>,
}

impl Playing {
    fn goes_on(&self) -> bool {
        let handle = self.handle.as_ref();
        handle.map_or(self.play.looped, |handle| handle.state() != PlaybackState::Stopped)
    }

    fn glide(&mut self, listener: &Listener) {
        let heard @ [volume, pan] = listener.hears(&self.play);
        if std::mem::replace(&mut self.heard, heard) != heard
            && let Some(handle) = &mut self.handle
        {
            handle.set_volume(decibels(volume), fade(GLIDE));
            handle.set_panning(pan, fade(GLIDE));
        }
    }

    fn has_just_begun(&self, sound: &Sound) -> bool {
        !self.play.looped
            && Arc::ptr_eq(&self.sound.data.frames, &sound.data.frames)
            && self.handle.as_ref().is_some_and(|handle| handle.position() < TOGETHER)
    }
}

#[derive(Default)]
struct Bus {
    name: &'static str,
    volume: f32,
    paused: bool,
    /// Whether the last resume was sent before its pause had been read.
    resumed_before_pausing: bool,
    /// Made by the first sound, so that it starts at its volume.
    track: Option<TrackHandle>,
}

/// Plays sounds on named buses, each made on first use. A sum that is too loud is turned down.
pub struct Mixer {
    manager: Option<AudioManager<Output>>,
    buses: Vec<Bus>,
    /// Oldest first.
    playing: Vec<Playing>,
    voice_limit: usize,
    started: u64,
    random: Random,
    listener: Listener,
}

impl Mixer {
    /// Opens the default sound card. Without one the mixer is silent, and the string says why.
    pub fn open() -> (Self, Option<String>) {
        Self::over(None)
    }

    /// A mixer with no output. One-shots end at once, and loops last until they are stopped.
    pub fn silent() -> Self {
        let (buses, playing, random) = Default::default();
        Self {
            manager: None,
            buses,
            playing,
            voice_limit: 32,
            started: 0,
            random,
            listener: Listener::AT_ORIGIN,
        }
    }

    /// A mixer whose time passes only in [`render`](Self::render), at `rate` frames to the second.
    pub fn in_memory(rate: u32) -> Self {
        Self::over(Some(rate.max(1_000))).0
    }

    fn over(rate: Option<u32>) -> (Self, Option<String>) {
        let limiter = Box::new(Limiter::default());
        let manager = AudioManager::new(AudioManagerSettings {
            main_track_builder: MainTrackBuilder::new().with_built_effect(limiter),
            backend_settings: rate,
            ..AudioManagerSettings::default()
        });
        match manager {
            Ok(manager) => (Self { manager: Some(manager), ..Self::silent() }, None),
            Err(error) => (Self::silent(), Some(format!("no sound card, so no sound ({error})"))),
        }
    }

    /// Writes the next left and right samples of a mixer in memory. Other mixers write silence.
    pub fn render(&mut self, frames: &mut [[f32; 2]]) {
        frames.fill([0.0; 2]);
        if let Some(manager) = &mut self.manager {
            manager.backend_mut().render(frames);
        }
    }

    /// Starts a sound. At the voice limit it takes the place of the oldest one-shot. It is dropped
    /// if only loops are playing then, or if three copies of it have only just begun. So is a
    /// one-shot that starts out of earshot.
    pub fn play(&mut self, sound: &Sound, play: Play) -> Voice {
        self.playing.retain(Playing::goes_on);
        let copies = self.playing.iter().filter(|other| other.has_just_begun(sound)).count();
        let heard @ [volume, pan] = self.listener.hears(&play);
        let is_lost = copies >= MOST_TOGETHER || play.place.is_some() && volume == 0.0;
        if is_lost && !play.looped || !self.make_room(1) {
            return Voice::default();
        }
        let semitones = self.random.range(-play.semitones..play.semitones);
        let data = (sound.data.volume(decibels(volume)).panning(pan))
            .playback_rate(f64::from(play.pitch * (semitones / 12.0).exp2()))
            .fade_in_tween((play.fade_in > 0.0).then(|| fade(play.fade_in)));
        let data = if play.looped { data.loop_region(..) } else { data };
        let handle = self.track(play.bus).and_then(|track| track.play(data).ok());
        if handle.is_none() && self.manager.is_some() {
            return Voice::default();
        }
        self.started += 1;
        let voice = Voice(self.started);
        self.playing.push(Playing { voice, play, sound: sound.clone(), heard, handle });
        voice
    }

    /// Gives a voice a new [place](Play::at).
    pub fn move_voice(&mut self, voice: Voice, place: Vec3) {
        if let Some(playing) = self.playing.iter_mut().find(|it| it.voice == voice) {
            playing.play.place = Some(place);
            playing.glide(&self.listener);
        }
    }

    /// Says where sounds that have a place are heard from, and which way the right ear points. At
    /// first that is the origin and +x.
    pub fn set_listener(&mut self, position: Vec3, right: Vec3) {
        self.listener = Listener { position, right: right.normalize_or(self.listener.right) };
        self.playing.iter_mut().for_each(|playing| playing.glide(&self.listener));
    }

    /// Fades a voice out. From now on it does not count as playing.
    pub fn stop(&mut self, voice: Voice, fade_seconds: f32) {
        let Some(index) = self.playing.iter().position(|it| it.voice == voice) else { return };
        let Playing { play, handle, .. } = self.playing.remove(index);
        // A fade on a paused bus would wait, and be heard when the bus resumes.
        let paused = self.bus(play.bus).paused;
        if let Some(mut handle) = handle {
            handle.stop(fade(if paused {
                0.0
            } else {
                within(fade_seconds, SHORTEST_FADE, 3600.0, 0.0)
            }));
        }
    }

    /// Stops every voice.
    pub fn stop_all(&mut self) {
        while let Some(last) = self.playing.last() {
            self.stop(last.voice, 0.0);
        }
    }

    /// Whether a voice has neither ended nor been stopped. One on a paused bus counts.
    pub fn is_playing(&self, voice: Voice) -> bool {
        self.playing.iter().any(|playing| playing.voice == voice && playing.goes_on())
    }

    /// How many voices are playing.
    pub fn voices(&self) -> usize {
        self.playing.iter().filter(|playing| playing.goes_on()).count()
    }

    /// Sets the most voices at once, up to 256. It starts at 32.
    pub fn set_voice_limit(&mut self, limit: usize) {
        self.voice_limit = limit.min(MOST_VOICES);
        self.playing.retain(Playing::goes_on);
        self.make_room(0);
    }

    /// Multiplies all sound, by 0 to 1.
    pub fn set_master_volume(&mut self, volume: f32) {
        if let Some(manager) = self.manager.as_mut().filter(|_| !volume.is_nan()) {
            manager.main_track().set_volume(decibels(volume.min(1.0)), fade(SHORTEST_FADE));
        }
    }

    /// Multiplies a bus's sound, by 0 to 1.
    pub fn set_volume(&mut self, bus: &'static str, volume: f32) {
        let bus = self.bus(bus);
        bus.volume = within(volume, 0.0, 1.0, bus.volume);
        if let Some(track) = &mut bus.track {
            track.set_volume(decibels(bus.volume), fade(SHORTEST_FADE));
        }
    }

    /// Holds a bus's voices where they are, or lets them go on.
    pub fn set_paused(&mut self, bus: &'static str, paused: bool) {
        let bus = self.bus(bus);
        let changed = std::mem::replace(&mut bus.paused, paused) != paused;
        let Some(track) = bus.track.as_mut().filter(|_| changed) else { return };
        let heard_playing = track.state() == TrackPlaybackState::Playing;
        if paused {
            track.pause(fade(SHORTEST_FADE));
            // kira reads a pause before a resume, whichever came last. So put off one that is unread.
            if !heard_playing || bus.resumed_before_pausing {
                track.resume_at(StartTime::Delayed(Duration::MAX), fade(0.0));
            }
        } else {
            track.resume(fade(SHORTEST_FADE));
            bus.resumed_before_pausing = heard_playing;
        }
    }

    /// Stops the oldest one-shots until so many more voices fit. Returns whether they do.
    fn make_room(&mut self, voices: usize) -> bool {
        while self.playing.len() + voices > self.voice_limit {
            match self.playing.iter().find(|playing| !playing.play.looped) {
                Some(oldest) => self.stop(oldest.voice, 0.0),
                None => return false,
            }
        }
        true
    }

    fn bus(&mut self, name: &'static str) -> &mut Bus {
        let index = self.buses.iter().position(|bus| bus.name == name).unwrap_or_else(|| {
            self.buses.push(Bus { name, volume: 1.0, ..Bus::default() });
            self.buses.len() - 1
        });
        &mut self.buses[index]
    }

    fn track(&mut self, name: &'static str) -> Option<&mut TrackHandle> {
        if let Bus { track: None, volume, paused, .. } = *self.bus(name) {
            // Voices that are fading out still need their places.
            let builder = TrackBuilder::new().sound_capacity(4 * MOST_VOICES);
            let mut track =
                self.manager.as_mut()?.add_sub_track(builder.volume(decibels(volume))).ok()?;
            if paused {
                track.pause(fade(0.0));
            }
            self.bus(name).track = Some(track);
        }
        self.bus(name).track.as_mut()
    }
}

/// kira takes -60 dB and below as silence.
fn decibels(amplitude: f32) -> Decibels {
    if amplitude > 0.001 { Decibels(20.0 * amplitude.log10()) } else { Decibels::SILENCE }
}

fn fade(seconds: f32) -> Tween {
    Tween { duration: Duration::from_secs_f32(seconds), ..Tween::default() }
}
