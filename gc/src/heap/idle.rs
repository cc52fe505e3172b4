//! Collects in time that the host has to spare, so that the program's allocations need not.

use super::collecting::Request;
use super::{Collection, Heap};
use crate::Roots;
use crate::collector::budget::Budget;
use crate::collector::cycle::Phase;
use std::time::{Duration, Instant};

/// How long a minor collection took, and the bytes of nursery that it had.
#[derive(Default, Clone, Copy)]
pub(super) struct MinorCost {
    pub time: Duration,
    pub nursery_bytes: usize,
}

impl Heap {
    /// Until `deadline`, does the work that is due or soon will be. Gives true if there is more of it.
    ///
    /// It does nothing while the program has postponed collection.
    pub fn collect_until(&mut self, deadline: Instant, roots: &dyn Roots) -> bool {
        if self.is_collection_postponed() {
            return false;
        }
        let allocated = self.allocated_bytes();
        // The program is likely to allocate as much again before the host next has time.
        let expected_bytes = (allocated - std::mem::replace(&mut self.allocated_when_idle, allocated)) as usize;
        loop {
            let wants_minor = self.wants_early_minor(expected_bytes);
            let has_slices = self.has_slices_to_do();
            let now = Instant::now();
            if now >= deadline {
                return wants_minor || has_slices;
            }
            if wants_minor && self.expected_minor_time() <= deadline - now {
                let request = Request {
                    is_stressed: self.stress.is_some(),
                    may_keep_garbage: true,
                    idle_until: Some(deadline),
                    ..Request::new(Collection::Minor, 0)
                };
                self.run_collection(request, roots);
                self.trim_if_due();
            } else if has_slices {
                self.run_slice(Budget::new(usize::MAX, Some(deadline)), now);
            } else {
                return wants_minor;
            }
        }
    }

    /// Whether the nursery would fill up within `expected_bytes`, or marking needs it empty to start or to end.
    fn wants_early_minor(&self, expected_bytes: usize) -> bool {
        let spent_bytes = self.spaces.nursery.spent_bytes();
        let may_start_marking = self.cycle.phase == Phase::Idle
            && !self.policy.must_compact
            && self.pressure() > self.policy.idle_threshold();
        (spent_bytes > 0 && spent_bytes + expected_bytes + expected_bytes / 4 >= self.policy.nursery_size)
            || may_start_marking
            || self.cycle.awaits_minor_collection(&self.spaces)
    }

    fn expected_minor_time(&self) -> Duration {
        let MinorCost { time, nursery_bytes } = self.last_minor_cost;
        // Part of the time does not depend on the bytes, so a short collection says little about a long one.
        let share =
            self.spaces.nursery.spent_bytes() as f64 / nursery_bytes.max(self.policy.nursery_size / 2).max(1) as f64;
        time.mul_f64(share)
    }
}
