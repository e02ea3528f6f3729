//! Lane maths over arrays that fit the cache. Throughput is in values.

use criterion::{Bencher, Criterion};
use linefill::Random;
use linefill::simd::{F32x8, Vec2x8};
use linefill_base::dispatch;

use crate::{suite, tiers};

/// Benchmarks an expression of two lane values. It is a macro so that each tier compiles its own.
macro_rules! function {
    ($criterion:expr, $name:literal, |$x:ident, $y:ident| $value:expr) => {
        suite($criterion, $name, &tiers(), &[1024, 32_768], |tier, count| {
            let mut random = Random::new(5);
            let mut eight = || std::array::from_fn(|_| random.range(-9.0..9.0));
            let mut blocks: Vec<[[f32; 8]; 3]> = (0..count / 8).map(|_| [eight(), eight(), [0.0; 8]]).collect();
            move |bencher: &mut Bencher| {
                bencher.iter(|| {
                    dispatch!(tier, simd => for [x, y, out] in std::hint::black_box(&mut blocks) {
                        let ($x, $y) = (F32x8::new(simd, *x), F32x8::new(simd, *y));
                        *out = $value.to_array();
                    })
                });
            }
        });
    };
}

pub fn run(criterion: &mut Criterion) {
    function!(criterion, "maths/sin_cos", |x, y| x.sin_cos().0 + x.sin_cos().1 * y);
    function!(criterion, "maths/atan2", |x, y| y.atan2(x));
    function!(criterion, "maths/normalize", |x, y| Vec2x8 { x, y }.normalize_or_zero().x);
}
