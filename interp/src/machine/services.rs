//! What the machine does for the interpreter, which knows nothing of it.

use interp_profiler::BranchProfile;
use interp_runtime::{Abrupt, Escape, FaultKind, Object};

use super::Machine;
use crate::threaded::{Frame, Ip, Next, Service, Supervisor, Threaded};

// A method's entry holds one of these in place of threaded code.

/// Where the first call of a method goes.
pub(super) static LINK: Threaded<Service> =
    Service::calling(|context, frame| Machine::of(context).link_and_enter(frame));
pub(super) static CALL_NATIVE: Threaded<Service> =
    Service::calling(|context, frame| Machine::of(context).call_native(frame));
pub(super) static CALL_HOST: Threaded<Service> =
    Service::calling(|context, frame| Machine::of(context).call_host(frame));
pub(super) static CALL_COMPILED: Threaded<Service> =
    Service::calling(|context, frame| Machine::of(context).call_compiled(frame));

impl Supervisor for Machine {
    fn throw(&self, abrupt: Abrupt) -> Next {
        Machine::throw(self, abrupt)
    }

    fn throw_in(&self, frame: Frame, kind: FaultKind) -> Next {
        self.pause_at(self.context().thread.ip.get(), frame);
        Machine::throw(self, kind)
    }

    fn throw_object(&self, exception: Object, keeps_trace: bool) -> Next {
        Machine::unwind(self, self.search_for_handler(exception, keeps_trace))
    }

    fn unwind(&self, escape: Escape) -> Next {
        Machine::unwind(self, escape)
    }

    fn interrupt(&self, frame: Frame) -> Next {
        self.pause_before_start(frame);
        Machine::interrupt(self, frame)
    }

    fn overflow_stack(&self, frame: Frame) -> Next {
        Machine::overflow_stack(self, frame)
    }

    fn enter_method(&self, frame: Frame, body: Ip) -> Next {
        Machine::enter_method(self, frame, body)
    }

    fn enter_loop(&self, frame: Frame, target: Ip, edge: &BranchProfile) -> Next {
        Machine::enter_loop(self, frame, target, edge)
    }
}
