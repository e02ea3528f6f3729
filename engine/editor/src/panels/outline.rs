//! The tree of entries, with a search. Only the rows in sight are laid out.

use std::collections::{HashMap, HashSet};

use egui::{Button, Color32, RichText, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui};
use linefill::ecs::reflect::Value;

use super::widgets::WARNING;
use crate::commands::Command;
use crate::document::Id;
use crate::values::Parts;
use crate::work::{Work, label};

const ROW_HEIGHT: f32 = 18.0;
const INDENT: f32 = 14.0;
const MOST_INDENT: usize = 8;

struct Row {
    id: Id,
    depth: usize,
    has_children: bool,
}

#[derive(Default)]
pub struct Outline {
    search: String,
    folded: HashSet<Id>,
    rows: Vec<Row>,
    /// The scene's outline that the rows were made from, unless they are out of date for another reason.
    revision: Option<u64>,
    /// The entry that was selected when it last scrolled to one.
    revealed: Option<Id>,
}

/// Whether an entry's name, prefab, tags, components or files have some words, which are in lower case.
fn is_found(entry: &Value, search: &str) -> bool {
    let has = |text: &str| match search.is_ascii() {
        true => text
            .as_bytes()
            .windows(search.len())
            .any(|it| it.eq_ignore_ascii_case(search.as_bytes())),
        false => text.to_lowercase().contains(search),
    };
    let tags = entry.get("tags").into_iter().flat_map(Parts::each).filter_map(Parts::text);
    let components =
        entry.pairs().iter().map(|it| &*it.0).filter(|it| it.starts_with(char::is_uppercase));
    [label(entry)].into_iter().chain(entry.text_at("prefab")).chain(tags).chain(components).any(has)
}

impl Outline {
    fn list(&mut self, work: &Work) {
        let (search, entries) =
            (self.search.trim().to_lowercase(), work.document.contents.entries());
        self.rows.clear();
        if !search.is_empty() {
            let found = entries.filter(|it| is_found(it.1, &search));
            return self.rows.extend(found.map(|(id, _)| Row {
                id,
                depth: 0,
                has_children: false,
            }));
        }
        let (mut children, mut waiting) = (HashMap::<Id, Vec<Id>>::new(), Vec::new());
        for (id, entry) in entries {
            match entry.get("parent").and_then(|_| work.scene.parent(id)) {
                Some(parent) => children.entry(parent).or_default().push(id),
                None => waiting.push((id, 0)),
            }
        }
        waiting.reverse();
        while let Some((id, depth)) = waiting.pop() {
            let own = if children.is_empty() { None } else { children.remove(&id) };
            self.rows.push(Row { id, depth, has_children: own.is_some() });
            let shown = own.filter(|_| !self.folded.contains(&id));
            waiting.extend(shown.into_iter().flatten().rev().map(|child| (child, depth + 1)));
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        work: &mut Work,
        is_playing: bool,
        commands: &mut Vec<Command>,
    ) {
        let is_dragging = egui::DragAndDrop::has_payload_of_type::<Id>(ui.ctx());
        let title = if is_dragging {
            "Drop here for no parent".into()
        } else {
            format!("Entities: {}", work.scene.world().len())
        };
        let top = ui.add_sized(
            [ui.available_width(), ROW_HEIGHT],
            Button::new(RichText::new(title).strong()).frame(is_dragging),
        );
        let mut dropped = top.dnd_release_payload::<Id>().map(|id| (*id, None));
        let search =
            TextEdit::singleline(&mut self.search).hint_text("Search names, tags, components");
        if ui.add(search.desired_width(f32::INFINITY)).accessible_name("search entities").changed()
        {
            self.revision = None;
        }
        if self.revision.replace(work.scene.outline_revision) != Some(work.scene.outline_revision) {
            self.list(work);
        }
        let mut area = ScrollArea::vertical().auto_shrink(false);
        if std::mem::replace(&mut self.revealed, work.selected()) != work.selected()
            && let Some(at) = self.rows.iter().position(|row| Some(row.id) == work.selected())
        {
            let top = at as f32 * (ROW_HEIGHT + ui.spacing().item_spacing.y);
            area = area.vertical_scroll_offset((top - ui.available_height() / 2.0).max(0.0));
        }
        area.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, range| {
            for at in range {
                let response = ui
                    .push_id(self.rows[at].id, |ui| {
                        ui.horizontal(|ui| self.row(ui, at, work)).inner
                    })
                    .inner;
                let id = self.rows[at].id;
                if response.double_clicked() {
                    commands.push(Command::Frame);
                } else if response.clicked() {
                    self.click(ui, at, work);
                }
                if !is_playing {
                    response.dnd_set_drag_payload(id);
                    if response.dnd_hover_payload::<Id>().is_some_and(|dragged| *dragged != id) {
                        ui.painter().rect_stroke(
                            response.rect,
                            2.0,
                            Stroke::new(1.0, Color32::WHITE),
                            StrokeKind::Inside,
                        );
                        dropped = response
                            .dnd_release_payload::<Id>()
                            .map(|dragged| (*dragged, Some(id)))
                            .or(dropped);
                    }
                }
            }
        });
        if let Some((id, parent)) = dropped {
            let ids = if work.selection.contains(&id) { work.selection.clone() } else { vec![id] };
            work.reparent(&ids, parent);
        }
    }

    fn row(&mut self, ui: &mut Ui, at: usize, work: &Work) -> egui::Response {
        let Row { id, depth, has_children } = self.rows[at];
        ui.add_space(INDENT * depth.min(MOST_INDENT) as f32);
        let (_, fold) = ui.allocate_exact_size(egui::vec2(10.0, ROW_HEIGHT), Sense::CLICK);
        if has_children {
            egui::collapsing_header::paint_default_icon(
                ui,
                f32::from(!self.folded.contains(&id)),
                &fold,
            );
            if fold.clicked() {
                (_, self.revision) = (self.folded.insert(id) || self.folded.remove(&id), None);
            }
        }
        let entry = work.document.contents.entry(id);
        let mut text = RichText::new(entry.map_or("", |it| label(it)));
        if work.scene.faults.contains_key(&Some(id)) {
            text = text.color(WARNING);
        } else if entry.is_some_and(|it| it.text_at("name").is_some()) {
            text = text.strong();
        }
        let button =
            Button::selectable(work.selection.contains(&id), text).right_text("").truncate();
        ui.add(
            button
                .sense(Sense::click_and_drag())
                .min_size(egui::vec2(ui.available_width(), ROW_HEIGHT)),
        )
    }

    fn click(&mut self, ui: &Ui, at: usize, work: &mut Work) {
        let (modifiers, id) = (ui.input(|input| input.modifiers), self.rows[at].id);
        match self.rows.iter().position(|row| Some(row.id) == work.selected()) {
            Some(from) if modifiers.shift => {
                let others = self.rows[from.min(at)..=from.max(at)]
                    .iter()
                    .map(|row| row.id)
                    .filter(|&it| it != id);
                work.select(others.chain([id]));
            }
            _ if modifiers.command => work.toggle(id),
            _ => work.select([id]),
        }
        self.revealed = work.selected();
    }
}
