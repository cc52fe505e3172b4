//! Runs of whole kibibytes, from which the [pools](crate::pools) get their plots and their larger blocks.
//!
//! A freed run merges with its free neighbours, so what a compile needed for a moment can serve any size afterwards.
//! Runs lie in aligned regions, which are never unmapped. All but the first ask for a huge page, which costs a tenth
//! as much to get as its small pages would.

use std::ops::Range;
use std::ptr;

use crate::memory::{Advice, Mapping};

/// Every run's size and address is a multiple of this.
pub const UNIT: usize = 1 << 10;
/// A region has room for only one run of twice this size, which is one that growing vectors often have.
pub const MAX_RUN_SIZE: usize = REGION_SIZE / 4;
/// That of a huge page.
const REGION_SIZE: usize = 2 << 20;
/// A huge page would take a tiny program more memory than it needs in all, so this much comes in small ones.
const FIRST_REGION_SIZE: usize = 1 << 20;
/// A region starts with a tag for each unit. The first and last units of a free run have its number of units, and all
/// others have 0.
const TAGS_SIZE: usize = REGION_SIZE / UNIT * size_of::<u16>();
const BINS: usize = bin_of(REGION_SIZE) + 1;
const _: () = assert!(BINS <= u64::BITS as usize && TAGS_SIZE.is_multiple_of(UNIT));

/// The bin that lists free runs of this size. Each doubling has four.
const fn bin_of(size: usize) -> usize {
    let units = size / UNIT;
    let shift = units.ilog2().saturating_sub(2) as usize;
    4 * shift + (units >> shift)
}

/// The first bin whose runs all have at least this size.
const fn bin_for(size: usize) -> usize {
    if size == UNIT { bin_of(UNIT) } else { bin_of(size - UNIT) + 1 }
}

/// What a free run starts with: its neighbours in its bin, or 0.
struct Links {
    previous: usize,
    next: usize,
}

fn links(run: usize) -> *mut Links {
    ptr::with_exposed_provenance_mut(run)
}

fn tag(address: usize) -> *mut u16 {
    let offset = address % REGION_SIZE;
    ptr::with_exposed_provenance_mut::<u16>(address - offset).wrapping_add(offset / UNIT)
}

/// Memory that is ready to be [added](Runs::add). Getting it is slow, so that needs no access to the runs.
pub struct Region {
    mapping: Mapping,
    size: usize,
}

impl Region {
    /// None if there is no memory left.
    pub fn map(is_first: bool) -> Option<Self> {
        let size = if is_first { FIRST_REGION_SIZE } else { REGION_SIZE };
        let mut mapping = Mapping::reserve(REGION_SIZE + size).ok()?;
        let skipped = mapping.start().align_offset(REGION_SIZE);
        mapping.narrow(skipped..skipped + size);
        if !is_first {
            mapping.advise(0..size, Advice::HugePages);
        }
        // SAFETY: the byte is the mapping's, and is 0 already. The write makes the system clear the page now.
        unsafe { mapping.start().write_volatile(0) };
        Some(Self { mapping, size })
    }
}

/// Sizes are multiples of [`UNIT`], from that to [`MAX_RUN_SIZE`].
pub struct Runs {
    /// The address of each bin's first run, or 0.
    bins: [usize; BINS],
    /// A bit for each bin that has a run.
    stocked: u64,
    has_region: bool,
}

impl Runs {
    pub const fn new() -> Self {
        Self { bins: [0; BINS], stocked: 0, has_region: false }
    }

    /// Takes up to `most` bytes from one of the smallest free runs that have `least`. None if that needs a new region.
    pub fn take(&mut self, least: usize, most: usize) -> Option<Range<usize>> {
        if self.stocked >> bin_for(least) == 0 {
            return None;
        }
        let start = self.bins[bin_for(least) + (self.stocked >> bin_for(least)).trailing_zeros() as usize];
        // SAFETY: a bin lists only free runs.
        Some(start..start + unsafe { self.take_front(start, most) })
    }

    /// Adds the `more` bytes that follow a run to it, if they are free.
    ///
    /// # Safety
    /// `end` must be the end of a run that has been taken from here.
    pub unsafe fn extend(&mut self, end: usize, more: usize) -> bool {
        // SAFETY: the caller vouches for the run, and only a free one has a size after it.
        unsafe { self.free_size_after(end) >= more && self.take_front(end, more) == more }
    }

    /// # Safety
    /// The run must be all or part of one that has been taken from here, and not be used again.
    pub unsafe fn put(&mut self, run: Range<usize>) {
        // SAFETY: the run lies in a region, past its tags. A tag beside it that is not 0 is the end of a free run.
        unsafe {
            let (before, after) = (*tag(run.start - UNIT) as usize * UNIT, self.free_size_after(run.end));
            if before > 0 {
                self.unlist(run.start - before, before);
            }
            if after > 0 {
                self.unlist(run.end, after);
            }
            self.list(run.start - before, before + run.len() + after);
        }
    }

