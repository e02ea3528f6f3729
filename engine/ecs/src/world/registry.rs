//! Components by name and as [`Value`]s, for tools that do not know their types.

use super::World;
use crate::reflect::{References, ReflectError, Value};
use crate::{Component, ComponentInfo, Entity};

impl World {
    /// Makes a component known by name before any entity has had it. Using one registers it too.
    pub fn register<T: Component>(&mut self) -> &mut Self {
        self.registered.push(ComponentInfo::of::<T>());
        self
    }

    /// Every component type that has been used or registered, in order of name.
    pub fn registry(&self) -> Vec<ComponentInfo> {
        let used = self.tables.iter().flat_map(|table| table.components());
        let mut all: Vec<_> = used.chain(&self.registered).copied().collect();
        all.sort_by_key(|info| (info.name(), info.type_name));
        all.dedup_by_key(|info| info.index);
        all
    }

    /// Each of an entity's components with its value, in order of name; none if it is dead.
    pub fn values(&self, entity: Entity) -> impl Iterator<Item = (&ComponentInfo, Value)> {
        self.entities.locate(entity).into_iter().flat_map(|location| {
            self.tables[location.table].columns().iter().map(move |column| {
                // SAFETY: the row is live, the function was made for this column's type, and
                // nothing writes while a user holds `&World`.
                (&*column.info, unsafe { (column.info.to_value)(column, location.row) })
            })
        })
    }

    /// As [`insert`](Self::insert), with the component built from a value.
    pub fn insert_value(
        &mut self,
        entity: Entity,
        component: &ComponentInfo,
        value: &Value,
        references: &mut dyn References,
    ) -> Result<bool, ReflectError> {
        (component.insert)(self, entity, value, references)
            .map_err(|error| error.in_field(component.name()))
    }
}
