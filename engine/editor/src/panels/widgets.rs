//! Small widgets that several panels use.

use std::path::Path;

use egui::{Color32, Key, PopupCloseBehavior, ScrollArea, TextEdit, Ui};
use linefill::client::workbench::files;

use crate::library::short_name;
use crate::work::Work;

pub const WARNING: Color32 = Color32::from_rgb(255, 150, 110);
/// The most choices that a menu lists. Its search finds the rest.
const MOST_CHOICES: usize = 200;

/// All the room that is left in a panel. What is too wide for it is cut, rather than widening the panel.
pub fn room(ui: &mut Ui) -> Ui {
    let rect = ui.available_rect_before_wrap();
    ui.advance_cursor_after_rect(rect);
    let mut room = ui.new_child(egui::UiBuilder::new().max_rect(rect));
    room.shrink_clip_rect(rect.expand(3.0));
    room
}

/// A line of text that counts only once it is left, other than by Escape. Returns it then, if it changed.
pub fn text_field(ui: &mut Ui, name: &str, shown: &str, hint: &str, width: f32) -> Option<String> {
    let id = ui.make_persistent_id(("text", name));
    // What was typed before the field last went out of sight may be of something else.
    let pass = ui.ctx().cumulative_pass_nr();
    let typed =
        ui.data_mut(|data| data.remove_temp::<(String, u64)>(id)).filter(|it| it.1 + 1 >= pass);
    let mut text = typed.map_or_else(|| shown.into(), |it| it.0);
    let field =
        TextEdit::singleline(&mut text).id(id).hint_text(hint).desired_width(width.max(24.0));
    let mut response = ui.add(field).accessible_name(name);
    if shown.len() as f32 * 6.0 > width {
        response = response.on_hover_text(shown);
    }
    if response.gained_focus() {
        select_all(ui, id, &text);
    }
    if ui.memory(|memory| memory.has_focus(id)) {
        ui.data_mut(|data| data.insert_temp(id, (text, pass)));
        return None;
    }
    (text != shown && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(text)
}

pub fn select_all(ui: &Ui, id: egui::Id, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(text.chars().count()),
    )));
    TextEdit::store_state(ui.ctx(), id, state);
}

/// Whether a text has a search's words, which are in lower case.
pub fn matches(text: &str, search: &str) -> bool {
    search.is_empty() || text.to_lowercase().contains(search)
}

/// A button that opens a list with a search. `choices` is given the search, and Enter takes the first.
pub fn chooser<T>(
    ui: &mut Ui,
    [title, name]: [&str; 2],
    choices: impl FnOnce(&str) -> Vec<(String, T)>,
) -> Option<T> {
    let button = ui.button(title).accessible_name(name);
    let popup = egui::Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        let id = button.id.with("search");
        let mut search = ui
            .data_mut(|data| data.remove_temp::<String>(id))
            .filter(|_| !button.clicked())
            .unwrap_or_default();
        let field =
            ui.add(TextEdit::singleline(&mut search).hint_text("Search").desired_width(200.0));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        field.request_focus();
        let wanted = search.trim().to_lowercase();
        let mut all =
            Vec::from_iter(choices(&wanted).into_iter().filter(|it| matches(&it.0, &wanted)));
        all.sort_by_key(|it| it.0.to_lowercase() != wanted);
        ui.data_mut(|data| data.insert_temp(id, search));
        let mut chosen = None;
        ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0).show(ui, |ui| {
            for (at, (label, value)) in all.into_iter().take(MOST_CHOICES).enumerate() {
                if ui.button(label).clicked() || is_entered && at == 0 {
                    chosen = Some(value);
                    ui.close();
                }
            }
        });
        chosen
    });
    shown?.inner
}

/// The path of a kind of file, which is typed in the file `from`: a field, and a list of those at hand.
pub fn path_field(
    ui: &mut Ui,
    name: &str,
    typed: &str,
    (kind, from): (&str, &Path),
    work: &Work,
) -> Option<String> {
    let contents = &work.document.contents;
    let shown = if typed.is_empty() { String::new() } else { contents.shown(from, typed) };
    let width = (ui.available_width() - 48.0).min(260.0);
    let edited = text_field(ui, name, &shown, kind, width).map(|it| {
        if it.trim().is_empty() { String::new() } else { contents.stored(from, it.trim()) }
    });
    let chosen = chooser(ui, ["…", &format!("choose {name}")], |_| {
        work.library.files(kind).map(|it| (short_name(it), it)).collect()
    });
    edited.or(chosen.map(|path| files::spell(from, path)))
}
