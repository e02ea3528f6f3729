//! A folder of sounds, played by name.

use linefill::Error;
use linefill::audio::{Play, Sound};
use linefill::client::Ui;
use linefill::prelude::*;

/// Some sounds of one folder. It can be a view resource.
#[derive(Resource)]
#[reflect(opaque)]
pub struct Sounds(Vec<(&'static str, Sound)>);

impl Sounds {
    /// Loads `FOLDER/NAME.wav` for each name.
    pub fn load(
        app: &mut App,
        folder: &str,
        names: impl IntoIterator<Item = &'static str>,
    ) -> Result<Self, Error> {
        let load = |name| Ok((name, app.sound(format!("{folder}/{name}.wav"))?));
        names.into_iter().map(load).collect::<Result<_, _>>().map(Self)
    }

    /// A name that was not loaded is silence.
    pub fn play(&self, audio: &mut Audio, name: &str, how: Play) {
        if let Some((_, sound)) = self.0.iter().find(|(known, _)| *known == name) {
            audio.play(sound, how);
        }
    }

    /// Plays the menus' sound for what has just been done to a screen.
    pub(super) fn follow(&self, ui: &Ui, audio: &mut Audio) {
        let has_moved = ui.moved_focus() || ui.focused().is_some_and(|id| ui.changed(id));
        let heard =
            [(ui.clicked_any().is_some(), "accept"), (ui.went_back(), "back"), (has_moved, "move")];
        if let Some((_, sound)) = heard.iter().find(|(happened, _)| *happened) {
            self.play(audio, sound, Play::default().on("menus"));
        }
    }
}
