//! The processor's instructions, as data. Operands come in Intel's order, the destination first.

use interp_runtime::Symbol;

use super::registers::{CONTEXT, Gpr, Xmm};
use super::vector::VectorInst;
use crate::ir::{Key, SymbolRef};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inst {
    Mov(Width, Gpr, Rm<Gpr>),
    /// Loads 32 bits, and clears the upper half.
    MovImm32(Gpr, Imm),
    /// Loads 32 bits, and extends their sign.
    MovImmSigned(Gpr, i32),
    MovImm64(Gpr, u64),
    MovAddress(Gpr, Key<Symbol>),
    Extend(Extension, Gpr, Rm<Gpr>),
    Store(Size, Address, Gpr),
    /// Only the two larger sizes can hold a symbol.
    StoreImm(Size, Address, Imm),
    Lea(Width, Gpr, Address),
    Push(Gpr),
    Pop(Gpr),

    Alu(AluOp, Width, Gpr, Rm<Gpr>),
    AluImm(AluOp, Width, Rm<Gpr>, Imm),
    /// Adds 64 bits.
    AddToMemory(Address, Gpr),
    /// Tests a register against itself.
    Test(Width, Gpr),
    Not(Width, Gpr),
    Neg(Width, Gpr),
    Imul(Width, Gpr, Rm<Gpr>),
    ImulImm(Width, Gpr, Rm<Gpr>, i32),
    /// Works on `rdx:rax`. A quotient is left in `rax`, and the remainder in `rdx`.
    Widening(WideningOp, Width, Gpr),
    /// Fills `rdx` with the sign of `rax`.
    SpreadSign(Width),
    ShiftImm(ShiftOp, Width, Gpr, u8),
    /// The count is last.
    Shift(ShiftOp, Width, Gpr, Rm<Gpr>, Gpr),
    CountBits(BitCount, Width, Gpr, Gpr),
    /// Sets only the low byte.
    Set(Cc, Gpr),
    Cmov(Cc, Width, Gpr, Gpr),

    MoveFloat(Xmm, Xmm),
    LoadFloat(Precision, Xmm, Address),
    StoreFloat(Precision, Address, Xmm),
    /// Stores all 16 bytes.
    StoreVector(Address, Xmm),
    BitsToFloat(Width, Xmm, Gpr),
    FloatToBits(Width, Gpr, Xmm),
    Float(FloatOp, Precision, Xmm, Xmm, Rm<Xmm>),
    /// Adds the product of the last two to the first, rounding once.
    MultiplyAdd(Precision, Xmm, Xmm, Rm<Xmm>),
    Sqrt(Precision, Xmm, Xmm),
    Round(Rounding, Precision, Xmm, Xmm),
    /// These two read 16 bytes.
    AndFloat(Xmm, Xmm, Rm<Xmm>),
    XorFloat(Xmm, Xmm, Rm<Xmm>),
    /// Unordered operands set the zero, carry and parity flags.
    CompareFloat(Precision, Xmm, Rm<Xmm>),
    IntegerToFloat(Precision, Width, Xmm, Gpr),
    /// Gives the smallest integer for whatever does not fit.
    TruncateFloat(Precision, Width, Gpr, Xmm),
    /// From this precision to the other.
    ConvertFloat(Precision, Xmm, Xmm),
    Vector(VectorInst),
    /// Of every float register.
    ClearUpperHalves,

    Jump(Label),
    JumpIf(Cc, Label),
    JumpTo(Rm<Gpr>),
    Call(Rm<Gpr>),
    Ret,
}

/// A place in the code, or among its constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Address {
    /// `base + index * scale + offset + symbol`
    Based { base: Gpr, index: Option<(Gpr, Scale)>, offset: i32, symbol: Option<Key<Symbol>> },
    /// Relative to the instruction.
    Label(Label),
}

impl Address {
    pub const fn at(base: Gpr, offset: i32) -> Self {
        Self::Based { base, index: None, offset, symbol: None }
    }

    pub const fn indexed(base: Gpr, index: Gpr, scale: Scale, offset: i32) -> Self {
        Self::Based { base, index: Some((index, scale)), offset, symbol: None }
    }

    pub const fn in_context(offset: usize) -> Self {
        Self::at(CONTEXT, offset as i32)
    }

    /// What lies in the shared region at a symbol's offset, plus that in `index`.
    pub fn in_region(symbol: SymbolRef, index: Option<Gpr>) -> Self {
        let index = index.map(|index| (index, Scale::One));
        Self::Based { base: CONTEXT, index, offset: 0, symbol: Some(symbol.key) }
    }
}

