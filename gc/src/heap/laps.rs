//! Collects between two laps of an outer loop, where little is alive.
//!
//! A program that serves requests, or works through files, builds something in each lap and drops it at the end. A
//! collection in the middle copies all of that, and one at the end almost nothing.

use super::collecting::Request;
use super::slices::DueTrim;
use super::{Collection, Heap};
use crate::collector::cycle::Phase;
use crate::space::Spaces;
use crate::{Roots, policy};

/// The state of the heap when one turn of a loop began, or when the loop was first seen.
#[derive(Clone, Copy)]
pub struct Lap {
    allocated_bytes: u64,
    large_bytes: u64,
    promoted_bytes: u64,
    settled_bytes: usize,
    collections: u64,
}

/// Keeps a loop from collecting at the ends of its laps while much is alive there, which is the dearest moment of all.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Backoff {
    /// How many of its collections in a row have found much alive.
    failures: u32,
    /// How many it must pass up before it tries again.
    wait: u32,
}

impl Backoff {
    /// Gives false if it is time to try.
    fn pass_up(&mut self) -> bool {
        let must_wait = self.wait > 0;
        self.wait -= u32::from(must_wait);
        must_wait
    }

    fn record(&mut self, ends_empty: bool) {
        self.failures = if ends_empty { 0 } else { self.failures.saturating_add(1) };
        self.wait = policy::lap_ends_to_pass_up(self.failures);
    }
}

impl Heap {
    /// None if the heap has no use for laps. The pauses of a large heap, or of one with a target, go by the pacer alone.
    pub fn start_lap(&self) -> Option<Lap> {
        let has_use = self.pacer.target().is_none() && self.pacer.is_small(self.carded_bytes());
        has_use.then(|| Lap {
            allocated_bytes: self.allocated_bytes(),
            large_bytes: self.allocated_large_bytes,
            promoted_bytes: self.promoted_bytes,
            settled_bytes: self.settled_bytes(),
            collections: self.collections(),
        })
    }

    /// Whether the lap has allocated enough for its end to matter.
    pub fn is_long(&self, lap: &Lap) -> bool {
        self.allocated_bytes().saturating_sub(lap.allocated_bytes) >= policy::MIN_LAP_BYTES
    }

    /// Collects if this is a better moment than the next lap will have, and starts that lap.
    pub fn end_lap(&mut self, lap: Lap, backoff: &mut Backoff, roots: &dyn Roots) -> Option<Lap> {
        self.start_lap()?;
        let large = (self.allocated_large_bytes - lap.large_bytes) as usize;
        let small = (self.allocated_bytes().saturating_sub(lap.allocated_bytes) as usize).saturating_sub(large);
        let (young_small, young_large) = (self.spaces.nursery.spent_bytes(), self.large_bytes_since_minor);
        let young = young_small + young_large;
        let has_room_for_another =
            young_small + small <= self.policy.nursery_size && young_large + large <= self.policy.large_budget;
        let growth = self.settled_bytes().saturating_sub(lap.settled_bytes);
        let has_grown = policy::has_lap_grown_heap(growth, self.settled_bytes() + self.spaces.large.carded_bytes);
        let is_worth_it = backoff.failures == 0 && (has_grown || young >= self.policy.least_nursery_size);
        let is_free_to = self.cycle.phase == Phase::Idle && !self.is_collection_postponed();
        if !is_free_to || (has_room_for_another && !is_worth_it) || backoff.pass_up() {
            return self.start_lap();
        }

        // The survivors can have the blocks that this lap has not needed.
        let Spaces { blocks, nursery, old, .. } = &mut self.spaces;
        nursery.shrink(blocks, old, young_small);
        let promoted_within =
            (self.collections() > lap.collections).then_some((self.promoted_bytes - lap.promoted_bytes) as usize);
        let (promoted_before, kind) =
            (self.promoted_bytes, if has_grown { Collection::Major } else { Collection::Minor });
        let is_stressed = self.stress.is_some();
        self.run_collection(Request { is_stressed, ends_lap: true, ..Request::new(kind, 0) }, roots);
        let survivors = (self.promoted_bytes - promoted_before) as usize;
        let ends_empty = policy::has_lap_ended_empty(small + large, young_small, survivors);
        backoff.record(ends_empty);
        if ends_empty {
            self.policy.make_room_for_lap(small, large, promoted_within);
        }
        if policy::will_lap_reuse(small + large, self.statistics().committed_bytes) {
            self.due_trim = DueTrim::None;
        }
        self.trim_if_due();
        self.start_lap()
    }

    fn collections(&self) -> u64 {
        self.totals.minor_collections + self.totals.major_collections
    }

    /// The bytes of objects that have been through a collection. Large arrays of references are left out, since those
    /// that a lap makes are mostly tables that stay, and take long to mark.
    fn settled_bytes(&self) -> usize {
        self.spaces.tenured_bytes().saturating_sub(self.large_bytes_since_minor + self.spaces.large.carded_bytes)
    }
}
