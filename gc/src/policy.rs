//! When to collect, and how much memory to keep. Every threshold is here, but for those of [`crate::pacer`].

use crate::collector::budget::CARDED_BYTES_PER_WORK;
use crate::pacer::Pacer;
use crate::space::SPACE_SIZE;

const MIN_NURSERY_SIZE: usize = 1 << 20;
/// Survival alone grows the nursery no further than this.
const MAX_NURSERY_SIZE: usize = 8 << 20;
/// The nursery grows until no more than one part in this many survives, and at most doubles each time.
const HIGH_SURVIVAL: usize = 8;
/// The nursery shrinks when less than one part in this many survives.
const LOW_SURVIVAL: usize = 64;
/// Every minor collection reads all the cards and roots. To keep that a fixed share of the run time, the
/// nursery is at least this fraction of the old space, and this many bytes for each root.
const OLD_BYTES_PER_NURSERY_BYTE: usize = 64;
const NURSERY_BYTES_PER_ROOT: usize = 32;
/// The fraction past [`MAX_NURSERY_SIZE`], where a sudden rise in survival would make a long pause.
const OLD_BYTES_PER_EXTRA_NURSERY_BYTE: usize = 256;
/// The nursery takes at most one part in this many of the limit.
const LIMIT_PER_NURSERY_BYTE: usize = 8;
/// And of the address space for blocks, some of which is kept free to copy it into.
const SPACE_PER_NURSERY_BYTE: usize = 32;

/// A lap that allocates less leaves little in the way of a collection, wherever that falls.
pub const MIN_LAP_BYTES: u64 = 128 << 10;
/// The nursery grows up to here to hold a whole lap. That takes less than a full-sized nursery and its survivors do.
const MAX_LAP_BYTES: usize = 12 << 20;
/// The wait of a loop whose laps do not end empty doubles up to this power of two.
const LAP_BACKOFF_LIMIT: u32 = 6;

/// Much of what a program makes as it starts is there to stay, so the first major collection waits longer.
const FIRST_HEADROOM: usize = 2 << 20;
const MIN_HEADROOM: usize = 1 << 20;
/// A small heap may grow by twice what is live, up to this much.
const SMALL_HEAP_HEADROOM: usize = 4 << 20;
const MIN_COPY_RESERVE: usize = 1 << 20;
/// The part of the limit that is held back until an allocation has failed, so that the failure can be handled.
const MAX_EMERGENCY_RESERVE: usize = 64 << 10;
/// Free memory is given back after each major collection, and after this many minor ones.
pub const MINORS_PER_TRIM: u64 = 64;
/// A space that has not grown during this many collections gives back the rest of its last huge page.
pub const COLLECTIONS_PER_LOOK_AT_ROUNDING: u64 = 4;

/// Marking in slices starts this fraction of the live bytes early, since the heap grows until it is over.
const LIVE_BYTES_PER_EARLY_BYTE: usize = 16;

/// How much the heap may grow before the next major collection.
pub fn headroom(live_bytes: usize) -> usize {
    (live_bytes / 4 * 3).max((2 * live_bytes).clamp(MIN_HEADROOM, SMALL_HEAP_HEADROOM))
}

/// The free bytes in sparse blocks that marking in slices, which moves nothing, may leave behind.
pub fn tolerated_waste(old_bytes: usize, has_pause_target: bool) -> usize {
    headroom(old_bytes) * if has_pause_target { 4 } else { 2 }
}

/// How much one marking pass may copy out of sparse blocks.
pub fn copy_reserve(block_bytes: usize) -> usize {
    (block_bytes / 8).max(MIN_COPY_RESERVE)
}

/// Whether a lap has promoted so much that its end is the time for a major collection.
pub fn has_lap_grown_heap(growth: usize, tenured_bytes: usize) -> bool {
    growth > (tenured_bytes / 3).max(MIN_HEADROOM)
}

