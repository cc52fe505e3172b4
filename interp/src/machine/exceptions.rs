//! Exceptions, in two passes.
//!
//! The first walks the whole stack without changing it, running filters, until something takes the exception. The
//! second leaves frames one by one and runs their `finally` blocks. It happens here only for interpreted frames:
//! compiled ones that have handlers are turned into interpreted ones first.

use std::fmt::Write;
use std::ops::ControlFlow::{Break, Continue};

use interp_runtime::code::{HandlerKind, Pc, Reg};
use interp_runtime::world::Method;
use interp_runtime::{Abrupt, Activity, Escape, Fault, FaultKind, Halt, Object, TraceFrame, TraceUpdate};

use super::Machine;
use super::activation::{Boundary, Position, REPLACED};
use super::walk::Visit;
use crate::threaded::{Frame, Next, Slot};

/// The frames that the message for a stack overflow shows.
const OVERFLOW_TRACE_LENGTH: usize = 12;

impl Machine {
    /// Throws from where the innermost frame paused.
    pub(super) fn throw(&self, abrupt: impl Into<Abrupt>) -> Next {
        self.unwind(self.first_pass(abrupt.into()))
    }

    pub(super) fn first_pass(&self, abrupt: Abrupt) -> Escape {
        match abrupt {
            Abrupt::Thrown(exception) => self.search_for_handler(exception, true),
            Abrupt::Halt(reason) => self.halt(reason),
            Abrupt::Fault(fault) => match self.exception_for(fault) {
                Ok(exception) => self.search_for_handler(exception, false),
                Err(abrupt) => self.first_pass(abrupt),
            },
        }
    }

    /// Making an exception can itself fail. For lack of memory, that is thrown instead; anything else ends the program.
    fn exception_for(&self, fault: Fault) -> Result<Object, Abrupt> {
        let (depth, is_for_memory) = (self.thread().exceptions_in_making.get(), fault.kind == FaultKind::OutOfMemory);
        match self.thread().exhaustion.spare.get() {
            Some(spare) if depth > 0 && is_for_memory => return Ok(spare),
            _ if depth > u8::from(is_for_memory) => return Err(Abrupt::Halt(fault.into())),
            _ => {}
        }
        self.thread().exceptions_in_making.set(depth + 1);
        let made = self.runtime.hooks.exception_for(&fault);
        self.thread().exceptions_in_making.set(depth);
        match made {
            Ok(exception) if is_for_memory => self.thread().exhaustion.spare.set(Some(exception)),
            Err(Abrupt::Fault(cause)) if is_for_memory || cause.kind != FaultKind::OutOfMemory => {
                return Err(Abrupt::Halt(Halt::Fatal(format!("{fault} ({cause})"))));
            }
            _ => {}
        }
        made
    }

    pub(super) fn search_for_handler(&self, exception: Object, keeps_trace: bool) -> Escape {
        if let Err(reason) = self.runtime.hooks.announce_throw(exception) {
            return self.halt(reason);
        }
        self.runtime.observation.during(Activity::Exceptions, || self.search_stack(exception, keeps_trace))
    }

    fn search_stack(&self, exception: Object, keeps_trace: bool) -> Escape {
        let (mut trace, mut declined) = (Vec::new(), 0);
        let mut update = if keeps_trace { TraceUpdate::Rethrow } else { TraceUpdate::Replace };
        let mut record = |trace: &mut Vec<TraceFrame>| {
            if update == TraceUpdate::Replace {
                self.runtime.objects.note_throw(exception, trace);
            }
            // With no room for a trace, the exception is still worth throwing.
            self.runtime.objects.record_trace(exception, trace, update).ok();
            update = TraceUpdate::Extend;
            trace.clear();
        };
        let escape = self.walk(|visit| {
            let (method, pc, locals) = match visit {
                Visit::Frame { method, pc, locals } => (method, pc, locals),
                Visit::Boundary(Boundary::Open) => return Continue(()),
                Visit::Boundary(Boundary::Catches) => return Break(Escape::Unwinding { exception, declined }),
                Visit::Boundary(Boundary::Outermost) => {
                    record(&mut trace);
                    let told = self.tell_of_unhandled(exception);
                    return Break(
                        told.map_or_else(|halt| self.halt(halt), |()| Escape::Unwinding { exception, declined }),
                    );
                }
            };
            trace.push(TraceFrame { method, pc: pc.unwrap_or(0) });
            for handler in method.code().zip(pc).into_iter().flat_map(|(code, pc)| code.handlers_at(pc)) {
                let takes_it = match handler.kind {
                    HandlerKind::Fault { .. } => continue,
                    HandlerKind::Catch(class) => self.runtime.tables.is_instance(exception, class),
                    HandlerKind::Filter(start) => {
                        // A filter sees the frames passed so far.
                        record(&mut trace);
                        match self.run_filter(method, start, locals, handler.exception, exception) {
                            Err(Escape::Halted) => return Break(Escape::Halted),
                            verdict => verdict.unwrap_or(false),
                        }
                    }
                };
                if takes_it {
                    return Break(Escape::Unwinding { exception, declined });
                }
                declined += 1;
            }
            Continue(())
        });
        record(&mut trace);
        escape.unwrap_or(Escape::Unwinding { exception, declined })
    }

