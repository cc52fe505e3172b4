//! Moves a frame between the tiers: linking, calling compiled code, entering it in a loop, and coming back from it.

use interp_jit::{Answer, Jit, Outcome, Pacing, Start};
use interp_profiler::{BranchProfile, MethodProfile, Timing};
use interp_runtime::code::Op;
use interp_runtime::memory::Entry;
use interp_runtime::world::Method;
use interp_runtime::{Abrupt, Activity, Cause, Escape, Fault, Halt, RebuiltFrame};

use super::Machine;
use super::activation::REPLACED;
use super::services::{CALL_COMPILED, CALL_NATIVE};
use crate::threaded::{Frame, Header, Ip, Linked, Next, Slot};

impl Machine {
    pub(super) fn known_link(&self, method: Method) -> Option<Linked> {
        Some(self.linked.borrow()[*method.code()?.link_number.get()? as usize])
    }

    pub(super) fn link_of_running(&self, method: Method) -> Linked {
        self.known_link(method).expect("a method is linked before it is interpreted")
    }

    /// The threaded code of a method that is not a native, made on first use.
    pub(super) fn link(&self, method: Method) -> Result<(&'static Entry, Linked), Fault> {
        let entry = self.runtime.tables.entry(method)?;
        if let Some(linked) = self.known_link(method) {
            return Ok((entry, linked));
        }
        let code = self.runtime.code(method)?;
        if code.is_unsafe {
            self.runtime.assumptions.mark_punned(Cause::UnsafeMethod(method));
        }
        // Breaking an assumption above may have linked it too.
        if let Some(earlier) = self.known_link(method) {
            return Ok((entry, earlier));
        }
        let linked = Linked::new(&self.runtime, code)?;
        code.link_number.get_or_init(|| self.linked.borrow().len() as u32);
        self.linked.borrow_mut().push(linked);
        entry.frame_size.set(Slot::frame_size(code));
        entry.threaded.set(linked.entry().0);
        if self.jit.is_some() {
            self.policy.schedule(&code.profile);
        } else {
            code.profile.never_compile();
        }
        Ok((entry, linked))
    }

    pub(super) fn link_and_enter(&self, frame: Frame) -> Next {
        self.pause_before_start(frame);
        let entry = frame.header().entry;
        if self.use_precompiled(entry) {
            return Next { ip: CALL_COMPILED.ip(), frame };
        }
        let linked = self.runtime.observation.during(Activity::Loader, || {
            match self.runtime.code_to_run(entry.method)?.native {
                Some(function) => {
                    entry.function.set(Some(function));
                    entry.threaded.set(CALL_NATIVE.ip().0);
                    Ok(())
                }
                None => {
                    self.runtime.assumptions.settle_writes();
                    self.link(entry.method).map(drop).map_err(Abrupt::from)
                }
            }
        });
        linked.map_or_else(|fault| self.throw(fault), |()| Next { ip: Ip(entry.threaded.get()), frame })
    }

    /// Sends a method's callers to its saved code, if it has any that has not been tried yet.
    fn use_precompiled(&self, entry: &'static Entry) -> bool {
        let load = |jit: &Jit| {
            self.runtime.observation.during(Activity::Loader, || jit.precompiled(&self.runtime, entry.method))
        };
        let Some(code) = self.jit.as_ref().and_then(load) else { return false };
        entry.native.set(code.address);
        // A caller that is interpreted is gathering a profile, and needs its callees to gather theirs.
        if code.is_profiled {
            entry.threaded.set(CALL_COMPILED.ip().0);
        }
        true
    }

    pub(super) fn call_native(&self, frame: Frame) -> Next {
        self.pause_before_start(frame);
        let entry = frame.header().entry;
        let (native, scalars) = (entry.function.get().expect("a linked native"), entry.scalars);
        // SAFETY: the frame holds the arguments of a call to the native's own declaration.
        let call = || unsafe { native(&self.runtime, frame.arguments(scalars.params.len())) };
        match self.runtime.observation.during_for(Activity::Native, entry.offset, call) {
            // The native may have given up its work.
            _ if self.context().is_interrupted() => return self.interrupt(frame),
            Ok(_) if scalars.results.is_empty() => {}
            Ok(result) => frame.set_result(0, result),
            Err(abrupt) => return self.throw(abrupt),
        }
        Next::to_caller(frame)
    }

    /// Answers the alarm, at the start of a method or of a loop.
    pub(super) fn attend(&self, frame: Frame) -> Result<(), Halt> {
        self.pause_before_start(frame);
        if self.context().is_alarmed() && self.runtime.threads.can_preempt(frame.header().entry.method) {
            self.runtime.attend()
        } else {
            self.runtime.threads.poll()
        }
    }

    pub(super) fn enter_method(&self, frame: Frame, body: Ip) -> Next {
        if let Err(halt) = self.attend(frame) {
            return self.finish(self.halt(halt), frame);
        }
        let entry = frame.header().entry;
        let asking = entry.method.code().map(|code| &code.profile).filter(|it| it.calls.get() >= it.compile_at.get());
        let is_compiled = asking.is_some_and(|profile| self.use_compiled(entry, profile));
        Next { ip: if is_compiled { CALL_COMPILED.ip() } else { body }, frame }
    }

    /// The limits on the compiler's use of the program's thread. None if there is no compiler.
    #[inline]
    pub fn pacing(&self) -> Option<&Pacing> {
        self.jit.as_ref().map(|jit| &jit.pacing)
    }

