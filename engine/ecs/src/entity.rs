//! Entity ids, and the slots that say where each entity's row is.
//!
//! An id is a slot's index and generation. Freeing a slot raises its generation, so old ids stop
//! matching; a slot whose generation runs out is never used again.

use std::fmt;
use std::num::NonZeroU32;

use linefill_base::{StateHasher, pages, stream};

/// The id of an entity. It is never given to another entity of the same world.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    index: u32,
    generation: NonZeroU32,
}

const _: () = assert!(size_of::<Option<Entity>>() == 8);

impl Entity {
    /// A small number that no other living entity has. It is reused after a despawn.
    #[inline]
    pub fn index(self) -> u32 {
        self.index
    }

    /// Where its row is. A dead entity may get a table that does not exist.
    #[inline(always)]
    pub(crate) fn last_place(self, slots: &[Slot]) -> Option<Location> {
        let slot = slots.get(self.index as usize)?;
        (slot.generation == self.generation)
            .then_some(Location { table: slot.table as usize, row: slot.row as usize })
    }

    /// The id as one number.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation.get()) << 32 | u64::from(self.index)
    }

    /// Undoes [`to_bits`](Self::to_bits); `None` for a number that no id has.
    #[inline]
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { index: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Marks a free slot's table, and the end of the free list.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Slot {
    generation: NonZeroU32,
    table: u32,
    /// In a free slot, the next free slot.
    row: u32,
}

// With the four-byte index that its table keeps, an entity costs sixteen bytes.
const _: () = assert!(size_of::<Slot>() == 12);

