//! The screens of `menus/shell.lua`, and the ways between them.

mod checkpoints;
mod controls;
mod keys;
mod launcher;
mod meeting;
mod results;
mod settings;

use std::path::{Path, PathBuf};

use linefill::Error;
use linefill::audio::Voice;
use linefill::client::{MenuId, Pad, Ui};
use linefill::net::Playlist;
use linefill::prelude::*;

use super::matches::Forefront;
use super::saves::Saves;
use super::{
    Bests, Choice, EFFECTS, Front, Lasting, Pen, Recap, Settings, Shell, Sounds, start_music,
};

/// The seconds from a round's end to its results, and then until they take input. Without them, a
/// player who is still hammering a button would never see the score.
const AFTERMATH: f32 = 1.5;
const DEAF: f32 = 0.4;

/// Where each screen says what went wrong: a plate, and the text on it.
const NOTICES: [(&str, &str); 5] = [
    ("launcher_warning", "launcher_notice"),
    ("title_warning", "title_notice"),
    ("pause_warning", "pause_notice"),
    ("settings_warning", "settings_notice"),
    ("results_warning", "results_notice"),
];
const NO_GPU: &str = "The CPU is drawing, so play may be slow. Install your GPU's Vulkan driver, or shrink the window.";

pub enum Stage {
    Launcher { games: Vec<Front>, demos: Vec<(&'static str, &'static str)> },
    Title,
    Round,
}

struct Screens {
    id: MenuId,
    stage: Stage,
    game: &'static str,
    front: Front,
    /// Whether a person is playing, rather than watching a bot or a replay.
    is_live: bool,
    /// Whether they have had a frame of this round, as they have not of a finished save.
    has_played: bool,
    /// Whether the options give a number of ticks, which would never pass behind the results.
    is_timed: bool,
    /// Whether it is a match, which has its own results, and whether one on a server, which does not pause.
    is_match: bool,
    is_connected: bool,
    /// Where the player's checkpoint belongs, unless this app must leave it alone.
    checkpoint: Option<PathBuf>,
    /// Whether the last frame asked the engine to write it.
    is_saving: bool,
    /// The button that is asking whether to clear it, and the seconds left to answer.
    question: Option<(String, f32)>,
    /// The round's place among the best scores.
    place: Option<usize>,
    lasting: Lasting,
    sounds: Sounds,
    music: Voice,
    /// The action that is waiting for a control.
    rebinding: Option<usize>,
    /// The seconds since the round ended.
    over_for: f32,
}

pub fn add(
    app: &mut App,
    shell: &Shell,
    stage: Stage,
    game: &'static str,
    front: Front,
) -> Result<(), Error> {
    let id = app.add_menus("builtin:/menus/shell.lua", &[Path::new("builtin:/menus/theme.lua")])?;
    let sounds =
        Sounds::load(app, "builtin:/sounds/ui", ["move", "accept", "back", "win", "lose"])?;
    let music = match stage {
        Stage::Round => start_music(app, front.music.as_deref())?,
        _ => start_music(app, Some("builtin:/sounds/ui/music.wav".as_ref()))?,
    };
    show_logo(app, id, "logo", &front)?;
    if let Stage::Launcher { games, demos } = &stage {
        launcher::list(app, id, games, demos, shell.entry)?;
    }

    let is_live = !shell.bot && app.options().replay.is_none();
    if is_live && matches!(stage, Stage::Round) && front.taught_actions > 0 {
        keys::add(app, &front)?;
    }
    let mut screens = Screens {
        checkpoint: shell.checkpoint(game).filter(|_| is_live && front.has_checkpoints),
        id,
        stage,
        game,
        front,
        is_live,
        has_played: false,
        is_timed: app.options().ticks.is_some(),
        is_match: app.has_match(),
        is_connected: app.traffic().is_some(),
        is_saving: false,
        question: None,
        place: None,
        lasting: shell.lasting.clone(),
        sounds,
        music,
        rebinding: None,
        over_for: 0.0,
    };
    let levels = app.world().get_resource().map_or(&[][..], Playlist::levels);
    let levels = Vec::from_iter(levels.iter().map(|listing| listing.name.clone()));
    let bests = Bests::new(shell.lasting.lock().0.scores.value.times.get(game));
    let menus = app.view_world().resource_mut::<Menus>();
    menus.fit(id, Pen::SIZE);
    screens.fill(&mut menus[id], &mut shell.lasting.lock().0, shell.has_menu);
    if screens.front.has_best_times {
        results::list_times(&mut menus[id], &levels, &bests);
    }
    menus.only = menus[id].shown().map(|_| id);
    let update = move |view: &mut World| screens.update(view);
    app.view_world().insert_resource(Standing::default());
    app.view_world().insert_resource(bests);
    app.add_view_system(copy_standing.in_phase(Phase::EARLY));
    app.add_view_system(update.named("shell"));
    Ok(())
}

