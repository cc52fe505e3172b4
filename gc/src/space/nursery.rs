//! The nursery: the same blocks over and over, cut into zeroed buffers for the mutator.
//!
//! A pinned survivor becomes old where it is. Its block stays here, and later buffers go around it, until the block is
//! so cluttered that the old space takes it over.

use super::blocks::{BLOCK_SIZE, Block, Blocks, State};
use super::old::OldSpace;
use crate::AllocationBuffer;
use crate::memory::object::{Layouts, RawObject, WORD};
use std::ops::Range;

/// Small enough that a buffer is still in the first-level cache when the mutator fills it.
pub const BUFFER_SIZE: usize = 8 << 10;
const MAX_OLD_OBJECTS_PER_BLOCK: usize = 16;
const MAX_OLD_BYTES_PER_BLOCK: usize = BLOCK_SIZE / 4;

pub struct Nursery {
    buffer: *const AllocationBuffer,
    blocks: Vec<Block>,
    /// How many of `blocks` this cycle has entered.
    entered: usize,
    /// The unused memory that the current buffer starts.
    hole: Range<usize>,
    /// What follows `hole` in its block.
    rest: Range<usize>,
    /// The parts of this cycle's buffers that the mutator filled.
    filled: Vec<Range<usize>>,
    filled_bytes: usize,
}

impl Nursery {
    /// # Safety
    /// `buffer` must be empty, and valid whenever the nursery is used.
    pub unsafe fn new(buffer: *const AllocationBuffer) -> Nursery {
        Nursery { buffer, blocks: Vec::new(), entered: 0, hole: 0..0, rest: 0..0, filled: Vec::new(), filled_bytes: 0 }
    }

