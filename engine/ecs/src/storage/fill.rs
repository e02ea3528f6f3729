//! Gives an empty table all its rows at once, a column at a time.

use super::{Column, Table};
use crate::reflect::{References, ReflectError, Value};

impl Table {
    /// Takes a copy of each row of a table that has the same components.
    pub(crate) fn copy_from(&mut self, source: &Self) {
        let same = self.components().map(|info| info.index);
        assert!(same.eq(source.components().map(|info| info.index)), "they have the same columns");
        // SAFETY: the columns at one position hold one type, and a user's `&World` has no writer.
        let Ok(()) = unsafe {
            self.fill::<std::convert::Infallible>(&source.entities, |position, column| {
                (column.info.duplicate)(&source.columns[position], column, source.len());
                Ok(())
            })
        };
        self.marks.copy_from(&source.marks);
    }

    /// Takes rows for these entity indices, from a map of each component's name to its values.
    pub(crate) fn load(
        &mut self,
        indices: &[u32],
        columns: &Value,
        references: &mut dyn References,
    ) -> Result<(), ReflectError> {
        let mut load = |column: &Column| {
            let list = columns.get(column.info.name()).unwrap_or(&Value::Null);
            match list.items()? {
                // SAFETY: the function was made for this column's type, and `fill` made room.
                values if values.len() == indices.len() => unsafe {
                    (column.info.load)(column, values, references)
                },
                _ => Err(ReflectError::expected(format_args!("a list of {}", indices.len()), list)),
            }
        };
        // SAFETY: a column's `load` writes every value or none.
        unsafe {
            self.fill(indices, |_, column| {
                load(column).map_err(|error| error.in_field(column.info.name()))
            })
        }
    }

    /// After an error or a panic the table is still empty.
    ///
    /// # Safety
    /// If `write` succeeds, it has written a row of the column at that position for each index.
    unsafe fn fill<E>(
        &mut self,
        indices: &[u32],
        mut write: impl FnMut(usize, &Column) -> Result<(), E>,
    ) -> Result<(), E> {
        /// Columns that hold values while their table has no rows.
        struct Written<'a>(&'a [Column], usize);
        impl Drop for Written<'_> {
            fn drop(&mut self) {
                for column in self.0 {
                    if let Some(drop) = column.info.drop {
                        // SAFETY: the rows were written, and nothing else owns them.
                        unsafe { drop(column.base(), 0..self.1) };
                    }
                }
            }
        }

        assert_eq!(self.len(), 0, "the table is empty");
        // SAFETY: no row is kept.
        unsafe { self.reserve_after(0, indices.len()) };
        let mut written = Written(&[], indices.len());
        for (position, column) in self.columns.iter().enumerate() {
            write(position, column)?;
            written.0 = &self.columns[..=position];
        }
        std::mem::forget(written);
        self.entities.extend_from_slice(indices);
        Ok(())
    }
}
