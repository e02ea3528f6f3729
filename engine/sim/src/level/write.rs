//! From a plan to the shortest file that gives it, with its keys in one fixed order.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::path::Path;

use linefill_ecs::reflect::{ReflectError, TypeInfo, Value};
use linefill_ecs::{Reflect, Registry};

use super::capture::Numbers;
use super::entry::Outcome;
use super::plan::{Instance, Plan, Thing, is_derived, part_name, place_of};
use super::prune::pruned;
use super::{Contents, FORMAT, Level, LevelFiles, Setting};

type Fields = Vec<(String, Value)>;

impl Level {
    /// What a file at `path` would hold. Reading that and writing it again gives the same value.
    ///
    /// An entity that is referred to and has no name gets one. An instance is written out in full if
    /// overrides cannot say how it differs. It fails on an asset that came from no file.
    #[doc(hidden)]
    pub fn to_value(&self, path: &Path, files: &dyn LevelFiles) -> Outcome<Value> {
        let Contents { registry, plan, prefabs, settings } = &*self.0;
        let (mut waiting, mut seen) = (vec![plan], HashSet::new());
        while let Some(plan) = waiting.pop() {
            for Instance { prefab, .. } in
                plan.instances.iter().filter(|used| seen.insert(&used.prefab.source))
            {
                if prefab.source.inline.is_none()
                    && files.spell(path, &prefab.source.file) == files.spell(path, path)
                {
                    return Err(ReflectError::new(
                        "the level uses that file as a prefab, so choose another to write",
                    ));
                }
                waiting.push(&prefab.plan);
            }
        }
        let writer = |plan, is_prefab| Writer::new(registry, (files, path), plan, is_prefab);
        let mut top = vec![("format".into(), FORMAT.to_value())];
        let (mut level, mut resources) = (writer(plan, false), Fields::new());
        level.keep_instances(settings);
        for setting in settings {
            let value = level.shortest(&setting.info, setting.base.as_ref(), &setting.value)?;
            resources.push((setting.info.name().into(), value));
        }
        push_unless_empty(&mut top, "resources", resources);
        let prefabs = prefabs.iter().map(|prefab| {
            let mut writer = writer(&prefab.plan, true);
            writer.keep_instances(&[]);
            let entries =
                <[_; 1]>::try_from(writer.entries()?).map_or_else(Value::List, |[only]| only);
            Ok((prefab.source.inline.clone().unwrap_or_default(), entries))
        });
        push_unless_empty(&mut top, "prefabs", prefabs.collect::<Outcome<_>>()?);
        top.push(("entities".into(), Value::List(level.entries()?)));
        Ok(Value::Map(top))
    }
}

fn push_unless_empty(fields: &mut Fields, key: &str, inner: Fields) {
    if !inner.is_empty() {
        fields.push((key.into(), Value::Map(inner)));
    }
}

fn typed_components(thing: &Thing) -> impl Iterator<Item = (&'static str, &Value)> {
    thing
        .components
        .iter()
        .map(|(&name, value)| (name, value))
        .filter(|(name, _)| !is_derived(thing, name))
}

/// Unlike `==`, it holds NaN to be itself.
pub(super) fn same<T: PartialEq + Debug>(a: &T, b: &T) -> bool {
    #[expect(clippy::eq_op, reason = "only a value that holds NaN differs from itself")]
    let holds_nan = || a != a;
    a == b || holds_nan() && format!("{a:?}") == format!("{b:?}")
}

fn is_alike(a: &Thing, b: &Thing) -> bool {
    let [ours, theirs] = [a, b].map(|thing| typed_components(thing).collect::<Vec<_>>());
    (a.parent, a.disabled, &a.tags) == (b.parent, b.disabled, &b.tags)
        && same(&ours, &theirs)
        && same(&a.relations, &b.relations)
}

