//! From a file to a plan. Each prefab is read once, and then copied for each instance.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use linefill_base::check_format;
use linefill_ecs::reflect::{ReflectError, Value};
use linefill_ecs::{Reflect, Registry, World};

use super::entry::{Assets, ENTITY_KEYS, Outcome, Scope, optional, place_named, sorted, text};
use super::plan::{Instance, Plan, Prefab, Source, Thing, part_name};
use super::sketch::Lenience;
use super::spawn::{is_settable, value_outside_levels};
use super::{Contents, FORMAT, Level, LevelFiles, Setting};

// A few lines of prefabs can ask for any number of entities, so these count after expansion.
pub(super) const MOST_ENTITIES: usize = 1 << 18;
const MOST_BYTES: usize = 512 << 20;
const MOST_NESTING: usize = 32;

impl Level {
    /// Reads a level, with its prefabs and assets, for a world that knows its types.
    ///
    /// An error gives the place in the file and what would be right.
    #[doc(hidden)]
    pub fn read(path: &Path, world: &World, files: &mut dyn LevelFiles) -> Outcome<Self> {
        LevelDraft::read(path, world.registry(), files)?.finish(world, files)
    }
}

/// The slow half of [`Level::read`], which needs no world and so suits another thread.
pub struct LevelDraft {
    path: PathBuf,
    registry: Registry,
    plan: Plan,
    prefabs: Vec<Arc<Prefab>>,
    resources: Option<Value>,
}

impl LevelDraft {
    /// Reads a level's entities, with their prefabs and assets.
    pub fn read(path: &Path, registry: Registry, files: &mut dyn LevelFiles) -> Outcome<Self> {
        let contents = files.document(path).map_err(ReflectError::new)?;
        let file = File::check(path, &contents)?;
        let mut known = Known::default();
        let mut reader = Reader::new(path, &registry, files, &mut known);
        let plan = optional(&contents, "entities", |list| {
            list.items().and_then(|_| reader.plan(&file, list, false))
        })?;
        let plan = plan.unwrap_or_default();
        let prefabs = file.prefabs.iter().map(|(name, _)| reader.prefab(&file, name));
        let prefabs = prefabs.collect::<Outcome<_>>()?;
        let resources = contents.get("resources").filter(|all| **all != Value::Null).cloned();
        Ok(Self { path: path.into(), registry, plan, prefabs, resources })
    }

    /// Reads the resources that it sets, over those of the world whose registry it was given.
    pub fn finish(self, world: &World, files: &mut dyn LevelFiles) -> Outcome<Level> {
        let Self { path, registry, plan, prefabs, resources } = self;
        let mut scope = Scope {
            registry: &registry,
            files,
            file: &path,
            names: &plan.names,
            assets: &mut Assets::new(),
            lenience: None,
        };
        let setting = |(name, typed): (&str, &Value)| {
            let settable = registry.resources().iter().filter(|info| is_settable(info));
            if registry.resource(name).is_ok_and(|info| !is_settable(info)) {
                return Err(ReflectError::new("the engine keeps it, so a level cannot set it")
                    .in_field(name));
            } else if settable.clone().all(|info| info.name() != name) {
                return Err(ReflectError::unknown(
                    "resource",
                    name,
                    settable.map(|info| info.name()),
                ));
            }
            let info = *registry.resource(name)?;
            let base = value_outside_levels(world, &info);
            let value = info.complete(base.as_ref(), typed, &mut scope);
            Ok(Setting { info, base, value: value.map_err(|error| error.in_field(name))? })
        };
        let settings = resources.map(|all| sorted(&all)?.into_iter().map(setting).collect());
        let settings =
            settings.transpose().map_err(|error: ReflectError| error.in_field("resources"))?;
        Ok(Level(Arc::new(Contents {
            registry,
            plan,
            prefabs,
            settings: settings.unwrap_or_default(),
        })))
    }
}

pub(super) struct File<'a> {
    path: &'a Path,
    /// In order of name.
    prefabs: Vec<(&'a str, &'a Value)>,
}

