//! Notices when some [`Scenery`] must be read again, without reading it.

use linefill_base::StateHasher;
use linefill_ecs::query::QueryFilter;
use linefill_ecs::{Changed, Entity, QueryState};

use super::Worlds;
use crate::Scenery;

/// Watches the entities that pass a filter.
pub(super) struct Watch<F: QueryFilter> {
    members: [QueryState<Entity, F>; 2],
    touched: [QueryState<Entity, Changed<Scenery>>; 2],
    /// A hash of which they were when last asked.
    hash: Option<u64>,
}

impl<F: QueryFilter> Default for Watch<F> {
    fn default() -> Self {
        Self {
            members: [QueryState::new(), QueryState::new()],
            touched: Default::default(),
            hash: None,
        }
    }
}

impl<F: QueryFilter> Watch<F> {
    /// Whether this is the first call, or since the last they have changed or any scenery was given again.
    pub fn has_changed(&mut self, worlds: Worlds) -> bool {
        let (mut hasher, mut touched) = (StateHasher::new(), false);
        for ((members, changed), (world, ..)) in
            self.members.iter_mut().zip(&mut self.touched).zip(worlds)
        {
            touched |= !changed.read(world).is_empty();
            for entities in members.read(world).slices() {
                hasher.count(entities.indices().len());
                hasher.bytes(bytemuck::cast_slice(entities.indices()));
            }
        }
        let hash = Some(hasher.finish());
        std::mem::replace(&mut self.hash, hash) != hash || touched
    }
}
