//! The whole state as a [`Value`], for a file that another process or a later build can resume.
//!
//! Types go by name and ids by number. Empty tables are listed too, since the order of tables is
//! the order in which queries visit entities.

use std::sync::atomic::Ordering::Relaxed;

use super::{Registry, TableView, World};
use crate::entity::Entities;
use crate::link::Linked;
use crate::reflect::derived::{check_fields, field, map};
use crate::reflect::{References, ReflectError, Shape, Value};
use crate::{Entity, Reflect, ResourceInfo};

type Outcome<T> = Result<T, ReflectError>;

/// Far beyond any real clock, and far enough from the end that one cannot wrap.
const LAST_STAMP: u64 = 1 << 62;

impl World {
    /// All that a [`Snapshot`](super::Snapshot) holds, as far as reflection sees it.
    ///
    /// It fails if it could not be loaded: if two types share a name, or a component is opaque and
    /// has no default.
    pub fn save(&self) -> Outcome<Value> {
        let registry = self.registry();
        let (mut resources, mut absent) = (Vec::new(), Vec::new());
        for info in registry.resources() {
            match info.value(self) {
                Some(value) => {
                    resources.push((registry.resource(info.name())?.name().into(), value))
                }
                None => absent.push(Value::Text(info.name().into())),
            }
        }
        let tables = self.tables().map(|table| save_table(table, &registry));
        let (generations, free) = self.entities.describe();
        Ok(map([
            ("resources", Value::Map(resources)),
            ("absent", Value::List(absent)),
            ("clock", self.clock.load(Relaxed).to_value()),
            ("generations", generations.to_value()),
            ("free", free.to_value()),
            ("tables", Value::List(tables.collect::<Outcome<_>>()?)),
        ]))
    }

    /// Replaces the state with what [`save`](Self::save) gave, or after an error changes nothing.
    ///
    /// A type that is generic, or shares its name with another in the program, must be in the
    /// [`registry`](Self::registry). A registered resource that the saving program did not know stays
    /// as it is. `references` renumbers all ids but entities'.
    pub fn load(&mut self, saved: &Value, references: &mut dyn References) -> Outcome<()> {
        check_fields(saved, &["resources", "absent", "clock", "generations", "free", "tables"])?;
        let (registry, mut loaded) = (self.registry().with_derived(), World::new());
        let clock = read::<u64>(saved, "clock")?.clamp(1, LAST_STAMP);
        *loaded.clock.get_mut() = clock;
        let mut references = Renumbered { references, entities: Vec::new() };
        within(saved, "tables", |tables| {
            tables.items()?.iter().enumerate().try_for_each(|(at, table)| {
                let table = loaded.load_table(table, &registry, clock, &mut references);
                table.map_err(|error| error.in_element(at))
            })
        })?;
        let rows = loaded.tables.iter().map(|table| &table.entities[..]).enumerate();
        let (generations, free): (Vec<_>, Vec<_>) =
            (read(saved, "generations")?, read(saved, "free")?);
        loaded.entities = Entities::assemble(&generations, &free, rows)
            .ok_or_else(|| ReflectError::new("its ids do not agree with its tables"))?;

        references.entities.clear();
        within(saved, "resources", |resources| {
            resources.fields()?.iter().try_for_each(|(name, value)| match registry.resource(name) {
                Ok(info) => (info.insert(&mut loaded, value, &mut references))
                    .map_err(|error| error.in_field(name)),
                // No system here could read them.
                Err(_) if name.starts_with("Events<") || name.starts_with("Locals<") => Ok(()),
                Err(error) => Err(error),
            })
        })?;
        loaded.linked = Linked::of(references.entities.iter().filter(|&&id| loaded.contains(id)));

        let absent: Vec<String> = read(saved, "absent")?;
        self.copy_from(&loaded, |info: &ResourceInfo| {
            let is_new = !absent.iter().any(|name| name == info.name())
                && loaded.resources.stored(info.index).is_none();
            info.declared && is_new || matches!(info.shape(), Shape::Opaque)
        });
        Ok(())
    }

    fn load_table(
        &mut self,
        saved: &Value,
        registry: &Registry,
        clock: u64,
        references: &mut dyn References,
    ) -> Outcome<()> {
        check_fields(saved, &["entities", "disabled", "components", "stamps"])?;
        let (indices, disabled): (Vec<u32>, Vec<usize>) =
            (read(saved, "entities")?, read(saved, "disabled")?);
        let components = within(saved, "components", |columns| {
            columns.fields()?.iter().map(|(name, _)| registry.component(name).copied()).collect()
        });
        let components: Vec<_> = match components {
            Err(_) if indices.is_empty() => return Ok(()),
            components => components?,
        };
        let index = self.tables.with_components(components.clone());
        let table = &mut self.tables[index];
        if table.len() > 0 || disabled.iter().any(|&row| row >= indices.len()) {
            return Err(ReflectError::new("it repeats a table, or disables a row that it lacks"));
        }
        within(saved, "components", |columns| table.load(&indices, columns, references))?;
        disabled.into_iter().for_each(|row| table.marks.set_disabled(row, true));
        // A component that has only since become tracked counts as just added.
        table.marks.add(0..indices.len(), clock);
        within(saved, "stamps", |stamps| {
            for info in components.iter().filter(|info| stamps.get(info.name()).is_some()) {
                let rows: Vec<[u64; 2]> = read(stamps, info.name())?;
                if rows.len() != indices.len() || rows.as_flattened().iter().any(|&at| at > clock) {
                    return Err(ReflectError::new("they do not fit the rows and the clock"));
                }
                table.marks.load(info.index, &rows);
            }
            Ok(())
        })
    }
}

fn save_table(view: TableView<'_>, registry: &Registry) -> Outcome<Value> {
    let (table, rows) = (view.table, 0..view.table.len());
    let (mut components, mut stamps) = (Vec::new(), Vec::new());
    for (column, info) in view.components().enumerate() {
        let (name, values) = (info.name(), view.values(column).collect::<Vec<_>>());
        if let Some(first) = values.first() {
            registry.component(name)?.complete(None, first, &mut ())?;
        }
        components.push((name.into(), Value::List(values)));
        if let Some(known) = table.marks.stamps(info.index) {
            let each = rows.clone().map(|row| known.get(row).to_value());
            stamps.push((name.into(), Value::List(each.collect())));
        }
    }
    let disabled: Vec<_> = rows.filter(|&row| table.marks.is_disabled(row)).collect();
    Ok(map([
        ("entities", table.entities.to_value()),
        ("disabled", disabled.to_value()),
        ("components", Value::Map(components)),
        ("stamps", Value::Map(stamps)),
    ]))
}

fn read<T: Reflect>(map: &Value, name: &str) -> Outcome<T> {
    field(map, name, &mut (), || None)
}

fn within<T>(map: &Value, name: &str, read: impl FnOnce(&Value) -> Outcome<T>) -> Outcome<T> {
    read(map.get(name).unwrap_or(&Value::Null)).map_err(|error| error.in_field(name))
}

/// Takes entities' ids as they are, noting them, and leaves other kinds to the caller.
struct Renumbered<'a> {
    references: &'a mut dyn References,
    entities: Vec<Entity>,
}

impl References for Renumbered<'_> {
    fn resolve(&mut self, kind: &'static str, name: &str) -> Result<u64, String> {
        self.references.resolve(kind, name)
    }

    fn renumber(&mut self, kind: &'static str, id: u64) -> Option<u64> {
        if kind != "entity" {
            return self.references.renumber(kind, id);
        }
        self.entities.push(Entity::from_bits(id)?);
        Some(id)
    }
}
