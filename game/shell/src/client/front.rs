//! What a game tells the shell's screens.

use std::path::PathBuf;

use linefill::client::Control;
use linefill::prelude::*;

/// How a game presents itself. Make one with [`new`](Self::new), and set its fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Front {
    /// Its name for people.
    pub title: &'static str,
    /// A line for the launcher's menu.
    pub summary: &'static str,
    /// A few lines for the title screen.
    pub how_to_play: &'static str,
    /// The path of an image to show in place of the title.
    pub logo: Option<PathBuf>,
    /// The path of a sound that loops during a round.
    pub music: Option<PathBuf>,
    /// What the player can do. The controls screen lists the first twelve.
    pub actions: Vec<Action>,
    /// How many of those, from the first, are shown with their controls as play begins; 8 by default.
    pub taught_actions: usize,
    /// Whether the settings offer sensitivity, invert and field of view.
    pub is_3d: bool,
    /// Whether it asks for [`Checkpoints`](crate::Checkpoints), and the screens offer to go on from one.
    pub has_checkpoints: bool,
    /// Whether it is a match that keeps [`Bests`](crate::Bests) in place of scores.
    pub has_best_times: bool,
}

impl Front {
    /// Only a title.
    pub fn new(title: &'static str) -> Self {
        let (summary, how_to_play, logo, music, actions, is_3d) = Default::default();
        let (has_checkpoints, has_best_times) = (false, false);
        Self {
            title,
            summary,
            how_to_play,
            logo,
            music,
            actions,
            taught_actions: 8,
            is_3d,
            has_checkpoints,
            has_best_times,
        }
    }
}

/// Something that a player can do, and rebind.
#[derive(Clone, Debug)]
pub struct Action {
    pub(super) name: &'static str,
    pub(super) label: &'static str,
    pub(super) controls: Vec<Control>,
}

impl Action {
    /// The rules know it by `name`, and the player by `label`.
    pub fn new(name: &'static str, label: &'static str) -> Self {
        Self { name, label, controls: Vec::new() }
    }

    /// Adds a control that it has until the player chooses another.
    #[must_use]
    pub fn on(mut self, control: impl Into<Control>) -> Self {
        self.controls.push(control.into());
        self
    }
}

/// A view resource: what the results say of a round besides its score. The game fills it in within a
/// second of the end.
#[derive(Resource, Clone, Debug, Default)]
pub struct Recap(pub String);
