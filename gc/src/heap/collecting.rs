//! The order of steps in a pause that empties the nursery.

use super::idle::MinorCost;
use super::slices::DueTrim;
use super::{Collection, Heap};
use crate::collector::budget::Budget;
use crate::collector::cycle::Phase;
use crate::collector::dirty_cards::DirtyCards;
use crate::collector::minor::{self, MinorResult};
use crate::collector::{major, verify::verify};
use crate::memory::stack::clear_unused_native_stack;
use crate::mutator::RootsWithStack;
use crate::policy::{self, StressStep};
use crate::{MAX_INLINE_SIZE, Report, Roots};
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub(super) struct Request {
    pub kind: Collection,
    /// The bytes that are about to be allocated.
    pub pending: usize,
    /// Whether to check the heap and poison what is freed.
    pub is_stressed: bool,
    pub stress_step: Option<StressStep>,
    /// Whether the whole nursery may be promoted, if there are too many dirty cards to scan.
    pub may_keep_garbage: bool,
    /// When the host's spare time ends, if this is done in it.
    pub idle_until: Option<Instant>,
    pub ends_lap: bool,
}

impl Request {
    pub fn new(kind: Collection, pending: usize) -> Request {
        Request {
            kind,
            pending,
            is_stressed: false,
            stress_step: None,
            may_keep_garbage: false,
            idle_until: None,
            ends_lap: false,
        }
    }

    fn asks_for_major(&self) -> bool {
        self.kind == Collection::Major || self.stress_step == Some(StressStep::Major)
    }

    fn is_for_large_object(&self) -> bool {
        self.pending > MAX_INLINE_SIZE
    }
}

/// How the nursery is emptied.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MinorMethod {
    /// From the roots and from every dirty card.
    Trace,
    /// Keeps the garbage, and reads no card.
    PromoteAll,
    /// As part of a major collection that is done at once.
    WithOld,
}

impl Heap {
    /// The collector's frames hold the addresses of dead objects, so they are neither scanned nor left on the stack.
    pub(super) fn run_collection(&mut self, request: Request, roots: &dyn Roots) {
        roots.with_native_stack(&mut |stack| self.run_phases(request, &RootsWithStack(roots, stack)));
        clear_unused_native_stack();
        if self.has_finalizable() {
            roots.found_finalizable();
        }
        if !request.ends_lap
            && let Some(lap) = self.start_lap()
        {
            roots.watch_loops(lap);
        }
    }

    /// Empties the nursery, and does as much of a major collection as is asked for, due, or needed for the pending bytes.
    #[inline(never)]
    fn run_phases(&mut self, request: Request, roots: &dyn Roots) {
        let start = Instant::now();
        self.spaces.nursery.close_buffer();
        self.resume_collection();
        let (bytes_before, before) = (self.heap_bytes(), self.sizes());
        let mut work = if request.is_stressed { self.verify(roots, "before a collection") } else { 0 };
        if request.stress_step == Some(StressStep::Slice) {
            self.run_stress_slice(work);
        }

        let had_caught_up = self.cycle.awaits_minor_collection(&self.spaces);
        let dirty = DirtyCards::find(&self.spaces);
        let method = self.choose_minor_method(request, &dirty);
        let MinorResult { promoted_bytes, pinned_objects, .. } =
            self.collect_young(method, dirty, request, roots, start);
        if self.cycle.phase == Phase::Sweeping && !self.fits(request.pending) {
            // What is already known to be dead may make enough room.
            self.advance_cycle(&mut Budget::unlimited());
        }
        let kind = if method == MinorMethod::WithOld {
            Collection::Major
        } else if self.must_collect_old_at_once(request) {
            self.collect_old_at_once(request, roots);
            Collection::Major
        } else {
            self.start_marking_if_due(request, roots);
            if request.is_for_large_object() && self.cycle.phase != Phase::Idle {
                self.pacer.charge(request.pending);
            }
            match self.closing_budget(request, had_caught_up, start) {
                Some(mut budget) => self.advance_after_minor(method, request, &mut budget, roots),
                None => Collection::Minor,
            }
        };
        match kind {
            Collection::Major => self.totals.major_collections += 1,
            Collection::Minor => {
                self.totals.minor_collections += 1;
                if self.totals.minor_collections.is_multiple_of(policy::MINORS_PER_TRIM) {
                    self.due_trim = self.due_trim.max(DueTrim::InSlices);
                }
            }
        }
        let number = self.totals.minor_collections + self.totals.major_collections;
        if number.is_multiple_of(policy::COLLECTIONS_PER_LOOK_AT_ROUNDING) {
            self.spaces.release_rounding();
        }
        if self.heap_bytes() + self.policy.nursery_size <= self.policy.normal_limit() && self.has_blocks(false) {
            (self.policy.in_emergency, self.policy.overdraft) = (false, 0);
        }

        if request.is_stressed {
            work += self.verify(roots, "after a collection");
            if let Some(stress) = &mut self.stress {
                stress.reschedule(self.totals.allocated_bytes, work);
            }
            self.spaces.nursery.rotate(&mut self.spaces.blocks);
        }
        let pause = self.record_pause(start);
        let (bytes_after, nursery_size) = (self.heap_bytes(), self.policy.nursery_size);
        let report = Report {
            number,
            before,
            after: self.sizes(),
            committed_bytes: self.statistics().committed_bytes,
            promoted_bytes,
            pinned_objects,
            finalizable_objects: self.weaks.finalizers.ready.len(),
            pause,
        };
        match kind {
            Collection::Minor => self.last_minor = report,
            Collection::Major => self.last_major = Report { promoted_bytes: bytes_after, ..report },
        }
        tracing::debug!(
            target: "interp::gc",
            ?kind, bytes_before, bytes_after, promoted_bytes, nursery_size, ?pause, "collected"
        );
    }

