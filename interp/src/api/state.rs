//! What a `Vm` and its handles share, and the one way into it.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::panic::{self, AssertUnwindSafe};
use std::pin::Pin;
use std::rc::{Rc, Weak};

use interp_runtime::{Abrupt, Fault, FaultKind, Halt, Runtime};

use super::attachments::Attachments;
use super::bindings::Bindings;
use super::program::Reported;
use super::task::Coroutines;
use super::watchdog::Watchdog;
use crate::machine::{Machine, thread_has_room};
use crate::{Error, Options, Vm};

const NO_ROOM: &str = "Stack overflow: the calling thread has too little stack left for the runtime.";

pub(crate) struct State {
    pub machine: ManuallyDrop<Pin<Box<Machine>>>,
    pub options: Options,
    pub(crate) watchdog: Watchdog,
    pub(super) bindings: Bindings,
    pub(super) attachments: Attachments,
    pub(super) coroutines: Coroutines,
    pub(super) panic: Rc<CaughtPanic>,
    /// Whether the runtime has control, and not the host.
    is_busy: Cell<bool>,
    /// What ended a call that a bound function made. It ends the calls around that one too.
    pub(super) halt: RefCell<Option<Halt>>,
    /// The running program's first unhandled exception.
    pub(super) reported: RefCell<Option<Reported>>,
}

impl Drop for State {
    /// Native code that never returns may still write to the heap, so then the machine's memory is never freed.
    fn drop(&mut self) {
        if self.machine.runtime.threads.stop_for_good() {
            // SAFETY: it is not used again.
            unsafe { ManuallyDrop::drop(&mut self.machine) };
        }
    }
}

/// A host's panic, on its way past frames that cannot be unwound.
#[derive(Default)]
pub(super) struct CaughtPanic(RefCell<Option<Box<dyn Any + Send>>>);

impl CaughtPanic {
    /// None if `work` panicked.
    #[inline]
    pub fn guard<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let caught = panic::catch_unwind(AssertUnwindSafe(work));
        // Dropping an earlier payload could panic again.
        caught.map_err(|payload| std::mem::forget(self.0.replace(Some(payload)))).ok()
    }

    pub fn is_pending(&self) -> bool {
        self.0.borrow().is_some()
    }

    #[inline]
    fn resume(&self) {
        if let Some(payload) = self.0.take() {
            panic::resume_unwind(payload);
        }
    }
}

/// What leaves C#'s frames while a panic waits.
pub(super) fn panicked() -> Halt {
    Halt::Fatal("The host panicked.".to_owned())
}

/// Why work in the runtime failed. It may hold an object, so it stays on the native stack until it is an [`Error`].
pub enum Failure {
    Abrupt(Abrupt),
    Error(Error),
}