/// `young_bytes` may be only the lap's tail. If nearly all of that has survived, the rest is likely to be alive too.
pub fn has_lap_ended_empty(lap_bytes: usize, young_bytes: usize, survivors: usize) -> bool {
    let keeps_tail = young_bytes as u64 >= MIN_LAP_BYTES && survivors > young_bytes - young_bytes / HIGH_SURVIVAL;
    survivors <= lap_bytes / HIGH_SURVIVAL && !keeps_tail
}

/// After this many laps in a row that did not end empty. One costs nothing, since a first lap often fills caches.
pub fn lap_ends_to_pass_up(failures: u32) -> u32 {
    (1 << failures.saturating_sub(1).min(LAP_BACKOFF_LIMIT)) - 1
}

/// Whether another such lap is likely to need all of this memory again, although the heap is now at its emptiest.
pub fn will_lap_reuse(lap_bytes: usize, committed_bytes: usize) -> bool {
    committed_bytes <= 2 * lap_bytes.min(MAX_LAP_BYTES)
}

pub struct Policy {
    pub max_bytes: usize,
    /// Whether an allocation has failed and the heap has stayed full since.
    pub in_emergency: bool,
    /// The bytes that were allocated past the limit. They count against neither it nor the reserve, until there is room again.
    pub overdraft: usize,
    pub nursery_size: usize,
    /// What the nursery's size would be if pauses did not matter.
    efficient_nursery_size: usize,
    /// With less, the fixed cost of minor collections would show.
    pub least_nursery_size: usize,
    max_nursery_size: usize,
    /// The bytes of large objects that may be allocated between minor collections.
    pub large_budget: usize,
    /// The tenured bytes at which a major collection is due.
    pub major_threshold: usize,
    /// And those at which to start it, if it is done in slices.
    pub marking_threshold: usize,
    /// The tenured bytes that the last major collection found alive.
    live_bytes: usize,
    /// Whether the blocks have become so sparse that the next major collection must move objects.
    pub must_compact: bool,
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
            overdraft: 0,
            nursery_size,
            efficient_nursery_size: nursery_size,
            least_nursery_size: nursery_size,
            max_nursery_size,
            large_budget: nursery_size,
            major_threshold: FIRST_HEADROOM,
            marking_threshold: FIRST_HEADROOM.min(max_bytes / 2),
            live_bytes: 0,
            must_compact: false,
            quiet_until: None,
        }
    }

    /// The bytes of objects that the heap may hold outside an emergency.
    pub fn normal_limit(&self) -> usize {
        self.max_bytes - MAX_EMERGENCY_RESERVE.min(self.max_bytes / 16)
    }

    pub fn limit(&self) -> usize {
        self.overdraft + if self.in_emergency { self.max_bytes } else { self.normal_limit() }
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

    /// Plans the next major collection.
    pub fn set_live_bytes(&mut self, live_bytes: usize) {
        self.live_bytes = live_bytes;
        self.major_threshold = live_bytes + headroom(live_bytes);
        // Reaching the limit would take a collection that is done at once.
        let room = self.normal_limit().saturating_sub(live_bytes + self.nursery_size);
        self.marking_threshold = (self.major_threshold - live_bytes / LIVE_BYTES_PER_EARLY_BYTE)
            .min(live_bytes + (room / 3 * 2).max(self.nursery_size));
    }

    /// The tenured bytes at which to start marking if the host has time to spare.
    pub fn idle_threshold(&self) -> usize {
        self.live_bytes + (self.marking_threshold - self.live_bytes) / 4 * 3
    }

    /// The tenured bytes at which slices have fallen too far behind, and the rest is done at once.
    pub fn overdue_threshold(&self) -> usize {
        self.major_threshold + self.major_threshold / 2 + 4 * self.nursery_size
    }

    /// How far the nursery may fill while there are this many bytes of young, large arrays of references.
    ///
    /// A minor collection would scan and promote those that are in use, such as one that a list is about to outgrow. So
    /// with no target it waits until it has as much of the nursery to show for that.
    pub fn nursery_limit(&self, young_array_bytes: usize, has_pause_target: bool) -> usize {
        if has_pause_target {
            self.nursery_size
        } else {
            self.nursery_size.max(young_array_bytes.min(self.efficient_nursery_size))
        }
    }

    pub fn resize_nursery(
        &mut self,
        spent_bytes: usize,
        promoted_bytes: usize,
        old_bytes: usize,
        roots: usize,
        pacer: &Pacer,
    ) {
        let mut size = self.efficient_nursery_size;
        if promoted_bytes > self.nursery_size / HIGH_SURVIVAL {
            size = (promoted_bytes * HIGH_SURVIVAL).clamp(size, 2 * size);
        } else if promoted_bytes < spent_bytes / LOW_SURVIVAL {
            size -= size / 8;
        }
        // With less, reading the card table would be most of each pause, and pauses would only be more frequent.
        let least = (old_bytes / CARDED_BYTES_PER_WORK).max(roots * NURSERY_BYTES_PER_ROOT);
        self.least_nursery_size = (old_bytes / OLD_BYTES_PER_NURSERY_BYTE)
            .clamp(MIN_NURSERY_SIZE, MAX_NURSERY_SIZE)
            .max(old_bytes / OLD_BYTES_PER_EXTRA_NURSERY_BYTE)
            .max(least)
            .min(self.max_nursery_size);
        self.efficient_nursery_size =
            size.min(MAX_NURSERY_SIZE).max(self.least_nursery_size).min(self.max_nursery_size);
        self.nursery_size = self.efficient_nursery_size.min(pacer.largest_nursery(old_bytes).max(least));
        // Large objects are not copied, so a pause can afford more of them.
        let affordable = self.efficient_nursery_size.min(self.nursery_size.max(pacer.largest_young_array()));
        // The larger the heap, the less their memory matters, and the more it costs to promote them.
        self.large_budget = (old_bytes / 2).clamp(affordable, 2 * affordable);
    }

    /// Lets the next lap run with no collection, if those within the last one found much alive or there were none.
    /// `promoted_within` is `None` in that last case.
    ///
    /// It may be twice as long. Only the room that it uses costs memory, since its end empties the nursery again.
    pub fn make_room_for_lap(&mut self, small_bytes: usize, large_bytes: usize, promoted_within: Option<usize>) {
        let most = MAX_LAP_BYTES.min(self.max_nursery_size);
        let collecting_within_is_cheap = promoted_within.is_some_and(|bytes| bytes < small_bytes / HIGH_SURVIVAL);
        if collecting_within_is_cheap || small_bytes > most || large_bytes > most {
            return;
        }
        self.nursery_size = self.nursery_size.max(most.min(2 * small_bytes));
        self.large_budget = self.large_budget.max(most.min(2 * large_bytes));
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

/// What one of them does, besides a minor collection.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StressStep {
    Plain,
    /// Refines cards, and marks or sweeps a little, while the nursery still holds objects.
    Slice,
    /// A major collection that is done at once.
    Major,
    /// Acts as if there were too many dirty cards.
    PromoteAll,
    StartMarking,
    EndMarking,
}

impl Stress {
    /// What a collection costs besides verification, in the verifier's units.
    const FIXED_WORK: u64 = 500;
    /// The work that each e-fold growth of the allocation counter costs.
    const WORK_SCALE: u64 = 4 << 20;
    const HEAD_START: u64 = 256 << 10;
    /// A prime, so that it takes the place of each other step in turn.
    const STEPS_PER_PROMOTE_ALL: u64 = 23;

    pub fn step(&self) -> StressStep {
        use StressStep::*;
        const STEPS: [StressStep; 10] =
            [Slice, Plain, Slice, Plain, Major, StartMarking, Slice, Slice, Slice, EndMarking];
        // This moves nothing, and so would hide a missing root if it came often.
        if self.count % Self::STEPS_PER_PROMOTE_ALL == Self::STEPS_PER_PROMOTE_ALL - 1 {
            return PromoteAll;
        }
        STEPS[(self.count % STEPS.len() as u64) as usize]
    }

    pub fn reschedule(&mut self, allocated_bytes: u64, work: usize) {
        let gap = (work as u64 + Self::FIXED_WORK).saturating_mul(allocated_bytes + Self::HEAD_START);
        self.due_at = allocated_bytes + gap / Self::WORK_SCALE;
        self.count += 1;
    }
}
