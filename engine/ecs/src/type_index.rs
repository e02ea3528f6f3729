//! Small numbers for types, so that finding a column or a resource is an array look-up.
//!
//! A type gets its number on first use, for the life of the process. The numbers depend on which
//! code ran first, so nothing that a user can observe may be ordered by them.

use std::any::TypeId;
use std::marker::PhantomData;
use std::sync::RwLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rustc_hash::{FxBuildHasher, FxHashMap};

const UNKNOWN: u32 = u32::MAX;

/// Where a derive keeps `T`'s number. Generic types cannot have a static, so they go without.
pub struct IndexCache<T>(AtomicU32, PhantomData<fn(T) -> T>);

impl<T> IndexCache<T> {
    /// A cache that has not been filled.
    #[expect(clippy::new_without_default, reason = "only ever a static")]
    pub const fn new() -> Self {
        Self(AtomicU32::new(UNKNOWN), PhantomData)
    }
}

/// One numbering of types, from zero.
pub(crate) struct TypeIndex(RwLock<FxHashMap<TypeId, u32>>);

impl TypeIndex {
    pub(crate) const fn new() -> Self {
        Self(RwLock::new(FxHashMap::with_hasher(FxBuildHasher)))
    }

    /// `T`'s number. `Role` keeps apart the caches of different numberings.
    #[inline(always)]
    pub(crate) fn of<Role: 'static>(&self, cache: Option<&IndexCache<Role>>) -> usize {
        match cache.map_or(UNKNOWN, |cache| cache.0.load(Relaxed)) {
            UNKNOWN => self.look_up(TypeId::of::<Role>(), cache.map(|cache| &cache.0)),
            index => index as usize,
        }
    }

    #[cold]
    fn look_up(&self, key: TypeId, cache: Option<&AtomicU32>) -> usize {
        let known = self.0.read().expect("never poisoned").get(&key).copied();
        let index = known.unwrap_or_else(|| {
            let mut indices = self.0.write().expect("never poisoned");
            let next = indices.len() as u32;
            *indices.entry(key).or_insert(next)
        });
        if let Some(cache) = cache {
            cache.store(index, Relaxed);
        }
        index as usize
    }
}
