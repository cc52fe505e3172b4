//! Objects that never move and are never freed. Those that hold references are roots of every major collection.

use super::blocks::{Blocks, State};
use crate::memory::object::RawObject;
use std::ops::Range;

#[derive(Default)]
pub struct PermanentSpace {
    /// The bytes of small objects. The large space counts its own.
    pub bytes: usize,
    /// The objects that are large or hold references.
    pub roots: Vec<RawObject>,
    room: Range<usize>,
}

impl PermanentSpace {
    /// Returns zeroed memory for a small object.
    pub fn allocate(&mut self, blocks: &mut Blocks, size: usize) -> usize {
        if self.room.len() < size {
            let block = blocks.take(State::Permanent);
            self.room = blocks.extent(block);
        }
        let address = self.room.start;
        self.room.start += size;
        self.bytes += size;
        blocks.memory.zero(address..address + size);
        address
    }
}