    fn code_for(&self, method: Method, start: Start) -> Answer {
        self.jit.as_ref().map_or(Answer::Never, |jit| jit.code_for(&self.runtime, method, start))
    }

    /// Asks for a method's code, and sends all its callers there. Gives false if it is still to be interpreted.
    fn use_compiled(&self, entry: &'static Entry, profile: &MethodProfile) -> bool {
        match self.code_for(entry.method, Start::Call) {
            Answer::Ready(address) => {
                entry.native.set(address);
                entry.threaded.set(CALL_COMPILED.ip().0);
                return true;
            }
            Answer::Later => {}
            Answer::Never => profile.compile_at.set(u64::MAX),
        }
        false
    }

    pub(super) fn call_compiled(&self, frame: Frame) -> Next {
        let entry = frame.header().entry;
        self.run_compiled(frame, entry.native.get(), Start::Call)
    }

    /// Goes on in compiled code from the start of a hot loop.
    pub(super) fn enter_loop(&self, frame: Frame, target: Ip, edge: &BranchProfile) -> Next {
        if let Err(halt) = self.attend(frame) {
            return self.halt_in_loop(halt, frame, target);
        }
        // Compiled code would not tell of its laps, but thresholds hold all the same.
        if self.end_lap(frame, edge) && matches!(self.policy.timing, Timing::ByCost(_)) {
            return Next { ip: target, frame };
        }
        let method = frame.header().entry.method;
        let profile = &method.code().expect("a method is lowered before it is interpreted").profile;
        // Code that is entered in a loop does not check the stacks itself.
        if edge.taken.get() < profile.threshold(edge) || !self.has_sufficient_room() {
            return Next { ip: target, frame };
        }
        let start = Start::Loop(self.link_of_running(method).pc_at(target));
        match self.code_for(method, start) {
            Answer::Ready(address) => self.run_compiled(frame, address, start),
            Answer::Later => Next { ip: target, frame },
            Answer::Never => {
                profile.set_threshold(edge, u64::MAX);
                Next { ip: target, frame }
            }
        }
    }

    /// Lets compiled code take the place of `frame`.
    #[inline(always)]
    fn run_compiled(&self, frame: Frame, address: usize, start: Start) -> Next {
        let jit = self.jit.as_ref().expect("only the compiler makes compiled code");
        // Copying the whole header would wait for the narrower stores that have just written it.
        let Header { entry, results, .. } = frame.header();
        self.pause_at(REPLACED, frame);
        // SAFETY: the code was compiled for this method and start, and the frame holds what it expects there.
        let outcome = self.runtime.observation.during(
            Activity::Compiled,
            #[inline(always)]
            || unsafe { jit.run(&self.runtime, entry, address, start, frame.pointer(Slot::of(0)), results) },
        );
        self.pause_at(REPLACED, frame);
        match outcome {
            None => Next::to_caller(frame),
            Some(outcome) => self.leave_compiled(frame, outcome),
        }
    }

    /// Apart, so that a call which returns saves few registers and moves nothing large.
    #[inline(never)]
    #[expect(clippy::boxed_local, reason = "the caller would have to unbox it")]
    fn leave_compiled(&self, frame: Frame, outcome: Box<Outcome>) -> Next {
        match *outcome {
            Outcome::Escaped(escape) => self.unwind(escape),
            Outcome::TailCall(entry, args) => {
                frame.replace_entry(entry);
                frame.set_arguments(&args);
                Next { ip: Ip(entry.threaded.get()), frame }
            }
            Outcome::Deoptimized(frames, escape) => self.rebuild(frame, &frames, escape),
        }
    }

    /// Fills `frame` from the first of `frames`, and pushes the methods that were inlined into it.
    pub(super) fn rebuild(&self, mut frame: Frame, frames: &[RebuiltFrame], escape: Option<Escape>) -> Next {
        let mut call: Option<(Ip, *mut u64)> = None;
        let mut resume_at = None;
        for rebuilt in frames {
            let (entry, linked) = match self.link(rebuilt.method) {
                Ok(linked) => linked,
                Err(fault) => return self.finish(self.halt(fault.into()), frame),
            };
            if let Some((return_ip, results)) = call {
                // SAFETY: `frame` is the innermost, and was found to have room.
                frame = unsafe { Frame::push(frame.end(), Header { return_ip, caller: Some(frame), results, entry }) };
            } else {
                // The compiled code that was started may have handed the frame on, by a tail call.
                frame.replace_entry(entry);
            }
            if frame.end() > self.context().thread.frames_limit.get() {
                return self.overflow_stack(frame);
            }
            rebuilt.registers.iter().for_each(|&(register, bits)| frame.set(Slot::of(register), bits));
            self.set_locals(frame, rebuilt.locals, rebuilt.locals_top_after);
            let op = rebuilt.method.code().map(|code| &code.ops[rebuilt.pc as usize]);
            let results = if let Some(Op::Call(call)) = op { call.results.start } else { 0 };
            call = Some((linked.ip(rebuilt.pc + 1), frame.pointer(Slot::of(results))));
            resume_at = Some((linked, rebuilt.pc));
        }
        let (linked, pc) = resume_at.expect("a compiled frame stands for at least one method");
        let Some(escape) = escape else { return Next { ip: linked.resume(pc, frame, self.context()), frame } };
        self.pause_at(linked.end_of(pc).0, frame);
        self.unwind(escape)
    }
}
