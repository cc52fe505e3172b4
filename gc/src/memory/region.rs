//! Address space that costs memory only where it is touched.

use std::io;
use std::ops::Range;

use interp_sys::memory::{Advice, Mapping, page_size};

use super::allowance::Allowance;
use super::cards::CARD_COUNT;

/// A zeroed, lazily committed, page-aligned mapping, unmapped on drop.
#[derive(Debug)]
pub struct Region(Mapping);

impl Region {
    pub fn reserve(size: usize) -> io::Result<Region> {
        Mapping::reserve(size).map(Region)
    }

    /// A card table, then `size` bytes. The table must never be [released](Self::release).
    pub fn reserve_after_cards(size: usize, allowance: Allowance) -> io::Result<Region> {
        if !allowance.limits_data() {
            return Self::reserve(CARD_COUNT + size);
        }
        // A limit on data would count the whole table, of which only one byte for each 512 of other memory is ever
        // touched.
        Mapping::reserve_with_uncounted_prefix(CARD_COUNT, CARD_COUNT + size).map(Region)
    }

    #[inline]
    pub fn start(&self) -> *mut u8 {
        self.0.start()
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.0.size()
    }

    /// Zeroes a range of byte offsets, and gives the whole pages in it back to the system.
    pub fn release(&self, range: Range<usize>) {
        let page = page_size();
        let pages = range.start.next_multiple_of(page)..range.end / page * page;
        if !pages.is_empty() && self.0.discard(pages.clone()).is_ok() {
            self.fill(range.start..pages.start, 0);
            self.fill(pages.end..range.end, 0);
        } else {
            self.fill(range, 0);
        }
    }

    /// The offsets of a range of addresses.
    pub(crate) fn offsets(&self, addresses: Range<usize>) -> Range<usize> {
        addresses.start - self.start() as usize..addresses.end - self.start() as usize
    }

    pub(crate) fn fill(&self, range: Range<usize>, byte: u8) {
        // SAFETY: `pointer` checks the range, and a region lends out no Rust references.
        unsafe { self.0.pointer(&range).write_bytes(byte, range.len()) }
    }

    /// The system is free to refuse.
    pub(crate) fn advise(&self, range: Range<usize>, advice: Advice) {
        self.0.advise(range, advice);
    }
}
