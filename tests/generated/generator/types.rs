//! The types that programs use.

use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    I8,
    U8,
    I16,
    U16,
    I32,
    I64,
    F32,
    F64,
    /// The root of the class hierarchy.
    Node,
    /// An interface of `Node` and `Pair`.
    Shape,
    Object,
    Function,
    Pair,
    /// A struct that holds a `Pair`.
    Nest,
    Array(&'static Type),
}

use Type::*;

pub const NUMBERS: &[Type] = &[I8, U8, I16, U16, I32, I64, F32, F64];
pub const COMPOUNDS: &[Type] = &[Shape, Object, Function, Pair, Nest];
pub const ELEMENTS: &[Type] = &[I8, U16, I32, I32, I64, F32, F64, Node, Node, Shape, Object, Pair, Nest, Array(&I32)];

impl Type {
    /// The type of a register that holds one.
    pub fn widened(self) -> Self {
        if matches!(self, I8 | U8 | I16 | U16) { I32 } else { self }
    }

    pub fn is_float(self) -> bool {
        matches!(self, F32 | F64)
    }

    pub fn is_reference(self) -> bool {
        matches!(self, Node | Shape | Object | Function | Array(_))
    }

    pub fn element(self) -> Option<Self> {
        if let Array(&element) = self { Some(element) } else { None }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            I8 => "i8",
            U8 => "u8",
            I16 => "i16",
            U16 => "u16",
            I32 => "i32",
            I64 => "i64",
            F32 => "f32",
            F64 => "f64",
            Node => "Node",
            Shape => "Shape",
            Object => "object",
            Function => "System.Func`2<i32, i32>",
            Pair => "Pair",
            Nest => "Nest",
            Array(element) => return write!(f, "{element}[]"),
        })
    }
}
