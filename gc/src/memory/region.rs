//! Address space that costs memory only where it is touched.

use std::io;
use std::ops::Range;
use std::ptr;

const PROTECTION: i32 = libc::PROT_READ | libc::PROT_WRITE;
const FLAGS: i32 = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;

/// Ways to make far fewer faults than one for each small page that is touched.
#[derive(Clone, Copy)]
pub(crate) enum Advice {
    HugePages,
    CommitNow,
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
        // SAFETY: a new anonymous mapping overlaps nothing.
        let start = unsafe { libc::mmap(ptr::null_mut(), size, PROTECTION, FLAGS, -1, 0) };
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
        // SAFETY: `sysconf` has no preconditions.
        let page = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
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
