//! Where objects live. One reservation holds the blocks, the large objects and two bitmaps, in that order.

pub mod blocks;
mod chunked;
pub mod large;
pub mod marks;
pub mod nursery;
pub mod old;
mod pages;
mod paging;
pub mod permanent;

use interp_sys::memory::Advice;

use crate::memory::cards::{CARD_COUNT, CARD_SIZE, Cards};
use crate::memory::object::{Flag, Layouts, RawObject};
use crate::memory::starts::{BYTES_PER_BITMAP_BYTE, Starts};
use crate::{Mutator, Region};
use blocks::{Blocks, State};
use large::LargeSpace;
use marks::Gray;
use nursery::Nursery;
use old::OldSpace;
use permanent::PermanentSpace;
use std::io;
use std::ops::Range;

/// The most address space for blocks, and again for large objects. Together they fill the card table.
pub const SPACE_SIZE: usize = CARD_COUNT * CARD_SIZE / 2;
pub const MIN_SPACE_SIZE: usize = 4 * HUGE_PAGE_SIZE;
const HUGE_PAGE_SIZE: usize = 2 << 20;
/// Each space keeps to small pages up to here, so that a tiny heap stays tiny. They take ten times as long to get.
const SMALL_PAGE_PREFIX: usize = HUGE_PAGE_SIZE;
/// In a larger space, part of one huge page does not matter.
const MAX_ROUNDED_SPACE: usize = 8 * HUGE_PAGE_SIZE;
/// Past the first run of this size, small pages are committed a run at a time, which saves a fault for each.
const PAGE_RUN: usize = 128 << 10;
/// Writing more zeros than this at once would keep an interrupt waiting, so the pages are given back instead.
const MAX_ZEROED: usize = 64 << 20;
/// As a header this is no layout, and as a reference it faults.
const POISON: u8 = 0xde;

/// The heap's reservation, by address. Its callers own the ranges that they pass.
pub struct Memory {
    region: Region,
    /// The size of each of the two spaces.
    pub space_size: usize,
}

impl Memory {
    fn zero(&self, addresses: Range<usize>) {
        if addresses.len() > MAX_ZEROED {
            self.release(addresses)
        } else {
            self.region.fill(self.region.offsets(addresses), 0)
        }
    }

    pub fn poison(&self, addresses: Range<usize>) {
        self.region.fill(self.region.offsets(addresses), POISON);
    }

    fn release(&self, addresses: Range<usize>) {
        self.region.release(self.region.offsets(addresses));
    }

    fn advise(&self, addresses: Range<usize>, advice: Advice) {
        self.region.advise(self.region.offsets(addresses), advice);
    }

    /// Notes that the space at `base` has grown by the offsets in `growth`.
    fn grow(&self, base: usize, growth: Range<usize>) {
        let run_end = |offset: usize| base + offset.next_multiple_of(PAGE_RUN).clamp(PAGE_RUN, SMALL_PAGE_PREFIX);
        let new_runs = run_end(growth.start)..run_end(growth.end);
        if !new_runs.is_empty() {
            self.advise(new_runs, Advice::CommitNow);
        }
        if growth.contains(&SMALL_PAGE_PREFIX) {
            self.advise(base + SMALL_PAGE_PREFIX..base + self.space_size, Advice::HugePages);
        }
    }

    /// Gives back the rest of the last huge page of the space at `base`, which has only ever used `size` bytes.
    fn release_rounding(&self, base: usize, size: usize) {
        let rest = size..size.next_multiple_of(HUGE_PAGE_SIZE);
        if (SMALL_PAGE_PREFIX..MAX_ROUNDED_SPACE).contains(&size) && rest.len() >= HUGE_PAGE_SIZE / 4 {
            self.release(base + rest.start..base + rest.end);
        }
    }
}

pub struct Spaces {
    pub blocks: Blocks,
    pub nursery: Nursery,
    pub old: OldSpace,
    pub permanent: PermanentSpace,
    pub large: LargeSpace,
    pub gray: Gray,
    /// Of the blocks and of the large objects.
    spreads: [Spread; 2],
}

/// How far a space had spread, when last looked at.
#[derive(Clone, Copy, Default)]
struct Spread {
    size: usize,
    is_rounding_released: bool,
}

impl Spaces {
    /// # Safety
    /// As for [`Heap::new`](crate::Heap::new).
    pub unsafe fn new(mutator: Mutator, space_size: usize) -> io::Result<Spaces> {
        let bitmap_size = space_size / BYTES_PER_BITMAP_BYTE;
        let region = Region::reserve(HUGE_PAGE_SIZE + 2 * space_size + 2 * bitmap_size)?;
        let base = (region.start() as usize).next_multiple_of(HUGE_PAGE_SIZE);
        // SAFETY: the bitmaps are the zeroed tail of the region, which the blocks own.
        let bitmaps =
            [0, bitmap_size].map(|offset| unsafe { Starts::new((base + 2 * space_size + offset) as _, base) });
        // SAFETY: the caller vouches for the mutator's memory.
        let (cards, layouts, nursery) =
            unsafe { (Cards::new(mutator.cards), Layouts::new(mutator.layouts), Nursery::new(mutator.buffer)) };
        Ok(Spaces {
            blocks: Blocks::new(Memory { region, space_size }, base, bitmaps, cards, layouts),
            nursery,
            old: OldSpace::default(),
            permanent: PermanentSpace::default(),
            large: LargeSpace::new(base + space_size, space_size),
            gray: Gray::default(),
            spreads: Default::default(),
        })
    }

    /// Gives back what huge pages have added to each space that has not grown since the last call.
    pub fn release_rounding(&mut self) {
        let blocks = self.blocks.extent(0).start..self.blocks.extent(self.blocks.states.len()).start;
        for (extent, spread) in [blocks, self.large.pages.extent()].into_iter().zip(&mut self.spreads) {
            if spread.size != extent.len() {
                *spread = Spread { size: extent.len(), is_rounding_released: false };
            } else if !std::mem::replace(&mut spread.is_rounding_released, true) {
                self.blocks.memory.release_rounding(extent.start, extent.len());
            }
        }
    }

    #[inline]
    pub fn is_young(&self, object: RawObject) -> bool {
        match self.blocks.state_at(object.address()) {
            Some(State::Old) => false,
            Some(_) => !self.blocks.starts.contains(object.address()),
            None => object.has(Flag::Condemned),
        }
    }

    /// The bytes of objects outside the nursery, live or not yet found dead.
    pub fn tenured_bytes(&self) -> usize {
        self.old.bytes + self.permanent.bytes + self.large.bytes()
    }

    /// The object outside the nursery's buffers that `address` points into.
    pub fn find_tenured(&self, address: usize) -> Option<RawObject> {
        self.blocks.find_old(address).or_else(|| self.large.find(address, self.blocks.layouts))
    }
}
