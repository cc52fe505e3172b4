//! Searches runs of integers, sixteen bytes at a time.

use super::Context;
use super::bulk::pieces;

const BLOCK: usize = 16;
/// So many bytes are ruled out with one branch.
#[cfg(target_arch = "x86_64")]
const STRIDE: usize = 4 * BLOCK;

/// Two elements at a fixed distance. With a distance of 0, it is one element.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// Of an element: 1, 2, 4 or 8.
    pub size: usize,
    pub first: u64,
    pub last: u64,
    /// In bytes.
    pub distance: usize,
}

impl Context {
    /// The offset of the first match that starts within `size` bytes. After an interrupt, it may be missed.
    ///
    /// # Safety
    /// `start` must begin a run of whole elements, of `size` bytes and the pattern's distance more.
    #[inline(always)]
    pub unsafe fn find(&self, start: usize, size: usize, pattern: Pattern) -> Option<usize> {
        for (offset, length) in pieces(self, size) {
            // SAFETY: each piece lies within the run, even when moved by the distance, and is not empty.
            let piece = |shift| unsafe { std::slice::from_raw_parts((start + offset + shift) as *const u8, length) };
            if let Some(found) = pattern.find(piece(0), piece(pattern.distance)) {
                return Some(offset + found);
            }
        }
        None
    }
}

impl Pattern {
    #[inline(always)]
    fn find(self, firsts: &[u8], lasts: &[u8]) -> Option<usize> {
        let Some(final_block) = firsts.len().checked_sub(BLOCK) else {
            let holds = |run: &[u8], at: usize, value: u64| run[at..][..self.size] == value.to_le_bytes()[..self.size];
            let is_match = |&at: &usize| holds(firsts, at, self.first) && holds(lasts, at, self.last);
            return (0..firsts.len()).step_by(self.size).find(is_match);
        };
        let element = u64::MAX >> (64 - 8 * self.size);
        let (first, last) =
            ((self.first & element) * (u64::MAX / element), (self.last & element) * (u64::MAX / element));
        let element_starts = 0xffff / ((1 << self.size) - 1);
        let mut at = 0;
        #[cfg(target_arch = "x86_64")]
        while at + STRIDE <= final_block && !self.is_in_stride(&firsts[at..], &lasts[at..], first, last) {
            at += STRIDE;
        }
        loop {
            let mut equal = equal_bytes(&firsts[at..], first) & equal_bytes(&lasts[at..], last);
            // This leaves an element's lowest bit set only if all its bits were.
            equal &= if self.size > 1 { equal >> 1 } else { equal };
            equal &= if self.size > 2 { equal >> 2 } else { equal };
            equal &= if self.size > 4 { equal >> 4 } else { equal };
            if equal & element_starts != 0 {
                return Some(at + (equal & element_starts).trailing_zeros() as usize);
            } else if at == final_block {
                return None;
            }
            // The last block overlaps the one before it.
            at = final_block.min(at + BLOCK);
        }
    }

    /// Whether a match starts in the first stride. The words repeat the elements that are wanted.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn is_in_stride(self, firsts: &[u8], lasts: &[u8], first: u64, last: u64) -> bool {
        use std::arch::x86_64::*;
        let (firsts, lasts) = (&firsts[..STRIDE], &lasts[..STRIDE]);
        // SAFETY: every block lies within the stride, and every x86-64 CPU has SSE2.
        unsafe {
            macro_rules! equal {
                ($run:expr, $word:expr, $block:expr) => {{
                    let block = _mm_loadu_si128($run.as_ptr().add($block * BLOCK).cast());
                    let wanted = _mm_set1_epi64x($word as i64);
                    match self.size {
                        1 => _mm_cmpeq_epi8(block, wanted),
                        2 => _mm_cmpeq_epi16(block, wanted),
                        4 => _mm_cmpeq_epi32(block, wanted),
                        _ => {
                            let halves = _mm_cmpeq_epi32(block, wanted);
                            _mm_and_si128(halves, _mm_shuffle_epi32::<0b10_11_00_01>(halves))
                        }
                    }
                }};
                ($block:expr) => {
                    _mm_and_si128(equal!(firsts, first, $block), equal!(lasts, last, $block))
                };
            }
            _mm_movemask_epi8(_mm_or_si128(_mm_or_si128(equal!(0), equal!(1)), _mm_or_si128(equal!(2), equal!(3)))) != 0
        }
    }
}

/// A bit for each byte of the first block that equals the same byte of `word`, twice over.
#[inline(always)]
fn equal_bytes(run: &[u8], word: u64) -> u32 {
    let block = &run[..BLOCK];
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the block has sixteen bytes, and every x86-64 CPU has SSE2.
    unsafe {
        use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi64x};
        _mm_movemask_epi8(_mm_cmpeq_epi8(_mm_loadu_si128(block.as_ptr().cast()), _mm_set1_epi64x(word as i64))) as u32
    }
    #[cfg(not(target_arch = "x86_64"))]
    (0..BLOCK).map(|at| u32::from(block[at] == word.to_le_bytes()[at % 8]) << at).sum()
}