    fn buffer(&self) -> &AllocationBuffer {
        // SAFETY: the contract of `new`.
        unsafe { &*self.buffer }
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// The bytes of young objects.
    pub fn bytes(&self) -> usize {
        self.filled_bytes + self.buffer().cursor.get().saturating_sub(self.hole.start)
    }

    /// The bytes of blocks that this cycle has passed, whether it filled or skipped them.
    pub fn spent_bytes(&self) -> usize {
        self.entered * BLOCK_SIZE - self.hole.len() - self.rest.len()
    }

    /// Allocates as the mutator does.
    #[inline]
    pub fn bump(&self, size: usize) -> Option<usize> {
        let buffer = self.buffer();
        let address = buffer.cursor.get();
        (address + size <= buffer.limit.get()).then(|| buffer.cursor.replace(address + size))
    }

    /// Takes the buffer back from the mutator.
    pub fn close_buffer(&mut self) {
        self.buffer().limit.set(0);
        let cursor = self.buffer().cursor.replace(0);
        if cursor > self.hole.start {
            self.filled.push(self.hole.start..cursor);
            self.filled_bytes += cursor - self.hole.start;
            self.hole.start = cursor;
        }
    }

    /// Allocates `size` bytes at the start of a new buffer of up to `preferred` bytes. The last one must be closed.
    pub fn open_buffer(&mut self, blocks: &mut Blocks, size: usize, preferred: usize) -> usize {
        while self.hole.len() < size {
            match blocks.starts.take_hole(&mut self.rest, size, blocks.layouts) {
                Some(hole) => self.hole = hole,
                None => self.enter_block(blocks),
            }
        }
        let start = self.hole.start;
        let limit = self.hole.end.min(start + size.max(preferred / WORD * WORD));
        blocks.memory.zero(start..limit);
        self.buffer().cursor.set(start + size);
        self.buffer().limit.set(limit);
        start
    }

    fn enter_block(&mut self, blocks: &mut Blocks) {
        if self.entered == self.blocks.len() {
            self.blocks.push(blocks.take(State::Young));
        }
        let block = self.blocks[self.entered];
        self.entered += 1;
        let extent = blocks.extent(block);
        (self.hole, self.rest) = if blocks.states[block] == State::Young { (extent, 0..0) } else { (0..0, extent) };
    }

    /// Every young object. The buffer must be closed.
    pub fn objects(&self, layouts: Layouts) -> impl Iterator<Item = RawObject> {
        self.filled.iter().flat_map(move |filled| walk(filled.clone(), layouts)).map(|(object, _)| object)
    }

    /// Visits, once each, the young objects that `addresses` point into. The buffer must be closed.
    pub fn find_all(&mut self, addresses: &mut [usize], layouts: Layouts, mut visit: impl FnMut(RawObject)) {
        addresses.sort_unstable();
        self.filled.sort_unstable_by_key(|filled| filled.start);
        let mut addresses = addresses.iter().copied().peekable();
        for filled in &self.filled {
            let mut objects = walk(filled.clone(), layouts);
            let mut current = 0..filled.start;
            let mut unvisited = None;
            while let Some(address) = addresses.next_if(|&address| address < filled.end) {
                if address >= current.end {
                    let Some((object, end)) = objects.find(|&(_, end)| address < end) else { break };
                    (current, unvisited) = (object.address()..end, Some(object));
                }
                if let Some(object) = unvisited.take_if(|_| current.contains(&address)) {
                    visit(object);
                }
            }
        }
    }

    /// Overwrites the young objects that a minor collection left behind.
    pub fn poison(&self, blocks: &Blocks) {
        self.blocks[..self.entered].iter().for_each(|&block| blocks.poison_holes(block));
    }

    /// Starts a new cycle after a minor collection, and hands cluttered blocks to the old space.
    pub fn reset(&mut self, blocks: &mut Blocks, old: &mut OldSpace) {
        let is_cluttered = |blocks: &Blocks, block: Block| {
            blocks.states[block] == State::Mixed
                && (blocks.occupied[block] as usize > MAX_OLD_BYTES_PER_BLOCK
                    || blocks.starts.count(blocks.extent(block)) > MAX_OLD_OBJECTS_PER_BLOCK)
        };
        let cluttered: Vec<Block> =
            self.blocks.extract_if(..self.entered, |&mut block| is_cluttered(blocks, block)).collect();
        cluttered.into_iter().for_each(|block| old.adopt(blocks, block));
        (self.entered, self.hole, self.rest, self.filled_bytes) = (0, 0..0, 0..0, 0);
        self.filled.clear();
    }

    /// Makes every young object old where it is, dead or alive, and gives the blocks to the old space. The buffer must be
    /// closed. Returns the bytes of those objects.
    pub fn promote_all(&mut self, blocks: &mut Blocks, old: &mut OldSpace) -> usize {
        let (layouts, mut promoted_bytes) = (blocks.layouts, 0);
        for (object, end) in self.filled.iter().flat_map(|filled| walk(filled.clone(), layouts)) {
            blocks.keep(object, end - object.address());
            promoted_bytes += end - object.address();
        }
        for block in self.blocks.drain(..std::mem::take(&mut self.entered)) {
            if blocks.states[block] == State::Young {
                blocks.cards.clean(blocks.extent(block));
            }
            old.adopt(blocks, block);
        }
        self.reset(blocks, old);
        promoted_bytes
    }

    /// Frees the blocks that a cycle of `size` bytes does not need. This cycle must not have spent more.
    pub fn shrink(&mut self, blocks: &mut Blocks, old: &mut OldSpace, size: usize) {
        let needed = (size.div_ceil(BLOCK_SIZE) + 1).min(self.blocks.len());
        for block in self.blocks.drain(needed..) {
            if blocks.states[block] == State::Young { blocks.free(block) } else { old.adopt(blocks, block) }
        }
    }

    /// Makes the next cycle start in another block, so that a stale pointer finds poison and not a new object.
    pub fn rotate(&mut self, blocks: &mut Blocks) {
        const ROTATION: usize = 4;
        while self.blocks.len() < ROTATION {
            self.blocks.push(blocks.take(State::Young));
        }
        self.blocks.rotate_left(1);
    }
}

/// The objects in the filled part of a buffer, each with its end.
fn walk(mut filled: Range<usize>, layouts: Layouts) -> impl Iterator<Item = (RawObject, usize)> {
    std::iter::from_fn(move || {
        while filled.start < filled.end {
            // SAFETY: the mutator fills a buffer with objects. Part of a merged bump may stay zero, and is skipped.
            let object = unsafe { RawObject::at(filled.start) };
            if object.header() != 0 {
                filled.start = object.extent(layouts).end;
                return Some((object, filled.start));
            }
            filled.start += WORD;
        }
        None
    })
}
