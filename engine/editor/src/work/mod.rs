//! An open level, and the edits that can be made to it. Nothing here knows of widgets.

mod check;
mod clipboard;
mod components;
mod entities;
mod motion;
mod patrols;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use check::Finding;
pub use components::Change;
pub use entities::label;
use linefill::ecs::reflect::Value;
use linefill::prelude::*;
use linefill::sim::internal::Part;
pub use motion::{Grip, Motion};

use crate::Project;
use crate::document::{Document, Id, Key};
use crate::library::Library;
use crate::scene::{Place, Scene};

pub struct Work {
    pub project: Project,
    pub document: Document,
    pub scene: Scene,
    pub library: Library,
    /// The last is the one that the inspector shows.
    pub selection: Vec<Id>,
    /// Which of that one's entities it shows: 0, or a part of its prefab.
    pub part: usize,
    /// What the status line says, and whether that is a failure.
    pub notice: (String, bool),
}

impl Work {
    /// `app` is the project's, for editing.
    pub fn new(project: Project, document: Document, app: App) -> Self {
        let scene = Scene::new(app, &document.contents.home);
        let (library, selection, part, notice) = Default::default();
        let mut work = Self { project, document, scene, library, selection, part, notice };
        work.mirror_all();
        work
    }

    /// Takes the same level, and its history, for one of another game.
    pub fn change_game(&mut self, project: Project, app: App) {
        (self.project, self.scene) = (project, Scene::new(app, &self.document.contents.home));
        self.mirror_all();
    }

    fn mirror_all(&mut self) {
        self.document.touch_all();
        self.sync();
        self.look_around();
    }

    /// Finds the files and prefabs that are at hand.
    pub fn look_around(&mut self) {
        self.library = Library::new(&self.project, &self.document.contents, &mut self.scene);
    }

    /// Brings the scene and the selection up to date with the document.
    pub fn sync(&mut self) {
        let outline = self.scene.outline_revision;
        self.scene.sync(&mut self.document);
        if outline != self.scene.outline_revision {
            self.selection.retain(|&id| self.document.contents.entry(id).is_some());
        }
    }

    pub fn say(&mut self, text: impl ToString) {
        self.notice = (text.to_string(), false);
    }

    pub fn complain(&mut self, text: impl ToString) {
        self.notice = (text.to_string(), true);
    }

    pub fn select(&mut self, ids: impl IntoIterator<Item = Id>) {
        (self.selection, self.part) = (ids.into_iter().collect(), 0);
    }

    pub fn toggle(&mut self, id: Id) {
        match self.selection.iter().position(|&it| it == id) {
            Some(at) => _ = self.selection.remove(at),
            None => self.selection.push(id),
        }
        self.part = 0;
    }

    pub fn selected(&self) -> Option<Id> {
        self.selection.last().copied()
    }

    pub fn undo(&mut self, again: bool) {
        let ids = self.document.undo(again);
        if !ids.is_empty() && !ids.iter().all(|id| self.selection.last() == Some(id)) {
            self.select(ids);
        }
        self.sync();
    }

    pub fn entry(&self, id: Id) -> Option<Arc<Value>> {
        self.document.contents.entry(id).cloned()
    }

    pub fn change(&mut self, id: Id, edit: impl FnOnce(&mut Value)) {
        self.document.change(Key::Entry(id), edit);
    }

    /// One of an entry's entities in full.
    pub fn part_of(&mut self, id: Id, at: usize) -> Option<Part> {
        let entry = self.entry(id)?;
        self.scene.part(&self.document.contents, &entry, at)
    }

    pub fn place_of(&self, id: Id) -> Option<Place> {
        Place::of(self.scene.world(), self.scene.root(id)?)
    }

    /// Whether an entry's root has a component.
    pub fn has<T: Component>(&self, id: Id) -> bool {
        self.scene.root(id).is_some_and(|root| self.scene.world().has::<T>(root))
    }
}