    pub(super) fn record_pause(&mut self, start: Instant) -> Duration {
        let pause = start.elapsed();
        self.totals.total_pause += pause;
        self.totals.longest_pause = self.totals.longest_pause.max(pause);
        pause
    }

    fn verify(&mut self, roots: &dyn Roots, when: &str) -> usize {
        let is_marking = self.is_marking();
        verify(&mut self.spaces, &mut self.weaks.ephemerons, roots, is_marking, when)
    }

    /// Also hurries marking, if the program dirties cards faster than that cleans them.
    fn choose_minor_method(&mut self, request: Request, dirty: &DirtyCards) -> MinorMethod {
        if self.foresees_major_at_once(request) {
            return MinorMethod::WithOld;
        }
        let has_too_many = self.pacer.has_too_many_cards(dirty.count, self.cycle.backlog_count())
            || request.stress_step == Some(StressStep::PromoteAll);
        if !has_too_many || !request.may_keep_garbage || self.is_overdue(request) {
            return MinorMethod::Trace;
        }
        let is_outrun = self.cycle.cards_in_the_way(dirty) > self.pacer.most_cards() / 2;
        if self.pacer.is_in_greatest_hurry() && (is_outrun || self.cycle.awaits_minor_collection(&self.spaces)) {
            // Nothing else is left that would let marking end.
            return MinorMethod::Trace;
        }
        if is_outrun {
            self.pacer.hurry();
        }
        MinorMethod::PromoteAll
    }

    fn collect_young(
        &mut self,
        method: MinorMethod,
        dirty: DirtyCards,
        request: Request,
        roots: &dyn Roots,
        start: Instant,
    ) -> MinorResult {
        let (spent_bytes, is_marking) = (self.spaces.nursery.spent_bytes(), self.is_marking());
        self.totals.allocated_bytes = self.allocated_bytes();
        self.large_bytes_since_minor = 0;
        self.young_array_bytes = 0;
        let scanned_cards = if method == MinorMethod::Trace { dirty.count } else { 0 };
        let outcome = match method {
            MinorMethod::Trace => {
                self.cycle.forget_cards();
                let collect = if is_marking { minor::collect::<true> } else { minor::collect::<false> };
                collect(&mut self.spaces, &mut self.weaks, roots, &dirty, request.is_stressed)
            }
            MinorMethod::PromoteAll => {
                let outcome = minor::promote_all(&mut self.spaces, &dirty, is_marking);
                self.cycle.take_cards(dirty, outcome.promoted_bytes);
                outcome
            }
            MinorMethod::WithOld => {
                dirty.clean(self.spaces.blocks.cards);
                self.collect_old_at_once(request, roots)
            }
        };
        self.promoted_bytes += outcome.promoted_bytes as u64;
        self.pacer.observe(spent_bytes, outcome.promoted_bytes, scanned_cards);
        if method != MinorMethod::WithOld {
            self.last_minor_cost = MinorCost { time: start.elapsed(), nursery_bytes: spent_bytes };
            self.pacer.observe_time(self.last_minor_cost.time);
        }
        let carded_bytes = self.carded_bytes();
        self.policy.resize_nursery(spent_bytes, outcome.promoted_bytes, carded_bytes, outcome.root_count, &self.pacer);
        outcome
    }

