//! Which vector unit the kernels run on.
//!
//! A [`Tier`] can only be made on a CPU that has it, so holding one is the proof that makes
//! dispatch safe. It is passed by value rather than kept in a global, so that one process can run
//! several tiers side by side.

use std::fmt;
use std::str::FromStr;

use fearless_simd::{Fallback, Level};

/// A SIMD instruction set that this CPU can run.
#[derive(Clone, Copy)]
pub struct Tier(Token);

/// The proof of support inside a [`Tier`], for [`dispatch!`](crate::dispatch) to match on.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Token {
    Scalar(Fallback),
    #[cfg(target_arch = "x86_64")]
    Sse42(fearless_simd::Sse4_2),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
}

const NAMES: [&str; 5] = ["scalar", "sse4.2", "avx2", "avx512", "neon"];

impl Tier {
    /// Plain Rust on arrays of eight, which runs anywhere.
    pub const SCALAR: Self = Self(Token::Scalar(Fallback::new()));

    /// Every tier that this CPU can run, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let level = Level::new();
        #[cfg(target_arch = "x86_64")]
        let wide = [
            level.as_sse4_2().map(Token::Sse42),
            level.as_avx2().map(Token::Avx2),
            level.as_avx512().map(Token::Avx512),
        ];
        #[cfg(target_arch = "aarch64")]
        let wide = [level.as_neon().map(Token::Neon)];
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let wide = [None; 0];
        std::iter::once(Self::SCALAR).chain(wide.into_iter().flatten().map(Self))
    }

    /// The widest tier that this CPU can run.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::SCALAR)
    }

    /// The name that [`FromStr`] reads: `scalar`, `sse4.2`, `avx2`, `avx512` or `neon`.
    pub fn name(self) -> &'static str {
        match self.0 {
            Token::Scalar(_) => "scalar",
            #[cfg(target_arch = "x86_64")]
            Token::Sse42(_) => "sse4.2",
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Token::Neon(_) => "neon",
        }
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn token(self) -> Token {
        self.0
    }
}

impl Default for Tier {
    fn default() -> Self {
        Self::best()
    }
}

impl PartialEq for Tier {
    fn eq(&self, other: &Self) -> bool {
        std::mem::discriminant(&self.0) == std::mem::discriminant(&other.0)
    }
}

impl Eq for Tier {}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Tier {
    type Err = TierError;

    /// Reads a tier's [name](Tier::name), or `auto` for the [best](Tier::best).
    fn from_str(name: &str) -> Result<Self, TierError> {
        if name.eq_ignore_ascii_case("auto") {
            return Ok(Self::best());
        }
        Self::available()
            .find(|tier| tier.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| TierError(name.to_ascii_lowercase()))
    }
}

/// A name that is no tier, or a tier that this CPU lacks.
#[derive(Debug, Clone)]
pub struct TierError(String);

impl fmt::Display for TierError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if NAMES.contains(&self.0.as_str()) {
            write!(f, "this CPU cannot run {}", self.0)?;
        } else {
            write!(f, "{:?} is not a SIMD tier", self.0)?;
        }
        write!(f, "; choose from auto")?;
        Tier::available().try_for_each(|tier| write!(f, ", {tier}"))
    }
}

impl std::error::Error for TierError {}

/// Makes the calling function keep its spilled vectors on whole cache lines. Otherwise the compiler
/// leaves them wherever the stack happens to lie, which can slow a kernel by a tenth for the life
/// of a process, or by far more if one straddles two pages.
#[doc(hidden)]
#[inline(always)]
pub fn align_stack() {
    #[repr(align(64))]
    struct Line(#[expect(dead_code, reason = "only its address matters")] u8);
    let mut line = Line(0);
    std::hint::black_box(&mut line);
}

/// Compiles an expression once for each SIMD tier and runs the copy for the given [`Tier`].
///
/// Only code that is inlined into the expression gets the tier's instructions, so mark the
/// functions and closures under it `#[inline(always)]`. A closure handed to another thread needs a
/// `dispatch!` of its own. See the [crate's example](crate).
#[macro_export]
macro_rules! dispatch {
    ($tier:expr, $simd:ident => $body:expr) => {
        match $crate::Tier::token($tier) {
            $crate::Token::Scalar($simd) => $crate::dispatch!(@run $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::Token::Sse42($simd) => $crate::dispatch!(@run $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::Token::Avx2($simd) => $crate::dispatch!(@run $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::Token::Avx512($simd) => $crate::dispatch!(@run $simd, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::Token::Neon($simd) => $crate::dispatch!(@run $simd, $body),
        }
    };
    (@run $simd:ident, $body:expr) => {
        $crate::lanes::Simd::vectorize($simd, #[inline(always)] || {
            $crate::align_stack();
            $body
        })
    };
}
