//! The old space: survivors are bump-allocated into the holes of partly filled blocks, then into free blocks.
//!
//! Holes are found only when needed, from the start bitmap. Blocks that stay sparse are evacuated.

use super::blocks::{BLOCK_SIZE, Block, Blocks, State};
use crate::memory::object::RawObject;
use std::ops::Range;

/// A fuller block is not worth searching for holes.
const MAX_RECYCLED_BYTES: usize = BLOCK_SIZE * 3 / 4;
/// A fuller block is not worth evacuating.
const MAX_SPARSE_BYTES: usize = BLOCK_SIZE * 5 / 8;
/// A hole of this size is never skipped for the sake of an object that does not fit it.
const USEFUL_HOLE_SIZE: usize = 256;

#[derive(Default)]
pub struct OldSpace {
    /// The bytes of small objects that survived the last major collection or were promoted since.
    pub bytes: usize,
    /// The free bytes of the blocks taken over from the nursery since the last major collection.
    pub adopted_slack: usize,
    /// Where survivors go. Like `overflow`, it counts as occupied until it is closed.
    pub hole: Range<usize>,
    /// What follows `hole` in its block.
    rest: Range<usize>,
    /// The rest of a free block, for objects too big for `hole`.
    overflow: Range<usize>,
    recyclable: Vec<Block>,
    /// What each block's state was when marking ended, up to the next one to sweep. Nothing is allocated in those that
    /// were old until they are swept.
    unswept: Vec<State>,
}

impl OldSpace {
    /// Finds room for an object that does not fit in `hole`.
    #[cold]
    #[inline(never)]
    pub fn allocate_elsewhere(&mut self, blocks: &mut Blocks, size: usize) -> usize {
        if self.hole.len() < USEFUL_HOLE_SIZE {
            let hole = self.next_hole(blocks, size.min(USEFUL_HOLE_SIZE));
            replace(blocks, &mut self.hole, hole);
        }
        let room = if size <= self.hole.len() { &mut self.hole } else { &mut self.overflow };
        if size > room.len() {
            let block = blocks.take(State::Old);
            let extent = blocks.extent(block);
            replace(blocks, room, extent);
        }
        room.start += size;
        room.start - size
    }

    fn next_hole(&mut self, blocks: &mut Blocks, size: usize) -> Range<usize> {
        loop {
            if let Some(hole) = blocks.starts.take_hole(&mut self.rest, size, blocks.layouts) {
                return hole;
            }
            let Some(block) = self.recyclable.pop() else {
                let block = blocks.take(State::Old);
                return blocks.extent(block);
            };
            self.rest = blocks.extent(block);
        }
    }

    fn close(&mut self, blocks: &mut Blocks) {
        replace(blocks, &mut self.hole, 0..0);
        replace(blocks, &mut self.overflow, 0..0);
        self.rest = 0..0;
    }

    /// Takes over a nursery block that holds old objects.
    pub fn adopt(&mut self, blocks: &mut Blocks, block: Block) {
        blocks.states[block] = State::Old;
        self.adopted_slack += BLOCK_SIZE - blocks.occupied[block] as usize;
        self.recycle(blocks, block);
    }

    fn recycle(&mut self, blocks: &Blocks, block: Block) {
        if blocks.occupied[block] as usize <= MAX_RECYCLED_BYTES {
            self.recyclable.push(block);
        }
    }

    /// The blocks that evacuation could free, sparsest first, each with its occupied bytes. `pins` must be sorted.
    pub fn sparse_blocks(&mut self, blocks: &mut Blocks, pins: &[RawObject]) -> Vec<(usize, Block)> {
        self.close(blocks);
        let is_pinned = |block| pins.binary_search_by_key(&block, |pin| blocks.index(pin.address())).is_ok();
        let mut sparse: Vec<_> = blocks
            .all()
            .map(|block| (blocks.occupied[block] as usize, block))
            .filter(|&(bytes, block)| blocks.states[block] == State::Old && bytes <= MAX_SPARSE_BYTES)
            .filter(|&(_, block)| !is_pinned(block))
            .collect();
        sparse.sort_unstable();
        sparse
    }

    /// Forgets every old object, ready for marking. Until `sweep`, copies go to free blocks only.
    pub fn unmark(&mut self, blocks: &mut Blocks) {
        self.close(blocks);
        self.recyclable.clear();
        for block in blocks.all() {
            if matches!(blocks.states[block], State::Mixed | State::Old | State::Evacuating) {
                blocks.starts.clear(blocks.extent(block));
                blocks.occupied[block] = 0;
            }
        }
    }

    /// Sorts the blocks by what marking found in them.
    pub fn sweep(&mut self, blocks: &mut Blocks, poison: bool) {
        self.close(blocks);
        (self.bytes, self.adopted_slack) = (0, 0);
        for block in blocks.all().rev() {
            if matches!(blocks.states[block], State::Mixed | State::Old | State::Evacuating) {
                self.bytes += blocks.occupied[block] as usize;
                self.sweep_block(blocks, block, poison);
            }
        }
    }

    /// Ends marking in slices: forgets the white objects, and leaves all but the nursery's blocks to
    /// [`Self::sweep_next`]. The nursery must be empty.
    pub fn start_sweep(&mut self, blocks: &mut Blocks, nursery_blocks: &[Block], poison: bool) {
        self.close(blocks);
        self.recyclable.clear();
        blocks.keep_only_marked();
        (self.bytes, self.adopted_slack) = (blocks.old_bytes(), 0);
        self.unswept.clone_from(&blocks.states);
        // The nursery is about to allocate in these.
        for &block in nursery_blocks {
            if blocks.states[block] == State::Mixed {
                blocks.clear_marks_of(block);
                self.sweep_block(blocks, block, poison);
            }
        }
    }

    /// Makes one more block's free memory available. Gives the free bytes that it is left with if it is sparse, and
    /// nothing if there is no block left to sweep.
    pub fn sweep_next(&mut self, blocks: &mut Blocks, poison: bool) -> Option<usize> {
        let block = self.unswept.iter().rposition(|state| matches!(state, State::Old | State::Permanent))?;
        self.unswept.truncate(block);
        blocks.clear_marks_of(block);
        if blocks.states[block] == State::Permanent {
            return Some(0);
        }
        self.sweep_block(blocks, block, poison);
        let occupied = blocks.occupied[block] as usize;
        Some(if (1..=MAX_SPARSE_BYTES).contains(&occupied) { BLOCK_SIZE - occupied } else { 0 })
    }

    fn sweep_block(&mut self, blocks: &mut Blocks, block: Block, poison: bool) {
        match (blocks.states[block], blocks.occupied[block]) {
            (State::Mixed, 0) => blocks.states[block] = State::Young,
            (State::Mixed, _) => {}
            (_, 0) => blocks.free(block),
            _ => {
                blocks.states[block] = State::Old;
                self.recycle(blocks, block);
            }
        }
        if poison {
            blocks.poison_holes(block);
        }
    }
}

/// Swaps the room being allocated from, and keeps both blocks' occupancy right.
fn replace(blocks: &mut Blocks, room: &mut Range<usize>, next: Range<usize>) {
    for (range, sign) in [(&*room, -1), (&next, 1)] {
        if !range.is_empty() {
            let block = blocks.index(range.start);
            blocks.occupied[block] = blocks.occupied[block].strict_add_signed(sign * range.len() as i32);
        }
    }
    *room = next;
}