fn copy_standing(rules: Source<Option<Res<Standing>>>, mut view: ResMut<Standing>) {
    *view = rules.as_deref().copied().unwrap_or_default();
}

/// Shows a game's logo as the image `name`, or else its title as the text `NAME_words`.
fn show_logo(app: &mut App, id: MenuId, name: &str, front: &Front) -> Result<(), Error> {
    let logo = front.logo.as_ref().map(|path| app.assets().image(path)).transpose()?;
    let logo = logo.map(|image| (image, app.assets().image_size(image)));
    let ui = &mut app.view_world().resource_mut::<Menus>()[id];
    logo.into_iter().for_each(|(image, size)| ui.bind_image(name, image, size));
    ui.set_visible(name, logo.is_some());
    ui.set_visible(&format!("{name}_words"), logo.is_none());
    ui.set_text(&format!("{name}_words"), front.title);
    Ok(())
}

/// The number in an id such as `action3`.
fn numbered(id: Option<&str>, prefix: &str) -> Option<usize> {
    id?.strip_prefix(prefix)?.parse().ok()
}

impl Screens {
    fn fill(&self, ui: &mut Ui, saves: &mut Saves, has_menu: bool) {
        ui.set_text("how_to_play", self.front.how_to_play);
        ui.set_visible("advice", !self.front.how_to_play.is_empty());
        for id in ["title.menu", "pause.menu", "results.menu"] {
            ui.set_visible(id, has_menu);
        }
        if self.front.has_checkpoints {
            ui.set_text("pause.play", "New game");
        }
        ui.set_visible("settings_3d", self.front.is_3d);
        results::list_scores(ui, "title", saves.scores.value.best(self.game), None);
        self.offer_checkpoint(ui, "title", matches!(self.stage, Stage::Title), saves);
        if !matches!(self.stage, Stage::Round) {
            ui.show(self.home());
        }
        if self.is_match {
            self.offer_company(ui, saves);
        }
    }

