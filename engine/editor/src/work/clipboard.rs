//! Copies entries as the text of a level, with full paths, so that any editor or text editor can paste them.

use std::collections::HashSet;

use linefill::client::workbench::files;
use linefill::ecs::reflect::Value;
use linefill::prelude::*;
use linefill::sim::internal::Sketcher;

use super::entities::{Namer, Renaming};
use super::{Grip, Motion, Work};
use crate::document::ENTITY;
use crate::scene::{Place, remove_place};
use crate::values::{self, Parts};

impl Work {
    /// The selection and all under it. One whose parent is left behind has its place in the world.
    pub fn copy(&self) -> String {
        let (contents, ids) =
            (&self.document.contents, self.scene.with_descendants(&self.selection));
        let (mut entries, mut level) = (Vec::new(), values::literal(r#"{"format": 1}"#));
        for (id, entry) in ids.iter().filter_map(|&id| Some((id, contents.entry(id)?))) {
            let mut entry = (**entry).clone();
            if self.scene.parent(id).is_some_and(|parent| !ids.contains(&parent)) {
                entry.remove("parent");
                let follows =
                    self.scene.root(id).and_then(|root| Place::of_leader(self.scene.world(), root));
                if let Some(place) = follows.and(self.place_of(id)) {
                    remove_place(&mut entry);
                    place.write(&mut entry, None, None);
                }
            }
            entries.push(entry);
        }
        let mut wanted = Vec::from_iter(entries.iter().filter_map(|it| it.text_at("prefab")));
        while let Some(name) = wanted.pop() {
            let is_new = level.get("prefabs").is_none_or(|all| all.get(name).is_none());
            if let Some(prefab) =
                contents.top().get("prefabs").and_then(|all| all.get(name)).filter(|_| is_new)
            {
                wanted.extend(prefab.each().iter().filter_map(|it| it.text_at("prefab")));
                level.slot("prefabs").set(name, prefab.clone());
            }
        }
        level.set("entities", Value::List(entries));
        self.scene.types.respell(&mut level, &contents.home, |_, full| {
            contents.place_of(&full).to_string_lossy().replace('\\', "/")
        });
        files::pretty(&level)
    }

    /// Adds the entries of a level's text where they were, and selects them.
    pub fn paste(&mut self, text: &str) {
        let read =
            values::parse(text.as_bytes()).ok().filter(|it| Sketcher::check_format(it).is_ok());
        let Some(mut level) = read.filter(|it| matches!(it.get("entities"), Some(Value::List(_))))
        else {
            return self.complain("The clipboard holds no entities");
        };
        let contents = &self.document.contents;
        self.scene.types.respell(&mut level, &contents.home, |_, full| {
            files::spell(&contents.home, &contents.piece_at(full))
        });
        let entries = level.remove("entities").map_or(Vec::new(), |it| it.each().to_vec());
        entries.iter().for_each(|it| {
            self.bring_prefabs(it, &|_, name| level.get("prefabs")?.get(name).cloned())
        });
        self.add_copies(entries);
    }

    /// Adds a copy of the selection under the same parents, shifted, and selects it.
    pub fn duplicate(&mut self, shift: Vec3) {
        let ids = self.scene.with_descendants(&self.selection);
        if self
            .add_copies(ids.into_iter().filter_map(|id| Some((*self.entry(id)?).clone())).collect())
        {
            Grip::on(self).apply(self, Motion::Shift(shift));
        }
    }

    /// Those whose names are taken get others, and refer to each other by those. A name that is neither
    /// theirs nor the level's is emptied. Returns whether there is room for them.
    fn add_copies(&mut self, mut entries: Vec<Value>) -> bool {
        if self.scene.world().len() + entries.len() > Sketcher::MOST_ENTITIES {
            self.complain(format!("A level has at most {} entities", Sketcher::MOST_ENTITIES));
            return false;
        }
        let names =
            Vec::from_iter(entries.iter().filter_map(|it| it.text_at("name")).map(String::from));
        let (own, mut namer, mut renaming) = (
            HashSet::<&str>::from_iter(names.iter().map(|it| &**it)),
            Namer::default(),
            Renaming::default(),
        );
        for name in names.iter().filter(|name| self.scene.find(name).is_some()) {
            let new = namer.like(name, |it| own.contains(it) || self.scene.find(it).is_some());
            renaming.0.insert(name.clone(), Some(new));
        }
        for entry in &mut entries {
            entry.get_mut("name").into_iter().for_each(|name| renaming.apply(ENTITY, name));
            self.scene.types.in_entry(entry, &mut |kind, reference| {
                let Some(name) = reference.text().filter(|_| kind == ENTITY) else { return };
                let is_own = own.contains(name)
                    || name.match_indices('/').any(|it| own.contains(&name[..it.0]));
                match is_own || self.scene.find(name).is_some() {
                    true => renaming.apply(kind, reference),
                    false => *reference = Value::Null,
                }
            });
        }
        let ids = Vec::from_iter(entries.into_iter().map(|entry| self.document.add(entry)));
        self.sync();
        let first = ids.first().copied();
        let tops = Vec::from_iter(ids.into_iter().filter(|&id| self.scene.parent(id) < first));
        self.select(tops);
        true
    }
}
