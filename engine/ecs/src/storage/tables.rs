//! A world's tables, and the cached edges that say where adding or removing a bundle leads.
//!
//! Only a restore removes or reorders tables, so an index stays good and a query only has to look
//! at those made since it last ran. Table 0 has no components: spawning is its insert edge.

use std::any::TypeId;
use std::ops::{Deref, DerefMut};

use rustc_hash::FxHashMap;

use super::Table;
use crate::ComponentInfo;
use crate::bundle::{Bundle, components_of};

/// Stands for adding the bundle `B` in an edge's key.
struct Insert<B>(B);
/// Stands for removing it.
struct Remove<B>(B);

pub(crate) struct Tables {
    tables: Vec<Table>,
    by_components: FxHashMap<Box<[usize]>, u32>,
    edges: FxHashMap<(u32, TypeId), u32>,
    /// The edge that was last taken out of each table. Most code repeats one change many times.
    last_edges: Vec<(TypeId, u32)>,
}

impl Tables {
    pub fn new() -> Self {
        let mut tables = Self {
            tables: Vec::new(),
            by_components: FxHashMap::default(),
            edges: FxHashMap::default(),
            last_edges: Vec::new(),
        };
        tables.with_components(Vec::new());
        tables
    }

    /// The table that has the components of table `from` and those of `B`.
    #[inline(always)]
    pub fn after_insert<B: Bundle>(&mut self, from: usize) -> usize {
        self.follow(from, TypeId::of::<Insert<B>>(), |mut components| {
            let added = components_of::<B>();
            components.retain(|old| added.iter().all(|new| new.index != old.index));
            components.extend(added);
            components
        })
    }

    /// The table that has the components of table `from` but none of `B`.
    #[inline(always)]
    pub fn after_remove<B: Bundle>(&mut self, from: usize) -> usize {
        self.follow(from, TypeId::of::<Remove<B>>(), |mut components| {
            let removed = components_of::<B>();
            components.retain(|old| removed.iter().all(|gone| gone.index != old.index));
            components
        })
    }

    #[inline(always)]
    fn follow(&mut self, from: usize, key: TypeId, change: Change) -> usize {
        match self.last_edges[from] {
            (last, to) if last == key => to as usize,
            _ => self.find_edge(from, key, change),
        }
    }

    #[inline(never)]
    fn find_edge(&mut self, from: usize, key: TypeId, change: Change) -> usize {
        let known = self.edges.get(&(from as u32, key)).copied();
        let to = known.unwrap_or_else(|| {
            let components = change(self.tables[from].components().copied().collect());
            let to = self.with_components(components) as u32;
            self.edges.insert((from as u32, key), to);
            to
        });
        self.last_edges[from] = (key, to);
        to as usize
    }

    /// Takes on the sets of components that `source` has, in its order and no others, since that is
    /// the order in which queries visit them. All its tables are empty.
    pub fn match_to(&mut self, source: &Self) {
        let alike = |(ours, theirs): &(&Table, &Table)| {
            ours.components().map(|info| info.index).eq(theirs.components().map(|info| info.index))
        };
        let shared = self.tables.iter().zip(&source.tables).take_while(alike).count();
        if shared < self.tables.len() {
            self.tables.truncate(shared);
            self.by_components.retain(|_, index| (*index as usize) < shared);
            self.edges.clear();
            self.last_edges.truncate(shared);
            self.last_edges.fill((TypeId::of::<Self>(), 0));
        }
        for table in &source.tables[shared..] {
            self.with_components(table.components().copied().collect());
        }
    }

    /// The table for a set of components, made if there is none.
    pub fn with_components(&mut self, components: Vec<ComponentInfo>) -> usize {
        let mut key: Box<[usize]> = components.iter().map(|info| info.index).collect();
        key.sort_unstable();
        *self.by_components.entry(key).or_insert_with(|| {
            self.tables.push(Table::new(components));
            self.last_edges.push((TypeId::of::<Self>(), 0));
            self.tables.len() as u32 - 1
        }) as usize
    }
}

type Change = fn(Vec<ComponentInfo>) -> Vec<ComponentInfo>;

impl Deref for Tables {
    type Target = [Table];

    #[inline(always)]
    fn deref(&self) -> &[Table] {
        &self.tables
    }
}

impl DerefMut for Tables {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Table] {
        &mut self.tables
    }
}
