//! A growable buffer that starts on a cache line.
//!
//! It is a vector of lines viewed as a slice of `T`, so it needs no `unsafe`.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u8; 64]);

/// A vector of plain data whose first element is aligned to 64 bytes.
#[derive(Clone)]
pub struct AlignedVec<T> {
    lines: Vec<Line>,
    len: usize,
    element: PhantomData<T>,
}

impl<T: Pod> AlignedVec<T> {
    /// An empty buffer, which holds no memory.
    pub const fn new() -> Self {
        const { assert!(align_of::<T>() <= 64 && size_of::<T>() > 0) };
        Self { lines: Vec::new(), len: 0, element: PhantomData }
    }

    /// `len` zeroed elements.
    pub fn zeroed(len: usize) -> Self {
        let mut buffer = Self::new();
        buffer.reuse(len);
        buffer
    }

    /// Sets the length, for a buffer that is about to be overwritten.
    ///
    /// Elements keep whatever they last held, or zero if they are new. Memory is never returned,
    /// so a length that was reached before costs nothing.
    #[inline]
    pub fn reuse(&mut self, len: usize) {
        if len > self.len {
            self.grow(len);
        }
        self.len = len;
    }

    fn grow(&mut self, len: usize) {
        let lines = len.saturating_mul(size_of::<T>()).div_ceil(size_of::<Line>());
        if lines > self.lines.capacity() {
            self.lines.reserve(lines - self.lines.len());
            crate::pages::prefer_large(self.lines.as_ptr().cast(), self.capacity_bytes());
        }
        if lines > self.lines.len() {
            self.lines.resize(lines, Line::zeroed());
        }
    }

    /// The bytes that the buffer holds from the allocator.
    pub fn capacity_bytes(&self) -> usize {
        self.lines.capacity() * size_of::<Line>()
    }
}

impl<T: Pod> Default for AlignedVec<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Pod> From<&[T]> for AlignedVec<T> {
    fn from(values: &[T]) -> Self {
        let mut buffer = Self::zeroed(values.len());
        buffer.copy_from_slice(values);
        buffer
    }
}

impl<T: Pod> Deref for AlignedVec<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        let bytes: &[u8] = bytemuck::cast_slice(&self.lines);
        bytemuck::cast_slice(&bytes[..self.len * size_of::<T>()])
    }
}

impl<T: Pod> DerefMut for AlignedVec<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(&mut self.lines);
        bytemuck::cast_slice_mut(&mut bytes[..self.len * size_of::<T>()])
    }
}

impl<T: Pod + std::fmt::Debug> std::fmt::Debug for AlignedVec<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.deref().fmt(f)
    }
}