struct Writer<'a> {
    registry: &'a Registry,
    files: &'a dyn LevelFiles,
    path: &'a Path,
    plan: &'a Plan,
    is_prefab: bool,
    /// For each thing, the instance that it is written as a member of, and which member.
    membership: Vec<Option<(&'a Instance, usize)>>,
    names: Vec<Option<String>>,
    numbers: Numbers<'a>,
    assets: HashMap<(&'static str, u64), Option<String>>,
}

impl<'a> Writer<'a> {
    fn new(
        registry: &'a Registry,
        (files, path): (&'a dyn LevelFiles, &'a Path),
        plan: &'a Plan,
        is_prefab: bool,
    ) -> Self {
        let names = plan.things.iter().map(|thing| thing.name.clone()).collect();
        let numbers = Numbers::of(plan.names.keys().map(String::as_str));
        let membership = vec![None; plan.things.len()];
        Self {
            registry,
            files,
            path,
            plan,
            is_prefab,
            membership,
            names,
            numbers,
            assets: HashMap::new(),
        }
    }

    /// Finds the instances that can be written as such. A part that has no name in its prefab cannot
    /// be overridden or referred to, and no part can be renamed.
    fn keep_instances(&mut self, settings: &[Setting]) {
        let Plan { things, instances, .. } = self.plan;
        let mut parents: Vec<_> = things.iter().map(|thing| thing.parent).collect();
        for Instance { prefab, members } in instances {
            for (part, &place) in prefab.plan.things.iter().zip(members) {
                parents[place].take_if(|parent| part.parent.map(|at| members[at]) == Some(*parent));
            }
        }
        let targets = things.iter().flat_map(Thing::links).map(|(target, _)| *target);
        let mut referred_to: HashSet<_> = parents.into_iter().flatten().chain(targets).collect();
        for value in things
            .iter()
            .flat_map(Thing::values)
            .chain(settings.iter().map(|setting| &setting.value))
        {
            value.references(|kind, id| referred_to.extend(place_of(kind, id)));
        }
        for instance @ Instance { prefab, members } in instances {
            let fits = |(part, &place): (&Thing, &usize)| {
                let is_untouched = || {
                    !referred_to.contains(&place)
                        && is_alike(&part.moved(|at| members[at]), &things[place])
                };
                things[place].name == part_name(things[members[0]].name.as_deref(), part)
                    && (part.name.is_some() || is_untouched())
            };
            if prefab.plan.things.iter().zip(members).skip(1).all(fits) {
                (0..)
                    .zip(members)
                    .for_each(|(at, &place)| self.membership[place] = Some((instance, at)));
            }
        }
    }

    fn entries(mut self) -> Outcome<Vec<Value>> {
        let mut entries = Vec::new();
        for (place, thing) in self.plan.things.iter().enumerate() {
            match self.membership[place] {
                None => entries.push((place, self.changes(&Thing::default(), thing)?)),
                Some((instance, 0)) => entries.push((place, self.instance(instance)?)),
                Some(_) => {}
            }
        }
        // Only now is it known which of them need a name.
        let named = |(place, fields): (usize, Fields)| {
            let name = self.names[place].take().map(|name| ("name".into(), Value::Text(name)));
            Value::Map(name.into_iter().chain(fields).collect())
        };
        Ok(entries.into_iter().map(named).collect())
    }

    fn instance(&mut self, Instance { prefab, members }: &Instance) -> Outcome<Fields> {
        let name = prefab.source.spell(self.path, self.files);
        let (mut fields, mut overrides) =
            (vec![("prefab".into(), Value::Text(name))], Fields::new());
        for (part, &place) in prefab.plan.things.iter().zip(members) {
            let changes = self.changes(&part.moved(|at| members[at]), &self.plan.things[place])?;
            match &part.name {
                Some(name) if place != members[0] => {
                    push_unless_empty(&mut overrides, name, changes)
                }
                _ => fields.extend(changes),
            }
        }
        push_unless_empty(&mut fields, "overrides", overrides);
        Ok(fields)
    }

    /// What an entry has to say to turn `base` into `thing`.
    fn changes(&mut self, base: &Thing, thing: &Thing) -> Outcome<Fields> {
        let mut fields = Fields::new();
        let parent = thing.parent.filter(|&parent| parent != 0 || !self.is_prefab);
        if thing.parent != base.parent && parent != base.parent {
            fields.push((
                "parent".into(),
                parent.map_or(Value::Null, |parent| Value::Text(self.name(parent))),
            ));
        }
        if thing.disabled != base.disabled {
            fields.push(("enabled".into(), Value::Bool(!thing.disabled)));
        }
        if thing.tags != base.tags {
            fields.push((
                "tags".into(),
                Value::List(thing.tags.iter().map(String::to_value).collect()),
            ));
        }
        for (name, value) in typed_components(thing) {
            let old = base.components.get(name);
            if !old.is_some_and(|old| same(old, value)) {
                fields.push((
                    name.into(),
                    self.shortest(self.registry.component(name)?, old, value)?,
                ));
            }
        }
        let lost = base
            .components
            .keys()
            .filter(|name| !thing.components.contains_key(*name) && !is_derived(thing, name));
        let lost: Vec<_> = lost.map(|&name| Value::Text(name.into())).collect();
        fields.extend((!lost.is_empty()).then(|| ("without".into(), Value::List(lost))));

        let mut relations = Fields::new();
        for info in self.registry.relations() {
            let [old, links] = [base, thing].map(|thing| thing.relations.get(info.name()));
            if !same(&old, &links) {
                let links = links.into_iter().flatten().map(|(target, value)| {
                    Ok(match (self.name(*target), self.shortest(info, None, value)?) {
                        (name, Value::Map(fields)) if fields.is_empty() => Value::Text(name),
                        link => Value::Map(vec![link]),
                    })
                });
                relations.push((info.name().into(), Value::List(links.collect::<Outcome<_>>()?)));
            }
        }
        push_unless_empty(&mut fields, "relations", relations);
        Ok(fields)
    }

    /// A value without the fields that `base` or a default would give it, and with names for ids.
    fn shortest(&mut self, info: &TypeInfo, base: Option<&Value>, value: &Value) -> Outcome<Value> {
        let mut typed = pruned(value, |typed| {
            info.complete(base, typed, &mut ()).is_ok_and(|whole| same(&whole, value))
        });
        let mut unnamed = None;
        typed.replace_references(&mut |kind, id| {
            let name = match place_of(kind, id) {
                Some(place) => Some(self.name(place)),
                None => {
                    let spell =
                        || Some(self.files.spell(self.path, &self.files.asset_path(kind, id)?));
                    self.assets.entry((kind, id)).or_insert_with(spell).clone()
                }
            };
            if name.is_none() {
                unnamed = Some(kind);
            }
            name.map_or(Value::Null, Value::Text)
        });
        let refusal = |kind| {
            ReflectError::new(format!("its {kind} came from no file, so a level cannot name it"))
        };
        unnamed.map_or(Ok(typed), |kind| Err(refusal(kind).in_field(info.name())))
    }

    fn name(&mut self, place: usize) -> String {
        if let Some((Instance { prefab, members }, at @ 1..)) = self.membership[place] {
            let root = self.name(members[0]);
            return part_name(Some(&root), &prefab.plan.things[at]).unwrap_or_default();
        }
        self.names[place].get_or_insert_with(|| self.numbers.after("entity", 0)).clone()
    }
}
