//! What the running program shares with its heap.

use crate::{Lap, Object};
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
    /// Runs `work` with the words of the native stack, which are conservative roots too. The heap asks once for each
    /// collection, before its own frames are on that stack.
    fn with_native_stack(&self, work: &mut dyn FnMut(&[usize])) {
        work(&[]);
    }
    /// A last chance, before an allocation fails, to zero conservative words that are known to be dead.
    fn clear_stale_words(&self) {}
    /// Hears, after a collection, that objects wait to be finalized.
    fn found_finalizable(&self) {}
    /// Hears that a collection has come in the middle of whatever loops are running. From `lap` on, the heap would
    /// like to be [told](crate::Heap::end_lap) when they come round.
    fn watch_loops(&self, _lap: Lap) {}
    /// Visits slots that hold null or an object. The visit updates the slot if the object moves.
    fn scan_precise(&self, visit: &mut dyn FnMut(*mut Option<Object>));
}

/// The mutator's roots, together with its part of the native stack.
pub(crate) struct RootsWithStack<'a>(pub &'a dyn Roots, pub &'a [usize]);

impl Roots for RootsWithStack<'_> {
    fn scan_conservative(&self, visit: &mut dyn FnMut(&[usize])) {
        self.0.scan_conservative(visit);
        visit(self.1);
    }

    fn scan_precise(&self, visit: &mut dyn FnMut(*mut Option<Object>)) {
        self.0.scan_precise(visit);
    }
}
