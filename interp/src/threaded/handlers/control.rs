//! Branches, which count their directions, and exceptions.

use interp_bytecode::Condition;
use interp_profiler::BranchProfile;
use interp_runtime::code::Op;
use interp_runtime::code::arithmetic::compare;
use interp_runtime::world::Kind;
use interp_runtime::{Escape, FaultKind, Runtime};

use super::arithmetic::Operand;
use super::shared;
use crate::threaded::dispatch::{Instruction, Next, SlowPath, Step};
use crate::threaded::{Ip, Slot};

/// A way out of a branch. The linker fills in `target` once the code has its place, so it comes first.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Edge {
    pub target: Ip,
    pub profile: &'static BranchProfile,
}

impl Edge {
    /// An edge that goes backward closes a loop, and asks for compiled code when it gets hot.
    #[inline(always)]
    fn take(&self, step: Step, is_backward: bool) -> Next {
        let taken = self.profile.taken.get().wrapping_add(1);
        self.profile.taken.set(taken);
        if is_backward && step.context.needs_attention(taken, self.profile.stops_at()) {
            step.context.thread.helper_argument.set(std::ptr::from_ref(self).expose_provenance() as u64);
            return step.go(shared::HOT_LOOP.ip());
        }
        step.go(self.target)
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Jump<const BACKWARD: bool>(pub Edge);

impl<const BACKWARD: bool> Instruction for Jump<BACKWARD> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        if BACKWARD { self.0.take(step, true) } else { step.go(self.0.target) }
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Branch<const CONDITION: u8, const KIND: u8, const IMMEDIATE: bool, const BACKWARD: bool> {
    pub edge: Edge,
    pub rhs: Operand<IMMEDIATE>,
    pub lhs: Slot,
}

impl<const CONDITION: u8, const KIND: u8, const IMMEDIATE: bool, const BACKWARD: bool> Instruction
    for Branch<CONDITION, KIND, IMMEDIATE, BACKWARD>
{
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let (condition, kind) = const { (Condition::from_code(CONDITION).unwrap(), Kind::from_code(KIND).unwrap()) };
        if compare(condition, kind, step.get(self.lhs), self.rhs.get(step)) {
            return self.edge.take(step, BACKWARD);
        }
        self.edge.profile.skipped.set(self.edge.profile.skipped.get().wrapping_add(1));
        step.next()
    }
}

/// Followed in memory by an [`Edge`] for each case, and one for falling through.
#[derive(Clone, Copy)]
pub struct Switch {
    pub index: Slot,
    pub cases: u32,
}

impl Instruction for Switch {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let case = (step.get(self.index) as u32).min(self.cases);
        // SAFETY: the linker put `cases + 1` edges after this instruction.
        let edge = unsafe { &*(step.end.0 as *const Edge).add(case as usize) };
        edge.take(step, edge.target.0 < step.end.0)
    }
}

#[derive(Clone, Copy)]
pub struct Throw {
    pub exception: Slot,
    pub keeps_trace: bool,
}

impl Instruction for Throw {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        step.slowly::<Self>()
    }
}

impl SlowPath for Throw {
    fn run_slowly(self, step: Step, _: &Runtime) -> Next {
        match step.object(self.exception) {
            Some(exception) => step.supervisor().throw_object(exception, self.keeps_trace),
            None => step.fault(FaultKind::NullReference),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Resume {
    pub exception: Slot,
    pub state: Slot,
}

impl Instruction for Resume {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        step.slowly::<Self>()
    }
}

impl SlowPath for Resume {
    fn run_slowly(self, step: Step, _: &Runtime) -> Next {
        match step.object(self.exception) {
            Some(exception) => {
                step.supervisor().unwind(Escape::Unwinding { exception, declined: step.get(self.state) as u32 })
            }
            None => step.fault(FaultKind::NullReference),
        }
    }
}

/// Raises the fault of an [`Op::Fail`].
#[derive(Clone, Copy)]
pub struct Fail(pub &'static Op);

impl Instruction for Fail {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        step.slowly::<Self>()
    }
}

impl SlowPath for Fail {
    fn run_slowly(self, step: Step, _: &Runtime) -> Next {
        step.throw(if let Op::Fail(fault) = self.0 { fault.clone() } else { FaultKind::InvalidProgram.into() })
    }
}
