//! What the interpreter asks of whatever runs it: to throw, to stop, and to move hot code to another tier.
//!
//! Each of these is rare or slow already, so a dynamic call costs it nothing. Calls of natives and of compiled code are
//! neither, and do not come this way: the machine puts a [`Service`](super::Service) of its own in the method's entry.

use std::cell::Cell;
use std::ptr::NonNull;

use interp_profiler::BranchProfile;
use interp_runtime::memory::Context;
use interp_runtime::{Abrupt, Escape, FaultKind, Object};

use super::{Frame, Ip, Next};

/// Each method says where to go on. Those that take no frame start from where the context says that one paused.
pub(crate) trait Supervisor {
    fn throw(&self, abrupt: Abrupt) -> Next;

    /// Throws from the instruction that ends at the context's `ip`.
    fn throw_in(&self, frame: Frame, kind: FaultKind) -> Next;

    fn throw_object(&self, exception: Object, keeps_trace: bool) -> Next;

    /// Goes on leaving frames, after a fault handler.
    fn unwind(&self, escape: Escape) -> Next;

    fn interrupt(&self, frame: Frame) -> Next;

    fn overflow_stack(&self, frame: Frame) -> Next;

    /// The method has been called often, or the alarm is raised. `body` is where to go on interpreting.
    fn enter_method(&self, frame: Frame, body: Ip) -> Next;

    /// The same for a loop, whose backward `edge` has just been taken.
    fn enter_loop(&self, frame: Frame, target: Ip, edge: &BranchProfile) -> Next;
}

/// Holds the wide pointer to a supervisor, for which a context has no room.
#[derive(Default)]
pub(crate) struct Supervision(Cell<Option<NonNull<dyn Supervisor>>>);

impl Supervision {
    /// # Safety
    /// This and the supervisor must stay in place for as long as code runs with the context.
    pub unsafe fn start(&self, supervisor: &(dyn Supervisor + 'static), context: &Context) {
        self.0.set(Some(NonNull::from(supervisor)));
        // SAFETY: the caller keeps this in place.
        unsafe { context.vm.link_supervision(std::ptr::from_ref(self).cast()) };
    }
}

pub(super) fn supervisor(context: &Context) -> &dyn Supervisor {
    // SAFETY: `run`'s caller has started supervision of the context, and so keeps both of these in place.
    unsafe { (*context.vm.supervision().cast::<Supervision>()).0.get().expect("it has started").as_ref() }
}