    pub fn has_region(&self) -> bool {
        self.has_region
    }

    pub fn add(&mut self, Region { mapping, size }: Region) {
        self.has_region = true;
        let start = mapping.start().expose_provenance();
        std::mem::forget(mapping);
        // SAFETY: the region is new, and its tags are all 0.
        unsafe { self.list(start + TAGS_SIZE, size - TAGS_SIZE) };
    }

    /// # Safety
    /// `end` must be the end of a run that is not free.
    unsafe fn free_size_after(&self, end: usize) -> usize {
        // SAFETY: unless the region ends here, the tag is one of that region's.
        if end.is_multiple_of(REGION_SIZE) { 0 } else { unsafe { *tag(end) as usize * UNIT } }
    }

    /// Gives the size that it took.
    ///
    /// # Safety
    /// A free run must start here.
    unsafe fn take_front(&mut self, start: usize, most: usize) -> usize {
        // SAFETY: the run is free, and so is what is left of it.
        unsafe {
            let size = *tag(start) as usize * UNIT;
            self.unlist(start, size);
            if size > most {
                self.list(start + most, size - most);
            }
            size.min(most)
        }
    }

    /// # Safety
    /// The bytes must be in a region, unused, and in no bin.
    unsafe fn list(&mut self, start: usize, size: usize) {
        let next = std::mem::replace(&mut self.bins[bin_of(size)], start);
        self.stocked |= 1 << bin_of(size);
        // SAFETY: both runs are free, and nothing else reads the tags.
        unsafe {
            links(start).write(Links { previous: 0, next });
            if next != 0 {
                (*links(next)).previous = start;
            }
            *tag(start) = (size / UNIT) as u16;
            *tag(start + size - UNIT) = (size / UNIT) as u16;
        }
    }

    /// # Safety
    /// This must be one whole free run.
    unsafe fn unlist(&mut self, start: usize, size: usize) {
        // SAFETY: the run is free, as are those that it links to, and nothing else reads the tags.
        unsafe {
            let Links { previous, next } = links(start).read();
            match previous {
                0 => self.bins[bin_of(size)] = next,
                _ => (*links(previous)).next = next,
            }
            if next != 0 {
                (*links(next)).previous = previous;
            }
            *tag(start) = 0;
            *tag(start + size - UNIT) = 0;
        }
        if self.bins[bin_of(size)] == 0 {
            self.stocked &= !(1 << bin_of(size));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn runs_are_apart_and_merge_again_when_they_are_freed() {
        let (mut runs, mut taken, mut regions) = (Runs::new(), BTreeMap::<usize, usize>::new(), BTreeSet::new());
        let mut seed = 1usize;
        let mut random = |bound: usize| {
            seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
            (seed >> 33) % bound
        };
        for _ in 0..20_000 {
            let scale = 1 << random(10);
            let size = UNIT * (1 + random(scale));
            let victim = taken.iter().nth(random(80)).map(|(&start, &end)| start..end);
            let run = match victim {
                None => runs.take(size, size).unwrap_or_else(|| {
                    runs.add(Region::map(!runs.has_region()).unwrap());
                    runs.take(size, size).unwrap()
                }),
                Some(run) => {
                    taken.remove(&run.start);
                    // SAFETY: the run was taken, and is no longer listed as that.
                    unsafe {
                        if random(2) == 0 || !runs.extend(run.end, size) {
                            runs.put(run);
                            continue;
                        }
                    }
                    run.start..run.end + size
                }
            };
            assert!(run.len() >= size && run.start % REGION_SIZE >= TAGS_SIZE);
            assert_eq!(run.start / REGION_SIZE, (run.end - 1) / REGION_SIZE);
            assert!(taken.range(..run.end).next_back().is_none_or(|(_, &end)| end <= run.start));
            // SAFETY: the run is this test's. If the allocator still read it, this would derail that.
            unsafe { links(run.start).write_bytes(0xde, 1) };
            regions.insert(run.start / REGION_SIZE);
            taken.insert(run.start, run.end);
        }
        assert!(regions.len() < 20, "{} regions", regions.len());
        // SAFETY: each was taken, and is freed once.
        taken.into_iter().for_each(|(start, end)| unsafe { runs.put(start..end) });
        for _ in &regions {
            assert_eq!(runs.take(UNIT, REGION_SIZE).unwrap().start % REGION_SIZE, TAGS_SIZE);
        }
        assert_eq!(runs.stocked, 0);
    }
}
