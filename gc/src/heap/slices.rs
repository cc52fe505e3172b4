//! The pauses that leave the nursery as it is: slices of marking, sweeping, and giving memory back.
//!
//! None of them reads the roots or moves an object.

use super::Heap;
use crate::MAX_INLINE_SIZE;
use crate::collector::budget::{Budget, RELEASED_BYTES_PER_WORK};
use crate::collector::cycle::Phase;
use crate::collector::dirty_cards::DirtyCards;
use crate::memory::stack::clear_unused_native_stack;
use crate::policy;
use crate::space::Spaces;
use crate::space::nursery::BUFFER_SIZE;
use std::time::Instant;

/// Memory is given back this much at a time.
const TRIM_STEP: usize = 512 << 10;

/// The free bytes to keep in each space.
#[derive(Clone, Copy)]
pub(super) struct Trim {
    block_bytes: usize,
    large_bytes: usize,
}

/// Whether a collection has just made it time to give memory back, and how.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum DueTrim {
    None,
    InSlices,
    /// After a major collection that was itself done at once.
    AtOnce,
}

impl Heap {
    pub(super) fn has_slices_to_do(&self) -> bool {
        match self.cycle.phase {
            Phase::Idle => self.trim.is_some(),
            Phase::Marking => !self.cycle.awaits_minor_collection(&self.spaces),
            Phase::Sweeping => true,
        }
    }

    /// Charges for a large object of `size` bytes, or else for a buffer, and runs a slice once enough is owed.
    pub(super) fn pay_for_allocation(&mut self, size: usize) {
        if size > MAX_INLINE_SIZE {
            self.pacer.charge(size)
        } else {
            self.pacer.charge_nursery(BUFFER_SIZE)
        }
        if self.pacer.is_slice_due() {
            let start = Instant::now();
            self.run_slice(self.pacer.debt_budget(start), start);
        }
    }

    pub(super) fn run_slice(&mut self, mut budget: Budget, start: Instant) {
        self.work_on_slice(&mut budget);
        self.pay_debt(&budget);
        clear_unused_native_stack();
        self.totals.slices += 1;
        let (pause, phase) = (self.record_pause(start), self.cycle.phase);
        tracing::debug!(target: "interp::gc", ?phase, ?pause, "ran a slice");
    }

    pub(super) fn pay_debt(&mut self, budget: &Budget) {
        self.pacer.pay(budget);
        if !self.has_slices_to_do() {
            self.pacer.forget_debt();
        }
    }

    #[inline(never)]
    fn work_on_slice(&mut self, budget: &mut Budget) {
        self.advance_cycle(budget);
        self.give_back(budget);
    }

    /// A slice that gets through a fair part of a heap whose check takes `verifier_work`.
    pub(super) fn run_stress_slice(&mut self, verifier_work: usize) {
        let is_marking = self.is_marking();
        if is_marking {
            DirtyCards::find(&self.spaces).refine(&mut self.spaces, &mut Budget::new(verifier_work, None));
        }
        let work = if is_marking { verifier_work } else { verifier_work / 4 };
        self.advance_cycle(&mut Budget::new(work, None));
    }

    pub(super) fn advance_cycle(&mut self, budget: &mut Budget) {
        let Some(outcome) = self.cycle.advance(&mut self.spaces, budget, self.stress.is_some()) else { return };
        self.retained_bytes = outcome.live_bytes.max(self.spaces.permanent.bytes);
        self.policy.set_live_bytes(outcome.live_bytes);
        self.policy.must_compact =
            outcome.waste > policy::tolerated_waste(self.spaces.old.bytes, self.pacer.target().is_some());
        self.plan_trim();
    }

    /// Starts to give memory back if a collection has just made that due, and so the nursery is empty.
    pub(super) fn trim_if_due(&mut self) {
        let due = std::mem::replace(&mut self.due_trim, DueTrim::None);
        if due == DueTrim::None {
            return;
        }
        let Spaces { blocks, nursery, old, .. } = &mut self.spaces;
        nursery.shrink(blocks, old, self.policy.nursery_size);
        if self.trim.is_none() || due == DueTrim::AtOnce {
            self.plan_trim();
        }
        let work = if due == DueTrim::AtOnce { usize::MAX } else { 1 };
        self.give_back(&mut Budget::new(work, None));
    }

    /// Keeps the free memory that the program is on course to use before the next major collection.
    fn plan_trim(&mut self) {
        let Spaces { old, large, .. } = &self.spaces;
        let demand = std::mem::take(&mut self.large_bytes_since_trim);
        let room = policy::headroom(old.bytes + large.bytes()).max(large.bytes()) + self.policy.large_budget;
        let block_bytes = policy::headroom(old.bytes) + self.policy.nursery_size;
        self.trim = Some(Trim { block_bytes, large_bytes: demand.min(room) });
    }

    fn give_back(&mut self, budget: &mut Budget) {
        let Spaces { blocks, large, .. } = &mut self.spaces;
        while let Some(keep) = self.trim
            && budget.has_more()
        {
            // Each step lists the free runs of pages, so a pause with no limit takes just one.
            let step = if budget.is_unlimited() { usize::MAX } else { TRIM_STEP };
            let mut released = blocks.trim(keep.block_bytes, step);
            released += large.pages.trim(&blocks.memory, keep.large_bytes, step.saturating_sub(released));
            budget.spend(released / RELEASED_BYTES_PER_WORK);
            if released < step {
                self.trim = None;
            }
        }
    }
}
