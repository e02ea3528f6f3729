//! What every Linefill kernel stands on: a SIMD tier chosen at run time, eight-wide maths that
//! gives the same bits on each tier, cache-aligned buffers, random numbers, hashing, and the
//! probes that profilers listen to.
//!
//! ```
//! use linefill_base::lanes::{F32x8, Simd};
//! use linefill_base::{Tier, dispatch};
//!
//! // Everything under `dispatch!` must be inlined into it to be compiled for the tier.
//! #[inline(always)]
//! fn double<S: Simd>(simd: S, values: &mut [f32; 8]) {
//!     *values = (F32x8::new(simd, *values) * 2.0).to_array();
//! }
//!
//! let mut values = [1.5; 8];
//! dispatch!(Tier::best(), simd => double(simd, &mut values));
//! assert_eq!(values, [3.0; 8]);
//! ```
//!
//! This crate is a part of `linefill`. Depend on that: what it does not re-export may change in any release.
#![deny(unsafe_code)]

mod aligned;
mod format;
mod hash;
pub mod lanes;
pub mod maths;
pub mod pages;
pub mod probe;
mod random;
mod say;
pub mod scatter;
pub mod stream;
mod tier;

pub use aligned::AlignedVec;
pub use format::check_format;
pub use hash::StateHasher;
pub use random::Random;
pub use say::{is_unruly, printable};
pub use tier::{Tier, TierError};
#[doc(hidden)]
pub use tier::{Token, align_stack};
