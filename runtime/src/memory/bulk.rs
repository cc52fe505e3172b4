//! Copies, fills and compares runs of bytes, which may be gigabytes long.
//!
//! A long run is taken in pieces, and the rest is given up once the program is interrupted. So every caller must poll
//! before the program goes on. A piece is a whole number of words, so no reference is left half written.

use std::{ptr, slice};

use super::Context;

/// A few milliseconds of work, on pages that have never been touched.
const PIECE_SIZE: usize = 4 << 20;

/// The offset and size of each piece, for as long as the program is not interrupted.
#[inline(always)]
pub(super) fn pieces(context: &Context, size: usize) -> impl Iterator<Item = (usize, usize)> {
    let offsets = (0..size).step_by(PIECE_SIZE).take_while(|_| !context.is_interrupted());
    offsets.map(move |offset| (offset, PIECE_SIZE.min(size - offset)))
}

impl Context {
    /// # Safety
    /// Both addresses must start runs of `size` bytes, which may overlap.
    #[inline(always)]
    pub unsafe fn move_bytes(&self, to: usize, from: usize, size: usize) {
        // SAFETY: the caller vouches for the runs.
        unsafe { if size > PIECE_SIZE { self.move_in_pieces(to, from, size) } else { memmove(to, from, size) } }
    }

    /// Moves bytes that may hold references, with the write barrier.
    ///
    /// # Safety
    /// As for [`Self::move_bytes`].
    #[inline(always)]
    pub unsafe fn move_references(&self, to: usize, from: usize, size: usize) {
        self.mark_cards(to, size);
        // SAFETY: the caller vouches for the runs.
        unsafe { self.move_bytes(to, from, size) };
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
            unsafe { ptr::write_bytes((to + offset) as *mut u8, value, length) };
        }
    }

    /// # Safety
    /// Both addresses must start runs of `size` bytes.
    #[inline(always)]
    pub unsafe fn bytes_equal(&self, a: usize, b: usize, size: usize) -> bool {
        for (at, length) in pieces(self, size) {
            // SAFETY: each piece lies within both runs.
            let piece = |run: usize| unsafe { slice::from_raw_parts((run + at) as *const u8, length) };
            if piece(a) != piece(b) {
                return false;
            }
        }
        true
    }
}

/// An empty run may be at null.
#[inline(always)]
unsafe fn memmove(to: usize, from: usize, size: usize) {
    // SAFETY: the caller vouches for the runs.
    unsafe { ptr::copy(from as *const u8, to as *mut u8, size) };
}
