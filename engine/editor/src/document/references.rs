//! Finds the texts in a file that are names of entities or paths of files, by the shapes of its types.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use linefill::App;
use linefill::client::workbench::files;
use linefill::ecs::reflect::{Shape, TypeInfo, Value};
use linefill::sim::internal::is_entry_key;
use linefill::sim::{BehaviourTree, PinType, SoundFile, Vocabulary};

use crate::values::Parts;

/// The kind of a reference that is not to a file.
pub const ENTITY: &str = "entity";
const PREFAB: &str = "prefab";

/// Is given a reference's kind and its text, which it may change or make null.
type Visit<'a> = &'a mut dyn FnMut(&'static str, &mut Value);

/// What a game's files can name.
pub struct Types {
    components: HashMap<&'static str, Shape>,
    resources: HashMap<&'static str, Shape>,
    relations: HashMap<&'static str, Shape>,
    pub vocabulary: Vocabulary,
}

fn in_value(value: &mut Value, shape: &Shape, visit: Visit) {
    match shape {
        Shape::Reference(kind) if value.text().is_some() => visit(kind, value),
        Shape::Optional(inner) => in_value(value, &inner(), visit),
        Shape::List(inner) if matches!(value, Value::List(_)) => {
            let inner = inner();
            value.each_mut().iter_mut().for_each(|item| in_value(item, &inner, visit));
        }
        Shape::Tuple(all) => value
            .each_mut()
            .iter_mut()
            .zip(all)
            .for_each(|(item, shape)| in_value(item, &shape(), visit)),
        Shape::Struct(members) | Shape::Enum(members) => {
            for (key, field) in value.pairs_mut() {
                // A blackboard's keys are its own, and any of them may hold an entity.
                let shape =
                    members.iter().find(|it| it.0 == key).map_or(Shape::Opaque, |it| it.1());
                in_value(field, &shape, visit);
            }
        }
        Shape::Opaque => value
            .get_mut(ENTITY)
            .filter(|it| it.text().is_some())
            .into_iter()
            .for_each(|it| visit(ENTITY, it)),
        _ => {}
    }
}

fn parts_of<'a>(
    value: &'a mut Value,
    key: &str,
) -> impl Iterator<Item = &'a mut (String, Value)> + use<'a> {
    value.get_mut(key).into_iter().flat_map(Parts::pairs_mut)
}

