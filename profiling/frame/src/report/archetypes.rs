//! Where a world's memory is, table by table.

use linefill_ecs::{TableView, World};
use serde::Serialize;

/// Each row also holds its entity's index.
const INDEX_BYTES: usize = size_of::<u32>();

/// One component of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Column {
    /// The component's name.
    pub name: &'static str,
    /// The bytes of one value.
    pub size: usize,
    /// How many of those are padding.
    pub padding: usize,
}

/// The table of the entities that have one set of components.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Archetype {
    /// Its components, in order of name.
    pub components: Vec<Column>,
    /// How many entities it holds.
    pub rows: usize,
    /// The bytes of those rows, without what they point to.
    pub bytes: u64,
    /// How many of those bytes are padding.
    pub padding_bytes: u64,
    /// The bytes of the rows that it has room for and does not hold.
    pub unused_bytes: u64,
}

impl Archetype {
    pub(super) fn all_of(world: &World) -> Vec<Self> {
        let mut all: Vec<_> =
            world.tables().filter(|table| table.capacity() > 0).map(Self::of).collect();
        all.sort_by_key(|table| std::cmp::Reverse(table.bytes + table.unused_bytes));
        all
    }

    fn of(table: TableView) -> Self {
        let columns = table.components().map(|it| Column {
            name: it.name(),
            size: it.size(),
            padding: it.padding(),
        });
        let (components, rows) = (Vec::from_iter(columns), table.entities().len());
        let row = INDEX_BYTES + components.iter().map(|column| column.size).sum::<usize>();
        Self {
            rows,
            bytes: (rows * row) as u64,
            padding_bytes: components.iter().map(|column| (rows * column.padding) as u64).sum(),
            unused_bytes: ((table.capacity() - rows) * row) as u64,
            components,
        }
    }
}
