//! What selection chooses: an instruction, or a short sequence, whose operands have no registers yet.
//!
//! `select` declares each operand to the allocator with its constraints, and `expand` writes the instructions once it
//! has a place. Flags never live from one template to the next.

use interp_runtime::world::{Kind, Scalar};

use super::inst::{
    AluOp, BitCount, Cc, Extension, FloatOp, Imm, Precision, Rounding, Scale, ShiftOp, Size, WideningOp, Width,
};
use super::vector::Mnemonic;
use crate::backend::KeptAddress;
use crate::ir::{Allocation, Lookup, SymbolRef};

/// An index among a template's operands.
#[derive(Clone, Copy, Debug)]
pub struct Operand(pub usize);

#[derive(Clone, Copy, Debug)]
pub struct Addressing {
    /// None is the shared region.
    pub base: Option<Operand>,
    pub index: Option<(Operand, Scale)>,
    pub offset: i32,
    pub symbol: Option<SymbolRef>,
}

impl Addressing {
    pub fn in_context(offset: usize) -> Self {
        Self { base: None, index: None, offset: offset as i32, symbol: None }
    }
}

/// Something that can be read where an instruction takes a register or memory.
#[derive(Clone, Copy, Debug)]
pub enum Input {
    /// In a register, or in a spill slot.
    Operand(Operand),
    Memory(Addressing),
    /// These two are read from the pool.
    Constant(u64),
    Symbol(SymbolRef),
    /// So is this, an index among the function's vector constants.
    Vector(usize),
}

/// An operand that the instruction may hold in itself instead.
#[derive(Clone, Copy, Debug)]
pub enum ImmOr<T, I = i32> {
    Imm(I),
    Other(T),
}

#[derive(Clone, Copy, Debug)]
pub enum Compared {
    WithImmediate(Width, Input, Imm),
    Integers(Width, Operand, Input),
    Floats(Precision, Operand, Input),
}

/// A comparison, and the flags on which it holds.
#[derive(Clone, Copy, Debug)]
pub struct FlagTest {
    pub compared: Compared,
    pub cc: Cc,
}

/// What can be done to a float in one register, giving one in another.
#[derive(Clone, Copy, Debug)]
pub enum FloatUnary {
    Negate,
    Abs,
    Sqrt,
    Round(Rounding),
    ToOtherPrecision,
}

/// The fields of a [`VectorInst`](super::vector::VectorInst).
#[derive(Clone, Copy, Debug)]
pub struct VectorTemplate {
    pub mnemonic: Mnemonic,
    pub is_wide: bool,
    pub first: Option<Operand>,
    pub second: Option<Operand>,
    pub rm: Input,
    pub last: Option<ImmOr<Operand, u8>>,
}

/// Unless a comment says otherwise, an operand is in a register. One that has an exit takes it as the comment says.
#[derive(Clone, Copy, Debug)]
pub enum Template {
    /// Only defines the method's arguments, or keeps a value alive.
    Nothing,
    Constant {
        dst: Operand,
        bits: u64,
    },
    FloatConstant {
        dst: Operand,
        bits: u64,
    },
    SymbolValue {
        dst: Operand,
        symbol: SymbolRef,
    },
    RegionBase {
        dst: Operand,
    },
    LocalAddress {
        dst: Operand,
        kept: KeptAddress,
    },

    /// Works on `dst` in place, and exits on the condition.
    Alu {
        op: AluOp,
        width: Width,
        dst: Operand,
        rhs: ImmOr<Input>,
        overflow: Option<Cc>,
    },
    /// Leaves its inputs alone, which saves the allocator a copy.
    Add {
        width: Width,
        dst: Operand,
        lhs: Operand,
        rhs: ImmOr<Operand>,
    },
    /// With no factor, multiplies `dst` in place. If checked, exits on overflow.
    Multiply {
        width: Width,
        dst: Operand,
        src: Input,
        factor: Option<i32>,
        is_checked: bool,
    },
    /// The other operand is in `rax`, and the result in `rax` or `rdx`. If checked, exits on overflow.
    Widening {
        op: WideningOp,
        width: Width,
        operand: Operand,
        is_checked: bool,
    },
    ShiftByConstant {
        op: ShiftOp,
        width: Width,
        dst: Operand,
        count: u8,
    },
    Shift {
        op: ShiftOp,
        width: Width,
        dst: Operand,
        src: Input,
        count: Operand,
    },
    Not {
        width: Width,
        dst: Operand,
    },
    Negate {
        width: Width,
        dst: Operand,
    },
    CountBits {
        op: BitCount,
        width: Width,
        dst: Operand,
        src: Operand,
    },
    Extend {
        extension: Extension,
        dst: Operand,
        src: Operand,
    },
    /// Keeps 32 bits. If those above may stay as they are, it needs no instruction when both are one register.
    LowHalf {
        dst: Operand,
        src: Operand,
        may_stay: bool,
    },

