//! Handlers that run two common instructions with no dispatch in between.
//!
//! Only the first instruction's handler changes. Both keep their operands and their addresses, so a jump, a fault or a
//! deoptimization can still name the second.

use std::any::TypeId;
use std::sync::LazyLock;

use hashbrown::HashMap;
use interp_bytecode::BinaryOp::{Add, And, Mul, Sub};
use interp_bytecode::Condition::{Eq, Ge, GeUn, Lt, LtUn, Ne};
use interp_runtime::world::{Kind, Scalar};

use super::dispatch::{Handler, fused_handler};
use super::handlers::arithmetic::{Binary, Const, Move};
use super::handlers::calls::{Enter, Return};
use super::handlers::control::{Branch, Jump};
use super::handlers::floats::{FloatBinary, FloatLoad, FloatStore};
use super::handlers::memory::{AddressOf, Based, Element, Load, Store};

const I32: u8 = Kind::I32 as u8;
const I64: u8 = Kind::I64 as u8;
/// Where a right operand is.
const SLOT: bool = false;
const IMMEDIATE: bool = true;
/// Where else a float is, besides its slot.
const HELD: bool = true;
const FORWARD: bool = false;
const BACKWARD: bool = true;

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
        Load<Based, { Scalar::I32 as u8 }>,
        Load<Based, { Scalar::Ref as u8 }>,
        Load<Element, { Scalar::I32 as u8 }>,
        Load<Element, { Scalar::I64 as u8 }>,
        Load<Element, { Scalar::Ref as u8 }>,
        Store<Based, { Scalar::I32 as u8 }>,
        Store<Based, { Scalar::I64 as u8 }>,
        Store<Based, { Scalar::Ref as u8 }>,
        Binary<{ Add as u8 }, I32, SLOT>,
        Binary<{ Add as u8 }, I32, IMMEDIATE>,
        Binary<{ Sub as u8 }, I32, IMMEDIATE>,
        Binary<{ Mul as u8 }, I32, IMMEDIATE>,
        Binary<{ Add as u8 }, I64, SLOT>,
    ] [
        Load<Based, { Scalar::I64 as u8 }>,
        Binary<{ And as u8 }, I32, IMMEDIATE>,
        Return<0>,
        Return<1>,
        Branch<{ Eq as u8 }, I32, SLOT, FORWARD>,
        Branch<{ Eq as u8 }, I32, IMMEDIATE, FORWARD>,
        Branch<{ Ne as u8 }, I32, SLOT, FORWARD>,
        Branch<{ Ne as u8 }, I32, IMMEDIATE, FORWARD>,
        Branch<{ Eq as u8 }, I64, IMMEDIATE, FORWARD>,
        Branch<{ Ne as u8 }, I64, IMMEDIATE, FORWARD>,
        Branch<{ Ge as u8 }, I32, SLOT, FORWARD>,
        Branch<{ GeUn as u8 }, I32, SLOT, FORWARD>,
        Branch<{ LtUn as u8 }, I32, SLOT, FORWARD>,
        Branch<{ Lt as u8 }, I32, SLOT, FORWARD>,
        Branch<{ Lt as u8 }, I32, SLOT, BACKWARD>,
        Jump<BACKWARD>,
    ]),
    family!([
        Enter,
        Load<Based, { Scalar::Ref as u8 }>,
        FloatLoad<Based>,
        FloatStore<Based>,
        Store<Based, { Scalar::F64 as u8 }>,
        FloatBinary<{ Add as u8 }, SLOT, HELD>,
        FloatBinary<{ Sub as u8 }, SLOT, HELD>,
        FloatBinary<{ Mul as u8 }, SLOT, SLOT>,
        FloatBinary<{ Mul as u8 }, SLOT, HELD>,
        FloatBinary<{ Mul as u8 }, HELD, SLOT>,
    ] [
        FloatLoad<Element>,
        Return<1>,
    ]),
];

/// An instruction's index in each family.
#[derive(Clone, Copy, Default)]
pub(super) struct Places([Option<u8>; FAMILIES.len()]);

impl Places {
    pub fn of(instruction: TypeId) -> Self {
        static ALL: LazyLock<HashMap<TypeId, Places>> = LazyLock::new(|| {
            let mut all = HashMap::<_, Places>::with_capacity(FAMILIES.iter().map(|family| family.types.len()).sum());
            for (index, family) in FAMILIES.iter().enumerate() {
                for (place, &instruction) in (0..).zip(family.types) {
                    all.entry(instruction).or_default().0[index] = Some(place);
                }
            }
            all
        });
        ALL.get(&instruction).copied().unwrap_or_default()
    }
}

/// The handler that runs both instructions, if there is one.
pub(super) fn fuse(first: Places, second: Places) -> Option<Handler> {
    FAMILIES.iter().enumerate().find_map(|(index, family)| {
        Some(family.handlers.get(usize::from(first.0[index]?))?[usize::from(second.0[index]?)])
    })
}