/// A register or memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rm<R> {
    Reg(R),
    Mem(Address),
}

impl<R> Rm<R> {
    pub fn address(self) -> Option<Address> {
        if let Self::Mem(address) = self { Some(address) } else { None }
    }
}

/// What an instruction can hold in 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Imm {
    Number(i32),
    Symbol(Key<Symbol>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    One = 1,
    Two = 2,
    Four = 4,
    Eight = 8,
}

impl Scale {
    pub fn of(factor: u32) -> Option<Self> {
        [Self::One, Self::Two, Self::Four, Self::Eight].into_iter().find(|&scale| scale as u32 == factor)
    }
}

/// That of an operation on integers. One of 32 bits clears the upper half of its destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    W32,
    W64,
}

/// That of a store, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Byte = 1,
    Word = 2,
    Dword = 4,
    Qword = 8,
}

impl Size {
    /// The largest that is no more than this.
    pub fn within(bytes: u32) -> Self {
        [Self::Qword, Self::Dword, Self::Word].into_iter().find(|&size| size as u32 <= bytes).unwrap_or(Self::Byte)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    Single,
    Double,
}

/// What is extended. The first four give 32 bits, and the last 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extension {
    I8,
    U8,
    I16,
    U16,
    I32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AluOp {
    Add,
    Sub,
    And,
    Or,
    Xor,
    Cmp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WideningOp {
    Mul,
    Imul,
    Div,
    Idiv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShiftOp {
    Shl,
    Shr,
    Sar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitCount {
    Popcnt,
    Lzcnt,
    Tzcnt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatOp {
    Add,
    Sub,
    Mul,
    Div,
}

/// The numbers are the instruction's immediate. Each has the bit that keeps an inexact result quiet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Nearest = 8,
    Down = 9,
    Up = 10,
    TowardZero = 11,
}

/// A condition on the flags. Above and below are for unsigned numbers, and for floats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cc {
    Overflow,
    NoOverflow,
    Below,
    AboveOrEqual,
    Equal,
    NotEqual,
    BelowOrEqual,
    Above,
    Sign,
    NoSign,
    Parity,
    NoParity,
    Less,
    GreaterOrEqual,
    LessOrEqual,
    Greater,
}

impl Cc {
    pub fn not(self) -> Self {
        match self {
            Self::Overflow => Self::NoOverflow,
            Self::NoOverflow => Self::Overflow,
            Self::Below => Self::AboveOrEqual,
            Self::AboveOrEqual => Self::Below,
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::BelowOrEqual => Self::Above,
            Self::Above => Self::BelowOrEqual,
            Self::Sign => Self::NoSign,
            Self::NoSign => Self::Sign,
            Self::Parity => Self::NoParity,
            Self::NoParity => Self::Parity,
            Self::Less => Self::GreaterOrEqual,
            Self::GreaterOrEqual => Self::Less,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
        }
    }
}

impl Inst {
    /// Its operand in memory, if it has one.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn address(self) -> Option<Address> {
        use Inst::*;
        match self {
            Store(_, address, _)
            | StoreImm(_, address, _)
            | Lea(_, _, address)
            | AddToMemory(address, _)
            | LoadFloat(_, _, address)
            | StoreFloat(_, address, _)
            | StoreVector(address, _) => Some(address),
            Mov(_, _, rm)
            | Extend(_, _, rm)
            | Alu(_, _, _, rm)
            | AluImm(_, _, rm, _)
            | Imul(_, _, rm)
            | ImulImm(_, _, rm, _)
            | Shift(_, _, _, rm, _)
            | JumpTo(rm)
            | Call(rm) => rm.address(),
            Float(.., rm) | MultiplyAdd(.., rm) | AndFloat(.., rm) | XorFloat(.., rm) | CompareFloat(.., rm) => {
                rm.address()
            }
            Vector(inst) => inst.rm.address(),
            ClearUpperHalves => None,
            MovImm32(..) | MovImmSigned(..) | MovImm64(..) | MovAddress(..) | Push(_) | Pop(_) | Test(..) | Not(..)
            | Neg(..) | Widening(..) | SpreadSign(_) | ShiftImm(..) | CountBits(..) | Set(..) | Cmov(..)
            | MoveFloat(..) | BitsToFloat(..) | FloatToBits(..) | Sqrt(..) | Round(..) | IntegerToFloat(..)
            | TruncateFloat(..) | ConvertFloat(..) | Jump(_) | JumpIf(..) | Ret => None,
        }
    }
}
