//! Moves, constants and operations on numbers.

use interp_bytecode::{BinaryOp, Condition, Number};
use interp_runtime::FaultKind;
use interp_runtime::code::arithmetic::{self, Conversion};
use interp_runtime::world::Kind;

use crate::threaded::dispatch::{Instruction, Next, Step};
use crate::threaded::{Frame, Slot};

/// The unary operations that are common enough for handlers of their own.
pub const COMMON_UNARIES: [arithmetic::Unary; 13] = {
    const fn convert(to: Number) -> arithmetic::Unary {
        arithmetic::Unary::Convert(Conversion { to, unsigned: false, checked: false })
    }
    use Number::{F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
    use arithmetic::Unary::{Neg, Not, Sqrt};
    #[rustfmt::skip]
    let all = [
        Neg, Not, Sqrt, convert(I8), convert(U8), convert(I16), convert(U16), convert(I32), convert(U32), convert(I64),
        convert(U64), convert(F32), convert(F64),
    ];
    all
};

/// A slot, or the value itself if `IMMEDIATE` is 1.
#[derive(Clone, Copy)]
pub struct Operand<const IMMEDIATE: usize>(pub u64);

impl<const IMMEDIATE: usize> Operand<IMMEDIATE> {
    #[inline(always)]
    pub fn get(self, step: Step) -> u64 {
        if IMMEDIATE == 1 { self.0 } else { step.get(Slot::from_word(self.0)) }
    }
}

#[inline(always)]
fn give_or_fault(step: Step, dst: Slot, result: Result<u64, FaultKind>) -> Next {
    match result {
        Ok(bits) => step.give(dst, bits),
        Err(kind) => step.fault(kind),
    }
}

#[derive(Clone, Copy)]
pub struct Move {
    pub dst: Slot,
    pub src: Slot,
}

impl Instruction for Move {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        step.give(self.dst, step.get(self.src))
    }
}

#[derive(Clone, Copy)]
pub struct Const {
    pub dst: Slot,
    pub bits: u64,
}

impl Instruction for Const {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        step.give(self.dst, self.bits)
    }
}

#[derive(Clone, Copy)]
pub struct Binary<const OP: usize, const KIND: usize, const IMMEDIATE: usize> {
    pub dst: Slot,
    pub lhs: Slot,
    pub rhs: Operand<IMMEDIATE>,
}

impl<const OP: usize, const KIND: usize, const IMMEDIATE: usize> Instruction for Binary<OP, KIND, IMMEDIATE> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let (op, kind) = const { (BinaryOp::ALL[OP], Kind::ALL[KIND]) };
        give_or_fault(step, self.dst, arithmetic::binary(op, kind, step.get(self.lhs), self.rhs.get(step)))
    }
}

#[derive(Clone, Copy)]
pub struct Compare<const CONDITION: usize, const KIND: usize, const IMMEDIATE: usize> {
    pub dst: Slot,
    pub lhs: Slot,
    pub rhs: Operand<IMMEDIATE>,
}

impl<const CONDITION: usize, const KIND: usize, const IMMEDIATE: usize> Instruction
    for Compare<CONDITION, KIND, IMMEDIATE>
{
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let (condition, kind) = const { (Condition::ALL[CONDITION], Kind::ALL[KIND]) };
        step.give(self.dst, arithmetic::compare(condition, kind, step.get(self.lhs), self.rhs.get(step)).into())
    }
}

#[derive(Clone, Copy)]
pub struct Unary<const OP: usize, const KIND: usize> {
    pub dst: Slot,
    pub src: Slot,
}

impl<const OP: usize, const KIND: usize> Instruction for Unary<OP, KIND> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let (op, kind) = const { (COMMON_UNARIES[OP], Kind::ALL[KIND]) };
        give_or_fault(step, self.dst, arithmetic::unary(op, kind, step.get(self.src)))
    }
}

#[derive(Clone, Copy)]
pub struct RareUnary {
    pub dst: Slot,
    pub src: Slot,
    pub op: arithmetic::Unary,
    pub kind: Kind,
}

impl RareUnary {
    #[inline(never)]
    fn evaluate(&self, frame: Frame) -> Result<(), FaultKind> {
        arithmetic::unary(self.op, self.kind, frame.get(self.src)).map(|bits| frame.set(self.dst, bits))
    }
}

impl Instruction for RareUnary {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        match self.evaluate(step.frame) {
            Ok(()) => step.next(),
            Err(kind) => step.fault(kind),
        }
    }
}
