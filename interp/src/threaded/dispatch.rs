//! Passes control from one instruction to the next.
//!
//! Each instruction is written once, as an [`Instruction`]. In an optimized build its handler ends by jumping to the
//! next handler; otherwise it returns to a loop. For the jump to happen, nothing in a handler may keep the address of
//! one of its own locals, so anything but the fast path goes in a function that is not inlined.

use interp_runtime::memory::Context;
use interp_runtime::{Abrupt, FaultKind, Object, Runtime};

use super::handlers::shared;
use super::supervisor::{Supervisor, supervisor};
use super::{Frame, Slot};

/// The address of an instruction.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Ip(pub usize);

/// Where to go on. It fits in two registers.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Next {
    pub ip: Ip,
    pub frame: Frame,
}

impl Next {
    /// Goes on after the call that made `frame`. An activation's first frame returns to an instruction that needs none.
    #[inline(always)]
    pub fn to_caller(frame: Frame) -> Self {
        let header = frame.header();
        Self { ip: header.return_ip, frame: header.caller.unwrap_or(frame) }
    }
}

/// The last argument is the accumulator.
pub(super) type Handler = unsafe extern "C" fn(Ip, Frame, &Context, f64) -> Next;

/// An instruction as it lies in memory.
#[repr(C)]
pub(crate) struct Threaded<I> {
    handler: Handler,
    operands: I,
}

impl<I: Instruction> Threaded<I> {
    pub(super) const fn new(operands: I) -> Self {
        Self { handler: handler::<I>, operands }
    }

    #[inline(always)]
    pub fn ip(&'static self) -> Ip {
        Ip(std::ptr::from_ref(self).expose_provenance())
    }
}

pub(crate) trait Instruction: Copy + 'static {
    /// Ends the activation, instead of going on to another instruction.
    const FINISHES: bool = false;

    /// What the accumulator holds afterwards. This is asked first, and must change nothing.
    #[inline(always)]
    fn accumulate(&self, step: Step) -> f64 {
        step.accumulator
    }

    fn run(&self, step: Step) -> Next;
}

/// What an instruction runs in.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    /// The end of the running instruction.
    pub(super) end: Ip,
    pub(super) frame: Frame,
    pub(super) context: &'a Context,
    pub(super) accumulator: f64,
}

impl<'a> Step<'a> {
    #[inline(always)]
    pub(super) fn get(self, slot: Slot) -> u64 {
        self.frame.get(slot)
    }

    #[inline(always)]
    pub(super) fn object(self, slot: Slot) -> Option<Object> {
        // SAFETY: handlers ask this only of the registers that the verifier has found to hold references.
        unsafe { Object::from_address(self.get(slot) as usize) }
    }

    #[inline(always)]
    pub(super) fn next(self) -> Next {
        self.go(self.end)
    }

    #[inline(always)]
    pub(super) fn go(self, ip: Ip) -> Next {
        Next { ip, frame: self.frame }
    }

    /// Writes the instruction's result, and goes on.
    #[inline(always)]
    pub(super) fn give(self, dst: Slot, bits: u64) -> Next {
        self.frame.set(dst, bits);
        self.next()
    }

    /// Throws by way of a shared instruction, so that the handler itself makes no call.
    #[inline(always)]
    pub(super) fn fault(self, kind: FaultKind) -> Next {
        self.context.thread.ip.set(self.end.0);
        self.go(shared::fault(kind))
    }

    /// Runs the slow path of the instruction `I`. A call here would make the fast path save registers too, so this
    /// leaves the function in the context for a shared instruction to call.
    #[inline(always)]
    pub(super) fn slowly<I: SlowPath>(self) -> Next {
        let outlined: SlowFunction = |context, frame| {
            let step = Step { end: Ip(context.thread.ip.get()), frame, context, accumulator: 0.0 };
            context.thread.fp.set(frame.address());
            // SAFETY: the running instruction is an `I`, and ends at `end`.
            unsafe { (*step.start::<I>()).operands }.run_slowly(step, context.runtime())
        };
        self.context.thread.ip.set(self.end.0);
        self.context.thread.helper_argument.set(outlined as usize as u64);
        self.go(shared::SLOW_PATH.ip())
    }

