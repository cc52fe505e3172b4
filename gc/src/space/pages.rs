//! A best-fit allocator of page runs. Freed pages stay committed until `trim`, so that reuse takes no faults.

use super::Memory;
use crate::memory::cards::CARD_WORD_SPAN;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// The unit of allocation, whatever the system's page size. No two runs share a word of cards.
pub const PAGE_SIZE: usize = CARD_WORD_SPAN;

pub struct Pages {
    base: usize,
    /// How many pages there is room for.
    capacity: usize,
    /// The first page past every run in use.
    frontier: usize,
    /// The free runs below the frontier, as start and length. No two touch.
    by_start: BTreeMap<usize, usize>,
    by_length: BTreeSet<(usize, usize)>,
    /// Whether each page has been handed out since it was last released.
    committed: Vec<bool>,
    committed_count: usize,
    used_count: usize,
    /// Whether not to start on huge pages.
    pub keeps_to_small_pages: bool,
}

impl Pages {
    pub fn new(base: usize, size: usize) -> Pages {
        let (by_start, by_length, committed) = Default::default();
        Pages {
            base,
            capacity: size / PAGE_SIZE,
            frontier: 0,
            by_start,
            by_length,
            committed,
            committed_count: 0,
            used_count: 0,
            keeps_to_small_pages: false,
        }
    }

    pub fn committed_bytes(&self) -> usize {
        self.committed_count * PAGE_SIZE
    }

    /// The addresses of all the pages that have ever been used.
    pub fn extent(&self) -> Range<usize> {
        self.base..self.base + self.committed.len() * PAGE_SIZE
    }

    #[inline(always)]
    pub fn spans(&self, address: usize) -> bool {
        address.wrapping_sub(self.base) < self.frontier * PAGE_SIZE
    }

    /// The number of the page at `address`.
    #[inline(always)]
    pub fn index(&self, address: usize) -> usize {
        (address - self.base) / PAGE_SIZE
    }

    pub fn has_room(&self, size: usize) -> bool {
        let count = size.div_ceil(PAGE_SIZE);
        self.frontier + count <= self.capacity || self.best_fit(count).is_some()
    }

    fn best_fit(&self, count: usize) -> Option<(usize, usize)> {
        self.by_length.range((count, 0)..).next().copied()
    }

    /// Returns zeroed memory, for which there must be room.
    pub fn allocate(&mut self, memory: &Memory, size: usize) -> usize {
        let count = size.div_ceil(PAGE_SIZE);
        let start = match self.best_fit(count) {
            Some((length, start)) => {
                self.remove_run(start, length);
                if length > count {
                    self.insert_run(start + count, length - count);
                }
                start
            }
            None => self.extend(memory, count),
        };
        self.used_count += count;
        let stale = self.set_committed(start..start + count, true, |addresses| memory.zero(addresses));
        self.committed_count += count - stale;
        self.base + start * PAGE_SIZE
    }

    fn extend(&mut self, memory: &Memory, count: usize) -> usize {
        self.frontier += count;
        if self.frontier > self.committed.len() {
            if !self.keeps_to_small_pages {
                memory.grow(self.base, self.committed.len() * PAGE_SIZE..self.frontier * PAGE_SIZE);
            }
            self.committed.resize(self.frontier, false);
        }
        self.frontier - count
    }

    pub fn free(&mut self, extent: Range<usize>) {
        let mut start = (extent.start - self.base) / PAGE_SIZE;
        let mut end = (extent.end - self.base).div_ceil(PAGE_SIZE);
        self.used_count -= end - start;
        if let Some((&before, &length)) = self.by_start.range(..start).next_back()
            && before + length == start
        {
            self.remove_run(before, length);
            start = before;
        }
        if let Some(&length) = self.by_start.get(&end) {
            self.remove_run(end, length);
            end += length;
        }
        if end == self.frontier { self.frontier = start } else { self.insert_run(start, end - start) }
    }

    /// Gives free pages back to the system, highest first, until about `keep` bytes of them are left. Stops after
    /// `at_most` bytes, and returns how many it gave back.
    pub fn trim(&mut self, memory: &Memory, keep: usize, at_most: usize) -> usize {
        let before = self.committed_count;
        let target = (self.used_count + keep / PAGE_SIZE).max(before.saturating_sub(at_most.div_ceil(PAGE_SIZE)));
        if before <= target {
            return 0;
        }
        let mut runs: Vec<_> = self.by_start.iter().map(|(&start, &length)| start..start + length).collect();
        runs.push(self.frontier..self.committed.len());
        while self.committed_count > target
            && let Some(run) = runs.pop()
        {
            let committed = run.clone().rev().filter(|&page| self.committed[page]);
            if let Some(lowest) = committed.take(self.committed_count - target).last() {
                let released = self.set_committed(lowest..run.end, false, |addresses| memory.release(addresses));
                self.committed_count -= released;
            }
        }
        (before - self.committed_count) * PAGE_SIZE
    }

    /// Visits the addresses of the runs among `pages` that were committed before, and returns their number of pages.
    fn set_committed(&mut self, pages: Range<usize>, value: bool, visit: impl Fn(Range<usize>)) -> usize {
        let mut address = self.base + pages.start * PAGE_SIZE;
        let mut count = 0;
        for run in self.committed[pages].chunk_by_mut(|a, b| a == b) {
            let end = address + run.len() * PAGE_SIZE;
            if run[0] {
                visit(address..end);
                count += run.len();
            }
            run.fill(value);
            address = end;
        }
        count
    }

    fn insert_run(&mut self, start: usize, length: usize) {
        self.by_start.insert(start, length);
        self.by_length.insert((length, start));
    }

    fn remove_run(&mut self, start: usize, length: usize) {
        self.by_start.remove(&start);
        self.by_length.remove(&(length, start));
    }
}
