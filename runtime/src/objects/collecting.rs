//! Where the heap may collect: its roots, and what an observer hears of it.

use std::cell::Ref;
use std::time::{Duration, Instant};

use interp_gc::{Backoff, Collection, Heap, Lap, Object, OutOfMemory, Roots, Statistics};

use super::Objects;
use crate::{Activity, Pause, PauseKind, RuntimeObserver};

impl Roots for Objects {
    fn scan_conservative(&self, visit: &mut dyn FnMut(&[usize])) {
        self.engine.get().scan_stacks(visit);
        self.pins.borrow().keys().for_each(|&address| visit(&[address]));
    }

    fn with_native_stack(&self, work: &mut dyn FnMut(&[usize])) {
        self.engine.get().with_native_stack(work);
    }

    fn clear_stale_words(&self) {
        self.engine.get().clear_stale_words();
    }

    fn found_finalizable(&self) {
        self.interrupts.turns.set_has_finalizable(true);
    }

    fn watch_loops(&self, lap: Lap) {
        self.engine.get().watch_loops(lap);
    }

    fn scan_precise(&self, visit: &mut dyn FnMut(*mut Option<Object>)) {
        let base = self.tables.context().base();
        self.static_roots.borrow().iter().for_each(|&offset| visit((base + offset as usize) as *mut Option<Object>));
        self.engine.get().hosting().roots.scan(visit);
    }
}

impl Objects {
    pub fn collect(&self) {
        self.collect_as(Collection::Major);
    }

    pub(crate) fn collect_as(&self, kind: Collection) {
        self.collecting(|heap| heap.collect(kind, self));
    }

    /// Does the collector's work that is due or soon will be. Gives true if there is more of it.
    pub fn collect_until(&self, deadline: Instant) -> bool {
        self.collecting(|heap| heap.collect_until(deadline, self))
    }

    /// Whether the lap has allocated enough for its end to matter.
    pub fn is_long(&self, lap: &Lap) -> bool {
        self.heap.borrow().is_long(lap)
    }

    /// May collect. Gives the next lap, unless the heap has no more use for them.
    pub fn end_lap(&self, lap: Lap, backoff: &mut Backoff) -> Option<Lap> {
        self.collecting(|heap| heap.end_lap(lap, backoff, self))
    }

    pub fn set_pause_target(&self, target: Option<Duration>) {
        self.heap.borrow_mut().set_pause_target(target);
    }

    pub(crate) fn postpone_collection(&self, bytes: usize) -> bool {
        self.heap.borrow_mut().postpone_collection(bytes)
    }

    pub(crate) fn resume_collection(&self) {
        self.heap.borrow_mut().resume_collection();
    }

    pub fn heap_statistics(&self) -> Statistics {
        self.heap.borrow().statistics()
    }

    /// For questions. Nothing may allocate while this is held.
    pub(crate) fn heap(&self) -> Ref<'_, Heap> {
        self.heap.borrow()
    }

    /// Keeps an object alive and in place, until it is unpinned as often.
    pub(crate) fn pin(&self, object: Object) {
        *self.pins.borrow_mut().entry(object.address()).or_default() += 1;
    }

    pub(crate) fn unpin(&self, object: Object) {
        self.pins
            .borrow_mut()
            .entry(object.address())
            .and_replace_entry_with(|_, count| (count > 1).then(|| count - 1));
    }

    /// Has the reference at this offset of the shared region traced from now on.
    pub(crate) fn add_static_root(&self, offset: u32) {
        self.static_roots.borrow_mut().push(offset);
    }

    #[inline]
    pub(super) fn allocate_on_heap(&self, table: u32, length: u32) -> Result<Object, OutOfMemory> {
        match self.observation.observer() {
            None => self.heap.borrow_mut().allocate(table, length, self),
            Some(observer) => self.allocate_observed(observer, table, length),
        }
    }

    #[cold]
    fn allocate_observed(
        &self,
        observer: &dyn RuntimeObserver,
        table: u32,
        length: u32,
    ) -> Result<Object, OutOfMemory> {
        let next_in_buffer = self.tables.context().thread.buffer.cursor.get();
        let object = self.collecting(|heap| heap.allocate(table, length, self))?;
        let bytes = self.heap_statistics().allocated_bytes - self.sampled_bytes.get();
        // Natives come here for every object, but only those that managed code would also come here for are samples.
        if object.address() != next_in_buffer {
            self.sampled_bytes.update(|sampled| sampled + bytes);
            observer.allocated(self.tables.class_of(object), bytes);
        }
        Ok(object)
    }

    /// Lets `work` use the heap, and reports the pause that it may cause.
    pub(super) fn collecting<R>(&self, work: impl FnOnce(&mut Heap) -> R) -> R {
        let before = self.heap_statistics();
        let result = self.observation.during(Activity::Collector, || work(&mut self.heap.borrow_mut()));
        let after = self.heap_statistics();
        if let Some(observer) = self.observation.observer()
            && let Some(pause) = pause_between(&before, &after)
        {
            observer.collected(pause);
        }
        result
    }
}

/// Several pauses count as one, of the greatest kind among them.
fn pause_between(before: &Statistics, after: &Statistics) -> Option<Pause> {
    let kind = if after.major_collections > before.major_collections {
        PauseKind::Major
    } else if after.minor_collections > before.minor_collections {
        PauseKind::Minor
    } else if after.slices > before.slices {
        PauseKind::Slice
    } else {
        return None;
    };
    Some(Pause { length: after.total_pause - before.total_pause, kind })
}
