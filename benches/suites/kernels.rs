//! The sweep, the tree, the bounce, rigid bodies, poses, skinning and sprites.

use criterion::{Bencher, Criterion};
use linefill_benches::KERNELS;

use crate::{suite, tiers};

pub fn run(criterion: &mut Criterion) {
    for kernel in &KERNELS {
        suite(criterion, kernel.name, &tiers(), &kernel.sizes, |tier, size| {
            let mut job = (kernel.prepare)(tier, size);
            move |bencher: &mut Bencher| bencher.iter_custom(|runs| job.time(runs))
        });
    }
}
