//! The screens of `menus/match.lua`, which follow a match's stage.

mod chat;
mod lobby;

use std::path::Path;

use linefill::Error;
use linefill::audio::Play;
use linefill::client::{Session, Ui};
use linefill::net::{Here, Match, Order, Playlist, Stage};
use linefill::prelude::*;

use super::{Bests, Pen, Recap, Sounds};
use chat::Chat;

const SECOND: i64 = Time::TICKS_PER_SECOND as i64;
/// The host's buttons on the results.
const ORDERS: [(&str, Order); 3] =
    [("next_level", Order::NextLevel), ("again", Order::Again), ("to_lobby", Order::Lobby)];
/// The seconds before the results or a wait take input, or a key that was meant for the last screen
/// would leave them.
const DEAF: f32 = 1.0;

/// The sRGB colour of a seat in a match, which is also that of its `builtin:/sprites/players/SEAT.png`.
pub fn seat_color(seat: usize) -> [u8; 4] {
    let [red, green, blue] = linefill_assets::PLAYER_COLORS[seat % Match::SEATS];
    [red, green, blue, 255]
}

/// A view resource: what these screens and the shell's tell each other.
#[derive(Resource, Default)]
#[reflect(opaque)]
pub(super) struct Forefront {
    /// The lobby's line about the server.
    pub whereabouts: String,
    /// Whether the player has asked to leave.
    pub is_leaving: bool,
    /// Whether Escape has meant something here in this frame.
    pub has_escape: bool,
}

/// What the screens show.
struct Facts<'a> {
    it: &'a Match,
    playlist: &'a Playlist,
    seat: Option<usize>,
    tick: u64,
}

impl Facts<'_> {
    fn is_host(&self) -> bool {
        self.seat.is_some() && self.seat == self.it.host()
    }

    /// The player's seat, if the round is theirs too.
    fn playing(&self) -> Option<usize> {
        self.it.players().find(|&seat| Some(seat) == self.seat)
    }

    fn level_name(&self) -> &str {
        self.playlist.levels().get(self.it.level()).map_or("", |listing| &listing.name)
    }
}

struct Screens {
    sounds: Sounds,
    chat: Chat,
    /// How long the present screen has been up.
    seconds: f32,
    /// The number of the countdown that was last heard.
    count: Option<i64>,
}

pub(super) fn add(app: &mut App) -> Result<(), Error> {
    let id = app.add_menus("builtin:/menus/match.lua", &[Path::new("builtin:/menus/theme.lua")])?;
    let names = ["move", "accept", "back", "win", "lose", "count", "go", "chat"];
    let sounds = Sounds::load(app, "builtin:/sounds/ui", names)?;
    let mut screens = Screens { sounds, chat: Chat::default(), seconds: 0.0, count: None };
    app.view_world().resource_mut::<Menus>().fit(id, Pen::SIZE);
    app.view_world().insert_resource(Forefront::default());
    let update =
        move |(it, playlist, here, time): (Seen<Match>, Seen<Playlist>, Seen<Here>, Seen<Time>),
              (input, frame, bests, recap): (
            Res<RawInput>,
            Res<FrameTime>,
            Res<Bests>,
            Res<Recap>,
        ),
              (mut menus, mut session): (ResMut<Menus>, ResMut<Session>),
              (mut front, mut audio): (ResMut<Forefront>, ResMut<Audio>)| {
            let facts = Facts { it: &it, playlist: &playlist, seat: here.seat, tick: time.tick };
            let (active, is_covered) = (menus.active(), menus.only.is_some_and(|only| only != id));
            let ui = &mut menus[id];
            front.has_escape =
                active == Some(id) && (ui.shown() == Some("typing") || !ui.went_back());
            front.is_leaving |= ui.clicked_any().is_some_and(|id| id.ends_with(".leave"));
            screens.sounds.follow(ui, &mut audio);
            let opens_chat = active.is_none() && input.pressed(Key::Enter);
            let is_typing = screens.chat.take(ui, &mut session, opens_chat);
            // Behind a title, a bot's match is seen and not heard.
            let mut heard = (!is_covered).then_some(&mut *audio);
            screens.choose(ui, &facts, is_typing, frame.delta, heard.as_deref_mut());
            match ui.shown() {
                Some("waiting") => {
                    ui.set_enabled("waiting.leave", screens.seconds >= DEAF);
                    waiting(ui, &facts, &session, &front.whereabouts)
                }
                Some("lobby") => {
                    lobby::update(ui, &facts, &mut session, &bests, &front.whereabouts)
                }
                Some("results") => screens.results(ui, &facts, &mut session, &recap.0),
                _ => screens.play(ui, &facts, heard),
            }
            if screens.chat.show(ui, &session, frame.delta) {
                screens.sounds.play(&mut audio, "chat", Play::default().on("menus"));
            }
            let covers = !matches!(ui.shown(), Some("play" | "typing"));
            menus.only = covers.then_some(id);
        };
    app.add_view_system(update.named("match_screens"));
    Ok(())
}

