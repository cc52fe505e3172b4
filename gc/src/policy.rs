//! When to collect, and how much memory to keep. Every threshold is here.

use crate::space::SPACE_SIZE;

const MIN_NURSERY_SIZE: usize = 1 << 20;
/// Survival alone grows the nursery no further than this.
const MAX_NURSERY_SIZE: usize = 8 << 20;
/// The nursery doubles when more than one part in this many survives.
const HIGH_SURVIVAL: usize = 16;
/// The nursery shrinks when less than one part in this many survives.
const LOW_SURVIVAL: usize = 128;
/// Every minor collection reads all the cards and roots. To keep that a fixed share of the run time, the
/// nursery is at least this fraction of the old space, and this many bytes for each root.
const OLD_BYTES_PER_NURSERY_BYTE: usize = 64;
const NURSERY_BYTES_PER_ROOT: usize = 32;
/// The nursery takes at most one part in this many of the limit.
const LIMIT_PER_NURSERY_BYTE: usize = 8;
/// And of the address space for blocks, some of which is kept free to copy it into.
const SPACE_PER_NURSERY_BYTE: usize = 32;

const MIN_HEADROOM: usize = 4 << 20;
const MIN_COPY_RESERVE: usize = 1 << 20;
/// The part of the limit that is held back until an allocation has failed, so that the failure can be handled.
const MAX_EMERGENCY_RESERVE: usize = 64 << 10;
/// Free memory is given back after each major collection, and after this many minor ones.
pub const MINORS_PER_TRIM: u64 = 64;

/// How much the heap may grow before the next major collection.
pub fn headroom(live_bytes: usize) -> usize {
    (live_bytes / 4 * 3).max(MIN_HEADROOM)
}

/// How much one marking pass may copy out of sparse blocks.
pub fn copy_reserve(block_bytes: usize) -> usize {
    (block_bytes / 8).max(MIN_COPY_RESERVE)
}

pub struct Policy {
    pub max_bytes: usize,
    /// Whether an allocation has failed and the heap has stayed full since.
    pub in_emergency: bool,
    pub nursery_size: usize,
    max_nursery_size: usize,
    /// The tenured bytes at which a major collection is due.
    pub major_threshold: usize,
    /// The value of the allocation counter up to which no collection is due, if the program has asked for that.
    pub quiet_until: Option<u64>,
}

impl Policy {
    pub fn new(max_bytes: Option<usize>, space_size: usize) -> Policy {
        let max_bytes = max_bytes.unwrap_or(usize::MAX).min(SPACE_SIZE);
        let max_nursery_size = (max_bytes / LIMIT_PER_NURSERY_BYTE).min(space_size / SPACE_PER_NURSERY_BYTE);
        let nursery_size = MIN_NURSERY_SIZE.min(max_nursery_size);
        Policy {
            max_bytes,
            in_emergency: false,
            nursery_size,
            max_nursery_size,
            major_threshold: MIN_HEADROOM,
            quiet_until: None,
        }
    }

    /// The bytes of objects that the heap may hold outside an emergency.
    pub fn normal_limit(&self) -> usize {
        self.max_bytes - MAX_EMERGENCY_RESERVE.min(self.max_bytes / 16)
    }

    pub fn limit(&self) -> usize {
        if self.in_emergency { self.max_bytes } else { self.normal_limit() }
    }

    /// The bytes of blocks that may be in use. A collection cannot fail, so there must always be more to copy into. One
    /// can pass the usual limit by a nursery's size, and the failure that follows must still be handled.
    pub fn block_limit(&self, space_size: usize, in_emergency: bool) -> usize {
        space_size / 16 * 15 - self.nursery_size * if in_emergency { 1 } else { 4 }
    }

    /// The most bytes that may be allocated with no collection. They may all go to the nursery.
    pub fn longest_quiet(space_size: usize) -> usize {
        space_size / SPACE_PER_NURSERY_BYTE
    }

    /// The bytes of large objects that may be allocated between minor collections.
    pub fn large_budget(&self) -> usize {
        2 * self.nursery_size
    }

    pub fn resize_nursery(&mut self, spent_bytes: usize, promoted_bytes: usize, old_bytes: usize, roots: usize) {
        let mut size = self.nursery_size;
        if promoted_bytes > size / HIGH_SURVIVAL {
            size *= 2;
        } else if promoted_bytes < spent_bytes / LOW_SURVIVAL {
            size -= size / 8;
        }
        self.nursery_size = size
            .clamp(MIN_NURSERY_SIZE, MAX_NURSERY_SIZE)
            .max(old_bytes / OLD_BYTES_PER_NURSERY_BYTE)
            .max(roots * NURSERY_BYTES_PER_ROOT)
            .min(self.max_nursery_size);
    }
}

/// The schedule of stress mode's extra, verified collections.
///
/// The gap between two is the work that the last one took, times a factor that grows with all allocation so far. The
/// total work is therefore logarithmic in the bytes allocated, whatever the size of the live heap.
#[derive(Default)]
pub struct Stress {
    /// The value of the allocation counter at which the next one is due.
    pub due_at: u64,
    count: u64,
}

impl Stress {
    /// What a collection costs besides verification, in the verifier's units.
    const FIXED_WORK: u64 = 500;
    /// The work that each e-fold growth of the allocation counter costs.
    const WORK_SCALE: u64 = 4 << 20;
    const HEAD_START: u64 = 256 << 10;
    const COLLECTIONS_PER_MAJOR: u64 = 5;

    pub fn wants_major(&self) -> bool {
        (self.count + 1).is_multiple_of(Self::COLLECTIONS_PER_MAJOR)
    }

    pub fn reschedule(&mut self, allocated_bytes: u64, work: usize) {
        let gap = (work as u64 + Self::FIXED_WORK).saturating_mul(allocated_bytes + Self::HEAD_START);
        self.due_at = allocated_bytes + gap / Self::WORK_SCALE;
        self.count += 1;
    }
}
