//! The kinds of operand that an instruction can have.

use crate::{BlobId, FieldRefId, LiteralId, MethodRefId, NameId, SignatureId, TypeId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reg(pub u32);

/// A register that the instruction writes, after it has read all its other operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Def(pub Reg);

/// An index into [`Body::locals`](crate::Body::locals).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Local(pub u32);

/// An index into [`Body::code`](crate::Body::code).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(pub u32);

/// A right-hand operand. An immediate takes the left operand's integer kind; beside a `ref`, 0 is null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Reg(Reg),
    Imm(i64),
}

/// The bits of an `f64`, so that every NaN survives a round trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatBits(pub u64);

/// The arguments of a call, or the like. It is a word smaller than a `Vec`, and so is every instruction.
pub type List<T> = Box<[T]>;

/// The sizes of a body.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bounds {
    pub registers: u32,
    pub locals: u32,
    pub instructions: u32,
}

/// Something that an instruction names, and that may be in another module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    Type(TypeId),
    Field(FieldRefId),
    Method(MethodRefId),
}

/// What an operand means to data and control flow. The opcode table asks each of an instruction's operands in turn.
pub(crate) trait Operand {
    /// The spellings of an operand that is part of the mnemonic, one for each member of its `ALL`.
    const SUFFIXES: &[&str] = &[];

    /// An index into [`Self::SUFFIXES`].
    fn suffix(&self) -> Option<usize> {
        None
    }

    fn def(&self) -> Option<Reg> {
        None
    }

    fn reference(&self) -> Option<Reference> {
        None
    }

    fn is_within(&self, _bounds: Bounds) -> bool {
        true
    }

    fn uses(&self, _visit: &mut impl FnMut(Reg)) {}

    fn targets(&self) -> Option<&[Label]> {
        None
    }

    fn targets_mut(&mut self) -> Option<&mut [Label]> {
        None
    }
}

impl Operand for i64 {}
impl Operand for FloatBits {}
impl Operand for NameId {}
impl Operand for LiteralId {}
impl Operand for BlobId {}
impl Operand for SignatureId {}

impl Operand for TypeId {
    fn reference(&self) -> Option<Reference> {
        Some(Reference::Type(*self))
    }
}

impl Operand for FieldRefId {
    fn reference(&self) -> Option<Reference> {
        Some(Reference::Field(*self))
    }
}

impl Operand for MethodRefId {
    fn reference(&self) -> Option<Reference> {
        Some(Reference::Method(*self))
    }
}

impl Operand for Local {
    fn is_within(&self, bounds: Bounds) -> bool {
        self.0 < bounds.locals
    }
}

impl Operand for Def {
    fn def(&self) -> Option<Reg> {
        Some(self.0)
    }

    fn is_within(&self, bounds: Bounds) -> bool {
        self.0.is_within(bounds)
    }
}

impl Operand for Reg {
    fn is_within(&self, bounds: Bounds) -> bool {
        self.0 < bounds.registers
    }

    #[inline]
    fn uses(&self, visit: &mut impl FnMut(Reg)) {
        visit(*self);
    }
}

impl Operand for Source {
    fn is_within(&self, bounds: Bounds) -> bool {
        match self {
            Self::Reg(reg) => reg.is_within(bounds),
            Self::Imm(_) => true,
        }
    }

    #[inline]
    fn uses(&self, visit: &mut impl FnMut(Reg)) {
        if let Self::Reg(reg) = self {
            visit(*reg);
        }
    }
}

impl Operand for Label {
    fn is_within(&self, bounds: Bounds) -> bool {
        self.0 < bounds.instructions
    }

    #[inline]
    fn targets(&self) -> Option<&[Label]> {
        Some(std::slice::from_ref(self))
    }

    #[inline]
    fn targets_mut(&mut self) -> Option<&mut [Label]> {
        Some(std::slice::from_mut(self))
    }
}

impl<T: Operand> Operand for Option<T> {
    #[inline]
    fn def(&self) -> Option<Reg> {
        self.as_ref()?.def()
    }

    fn is_within(&self, bounds: Bounds) -> bool {
        self.as_ref().is_none_or(|operand| operand.is_within(bounds))
    }

    #[inline]
    fn uses(&self, visit: &mut impl FnMut(Reg)) {
        if let Some(operand) = self {
            operand.uses(visit);
        }
    }
}

impl Operand for List<Reg> {
    fn is_within(&self, bounds: Bounds) -> bool {
        self.iter().all(|reg| reg.is_within(bounds))
    }

    #[inline]
    fn uses(&self, visit: &mut impl FnMut(Reg)) {
        self.iter().copied().for_each(visit);
    }
}

impl Operand for List<Label> {
    fn is_within(&self, bounds: Bounds) -> bool {
        self.iter().all(|label| label.is_within(bounds))
    }

    #[inline]
    fn targets(&self) -> Option<&[Label]> {
        Some(self)
    }

    #[inline]
    fn targets_mut(&mut self) -> Option<&mut [Label]> {
        Some(self)
    }
}

/// Declares operands that are written as part of the mnemonic.
macro_rules! suffixes {
    ($($(#[$doc:meta])* $name:ident { $($code:literal $variant:ident $text:literal,)* })*) => {$(
        crate::enum_with_codes! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub enum $name {
                $($variant = $code,)*
            }
        }

        impl $name {
            pub fn mnemonic(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl Operand for $name {
            const SUFFIXES: &[&str] = &[$($text,)*];

            fn suffix(&self) -> Option<usize> {
                Self::ALL.iter().position(|member| member == self)
            }
        }
    )*};
}

suffixes! {
    /// Operands and result share one kind, except that a shift count is an `i32`, taken modulo the width.
    /// Floats have only `add`, `sub`, `mul`, `div` and `rem`.
    /// `.un` reads integers as unsigned; `.ovf` throws on overflow.
    BinaryOp {
        0 Add "add",
        1 Sub "sub",
        2 Mul "mul",
        3 Div "div",
        4 Rem "rem",
        5 DivUn "div.un",
        6 RemUn "rem.un",
        7 And "and",
        8 Or "or",
        9 Xor "xor",
        10 Shl "shl",
        11 Shr "shr",
        12 ShrUn "shr.un",
        13 AddOvf "add.ovf",
        14 AddOvfUn "add.ovf.un",
        15 SubOvf "sub.ovf",
        16 SubOvfUn "sub.ovf.un",
        17 MulOvf "mul.ovf",
        18 MulOvfUn "mul.ovf.un",
    }
    UnaryOp {
        0 Neg "neg",
        1 Not "not",
    }
    /// `.un` compares integers as unsigned, and holds for floats that are unordered, as `ne` does.
    Condition {
        0 Eq "eq",
        1 Ne "ne",
        2 Lt "lt",
        3 Le "le",
        4 Gt "gt",
        5 Ge "ge",
        6 LtUn "lt.un",
        7 LeUn "le.un",
        8 GtUn "gt.un",
        9 GeUn "ge.un",
    }
    /// The target of a conversion.
    Number {
        0 I8 "i8",
        1 U8 "u8",
        2 I16 "i16",
        3 U16 "u16",
        4 I32 "i32",
        5 U32 "u32",
        6 I64 "i64",
        7 U64 "u64",
        8 F32 "f32",
        9 F64 "f64",
    }
}