impl Screens {
    fn choose(
        &mut self,
        ui: &mut Ui,
        facts: &Facts,
        is_typing: bool,
        seconds: f32,
        audio: Option<&mut Audio>,
    ) {
        let own = facts.seat.and_then(|seat| facts.it.seat(seat));
        let has_level =
            facts.playlist.levels().get(facts.it.level()).is_some_and(|it| it.level.is_some());
        let (screen, focus) = match facts.it.stage() {
            _ if own.is_none() => ("waiting", ""),
            Stage::Lobby => ("lobby", "ready"),
            Stage::Results => ("results", "next_level"),
            stage if stage == Stage::Loading || !has_level => ("waiting", ""),
            _ if is_typing => ("typing", "typing_line"),
            _ => ("play", ""),
        };
        self.seconds += seconds;
        if ui.shown() != Some(screen) {
            self.seconds = 0.0;
            ui.show(screen);
            ui.focus(focus);
            let placing = facts.it.results().iter().find(|it| Some(it.seat) == facts.playing());
            if let Some((placing, audio)) = placing.filter(|_| screen == "results").zip(audio) {
                let sound = if placing.place == 1 && placing.score > 0 { "win" } else { "lose" };
                self.sounds.play(audio, sound, Play::default().on("menus"));
            }
        }
    }

    fn play(&mut self, ui: &mut Ui, facts: &Facts, audio: Option<&mut Audio>) {
        let played = facts
            .it
            .ticks_played(facts.tick)
            .filter(|&played| (-4 * SECOND..SECOND).contains(&played));
        let count = played.map(|played| (-played.div_euclid(SECOND)).min(3));
        ui.set_visible("counting", count.is_some());
        ui.set_text("play_level", facts.level_name());
        match count {
            Some(0) => ui.set_text("count", "Go!"),
            _ => ui.set_text("count", count.unwrap_or(0)),
        }
        if let Some((count, audio)) = count.filter(|_| self.count != count).zip(audio) {
            self.sounds.play(audio, if count == 0 { "go" } else { "count" }, Play::default());
        }
        self.count = count;
        ui.set_visible("watching", facts.playing().is_none());
    }

    fn results(&self, ui: &mut Ui, facts: &Facts, session: &mut Session, recap: &str) {
        ui.set_text("results_level", facts.level_name());
        for at in 0..Match::SEATS {
            let (placing, id) = (facts.it.results().get(at), format!("placing{at}"));
            ui.set_visible(&id, placing.is_some());
            if let Some(it) = placing {
                let mark = if Some(it.seat) == facts.playing() { '>' } else { ' ' };
                ui.set_text(
                    &id,
                    format_args!("{mark}{} {:16.16} {:>16.16}", it.place, it.name, it.text),
                );
                ui.set_color(&id, seat_color(it.seat));
            }
        }
        ui.set_text("results_recap", recap);
        ui.set_visible("results_recap", !recap.is_empty());
        let left = facts.it.ticks_left(facts.tick).map(|left| left.max(0) / SECOND);
        ui.set_visible("results_wait", left.is_some());
        ui.set_text("results_wait", format_args!("Back to the lobby in {} s", left.unwrap_or(0)));
        ORDERS.iter().for_each(|(id, _)| ui.set_visible(id, facts.is_host()));
        let was_deaf = ui.focused().is_none();
        ui.set_enabled("results_controls", self.seconds >= DEAF);
        if was_deaf {
            ui.focus(if facts.is_host() { "next_level" } else { "results_line" });
        }
        for (id, order) in ORDERS {
            if ui.clicked(id) {
                session.order(order);
            }
        }
    }
}

fn waiting(ui: &mut Ui, facts: &Facts, session: &Session, whereabouts: &str) {
    let late = facts.it.seats().filter(|(_, seat)| seat.is_playing && !seat.has_loaded);
    let late = Vec::from_iter(late.map(|(_, seat)| &*seat.name)).join(", ");
    let left = facts.it.ticks_left(facts.tick).unwrap_or(0).max(0) / SECOND;
    let (heading, detail) = match session.download() {
        _ if facts.it.stage() == Stage::Lobby => ("Connecting", whereabouts.into()),
        Some(share) => (facts.level_name(), format!("Receiving the level: {:.0} %", share * 100.0)),
        None => (facts.level_name(), format!("Waiting for {late}, for {left} s at most")),
    };
    ui.set_text("waiting_for", heading);
    ui.set_text("waiting_detail", detail);
}
