//! Calls and returns. A call writes the callee's header and arguments, and goes wherever its entry says.

use interp_profiler::MethodProfile;
use interp_runtime::code::Reg;
use interp_runtime::memory::Dispatch;
use interp_runtime::natives::LeafFunction;
use interp_runtime::world::Method;
use interp_runtime::{FaultKind, Runtime};

use super::shared;
use super::targets::{Callee, Miss};
use crate::threaded::dispatch::{Instruction, Next, SlowPath, Step};
use crate::threaded::{Frame, Header, Ip, Slot};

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
        let entry = match self.callee.find(step) {
            Ok(entry) => entry,
            Err(Miss::Null) => return step.fault(FaultKind::NullReference),
            Err(Miss::Unknown) => return step.slowly::<Self>(),
        };
        let results = step.frame.pointer(self.results);
        let header = Header { return_ip: step.end, caller: Some(step.frame), results, entry };
        // SAFETY: this is the end of the running frame.
        let frame = unsafe { Frame::push(step.frame.address() + self.frame_size as usize, header) };
        let args = self.args.as_ref();
        if let Some(&first) = args.first() {
            frame.set(Slot::of(0), self.callee.receiver(step.get(first)));
        }
        // A fixed count unrolls, so the usual call runs no loop.
        for index in 1..5 {
            if let Some(&arg) = args.get(index) {
                frame.set(Slot::of(index as Reg), step.get(arg));
            }
        }
        let mut index = 5;
        while let Some(&arg) = args.get(index) {
            frame.set(Slot::of(index as Reg), step.get(arg));
            index += 1;
        }
        Next { ip: Ip(entry.threaded.get()), frame }
    }
}

impl<C: Callee, A: AsRef<[Slot]> + Copy + 'static> SlowPath for Call<C, A> {
    fn run_slowly(self, step: Step, runtime: &Runtime) -> Next {
        match self.callee.learn(step, runtime) {
            Ok(callee) => {
                step.rewrite::<Self, _>(Self { callee, ..self });
                step.again::<Self>()
            }
            Err(fault) => step.throw(fault),
        }
    }
}

/// A call whose callee takes over the caller's frame.
#[derive(Clone, Copy)]
pub struct TailCall<C> {
    pub callee: C,
    pub args: &'static [Slot],
    /// The end of the frame, past which the arguments wait if moving them in order would overwrite one.
    pub spare: Option<Slot>,
}

impl<C: Callee> Instruction for TailCall<C> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let entry = match self.callee.find(step) {
            Ok(entry) => entry,
            Err(Miss::Null) => return step.fault(FaultKind::NullReference),
            Err(Miss::Unknown) => return step.slowly::<Self>(),
        };
        let mut to = self.spare.unwrap_or(Slot::of(0));
        for (index, &arg) in self.args.iter().enumerate() {
            step.frame.set(to, if index == 0 { self.callee.receiver(step.get(arg)) } else { step.get(arg) });
            to = to.next();
        }
        if let Some(mut from) = self.spare {
            for index in 0..self.args.len() {
                step.frame.set(Slot::of(index as Reg), step.get(from));
                from = from.next();
            }
        }
        step.frame.replace_entry(entry);
        step.go(Ip(entry.threaded.get()))
    }
}

impl<C: Callee> SlowPath for TailCall<C> {
    fn run_slowly(self, step: Step, runtime: &Runtime) -> Next {
        match self.callee.learn(step, runtime) {
            Ok(callee) => {
                step.rewrite::<Self, _>(Self { callee, ..self });
                step.again::<Self>()
            }
            Err(fault) => step.throw(fault),
        }
    }
}

#[derive(Clone, Copy)]
pub struct FindVirtual {
    pub dst: Slot,
    pub receiver: Slot,
    pub dispatch: Dispatch,
    pub method: Method,
}

impl Instruction for FindVirtual {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let Some(receiver) = step.object(self.receiver) else { return step.fault(FaultKind::NullReference) };
        match step.context.known_answer(step.context.table_of(receiver).0, self.dispatch) {
            0 => step.slowly::<Self>(),
            entry => step.give(self.dst, entry.into()),
        }
    }
}

impl SlowPath for FindVirtual {
    fn run_slowly(self, step: Step, runtime: &Runtime) -> Next {
        let Some(receiver) = step.object(self.receiver) else { return step.fault(FaultKind::NullReference) };
        match runtime.tables.resolve_call(receiver, self.method) {
            Ok(entry) => step.give(self.dst, entry.offset.into()),
            Err(fault) => step.throw(fault),
        }
    }
}

#[derive(Clone, Copy)]
pub struct CallLeaf {
    pub function: &'static LeafFunction,
    /// Those that the function does not take repeat one that it does. If it takes none, they are the frame's first
    /// slot, which can be read even in a frame with no registers, as the stack has slack past its limit.
    pub args: [Slot; LeafFunction::MAX_ARGUMENTS],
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
        if step.frame.address() + self.frame_size as usize > step.context.thread.frames_limit.get() {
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
    fn run_slowly(self, step: Step, _: &Runtime) -> Next {
        step.supervisor().enter_method(step.frame, step.end)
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
