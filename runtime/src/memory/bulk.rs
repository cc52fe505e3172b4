//! Copies, fills and compares runs of bytes, which may be gigabytes long.
//!
//! A long run is taken in pieces, and the rest is given up once the program is interrupted. So every caller must poll
//! before the program goes on. A piece is a whole number of words, so no reference is left half written.

use std::ops::Range;

use super::Context;

/// A few milliseconds of work, on pages that have never been touched.
const PIECE_SIZE: usize = 4 << 20;

/// The offset and size of each piece, for as long as the program is not interrupted.
pub(super) struct Pieces<'a> {
    context: &'a Context,
    rest: Range<usize>,
}

#[inline(always)]
pub(super) fn pieces(context: &Context, size: usize) -> Pieces<'_> {
    Pieces { context, rest: 0..size }
}

impl Iterator for Pieces<'_> {
    type Item = (usize, usize);

    // Most runs are a few bytes, and adapters are not inlined when optimizing for size.
    #[inline(always)]
    fn next(&mut self) -> Option<(usize, usize)> {
        let (offset, length) = (self.rest.start, PIECE_SIZE.min(self.rest.end - self.rest.start));
        self.rest.start += length;
        if length == 0 || self.context.is_interrupted() { None } else { Some((offset, length)) }
    }
}

impl Context {
    /// # Safety
    /// Both addresses must start runs of `size` bytes, which may overlap.
    #[inline(always)]
    pub unsafe fn move_bytes(&self, to: usize, from: usize, size: usize) {
        // SAFETY: the caller vouches for the runs.
        unsafe { if size > PIECE_SIZE { self.move_in_pieces(to, from, size) } else { memmove(to, from, size) } }
    }

    #[cold]
    unsafe fn move_in_pieces(&self, to: usize, from: usize, size: usize) {
        for (done, length) in pieces(self, size) {
            // No piece may overwrite what a later one reads.
            let offset = if to > from { size - done - length } else { done };
            // SAFETY: each piece lies within both runs.
            unsafe { memmove(to + offset, from + offset, length) };
        }
    }

    /// # Safety
    /// `to` must start a run of `size` bytes.
    #[inline(always)]
    pub unsafe fn fill_bytes(&self, to: usize, value: u8, size: usize) {
        for (offset, length) in pieces(self, size) {
            // SAFETY: each piece lies within the run.
            unsafe { libc::memset((to + offset) as *mut _, value.into(), length) };
        }
    }

    /// # Safety
    /// Both addresses must start runs of `size` bytes.
    #[inline(always)]
    pub unsafe fn bytes_equal(&self, a: usize, b: usize, size: usize) -> bool {
        for (at, length) in pieces(self, size) {
            // SAFETY: each piece lies within both runs.
            if unsafe { libc::memcmp((a + at) as *const _, (b + at) as *const _, length) } != 0 {
                return false;
            }
        }
        true
    }
}

/// Unlike `ptr::copy`, this takes null for an empty run.
#[inline(always)]
unsafe fn memmove(to: usize, from: usize, size: usize) {
    // SAFETY: the caller vouches for the runs.
    unsafe { libc::memmove(to as *mut _, from as *const _, size) };
}
