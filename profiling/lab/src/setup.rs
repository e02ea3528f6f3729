//! The machine and the flags, resolved into the steps that experiments take.

use linefill_base::Tier;
use linefill_profile::{Bytes, Caches, machine};
use serde::Serialize;

use crate::Options;

/// The bytes in a line, as experiments lay out their data. The model uses the caches' own size.
pub const LINE: usize = 64;

/// What every experiment is told.
#[derive(Clone, Debug, Serialize)]
pub struct Setup {
    pub cpu: Option<String>,
    pub cores: usize,
    pub simd: &'static str,
    pub caches: Option<Caches>,
    /// Whether the caches came from a flag, and so may not be this machine's.
    pub caches_are_typed: bool,
    /// In bytes, rising. There is at least one.
    pub sizes: Vec<usize>,
    #[serde(skip)]
    pub sizes_are_typed: bool,
    pub strides: Vec<usize>,
    pub most_boxes: usize,
    pub most_threads: usize,
}

/// `first`, twice that, and so on up to `last`.
pub fn doubling(first: usize, last: usize) -> Vec<usize> {
    std::iter::successors(Some(first), |it| Some(it * 2)).take_while(|&it| it <= last).collect()
}

impl Setup {
    pub fn detect(options: &Options) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let caches = options.cache.clone().or_else(Caches::detect);
        let past_the_caches = caches.as_ref().map_or(128 << 20, |caches| 2 * caches.largest());
        let largest = past_the_caches.clamp(64 << 20, 256 << 20).next_power_of_two();
        let typed_or = |typed: &[usize], default| {
            let mut steps = if typed.is_empty() { default } else { typed.to_vec() };
            steps.sort_unstable();
            steps.dedup();
            steps
        };
        Self {
            cpu: machine::cpu_name(),
            cores,
            simd: Tier::best().name(),
            caches,
            caches_are_typed: options.cache.is_some(),
            sizes: typed_or(&options.sizes, doubling(4 << 10, largest)),
            sizes_are_typed: !options.sizes.is_empty(),
            strides: typed_or(&options.strides, doubling(4, 4 << 10)),
            most_boxes: options.boxes,
            most_threads: options.threads.unwrap_or((2 * cores).min(256)),
        }
    }

    /// The caches, if they are known to be those that the times had.
    pub fn real_caches(&self) -> Option<&Caches> {
        self.caches.as_ref().filter(|_| !self.caches_are_typed)
    }

    /// Every size of data.
    pub fn all_sizes(&self) -> Vec<usize> {
        self.sizes.clone()
    }

    /// Every other size, ending with the largest, unless the user has typed them.
    pub fn some_sizes(&self) -> Vec<usize> {
        let apart = if self.sizes_are_typed { 1 } else { 2 };
        self.sizes.iter().copied().rev().step_by(apart).rev().collect()
    }

    /// The size for an experiment that varies something else, and wants its data in RAM.
    pub fn largest(&self) -> usize {
        self.sizes[self.sizes.len() - 1]
    }

    /// What a reader should know before trusting the results.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if cfg!(debug_assertions) {
            notes.push(
                "This is a debug build, whose checks hide the effects. Use `--release`.".into(),
            );
        }
        if self.cores == 1 {
            notes.push("There is one core, so threads take turns: they can neither help each other nor fight over a line.".into());
        }
        let Some(caches) = &self.caches else {
            notes.push("The CPU does not say how large its caches are, so none is marked and no cache misses are modelled. Give them as in `--cache 32K:8,1M:16,36M:12`.".into());
            return notes;
        };
        if self.caches_are_typed {
            notes.push("The caches come from `--cache`. Marks, modelled misses and the distance in `conflicts` follow them, and times follow the real ones.".into());
        }
        if self.largest() <= caches.largest() {
            let largest = Bytes(self.largest() as u64);
            notes.push(format!("The largest data, {largest}, fits in a cache, so RAM may not show. Add a larger size to `--sizes`."));
        }
        if caches.line() != LINE {
            let line = caches.line();
            notes.push(format!("Lines have {line} bytes here. The model follows that, and the drawings and the text assume {LINE}."));
        }
        notes
    }
}

#[cfg(test)]
impl Setup {
    /// A made-up machine whose caches are so small that tests overflow them quickly.
    pub fn small() -> Self {
        Self {
            cpu: None,
            cores: 2,
            simd: Tier::best().name(),
            caches: "8K:4,32K:8".parse().ok(),
            caches_are_typed: false,
            sizes: vec![4 << 10, 16 << 10, 256 << 10],
            sizes_are_typed: true,
            strides: vec![4, 16, 64, 256],
            most_boxes: 300,
            most_threads: 2,
        }
    }
}
