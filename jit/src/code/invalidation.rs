//! Throws code away.
//!
//! Every frame of the code is waiting at a call, so replacing its return address is enough to keep it from running
//! another instruction. Nothing returns into the code after that, and its memory is reused at once.

use interp_profiler::CostModel;
use interp_runtime::world::Method;
use interp_runtime::{Assumption, Cause, CodeId, Runtime};

use super::queue::Need;
use super::{Compiled, Jit};
use crate::Start;
use crate::events::{Event, Invalidation};

impl Jit {
    pub fn invalidate(&self, runtime: &Runtime, id: CodeId, broken: Assumption, cause: Cause) {
        let code = self.installed.borrow().by_id.get(&id).cloned();
        let (method, was_wanted) = match (&code, self.queue.mark_stale(id)) {
            (Some(code), _) => (code.method, self.is_current(code)),
            // The quick code that a successor was for goes on, or starts its method over itself.
            (None, Some((method, need))) => (method, !matches!(need, Need::Successor)),
            (None, None) => return,
        };
        self.audience.tell(runtime, || Event::Invalidated(Invalidation::new(runtime, method, broken, cause)));
        if let (Assumption::Unchanged(_), Some(lowered)) = (broken, method.code()) {
            lowered.profile.changed_statics.update(|count| count.saturating_add(1));
        }
        if let Some(code) = &code {
            self.remove(runtime, code);
        }
        if was_wanted {
            // These break only once, so the method has no behaviour that needs a longer look.
            self.start_over(
                method,
                !matches!(broken, Assumption::Unpunned | Assumption::OneThread | Assumption::NoSavedCode),
            );
        }
    }

    pub(super) fn is_current(&self, code: &Compiled) -> bool {
        self.current(code.method, code.start).is_some_and(|current| current.id == code.id)
    }

    /// Removes code that has proved wrong, and waits longer before the next compile. Does nothing if it is already gone.
    pub(super) fn discard(&self, runtime: &Runtime, code: &Compiled) {
        let was_wanted = self.is_current(code);
        self.remove(runtime, code);
        if was_wanted {
            // A successor has made the same guess.
            self.queue.cancel(code.method, code.start);
            self.start_over(code.method, true);
        }
    }

    /// Starts the count towards the method's next compile.
    fn start_over(&self, method: Method, backs_off: bool) {
        let Some(lowered) = method.code() else { return };
        lowered.profile.invalidations.update(|count| count + u32::from(backs_off));
        CostModel::start_afresh(&lowered.profile, self.sketches.of(lowered).workload());
        self.settings.policy.schedule(&lowered.profile);
    }

    /// Makes way for better code. This is still right, so any frames of it run on, and then it stays until it is invalidated.
    pub(super) fn retire(&self, runtime: &Runtime, code: &Compiled) {
        self.installed.borrow_mut().by_start.remove(&(code.method, code.start));
        let mut has_frames = false;
        self.for_each_run(runtime, |frames| has_frames |= frames.map(|frame| frame.code.id).any(|id| id == code.id));
        if !has_frames {
            self.remove(runtime, code);
        }
    }

    pub(super) fn remove(&self, runtime: &Runtime, code: &Compiled) {
        if self.installed.borrow_mut().by_id.remove(&code.id).is_none() {
            return;
        }
        self.for_each_run(runtime, |frames| {
            for frame in frames.filter(|frame| frame.code.id == code.id) {
                // SAFETY: the slot holds the return address into a waiting frame, whose thread is this one or has no turn.
                unsafe { *(frame.slot.address() as *mut usize) = self.stubs().invalidated_return };
                self.thread.invalidated_frames.borrow_mut().insert(frame.slot, (frame.code, frame.offset));
            }
        });
        self.installed.borrow_mut().by_address.remove(&code.address);
        // `perf` knows one name for an address, for the whole run.
        if self.perf_map.is_none() {
            self.space.borrow_mut().free(code.address, code.size);
        }
        if !self.is_current(code) {
            return;
        }
        self.installed.borrow_mut().by_start.remove(&(code.method, code.start));
        if let (Start::Call, Ok(entry)) = (code.start, runtime.tables.entry(code.method)) {
            entry.native.set(self.interpreter_entry());
            runtime.engine().interpret_again(code.method);
        }
    }
}
