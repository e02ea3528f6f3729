//! The results of a round, and the table of best scores.

use linefill::audio::Play;
use linefill::client::Ui;
use linefill::prelude::*;

use super::{Bests, Recap, Saves, Screens, Stage};
use crate::client::saves::{MOST_SCORES, Score};

impl Screens {
    /// Called as the round ends, so that the score is kept however the player leaves.
    pub(super) fn keep_score(&mut self, &Standing { score, .. }: &Standing, saves: &mut Saves) {
        if score > 0 {
            self.place = saves.scores.edit(|scores| scores.add(self.game, score));
        }
    }

    /// A match has many rounds, and the score or the time of each is kept as it comes.
    pub(super) fn keep_match_results(&mut self, view: &mut World, saves: &mut Saves) {
        let (standing, is_own) =
            (*view.resource::<Standing>(), self.is_live && matches!(self.stage, Stage::Round));
        if std::mem::replace(&mut self.has_played, !standing.is_over())
            && standing.is_over()
            && is_own
            && !self.front.has_best_times
        {
            self.keep_score(&standing, saves);
        }
        for (level, seconds) in
            view.resource_mut::<Bests>().take_new().into_iter().filter(|_| is_own)
        {
            saves.scores.edit(|scores| {
                let best = scores.times.entry(self.game.into()).or_default().entry(level);
                best.and_modify(|best| *best = best.min(seconds)).or_insert(seconds);
            });
        }
    }

    pub(super) fn show_results(&self, ui: &mut Ui, view: &mut World, saves: &mut Saves) {
        let Standing { outcome, score, .. } = *view.resource();
        let (place, has_won) = (self.place, outcome == Outcome::Won);
        ui.set_visible("won", has_won);
        ui.set_visible("lost", !has_won);
        if has_won {
            ui.set_text("results.play", "New game");
        }
        ui.set_text("score", score);
        ui.set_text("recap", &view.resource::<Recap>().0);
        ui.set_visible("record", place == Some(0));
        ui.set_visible("signing", place.is_some());
        ui.set_text("name", &saves.scores.value.name);
        list_scores(ui, "results", saves.scores.value.best(self.game), place);
        ui.show("results");
        ui.focus("results.play");
        self.offer_checkpoint(ui, "results", !has_won, saves);

        let audio = view.resource_mut::<Audio>();
        audio.stop(self.music, 0.3);
        self.sounds.play(audio, if has_won { "win" } else { "lose" }, Play::default().on("menus"));
    }

    pub(super) fn sign_score(&self, ui: &mut Ui, standing: &Standing, saves: &mut Saves) {
        if ui.changed("name") || ui.submitted("name") {
            let name = ui.text("name").unwrap_or_default().trim();
            saves.scores.edit(|scores| scores.sign(self.game, standing.score, name));
            let best = saves.scores.value.best(self.game);
            let place = best.iter().rposition(|entry| entry.score == standing.score);
            list_scores(ui, "results", best, place);
        }
        if ui.submitted("name") {
            let goes_on = ui.rect("results.continue").is_some();
            ui.focus(if goes_on { "results.continue" } else { "results.play" });
        }
    }
}

pub fn list_times(ui: &mut Ui, levels: &[String], bests: &Bests) {
    ui.set_text("title_best", "Best times");
    for at in 0..MOST_SCORES {
        let line = levels.get(at).map(|level| {
            let time = bests.get(level).map_or("-".into(), |seconds| format!("{seconds:.2} s"));
            format!("{level:13.13} {time:>8}")
        });
        ui.set_text(&format!("title_best{at}"), line.unwrap_or_default());
    }
}

pub fn list_scores(ui: &mut Ui, screen: &str, best: &[Score], marked: Option<usize>) {
    let mut best = Vec::from_iter(best);
    best.sort_by_key(|entry| std::cmp::Reverse(entry.score));
    for at in 0..MOST_SCORES {
        let (mark, place) = (if marked == Some(at) { '>' } else { ' ' }, at + 1);
        let line = match best.get(at) {
            Some(Score { name, score, .. }) => {
                let name = if name.is_empty() { "Player" } else { name };
                format!("{mark}{place} {:10.10} {score:>7}", name.replace(char::is_control, " "))
            }
            None => format!(" {place} {:10} {:>7}", "-", "-"),
        };
        ui.set_text(&format!("{screen}_best{at}"), line);
    }
}
