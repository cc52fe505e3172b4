//! Moves, constants and operations on numbers.

use interp_bytecode::{BinaryOp, Condition, Number, enum_with_codes};
use interp_runtime::FaultKind;
use interp_runtime::code::arithmetic::{self, Conversion};
use interp_runtime::world::Kind;

use crate::threaded::dispatch::{Instruction, Next, Step};
use crate::threaded::{Frame, Slot};

enum_with_codes! {
    /// Beside plain conversions, the unary operations that are common enough for handlers of their own.
    #[derive(Clone, Copy)]
    pub enum CommonUnary {
        Neg = 0,
        Not = 1,
        Sqrt = 2,
    }
}

impl CommonUnary {
    pub fn of(op: arithmetic::Unary) -> Option<Self> {
        Self::ALL.into_iter().find(|common| common.op() == op)
    }

    const fn op(self) -> arithmetic::Unary {
        match self {
            Self::Neg => arithmetic::Unary::Neg,
            Self::Not => arithmetic::Unary::Not,
            Self::Sqrt => arithmetic::Unary::Sqrt,
        }
    }
}

/// A slot, or the value itself if `IMMEDIATE`.
#[derive(Clone, Copy)]
pub struct Operand<const IMMEDIATE: bool>(pub u64);

impl<const IMMEDIATE: bool> Operand<IMMEDIATE> {
    #[inline(always)]
    pub fn get(self, step: Step) -> u64 {
        if IMMEDIATE { self.0 } else { step.get(Slot::from_word(self.0)) }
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
pub struct Binary<const OP: u8, const KIND: u8, const IMMEDIATE: bool> {
    pub dst: Slot,
    pub lhs: Slot,
    pub rhs: Operand<IMMEDIATE>,
}

impl<const OP: u8, const KIND: u8, const IMMEDIATE: bool> Instruction for Binary<OP, KIND, IMMEDIATE> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let (op, kind) = const { (BinaryOp::from_code(OP).unwrap(), Kind::from_code(KIND).unwrap()) };
        give_or_fault(step, self.dst, arithmetic::binary(op, kind, step.get(self.lhs), self.rhs.get(step)))
    }
}

#[derive(Clone, Copy)]
pub struct Compare<const CONDITION: u8, const KIND: u8, const IMMEDIATE: bool> {
    pub dst: Slot,
    pub lhs: Slot,
    pub rhs: Operand<IMMEDIATE>,
}

impl<const CONDITION: u8, const KIND: u8, const IMMEDIATE: bool> Instruction for Compare<CONDITION, KIND, IMMEDIATE> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let (condition, kind) = const { (Condition::from_code(CONDITION).unwrap(), Kind::from_code(KIND).unwrap()) };
        step.give(self.dst, arithmetic::compare(condition, kind, step.get(self.lhs), self.rhs.get(step)).into())
    }
}

#[derive(Clone, Copy)]
pub struct Unary<const OP: u8, const KIND: u8> {
    pub dst: Slot,
    pub src: Slot,
}

impl<const OP: u8, const KIND: u8> Instruction for Unary<OP, KIND> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let (op, kind) = const { (CommonUnary::from_code(OP).unwrap().op(), Kind::from_code(KIND).unwrap()) };
        give_or_fault(step, self.dst, arithmetic::unary(op, kind, step.get(self.src)))
    }
}

/// A conversion that is neither checked nor from an unsigned number.
#[derive(Clone, Copy)]
pub struct Convert<const TO: u8, const KIND: u8> {
    pub dst: Slot,
    pub src: Slot,
}

impl<const TO: u8, const KIND: u8> Instruction for Convert<TO, KIND> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let op = const {
            arithmetic::Unary::Convert(Conversion {
                to: Number::from_code(TO).unwrap(),
                unsigned: false,
                checked: false,
            })
        };
        let kind = const { Kind::from_code(KIND).unwrap() };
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
