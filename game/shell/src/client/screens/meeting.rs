//! The screens on which a match is hosted or joined.

use linefill::client::Ui;

use super::{Choice, Saves, Screens, Stage};

impl Screens {
    /// Fits the screens to a match. After one has failed, its screen comes first and says why.
    pub(super) fn offer_company(&self, ui: &mut Ui, saves: &mut Saves) {
        ui.set_text("title.play", "Play with bots");
        ["title.host", "title.join"].into_iter().for_each(|id| ui.set_visible(id, true));
        if self.is_connected {
            ui.set_text("pause_heading", "Menu");
            ui.set_text("pause.title", "Leave the match");
            ui.set_visible("pause.play", false);
        }
        if let Some((tried, reason)) =
            saves.form.failure.take_if(|_| matches!(self.stage, Stage::Title))
        {
            let screen = if tried == Choice::Host { "host" } else { "join" };
            show(ui, screen, saves);
            let (first, rest) = reason.split_at(reason.chars().next().map_or(0, char::len_utf8));
            ui.set_text(
                &format!("{screen}_reason"),
                format_args!("{}{rest}.", first.to_uppercase()),
            );
            ui.set_visible(&format!("{screen}_reason"), true);
        }
    }
}

pub fn show(ui: &mut Ui, screen: &str, saves: &Saves) {
    let or = |typed: &str, saved: &str| String::from(if typed.is_empty() { saved } else { typed });
    ui.set_text(&format!("{screen}_name"), or(&saves.form.name, &saves.scores.value.name));
    ui.set_text("join_address", or(&saves.form.address, &saves.settings.value.server));
    ui.set_text(&format!("{screen}_password"), &saves.form.password);
    show_reach(ui, saves);
    ui.set_visible(&format!("{screen}_reason"), false);
    ui.show(screen);
    ui.focus(&format!("{screen}_go"));
}

/// Takes in what the player did to the screen that is shown, and returns the choice if there is one.
pub fn take(ui: &mut Ui, saves: &mut Saves) -> Option<Choice> {
    let (screen, choice) =
        if ui.shown() == Some("host") { ("host", Choice::Host) } else { ("join", Choice::Join) };
    saves.form.is_open ^= ui.clicked("host_reach");
    show_reach(ui, saves);
    let [name, address, password, go] =
        ["name", "address", "password", "go"].map(|it| format!("{screen}_{it}"));
    if [&name, &address, &password].into_iter().any(|id| ui.submitted(id)) {
        ui.focus(&go);
    }
    ui.clicked(&go).then_some(())?;
    let [name, address, password] =
        [name, address, password].map(|id| ui.text(&id).map(String::from));
    (saves.form.name, saves.form.password) = (name?.trim().into(), password?);
    saves.scores.edit(|scores| scores.name.clone_from(&saves.form.name));
    if let Some(address) = address {
        saves.settings.edit(|settings| settings.server.clone_from(&address));
        saves.form.address = address;
    }
    Some(choice)
}

fn show_reach(ui: &mut Ui, saves: &Saves) {
    ui.set_text("host_reach", if saves.form.is_open { "The network" } else { "This machine" });
}
