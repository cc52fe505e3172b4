//! Handlers that run two common instructions with no dispatch in between.
//!
//! Only the first instruction's handler changes. Both keep their operands and their addresses, so a jump, a fault or a
//! deoptimization can still name the second.

use std::any::TypeId;

use interp_bytecode::BinaryOp::{Add, And, Mul, Sub};
use interp_bytecode::Condition::{Eq, Ge, GeUn, Lt, LtUn, Ne};
use interp_runtime::world::{Kind, Scalar};

use super::dispatch::{Handler, fused_handler};
use super::handlers::arithmetic::{Binary, Const, Move};
use super::handlers::calls::{Enter, Return};
use super::handlers::control::{Branch, Jump};
use super::handlers::floats::{FloatBinary, FloatLoad, FloatStore};
use super::handlers::memory::{AddressOf, Based, Element, Load, Store};

const I32: usize = Kind::I32 as usize;
const I64: usize = Kind::I64 as usize;

/// The instructions that may come first or second, and then those that may only come second.
struct Family {
    types: &'static [TypeId],
    handlers: &'static [&'static [Handler]],
}

macro_rules! family {
    ([$($first:ty,)*] [$($last:ty,)*]) => { family!(@tables [$($first,)*] [$($first,)* $($last,)*]) };
    (@tables [$($first:ty,)*] $seconds:tt) => {
        Family { types: family!(@types $seconds), handlers: &[$(family!(@row $first, $seconds),)*] }
    };
    (@types [$($second:ty,)*]) => { &[$(TypeId::of::<$second>(),)*] };
    (@row $first:ty, [$($second:ty,)*]) => { &[$(fused_handler::<$first, $second>,)*] };
}

/// The handlers grow with the square of a family's size. None of these instructions ever rewrites itself.
static FAMILIES: [Family; 2] = [
    family!([
        Enter,
        Move,
        Const,
        AddressOf<Based>,
        Load<Based, { Scalar::I32 as usize }>,
        Load<Based, { Scalar::Ref as usize }>,
        Load<Element, { Scalar::I32 as usize }>,
        Load<Element, { Scalar::I64 as usize }>,
        Load<Element, { Scalar::Ref as usize }>,
        Store<Based, { Scalar::I32 as usize }>,
        Store<Based, { Scalar::I64 as usize }>,
        Store<Based, { Scalar::Ref as usize }>,
        Binary<{ Add as usize }, I32, 0>,
        Binary<{ Add as usize }, I32, 1>,
        Binary<{ Sub as usize }, I32, 1>,
        Binary<{ Mul as usize }, I32, 1>,
        Binary<{ Add as usize }, I64, 0>,
    ] [
        Load<Based, { Scalar::I64 as usize }>,
        Binary<{ And as usize }, I32, 1>,
        Return<0>,
        Return<1>,
        Branch<{ Eq as usize }, I32, 0, 0>,
        Branch<{ Eq as usize }, I32, 1, 0>,
        Branch<{ Ne as usize }, I32, 0, 0>,
        Branch<{ Ne as usize }, I32, 1, 0>,
        Branch<{ Eq as usize }, I64, 1, 0>,
        Branch<{ Ne as usize }, I64, 1, 0>,
        Branch<{ Ge as usize }, I32, 0, 0>,
        Branch<{ GeUn as usize }, I32, 0, 0>,
        Branch<{ LtUn as usize }, I32, 0, 0>,
        Branch<{ Lt as usize }, I32, 0, 0>,
        Branch<{ Lt as usize }, I32, 0, 1>,
        Jump<1>,
    ]),
    family!([
        Enter,
        Load<Based, { Scalar::Ref as usize }>,
        FloatLoad<Based>,
        FloatStore<Based>,
        Store<Based, { Scalar::F64 as usize }>,
        FloatBinary<{ Add as usize }, 0, 1>,
        FloatBinary<{ Sub as usize }, 0, 1>,
        FloatBinary<{ Mul as usize }, 0, 0>,
        FloatBinary<{ Mul as usize }, 0, 1>,
        FloatBinary<{ Mul as usize }, 1, 0>,
    ] [
        FloatLoad<Element>,
        Return<1>,
    ]),
];

/// The handler that runs both instructions, if there is one.
pub(super) fn fuse(first: TypeId, second: TypeId) -> Option<Handler> {
    FAMILIES.iter().find_map(|family| {
        let place = |instruction| family.types.iter().position(|&listed| listed == instruction);
        Some(family.handlers.get(place(first)?)?[place(second)?])
    })
}
