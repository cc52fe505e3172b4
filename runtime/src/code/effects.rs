//! What each op may do, besides reading and writing registers.
//!
//! Whatever moves, drops or watches ops asks here. The match has no wildcard arm, so a new op must be given its answer.

use interp_bytecode::BinaryOp;

use super::arithmetic::{Conversion, Unary};
use super::op::{Callee, Op, Pc, Reg};
use crate::natives::LeafFunction;
use crate::world::{Class, Field, Scalar};

#[derive(Clone, Copy)]
pub struct OpEffects<'a> {
    pub flow: Flow<'a>,
    pub throws: Throws,
    pub memory: Memory,
    pub calls: Calls,
}

/// Where control goes if the op does not throw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow<'a> {
    Continues,
    /// To one of these, or on to the next op.
    Branches(&'a [Pc]),
    Jumps(&'a Pc),
    Returns,
    /// Back to the handling of an exception.
    Leaves,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Throws {
    Never,
    /// Only if this register is null.
    IfNull(Reg),
    /// Only if this register's kind is an integer's.
    IfInteger(Reg),
    Maybe,
    /// It is a `throw` of the program's.
    Object,
}

/// What the op itself touches. What it calls may touch more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    Nothing,
    /// It makes a byref from another, or from an object.
    Address,
    /// Through a reference or a byref.
    Reads,
    Writes,
    Local(u32, Touch),
    Static(Field, Touch),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Touch {
    Read,
    Write,
    /// Nothing of the old value will be read again.
    Replace,
    TakeAddress,
}

/// What else may run on the way to the next op.
#[derive(Clone, Copy)]
pub enum Calls {
    Nothing,
    Leaf(&'static LeafFunction),
    /// Which may load classes, collect, and invalidate compiled code.
    Runtime,
    /// The class's static constructor.
    Constructor(Class),
    Method(Callee),
}

impl Op {
    /// Inlined, so that a caller pays only for the answers that it reads.
    #[inline(always)]
    pub fn effects(&self) -> OpEffects<'_> {
        let pure =
            OpEffects { flow: Flow::Continues, throws: Throws::Never, memory: Memory::Nothing, calls: Calls::Nothing };
        let checks = OpEffects { throws: Throws::Maybe, ..pure };
        match *self {
            Self::Move { .. } | Self::Const { .. } | Self::Compare { .. } | Self::Vector(_) => pure,
            Self::Binary { op, lhs, .. } => OpEffects { throws: binary_throws(op, lhs), ..pure },
            Self::Unary { op, .. } => OpEffects { throws: unary_throws(op), ..pure },
            Self::Offset { base, .. } => OpEffects { throws: Throws::IfNull(base), memory: Memory::Address, ..pure },
            Self::Index { length: None, .. } => OpEffects { memory: Memory::Address, ..pure },
            Self::Index { length: Some(_), .. } | Self::ElementAddr { .. } => {
                OpEffects { memory: Memory::Address, ..checks }
            }

            Self::Jump { ref target } => OpEffects { flow: Flow::Jumps(target), ..pure },
            Self::Branch { ref target, .. } => OpEffects { flow: Flow::Branches(std::slice::from_ref(target)), ..pure },
            Self::Switch { ref targets, .. } => OpEffects { flow: Flow::Branches(targets), ..pure },
            Self::Return { .. } => OpEffects { flow: Flow::Returns, ..pure },
            Self::Throw { .. } => OpEffects { flow: Flow::Leaves, throws: Throws::Object, ..pure },
            Self::Resume { .. } | Self::Fail(_) => OpEffects { flow: Flow::Leaves, ..checks },
            Self::EndFilter { .. } => OpEffects { flow: Flow::Leaves, ..pure },

            Self::NullCheck { src } => OpEffects { throws: Throws::IfNull(src), ..pure },
            Self::BoundsCheck { .. } => checks,
            Self::Load { base, .. } | Self::TableOf { src: base, .. } => {
                OpEffects { throws: Throws::IfNull(base), memory: Memory::Reads, ..pure }
            }
            Self::Store { base, .. } | Self::Clear { base, .. } => {
                OpEffects { throws: Throws::IfNull(base), memory: Memory::Writes, ..pure }
            }
            Self::Copy { .. } => OpEffects { memory: Memory::Writes, ..pure },
            Self::LoadElement { .. } => OpEffects { memory: Memory::Reads, ..checks },
            Self::StoreElement { access, .. } => {
                let calls = if access.scalar == Scalar::Ref { Calls::Runtime } else { Calls::Nothing };
                OpEffects { memory: Memory::Writes, calls, ..checks }
            }
            Self::StackAlloc { .. } => OpEffects { memory: Memory::Writes, ..checks },

            Self::LoadLocal { local, .. } => OpEffects { memory: Memory::Local(local, Touch::Read), ..pure },
            Self::StoreLocal { local, replaces: false, .. } => {
                OpEffects { memory: Memory::Local(local, Touch::Write), ..pure }
            }
            Self::StoreLocal { local, replaces: true, .. }
            | Self::ClearLocal { local }
            | Self::LocalRoom { local, .. } => OpEffects { memory: Memory::Local(local, Touch::Replace), ..pure },
            Self::LocalAddr { local, .. } => OpEffects { memory: Memory::Local(local, Touch::TakeAddress), ..pure },

            Self::Initialize { class } => OpEffects { calls: Calls::Constructor(class), ..checks },
            Self::LoadStatic { field, .. } => OpEffects { memory: Memory::Static(field, Touch::Read), ..pure },
            Self::StoreStatic { field, .. } => {
                OpEffects { memory: Memory::Static(field, Touch::Write), calls: Calls::Runtime, ..pure }
            }
            Self::StaticAddr { field, .. } => {
                OpEffects { memory: Memory::Static(field, Touch::TakeAddress), calls: Calls::Runtime, ..pure }
            }

            Self::New { .. } | Self::NewArray { .. } | Self::Box { .. } => {
                OpEffects { calls: Calls::Runtime, ..checks }
            }
            Self::Cast { .. } | Self::CheckBox { .. } | Self::FindVirtual { .. } => {
                OpEffects { memory: Memory::Reads, calls: Calls::Runtime, ..checks }
            }
            Self::Call(ref call) => OpEffects { calls: Calls::Method(call.callee), ..checks },
            Self::CallLeaf(ref call) => OpEffects { calls: Calls::Leaf(call.function), ..pure },
        }
    }

    /// Where the op may jump, apart from falling through.
    #[inline]
    pub fn targets(&self) -> &[Pc] {
        match self.effects().flow {
            Flow::Branches(targets) => targets,
            Flow::Jumps(target) => std::slice::from_ref(target),
            Flow::Continues | Flow::Returns | Flow::Leaves => &[],
        }
    }

    #[inline]
    pub(super) fn targets_mut(&mut self) -> &mut [Pc] {
        match self {
            Self::Jump { target } | Self::Branch { target, .. } => std::slice::from_mut(target),
            Self::Switch { targets, .. } => targets,
            other => {
                debug_assert!(other.targets().is_empty(), "{other:?} needs an arm here");
                &mut []
            }
        }
    }

    #[inline]
    pub fn falls_through(&self) -> bool {
        match self.effects().flow {
            Flow::Continues | Flow::Branches(_) => true,
            Flow::Jumps(_) | Flow::Returns | Flow::Leaves => false,
        }
    }

    /// The ops that can run next if this one, at `pc`, does not throw.
    pub fn successors(&self, pc: Pc) -> impl Iterator<Item = Pc> {
        self.targets().iter().copied().chain(self.falls_through().then_some(pc + 1))
    }

    #[inline]
    pub fn branch_profile_count(&self) -> usize {
        self.targets().len() + usize::from(matches!(self, Self::Switch { .. }))
    }
}

#[inline(always)]
fn binary_throws(op: BinaryOp, lhs: Reg) -> Throws {
    use BinaryOp::*;
    match op {
        Add | Sub | Mul | And | Or | Xor | Shl | Shr | ShrUn => Throws::Never,
        Div | Rem => Throws::IfInteger(lhs),
        DivUn | RemUn | AddOvf | AddOvfUn | SubOvf | SubOvfUn | MulOvf | MulOvfUn => Throws::Maybe,
    }
}

#[inline(always)]
fn unary_throws(op: Unary) -> Throws {
    use Unary::*;
    match op {
        Convert(Conversion { checked: true, .. }) => Throws::Maybe,
        Convert(Conversion { checked: false, .. }) | ClampIndex => Throws::Never,
        Neg | Not | Abs | Sqrt | Floor | Ceiling | Truncate | Round => Throws::Never,
        PopCount | LeadingZeros | TrailingZeros => Throws::Never,
    }
}
