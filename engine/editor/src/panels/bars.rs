//! The menus, the tools, the controls of play, and the status line.

use egui::{Button, DragValue, Key, KeyboardShortcut, Modifiers, RichText, Slider, Ui};

use super::widgets::WARNING;
use crate::Project;
use crate::commands::Command;
use crate::play::Play;
use crate::viewport::{Tool, Viewport};
use crate::work::Work;

const CTRL: Modifiers = Modifiers::COMMAND;
const SHIFT_CTRL: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
const TOOLS: [(Tool, &str, Key); 4] = [
    (Tool::Move, "Move", Key::W),
    (Tool::Rotate, "Rotate", Key::E),
    (Tool::Scale, "Scale", Key::R),
    (Tool::Waypoints, "Waypoints", Key::T),
];

/// Each command that has keys. Those with Shift come first, since egui takes it for no difference.
const KEYS: [(Modifiers, Key, Command); 14] = [
    (SHIFT_CTRL, Key::S, Command::SaveAs),
    (SHIFT_CTRL, Key::Z, Command::Redo),
    (CTRL, Key::Y, Command::Redo),
    (CTRL, Key::N, Command::New(None)),
    (CTRL, Key::O, Command::Browse),
    (CTRL, Key::S, Command::Save),
    (CTRL, Key::Q, Command::Close),
    (CTRL, Key::P, Command::PlayOrStop),
    (CTRL, Key::Z, Command::Undo),
    (CTRL, Key::D, Command::Duplicate),
    (CTRL, Key::A, Command::SelectAll),
    (Modifiers::NONE, Key::Delete, Command::Delete),
    (Modifiers::NONE, Key::F, Command::Frame),
    (Modifiers::NONE, Key::F10, Command::Step),
];

/// Takes the keys that are commands. While a text is being typed, only those that leave it are.
pub fn shortcuts(context: &egui::Context, viewport: &mut Viewport, commands: &mut Vec<Command>) {
    let is_typing = context.text_edit_focused();
    for (modifiers, key, command) in KEYS {
        let leaves_text = [Key::N, Key::O, Key::S, Key::Q, Key::P].contains(&key);
        if leaves_text || !is_typing {
            let presses = context.input_mut(|input| input.count_and_consume_key(modifiers, key));
            commands.extend(std::iter::repeat_n(command, presses));
        }
    }
    if is_typing {
        // What has been typed is then part of what is saved or played.
        let focus = context.memory(|memory| memory.focused()).filter(|_| !commands.is_empty());
        return focus
            .into_iter()
            .for_each(|id| context.memory_mut(|memory| memory.surrender_focus(id)));
    }
    context.input(|input| {
        commands.extend(input.events.iter().filter_map(|event| match event {
            egui::Event::Copy => Some(Command::Copy),
            egui::Event::Cut => Some(Command::Cut),
            egui::Event::Paste(text) => Some(Command::Paste(Some(text.clone()))),
            _ => None,
        }));
        let pressed = TOOLS.iter().find(|it| input.key_pressed(it.2));
        if let Some(&(tool, ..)) =
            pressed.filter(|_| input.modifiers.is_none() && !input.pointer.any_down())
        {
            (viewport.tool, viewport.carried) = (tool, None);
        }
    });
}

fn item(ui: &mut Ui, title: &str, is_enabled: bool, command: Command, commands: &mut Vec<Command>) {
    let keys = match command {
        Command::Cut => Some((CTRL, Key::X)),
        Command::Copy => Some((CTRL, Key::C)),
        Command::Paste(_) => Some((CTRL, Key::V)),
        _ => KEYS.into_iter().find(|it| it.2 == command).map(|it| (it.0, it.1)),
    };
    let keys = keys
        .map(|(modifiers, key)| ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key)));
    if ui
        .add_enabled(is_enabled, Button::new(title).shortcut_text(keys.unwrap_or_default()))
        .accessible_name(title)
        .clicked()
    {
        commands.push(command);
    }
}

pub fn menus(
    ui: &mut Ui,
    work: &Work,
    projects: &[Project],
    viewport: &mut Viewport,
    commands: &mut Vec<Command>,
) {
    ui.menu_button("File", |ui| {
        for (at, project) in projects.iter().enumerate() {
            item(
                ui,
                &format!("New {} level", project.name),
                true,
                Command::New(Some(at)),
                commands,
            );
        }
        ui.separator();
        for (title, command) in [
            ("Open…", Command::Browse),
            ("Save", Command::Save),
            ("Save as…", Command::SaveAs),
            ("Quit", Command::Close),
        ] {
            item(ui, title, true, command, commands);
        }
    });
    ui.menu_button("Edit", |ui| {
        let has_any = !work.selection.is_empty();
        let items = [
            ("Undo", work.document.can_undo(), Command::Undo),
            ("Redo", work.document.can_redo(), Command::Redo),
            ("Cut", has_any, Command::Cut),
            ("Copy", has_any, Command::Copy),
            ("Paste", true, Command::Paste(None)),
            ("Duplicate", has_any, Command::Duplicate),
            ("Delete", has_any, Command::Delete),
            ("Select all", true, Command::SelectAll),
            ("Look at selection", true, Command::Frame),
        ];
        items.into_iter().for_each(|(title, is_enabled, command)| {
            item(ui, title, is_enabled, command, commands)
        });
    });
    let stays_open = egui::containers::menu::MenuConfig::new()
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    egui::containers::menu::MenuButton::new("View").config(stays_open).ui(ui, |ui| {
        let shown = &mut viewport.shown;
        let overlays = [
            (&mut shown.grid, "Grid"),
            (&mut shown.markers, "Markers"),
            (&mut shown.ghosts, "Ghosts of oscillators"),
            (&mut shown.patrols, "Patrols"),
            (&mut shown.colliders, "Colliders"),
            (&mut shown.lights, "Light ranges"),
            (&mut shown.cones, "Vision cones"),
            (&mut shown.navmesh, "Navmesh"),
        ];
        overlays.into_iter().for_each(|(is_on, title)| _ = ui.checkbox(is_on, title));
    });
}

