//! The table of fixed-size blocks that hold every small object, and the pool of free ones.

use super::Memory;
use super::paging::Paging;
use crate::memory::cards::Cards;
use crate::memory::object::{Layouts, RawObject};
use crate::memory::starts::Starts;
use interp_sys::memory::Advice;
use std::collections::BTreeSet;
use std::ops::Range;

pub const BLOCK_SIZE: usize = 32 << 10;

/// A block's index.
pub type Block = usize;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum State {
    /// In the nursery, with young objects only.
    Young,
    /// In the nursery, with young objects between old ones that were promoted in place because they were pinned.
    Mixed,
    Old,
    /// Old, and being emptied by the current major collection.
    Evacuating,
    Permanent,
    Free,
}

impl State {
    #[inline(always)]
    pub fn is_nursery(self) -> bool {
        matches!(self, State::Young | State::Mixed)
    }

    /// Whether the block may have bits in the start bitmap.
    #[inline(always)]
    pub fn holds_old_objects(self) -> bool {
        !matches!(self, State::Young | State::Free)
    }
}

pub struct Blocks {
    pub memory: Memory,
    pub starts: Starts,
    /// The objects that marking in slices has reached. It is empty again by the end of the sweep that follows.
    pub marks: Starts,
    pub cards: Cards,
    pub layouts: Layouts,
    base: usize,
    paging: Paging,
    /// The state of each block that has ever been used.
    pub states: Vec<State>,
    /// The bytes of old objects in each block: exact after a major collection, and an upper bound until the next.
    pub occupied: Vec<u32>,
    /// The bytes of black objects in each block.
    pub marked: Vec<u32>,
    /// Free blocks that still have their pages. Reusing low ones first leaves long free runs at the top.
    free: BTreeSet<Block>,
    released: BTreeSet<Block>,
}

impl Blocks {
    pub fn new(memory: Memory, base: usize, [starts, marks]: [Starts; 2], cards: Cards, layouts: Layouts) -> Blocks {
        let (states, occupied, marked, free, released) = Default::default();
        let paging = Paging::new(base);
        Blocks { memory, starts, marks, cards, layouts, base, paging, states, occupied, marked, free, released }
    }

    /// The block at `address`. It is past the end of the table if the address is in no block.
    #[inline(always)]
    pub fn index(&self, address: usize) -> Block {
        address.wrapping_sub(self.base) / BLOCK_SIZE
    }

    #[inline(always)]
    pub fn state_at(&self, address: usize) -> Option<State> {
        self.states.get(self.index(address)).copied()
    }

    #[inline(always)]
    pub fn extent(&self, block: Block) -> Range<usize> {
        let start = self.base + block * BLOCK_SIZE;
        start..start + BLOCK_SIZE
    }

    pub fn all(&self) -> Range<Block> {
        0..self.states.len()
    }

    /// The bytes of blocks that are not free.
    pub fn used_bytes(&self) -> usize {
        (self.states.len() - self.free.len() - self.released.len()) * BLOCK_SIZE
    }

    /// The bytes that the blocks' old objects occupy, without the permanent ones.
    pub fn old_bytes(&self) -> usize {
        let bytes = |(&state, &occupied): (&State, &u32)| if state == State::Permanent { 0 } else { occupied as usize };
        self.states.iter().zip(&self.occupied).map(bytes).sum()
    }

    pub fn committed_bytes(&self) -> usize {
        (self.states.len() - self.released.len()) * BLOCK_SIZE
    }

    /// Takes a block with arbitrary contents. The heap refuses allocations long before the blocks run out.
    pub fn take(&mut self, state: State) -> Block {
        let block = self.free.pop_first().unwrap_or_else(|| self.commit());
        self.states[block] = state;
        block
    }

    /// Gives a free block that had no pages.
    fn commit(&mut self) -> Block {
        let block = self.released.pop_first().unwrap_or_else(|| {
            let offset = self.states.len() * BLOCK_SIZE;
            assert!(offset < self.memory.space_size, "the heap's copy reserve is exhausted");
            self.paging.grow(&self.memory, offset..offset + BLOCK_SIZE);
            self.states.push(State::Free);
            self.occupied.push(0);
            self.marked.push(0);
            self.states.len() - 1
        });
        if self.paging.has_small_pages() {
            self.memory.advise(self.extent(block), Advice::CommitNow);
        }
        block
    }

    pub fn has_small_pages(&self) -> bool {
        self.paging.has_small_pages()
    }

    pub fn use_small_pages(&mut self) {
        self.paging.use_small_pages(&self.memory);
    }

    /// Commits one more free block if there are not `wanted` bytes of them, so that a pause need not wait for pages.
    pub fn commit_ahead(&mut self, wanted: usize) {
        if self.free.len() < wanted / BLOCK_SIZE {
            let block = self.commit();
            if !self.paging.has_small_pages() {
                self.memory.advise(self.extent(block), Advice::CommitNow);
            }
            self.free.insert(block);
        }
    }

    /// Frees a block that has no bits in the start bitmap.
    pub fn free(&mut self, block: Block) {
        self.states[block] = State::Free;
        self.cards.clean(self.extent(block));
        self.free.insert(block);
    }

    /// Gives the free blocks back to the system, except for the lowest `keep` bytes of them. Stops after
    /// `at_most` bytes, and returns how many it gave back.
    pub fn trim(&mut self, keep: usize, at_most: usize) -> usize {
        let excess = self.free.len().saturating_sub(keep / BLOCK_SIZE).min(at_most.div_ceil(BLOCK_SIZE));
        let highest: Vec<Block> = std::iter::from_fn(|| self.free.pop_last()).take(excess).collect();
        for run in highest.chunk_by(|&high, &low| high == low + 1) {
            self.memory.release(self.extent(run[run.len() - 1]).start..self.extent(run[0]).end);
        }
        self.released.extend(highest);
        excess * BLOCK_SIZE
    }

    /// Records an object that stays where it is as old and live.
    #[inline(always)]
    pub fn keep(&mut self, object: RawObject, size: usize) {
        let block = self.index(object.address());
        self.starts.insert(object);
        self.occupied[block] += size as u32;
    }

    /// Makes an object black. Whatever it refers to must be shaded too.
    #[inline(always)]
    pub fn blacken(&mut self, object: RawObject, size: usize) {
        let block = self.index(object.address());
        self.marks.insert(object);
        self.marked[block] += size as u32;
    }

    /// Forgets every object that is not marked. The sweep must call [`Self::clear_marks_of`] for each block that held one.
    pub fn keep_only_marked(&mut self) {
        std::mem::swap(&mut self.starts, &mut self.marks);
        std::mem::swap(&mut self.occupied, &mut self.marked);
    }

    pub fn clear_marks_of(&mut self, block: Block) {
        self.marks.clear(self.extent(block));
        self.marked[block] = 0;
    }

    pub fn clear_marks(&mut self) {
        for block in self.all() {
            if self.states[block].holds_old_objects() {
                self.clear_marks_of(block);
            }
        }
    }

    /// The old or permanent small object that `address` points into.
    pub fn find_old(&self, address: usize) -> Option<RawObject> {
        self.state_at(address).filter(|state| state.holds_old_objects())?;
        let object = self.starts.last_up_to(self.extent(self.index(address)).start, address)?;
        object.extent(self.layouts).contains(&address).then_some(object)
    }

    /// Overwrites everything in a block but its old objects.
    pub fn poison_holes(&self, block: Block) {
        let mut rest = self.extent(block);
        while let Some(hole) = self.starts.take_hole(&mut rest, 1, self.layouts) {
            self.memory.poison(hole);
        }
    }
}
