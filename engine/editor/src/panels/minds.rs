//! What the panels of scripts and trees share: which file the selected entity has, and whether it is right.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Ui;
use linefill::client::workbench::files;
use linefill::ecs::reflect::Value;
use linefill::sim::{BehaviourTree, ScriptGraph};

use super::widgets::{WARNING, chooser};
use crate::document::{Key, is_editable};
use crate::library::short_name;
use crate::values::{self, Parts};
use crate::work::{Change, Work};

/// A kind of file that a component names.
#[derive(Clone, Copy)]
pub struct Kind {
    pub kind: &'static str,
    pub component: &'static str,
    pub field: &'static str,
    /// What a new one holds.
    pub blank: &'static str,
}

pub const SCRIPT: Kind = Kind {
    kind: ScriptGraph::KIND,
    component: "Script",
    field: "graph",
    blank: r#"{"format": 1, "nodes": {}}"#,
};
pub const TREE: Kind = Kind {
    kind: BehaviourTree::KIND,
    component: "Brain",
    field: "tree",
    blank: r#"{"format": 1, "root": {"Selector": [{"Wait": 1}]}}"#,
};

/// The file on show.
pub struct Subject {
    pub path: PathBuf,
    pub value: Arc<Value>,
    pub is_editable: bool,
}

#[derive(Default)]
pub struct Heading {
    /// Another file than the entity's own, which that led to.
    pub visited: Option<PathBuf>,
    own: Option<PathBuf>,
    /// What the engine's reader said of a file, at a revision of the document.
    verdict: Option<((PathBuf, u64), Option<String>)>,
}

impl Kind {
    /// Gives the selection a file.
    fn assign(self, path: &Path, work: &mut Work) {
        let Some(info) = work.component_info(self.component) else { return };
        let before = work.selected_value(self.component);
        let mut after = before.clone().unwrap_or_else(values::empty);
        after.set(self.field, Value::Text(files::spell(&work.document.contents.home, path)));
        work.set_component(&info, Change { before, after, fresh: None });
    }

    /// Gives the selection a new file, which is blank or a copy.
    fn create(self, original: Option<&Path>, work: &mut Work) -> Result<(), String> {
        let (mut value, mut stem) = (values::literal(self.blank), self.kind.to_owned());
        if let Some(path) = &original.map(|it| work.document.contents.piece_at(it.into())) {
            work.document.borrow(path, work.scene.app.assets())?;
            value = work
                .document
                .contents
                .get(&Key::File(path.into()))
                .map_or(value, |it| (**it).clone());
            work.scene
                .types
                .respell(&mut value, path, |_, full| full.to_string_lossy().replace('\\', "/"));
            stem = path.file_stem().unwrap_or_default().display().to_string();
        }
        let path = work.document.add_file(&stem, value);
        self.assign(&path, work);
        Ok(())
    }

    /// Has the engine read a file as it now stands.
    fn fault(self, path: &Path, work: &mut Work) -> Option<String> {
        let (contents, assets) = (&work.document.contents, work.scene.app.assets());
        let edited = contents.side_files().filter(|it| is_editable(it.0));
        files::stand_in(
            assets,
            &Vec::from_iter(edited.map(|(path, it)| (path.into(), contents.bytes_of(path, it)))),
        );
        let error = if self.kind == SCRIPT.kind {
            assets.script(path).err()
        } else {
            assets.tree(path).err()
        };
        files::stand_in(assets, &[]);
        error.map(linefill::Error::into_cause)
    }
}

impl Heading {
    /// A line that names the selected entity's file and offers others, with any fault under it. `more` adds
    /// to the line of one that can be edited.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        kind: Kind,
        work: &mut Work,
        is_playing: bool,
        more: impl FnOnce(&mut Ui),
    ) -> Option<Subject> {
        if work.selected().is_none() {
            ui.weak(format!("Select an entity to see its {}.", kind.kind));
            return None;
        }
        let typed = work
            .selected_value(kind.component)
            .and_then(|it| it.text_at(kind.field).map(String::from));
        let own = typed
            .map(|typed| files::absolute(&files::locate(&work.document.contents.home, &typed)));
        if std::mem::replace(&mut self.own, own) != self.own {
            self.visited = None;
        }
        let path =
            self.visited.clone().or(self.own.clone()).map(|it| work.document.contents.piece_at(it));
        let mut fault = path
            .as_ref()
            .and_then(|path| work.document.borrow(path, work.scene.app.assets()).err());
        let subject = path.clone().and_then(|path| {
            let is_editable = !is_playing && is_editable(&path);
            Some(Subject {
                value: work.document.contents.get(&Key::File(path.clone()))?.clone(),
                path,
                is_editable,
            })
        });
        ui.horizontal(|ui| {
            let contents = &work.document.contents;
            ui.strong(path.as_ref().map_or(format!("It has no {} of its own.", kind.kind), |it| {
                files::spell(&contents.target(), &contents.place_of(it))
            }));
            if self.visited.is_some() && ui.button("Back").clicked() {
                self.visited = None;
            }
            if subject.as_ref().is_some_and(|it| it.is_editable) {
                more(ui);
            }
            if is_playing || self.visited.is_some() {
                return;
            }
            let mut original = ui.button(format!("New {}", kind.kind)).clicked().then_some(None);
            if subject.as_ref().is_some_and(|it| !it.is_editable)
                && ui
                    .button("Edit a copy")
                    .on_hover_text("A built-in file cannot be changed")
                    .clicked()
            {
                original = Some(path.clone());
            }
            let offered = |_: &str| {
                work.library.files(kind.kind).map(|it| (short_name(it), it.to_owned())).collect()
            };
            original = original.or(chooser(ui, ["Start from…"; 2], offered).map(Some));
            if let Some(Err(error)) = original.map(|it| kind.create(it.as_deref(), work)) {
                work.complain(error);
            }
        });
        if let Some(Subject { path, .. }) = &subject {
            let key = (path.clone(), work.document.revision);
            self.verdict.take_if(|it| it.0 != key && !work.document.is_changing());
            fault = self.verdict.get_or_insert_with(|| (key, kind.fault(path, work))).1.clone();
        }
        ui.add(
            egui::Label::new(egui::RichText::new(fault.unwrap_or_default()).color(WARNING))
                .truncate(),
        );
        subject
    }
}