impl Types {
    pub fn of(app: &mut App) -> Self {
        fn shapes<T: std::ops::Deref<Target = TypeInfo>>(
            all: &[T],
        ) -> HashMap<&'static str, Shape> {
            all.iter().map(|info| (info.name(), info.shape())).collect()
        }
        let registry = app.world().registry();
        Self {
            components: shapes(registry.components()),
            resources: shapes(registry.resources()),
            relations: shapes(registry.relations()),
            vocabulary: app.assets().vocabulary().clone(),
        }
    }

    /// Visits the references of an entry or an override. A link whose name becomes null is removed.
    pub fn in_entry(&self, entry: &mut Value, visit: Visit) {
        for (key, value) in entry.pairs_mut() {
            match &**key {
                "parent" if value.text().is_some() => visit(ENTITY, value),
                "prefab" if value.text().is_some() => visit(PREFAB, value),
                "overrides" => {
                    value.pairs_mut().iter_mut().for_each(|it| self.in_entry(&mut it.1, visit))
                }
                "relations" => value
                    .pairs_mut()
                    .iter_mut()
                    .for_each(|(name, links)| self.in_links(name, links, visit)),
                key => self
                    .components
                    .get(key)
                    .into_iter()
                    .for_each(|shape| in_value(value, shape, visit)),
            }
        }
    }

    fn in_links(&self, relation: &str, links: &mut Value, visit: Visit) {
        for link in links.each_mut() {
            if let [(target, value)] = link.pairs_mut() {
                self.relations
                    .get(relation)
                    .into_iter()
                    .for_each(|shape| in_value(value, shape, visit));
                let mut name = Value::Text(target.clone());
                visit(ENTITY, &mut name);
                match name {
                    Value::Text(name) => *target = name,
                    _ => *link = Value::Null,
                }
            } else if link.text().is_some() {
                visit(ENTITY, link);
            }
        }
        if links.each().contains(&Value::Null) {
            *links = Value::List(
                links.each().iter().filter(|it| **it != Value::Null).cloned().collect(),
            );
        }
    }

    pub fn in_resources(&self, level: &mut Value, visit: Visit) {
        for (name, value) in parts_of(level, "resources") {
            self.resources.get(&**name).into_iter().for_each(|shape| in_value(value, shape, visit));
        }
    }

    /// Spells anew each path in a level, a script or a tree that lies at `from`. `spell` is given the
    /// typed path and the full one.
    pub fn respell(&self, file: &mut Value, from: &Path, spell: impl Fn(&str, PathBuf) -> String) {
        let inline = Vec::from_iter(parts_of(file, "prefabs").map(|it| it.0.clone()));
        let mut known = HashMap::new();
        let visit: Visit = &mut |kind, value| {
            let Value::Text(typed) = value else { return };
            if kind != ENTITY && (kind != PREFAB || typed.contains('.') && !inline.contains(typed))
            {
                if !known.contains_key(typed) {
                    known.insert(
                        typed.clone(),
                        spell(typed, files::absolute(&files::locate(from, typed))),
                    );
                }
                *typed = known[typed].clone();
            }
        };
        self.in_resources(file, visit);
        for (key, value) in file.pairs_mut() {
            match &**key {
                "entities" => value.each_mut().iter_mut().for_each(|it| self.in_entry(it, visit)),
                "prefabs" => value
                    .pairs_mut()
                    .iter_mut()
                    .flat_map(|it| it.1.each_mut())
                    .for_each(|it| self.in_entry(it, visit)),
                "nodes" => value
                    .pairs_mut()
                    .iter_mut()
                    .for_each(|it| self.in_script_node(&mut it.1, visit)),
                "root" => self.in_tree_node(value, visit),
                "subtrees" => {
                    value.pairs_mut().iter_mut().for_each(|it| self.in_tree_node(&mut it.1, visit))
                }
                _ => {}
            }
        }
    }

    fn in_script_node(&self, node: &mut Value, visit: Visit) {
        let kind = self.vocabulary.nodes().find(|kind| Some(kind.name()) == node.text_at("node"));
        for (pin, ..) in
            kind.iter().flat_map(|kind| kind.inputs()).filter(|it| it.1 == PinType::Sound)
        {
            node.get_mut(pin).into_iter().for_each(|path| visit(SoundFile::KIND, path));
        }
    }

    fn in_tree_node(&self, node: &mut Value, visit: Visit) {
        for (kind, settings) in node.pairs_mut() {
            match self.vocabulary.leaves().find(|leaf| leaf.0 == kind).map(|leaf| leaf.1) {
                Some(Shape::Struct(members)) if settings.text().is_some() => {
                    members.iter().take(1).for_each(|first| in_value(settings, &first.1(), visit));
                }
                Some(shape) => in_value(settings, &shape, visit),
                None if kind == "Subtree" => {
                    if settings
                        .text()
                        .is_some_and(|it| it.contains('#') || it.to_lowercase().ends_with(".json"))
                    {
                        visit(BehaviourTree::KIND, settings);
                    }
                }
                None => {
                    let children =
                        if settings.get("do").is_some() { settings.slot("do") } else { settings };
                    children
                        .each_mut()
                        .iter_mut()
                        .for_each(|child| self.in_tree_node(child, visit));
                }
            }
        }
    }

    pub fn is_unknown(&self, key: &str) -> bool {
        !self.components.contains_key(key) && !is_entry_key(key)
    }

    /// Gives each component and relation of an entry that the game lacks.
    pub fn unknown_in_entry<'a>(&self, entry: &'a Value, found: &mut dyn FnMut(&'a str)) {
        for (key, value) in entry.pairs() {
            let inner = value.pairs().iter();
            match &**key {
                "overrides" => inner.for_each(|it| self.unknown_in_entry(&it.1, found)),
                "relations" => inner
                    .filter(|it| !self.relations.contains_key(&*it.0))
                    .for_each(|it| found(&it.0)),
                key if self.is_unknown(key) => found(key),
                _ => {}
            }
        }
    }

    /// Likewise for a level's prefabs and resources.
    pub fn unknown_in_top<'a>(&self, top: &'a Value, found: &mut dyn FnMut(&'a str)) {
        let all = |key| top.get(key).into_iter().flat_map(Parts::pairs);
        all("prefabs")
            .flat_map(|it| it.1.each())
            .for_each(|entry| self.unknown_in_entry(entry, found));
        all("resources")
            .filter(|it| !self.resources.contains_key(&*it.0))
            .for_each(|it| found(&it.0));
    }

    /// Takes all those out of a level, so that this build can play the rest.
    pub fn strip_unknown(&self, level: &mut Value) {
        keep(level.get_mut("resources"), |name| self.resources.contains_key(name));
        parts_of(level, "prefabs")
            .flat_map(|it| it.1.each_mut())
            .for_each(|it| self.strip_entry(it));
        level
            .get_mut("entities")
            .into_iter()
            .flat_map(Parts::each_mut)
            .for_each(|it| self.strip_entry(it));
    }

    fn strip_entry(&self, entry: &mut Value) {
        keep(Some(entry), |key| !self.is_unknown(key));
        keep(entry.get_mut("relations"), |name| self.relations.contains_key(name));
        if let Some(names) = entry.get_mut("without") {
            let known =
                names.each().iter().filter(|it| it.text().is_some_and(|it| !self.is_unknown(it)));
            *names = Value::List(known.cloned().collect());
        }
        parts_of(entry, "overrides").for_each(|it| self.strip_entry(&mut it.1));
    }
}

fn keep(map: Option<&mut Value>, is_kept: impl Fn(&str) -> bool) {
    if let Some(Value::Map(fields)) = map {
        fields.retain(|it| is_kept(&it.0));
    }
}