impl<'a> File<'a> {
    pub fn check(path: &'a Path, contents: &'a Value) -> Outcome<Self> {
        const KEYS: [&str; 4] = ["format", "resources", "prefabs", "entities"];
        let keys = sorted(contents)?;
        match optional(contents, "format", |format| u32::from_value(format, &mut ()))? {
            Some(format) => check_format(format, FORMAT).map_err(ReflectError::new)?,
            None => {
                return Err(ReflectError::new(format!(
                    "expected a level, which has \"format\": {FORMAT}"
                )));
            }
        }
        if let Some((key, _)) = keys.iter().find(|(key, _)| !KEYS.contains(key)) {
            return Err(ReflectError::unknown("key", key, KEYS));
        }
        Ok(Self { path, prefabs: optional(contents, "prefabs", sorted)?.unwrap_or_default() })
    }
}

/// What reading has found out so far.
#[derive(Default)]
pub(super) struct Known {
    pub prefabs: HashMap<Source, Arc<Prefab>>,
    pub assets: Assets,
    pub lenience: Option<Lenience>,
}

pub(super) struct Reader<'a> {
    registry: &'a Registry,
    files: &'a mut dyn LevelFiles,
    pub known: &'a mut Known,
    /// The level, and the prefabs that are being read inside it and each other.
    open: Vec<Source>,
    bytes: usize,
}

impl<'a> Reader<'a> {
    pub fn new(
        path: &Path,
        registry: &'a Registry,
        files: &'a mut dyn LevelFiles,
        known: &'a mut Known,
    ) -> Self {
        let open = vec![Source { file: path.into(), inline: None }];
        Self { registry, files, known, open, bytes: 0 }
    }

    /// Lays out every entity before it fills in any, so that a name can come before its entity.
    pub fn plan(&mut self, file: &File, list: &Value, is_prefab: bool) -> Outcome<Plan> {
        let entries = list.items().unwrap_or(std::slice::from_ref(list));
        let within = |at| {
            move |error: ReflectError| {
                if list.items().is_ok() { error.in_element(at) } else { error }
            }
        };
        let (mut plan, mut laid_out) = (Plan::default(), Vec::new());
        for (at, entry) in entries.iter().enumerate() {
            laid_out.push((
                plan.things.len(),
                self.lay_out(file, entry, &mut plan).map_err(within(at))?,
            ));
        }
        let adopt = |plan: &mut Plan| {
            plan.things.iter_mut().skip(1).for_each(|part| _ = part.parent.get_or_insert(0))
        };
        if is_prefab {
            adopt(&mut plan);
        }
        for (at, (entry, (first, prefab))) in entries.iter().zip(&laid_out).enumerate() {
            self.fill_in(file, entry, (*first, prefab.as_deref()), &mut plan)
                .map_err(within(at))?;
        }
        if is_prefab {
            if plan.things.first().is_none_or(|root| root.parent.is_some()) {
                return Err(ReflectError::new(
                    "a prefab starts with its root, which has no parent",
                ));
            }
            adopt(&mut plan);
        }
        plan.depths().map_err(|place| {
            let name =
                plan.things[place].name.as_ref().map_or("it".into(), |name| format!("{name:?}"));
            let entry = laid_out.partition_point(|(first, _)| *first <= place) - 1;
            within(entry)(ReflectError::new(format!("{name} is its own parent or ancestor")))
        })?;
        Ok(plan)
    }

    /// Adds an entry's thing, or a copy of each of its prefab's, and returns that prefab.
    fn lay_out(
        &mut self,
        file: &File,
        entry: &Value,
        plan: &mut Plan,
    ) -> Outcome<Option<Arc<Prefab>>> {
        entry.fields()?;
        let name = optional(entry, "name", text)?.filter(|name| !name.is_empty());
        let prefab = optional(entry, "prefab", |name| self.prefab(file, &text(name)?))?;
        let (first, blank) = (plan.things.len(), [Thing::default()]);
        let parts = prefab.as_ref().map_or(&blank[..], |prefab| &prefab.plan.things);
        if first + parts.len() > MOST_ENTITIES {
            return Err(ReflectError::new(format!("a level has at most {MOST_ENTITIES} entities")));
        }
        let names = parts.len() * name.as_ref().map_or(0, String::len);
        self.charge(prefab.as_ref().map_or(0, |prefab| prefab.bytes) + names)?;
        for (at, part) in parts.iter().enumerate() {
            let name = if at == 0 { name.clone() } else { part_name(name.as_deref(), part) };
            if let Some(name) = &name
                && plan.names.insert(name.clone(), first + at).is_some()
            {
                let message = format!("an earlier entity is named {name:?} too");
                return Err(ReflectError::new(message).in_field("name"));
            }
            plan.things.push(Thing { name, ..part.moved(|place| first + place) });
        }
        let members = (first..plan.things.len()).collect();
        plan.instances.extend(prefab.clone().map(|prefab| Instance { prefab, members }));
        Ok(prefab)
    }

