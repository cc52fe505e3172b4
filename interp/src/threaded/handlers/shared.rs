//! Instructions that belong to no one method.

use interp_runtime::FaultKind;

use super::control::Edge;
use crate::machine::Machine;
use crate::threaded::Ip;
use crate::threaded::dispatch::{Instruction, Next, SlowFunction, Step, Threaded};

/// Where an activation's first frame returns to.
pub(crate) static FINISH: Threaded<Finish> = Threaded::new(Finish);
/// Where the first call of a method goes.
pub(crate) static LINK: Threaded<Service> = Threaded::new(Service(Machine::link_and_enter));
pub(crate) static CALL_NATIVE: Threaded<Service> = Threaded::new(Service(Machine::call_native));
pub(crate) static CALL_HOST: Threaded<Service> = Threaded::new(Service(Machine::call_host));
pub(crate) static CALL_COMPILED: Threaded<Service> = Threaded::new(Service(Machine::call_compiled));
pub(crate) static STACK_OVERFLOW: Threaded<Service> = Threaded::new(Service(Machine::overflow_stack));
pub(crate) static INTERRUPT: Threaded<Service> = Threaded::new(Service(Machine::interrupt));
/// Calls the function in the context's `helper_argument`.
pub(crate) static SLOW_PATH: Threaded<Service> = Threaded::new(Service(|machine, frame| {
    let function = machine.runtime.context().helper_argument.get() as usize;
    // SAFETY: `Step::slowly` has just stored a function of this type.
    unsafe { std::mem::transmute::<usize, SlowFunction>(function)(machine, frame) }
}));
/// Finds the edge that was taken in the context's `helper_argument`.
pub(crate) static HOT_LOOP: Threaded<Service> = Threaded::new(Service(|machine, frame| {
    // SAFETY: `Edge::take` has just stored its own address, and linked code is never freed before the machine.
    let edge = unsafe { &*(machine.runtime.context().helper_argument.get() as *const Edge) };
    machine.enter_loop(frame, edge.target, edge.profile)
}));

macro_rules! faults {
    ($($kind:ident),*) => {
        /// Throws from where the context's `ip` says.
        #[inline(always)]
        pub(crate) fn fault(kind: FaultKind) -> Ip {
            match kind {
                $(FaultKind::$kind => {
                    static THROW: Threaded<Service> =
                        Threaded::new(Service(|machine, frame| machine.throw_in(frame, FaultKind::$kind)));
                    THROW.ip()
                })*
                _ => INVALID.ip(),
            }
        }
    };
}

faults!(NullReference, IndexOutOfRange, DivideByZero, Overflow, ArrayTypeMismatch);
static INVALID: Threaded<Service> =
    Threaded::new(Service(|machine, frame| machine.throw_in(frame, FaultKind::InvalidProgram)));

#[derive(Clone, Copy)]
pub(crate) struct Finish;

impl Instruction for Finish {
    const FINISHES: bool = true;

    fn run(&self, step: Step) -> Next {
        step.next()
    }
}

/// Hands the frame to the machine, which says where to go on.
#[derive(Clone, Copy)]
pub(crate) struct Service(SlowFunction);

impl Instruction for Service {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        (self.0)(Machine::of(step.context), step.frame)
    }
}
