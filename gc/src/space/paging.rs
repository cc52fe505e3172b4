//! Chooses the size of the pages that blocks get as the heap grows.
//!
//! A huge page usually comes at once, and makes a large heap faster. But when the system must first compact its memory,
//! or a virtual machine ask its host, one fault takes milliseconds. Small pages can be committed a few at a time.

use super::{HUGE_PAGE_SIZE, Memory, SMALL_PAGE_PREFIX};
use interp_sys::clock::thread_cpu_time;
use interp_sys::memory::Advice;
use std::ops::Range;
use std::time::Duration;

/// The nursery lies below here, and is used too often to do without huge pages, whatever they cost to get.
const UNTIMED_PREFIX: usize = 32 << 20;
const SLOW_FAULT: Duration = Duration::from_millis(1);

pub struct Paging {
    base: usize,
    has_small_pages: bool,
}

impl Paging {
    pub fn new(base: usize) -> Paging {
        Paging { base, has_small_pages: false }
    }

    pub fn has_small_pages(&self) -> bool {
        self.has_small_pages
    }

    /// Keeps to small pages from now on. The huge ones that are in use stay.
    pub fn use_small_pages(&mut self, memory: &Memory) {
        if !std::mem::replace(&mut self.has_small_pages, true) {
            memory.advise(self.base + SMALL_PAGE_PREFIX..self.base + memory.space_size, Advice::SmallPages);
        }
    }

    /// Notes that the space has grown by the offsets in `growth`.
    pub fn grow(&mut self, memory: &Memory, growth: Range<usize>) {
        if self.has_small_pages {
            return;
        }
        memory.grow(self.base, growth.clone());
        if growth.start >= UNTIMED_PREFIX && growth.start.is_multiple_of(HUGE_PAGE_SIZE) {
            let start = thread_cpu_time();
            memory.advise(self.base + growth.start..self.base + growth.end, Advice::CommitNow);
            if thread_cpu_time() - start > SLOW_FAULT {
                self.use_small_pages(memory);
            }
        }
    }
}