    fn fill_in(
        &mut self,
        file: &File,
        entry: &Value,
        (first, prefab): (usize, Option<&Prefab>),
        Plan { things, names, .. }: &mut Plan,
    ) -> Outcome<()> {
        let mut apply = |entry, other_keys: &[&str], thing: &mut Thing| {
            let (registry, before) = (self.registry, thing.bytes());
            let (assets, lenience) = (&mut self.known.assets, self.known.lenience.as_mut());
            Scope { registry, files: self.files, file: file.path, names, assets, lenience }
                .apply(entry, other_keys, thing)?;
            self.charge(thing.bytes().saturating_sub(before))
        };
        apply(entry, &ENTITY_KEYS, &mut things[first])?;
        let overrides = optional(entry, "overrides", |overrides| {
            sorted(overrides)?.into_iter().try_for_each(|(name, entry)| {
                let prefab = prefab.ok_or_else(|| {
                    ReflectError::new("only an entity with a \"prefab\" has parts")
                })?;
                let part = &mut things[first + place_named(&prefab.plan.names, "part", name)?];
                apply(entry, &[], part).map_err(|error| error.in_field(name))
            })
        });
        overrides.map(drop)
    }

    fn charge(&mut self, bytes: usize) -> Outcome<()> {
        self.bytes += bytes;
        let excess =
            || format!("a level takes at most {} MiB with its prefabs expanded", MOST_BYTES >> 20);
        if self.bytes > MOST_BYTES { Err(ReflectError::new(excess())) } else { Ok(()) }
    }

    /// One of the file's own prefabs, or else the file that the name leads to.
    fn prefab(&mut self, file: &File, name: &str) -> Outcome<Arc<Prefab>> {
        let inline = file.prefabs.binary_search_by_key(&name, |(name, _)| name).ok();
        let source = match inline {
            Some(_) => Source { file: file.path.into(), inline: Some(name.into()) },
            None if name.contains('.') => {
                Source { file: self.files.locate(file.path, name), inline: None }
            }
            None => {
                return Err(ReflectError::unknown(
                    "prefab",
                    name,
                    file.prefabs.iter().map(|(name, _)| *name),
                ));
            }
        };
        if let Some(prefab) = self.known.prefabs.get(&source) {
            return Ok(prefab.clone());
        }
        if let Some(start) = self.open.iter().position(|open| *open == source) {
            let cycle: Vec<_> = self.open[start..].iter().chain([&source]).map(label).collect();
            return Err(ReflectError::new(format!(
                "a prefab contains itself: {}",
                cycle.join(" > ")
            )));
        }
        if self.open.len() > MOST_NESTING {
            return Err(ReflectError::new(format!("prefabs nest at most {MOST_NESTING} deep")));
        }
        self.open.push(source.clone());
        let plan = match inline {
            Some(at) => (self.plan(file, file.prefabs[at].1, true)).map_err(|error| {
                ReflectError::new(error.in_field(name).in_field("prefabs").to_string())
            }),
            None => (self.prefab_file(&source.file))
                .map_err(|error| ReflectError::new(format!("{}: {error}", label(&source)))),
        };
        self.open.pop();
        let plan = plan?;
        let bytes = plan.things.iter().map(Thing::bytes).sum();
        let prefab = Arc::new(Prefab { source: source.clone(), plan, bytes });
        self.known.prefabs.insert(source, prefab.clone());
        Ok(prefab)
    }

    fn prefab_file(&mut self, path: &Path) -> Outcome<Plan> {
        let contents = self.files.document(path).map_err(ReflectError::new)?;
        let file = File::check(path, &contents)?;
        if optional(&contents, "resources", sorted)?.is_some_and(|all| !all.is_empty()) {
            return Err(ReflectError::new("a prefab cannot set \"resources\""));
        }
        let plan = optional(&contents, "entities", |list| self.plan(&file, list, true))?;
        plan.ok_or_else(|| ReflectError::new("a prefab needs \"entities\""))
    }
}

fn label(source: &Source) -> String {
    source.inline.as_ref().map_or_else(|| format!("{:?}", source.file), |name| format!("{name:?}"))
}
