//! Lets other threads have their turns.
//!
//! Until there is a second thread, code only assumes that there is none. After that it offers its turn in each loop, and
//! where it is entered. The offer is an exit like a guard's, so every pass stays right as it is: a thread reads
//! memory afresh after a switch because it goes on in the interpreter, and comes back by on-stack replacement.

use interp_runtime::Assumption;

use super::{Builder, Path, Scope, ScopedOp};
use crate::ir::{Operator, Reason};

impl Builder<'_, '_> {
    pub(super) fn poll_in_loop(&mut self, at: ScopedOp, path: &Path) {
        // An offer notices an interrupt too.
        if !self.offer_turn(at, path) {
            self.poll(at, path);
        }
    }

    /// This serves a recursion, and a loop of the base library that calls the program. An inlined method needs no offer
    /// if its caller makes them.
    pub(super) fn offer_turn_on_entry(&mut self, scope: &Scope, path: &Path) {
        if !scope.caller.is_some_and(|caller| self.runtime.threads.can_preempt(caller.method)) {
            self.offer_turn(ScopedOp { scope, pc: 0 }, path);
        }
    }

    /// Gives false if it has emitted nothing.
    fn offer_turn(&mut self, at: ScopedOp, path: &Path) -> bool {
        if !self.runtime.threads.can_preempt(at.scope.method) {
            return false;
        }
        if !self.runtime.assumptions.is_threaded() {
            self.assume(Assumption::OneThread);
            return false;
        }
        let offer = self.graph.append(path.block, Operator::OfferTurn, &[], None);
        self.attach_exit(at, path, offer, Reason::Alarm, None);
        true
    }
}
