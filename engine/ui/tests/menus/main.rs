//! Menus as a game uses them: load a script, lay it out, send input, and look at what is painted.

mod controls;
mod layout;
mod painting;
mod scripts;

use glam::Vec2;
use linefill_ui::{Ui, UiInput};

const SIZE: Vec2 = Vec2::new(800.0, 600.0);

/// A script's only screen, shown at a scale.
fn screen_at(root: &str, scale: f32) -> Ui {
    let source = format!("return {{ main = {root} }}");
    let mut ui = Ui::load("menu.lua", source.as_bytes()).unwrap_or_else(|error| panic!("{error}"));
    assert!(ui.show("main"));
    ui.lay_out(SIZE * scale, scale);
    ui
}

fn screen(root: &str) -> Ui {
    screen_at(root, 1.0)
}

/// One frame of input.
fn send(ui: &mut Ui, inputs: &[UiInput]) {
    ui.begin_frame();
    inputs.iter().for_each(|&input| ui.handle(input));
}

/// A node's left, top, width and height.
fn bounds(ui: &Ui, id: &str) -> [f32; 4] {
    let rect = ui.rect(id).unwrap();
    [rect.min.x, rect.min.y, rect.max.x - rect.min.x, rect.max.y - rect.min.y]
}