    /// The screen that settings and controls go back to.
    fn home(&self) -> &'static str {
        match self.stage {
            Stage::Launcher { .. } => "launcher",
            Stage::Title => "title",
            Stage::Round => "pause",
        }
    }

    fn update(&mut self, view: &mut World) {
        let (mut menus, lasting) =
            (std::mem::take(view.resource_mut::<Menus>()), self.lasting.clone());
        let (ui, (saves, choice)) = (&mut menus[self.id], &mut *lasting.lock());
        self.sounds.follow(ui, view.resource_mut());
        if self.is_match {
            self.keep_match_results(view, saves);
        } else if view.resource::<Standing>().is_over() {
            if self.over_for == 0.0 && self.has_played {
                self.keep_score(view.resource(), saves);
                if view.resource::<Standing>().outcome == Outcome::Won {
                    self.clear_checkpoint(saves);
                }
            }
            self.over_for += view.resource::<FrameTime>().delta.max(f32::EPSILON);
        } else {
            self.has_played = self.is_live && matches!(self.stage, Stage::Round);
        }
        self.age_question(ui, view.resource::<FrameTime>().delta);
        *choice = choice.or(self.navigate(ui, view, saves));
        if *choice != Some(Choice::Play) {
            self.keep_checkpoint(view, saves);
        }
        if ui.shown() == Some("settings") {
            settings::show(ui, &saves.settings.value);
        }
        let is_slow = self.front.is_3d && view.resource::<Graphics>().is_software();
        let notice = saves.notice().or((is_slow && ui.shown() == Some("title")).then_some(NO_GPU));
        for (plate, text) in NOTICES {
            ui.set_visible(plate, notice.is_some());
            ui.set_text(text, notice.unwrap_or_default());
        }

        let (is_shown, is_round) = (ui.shown().is_some(), matches!(self.stage, Stage::Round));
        let is_fresh = ui.shown() == Some("results") && self.over_for < AFTERMATH + DEAF;
        // A match has just said whether one of its own screens covers the rest.
        let beneath = menus.only.filter(|_| self.is_match);
        (menus.only, menus.deaf) =
            (is_shown.then_some(self.id).or(beneath), is_fresh || self.rebinding.is_some());
        *view.resource_mut() = menus;
        let controls = view.resource_mut::<AppControls>();
        controls.quit |= choice.is_some();
        let paused = is_shown && is_round && !self.is_connected;
        if std::mem::replace(&mut controls.paused, paused) != paused {
            view.resource_mut::<Audio>().set_paused(EFFECTS, paused);
        }
    }

    fn navigate(&mut self, ui: &mut Ui, view: &mut World, saves: &mut Saves) -> Option<Choice> {
        // Ids are unique in a script, so buttons that do the same are named as in `pause.quit`.
        match ui.clicked_any().and_then(|id| id.split_once('.')).map(|(_, deed)| deed) {
            Some("play") => return self.gives_up_checkpoint(ui, saves).then_some(Choice::Play),
            Some("continue") => return Some(Choice::Continue),
            Some("title") => return Some(Choice::Title),
            Some("menu") => return Some(Choice::Menu),
            Some("quit") => return Some(Choice::Quit),
            Some("resume") => ui.hide(),
            Some("back") => _ = ui.show(self.home()),
            Some("host") => meeting::show(ui, "host", saves),
            Some("join") => meeting::show(ui, "join", saves),
            Some("settings") => _ = ui.show("settings"),
            Some("controls") => {
                ui.show("controls");
                self.list_controls(ui, view.resource());
            }
            _ => return self.stay(ui, view, saves),
        }
        None
    }

    /// What the shown screen does besides its ways out.
    fn stay(&mut self, ui: &mut Ui, view: &mut World, saves: &mut Saves) -> Option<Choice> {
        let (input, front) = (view.resource::<RawInput>(), view.get_resource::<Forefront>());
        match (ui.shown(), &self.stage) {
            (None, _) if front.is_some_and(|it| it.is_leaving) => return Some(Choice::Title),
            (None, _) if front.is_some_and(|it| it.has_escape) => {}
            (None, _) if self.over_for >= AFTERMATH && self.is_timed => return Some(Choice::Quit),
            (None, _) if self.over_for >= AFTERMATH => self.show_results(ui, view, saves),
            (None, _) if self.over_for > 0.0 => {}
            (None, _) => {
                let is_asked = input.pressed(Key::Escape) || input.pressed(Pad::Start);
                if is_asked || input.lost_focus() && self.is_live && !self.is_connected {
                    ui.show("pause");
                    ui.focus("pause.resume");
                }
            }
            (Some("launcher"), Stage::Launcher { games, demos }) => {
                return launcher::pick(ui, games, demos).map(Choice::Entry);
            }
            (Some("title"), _) if ui.went_back() => {
                return ui.rect("title.menu").map(|_| Choice::Menu);
            }
            (Some("pause"), _) if ui.went_back() => ui.hide(),
            (Some("results"), _) if ui.went_back() => return Some(Choice::Title),
            (Some("results"), _) => self.sign_score(ui, view.resource(), saves),
            (Some("settings" | "controls" | "host" | "join"), _) if ui.went_back() => {
                ui.show(self.home());
            }
            (Some("host" | "join"), _) => return meeting::take(ui, saves),
            (Some("settings"), _) if settings::take(ui, &mut saves.settings) => {
                *view.resource_mut::<Settings>() = saves.settings.value.clone();
            }
            (Some("controls"), _) => self.rebind(ui, view, saves),
            _ => {}
        }
        None
    }
}
