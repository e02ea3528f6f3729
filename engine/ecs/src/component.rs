//! What a component is, and the description through which untyped code handles one.

use std::mem::MaybeUninit;
use std::ops::{Deref, Range};

use linefill_base::StateHasher;
use linefill_base::lanes::LANES;

use crate::reflect::{References, Reflect, ReflectError, TypeInfo, Value};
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

type Loaded = Result<(), ReflectError>;

/// A component type's entry in a world's [`Registry`](crate::Registry).
#[derive(Clone, Copy)]
pub struct ComponentInfo {
    reflected: TypeInfo,
    pub(crate) index: usize,
    /// The bytes that one row takes in a column.
    pub(crate) size: usize,
    pub(crate) align: usize,
    padding: fn() -> usize,
    pub(crate) in_lanes: bool,
    /// Sends its removal event, if it is tracked.
    pub(crate) announce: Option<fn(&mut World, Entity)>,
    pub(crate) drop: Option<unsafe fn(*mut u8, Range<usize>)>,
    pub(crate) hash: unsafe fn(&Column, usize, &mut StateHasher),
    pub(crate) to_value: unsafe fn(&Column, usize) -> Value,
    pub(crate) duplicate: unsafe fn(&Column, &Column, usize),
    pub(crate) load: unsafe fn(&Column, &[Value], &mut dyn References) -> Loaded,
    insert: fn(&mut World, Entity, &Value) -> Loaded,
}

impl ComponentInfo {
    pub(crate) fn of<T: Component>() -> Self {
        Self {
            reflected: TypeInfo::of::<T>(),
            index: index_of::<T>(),
            size: T::Storage::ROW_BYTES,
            align: align_of::<T>(),
            padding: T::padding,
            in_lanes: T::Storage::IN_LANES,
            announce: if T::Storage::TRACKED { Some(crate::world::announce::<T>) } else { None },
            drop: std::mem::needs_drop::<T>().then_some(drop_rows::<T>),
            hash: hash_rows::<T>,
            to_value: row_value::<T>,
            duplicate: duplicate_rows::<T>,
            load: load_rows::<T>,
            insert: |world, entity, value| {
                T::from_value(value, &mut ()).map(|value| _ = world.insert(entity, value))
            },
        }
    }

    /// The bytes that one entity's value takes.
    pub fn size(&self) -> usize {
        self.size
    }

    /// How many of those bytes are [padding](Reflect::padding). Lanes have none.
    pub fn padding(&self) -> usize {
        if self.in_lanes { 0 } else { (self.padding)() }
    }

    /// Whether it is stored in lanes rather than rows.
    pub fn in_lanes(&self) -> bool {
        self.in_lanes
    }

    /// As [`World::insert`], with the component built from a value.
    pub fn insert(&self, world: &mut World, entity: Entity, value: &Value) -> Loaded {
        (self.insert)(world, entity, value)
    }
}

impl Deref for ComponentInfo {
    type Target = TypeInfo;

    fn deref(&self) -> &TypeInfo {
        &self.reflected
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

/// # Safety
/// `source` holds `len` values of `T` that nothing is writing, and `target` is another column of
/// `T` that has room for them and holds none.
unsafe fn duplicate_rows<T: Component>(source: &Column, target: &Column, len: usize) {
    /// Slices as arguments do not overlap, which lets a loop of plain copies become one.
    #[inline(never)]
    fn each<T: Reflect>(source: &[T], target: &mut [MaybeUninit<T>]) {
        source.iter().zip(target).for_each(|(value, place)| _ = place.write(value.duplicate()));
    }
    let (source, target) = (source.base(), target.base());
    // SAFETY: values in lanes are `Copy` and lie in whole blocks, and any others in a plain array.
    unsafe {
        if T::Storage::IN_LANES {
            source.copy_to_nonoverlapping(
                target,
                len.next_multiple_of(LANES) * T::Storage::ROW_BYTES,
            );
        } else {
            let source = std::slice::from_raw_parts(source.cast::<T>(), len);
            each(source, std::slice::from_raw_parts_mut(target.cast(), len));
        }
    }
}

/// Writes every value, or after an error none.
///
/// # Safety
/// The column is of `T`, has room for the values and holds none.
unsafe fn load_rows<T: Component>(
    column: &Column,
    values: &[Value],
    references: &mut dyn References,
) -> Loaded {
    let build =
        |(row, value)| T::from_value(value, references).map_err(|error| error.in_element(row));
    let values: Vec<T> = values.iter().enumerate().map(build).collect::<Result<_, _>>()?;
    for (row, value) in values.into_iter().enumerate() {
        // SAFETY: the row is within capacity, and its block is opened by its first row.
        unsafe {
            if row.is_multiple_of(LANES) {
                column.open_block(row);
            }
            T::Storage::write(column.base(), row, value);
        }
    }
    Ok(())
}
