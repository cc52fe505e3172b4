//! Calls and returns. A call writes the callee's header and arguments, and goes wherever its entry says.

use interp_profiler::{MethodProfile, ReceiverProfile};
use interp_runtime::FaultKind;
use interp_runtime::memory::{DELEGATE_CODE_OFFSET, DELEGATE_TARGET_OFFSET, Dispatch, Entry, read};
use interp_runtime::natives::LeafFunction;
use interp_runtime::world::{Method, Scalar};

use super::shared;
use crate::machine::Machine;
use crate::threaded::dispatch::{Instruction, Next, SlowPath, Step};
use crate::threaded::{Frame, Header, Ip, Slot};

pub enum Found {
    /// With what to pass in place of the first argument, if anything.
    Entry(&'static Entry, Option<u64>),
    Null,
    /// The receiver's table does not know yet.
    Unknown,
}

/// A way of finding a call's target.
pub trait Callee: Copy + 'static {
    fn find(&self, step: Step) -> Found;

    /// Teaches the receiver's table the answer.
    fn resolve(&self, _: Step, _: &Machine) -> Result<(), interp_runtime::Fault> {
        Ok(())
    }
}

impl Callee for &'static Entry {
    #[inline(always)]
    fn find(&self, _: Step) -> Found {
        Found::Entry(self, None)
    }
}

/// A direct call that first checks its receiver for null.
#[derive(Clone, Copy)]
pub struct Checked(pub &'static Entry, pub Slot);

impl Callee for Checked {
    #[inline(always)]
    fn find(&self, step: Step) -> Found {
        if step.get(self.1) == 0 { Found::Null } else { Found::Entry(self.0, None) }
    }
}

#[derive(Clone, Copy)]
pub struct Virtual {
    pub receiver: Slot,
    pub dispatch: Dispatch,
    pub method: Method,
    pub profile: Option<&'static ReceiverProfile>,
}

impl Callee for Virtual {
    #[inline(always)]
    fn find(&self, step: Step) -> Found {
        let Some(receiver) = step.object(self.receiver) else { return Found::Null };
        let (table, key) = step.context.table_of(receiver);
        match step.context.known_answer(table, self.dispatch) {
            0 => Found::Unknown,
            offset => {
                if let Some(profile) = self.profile {
                    profile.record(key);
                }
                // SAFETY: a table's answer for a method is the offset of an entry.
                Found::Entry(unsafe { step.context.entry(offset) }, None)
            }
        }
    }

    fn resolve(&self, step: Step, machine: &Machine) -> Result<(), interp_runtime::Fault> {
        let receiver = step.object(self.receiver).ok_or(FaultKind::NullReference)?;
        machine.runtime.resolve_call(receiver, self.method).map(drop)
    }
}

#[derive(Clone, Copy)]
pub struct Delegate(pub Slot, pub &'static ReceiverProfile);

impl Callee for Delegate {
    #[inline(always)]
    fn find(&self, step: Step) -> Found {
        let Some(delegate) = step.object(self.0) else { return Found::Null };
        // SAFETY: every delegate has these fields, and its code is the offset of an entry.
        unsafe {
            let code = read(delegate.address() + DELEGATE_CODE_OFFSET as usize, Scalar::I32) as u32;
            self.1.record(code);
            let target = read(delegate.address() + DELEGATE_TARGET_OFFSET as usize, Scalar::Ref);
            Found::Entry(step.context.entry(code), Some(target))
        }
    }
}

#[derive(Clone, Copy)]
pub struct Indirect(pub Slot, pub &'static ReceiverProfile);

impl Callee for Indirect {
    #[inline(always)]
    fn find(&self, step: Step) -> Found {
        let code = step.get(self.0) as u32;
        if code == 0 {
            return Found::Null;
        }
        self.1.record(code);
        // SAFETY: only code that may use pointers gets here, and it vouches for its function pointers.
        Found::Entry(unsafe { step.context.entry(code) }, None)
    }
}

/// `A` is an array of slots, or a slice of them for a long list.
#[derive(Clone, Copy)]
pub struct Call<C, A> {
    pub callee: C,
    pub args: A,
    pub results: Slot,
    pub frame_size: u32,
}

impl<C: Callee, A: AsRef<[Slot]> + Copy + 'static> Instruction for Call<C, A> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let (entry, first) = match self.callee.find(step) {
            Found::Entry(entry, first) => (entry, first),
            Found::Null => return step.fault(FaultKind::NullReference),
            Found::Unknown => return step.slowly::<Self>(),
        };
        let results = step.frame.pointer(self.results);
        let header = Header { return_ip: step.end, caller: Some(step.frame), results, entry };
        // SAFETY: this is the end of the running frame.
        let frame = unsafe { Frame::push(step.frame.address() + self.frame_size as usize, header) };
        for (register, &arg) in self.args.as_ref().iter().enumerate() {
            frame.set(Slot::of(register as u32), first.filter(|_| register == 0).unwrap_or_else(|| step.get(arg)));
        }
        Next { ip: Ip(entry.threaded.get()), frame }
    }
}