    Float {
        op: FloatOp,
        precision: Precision,
        dst: Operand,
        lhs: Operand,
        rhs: Input,
    },
    /// Adds the product to `dst`.
    MultiplyAdd {
        precision: Precision,
        dst: Operand,
        lhs: Operand,
        rhs: Input,
    },
    FloatUnary {
        op: FloatUnary,
        precision: Precision,
        dst: Operand,
        src: Operand,
    },
    BitsToFloat {
        width: Width,
        dst: Operand,
        src: Operand,
    },
    FloatToBits {
        width: Width,
        dst: Operand,
        src: Operand,
    },
    IntegerToFloat {
        precision: Precision,
        width: Width,
        dst: Operand,
        src: Operand,
    },
    /// Saturates, and gives 0 for NaN.
    FloatToInteger {
        precision: Precision,
        width: Width,
        dst: Operand,
        src: Operand,
    },
    Vector(VectorTemplate),

    AddressOf {
        dst: Operand,
        address: Addressing,
    },
    /// `base + index * scale`, for any scale.
    Index {
        dst: Operand,
        base: Operand,
        index: Operand,
        scale: u32,
    },
    Load {
        scalar: Scalar,
        dst: Operand,
        address: Addressing,
    },
    Store {
        size: Size,
        address: Addressing,
        src: ImmOr<Operand, Imm>,
        barrier: bool,
    },
    StoreFloat {
        precision: Precision,
        address: Addressing,
        src: Operand,
    },
    Clear {
        base: Operand,
        size: u32,
    },
    /// Reads it all before it writes any. The size is at least that of a wide vector.
    Copy {
        to: Operand,
        from: Operand,
        size: u32,
        barrier: bool,
    },
    /// The two addresses are in the leaf's first registers.
    CopyByLeaf {
        address: SymbolRef,
        size: u32,
    },
    /// Exits if there is no memory.
    Allocate {
        dst: Operand,
        allocation: Allocation,
        length: ImmOr<Operand>,
    },
    /// Exits if there is no room, so that the interpreter runs the op again and reports the overflow.
    StackAlloc {
        dst: Operand,
        size: Operand,
    },

    /// Exits if there is no such method.
    FindMethod {
        dst: Operand,
        object: Operand,
        lookup: Lookup,
        is_by_slot: bool,
    },
    InstanceOf {
        dst: Operand,
        object: Operand,
        lookup: Lookup,
    },
    FitsArray {
        dst: Operand,
        array: Operand,
        value: Operand,
    },

    /// Gives 1 or 0.
    Compare {
        dst: Operand,
        test: FlagTest,
    },
    Select {
        width: Width,
        dst: Operand,
        test: FlagTest,
        yes: Operand,
        no: Operand,
    },
    /// Exits unless the test holds.
    Guard(FlagTest),
    /// Exits once the count is below zero.
    CountDown(Addressing),
    /// Exits if the word of the alarm at this offset in the context is raised.
    Poll(usize),

    /// Calls this entry, or else the one whose offset is in `rax`.
    Call(Option<SymbolRef>),
    /// The arguments that are floats have yet to be moved to their integer registers.
    CallLeaf {
        address: SymbolRef,
        floats: [Option<(Width, Operand)>; 3],
        gives_float: bool,
    },
    /// Takes the exit. The runtime returns from it only for an op that it has prepared.
    Exit,

    Jump,
    /// To the first successor if the test holds.
    Branch(FlagTest),
    /// To the successor that the operand names, or to the last.
    Switch(Operand),
    Return,
    /// To the entry whose offset is in `rax`.
    TailCall,
}

impl From<Kind> for Width {
    fn from(kind: Kind) -> Self {
        if kind.is_wide() { Self::W64 } else { Self::W32 }
    }
}

impl From<Kind> for Precision {
    fn from(kind: Kind) -> Self {
        if kind.is_wide() { Self::Double } else { Self::Single }
    }
}
