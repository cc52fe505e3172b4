//! Operations on vectors of 16 or 32 bytes, as lowered code and the compiler's IR both name them.
//!
//! A register is 64 bits, so lowered code holds a vector as it holds any struct: in two or four *words*, or for a
//! `Vector4` in four floats. Only [`Op::Vector`](super::Op::Vector) takes those together. Layouts, calls and frames know
//! nothing of vectors, and the compiler puts the parts back into one machine register.

mod meaning;

use std::ops::Range;

use interp_bytecode::{Condition, Number};
use smallvec::SmallVec;

pub use self::meaning::{Bits, evaluate};
use super::Reg;
use super::arithmetic::kind_of;
use crate::world::Kind;

/// A *block* is 16 bytes. Unless a comment says otherwise, an operation works lane by lane on two vectors of any lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// Of one vector.
    Copy,
    And,
    Or,
    Xor,
    /// `a & !b`
    AndNot,
    Add,
    Sub,
    Mul,
    /// For floats, `if a < b { a } else { b }`, and likewise for the greater.
    Min,
    Max,
    /// Sets every bit of the lanes where it holds. For integers, it is the lane that says whether they have signs.
    Compare(Condition),
    /// `a, b, mask`: takes `b` where the mask's lane has its top bit. Lanes of 16 bits go byte by byte.
    Blend,

    // On floats.
    Div,
    /// `a * b + c`, rounded once.
    MulAdd,
    /// These five take one vector.
    Sqrt,
    Floor,
    Ceiling,
    Truncate,
    Round,

    // On integers.
    /// Of one vector with signs.
    Abs,
    /// `vector, count`: a count past the lane's bits shifts them all out. The lane says whether a sign is shifted in.
    ShiftLeft,
    ShiftRight,
    /// The same with a count for each lane, of 32 or 64 bits.
    ShiftLeftEach,
    ShiftRightEach,
    /// These two are for 8 or 16 bits.
    AddSaturate,
    SubSaturate,
    /// Rounded up, for 8 or 16 bits with no sign.
    Average,
    /// `a` times the sign of `b`, for up to 32 bits with a sign.
    Sign,
    /// The upper half of a product of 16 bits.
    MulHigh,
    /// `(a * b + 0x4000) >> 15`, for `i16`s.
    MulHighRounded,
    /// The whole products of the even lanes, of 32 bits.
    MulEven,
    /// Adds neighbouring products into lanes of twice the size: of `i16`s, or with saturation of `u8`s and `i8`s.
    MulAddPairs,
    /// Adds up the distances between `u8`s, into one number for each word.
    SumOfDistances,

    // Across lanes.
    /// Of one number.
    Broadcast,
    /// The top bit of each lane of one vector, as an `i32`.
    SignBits,
    /// `bytes, indices`: within each block. An index with its top bit gives 0, and any other counts modulo 16.
    ShuffleBytes,
    /// `lanes, indices`: of 32 bits, across the whole vector. An index counts modulo the number of lanes.
    Permute,
    /// Alternates the lanes of `a` and `b`, from one half of each block.
    InterleaveLow,
    InterleaveHigh,
    /// Each block has the results for `a`'s neighbours, then for `b`'s. For `i16`, `i32` and floats.
    AddPairs,
    SubPairs,
    /// The same with saturation, for `i16`.
    AddPairsSaturate,
    SubPairsSaturate,
    /// Each block has `a`'s lanes, then `b`'s. Those have signs and twice the size, which is 16 or 32 bits.
    PackSaturate,
    /// From one vector of these lanes: to wider integers, or among `i32`, `f32` and `f64`. The side with the smaller lanes
    /// is one block. A float is truncated, and gives the least `i32` if it does not fit.
    Convert(Number),

    /// `number, mask`: spreads the low bits over the mask's, or gathers them from there. These take no vectors.
    DepositBits,
    ExtractBits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VectorOp {
    pub operation: Operation,
    pub lane: Number,
    /// It works on 32 bytes, and not 16.
    pub is_wide: bool,
}