pub fn tools(ui: &mut Ui, viewport: &mut Viewport) {
    for (tool, title, key) in TOOLS {
        if ui.selectable_value(&mut viewport.tool, tool, title).on_hover_text(key.name()).clicked()
        {
            viewport.carried = None;
        }
    }
    ui.separator();
    ui.checkbox(&mut viewport.snaps, "Snap").on_hover_text("Hold Ctrl for the opposite");
    let steps = &mut viewport.steps;
    let (step, suffix) = match viewport.tool {
        Tool::Rotate => (&mut steps.degrees, "°"),
        Tool::Scale => (&mut steps.factor, "×"),
        _ => (&mut steps.length, " m"),
    };
    ui.add(DragValue::new(step).range(0.0..=1000.0).speed(0.01).suffix(suffix))
        .accessible_name("snap step");
    ui.separator();
    ui.selectable_value(&mut viewport.lens.is_flat, false, "3D");
    ui.selectable_value(&mut viewport.lens.is_flat, true, "2D");
    ui.checkbox(&mut viewport.lens.cuts, "Cut")
        .on_hover_text("Leave out what hides the middle of the view, such as an upper floor");
}

/// `bot` is whether the game's bot is to play, if it has one.
pub fn transport(
    ui: &mut Ui,
    play: Option<&Play>,
    bot: Option<&mut bool>,
    commands: &mut Vec<Command>,
) {
    let mut button = |title: &str, is_enabled, command, hint| {
        let button = Button::new(RichText::new(title).strong()).min_size(egui::vec2(56.0, 0.0));
        if ui.add_enabled(is_enabled, button).on_hover_text(hint).clicked() {
            commands.push(command);
        }
    };
    button(if play.is_some() { "Stop" } else { "Play" }, true, Command::PlayOrStop, "Ctrl+P");
    let is_paused = play.is_some_and(|play| !play.is_running());
    button(
        if is_paused { "Resume" } else { "Pause" },
        play.is_some(),
        Command::Pause(!is_paused),
        "Esc",
    );
    button("Step", true, Command::Step, "F10");
    match play {
        None => bot.into_iter().for_each(|bot| _ = ui.checkbox(bot, "Bot plays")),
        Some(play) => {
            let (mut tick, seconds) = (
                play.trial.tick(),
                play.trial.tick() as f32 / linefill::prelude::Time::TICKS_PER_SECOND as f32,
            );
            ui.spacing_mut().slider_width = (ui.available_width() - 190.0).clamp(60.0, 620.0);
            let slider =
                Slider::new(&mut tick, play.trial.span()).show_value(false).smart_aim(false);
            if ui.add_enabled(is_paused, slider).accessible_name("timeline").changed() && is_paused
            {
                commands.push(Command::WindTo(tick));
            }
            ui.monospace(format!("tick {tick}, {seconds:.2} s"));
        }
    }
}

pub fn status(ui: &mut Ui, work: &Work, viewport: &Viewport, play: Option<&Play>) {
    let hint = match (play, viewport.tool) {
        (Some(play), _) if play.is_running() => {
            "The game has the keys. Esc pauses, and Ctrl+P stops."
        }
        (Some(_), _) => {
            "Drag the timeline to go back. Right drag looks round, and a click watches an entity."
        }
        _ if viewport.carried.is_some() => {
            "Click to put it down, with Shift to put down more. Esc lets go."
        }
        (_, Tool::Waypoints) => {
            "Click a walker or a waypoint, then the ground for each stop. An earlier stop loops, the same one ends, and a wait grows."
        }
        _ => {
            "Right drag turns, and with it W A S D Q E fly. Middle drag moves, the wheel zooms, and F looks at the selection."
        }
    };
    ui.horizontal(|ui| {
        let (text, is_failure) = &work.notice;
        let text = if *is_failure {
            RichText::new(text).color(WARNING)
        } else {
            RichText::new(text).strong()
        };
        ui.add(egui::Label::new(text).truncate());
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(hint).weak()).truncate())
        });
    });
}
