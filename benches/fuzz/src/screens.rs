//! Menus, and the settings, bindings and scores that the shell shows in them.

use linefill::client::Ui;
use linefill::prelude::*;
use linefill_shell::Shell;

use crate::scratch::{options, path, write};
use crate::{assets, contains, halves};

fn press(app: &mut App, keys: &[Key]) {
    for &key in keys {
        let input = app.view_world().resource_mut::<RawInput>();
        input.set(key, true);
        input.set(key, false);
        _ = app.advance(1);
    }
}

pub fn menu(input: &[u8]) {
    let Ok(mut app) = App::new("menu", options()) else { return };
    let theme = path("menus/theme.lua");
    let library = if contains(input, "theme") { &[&*theme][..] } else { &[] };
    let id = match app.add_menus(write("menus/input.lua", input), library) {
        Ok(id) => id,
        // A script has a thread of its own, whose panic becomes this error.
        Err(error) => return assert!(!error.to_string().contains("failed unexpectedly")),
    };
    let names = |ui: &Ui| Vec::from_iter(ui.screen_names().take(3).map(String::from));
    for screen in names(&app.view_world().resource::<Menus>()[id]) {
        app.view_world().resource_mut::<Menus>()[id].show(&screen);
        press(&mut app, &[Key::Down, Key::Right, Key::Enter, Key::Up, Key::Left, Key::Tab]);
    }
}

pub fn menu_seeds() -> Vec<Vec<u8>> {
    assets("menus/", ".lua").map(|file| [b"-- theme\n", file].concat()).collect()
}

/// An input is the settings, and then the scores.
pub fn settings(input: &[u8]) {
    let (folder, [settings, scores]) = (path("user"), halves(input));
    _ = std::fs::remove_dir_all(&folder);
    let files = [write("user/settings.json", settings), write("user/scores.json", scores)];
    let mut shell = Shell::in_folder(&folder);
    // Making the screens takes a thousand times as long as reading the files.
    let is_drawn = input.iter().map(|&byte| usize::from(byte)).sum::<usize>().is_multiple_of(8);
    if !is_drawn || !files.iter().all(|file| file.exists()) {
        return;
    }
    let mut app = shell.title(&linefill_shaft::SHAFT, &options()).expect("the title is made");
    // Into each of the title's screens, changing whatever is there.
    for _ in 0..3 {
        press(&mut app, &[Key::Down, Key::Enter, Key::Right, Key::Down, Key::Left, Key::Escape]);
    }
}
