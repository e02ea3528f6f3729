//! Entities that are in no world yet, and refer to each other by their places in a list.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use linefill_ecs::Reflect;
use linefill_ecs::reflect::Value;

use super::LevelFiles;
use crate::{
    Angle, Offset2, Offset3, Position2, Position3, PreviousPosition2, PreviousPosition3, Rotation,
    Scale,
};

pub(super) const ENTITY: &str = "entity";
/// A place in a plan passes for an entity's id with this generation, which is a slot's last.
const PLACE: u64 = (u32::MAX as u64) << 32;

pub(super) fn id_of_place(place: usize) -> u64 {
    PLACE | place as u64
}

/// The place that a reference stands for, unless it is to an asset or a real entity.
pub(super) fn place_of(kind: &str, id: u64) -> Option<usize> {
    (kind == ENTITY && id & PLACE == PLACE).then_some((id ^ PLACE) as usize)
}

/// A copy of a value in which each place is replaced by an id.
pub(super) fn with_ids(value: &Value, id_at: impl Fn(usize) -> u64) -> Value {
    let mut value = value.clone();
    value.replace_references(&mut |kind, id| {
        Value::Reference(kind, place_of(kind, id).map_or(id, &id_at))
    });
    value
}

/// One entity. Its values are whole.
#[derive(Clone, Default)]
pub(super) struct Thing {
    pub name: Option<String>,
    pub parent: Option<usize>,
    pub disabled: bool,
    pub tags: BTreeSet<String>,
    pub components: BTreeMap<&'static str, Value>,
    /// Each relation's targets and values.
    pub relations: BTreeMap<&'static str, Vec<(usize, Value)>>,
}

impl Thing {
    /// A nameless copy for another plan, in which what was at each place is at `moved` of it.
    pub fn moved(&self, moved: impl Fn(usize) -> usize) -> Self {
        let value = |value| with_ids(value, |place| id_of_place(moved(place)));
        let relations = self.relations.iter().map(|(&name, links)| {
            (name, links.iter().map(|(target, link)| (moved(*target), value(link))).collect())
        });
        Self {
            name: None,
            parent: self.parent.map(&moved),
            disabled: self.disabled,
            tags: self.tags.clone(),
            components: self.components.iter().map(|(&name, old)| (name, value(old))).collect(),
            relations: relations.collect(),
        }
    }

    pub fn links(&self) -> impl Iterator<Item = &(usize, Value)> {
        self.relations.values().flatten()
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.components.values().chain(self.links().map(|(_, value)| value))
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let texts = self.name.iter().chain(&self.tags).map(|text| size_of::<String>() + text.len());
        let mut bytes = size_of::<Self>() + texts.sum::<usize>();
        for value in self.values() {
            value.visit(&mut |inner| {
                bytes +=
                    size_of::<Value>() + if let Value::Text(text) = inner { text.len() } else { 0 };
            });
        }
        bytes
    }
}

#[derive(Default)]
pub(super) struct Plan {
    pub things: Vec<Thing>,
    pub names: HashMap<String, usize>,
    pub instances: Vec<Instance>,
}

impl Plan {
    /// How many ancestors each thing has, or else a thing that is its own ancestor.
    pub fn depths(&self) -> Result<Vec<usize>, usize> {
        const UNKNOWN: usize = usize::MAX;
        const ON_PATH: usize = usize::MAX - 1;
        let (mut depths, mut path) = (vec![UNKNOWN; self.things.len()], Vec::new());
        for start in 0..depths.len() {
            let mut next = Some(start);
            while let Some(at) = next.filter(|&at| depths[at] == UNKNOWN) {
                depths[at] = ON_PATH;
                path.push(at);
                next = self.things[at].parent;
            }
            let top = match next {
                Some(at) if depths[at] == ON_PATH => return Err(at),
                Some(at) => depths[at] + 1,
                None => 0,
            };
            (top..).zip(path.drain(..).rev()).for_each(|(depth, at)| depths[at] = depth);
        }
        Ok(depths)
    }
}

/// The things of a plan that came from one use of a prefab.
pub(super) struct Instance {
    pub prefab: Arc<Prefab>,
    /// The place of each of the prefab's things. The first is the root.
    pub members: Vec<usize>,
}

/// A plan of one tree, whose root comes first.
pub(super) struct Prefab {
    pub source: Source,
    pub plan: Plan,
    pub bytes: usize,
}

/// A prefab's file, and its name if it is one of that file's `prefabs`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Source {
    pub file: PathBuf,
    pub inline: Option<String>,
}

impl Source {
    /// What the file `from` calls it.
    pub fn spell(&self, from: &Path, files: &dyn LevelFiles) -> String {
        self.inline.clone().unwrap_or_else(|| files.spell(from, &self.file))
    }
}

/// The name of a prefab's part in an instance.
pub(super) fn part_name(root: Option<&str>, part: &Thing) -> Option<String> {
    Some(format!("{}/{}", root?, part.name.as_ref()?))
}

/// Whether spawning a thing writes this component, whatever the file says.
pub(super) fn is_derived(thing: &Thing, component: &str) -> bool {
    let follows = |offset| thing.parent.is_some() && thing.components.contains_key(offset);
    match component {
        PreviousPosition2::NAME | PreviousPosition3::NAME => true,
        _ if follows(Offset2::NAME) => {
            [Position2::NAME, Angle::NAME, Scale::NAME].contains(&component)
        }
        _ if follows(Offset3::NAME) => {
            [Position3::NAME, Rotation::NAME, Scale::NAME].contains(&component)
        }
        _ => false,
    }
}
