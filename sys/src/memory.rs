//! Address space that costs memory only where it is touched.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::{io, ptr};

use crate::errors::checked;

const READ_WRITE: c_int = libc::PROT_READ | libc::PROT_WRITE;
const LAZY: c_int = libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;

pub fn page_size() -> usize {
    // SAFETY: `sysconf` has no preconditions.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

/// The bytes of memory that the machine has, and how many of those are in use and cannot be reclaimed.
pub fn physical_memory() -> Option<(u64, u64)> {
    let text = std::fs::read_to_string("/proc/meminfo").ok()?;
    let bytes_of = |name: &str| {
        let kibibytes = text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?;
        Some(kibibytes.parse::<u64>().ok()? << 10)
    };
    let total = bytes_of("MemTotal:")?;
    Some((total, total.saturating_sub(bytes_of("MemAvailable:")?)))
}

/// Ways to make far fewer faults than one for each small page that is touched.
#[derive(Clone, Copy)]
pub enum Advice {
    HugePages,
    SmallPages,
    CommitNow,
}

/// What may be done with pages besides reading them.
#[derive(Clone, Copy)]
pub enum Protection {
    Writable,
    Executable,
}

/// Zeroed, writable, lazily committed pages, unmapped on drop.
///
/// A mapping lends out no Rust references, so changing its pages is safe: whoever uses its pointers vouches for them.
/// Ranges are of byte offsets. One that does not start a page is refused, and one outside the mapping panics.
#[derive(Debug)]
pub struct Mapping {
    start: *mut u8,
    size: usize,
}

// SAFETY: a mapping owns its pages, which belong to no thread.
unsafe impl Send for Mapping {}
// SAFETY: all that a shared one does is give out addresses and make system calls.
unsafe impl Sync for Mapping {}

impl Mapping {
    pub fn reserve(size: usize) -> io::Result<Self> {
        Self::map(size, libc::MAP_PRIVATE)
    }

    /// The first `prefix` bytes are mapped as if to be shared, so a limit on data does not count them. They must never
    /// be [discarded](Self::discard), which would not zero them.
    pub fn reserve_with_uncounted_prefix(prefix: usize, size: usize) -> io::Result<Self> {
        let mapping = Self::map(size, libc::MAP_SHARED)?;
        mapping.replace(prefix..size)?;
        Ok(mapping)
    }

    fn map(size: usize, sharing: c_int) -> io::Result<Self> {
        // SAFETY: a new anonymous mapping overlaps nothing.
        let start = mapped(unsafe { libc::mmap(ptr::null_mut(), size, READ_WRITE, sharing | LAZY, -1, 0) })?;
        Ok(Self { start, size })
    }

    /// Puts new private pages in place of those in the range.
    fn replace(&self, range: Range<usize>) -> io::Result<()> {
        let flags = libc::MAP_PRIVATE | libc::MAP_FIXED | LAZY;
        // SAFETY: `pointer` checks that the pages are this mapping's.
        mapped(unsafe { libc::mmap(self.pointer(&range).cast(), range.len(), READ_WRITE, flags, -1, 0) }).map(drop)
    }

    #[inline]
    pub fn start(&self) -> *mut u8 {
        self.start
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.size
    }

    /// The address at which a range starts.
    #[inline]
    pub fn pointer(&self, range: &Range<usize>) -> *mut u8 {
        assert!(range.start <= range.end && range.end <= self.size, "{range:?} is outside the mapping");
        self.start.wrapping_add(range.start)
    }

    /// Unmaps all but these pages, which become the whole mapping.
    pub fn narrow(&mut self, pages: Range<usize>) {
        let start = self.pointer(&pages);
        for unwanted in [0..pages.start, pages.end..self.size] {
            if !unwanted.is_empty() {
                drop(Self { start: self.pointer(&unwanted), size: unwanted.len() });
            }
        }
        (self.start, self.size) = (start, pages.len());
    }

    /// Gives whole pages back to the system. They read as zeros afterwards.
    pub fn discard(&self, pages: Range<usize>) -> io::Result<()> {
        // Only Linux promises zeros after this advice.
        if !cfg!(target_os = "linux") {
            return self.replace(pages);
        }
        // SAFETY: `pointer` checks that the pages are this mapping's.
        checked(unsafe { libc::madvise(self.pointer(&pages).cast(), pages.len(), libc::MADV_DONTNEED) })
    }

    /// The system is free to refuse.
    #[cfg(target_os = "linux")]
    pub fn advise(&self, range: Range<usize>, advice: Advice) {
        let advice = match advice {
            Advice::HugePages => libc::MADV_HUGEPAGE,
            Advice::SmallPages => libc::MADV_NOHUGEPAGE,
            Advice::CommitNow => libc::MADV_POPULATE_WRITE,
        };
        // SAFETY: `pointer` checks that the pages are this mapping's, and no advice changes their contents.
        unsafe { libc::madvise(self.pointer(&range).cast(), range.len(), advice) };
    }

    #[cfg(not(target_os = "linux"))]
    pub fn advise(&self, _: Range<usize>, _: Advice) {}

    /// Applies to every page that the range touches. A failure may leave some of them changed.
    pub fn protect(&self, range: Range<usize>, protection: Protection) -> io::Result<()> {
        let access = match protection {
            Protection::Writable => READ_WRITE,
            Protection::Executable => libc::PROT_READ | libc::PROT_EXEC,
        };
        // SAFETY: `pointer` checks that the pages are this mapping's.
        checked(unsafe { libc::mprotect(self.pointer(&range).cast(), range.len(), access) })
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the mapping owns exactly these pages.
        unsafe { libc::munmap(self.start.cast(), self.size) };
    }
}

pub(crate) fn mapped(start: *mut c_void) -> io::Result<*mut u8> {
    if start == libc::MAP_FAILED { Err(io::Error::last_os_error()) } else { Ok(start.cast()) }
}