impl From<Abrupt> for Failure {
    fn from(abrupt: Abrupt) -> Self {
        Self::Abrupt(abrupt)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Abrupt(fault.into())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

/// The runtime that a handle belongs to.
#[derive(Clone)]
pub(super) struct Owner(Weak<State>);

impl PartialEq for Owner {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Owner {
    pub fn of(vm: &Vm) -> Self {
        Self(Rc::downgrade(&vm.state))
    }

    /// While the result is held, the runtime lives, even if the host drops its own `Vm`.
    #[inline]
    pub fn vm(&self) -> Result<Vm, Error> {
        self.0.upgrade().map(|state| Vm { state }).ok_or(Error::VmDropped)
    }

    /// The weak reference keeps the address from being used again.
    #[inline]
    pub fn is(&self, vm: &Vm) -> bool {
        self.0.as_ptr() == Rc::as_ptr(&vm.state)
    }
}

pub(crate) fn require_stack_room() -> Result<(), Error> {
    if thread_has_room() { Ok(()) } else { Err(Error::StackOverflow(NO_ROOM.to_owned())) }
}

impl State {
    pub fn new(machine: Pin<Box<Machine>>, options: Options) -> Rc<Self> {
        Rc::new_cyclic(|this: &Weak<Self>| {
            machine.set_host(this.clone());
            Self {
                watchdog: Watchdog::new(machine.runtime.interrupts.interrupter(), options.timeout),
                machine: ManuallyDrop::new(machine),
                options,
                bindings: Bindings::default(),
                attachments: Attachments::default(),
                coroutines: Coroutines::default(),
                panic: Rc::default(),
                is_busy: Cell::new(false),
                halt: RefCell::default(),
                reported: RefCell::default(),
            }
        })
    }

    /// Does work that runs no C# and allocates no object.
    #[inline]
    pub fn exclusively<T>(&self, work: impl FnOnce(&Runtime) -> Result<T, Error>) -> Result<T, Error> {
        if self.is_busy.replace(true) {
            return Err(Error::Busy);
        }
        let outcome = if thread_has_room() {
            work(&self.machine.runtime)
        } else {
            Err(self.halted(Halt::StackOverflow(NO_ROOM.to_owned())))
        };
        self.is_busy.set(false);
        self.panic.resume();
        outcome
    }

    /// Gives control to the host for a while. None if it panicked.
    #[inline]
    pub(super) fn lend<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        self.is_busy.set(false);
        let outcome = self.panic.guard(work);
        self.is_busy.set(true);
        outcome
    }

    /// Reports a halt, and notes it for the calls that are still under way.
    #[cold]
    pub(super) fn halted(&self, halt: Halt) -> Error {
        // A bound function may catch a panic, and then its caller goes on.
        if self.machine.is_running() && !self.panic.is_pending() {
            self.halt.replace(Some(halt.clone()));
        }
        match halt {
            Halt::Exit(code) => Error::Exit(code),
            Halt::OutputClosed => Error::OutputClosed,
            Halt::Interrupted if self.watchdog.has_fired() => Error::Timeout,
            Halt::Interrupted => Error::Interrupted,
            Halt::StackOverflow(message) => Error::StackOverflow(message),
            Halt::Limit(message) => Error::Limit(message),
            Halt::Fatal(message) => Error::Fatal(message),
        }
    }
}

impl Vm {
    #[inline]
    pub(crate) fn runtime(&self) -> &Runtime {
        &self.state.machine.runtime
    }

    /// Does work that may allocate and run C#, under the limits.
    #[inline]
    pub(crate) fn run<T>(&self, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Error> {
        let state = &*self.state;
        let outcome = state.exclusively(|runtime| {
            let is_outermost = !state.machine.is_running();
            if is_outermost {
                let deadline = state.watchdog.arm()?;
                if let Some(pacing) = state.machine.pacing() {
                    pacing.set_deadline(deadline);
                }
            } else if let Some(halt) = state.halt.take() {
                return Err(state.halted(halt));
            }
            let recover_and_work = || {
                runtime.hooks.recover().map_err(Abrupt::Halt)?;
                work()
            };
            let outcome =
                state.machine.on_this_thread(|| recover_and_work().map_err(|failure| self.error_for(failure)));
            if is_outermost {
                let was_interrupted = state.watchdog.disarm() || matches!(outcome, Err(Error::Interrupted));
                state.machine.settle_stop(matches!(outcome, Err(Error::Interrupted | Error::Timeout)));
                state.machine.settle_halt(was_interrupted);
                if was_interrupted {
                    runtime.interrupts.clear_interrupt();
                }
            }
            let flushed = runtime.process.console().flush();
            match flushed {
                Err(error) if outcome.is_ok() => Err(state.halted(error.into())),
                _ => outcome,
            }
        });
        if !state.attachments.is_empty() {
            self.drop_collected_values();
        }
        outcome
    }

    #[cold]
    fn error_for(&self, failure: Failure) -> Error {
        let described = match failure {
            Failure::Error(error) => return error,
            Failure::Abrupt(abrupt) => self.exception_of(abrupt).and_then(|exception| self.uncaught(exception, None)),
        };
        described.unwrap_or_else(|halt| self.state.halted(halt))
    }
}

/// For a failure to find or load what the host has named.
pub(super) fn lookup_error(fault: Fault) -> Error {
    if fault.kind == FaultKind::Limit { Error::Limit(fault.to_string()) } else { Error::Lookup(fault.to_string()) }
}
