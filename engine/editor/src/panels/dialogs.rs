//! The questions that stop all else: which file, and what to do with work that could be lost.

use std::path::{Path, PathBuf};

use egui::{Context, Key, Modal, ScrollArea, TextEdit, Ui};

use super::widgets::{WARNING, select_all};
use crate::Project;
use crate::commands::Command;
use crate::document::Leftover;

const MOST_LISTED: usize = 2000;

pub enum Dialog {
    /// The level has changes, which this would lose.
    Unsaved(Box<Command>),
    /// Saving at a path would replace files that the user may want.
    Conflict(PathBuf, Vec<PathBuf>),
    Recover(Box<Leftover>),
    Browse(Browser),
    Failure(String),
}

pub struct Browser {
    is_saving: bool,
    folder: PathBuf,
    /// The folder's folders, then its JSON files.
    entries: Vec<(bool, String)>,
    typed: String,
    is_new: bool,
}

impl Browser {
    /// It starts in a file's folder, and when saving with its name.
    pub fn new(is_saving: bool, file: &Path) -> Self {
        let typed =
            file.file_name().filter(|_| is_saving).unwrap_or_default().display().to_string();
        let mut browser =
            Self { is_saving, folder: PathBuf::new(), entries: Vec::new(), typed, is_new: true };
        browser.enter(file.parent().unwrap_or(file).into());
        browser
    }

    fn enter(&mut self, folder: PathBuf) {
        let all = std::fs::read_dir(&folder).into_iter().flatten().flatten();
        let all =
            all.map(|entry| (!entry.path().is_dir(), entry.file_name().display().to_string()));
        let is_listed = |(is_file, name): &(bool, String)| {
            !name.starts_with('.') && (!is_file || name.to_lowercase().ends_with(".json"))
        };
        (self.entries, self.folder) = (all.filter(is_listed).take(MOST_LISTED).collect(), folder);
        self.entries.sort();
    }

    fn show(&mut self, ui: &mut Ui, projects: &[Project]) -> Option<Command> {
        ui.heading(if self.is_saving { "Save the level as" } else { "Open a level" });
        ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
        let (mut entered, mut chosen, mut is_done) = (None, None, false);
        ScrollArea::vertical()
            .max_height(260.0)
            .min_scrolled_height(260.0)
            .auto_shrink(false)
            .show(ui, |ui| {
                if ui.selectable_label(false, "../").clicked() {
                    entered = self.folder.parent().map(PathBuf::from);
                }
                for (is_file, name) in &self.entries {
                    let row = ui.selectable_label(
                        *name == self.typed,
                        if *is_file { name.clone() } else { format!("{name}/") },
                    );
                    match row.clicked() {
                        true if *is_file => {
                            (self.typed, is_done) = (name.clone(), row.double_clicked())
                        }
                        true => entered = Some(self.folder.join(name)),
                        false => {}
                    }
                }
            });
        if !self.is_saving && projects.iter().any(|it| !it.levels.is_empty()) {
            ui.label("Or a copy of a built-in one:");
            ui.horizontal_wrapped(|ui| {
                for level in projects.iter().flat_map(|project| &project.levels) {
                    if ui
                        .button(level.file_stem().unwrap_or_default().display().to_string())
                        .clicked()
                    {
                        chosen = Some(level.clone());
                    }
                }
            });
        }
        let field = TextEdit::singleline(&mut self.typed)
            .hint_text("A name or a path")
            .desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("file name");
        if std::mem::take(&mut self.is_new) {
            field.request_focus();
            select_all(ui, field.id, &self.typed);
        }
        is_done |= field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let answer =
            buttons(ui, [(if self.is_saving { "Save" } else { "Open" }, true), ("Cancel", false)]);
        if (is_done || answer == Some(true)) && !self.typed.trim().is_empty() {
            match self.folder.join(self.typed.trim()) {
                path if path.is_dir() => {
                    (entered, self.typed, self.is_new) = (Some(path), String::new(), true)
                }
                path if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
                    || path.exists() && !self.is_saving =>
                {
                    chosen = Some(path)
                }
                path => chosen = Some(path.with_added_extension("json")),
            }
        }
        entered.into_iter().for_each(|folder| self.enter(folder.canonicalize().unwrap_or(folder)));
        let command = chosen.map(if self.is_saving { Command::SaveTo } else { Command::Open });
        command.or((answer == Some(false)).then_some(Command::Cancel))
    }
}

fn buttons<T, const N: usize>(ui: &mut Ui, all: [(&str, T); N]) -> Option<T> {
    ui.add_space(8.0);
    ui.horizontal(|ui| all.into_iter().filter(|it| ui.button(it.0).clicked()).last().map(|it| it.1))
        .inner
}

impl Dialog {
    /// Returns the answer, once there is one.
    pub fn show(&mut self, context: &Context, projects: &[Project]) -> Option<Command> {
        let modal = Modal::new(egui::Id::unique(("dialog", std::mem::discriminant(self))))
            .backdrop_color(egui::Color32::from_black_alpha(190))
            .show(context, |ui| {
                ui.set_width(440.0);
                match self {
                    Self::Browse(browser) => browser.show(ui, projects),
                    Self::Unsaved(next) => {
                        ui.heading("Save the changes first?");
                        let all = [
                            ("Save", Command::SaveThen(next.clone())),
                            ("Discard them", Command::Anyway(next.clone())),
                            ("Cancel", Command::Cancel),
                        ];
                        buttons(ui, all)
                    }
                    Self::Conflict(target, paths) => {
                        ui.heading("Replace what is on disk?");
                        ui.label("These have changed on disk, or another level may need them:");
                        paths.iter().for_each(|path| _ = ui.monospace(path.display().to_string()));
                        let replace = Command::Anyway(Box::new(Command::SaveTo(target.clone())));
                        let otherwise = match paths.contains(target) {
                            true => ("Save elsewhere…", Command::SaveAs),
                            false => (
                                "Save only the rest",
                                Command::SaveAround(target.clone(), paths.clone()),
                            ),
                        };
                        buttons(ui, [("Replace", replace), otherwise, ("Cancel", Command::Cancel)])
                    }
                    Self::Recover(leftover) => {
                        ui.heading("Restore unsaved work?");
                        let file = leftover.document.contents.file.as_ref();
                        let level = file.map_or(format!("a new {} level", leftover.game), |it| {
                            it.display().to_string()
                        });
                        ui.label(format!("The editor ended with changes to {level}."));
                        buttons(
                            ui,
                            [
                                ("Restore", Command::Recover(true)),
                                ("Discard it", Command::Recover(false)),
                                ("Ask next time", Command::Cancel),
                            ],
                        )
                    }
                    Self::Failure(text) => {
                        ui.colored_label(WARNING, &**text);
                        buttons(ui, [("OK", Command::Cancel)])
                    }
                }
            });
        modal.inner.or_else(|| {
            context
                .input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape))
                .then_some(Command::Cancel)
        })
    }
}
