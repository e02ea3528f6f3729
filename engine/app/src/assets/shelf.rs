//! Loaded values of one kind, by number.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) struct Item<T> {
    pub data: Arc<T>,
    /// Absolute or built in. An image that the program made has none.
    pub path: Option<PathBuf>,
    /// Whether the program asked for it, rather than only a level that may be switched.
    pub lasting: bool,
    /// Whether its data only holds the place of what its file will give.
    pub is_awaited: bool,
}

impl<T> Clone for Item<T> {
    fn clone(&self) -> Self {
        Self { data: self.data.clone(), path: self.path.clone(), ..*self }
    }
}

/// A new value takes the lowest number that is free.
pub(crate) struct Shelf<T> {
    items: Vec<Option<Item<T>>>,
    gaps: BTreeSet<u32>,
    by_address: HashMap<usize, u32>,
    by_path: HashMap<PathBuf, u32>,
}

impl<T> Shelf<T> {
    pub fn items(&self) -> &[Option<Item<T>>] {
        &self.items
    }

    pub fn get(&self, number: u32) -> Option<&Item<T>> {
        self.items.get(number as usize)?.as_ref()
    }

    pub fn find(&self, path: &Path) -> Option<(u32, &Item<T>)> {
        let number = *self.by_path.get(path)?;
        Some((number, self.get(number)?))
    }

    /// Gives a number other data.
    pub fn replace(&mut self, number: u32, data: Arc<T>) {
        let Some(item) = &mut self.items[number as usize] else { return };
        self.by_address.remove(&Arc::as_ptr(&item.data).addr());
        self.by_address.insert(Arc::as_ptr(&data).addr(), number);
        (item.data, item.is_awaited) = (data, false);
    }

    /// Whether it holds all that another does, by the same numbers, and has only added to the end.
    #[cfg(feature = "client")]
    pub fn starts_with(&self, other: &Self) -> bool {
        let address = |item: &Option<Item<T>>| item.as_ref().map(|item| Arc::as_ptr(&item.data));
        self.items.iter().take(other.items.len()).map(address).eq(other.items.iter().map(address))
    }

    /// The number of a value that is here already, or else `wanted` if that is free.
    pub fn put(&mut self, item: Item<T>, wanted: Option<u32>) -> u32 {
        let address = Arc::as_ptr(&item.data).addr();
        if let Some(&number) = self.by_address.get(&address) {
            self.items[number as usize].iter_mut().for_each(|old| old.lasting |= item.lasting);
            return number;
        }
        let (end, wanted) =
            (self.items.len() as u32, wanted.filter(|&number| self.get(number).is_none()));
        let number = wanted.or(self.gaps.first().copied()).unwrap_or(end);
        self.gaps.extend(end..number);
        self.gaps.remove(&number);
        self.items.resize_with(end.max(number + 1) as usize, || None);
        self.by_address.insert(address, number);
        self.by_path.extend(item.path.clone().map(|path| (path, number)));
        self.items[number as usize] = Some(item);
        number
    }

    /// Frees each value that is neither lasting nor `used`.
    pub fn release(&mut self, used: impl Fn(u32) -> bool) {
        for (number, place) in (0..).zip(&mut self.items) {
            if let Some(item) = place.take_if(|item| !item.lasting && !used(number)) {
                self.by_address.remove(&Arc::as_ptr(&item.data).addr());
                item.path.iter().for_each(|path| _ = self.by_path.remove(path));
                self.gaps.insert(number);
            }
        }
    }
}

impl<T> Clone for Shelf<T> {
    fn clone(&self) -> Self {
        let Self { items, gaps, by_address, by_path } = self;
        Self {
            items: items.clone(),
            gaps: gaps.clone(),
            by_address: by_address.clone(),
            by_path: by_path.clone(),
        }
    }
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        let (items, gaps, by_address, by_path) = Default::default();
        Self { items, gaps, by_address, by_path }
    }
}
