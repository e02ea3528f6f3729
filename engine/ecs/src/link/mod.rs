//! What ties entities to each other and to names: parents, typed relations, names and tags.
//!
//! Links are kept beside the tables, in resources, so making one moves no row and splits no table.
//! One bit for each entity says whether it has ever had any, and only then does its death cost a
//! look at them.

mod hierarchy;
mod names;
mod relation;

pub use hierarchy::{Hierarchy, ParentError};
pub use names::Names;
pub use relation::{RelationInfo, Relations};

use crate::resource::Slot;
use crate::{Entity, Resource, World};

#[derive(Default)]
pub(crate) struct Linked {
    /// A bit for each entity index. Those past its end have no links.
    bits: Vec<u64>,
    /// The linked entities that the present despawn has ended.
    pub dead: Vec<Entity>,
}

impl Linked {
    pub fn of<'a>(entities: impl Iterator<Item = &'a Entity>) -> Self {
        let mut linked = Self::default();
        entities.for_each(|&entity| linked.insert(entity));
        linked
    }

    fn insert(&mut self, entity: Entity) {
        let word = entity.index() as usize / 64;
        self.bits.resize(self.bits.len().max(word + 1), 0);
        self.bits[word] |= 1 << (entity.index() % 64);
    }

    #[inline(always)]
    pub fn contains(&self, index: u32) -> bool {
        self.bits.get(index as usize / 64).is_some_and(|bits| bits >> (index % 64) & 1 != 0)
    }

    #[inline(always)]
    pub fn note_death(&mut self, entity: Entity) {
        if self.contains(entity.index()) {
            self.bits[entity.index() as usize / 64] ^= 1 << (entity.index() % 64);
            self.dead.push(entity);
        }
    }

    pub fn copy_from(&mut self, source: &Self) {
        self.bits.clone_from(&source.bits);
    }
}

impl World {
    /// The resource in which to link these entities, if all are alive.
    fn links_for<T: Resource + Default>(&mut self, entities: &[Entity]) -> Option<&mut T> {
        if !entities.iter().all(|&entity| self.contains(entity)) {
            return None;
        }
        entities.iter().for_each(|&entity| self.linked.insert(entity));
        Some(Slot::default().or_default(self))
    }
}