/// In bytes.
#[inline(always)]
pub fn size_of_lane(lane: Number) -> usize {
    match lane {
        Number::I8 | Number::U8 => 1,
        Number::I16 | Number::U16 => 2,
        Number::I32 | Number::U32 | Number::F32 => 4,
        Number::I64 | Number::U64 | Number::F64 => 8,
    }
}

pub fn is_signed(lane: Number) -> bool {
    !matches!(lane, Number::U8 | Number::U16 | Number::U32 | Number::U64)
}

pub fn is_float(lane: Number) -> bool {
    matches!(lane, Number::F32 | Number::F64)
}

/// The integer of this many bytes.
pub fn integer_lane(size: usize, is_signed: bool) -> Number {
    let (signed, unsigned) = match size {
        1 => (Number::I8, Number::U8),
        2 => (Number::I16, Number::U16),
        4 => (Number::I32, Number::U32),
        _ => (Number::I64, Number::U64),
    };
    if is_signed { signed } else { unsigned }
}

pub fn vector_kind(is_wide: bool) -> Kind {
    if is_wide { Kind::V256 } else { Kind::V128 }
}

impl VectorOp {
    /// The kinds of its operands, of which there are one to three.
    #[inline(always)]
    pub fn operand_kinds(self) -> impl Iterator<Item = Kind> {
        use Operation::*;
        let (vector, number) = (vector_kind(self.is_wide), kind_of(self.lane));
        let (kinds, count) = match self.operation {
            Convert(from) if size_of_lane(from) < size_of_lane(self.lane) => ([Kind::V128; 3], 1),
            Copy | Sqrt | Floor | Ceiling | Truncate | Round | Abs | SignBits | Convert(_) => ([vector; 3], 1),
            Broadcast => ([number; 3], 1),
            DepositBits | ExtractBits => ([number; 3], 2),
            ShiftLeft | ShiftRight => ([vector, Kind::I64, vector], 2),
            Blend | MulAdd => ([vector; 3], 3),
            And | Or | Xor | AndNot | Add | Sub | Mul | Min | Max | Compare(_) | Div | ShiftLeftEach
            | ShiftRightEach | AddSaturate | SubSaturate | Average | Sign | MulHigh | MulHighRounded | MulEven
            | MulAddPairs | SumOfDistances | ShuffleBytes | Permute | InterleaveLow | InterleaveHigh | AddPairs
            | SubPairs | AddPairsSaturate | SubPairsSaturate | PackSaturate => ([vector; 3], 2),
        };
        kinds.into_iter().take(count)
    }

    #[inline(always)]
    pub fn result_kind(self) -> Kind {
        match self.operation {
            Operation::SignBits => Kind::I32,
            Operation::DepositBits | Operation::ExtractBits => kind_of(self.lane),
            Operation::Convert(from) if size_of_lane(from) > size_of_lane(self.lane) => Kind::V128,
            _ => vector_kind(self.is_wide),
        }
    }
}

/// What each register of a vector holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parts {
    Words,
    Floats,
}

impl Parts {
    pub fn kind(self) -> Kind {
        if self == Self::Words { Kind::I64 } else { Kind::F32 }
    }

    /// Of one part, in bytes.
    #[inline(always)]
    pub fn size(self) -> usize {
        if self == Self::Words { 8 } else { 4 }
    }

    /// How many registers an operand or a result takes.
    #[inline(always)]
    pub fn count_in(self, kind: Kind) -> usize {
        match (kind, self) {
            (Kind::V256, _) | (Kind::V128, Self::Floats) => 4,
            (Kind::V128, Self::Words) => 2,
            _ => 1,
        }
    }
}

/// An operation with its registers.
#[derive(Clone, Debug)]
pub struct VectorCall {
    pub op: VectorOp,
    /// Those of each operand in turn.
    pub args: SmallVec<[Reg; 8]>,
    pub results: Range<Reg>,
    pub takes: Parts,
    pub gives: Parts,
}
