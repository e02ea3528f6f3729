//! A hash of simulation state that is the same in every process.

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

/// XXH3-64 over little-endian bytes. It tells runs apart; it does not resist an adversary.
#[derive(Clone, Default)]
pub struct StateHasher(Xxh3Default);

impl StateHasher {
    /// A hasher that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// The hash of these bytes alone.
    pub fn of(bytes: &[u8]) -> u64 {
        xxh3_64(bytes)
    }

    /// Adds bytes as they are. Put a length before any run whose size varies.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    /// Adds a length or an index, as 64 bits on every platform.
    #[inline]
    pub fn count(&mut self, count: usize) {
        self.bytes(&(count as u64).to_le_bytes());
    }

    /// Adds text and its length.
    pub fn text(&mut self, text: &str) {
        self.count(text.len());
        self.bytes(text.as_bytes());
    }

    /// Adds a float's bits. All NaNs count as one, because a NaN's sign and payload depend on the
    /// operand order that the compiler chose.
    #[inline]
    pub fn float(&mut self, value: f32) {
        self.bytes(&if value.is_nan() { f32::NAN } else { value }.to_le_bytes());
    }

    /// The hash of everything added so far.
    pub fn finish(&self) -> u64 {
        self.0.digest()
    }
}
