//! Enters the interpreter from Rust or from compiled code.

use std::cell::Cell;

use interp_runtime::memory::Entry;
use interp_runtime::world::Method;
use interp_runtime::{Abrupt, Activity, Escape, Halt, Words};

use super::Machine;
use super::stacks::native_position;
use crate::threaded::{self, FINISH, Frame, Header, Ip, Next};

/// The context's `ip` for a frame that compiled code has taken over: only its header still counts.
pub(super) const REPLACED: usize = 0;
/// The context's `ip` for a frame that holds its arguments, but is not running any op.
pub(super) const NOT_STARTED: usize = 1;

/// What an exception meets when it leaves an activation's first frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Boundary {
    /// The compiled frames that called it.
    Open,
    /// Rust code that takes every exception.
    Catches,
    /// The end of the program, which hears of the exception before any frame is left.
    Outermost,
}

/// Where the innermost frames of an activation stand.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub ip: usize,
    pub frame: Option<Frame>,
    pub exit_sp: usize,
}

pub(super) struct Activation {
    pub boundary: Boundary,
    /// The activation that this one interrupted, and where that one stood.
    pub outer: (*const Activation, Position),
    /// Set when the first frame is left early.
    pub escape: Cell<Option<Escape>>,
}

impl Machine {
    pub(super) fn position(&self) -> Position {
        let (context, fp) = (self.context(), self.context().thread.fp.get());
        // SAFETY: the context's `fp` is 0 or the frame that last paused, which is live while anything else runs.
        let frame = (fp != 0).then(|| unsafe { Frame::at(fp) });
        Position { ip: context.thread.ip.get(), frame, exit_sp: context.thread.exit_sp.get() }
    }

    pub(super) fn set_position(&self, position: Position) {
        let context = self.context();
        context.thread.ip.set(position.ip);
        context.thread.fp.set(position.frame.map_or(0, Frame::address));
        context.thread.exit_sp.set(position.exit_sp);
    }

    pub(super) fn pause_at(&self, ip: usize, frame: Frame) {
        self.set_position(Position { ip, frame: Some(frame), exit_sp: 0 });
    }

    pub(super) fn pause_before_start(&self, frame: Frame) {
        self.pause_at(NOT_STARTED, frame);
    }

    /// Runs an activation whose first frame is for `entry`. `start` fills that frame, and says where to begin.
    #[inline(always)]
    pub(super) fn activate(
        &self,
        boundary: Boundary,
        entry: &'static Entry,
        results: &mut [u64],
        start: impl FnOnce(Frame) -> Next,
    ) -> Result<(), Escape> {
        let (context, top) = (self.context(), self.standing().frames_top());
        if native_position() < context.thread.native_limit.get() || top > context.thread.frames_limit.get() {
            return Err(self.stack_overflow());
        }
        self.runtime.threads.poll().map_err(|halt| self.halt(halt))?;
        let (outer, locals_top) = ((self.thread().activation.get(), self.position()), context.thread.locals_top.get());
        let activation = Activation { boundary, outer, escape: Cell::new(None) };
        self.thread().activation.set(&raw const activation);
        context.thread.exit_sp.set(0);
        let header = Header { return_ip: FINISH.ip(), caller: None, results: results.as_mut_ptr(), entry };
        // SAFETY: the frame is pushed at the top of the stack, and `start` gives an instruction that suits it.
        self.runtime
            .observation
            .during(Activity::Interpreter, || unsafe { threaded::run(start(Frame::push(top, header)), context) });
        self.thread().activation.set(outer.0);
        self.set_position(outer.1);
        let Some(escape) = activation.escape.get() else { return Ok(()) };
        if matches!(escape, Escape::Halted) {
            context.thread.locals_top.set(locals_top);
        }
        Err(escape)
    }

    /// # Safety
    /// `args` must be the registers for values of the method's parameter types, and `results` must have room for its
    /// result.
    #[inline(always)]
    pub(super) unsafe fn call_entry(
        &self,
        boundary: Boundary,
        entry: &'static Entry,
        args: &[u64],
        results: &mut [u64],
    ) -> Result<(), Escape> {
        self.activate(boundary, entry, results, |frame| {
            frame.set_arguments(args);
            Next { ip: Ip(entry.threaded.get()), frame }
        })
    }

    /// Calls a method for Rust code.
    ///
    /// # Safety
    /// `args` must be the registers for values of the method's parameter types.
    pub(super) unsafe fn call_method(&self, boundary: Boundary, method: Method, args: &[u64]) -> Result<Words, Abrupt> {
        let (entry, scalars) = (self.runtime.tables.entry(method)?, self.runtime.scalar_signature(method)?);
        let mut results = Words::from_elem(0, scalars.results.len());
        // SAFETY: the caller vouches for the arguments.
        unsafe { self.call_into(boundary, entry, args, &mut results) }.map(|()| results)
    }

    /// Like [`call_method`](Self::call_method), for a caller that keeps the entry and has room for the results.
    ///
    /// # Safety
    /// As for [`call_method`](Self::call_method).
    #[inline]
    pub(super) unsafe fn call_into(
        &self,
        boundary: Boundary,
        entry: &'static Entry,
        args: &[u64],
        results: &mut [u64],
    ) -> Result<(), Abrupt> {
        let scalars = entry.scalars;
        assert!(
            args.len() == scalars.params.len() && results.len() >= scalars.results.len(),
            "call of {}",
            entry.method
        );
        // SAFETY: the caller vouches for the arguments, and the room has just been checked.
        match unsafe { self.call_entry(boundary, entry, args, results) } {
            Ok(()) => Ok(()),
            Err(Escape::Unwinding { exception, .. }) => Err(Abrupt::Thrown(exception)),
            Err(Escape::Halted) => Err(Abrupt::Halt(self.take_halt())),
        }
    }

    /// # Safety
    /// As for [`call_method`](Self::call_method).
    pub unsafe fn call_main(&self, main: Method, args: &[u64]) -> Result<Words, Abrupt> {
        // SAFETY: the caller vouches for the arguments.
        unsafe { self.call_method(Boundary::Outermost, main, args) }
    }

    pub(super) fn halt(&self, reason: Halt) -> Escape {
        if reason == Halt::Interrupted {
            self.note_stop();
        }
        self.thread().halt.replace(Some(reason));
        self.thread().has_halted.set(true);
        Escape::Halted
    }

    fn take_halt(&self) -> Halt {
        self.thread().halt.take().expect("a halt is recorded before frames are left for it")
    }

    /// Ends the innermost activation early.
    pub(super) fn finish(&self, escape: Escape, frame: Frame) -> Next {
        // SAFETY: interpreted code is running, so there is an activation, in a native frame that is still live.
        unsafe { &*self.thread().activation.get() }.escape.set(Some(escape));
        Next { ip: FINISH.ip(), frame }
    }
}
