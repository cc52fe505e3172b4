//! Instructions that belong to no one method.

use interp_runtime::FaultKind;

use super::control::Edge;
use crate::threaded::Ip;
use crate::threaded::dispatch::{Instruction, Next, SlowFunction, Step, Threaded};
use crate::threaded::supervisor::supervisor;

/// Where an activation's first frame returns to.
pub(crate) static FINISH: Threaded<Finish> = Threaded::new(Finish);
pub(super) static STACK_OVERFLOW: Threaded<Service> =
    Service::calling(|context, frame| supervisor(context).overflow_stack(frame));
pub(super) static INTERRUPT: Threaded<Service> =
    Service::calling(|context, frame| supervisor(context).interrupt(frame));
/// Calls the function in the context's `helper_argument`.
pub(in crate::threaded) static SLOW_PATH: Threaded<Service> = Service::calling(|context, frame| {
    let function = context.thread.helper_argument.get() as usize;
    // SAFETY: `Step::slowly` has just stored a function of this type.
    unsafe { std::mem::transmute::<usize, SlowFunction>(function)(context, frame) }
});
/// Finds the edge that was taken in the context's `helper_argument`.
pub(super) static HOT_LOOP: Threaded<Service> = Service::calling(|context, frame| {
    // SAFETY: `Edge::take` has just stored its own address, and linked code is never freed while any runs.
    let edge = unsafe { &*(context.thread.helper_argument.get() as *const Edge) };
    supervisor(context).enter_loop(frame, edge.target, edge.profile)
});

macro_rules! faults {
    ($($kind:ident),*) => {
        /// Throws from where the context's `ip` says.
        #[inline(always)]
        pub(crate) fn fault(kind: FaultKind) -> Ip {
            match kind {
                $(FaultKind::$kind => {
                    static THROW: Threaded<Service> =
                        Service::calling(|context, frame| supervisor(context).throw_in(frame, FaultKind::$kind));
                    THROW.ip()
                })*
                _ => INVALID.ip(),
            }
        }
    };
}

faults!(NullReference, IndexOutOfRange, DivideByZero, Overflow, ArrayTypeMismatch);
static INVALID: Threaded<Service> =
    Service::calling(|context, frame| supervisor(context).throw_in(frame, FaultKind::InvalidProgram));

#[derive(Clone, Copy)]
pub(crate) struct Finish;

impl Instruction for Finish {
    const FINISHES: bool = true;

    fn run(&self, step: Step) -> Next {
        step.next()
    }
}

/// Hands the frame to a function, which says where to go on.
#[derive(Clone, Copy)]
pub(crate) struct Service(SlowFunction);

impl Service {
    pub const fn calling(function: SlowFunction) -> Threaded<Self> {
        Threaded::new(Self(function))
    }
}

impl Instruction for Service {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        (self.0)(step.context, step.frame)
    }
}
