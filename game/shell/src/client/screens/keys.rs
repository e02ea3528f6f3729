//! Shows a player the controls as play begins, in `menus/keys.lua`.

use std::path::Path;

use linefill::Error;
use linefill::client::MenuId;
use linefill::net::{Match, Stage};
use linefill::prelude::*;

use super::controls::spoken;
use crate::{Front, Pen};

const SECONDS: f32 = 10.0;

pub fn add(app: &mut App, front: &Front) -> Result<MenuId, Error> {
    let actions = Vec::from_iter(front.actions.iter().take(front.taught_actions).cloned());
    let id = app.add_menus("builtin:/menus/keys.lua", &[Path::new("builtin:/menus/theme.lua")])?;
    app.view_world().resource_mut::<Menus>().fit(id, Pen::SIZE);
    let mut shown_for = 0.0;
    let show = move |it: Source<Option<Res<Match>>>,
                     (time, input, bindings): (Res<FrameTime>, Res<RawInput>, Res<Bindings>),
                     mut menus: ResMut<Menus>| {
        let ui = &mut menus[id];
        let is_playing =
            it.as_ref().is_none_or(|it| matches!(it.stage(), Stage::Countdown | Stage::Play));
        if !is_playing || shown_for >= SECONDS {
            return ui.hide();
        }
        shown_for += time.played;
        ui.show("keys");
        for (at, action) in actions.iter().enumerate() {
            let controls = bindings.controls(action.name);
            let control = controls.iter().find(|it| it.is_pad() == input.prefers_pad());
            ui.set_visible(&format!("row{at}"), control.is_some());
            ui.set_text(&format!("label{at}"), action.label);
            ui.set_text(&format!("key{at}"), control.map(spoken).unwrap_or_default());
        }
    };
    app.add_view_system(show.named("show_keys"));
    Ok(id)
}

#[cfg(test)]
#[test]
fn the_first_actions_are_shown_as_bound_for_the_device_in_use_and_then_go() {
    let mut options = Options::default();
    options.no_render = true;
    let mut app = App::new("keys", options).unwrap();
    linefill_assets::MENUS.iter().for_each(|it| app.assets().embed(it.name, it.bytes));
    let mut front = Front::new("Keys");
    front.actions = vec![crate::Action::new("hop", "Hop"), crate::Action::new("wave", "Wave")];
    front.taught_actions = 1;
    let bindings = app.view_world().resource_mut::<Bindings>();
    bindings.bind("hop", [Key::ShiftLeft.into(), Pad::North.into()]);
    bindings.bind("wave", [Key::E.into()]);
    let id = add(&mut app, &front).unwrap();
    let rows_after = |app: &mut App, frames| {
        app.advance(frames).unwrap();
        let ui = &app.view_world().resource::<Menus>()[id];
        let shown = (0..12).filter(|at| ui.rect(&format!("row{at}")).is_some());
        Vec::from_iter(shown.map(|at| ui.text(&format!("key{at}")).unwrap().to_owned()))
    };

    assert_eq!(rows_after(&mut app, 2), ["Shift left"]);
    app.view_world().resource_mut::<RawInput>().set(Pad::South, true);
    assert_eq!(rows_after(&mut app, 9 * 60), ["North"]);
    assert!(rows_after(&mut app, 2 * 60).is_empty());
}
