//! The menu of games and demos.

use linefill::Error;
use linefill::client::{MenuId, Ui};
use linefill::prelude::*;

use super::{Front, numbered, show_logo};

pub fn list(
    app: &mut App,
    id: MenuId,
    games: &[Front],
    demos: &[(&str, &str)],
    focus: usize,
) -> Result<(), Error> {
    for (at, game) in games.iter().enumerate() {
        show_logo(app, id, &format!("logo{at}"), game)?;
        app.view_world().resource_mut::<Menus>()[id].set_visible(&format!("game{at}"), true);
    }
    let ui = &mut app.view_world().resource_mut::<Menus>()[id];
    for (at, (name, _)) in demos.iter().enumerate() {
        ui.set_visible(&format!("demo{at}"), true);
        ui.set_visible(&format!("demos{}", at / 4), true);
        ui.set_text(&format!("demo{at}"), name);
    }
    ui.focus(
        &focus.checked_sub(games.len()).map_or(format!("game{focus}"), |at| format!("demo{at}")),
    );
    Ok(())
}

/// Describes the entry that has the focus, and returns the one that was clicked.
pub fn pick(ui: &mut Ui, games: &[Front], demos: &[(&str, &str)]) -> Option<usize> {
    let entry = |id| numbered(id, "game").or_else(|| Some(games.len() + numbered(id, "demo")?));
    let (focused, clicked) = (entry(ui.focused()), entry(ui.clicked_any()));
    let mut lines = games.iter().map(|game| game.summary).chain(demos.iter().map(|demo| demo.1));
    ui.set_text("summary", focused.and_then(|at| lines.nth(at)).unwrap_or(" "));
    clicked
}