    /// Runs a filter in a frame of its own that shares the locals of the frame it belongs to.
    fn run_filter(
        &self,
        method: Method,
        start: Pc,
        locals: usize,
        register: Reg,
        exception: Object,
    ) -> Result<bool, Escape> {
        let (entry, linked) = self.link(method).map_err(|fault| self.halt(fault.into()))?;
        let mut verdict = [0];
        self.activate(Boundary::Catches, entry, &mut verdict, |frame| {
            if frame.end() > self.context().thread.frames_limit.get() {
                return self.overflow_stack(frame);
            }
            self.set_locals(frame, locals, self.context().thread.locals_top.get());
            frame.set(Slot::of(register), exception.address() as u64);
            Next { ip: linked.ip(start), frame }
        })?;
        Ok(verdict[0] != 0)
    }

    pub(super) fn set_locals(&self, frame: Frame, block: usize, top_after: usize) {
        if let Some(code) = frame.header().entry.method.code().filter(|code| code.has_locals_block()) {
            frame.set(Slot::locals(code), block as u64);
            frame.set(Slot::locals_top_after(code), top_after as u64);
        }
    }

    /// The second pass, from where the innermost frame paused to a handler or to the end of the activation.
    pub(super) fn unwind(&self, escape: Escape) -> Next {
        let Position { mut ip, frame, .. } = self.position();
        let mut frame = frame.expect("only a running frame unwinds");
        let Escape::Unwinding { exception, mut declined } = escape else { return self.finish(escape, frame) };
        // A handler may lie before the code that it protects, which makes a loop with no backward branch.
        if self.context().is_interrupted() {
            self.pause_at(ip, frame);
            return self.interrupt(frame);
        }
        loop {
            let header = frame.header();
            let method = header.entry.method;
            let pc = if ip == REPLACED { None } else { self.pc_of(frame, ip) };
            if let Some((code, pc)) = method.code().zip(pc) {
                for handler in code.handlers_at(pc) {
                    match handler.kind {
                        HandlerKind::Fault { state } => frame.set(Slot::of(state), declined.into()),
                        _ if declined > 0 => {
                            declined -= 1;
                            continue;
                        }
                        // The count passes through a register, so a handler's class is not taken on trust.
                        HandlerKind::Catch(class) if !self.runtime.tables.is_instance(exception, class) => continue,
                        HandlerKind::Catch(_) | HandlerKind::Filter(_) => {}
                    }
                    frame.set(Slot::of(handler.exception), exception.address() as u64);
                    if !matches!(handler.kind, HandlerKind::Fault { .. }) {
                        self.forget_unwound_frames();
                    }
                    return Next { ip: self.link_of_running(method).ip(handler.target), frame };
                }
                if code.has_locals_block() {
                    self.context().thread.locals_top.set(frame.get(Slot::locals_top_after(code)) as usize);
                }
            }
            match header.caller {
                Some(caller) => (ip, frame) = (header.return_ip.0, caller),
                None => return self.finish(Escape::Unwinding { exception, declined }, frame),
            }
        }
    }

    pub(super) fn interrupt(&self, frame: Frame) -> Next {
        self.finish(self.halt(self.runtime.threads.reason_to_stop()), frame)
    }

    pub(super) fn overflow_stack(&self, frame: Frame) -> Next {
        self.pause_before_start(frame);
        self.finish(self.stack_overflow(), frame)
    }

    pub(super) fn stack_overflow(&self) -> Escape {
        let (mut message, mut shown) = ("Stack overflow: calls nest past the stack's limit.".to_owned(), 0);
        self.walk(|visit| {
            if let Visit::Frame { method, pc, .. } = visit {
                let _ =
                    write!(message, "\n{}", TraceFrame { method, pc: pc.unwrap_or(0) }.describe(&self.runtime, true));
                shown += 1;
            }
            if shown == OVERFLOW_TRACE_LENGTH { Break(()) } else { Continue(()) }
        });
        self.halt(Halt::StackOverflow(message))
    }
}
