//! Address space that costs memory only where it is touched.

use std::io;
use std::ops::Range;
use std::ptr;

use super::allowance::Allowance;
use super::cards::CARD_COUNT;

const PROTECTION: i32 = libc::PROT_READ | libc::PROT_WRITE;
const LAZY: i32 = libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
const FLAGS: i32 = libc::MAP_PRIVATE | LAZY;

/// Ways to make far fewer faults than one for each small page that is touched.
#[derive(Clone, Copy)]
pub(crate) enum Advice {
    HugePages,
    CommitNow,
}

pub(crate) fn page_size() -> usize {
    // SAFETY: `sysconf` has no preconditions.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

/// A zeroed, lazily committed, page-aligned mapping, unmapped on drop.
#[derive(Debug)]
pub struct Region {
    start: *mut u8,
    size: usize,
}

// SAFETY: a region owns its mapping, which belongs to no thread.
unsafe impl Send for Region {}

impl Region {
    pub fn reserve(size: usize) -> io::Result<Region> {
        Self::map(size, FLAGS)
    }

    /// A card table, then `size` bytes. The table must never be [released](Self::release).
    pub fn reserve_after_cards(size: usize, allowance: Allowance) -> io::Result<Region> {
        if !allowance.limits_data() {
            return Self::reserve(CARD_COUNT + size);
        }
        // A limit on data would count the whole table, of which only one byte for each 512 of other memory is ever
        // touched. It does not count a mapping that could be shared.
        let region = Self::map(CARD_COUNT + size, libc::MAP_SHARED | LAZY)?;
        let rest = region.start.wrapping_add(CARD_COUNT).cast();
        // SAFETY: this replaces the end of a mapping that nothing uses yet.
        if unsafe { libc::mmap(rest, size, PROTECTION, FLAGS | libc::MAP_FIXED, -1, 0) } != rest {
            return Err(io::Error::last_os_error());
        }
        Ok(region)
    }

    fn map(size: usize, flags: i32) -> io::Result<Region> {
        // SAFETY: a new anonymous mapping overlaps nothing.
        let start = unsafe { libc::mmap(ptr::null_mut(), size, PROTECTION, flags, -1, 0) };
        if start == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        Ok(Region { start: start.cast(), size })
    }

    #[inline]
    pub fn start(&self) -> *mut u8 {
        self.start
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    /// Zeroes a range of byte offsets, and gives the whole pages in it back to the system.
    pub fn release(&self, range: Range<usize>) {
        let page = page_size();
        let pages = range.start.next_multiple_of(page)..range.end / page * page;
        if !pages.is_empty() && self.discard(pages.clone()) {
            self.fill(range.start..pages.start, 0);
            self.fill(pages.end..range.end, 0);
        } else {
            self.fill(range, 0);
        }
    }

    /// The offsets of a range of addresses.
    pub(crate) fn offsets(&self, addresses: Range<usize>) -> Range<usize> {
        addresses.start - self.start as usize..addresses.end - self.start as usize
    }

    pub(crate) fn fill(&self, range: Range<usize>, byte: u8) {
        // SAFETY: `pointer` checks the range, and a region lends out no Rust references.
        unsafe { self.pointer(&range).write_bytes(byte, range.len()) }
    }

    /// The system is free to refuse.
    pub(crate) fn advise(&self, range: Range<usize>, _advice: Advice) {
        let _start = self.pointer(&range);
        #[cfg(target_os = "linux")]
        {
            let advice = match _advice {
                Advice::HugePages => libc::MADV_HUGEPAGE,
                Advice::CommitNow => libc::MADV_POPULATE_WRITE,
            };
            // SAFETY: the range is inside the mapping, and neither advice changes its contents.
            unsafe { libc::madvise(_start.cast(), range.len(), advice) };
        }
    }

    fn discard(&self, pages: Range<usize>) -> bool {
        let start = self.pointer(&pages).cast();
        // SAFETY: the pages are inside the mapping, and a region lends out no Rust references.
        unsafe {
            // Only Linux promises zeroes after this advice.
            if cfg!(target_os = "linux") {
                libc::madvise(start, pages.len(), libc::MADV_DONTNEED) == 0
            } else {
                libc::mmap(start, pages.len(), PROTECTION, FLAGS | libc::MAP_FIXED, -1, 0) == start
            }
        }
    }

    fn pointer(&self, range: &Range<usize>) -> *mut u8 {
        assert!(range.start <= range.end && range.end <= self.size, "{range:?} is outside the region");
        self.start.wrapping_add(range.start)
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        // SAFETY: the region owns exactly this mapping.
        unsafe { libc::munmap(self.start.cast(), self.size) };
    }
}
