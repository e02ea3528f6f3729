//! Eight entities at a time.
//!
//! A lane body has to be compiled once for each SIMD tier, and a closure cannot be generic. So
//! [`lanes!`](crate::lanes) writes the body out once per tier, inside one ordinary closure that
//! picks between them for each run of rows.

use std::marker::PhantomData;
use std::ops::Range;

use linefill_base::Tier;
use linefill_base::lanes::{LANES, LaneValue, Simd, Words};

use super::{Query, QueryData, QueryFilter, traced};
use crate::Component;
use crate::storage::{Lanes, Storage, Tracked};

/// Turns a closure over eight entities into the argument of [`Query::lanes`] or
/// [`Query::par_lanes`].
///
/// For a component `Position(Vec3)`, the closure gets a `PositionLanes` whose field is a `Vec3x8`.
/// It also runs on the unused lanes of a table's last block, and what it writes there is discarded,
/// so do not sum across lanes. Mark functions that it calls `#[inline(always)]`.
#[macro_export]
macro_rules! lanes {
    (|$block:pat_param| $body:expr) => {
        |run| {
            $crate::__private::dispatch!($crate::query::LaneRun::tier(&run), simd => {
                $crate::query::LaneRun::for_each(run, simd, #[inline(always)] |$block| $body)
            })
        }
    };
}

/// `&T` or `&mut T` of components that are stored in lanes, or a tuple of them.
///
/// # Safety
/// Only this crate implements it. It touches no more than its [`QueryData`] declares.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be visited in lanes",
    note = "ask only for `&T` and `&mut T` of components marked `#[component(lanes)]`"
)]
pub unsafe trait LaneData: QueryData {
    /// What eight entities give.
    type Block<'a, S: Simd>;
    #[doc(hidden)]
    type Loaded<S: Simd>;

    #[doc(hidden)]
    fn lend<S: Simd>(loaded: &mut Self::Loaded<S>) -> Self::Block<'_, S>;
    /// The columns are current, the block holds a live row, and no other thread writes it.
    #[doc(hidden)]
    unsafe fn load<S: Simd>(simd: S, columns: Self::Columns, block: usize) -> Self::Loaded<S>;
    /// As `load`, and no other thread reads the block. Only `lanes` are changed.
    #[doc(hidden)]
    unsafe fn store<S: Simd>(
        loaded: Self::Loaded<S>,
        columns: Self::Columns,
        block: usize,
        lanes: Range<usize>,
    );
}

/// The layouts that keep blocks of eight. Its supertrait keeps other crates from implementing it.
pub trait InLanes: crate::storage::sealed::Sealed {}

impl InLanes for Lanes {}
impl InLanes for Tracked<Lanes> {}

// SAFETY: it reads its own column only.
unsafe impl<T: Component<Storage: InLanes> + LaneValue> LaneData for &T {
    type Block<'a, S: Simd> = &'a T::Lanes<S>;
    type Loaded<S: Simd> = T::Lanes<S>;

    #[inline(always)]
    fn lend<S: Simd>(loaded: &mut T::Lanes<S>) -> &T::Lanes<S> {
        loaded
    }

    #[inline(always)]
    unsafe fn load<S: Simd>(simd: S, column: Self::Columns, block: usize) -> T::Lanes<S> {
        // SAFETY: a block with a live row is initialised, and nothing is writing it.
        T::load(simd, unsafe { &*Lanes::words::<T>(column.as_ptr(), block..block + 1) })
    }

    #[inline(always)]
    unsafe fn store<S: Simd>(_: T::Lanes<S>, _: Self::Columns, _: usize, _: Range<usize>) {}
}

// SAFETY: it reads and writes its own column only.
unsafe impl<T: Component<Storage: InLanes> + LaneValue> LaneData for &mut T {
    type Block<'a, S: Simd> = &'a mut T::Lanes<S>;
    type Loaded<S: Simd> = T::Lanes<S>;

    #[inline(always)]
    fn lend<S: Simd>(loaded: &mut T::Lanes<S>) -> &mut T::Lanes<S> {
        loaded
    }

    #[inline(always)]
    unsafe fn load<S: Simd>(simd: S, (column, _): Self::Columns, block: usize) -> T::Lanes<S> {
        // SAFETY: the caller's promise is the same.
        unsafe { <&T>::load(simd, column, block) }
    }