    /// The bytes of old objects that may hold references.
    pub(super) fn carded_bytes(&self) -> usize {
        self.spaces.old.bytes + self.spaces.large.carded_bytes
    }

    /// The bytes that count towards the next major collection.
    pub(super) fn pressure(&self) -> usize {
        self.spaces.tenured_bytes() + self.spaces.old.adopted_slack
    }

    fn is_overdue(&self, request: Request) -> bool {
        self.pressure() + request.pending > self.policy.overdue_threshold()
    }

    /// Whether the next major collection had better not be done in slices.
    fn prefers_one_pause(&self, request: Request) -> bool {
        self.policy.must_compact || (request.idle_until.is_none() && self.pacer.is_small(self.carded_bytes()))
    }

    /// Whether a minor collection now would probably be followed by a major one in the same pause.
    fn foresees_major_at_once(&self, request: Request) -> bool {
        let survivors = self.pacer.expected_survivors(self.spaces.nursery.spent_bytes());
        // Most young large objects are dead by now.
        let pressure = self.pressure().saturating_sub(self.large_bytes_since_minor) + survivors;
        let is_due = pressure + request.pending > self.policy.major_threshold && self.prefers_one_pause(request);
        self.cycle.phase == Phase::Idle && (request.asks_for_major() || is_due)
    }

    fn must_collect_old_at_once(&self, request: Request) -> bool {
        let is_due = self.pressure() + request.pending > self.policy.major_threshold;
        let is_due_at_once = self.cycle.phase == Phase::Idle
            && (self.is_overdue(request) || (is_due && self.prefers_one_pause(request)));
        request.asks_for_major() || is_due_at_once || !self.fits(request.pending)
    }

    fn start_marking_if_due(&mut self, request: Request, roots: &dyn Roots) {
        let has_spare_time = request.idle_until.is_some();
        let threshold = if has_spare_time { self.policy.idle_threshold() } else { self.policy.marking_threshold };
        let is_due = self.pressure() + request.pending > threshold && !self.prefers_one_pause(request);
        if self.cycle.phase == Phase::Idle && (is_due || request.stress_step == Some(StressStep::StartMarking)) {
            self.cycle.start(&mut self.spaces, request.pending, roots);
            self.pacer.forget_debt();
        }
    }

    /// How much to do towards ending a major collection in slices, in the same pause as a minor one.
    fn closing_budget(&self, request: Request, had_caught_up: bool, start: Instant) -> Option<Budget> {
        if self.is_overdue(request) || request.stress_step == Some(StressStep::EndMarking) {
            Some(Budget::unlimited())
        } else if had_caught_up || request.is_for_large_object() {
            Some(match request.idle_until {
                Some(deadline) => Budget::new(usize::MAX, Some(deadline)),
                None => self.pacer.closing_budget(start),
            })
        } else {
            None
        }
    }

    /// Gives `Major` if marking has ended.
    fn advance_after_minor(
        &mut self,
        method: MinorMethod,
        request: Request,
        budget: &mut Budget,
        roots: &dyn Roots,
    ) -> Collection {
        let poison = self.stress.is_some();
        let has_ended = self.is_marking()
            && method == MinorMethod::Trace
            && self.cycle.try_to_end_marking(&mut self.spaces, &mut self.weaks, roots, budget, poison);
        if has_ended {
            self.pacer.relax();
        }
        // A pause that has ended marking has done enough. Stress too leaves the sweep to its slices.
        let must_go_on = !has_ended || budget.is_unlimited() || request.is_for_large_object();
        if must_go_on && request.stress_step != Some(StressStep::EndMarking) {
            self.advance_cycle(budget);
        }
        self.pay_debt(budget);
        if has_ended && self.cycle.phase == Phase::Idle {
            // A budget with no limit has paid far ahead, which would put off the slices of the trim.
            self.pacer.forget_debt();
            self.due_trim = self.due_trim.max(DueTrim::InSlices);
        }
        if has_ended { Collection::Major } else { Collection::Minor }
    }

    fn collect_old_at_once(&mut self, request: Request, roots: &dyn Roots) -> MinorResult {
        self.cycle.abandon(&mut self.spaces, self.stress.is_some());
        let outcome = major::collect(&mut self.spaces, &mut self.weaks, roots, request.is_stressed);
        self.retained_bytes = self.spaces.tenured_bytes();
        self.policy.set_live_bytes(self.retained_bytes + if self.fits(request.pending) { request.pending } else { 0 });
        self.policy.must_compact = false;
        self.pacer.relax();
        self.due_trim = DueTrim::AtOnce;
        outcome
    }
}
