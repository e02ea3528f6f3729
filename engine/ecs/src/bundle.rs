//! Groups of components that are added or removed together.

use crate::component::{Component, ComponentInfo, index_of};
use crate::storage::{Storage, Table};

/// A component, or a tuple of up to twelve bundles. It may not name a component twice.
///
/// # Safety
/// Only this crate implements it. Its methods must agree on the components.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component or a tuple of components",
    note = "add `#[derive(Component)]` to each type that you give to an entity"
)]
pub unsafe trait Bundle: Send + Sync + Sized + 'static {
    /// The bundle's columns in one table; null for those that it lacks.
    #[doc(hidden)]
    type Columns: Copy;
    /// Each of the bundle's components, or none.
    #[doc(hidden)]
    type Loose;

    #[doc(hidden)]
    fn describe(components: &mut Vec<ComponentInfo>);
    #[doc(hidden)]
    fn columns(table: &Table) -> Self::Columns;
    #[doc(hidden)]
    fn is_complete(columns: Self::Columns) -> bool;
    #[doc(hidden)]
    fn any_in(table: &Table) -> bool;
    /// Notes that a row's tracked components were written. The table has every column.
    #[doc(hidden)]
    fn touch(table: &Table, row: usize, now: u64);
    #[doc(hidden)]
    fn assemble(loose: Self::Loose) -> Option<Self>;

    /// Overwrites a row without dropping it. The table has every column, and the row is open.
    #[doc(hidden)]
    unsafe fn write(self, columns: Self::Columns, row: usize);
    /// Moves out the components that the table has. The row is live.
    #[doc(hidden)]
    unsafe fn read(columns: Self::Columns, row: usize) -> Self::Loose;
}

/// Panics if a component is named twice.
pub(crate) fn components_of<B: Bundle>() -> Vec<ComponentInfo> {
    let mut components = Vec::new();
    B::describe(&mut components);
    for (position, info) in components.iter().enumerate() {
        let repeated = components[..position].iter().any(|earlier| earlier.index == info.index);
        assert!(!repeated, "a bundle names the component `{}` twice", info.name());
    }
    components
}

// SAFETY: every method is about `T` alone.
unsafe impl<T: Component> Bundle for T {
    type Columns = *mut u8;
    type Loose = Option<T>;

    fn describe(components: &mut Vec<ComponentInfo>) {
        components.push(ComponentInfo::of::<T>());
    }

    #[inline(always)]
    fn columns(table: &Table) -> *mut u8 {
        table.base_at(index_of::<T>())
    }

    #[inline(always)]
    fn is_complete(column: *mut u8) -> bool {
        !column.is_null()
    }

    #[inline(always)]
    fn any_in(table: &Table) -> bool {
        table.base::<T>().is_some()
    }

    #[inline(always)]
    fn touch(table: &Table, row: usize, now: u64) {
        // SAFETY: the pen was made just now.
        unsafe { T::Storage::touch(T::Storage::pen(table, index_of::<T>(), now), row..row + 1) };
    }

    #[inline(always)]
    fn assemble(loose: Option<T>) -> Option<T> {
        loose
    }

    #[inline(always)]
    unsafe fn write(self, column: *mut u8, row: usize) {
        // SAFETY: the caller promises that the column exists and the row is open.
        unsafe { T::Storage::write(column, row, self) }
    }

    #[inline(always)]
    unsafe fn read(column: *mut u8, row: usize) -> Option<T> {
        // SAFETY: the column exists, and the caller promises that the row is live.
        (!column.is_null()).then(|| unsafe { T::Storage::read(column, row) })
    }
}

macro_rules! tuple_bundle {
    ($($name:ident $index:tt)*) => {
        #[allow(unused, clippy::unused_unit, reason = "the empty tuple")]
        // SAFETY: every method visits each element once.
        unsafe impl<$($name: Bundle),*> Bundle for ($($name,)*) {
            type Columns = ($($name::Columns,)*);
            type Loose = ($($name::Loose,)*);

            fn describe(components: &mut Vec<ComponentInfo>) {
                $($name::describe(components);)*
            }

            #[inline(always)]
            fn columns(table: &Table) -> Self::Columns {
                ($($name::columns(table),)*)
            }

            #[inline(always)]
            fn is_complete(columns: Self::Columns) -> bool {
                true $(&& $name::is_complete(columns.$index))*
            }

            #[inline(always)]
            fn any_in(table: &Table) -> bool {
                false $(|| $name::any_in(table))*
            }

            #[inline(always)]
            fn touch(table: &Table, row: usize, now: u64) {
                $($name::touch(table, row, now);)*
            }

            #[inline(always)]
            fn assemble(loose: Self::Loose) -> Option<Self> {
                Some(($($name::assemble(loose.$index)?,)*))
            }

            #[inline(always)]
            unsafe fn write(self, columns: Self::Columns, row: usize) {
                // SAFETY: the caller's promise covers each element.
                unsafe { $(self.$index.write(columns.$index, row);)* }
            }

            #[inline(always)]
            unsafe fn read(columns: Self::Columns, row: usize) -> Self::Loose {
                // SAFETY: the caller's promise covers each element.
                unsafe { ($($name::read(columns.$index, row),)*) }
            }
        }
    };
}
for_tuples!(tuple_bundle);
