//! What a level holds, for people as text and for scripts through serde.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use linefill_base::printable;
use serde::Serialize;

use super::{Contents, Level, LevelFiles};

/// A [`Level`] in figures, with its prefabs expanded. It serialises with a `kind` of `level`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(tag = "kind", rename = "level")]
#[non_exhaustive]
pub struct LevelSummary {
    /// How many entities it spawns.
    pub entities: usize,
    /// How many of them have a parent.
    pub children: usize,
    /// Their names, in the file's order.
    pub names: Vec<String>,
    /// How many have each component.
    pub components: BTreeMap<String, usize>,
    /// How many have each tag.
    pub tags: BTreeMap<String, usize>,
    /// How many links there are of each relation.
    pub relations: BTreeMap<String, usize>,
    /// How many instances the file makes of each prefab.
    pub prefabs: BTreeMap<String, usize>,
    /// The resources that it sets.
    pub resources: Vec<String>,
    /// The images and models that it uses.
    pub assets: BTreeSet<String>,
    /// Its [refusals](Level::refusals), for whoever has the world to fill in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refusals: Vec<String>,
}

impl Level {
    /// Sums it up, with paths as a file at `path` would give them.
    #[doc(hidden)]
    pub fn summary(&self, path: &Path, files: &dyn LevelFiles) -> LevelSummary {
        fn count(counts: &mut BTreeMap<String, usize>, key: &str, more: usize) {
            *counts.entry(key.into()).or_default() += more;
        }
        let Contents { plan, settings, .. } = &*self.0;
        let (mut summary, mut ids) = (LevelSummary::default(), BTreeSet::new());
        for thing in &plan.things {
            summary.entities += 1;
            summary.children += usize::from(thing.parent.is_some());
            summary.names.extend(thing.name.clone());
            thing.components.keys().for_each(|name| count(&mut summary.components, name, 1));
            thing.tags.iter().for_each(|tag| count(&mut summary.tags, tag, 1));
            thing
                .relations
                .iter()
                .for_each(|(name, links)| count(&mut summary.relations, name, links.len()));
            thing
                .values()
                .for_each(|value| value.references(|kind, id| _ = ids.insert((kind, id))));
        }
        for source in plan.instances.iter().map(|instance| &instance.prefab.source) {
            count(&mut summary.prefabs, &source.spell(path, files), 1);
        }
        for setting in settings {
            summary.resources.push(setting.info.name().into());
            setting.value.references(|kind, id| _ = ids.insert((kind, id)));
        }
        let paths = ids.into_iter().filter_map(|(kind, id)| files.asset_path(kind, id));
        summary.assets = paths.map(|asset| files.spell(path, &asset)).collect();
        summary
    }
}

/// One fact a line, with no line break after the last.
impl fmt::Display for LevelSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_NAMES: usize = 40;
        write!(
            f,
            "level\n  {:<12} {}, of which {} have a parent",
            "entities", self.entities, self.children
        )?;
        let counted = [
            ("component", &self.components),
            ("tag", &self.tags),
            ("relation", &self.relations),
            ("prefab", &self.prefabs),
        ];
        for (label, counts) in counted {
            for (name, count) in counts {
                write!(f, "\n  {label:<12} {:<24} {count}", printable(name))?;
            }
        }
        self.refusals
            .iter()
            .try_for_each(|refusal| write!(f, "\n  {:<12} {refusal}", "refused"))?;
        let listed = (self.resources.iter().map(|name| ("resource", name)))
            .chain(self.assets.iter().map(|path| ("asset", path)))
            .chain(self.names.iter().take(MOST_NAMES).map(|name| ("name", name)));
        for (label, text) in listed {
            write!(f, "\n  {label:<12} {}", printable(text))?;
        }
        match self.names.len().saturating_sub(MOST_NAMES) {
            0 => Ok(()),
            more => write!(f, "\n  {:<12} and {more} more", ""),
        }
    }
}