impl<C: Callee, A: AsRef<[Slot]> + Copy + 'static> SlowPath for Call<C, A> {
    fn run_slowly(self, step: Step, machine: &Machine) -> Next {
        self.callee.resolve(step, machine).map_or_else(|fault| machine.throw(fault), |()| step.again::<Self>())
    }
}

#[derive(Clone, Copy)]
pub struct FindVirtual {
    pub dst: Slot,
    pub callee: Virtual,
}

impl Instruction for FindVirtual {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        match self.callee.find(step) {
            Found::Entry(entry, _) => step.give(self.dst, entry.offset.into()),
            Found::Null | Found::Unknown => step.slowly::<Self>(),
        }
    }
}

impl SlowPath for FindVirtual {
    fn run_slowly(self, step: Step, machine: &Machine) -> Next {
        self.callee.resolve(step, machine).map_or_else(|fault| machine.throw(fault), |()| step.again::<Self>())
    }
}

#[derive(Clone, Copy)]
pub struct CallLeaf {
    pub function: &'static LeafFunction,
    /// Those that the function does not take repeat one that it does.
    pub args: [Slot; 3],
    pub dst: Option<Slot>,
}

impl Instruction for CallLeaf {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let [a, b, c] = &self.args;
        // SAFETY: leaves are called by the base library and by code that may use pointers, with valid addresses.
        let result = unsafe { (self.function.call)(step.context, step.get(*a), step.get(*b), step.get(*c)) };
        match self.dst {
            _ if step.context.is_interrupted() => step.go(shared::INTERRUPT.ip()),
            Some(dst) => step.give(dst, result),
            None => step.next(),
        }
    }
}

/// The first instruction of a method: checks the stack, and counts the call.
#[derive(Clone, Copy)]
pub struct Enter {
    pub profile: &'static MethodProfile,
    pub frame_size: u32,
}

impl Instruction for Enter {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        if step.frame.address() + self.frame_size as usize > step.context.frames_limit.get() {
            return step.go(shared::STACK_OVERFLOW.ip());
        }
        let calls = self.profile.calls.get().wrapping_add(1);
        self.profile.calls.set(calls);
        if step.context.needs_attention(calls, self.profile.compile_at.get()) {
            step.slowly::<Self>()
        } else {
            step.next()
        }
    }
}

impl SlowPath for Enter {
    fn run_slowly(self, step: Step, machine: &Machine) -> Next {
        if step.context.is_interrupted() {
            return machine.interrupt(step.frame);
        }
        machine.pause_before_start(step.frame);
        if machine.compile(step.frame.header().entry) { step.go(shared::CALL_COMPILED.ip()) } else { step.next() }
    }
}

/// Returns `COUNT` registers, or `count` of them if `COUNT` is 2.
#[derive(Clone, Copy)]
pub struct Return<const COUNT: usize> {
    pub first: Slot,
    pub count: u32,
}

impl<const COUNT: usize> Instruction for Return<COUNT> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let mut slot = self.first;
        for index in 0..if COUNT < 2 { COUNT } else { self.count as usize } {
            step.frame.set_result(index, step.get(slot));
            slot = slot.next();
        }
        Next::to_caller(step.frame)
    }
}
