//! Asks the operating system to back a large buffer with large pages.
//!
//! With 4 KiB pages, a pass over a hundred megabytes misses the address cache 25,000 times, and
//! each miss stops the CPU's prefetcher. Many Linux systems give 2 MiB pages only on request.
#![allow(unsafe_code)]

/// Only whole large pages can be had, and the last may be mostly unused, so smaller buffers go
/// without.
const WORTHWHILE: usize = 4 << 20;

/// A hint about `bytes` bytes that are newly allocated at `start`. It changes only speed.
pub fn prefer_large(start: *const u8, bytes: usize) {
    if bytes < WORTHWHILE {
        return;
    }
    #[cfg(target_os = "linux")]
    {
        // The advice must cover whole pages. Rounding outwards keeps the allocator's mapping in one
        // piece, which it needs in order to grow the buffer without copying it.
        let before = start.addr() % 4096;
        let first = start.wrapping_sub(before).cast_mut().cast();
        // SAFETY: this advice changes no memory's contents or protection, wherever it points. If it
        // is refused, the pages stay small.
        unsafe { libc::madvise(first, before + bytes, libc::MADV_HUGEPAGE) };
    }
    let _ = start;
}
