//! When a checkpoint is stored, offered and cleared.

use std::path::Path;

use linefill::client::Ui;
use linefill::prelude::*;

use super::{Saves, Screens, Stage};
use crate::Checkpoints;

/// The seconds for which a button asks whether the player is sure.
const PATIENCE: f32 = 3.0;

impl Screens {
    pub(super) fn keep_checkpoint(&mut self, view: &mut World, saves: &mut Saves) {
        if std::mem::take(&mut self.is_saving) {
            saves.note_checkpoint(view.resource::<AppControls>().warning.as_deref());
        }
        let asks = view.get_resource_mut::<Checkpoints>();
        let is_asked = asks.is_some_and(|asks| std::mem::take(&mut asks.is_asked));
        let is_playing =
            matches!(self.stage, Stage::Round) && !view.resource::<Standing>().is_over();
        if let Some(path) = self.checkpoint.as_ref().filter(|_| is_asked && is_playing)
            && saves.make_way_for_checkpoint(path, self.game)
        {
            view.resource_mut::<AppControls>().save = Some(path.clone());
            self.is_saving = true;
        }
    }

    fn stored_checkpoint(&self, saves: &mut Saves) -> Option<&Path> {
        self.checkpoint.as_deref().filter(|path| saves.has_checkpoint(path, self.game))
    }

    pub(super) fn clear_checkpoint(&self, saves: &mut Saves) {
        self.stored_checkpoint(saves).into_iter().for_each(|path| saves.clear_checkpoint(path));
    }

    /// Clears the checkpoint for a new game, and says whether that may start. If there is one to lose, the
    /// button's first press only asks.
    pub(super) fn gives_up_checkpoint(&mut self, ui: &mut Ui, saves: &mut Saves) -> bool {
        let Some(path) = self.stored_checkpoint(saves) else { return true };
        let button = format!("{}.play", ui.shown().unwrap_or_default());
        if self.question.as_ref().is_some_and(|(asking, _)| *asking == button) {
            saves.clear_checkpoint(path);
            return true;
        }
        self.age_question(ui, PATIENCE);
        ui.set_text(&button, "Sure?");
        self.question = Some((button, PATIENCE));
        false
    }

    /// Takes back a question that has had no answer in time.
    pub(super) fn age_question(&mut self, ui: &mut Ui, seconds: f32) {
        self.question.iter_mut().for_each(|(_, left)| *left -= seconds);
        if let Some((button, _)) = self.question.take_if(|(_, left)| *left <= 0.0) {
            ui.set_text(&button, "New game");
        }
    }

    /// Shows a screen's way back to the checkpoint, if it `may` and there is one, and gives it the focus.
    pub(super) fn offer_checkpoint(&self, ui: &mut Ui, screen: &str, may: bool, saves: &mut Saves) {
        if may && self.stored_checkpoint(saves).is_some() {
            ui.set_visible(&format!("{screen}.continue"), true);
            ui.set_text(&format!("{screen}.play"), "New game");
            ui.focus(&format!("{screen}.continue"));
        }
    }
}