    #[inline(always)]
    unsafe fn store<S: Simd>(
        loaded: T::Lanes<S>,
        (column, pen): Self::Columns,
        block: usize,
        lanes: Range<usize>,
    ) {
        // SAFETY: the columns are current.
        unsafe { T::Storage::touch(pen, block * LANES + lanes.start..block * LANES + lanes.end) };
        // SAFETY: the block is initialised, and only this thread uses it.
        let words: &mut [Words] =
            unsafe { &mut *Lanes::words::<T>(column.as_ptr(), block..block + 1) };
        if lanes == (0..LANES) {
            return T::store(loaded, words);
        }
        let old: [T; LANES] = std::array::from_fn(|lane| T::read(words, lane));
        T::store(loaded, words);
        for lane in (0..lanes.start).chain(lanes.end..LANES) {
            old[lane].write(words, lane);
        }
    }
}

macro_rules! tuple_lanes {
    ($($name:ident $index:tt)*) => {
        #[allow(unused, clippy::unused_unit, reason = "the empty tuple")]
        // SAFETY: each element touches only what it declares.
        unsafe impl<$($name: LaneData),*> LaneData for ($($name,)*) {
            type Block<'a, S: Simd> = ($($name::Block<'a, S>,)*);
            type Loaded<S: Simd> = ($($name::Loaded<S>,)*);

            #[inline(always)]
            fn lend<S: Simd>(loaded: &mut Self::Loaded<S>) -> Self::Block<'_, S> {
                ($($name::lend(&mut loaded.$index),)*)
            }

            #[inline(always)]
            unsafe fn load<S: Simd>(simd: S, columns: Self::Columns, block: usize) -> Self::Loaded<S> {
                // SAFETY: the caller's promise covers each element.
                unsafe { ($($name::load(simd, columns.$index, block),)*) }
            }

            #[inline(always)]
            unsafe fn store<S: Simd>(
                loaded: Self::Loaded<S>,
                columns: Self::Columns,
                block: usize,
                lanes: Range<usize>,
            ) {
                // SAFETY: the caller's promise covers each element.
                unsafe { $($name::store(loaded.$index, columns.$index, block, lanes.clone());)* }
            }
        }
    };
}
for_tuples!(tuple_lanes);

/// A run of rows on its way to a [`lanes!`](crate::lanes) body.
pub struct LaneRun<'a, Q: LaneData> {
    columns: Q::Columns,
    rows: Range<usize>,
    tier: Tier,
    borrow: PhantomData<&'a mut ()>,
}

impl<Q: LaneData> LaneRun<'_, Q> {
    #[doc(hidden)]
    #[inline(always)]
    pub fn tier(&self) -> Tier {
        self.tier
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn for_each<S: Simd>(self, simd: S, mut body: impl FnMut(Q::Block<'_, S>)) {
        let rows = self.rows.clone();
        let whole = rows.start.div_ceil(LANES)..rows.end / LANES;
        for block in whole.clone() {
            self.visit(simd, block, 0..LANES, &mut body);
        }
        let (first, last) = (rows.start / LANES, (rows.end - 1) / LANES);
        for block in (first..=last).step_by((last - first).max(1)) {
            if !whole.contains(&block) {
                let row = block * LANES;
                let lanes = rows.start.saturating_sub(row)..(rows.end - row).min(LANES);
                self.visit(simd, block, lanes, &mut body);
            }
        }
    }

    #[inline(always)]
    fn visit<S: Simd>(
        &self,
        simd: S,
        block: usize,
        lanes: Range<usize>,
        body: &mut impl FnMut(Q::Block<'_, S>),
    ) {
        // SAFETY: the block holds a row of this run, which is borrowed for this thread alone.
        let mut loaded = unsafe { Q::load(simd, self.columns, block) };
        body(Q::lend(&mut loaded));
        // SAFETY: as above.
        unsafe { Q::store(loaded, self.columns, block, lanes) };
    }
}

impl<Q: LaneData, F: QueryFilter> Query<'_, Q, F> {
    /// Runs a [`lanes!`](crate::lanes) body over eight entities at a time, on the world's SIMD tier.
    #[inline]
    pub fn lanes(&mut self, mut body: impl FnMut(LaneRun<'_, Q>)) {
        let tier = self.tier();
        traced::rows(&self.state.spans);
        for span in &self.state.spans {
            body(LaneRun { columns: span.columns, rows: span.rows(), tier, borrow: PhantomData });
        }
    }

    /// As [`lanes`](Self::lanes), on all threads.
    #[inline]
    pub fn par_lanes(&mut self, body: impl Fn(LaneRun<'_, Q>) + Sync) {
        let tier = self.tier();
        traced::rows(&self.state.spans);
        self.par_runs(|columns, rows| body(LaneRun { columns, rows, tier, borrow: PhantomData }));
    }
}
