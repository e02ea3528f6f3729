//! When a checkpoint is stored, offered and cleared.

use linefill::client::Ui;
use linefill::prelude::*;

use super::{Saves, Screens, Stage};
use crate::Checkpoints;

impl Screens {
    pub(super) fn keep_checkpoint(&self, view: &mut World, saves: &mut Saves) {
        let asks = view.get_resource_mut::<Checkpoints>();
        let is_asked = asks.is_some_and(|asks| std::mem::take(&mut asks.is_asked));
        let is_playing =
            matches!(self.stage, Stage::Round) && !view.resource::<Standing>().is_over();
        if let Some(path) = self.checkpoint.as_ref().filter(|_| is_asked && is_playing)
            && saves.make_way_for_checkpoint(path, self.game)
        {
            view.resource_mut::<AppControls>().save = Some(path.clone());
        }
    }

    pub(super) fn clear_checkpoint(&self, saves: &mut Saves) {
        self.checkpoint.iter().for_each(|path| saves.clear_checkpoint(path, self.game));
    }

    /// Clears the checkpoint for a new game, and says whether that may start. If there is one to lose, the
    /// button's first press only asks.
    pub(super) fn gives_up_checkpoint(&self, ui: &mut Ui, saves: &mut Saves) -> bool {
        const QUESTION: &str = "Sure?";
        let button = format!("{}.play", ui.shown().unwrap_or_default());
        let has_one = self.checkpoint.iter().any(|path| saves.has_checkpoint(path, self.game));
        if has_one && ui.text(&button) != Some(QUESTION) {
            ui.set_text(&button, QUESTION);
            return false;
        }
        self.clear_checkpoint(saves);
        true
    }

    /// Shows a screen's way back to the checkpoint, if it `may` and there is one, and gives it the focus.
    pub(super) fn offer_checkpoint(&self, ui: &mut Ui, screen: &str, may: bool, saves: &mut Saves) {
        let path = self.checkpoint.as_ref().filter(|_| may);
        if path.is_some_and(|path| saves.has_checkpoint(path, self.game)) {
            ui.set_visible(&format!("{screen}.continue"), true);
            ui.set_text(&format!("{screen}.play"), "New game");
            ui.focus(&format!("{screen}.continue"));
        }
    }
}
