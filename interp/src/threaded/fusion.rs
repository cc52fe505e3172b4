//! Handlers that run two common instructions with no dispatch in between.
//!
//! Only the first instruction's handler changes. Both keep their operands and their addresses, so a jump, a fault or a
//! deoptimization can still name the second.

use std::any::TypeId;

use interp_bytecode::BinaryOp::{Add, And, Mul, Sub};
use interp_bytecode::Condition::{Eq, Ge, Lt, Ne};
use interp_runtime::world::{Kind, Scalar};

use super::dispatch::{Handler, fused_handler};
use super::handlers::arithmetic::{Binary, Const, Move};
use super::handlers::calls::{Enter, Return};
use super::handlers::control::Branch;
use super::handlers::memory::{AddressOf, Based, Element, Load, Store};

const I32: usize = Kind::I32 as usize;
const I64: usize = Kind::I64 as usize;
const F64: usize = Kind::F64 as usize;

/// Lists the instructions that may come first or second, and then those that may only come second.
macro_rules! fusable {
    ([$($first:ty,)*] [$($last:ty,)*]) => {
        fusable!(@tables [$($first,)*] [$($first,)* $($last,)*]);
    };
    (@tables [$($first:ty,)*] $seconds:tt) => {
        static TYPES: &[TypeId] = fusable!(@types $seconds);
        static HANDLERS: &[&[Handler]] = &[$(fusable!(@row $first, $seconds),)*];
    };
    (@types [$($second:ty,)*]) => { &[$(TypeId::of::<$second>(),)*] };
    (@row $first:ty, [$($second:ty,)*]) => { &[$(fused_handler::<$first, $second>,)*] };
}

// None of these ever rewrites itself.
fusable! {
    [
        Enter,
        Move,
        Const,
        AddressOf<Based>,
        Load<Based, { Scalar::I32 as usize }>,
        Load<Based, { Scalar::F64 as usize }>,
        Load<Based, { Scalar::Ref as usize }>,
        Load<Element, { Scalar::I32 as usize }>,
        Load<Element, { Scalar::Ref as usize }>,
        Store<Based, { Scalar::I32 as usize }>,
        Store<Based, { Scalar::F64 as usize }>,
        Store<Based, { Scalar::Ref as usize }>,
        Binary<{ Add as usize }, I32, 0>,
        Binary<{ Add as usize }, I32, 1>,
        Binary<{ Sub as usize }, I32, 1>,
        Binary<{ Mul as usize }, I32, 1>,
        Binary<{ Add as usize }, I64, 0>,
        Binary<{ Add as usize }, F64, 0>,
        Binary<{ Sub as usize }, F64, 0>,
        Binary<{ Mul as usize }, F64, 0>,
    ] [
        Load<Based, { Scalar::I64 as usize }>,
        Binary<{ And as usize }, I32, 1>,
        Return<0>,
        Return<1>,
        Branch<{ Eq as usize }, I32, 1, 0>,
        Branch<{ Ne as usize }, I32, 1, 0>,
        Branch<{ Eq as usize }, I64, 1, 0>,
        Branch<{ Ne as usize }, I64, 1, 0>,
        Branch<{ Ge as usize }, I32, 0, 0>,
        Branch<{ Lt as usize }, I32, 0, 1>,
    ]
}

/// An instruction's place in the lists above.
#[derive(Clone, Copy)]
pub(super) struct Fusable(usize);

impl Fusable {
    pub fn of(instruction: TypeId) -> Option<Self> {
        TYPES.iter().position(|&listed| listed == instruction).map(Self)
    }

    pub fn followed_by(self, second: Self) -> Option<Handler> {
        HANDLERS.get(self.0).map(|row| row[second.0])
    }
}