    /// Only for a slow path.
    pub(super) fn supervisor(self) -> &'a dyn Supervisor {
        supervisor(self.context)
    }

    /// Only for a slow path.
    pub(super) fn throw(self, abrupt: impl Into<Abrupt>) -> Next {
        self.supervisor().throw(abrupt.into())
    }

    fn start<I>(self) -> *mut Threaded<I> {
        (self.end.0 - size_of::<Threaded<I>>()) as *mut Threaded<I>
    }

    /// Runs the running instruction, an `I`, once more.
    pub(super) fn again<I>(self) -> Next {
        self.go(Ip(self.start::<I>() as usize))
    }

    /// Replaces the running instruction, an `Old`, for good.
    pub(super) fn rewrite<Old: Instruction, New: Instruction>(self, new: New) {
        const { assert!(size_of::<Threaded<Old>>() == size_of::<Threaded<New>>()) };
        // SAFETY: linked code is writable, and the two instructions have one size.
        unsafe { self.start::<New>().write(Threaded::new(new)) };
    }
}

pub(crate) type SlowFunction = fn(&Context, Frame) -> Next;

/// The part of an instruction that can collect, throw or call. The context says where the frame stands.
pub(super) trait SlowPath: Instruction {
    fn run_slowly(self, step: Step, runtime: &Runtime) -> Next;
}

/// # Safety
/// `ip` must be a `Threaded<I>` of the method that `frame` is running, or a shared instruction that suits the frame.
unsafe extern "C" fn handler<I: Instruction>(ip: Ip, frame: Frame, context: &Context, mut accumulator: f64) -> Next {
    if I::FINISHES {
        return Next { ip: Ip(0), frame };
    }
    // SAFETY: this handler's address is only ever stored in a `Threaded<I>`.
    unsafe { go_on(execute::<I>(ip, frame, context, &mut accumulator), context, accumulator) }
}

/// # Safety
/// As for [`handler`], with a `Threaded<A>` that a `Threaded<B>` follows.
pub(super) unsafe extern "C" fn fused_handler<A: Instruction, B: Instruction>(
    ip: Ip,
    frame: Frame,
    context: &Context,
    mut accumulator: f64,
) -> Next {
    // SAFETY: the linker stores this handler's address only in such a pair.
    unsafe {
        let mut next = execute::<A>(ip, frame, context, &mut accumulator);
        if next.ip.0 == ip.0 + size_of::<Threaded<A>>() {
            next = execute::<B>(next.ip, frame, context, &mut accumulator);
        }
        go_on(next, context, accumulator)
    }
}

#[inline(always)]
unsafe fn execute<I: Instruction>(ip: Ip, frame: Frame, context: &Context, accumulator: &mut f64) -> Next {
    // SAFETY: the caller vouches for the instruction's type.
    let operands = unsafe { &(*(ip.0 as *const Threaded<I>)).operands };
    let step = Step { end: Ip(ip.0 + size_of::<Threaded<I>>()), frame, context, accumulator: *accumulator };
    *accumulator = operands.accumulate(step);
    operands.run(step)
}

#[inline(always)]
unsafe fn go_on(next: Next, context: &Context, accumulator: f64) -> Next {
    // SAFETY: instructions lead only to instructions that suit the frame that they pass along.
    if cfg!(tail_calls) { unsafe { dispatch(next, context, accumulator) } } else { next }
}

#[inline(always)]
unsafe fn dispatch(next: Next, context: &Context, accumulator: f64) -> Next {
    // SAFETY: every instruction starts with its handler, and the caller vouches for the frame.
    unsafe { (*(next.ip.0 as *const Handler))(next.ip, next.frame, context, accumulator) }
}

/// Runs instructions until the activation's first frame is left.
///
/// # Safety
/// `next` must be an instruction that suits its frame, which must be the innermost. A
/// [`Supervision`](super::Supervision) of the context must have started.
pub(crate) unsafe fn run(mut next: Next, context: &Context) {
    while next.ip != Ip(0) {
        // SAFETY: the caller vouches for the first instruction, and each vouches for the next.
        next = unsafe { dispatch(next, context, 0.0) };
    }
}