impl Slot {
    #[inline(always)]
    pub(crate) fn entity(&self, index: u32) -> Entity {
        Entity { index, generation: self.generation }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Location {
    pub table: usize,
    pub row: usize,
}

pub(crate) struct Entities {
    slots: Vec<Slot>,
    first_free: u32,
    alive: usize,
}

impl Entities {
    pub fn new() -> Self {
        Self { slots: Vec::new(), first_free: NONE, alive: 0 }
    }

    pub fn len(&self) -> usize {
        self.alive
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    #[inline]
    pub fn allocate(&mut self, table: usize, row: usize) -> Entity {
        let (table, row) = (table as u32, row as u32);
        let index = self.first_free;
        let entity = if let Some(slot) = self.slots.get_mut(index as usize) {
            self.first_free = slot.row;
            (slot.table, slot.row) = (table, row);
            slot.entity(index)
        } else {
            let index = self.first_of_new(1);
            self.slots.push(Slot { generation: NonZeroU32::MIN, table, row });
            Entity { index, generation: NonZeroU32::MIN }
        };
        self.alive += 1;
        entity
    }

    /// Gives ids to `count` rows at the end of a table, whose entity indices are `indices`.
    pub fn allocate_rows(&mut self, table: usize, indices: &mut Vec<u32>, count: usize) {
        let end = indices.len() + count;
        while self.first_free != NONE && indices.len() < end {
            indices.push(self.allocate(table, indices.len()).index);
        }
        let rows = indices.len() as u32..end as u32;
        let first = self.first_of_new(rows.len());
        self.alive += rows.len();
        indices.extend(first..first + rows.len() as u32);
        let table = table as u32;
        self.slots.extend(rows.map(|row| Slot { generation: NonZeroU32::MIN, table, row }));
    }

    /// Makes room for more slots, and returns the index of the first.
    #[inline]
    fn first_of_new(&mut self, count: usize) -> u32 {
        assert!(count < NONE as usize - self.slots.len(), "a world holds under 2^32 entities");
        if count > self.slots.capacity() - self.slots.len() {
            self.slots.reserve(count);
            pages::prefer_large(
                self.slots.as_ptr().cast(),
                self.slots.capacity() * size_of::<Slot>(),
            );
        }
        self.slots.len() as u32
    }

    /// Frees the slot of a living entity.
    #[inline]
    pub fn free(&mut self, index: u32) {
        let slot = &mut self.slots[index as usize];
        self.alive -= 1;
        (slot.table, slot.row) = (NONE, NONE);
        if let Some(next) = slot.generation.checked_add(1) {
            slot.generation = next;
            slot.row = std::mem::replace(&mut self.first_free, index);
        }
    }

    #[inline(always)]
    pub fn locate(&self, entity: Entity) -> Option<Location> {
        entity.last_place(&self.slots).filter(|location| location.table != NONE as usize)
    }

    #[inline(always)]
    pub fn relocate(&mut self, index: u32, table: usize, row: usize) {
        let slot = &mut self.slots[index as usize];
        (slot.table, slot.row) = (table as u32, row as u32);
    }

    /// The living entity that has this index.
    #[inline(always)]
    pub fn at(&self, index: u32) -> Entity {
        self.slots[index as usize].entity(index)
    }

    /// # Safety
    /// There is a slot with this index.
    #[inline(always)]
    pub unsafe fn at_unchecked(&self, index: u32) -> Entity {
        // SAFETY: as the caller promises.
        unsafe { self.slots.get_unchecked(index as usize) }.entity(index)
    }

    /// Starts loading the slot of an entity that will soon be located.
    #[inline(always)]
    pub fn prefetch(&self, entity: Option<&Entity>) {
        if let Some(entity) = entity {
            stream::prefetch(&self.slots, entity.index as usize);
        }
    }

    /// Becomes a copy of another, in the memory that it has.
    pub fn copy_from(&mut self, source: &Self) {
        self.slots.clear();
        self.first_of_new(source.slots.len());
        self.slots.extend_from_slice(&source.slots);
        (self.first_free, self.alive) = (source.first_free, source.alive);
    }

    /// Frees the slot of every living entity, and returns their ids.
    pub fn free_all(&mut self) -> Vec<Entity> {
        let living = (0..).zip(&self.slots).filter(|(_, slot)| slot.table != NONE);
        let living: Vec<_> = living.map(|(index, slot)| slot.entity(index)).collect();
        living.iter().for_each(|entity| self.free(entity.index));
        living
    }

    /// Each slot's generation, and the free slots in the order that they will be used.
    pub fn describe(&self) -> (Vec<u32>, Vec<u32>) {
        let listed = |index: u32| Some(index).filter(|&index| index != NONE);
        let free = std::iter::successors(listed(self.first_free), |&index| {
            listed(self.slots[index as usize].row)
        });
        (self.slots.iter().map(|slot| slot.generation.get()).collect(), free.collect())
    }

    /// Undoes [`describe`](Self::describe), given each table's entity indices too. It is `None`
    /// unless every index is that of a slot and is listed once.
    pub fn assemble<'a>(
        generations: &[u32],
        free: &[u32],
        tables: impl Iterator<Item = (usize, &'a [u32])>,
    ) -> Option<Self> {
        let slot = |&generation| {
            Some(Slot { generation: NonZeroU32::new(generation)?, table: NONE, row: NONE })
        };
        let mut all =
            Self { slots: generations.iter().map(slot).collect::<Option<_>>()?, ..Self::new() };
        let mut unlisted = vec![true; generations.len()];
        let mut claim =
            |index: u32| std::mem::take(unlisted.get_mut(index as usize)?).then_some(index);
        for &index in free.iter().rev() {
            all.slots[claim(index)? as usize].row = std::mem::replace(&mut all.first_free, index);
        }
        for (table, indices) in tables {
            for (row, &index) in indices.iter().enumerate() {
                all.relocate(claim(index)?, table, row);
            }
            all.alive += indices.len();
        }
        Some(all)
    }

    /// Adds all that decides which ids come next.
    pub fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.count(self.slots.len());
        hasher.count(self.first_free as usize);
        for slot in &self.slots {
            let next_free = if slot.table == NONE { slot.row } else { 0 };
            hasher.bytes(&slot.entity(next_free).to_bits().to_le_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_ids_stay_dead_when_a_generation_runs_out() {
        let mut entities = Entities::new();
        let first = entities.allocate(0, 0);
        entities.slots[0].generation = NonZeroU32::MAX;
        let last = entities.at(0);
        entities.free(0);
        let next = entities.allocate(0, 0);
        assert_eq!(next.index(), 1);
        assert!(entities.locate(first).is_none() && entities.locate(last).is_none());
    }
}
