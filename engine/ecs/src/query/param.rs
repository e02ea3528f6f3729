//! The queries that a system or a world holds.
//!
//! Which changes such a query has seen decides what the next tick does, so the world keeps that as
//! a local, where a snapshot finds it.

use std::any::{Any, TypeId, type_name};

use rustc_hash::FxHashMap;

use super::{Query, QueryData, QueryFilter, QueryState, ReadOnlyData, WorldParts};
use crate::system::{Access, Bookmark, Context, Owner, ReadOnlyParam, SystemParam};
use crate::{Local, Reflect, World};

/// The world's clock when a query last ran. Its number depends on the threads, so no local of this
/// type is hashed.
#[derive(Reflect, Default)]
#[reflect(name = "ChangesSeen")]
pub struct Seen(pub(super) u64);

// SAFETY: it declares every component that `Q` and `F` touch, and the rest is a local.
unsafe impl<Q: QueryData + 'static, F: QueryFilter> SystemParam for Query<'_, Q, F> {
    type State = (QueryState<Q, F>, Bookmark<Seen>);
    type Item<'w> = Query<'w, Q, F>;

    fn declare(access: &mut Access) {
        access.query(QueryState::<Q, F>::access());
        if F::BY_ROW {
            Local::<Seen>::declare(access);
        }
    }

    fn prepare((_, seen): &mut Self::State, world: &mut World, owner: &mut Owner<'_>) {
        if F::BY_ROW {
            Local::prepare(seen, world, owner);
        }
    }

    #[inline(always)]
    unsafe fn fetch<'w>(
        (state, seen): &'w mut Self::State,
        context: Context<'w>,
    ) -> Self::Item<'w> {
        // A source world has a clock of its own, and may be restored while the home world is not.
        let at_home = F::BY_ROW && std::ptr::eq(context.world, context.home);
        // SAFETY: the local was prepared, and the caller grants the declared access for `'w`.
        unsafe {
            let seen = at_home.then(|| Local::fetch(seen, context).0);
            state.bind(WorldParts::of(context.world), seen)
        }
    }
}

// SAFETY: `Q` only reads, and so does any filter.
unsafe impl<Q: ReadOnlyData + 'static, F: QueryFilter> ReadOnlyParam for Query<'_, Q, F> {}

/// The state of each type of query that has been asked of a world.
pub(crate) type Cache = FxHashMap<TypeId, Box<dyn Any + Send + Sync>>;

impl World {
    /// The entities that have the components in `Q`. The world caches the query.
    ///
    /// Panics if `Q` asks for one component twice and writes it.
    pub fn query<Q: QueryData + 'static>(&mut self) -> Query<'_, Q> {
        self.query_filtered()
    }

    /// As [`query`](Self::query), narrowed by a filter such as [`With`](crate::With).
    pub fn query_filtered<Q: QueryData + 'static, F: QueryFilter>(&mut self) -> Query<'_, Q, F> {
        let seen = F::BY_ROW.then(|| {
            let mut bookmark = Bookmark::<Seen>::default();
            Local::prepare(&mut bookmark, self, &mut Owner::new(type_name::<(Q, F)>()));
            // SAFETY: it was just prepared, and `&mut self` excludes every other borrow of it.
            unsafe { &mut *bookmark.pointer(self) }
        });
        let tier = self.tier();
        let Self { entities, tables, identity, version, clock, queries, .. } = self;
        let state = queries
            .entry(TypeId::of::<(Q, F)>())
            .or_insert_with(|| Box::new(QueryState::<Q, F>::new()));
        let state: &mut QueryState<Q, F> = state.downcast_mut().expect("keyed by its type");
        let parts =
            WorldParts { entities, tables, identity: *identity, version: *version, clock, tier };
        // SAFETY: `&mut self` excludes every other borrow of the world's components.
        unsafe { state.bind(parts, seen) }
    }
}
