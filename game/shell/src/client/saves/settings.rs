//! What a player has set, and how an app obeys it.

use std::collections::BTreeMap;

use linefill::client::Control;
use linefill::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::client::{Action, MUSIC};

/// A lower cap would make the menu that changes it unusable.
const LOWEST_CAP: u32 = 15;

/// How much is drawn only for show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// As suits the device.
    Auto,
    Low,
    Medium,
    High,
}

/// The player's settings, as a view resource. The shell applies them.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(opaque)]
#[serde(default)]
pub struct Settings {
    pub(crate) volume: f32,
    pub(crate) music: f32,
    pub(crate) fullscreen: bool,
    pub(crate) quality: Quality,
    pub(crate) frame_cap: Option<u32>,
    pub(crate) shake: f32,
    pub(crate) sensitivity: f32,
    pub(crate) invert: bool,
    /// Degrees from bottom to top.
    pub(crate) field_of_view: f32,
    /// By game, then action.
    pub(crate) bindings: BTreeMap<String, BTreeMap<String, Vec<Control>>>,
    /// The address that was last joined.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) server: String,
    /// What another version wrote.
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 0.8,
            music: 0.7,
            fullscreen: false,
            quality: Quality::Auto,
            frame_cap: None,
            shake: 1.0,
            sensitivity: 1.0,
            invert: false,
            field_of_view: 60.0,
            bindings: BTreeMap::new(),
            server: String::new(),
            unknown: Map::new(),
        }
    }
}

impl Settings {
    /// A turn of the view, across and up, after sensitivity and invert. A [`CameraRig`] obeys it.
    pub fn look(&self, turn: Vec2) -> Vec2 {
        turn * self.sensitivity.clamp(0.1, 10.0)
            * Vec2::new(1.0, if self.invert { -1.0 } else { 1.0 })
    }

    pub(crate) fn bind(&self, game: &str, actions: &[Action], bindings: &mut Bindings) {
        for action in actions {
            let chosen = self.bindings.get(game).and_then(|game| game.get(action.name));
            bindings.bind(action.name, chosen.unwrap_or(&action.controls).iter().copied());
        }
    }
}

/// Gives an app the settings, and applies them whenever they change.
pub fn obey(app: &mut App, settings: Settings) {
    app.view_world().insert_resource(settings);
    let mut applied = None;
    let apply = move |settings: Res<Settings>,
                      mut controls: ResMut<AppControls>,
                      mut audio: ResMut<Audio>,
                      mut particles: ResMut<Particles>,
                      mut graphics: ResMut<Graphics>,
                      camera: Option<ResMut<Camera2>>| {
        if applied.as_ref() == Some(&*settings) {
            return;
        }
        applied = Some(settings.clone());
        // Squared, so that a slider's steps sound even.
        let gain = |slider: f32| slider.max(0.0) * slider.max(0.0);
        audio.set_master_volume(gain(settings.volume));
        audio.set_volume(MUSIC, gain(settings.music));
        controls.look_scale = settings.look(Vec2::ONE);
        controls.fullscreen = Some(settings.fullscreen);
        controls.frame_cap = settings.frame_cap.filter(|&cap| cap > 0).map(|it| it.max(LOWEST_CAP));
        (graphics.quality, particles.density) = match settings.quality {
            Quality::Auto => (None, 1.0),
            Quality::Low => (Some(linefill::Quality::Low), 0.25),
            Quality::Medium => (Some(linefill::Quality::Medium), 0.6),
            Quality::High => (Some(linefill::Quality::High), 1.0),
        };
        if let Some(mut camera) = camera {
            camera.shakiness = settings.shake.clamp(0.0, 1.0);
        }
    };
    app.add_view_system(apply.named("apply_settings").in_phase(Phase::LATE));
}

pub fn widen_view(settings: Res<Settings>, mut camera: ResMut<Camera>) {
    camera.field_of_view = settings.field_of_view.clamp(40.0, 100.0).to_radians();
}
