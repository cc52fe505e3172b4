//! What the machine does for the runtime and for compiled code.

use std::io;
use std::ops::ControlFlow;

use interp_gc::Lap;
use interp_jit::Jit;
use interp_runtime::memory::Entry;
use interp_runtime::world::Method;
use interp_runtime::{
    Abrupt, Assumption, Cause, CodeId, Engine, Escape, Halt, Hosting, Object, RebuiltFrame, SeatId, Suspension,
    TraceFrame, Words,
};

use super::Machine;
use super::activation::Boundary;
use super::services::{CALL_HOST, LINK};
use super::walk::Visit;

impl Engine for Machine {
    unsafe fn call(&self, method: Method, args: &[u64]) -> Result<Words, Abrupt> {
        // SAFETY: the caller vouches for the arguments.
        unsafe { self.call_method(Boundary::Catches, method, args) }
    }

    fn hosting(&self) -> &Hosting {
        &self.hosting
    }

    fn first_entry_points(&self) -> (usize, usize) {
        (self.jit.as_ref().map_or(0, Jit::interpreter_entry), LINK.ip().0)
    }

    fn scan_stacks(&self, visit: &mut dyn FnMut(&[usize])) {
        self.for_each_thread(|standing| {
            standing.scan_stacks(visit);
            visit(standing.thread.exhaustion.spare.get().map(Object::address).as_slice());
        });
        self.runtime.threads.scan_roots(visit);
        self.jit.iter().for_each(|jit| jit.scan_roots(visit));
    }

    fn with_native_stack(&self, work: &mut dyn FnMut(&[usize])) {
        self.scan_native_stack(work);
    }

    fn clear_stale_words(&self) {
        self.forget_dead_values();
    }

    fn watch_loops(&self, lap: Lap) {
        self.watch_running_loops(lap);
    }

    fn invalidate(&self, code: CodeId, broken: Assumption, cause: Cause) {
        self.jit.iter().for_each(|jit| jit.invalidate(&self.runtime, code, broken, cause));
    }

    fn for_each_frame(&self, visit: &mut dyn FnMut(TraceFrame)) {
        self.walk(|visited| {
            if let Visit::Frame { method, pc, .. } = visited {
                visit(TraceFrame { method, pc: pc.unwrap_or(0) });
            }
            ControlFlow::<()>::Continue(())
        });
    }

    fn has_stack_room(&self) -> bool {
        self.has_sufficient_room()
    }

    unsafe fn call_for_compiled(&self, entry: &'static Entry, args: &[u64], results: &mut [u64]) -> Result<(), Escape> {
        if let Some(code) = entry.method.code() {
            code.profile.calls_from_compiled.update(|calls| calls + 1);
        }
        // SAFETY: the caller vouches for the arguments, and for the room.
        unsafe { self.call_entry(Boundary::Open, entry, args, results) }
    }

    unsafe fn resume_for_compiled(
        &self,
        frames: &[RebuiltFrame],
        escape: Option<Escape>,
        results: &mut [u64],
    ) -> Result<(), Escape> {
        let entry = self.runtime.tables.entry(frames[0].method).map_err(|fault| self.first_pass(fault.into()))?;
        self.activate(Boundary::Open, entry, results, |frame| self.rebuild(frame, frames, escape))
    }

    fn raise(&self, abrupt: Abrupt, keeps_trace: bool) -> Escape {
        match abrupt {
            Abrupt::Thrown(exception) => self.search_for_handler(exception, keeps_trace),
            _ => self.first_pass(abrupt),
        }
    }

    fn for_each_compiled_run(&self, visit: &mut dyn FnMut(usize)) {
        self.for_each_thread(|standing| standing.activations().for_each(|(_, position)| visit(position.exit_sp)));
    }

    fn interpret_again(&self, method: Method) {
        if let Ok((entry, linked)) = self.link(method)
            && entry.threaded.get() != CALL_HOST.ip().0
        {
            entry.threaded.set(linked.entry().0);
        }
    }

    fn start_thread(&self, seat: SeatId, state: Object, stack_size: usize) -> io::Result<()> {
        self.spawn(seat, state, stack_size)
    }

    fn suspend(&self, wait: &mut dyn FnMut()) {
        self.set_aside(wait);
    }

    fn last_suspension(&self) -> Suspension {
        self.last_set_aside()
    }

    unsafe fn interrupt_suspension(&self, suspension: Suspension, work: &mut dyn FnMut()) {
        // SAFETY: the caller vouches for it.
        unsafe { self.resume_during(suspension, work) }
    }

    fn run_visitor(&self, seat: SeatId, work: &mut dyn FnMut() -> Result<(), Halt>) -> io::Result<()> {
        self.host_visitor(seat, work)
    }
}
