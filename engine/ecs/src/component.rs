//! What a component is, and the description through which untyped code handles one.

use std::any::type_name;
use std::ops::Range;

use linefill_base::StateHasher;

use crate::reflect::{References, Reflect, ReflectError, Shape, Value};
use crate::storage::{Column, Storage};
use crate::type_index::{IndexCache, TypeIndex};
use crate::{Entity, World};

/// Data that an entity can have. Derive it: see [`macro@crate::Component`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component",
    note = "add `#[derive(Component)]` to `{Self}`"
)]
pub trait Component: Reflect + Send + Sync {
    /// [`Rows`](crate::storage::Rows) or [`Lanes`](crate::storage::Lanes), perhaps inside
    /// [`Tracked`](crate::storage::Tracked).
    type Storage: Storage<Self>;

    #[doc(hidden)]
    #[inline(always)]
    fn component_index() -> Option<&'static IndexCache<(Self,)>> {
        None
    }
}

static COMPONENTS: TypeIndex = TypeIndex::new();

#[inline(always)]
pub(crate) fn index_of<T: Component>() -> usize {
    COMPONENTS.of(T::component_index())
}

type Inserter = fn(&mut World, Entity, &Value, &mut dyn References) -> Result<bool, ReflectError>;

/// A component type's entry in a world's reflection registry.
#[derive(Clone, Copy)]
pub struct ComponentInfo {
    pub(crate) index: usize,
    pub(crate) type_name: &'static str,
    name: &'static str,
    /// The bytes that one row takes in a column.
    pub(crate) size: usize,
    pub(crate) align: usize,
    pub(crate) in_lanes: bool,
    /// Sends its removal event, if it is tracked.
    pub(crate) announce: Option<fn(&mut World, Entity)>,
    shape: fn() -> Shape,
    pub(crate) drop: Option<unsafe fn(*mut u8, Range<usize>)>,
    pub(crate) hash: unsafe fn(&Column, usize, &mut StateHasher),
    pub(crate) to_value: unsafe fn(&Column, usize) -> Value,
    pub(crate) insert: Inserter,
}

impl ComponentInfo {
    /// The description of `T`.
    pub fn of<T: Component>() -> Self {
        Self {
            index: index_of::<T>(),
            type_name: type_name::<T>(),
            name: T::NAME,
            size: T::Storage::ROW_BYTES,
            align: align_of::<T>(),
            in_lanes: T::Storage::IN_LANES,
            announce: if T::Storage::TRACKED { Some(crate::world::announce::<T>) } else { None },
            shape: T::shape,
            drop: std::mem::needs_drop::<T>().then_some(drop_rows::<T>),
            hash: hash_rows::<T>,
            to_value: row_value::<T>,
            insert: |world, entity, value, references| {
                Ok(world.insert(entity, T::from_value(value, references)?))
            },
        }
    }

    /// The name that files, reports and the world's hash know it by.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its fields.
    pub fn shape(&self) -> Shape {
        (self.shape)()
    }

    /// The bytes that one entity's value takes.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether it is stored in lanes rather than rows.
    pub fn in_lanes(&self) -> bool {
        self.in_lanes
    }
}

impl std::fmt::Debug for ComponentInfo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}

/// # Safety
/// `rows` of the column at `base` hold values of `T` that nothing will use again.
unsafe fn drop_rows<T>(base: *mut u8, rows: Range<usize>) {
    // SAFETY: a type that needs dropping is not `Copy`, so it is stored in rows: a plain array.
    unsafe {
        let first = base.cast::<T>().add(rows.start);
        std::ptr::slice_from_raw_parts_mut(first, rows.len()).drop_in_place();
    }
}

/// # Safety
/// The column holds `len` values of `T` that nothing is writing.
unsafe fn hash_rows<T: Component>(column: &Column, len: usize, hasher: &mut StateHasher) {
    for row in 0..len {
        // SAFETY: the row is below `len`.
        unsafe { T::Storage::visit(column.base(), row, |value| value.hash_state(hasher)) };
    }
}

/// # Safety
/// The column's `row` holds a value of `T` that nothing is writing.
unsafe fn row_value<T: Component>(column: &Column, row: usize) -> Value {
    // SAFETY: as the caller promises.
    unsafe { T::Storage::visit(column.base(), row, T::to_value) }
}
