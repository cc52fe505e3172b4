//! Calls between the host and managed code.

use std::rc::{Rc, Weak};

use interp_runtime::memory::Entry;
use interp_runtime::world::Method;
use interp_runtime::{Abrupt, Engine, Fault, Halt, Object};

use super::Machine;
use super::activation::Boundary;
use super::services::CALL_HOST;
use crate::api::with_registers;
use crate::threaded::{Frame, Next};

pub(crate) trait Host {
    /// Takes the registers of an `extern` method's arguments, and fills in those of its result. Never unwinds.
    fn call(self: Rc<Self>, method: Method, args: &[u64], results: &mut [u64]) -> Result<(), Abrupt>;

    /// Hears that nothing in a program will catch an exception. May run managed code, and never unwinds.
    fn on_unhandled(self: Rc<Self>, exception: Object) -> Result<(), Halt>;
}

impl Machine {
    pub fn set_host(&self, host: Weak<impl Host + 'static>) {
        self.host.get_or_init(|| host);
    }

    fn host(&self) -> Rc<dyn Host> {
        self.host.get().and_then(Weak::upgrade).expect("the host holds its runtime while it calls C#")
    }

    /// Whether there are C# frames on the stack.
    #[inline]
    pub fn is_running(&self) -> bool {
        !self.thread().activation.get().is_null()
    }

    /// # Safety
    /// `args` must be the registers for values of the method's parameter types.
    #[inline]
    pub unsafe fn call_for_host(&self, entry: &'static Entry, args: &[u64], results: &mut [u64]) -> Result<(), Abrupt> {
        // SAFETY: the caller vouches for the arguments.
        unsafe { self.call_into(Boundary::Catches, entry, args, results) }
    }

    /// A method with no body is never inlined, so every caller comes through its entry, once none may go straight to C.
    pub fn send_to_host(&self, method: Method) -> Result<(), Fault> {
        let entry = self.runtime.tables.entry(method)?;
        self.runtime.forbid_direct_calls(method);
        if let Some(jit) = &self.jit {
            jit.stop_compiling(method);
        }
        entry.native.set(self.first_entry_points().0);
        entry.threaded.set(CALL_HOST.ip().0);
        Ok(())
    }

    pub(super) fn call_host(&self, frame: Frame) -> Next {
        self.pause_before_start(frame);
        let entry = frame.header().entry;
        let (threads, args) = (&self.runtime.threads, frame.arguments(entry.scalars.params.len()));
        with_registers(entry.scalars.results.len(), |results| {
            let call = || {
                // The host's own call may have ended while this thread waited for it.
                if !self.is_running() {
                    return Err(Abrupt::Halt(Halt::Interrupted));
                }
                self.host().call(entry.method, args, results)?;
                if let (true, Some(&room)) = (entry.scalars.has_bulky_result, args.last()) {
                    let class = self.runtime.signature(entry.method)?.result;
                    // SAFETY: the caller has passed room for a value of this class, and the host has given one.
                    unsafe { self.runtime.objects.write_value(room as usize, class, results) }?;
                    results[0] = room;
                }
                Ok(())
            };
            match threads.on_host(call) {
                _ if self.context().is_interrupted() => return self.interrupt(frame),
                Ok(()) => results.iter().enumerate().for_each(|(index, &word)| frame.set_result(index, word)),
                Err(abrupt) => return self.throw(abrupt),
            }
            Next::to_caller(frame)
        })
    }

    /// Describing an exception takes memory and stack. Where those are short, it waits until the frames are left.
    pub(super) fn tell_of_unhandled(&self, exception: Object) -> Result<(), Halt> {
        let must_wait = self.runtime.objects.is_out_of_memory(exception) || !self.has_sufficient_room();
        if must_wait { Ok(()) } else { self.host().on_unhandled(exception) }
    }
}
