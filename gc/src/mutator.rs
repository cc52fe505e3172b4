//! What the running program shares with its heap.

use crate::Object;
use std::cell::Cell;

/// The largest size that may be bump-allocated from the buffer. Larger objects never move.
pub const MAX_INLINE_SIZE: usize = 8 << 10;

/// Zeroed memory that the mutator allocates from by advancing `cursor` up to `limit`. It starts empty.
#[repr(C)]
#[derive(Default, Debug)]
pub struct AllocationBuffer {
    pub cursor: Cell<usize>,
    pub limit: Cell<usize>,
}

/// Memory that the mutator owns and that generated code addresses directly.
pub struct Mutator {
    pub buffer: *const AllocationBuffer,
    /// [`CARD_COUNT`](crate::CARD_COUNT) zeroed bytes, page-aligned.
    pub cards: *mut u8,
    /// The address that layout offsets are relative to.
    pub layouts: *const u8,
}

/// The references held outside the heap. One collection may scan them several times.
pub trait Roots {
    /// Visits words that may be anything. Each pins the object that it points into, if there is one.
    fn scan_conservative(&self, visit: &mut dyn FnMut(&[usize]));
    /// A last chance, before an allocation fails, to zero conservative words that are known to be dead.
    fn clear_stale_words(&self) {}
    /// Visits slots that hold null or an object. The visit updates the slot if the object moves.
    fn scan_precise(&self, visit: &mut dyn FnMut(*mut Option<Object>));
}
