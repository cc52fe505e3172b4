//! Throws code away.
//!
//! Every frame of the code is waiting at a call, so replacing its return address is enough to keep it from running
//! another instruction. Nothing returns into the code after that, and its memory is reused at once.

use interp_runtime::{Assumption, Cause, CodeId, Runtime};

use super::{Compiled, Jit};
use crate::Start;
use crate::events::{Event, Invalidation};

impl Jit {
    pub fn invalidate(&self, runtime: &Runtime, id: CodeId, broken: Assumption, cause: Cause) {
        let code = self.installed.borrow().by_id.get(&id).cloned();
        if let Some(code) = code {
            self.audience.tell(runtime, || Event::Invalidated(Invalidation::new(runtime, code.method, broken, cause)));
            // These break only once, so the method has no behaviour that needs a longer look.
            if matches!(broken, Assumption::Unpunned | Assumption::OneThread) {
                self.start_over(runtime, &code);
            } else {
                self.discard(runtime, &code);
            }
        }
    }

    /// Removes code that has proved wrong, and waits longer before the next compile. Does nothing if it is already gone.
    pub(super) fn discard(&self, runtime: &Runtime, code: &Compiled) {
        if !self.installed.borrow().by_id.contains_key(&code.id) {
            return;
        }
        if let Some(lowered) = code.method.code() {
            lowered.profile.invalidations.update(|count| count + 1);
        }
        self.start_over(runtime, code);
    }

    /// Removes code, and starts the count towards its method's next compile.
    fn start_over(&self, runtime: &Runtime, code: &Compiled) {
        self.remove(runtime, code);
        if let Some(lowered) = code.method.code() {
            self.settings.policy.schedule(&lowered.profile);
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
        let mut installed = self.installed.borrow_mut();
        installed.by_address.remove(&code.address);
        installed.by_start.remove(&(code.method, code.start));
        drop(installed);
        // `perf` knows one name for an address, for the whole run.
        if self.perf_map.is_none() {
            self.space.borrow_mut().free(code.address, code.size);
        }
        if let (Start::Call, Ok(entry)) = (code.start, runtime.tables.entry(code.method)) {
            entry.native.set(self.interpreter_entry());
            runtime.engine().interpret_again(code.method);
        }
    }
}
