//! Lets the `interp` command look inside a machine: listen to it, and sample where it stands.
//!
//! A sample is taken in two steps. A [`Glance`] copies a few words, at any instruction and without trusting them.
//! What they mean is worked out later, against the code that existed.

use std::ops::Range;
use std::rc::Rc;

use hashbrown::HashMap;
use interp_jit::events::Observer;
use interp_runtime::{Activity, Runtime, TraceFrame};

use super::Machine;
use crate::Vm;
use crate::threaded::Ip;

/// How far up the native stack a glance looks for return addresses, in words.
const SEARCH_DEPTH: usize = 256;

/// A view of one runtime.
#[derive(Clone)]
pub struct Inspector<'a> {
    machine: &'a Machine,
    code_space: Range<usize>,
}

/// Those of the thread that has the turn, where it was stopped.
pub struct Registers<'a> {
    /// The next instruction.
    pub pc: usize,
    /// From the stack pointer to an address that lies above all managed frames.
    pub stack: Range<usize>,
    /// The rest, starting with those for the first two arguments of a C function.
    pub general: &'a [usize],
}

/// Where the machine stood at one moment.
#[derive(Clone, Copy)]
pub struct Glance {
    /// The part that had control.
    pub activity: Activity,
    /// Set in generated code.
    pub pc: Option<usize>,
    /// The nearest words on the stack that point into generated code, each with its distance from the stack pointer.
    /// Some may be stale.
    pub returns: [Option<(u32, usize)>; 3],
    /// What may be the entry in the running frame's header, and the interpreter's position.
    entry: usize,
    ip: usize,
}

impl<'a> Inspector<'a> {
    /// Changes nothing in the runtime.
    ///
    /// # Safety
    /// The runtime, events and frames that it gives hold handles, which have no lifetime. None of those, and no part of
    /// the runtime, may be used once the `Vm` is dropped.
    pub unsafe fn of(vm: &'a Vm) -> Self {
        let machine = &*vm.state.machine;
        Self { machine, code_space: machine.jit.as_ref().map_or(0..0, interp_jit::Jit::code_space) }
    }

    /// The loaded world and the heap.
    pub fn runtime(&self) -> &'a Runtime {
        &self.machine.runtime
    }

    /// False if the compiler is off, or does not support the CPU.
    pub fn has_compiler(&self) -> bool {
        self.machine.jit.is_some()
    }

    /// Sends the compiler's events to the observer from now on.
    pub fn observe_compiler(&self, observer: Rc<dyn Observer>) {
        if let Some(jit) = &self.machine.jit {
            jit.observe(observer);
        }
    }

    /// Takes no lock and allocates nothing, so a signal handler may call it.
    ///
    /// # Safety
    /// The registers must be those of the thread that has the turn, which must not run meanwhile.
    pub unsafe fn glance(&self, registers: &Registers) -> Glance {
        let (context, activity) = (self.machine.context(), self.runtime().observation.activity());
        let pc = self.code_space.contains(&registers.pc).then_some(registers.pc);
        let mut returns = [None; 3];
        if activity == Activity::Compiled {
            let stack = registers.stack.clone().step_by(8).take(SEARCH_DEPTH);
            // SAFETY: the thread's stack is mapped over all of this range.
            let words =
                stack.map(|slot| ((slot - registers.stack.start) as u32, unsafe { (slot as *const usize).read() }));
            let found = words.filter(|(_, word)| self.code_space.contains(word));
            returns.iter_mut().zip(found).for_each(|(slot, found)| *slot = Some(found));
        }
        // Handlers keep their position and frame in registers, and leave them in the context only when they call out.
        let frames = if activity == Activity::Interpreter { registers.general.get(1..).unwrap_or(&[]) } else { &[] };
        let in_register = frames.iter().find_map(|&frame| self.entry_before(frame));
        let (entry, ip) = match in_register {
            Some(entry) => (entry, registers.general[0]),
            None if matches!(activity, Activity::Native | Activity::Compiler) => {
                (context.base() + self.runtime().observation.subject() as usize, 0)
            }
            None => (self.entry_before(context.thread.fp.get()).unwrap_or(0), context.thread.ip.get().wrapping_sub(8)),
        };
        Glance { activity, pc, returns, entry, ip }
    }

    /// A frame's header ends with its entry, which lies in the shared region.
    fn entry_before(&self, frame: usize) -> Option<usize> {
        let context = self.machine.context();
        let frames = self.machine.thread().stacks.frames_start() + 8..context.thread.frames_limit.get();
        // SAFETY: the whole stack of frames is mapped, and any bits will do.
        let word =
            (frames.contains(&frame) && frame.is_multiple_of(8)).then(|| unsafe { *(frame as *const usize).sub(1) })?;
        u32::try_from(word.checked_sub(context.base())?).is_ok().then_some(word)
    }

    /// Gives a function that finds the interpreted or native method that a glance fell in, or the one that was being compiled.
    pub fn interpreted_frames(&self) -> impl Fn(&Glance) -> Option<TraceFrame> {
        let runtime = self.runtime();
        let has_run = runtime.known_methods().into_iter().filter(|method| method.code().is_some());
        let by_entry: HashMap<_, _> = has_run
            .filter_map(|method| Some((std::ptr::from_ref(runtime.tables.entry(method).ok()?) as usize, method)))
            .collect();
        move |glance| {
            let method = *by_entry.get(&glance.entry)?;
            let pc = self.machine.known_link(method).and_then(|linked| linked.pc_before(Ip(glance.ip.wrapping_add(8))));
            Some(TraceFrame { method, pc: pc.unwrap_or(0) })
        }
    }
}
