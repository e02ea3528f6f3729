//! The controls screen: click an action, then press what should do it.

use linefill::client::{Control, Pad, Ui};
use linefill::prelude::*;

use super::{Saves, Screens, Settings, numbered};

/// The shell has its own uses for these, so they cannot be bound.
const CANCELS: [Control; 7] = {
    use Control::Key as K;
    [
        K(Key::Escape),
        K(Key::F1),
        K(Key::F3),
        K(Key::F5),
        K(Key::F6),
        K(Key::F11),
        Control::Pad(Pad::Start),
    ]
};

impl Screens {
    pub(super) fn list_controls(&self, ui: &mut Ui, bindings: &Bindings) {
        for (at, action) in self.front.actions.iter().enumerate() {
            ui.set_visible(&format!("action{at}"), true);
            ui.set_text(&format!("label{at}"), action.label);
            for (column, is_pad) in [("keys", false), ("pad", true)] {
                let controls = bindings.controls(action.name).iter();
                let names = Vec::from_iter(controls.filter(|it| it.is_pad() == is_pad).map(spoken));
                let names = match self.rebinding == Some(at) {
                    true if is_pad => "(Esc cancels)".into(),
                    true => "Press a control".into(),
                    false if names.is_empty() => "-".into(),
                    false => names.join(", "),
                };
                ui.set_text(&format!("{column}{at}"), names);
            }
        }
    }

    pub(super) fn rebind(&mut self, ui: &mut Ui, view: &mut World, saves: &mut Saves) {
        let (pressed, actions) =
            (view.resource::<RawInput>().all_pressed().next(), &self.front.actions);
        let (bindings, game) = (view.resource_mut::<Bindings>(), self.game);
        match (self.rebinding, pressed) {
            (Some(_), Some(control)) if CANCELS.contains(&control) => self.rebinding = None,
            (Some(at), Some(control)) => {
                self.rebinding = None;
                bindings.rebind(actions[at].name, control);
                let all =
                    actions.iter().map(|it| (it.name.into(), bindings.controls(it.name).into()));
                saves.settings.edit(|it| it.bindings.entry(game.into()).or_default().extend(all));
            }
            (None, _) if ui.clicked("reset") => {
                saves.settings.edit(|settings| settings.bindings.remove(game));
                saves.settings.value.bind(game, actions, bindings);
            }
            (None, _) if ui.clicked_any().is_some() => {
                self.rebinding = numbered(ui.clicked_any(), "action");
            }
            _ => return,
        }
        self.list_controls(ui, bindings);
        *view.resource_mut::<Settings>() = saves.settings.value.clone();
    }
}

/// `Pad LeftStickUp` as "Left stick up", since its column says that it is a gamepad's.
pub(super) fn spoken(control: &Control) -> String {
    let (name, mut words) = (control.to_string(), String::new());
    for letter in name.trim_start_matches("Pad ").trim_start_matches("Digit").chars() {
        if letter.is_uppercase() && !words.is_empty() {
            words.extend((!words.ends_with(' ')).then_some(' '));
            words.push(letter.to_ascii_lowercase());
        } else {
            words.push(letter);
        }
    }
    words
}
