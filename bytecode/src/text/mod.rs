//! The text form, `.bca`. `docs/bytecode.md` describes it.
//!
//! The text holds no table indices. It still gives back the same bytes, because [`write`](crate::write) numbers the
//! tables by itself. The parser and the printer must agree on every default, so the defaults live here.

mod flags;
mod lexer;
mod parse;
mod print;

pub(crate) use parse::OperandParser;
pub use parse::assemble;
pub(crate) use print::{OperandPrinter, Printed};
pub use print::{disassemble, disassemble_methods};

/// Why text could not be assembled. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct SyntaxError {
    pub line: usize,
    pub column: usize,
    pub message: String,
}

pub(crate) type Parsed<T> = Result<T, SyntaxError>;

/// A class in this namespace that the module does not define comes from the assembly that `library` names.
const BASE_NAMESPACE: &str = "System.";
const DEFAULT_LIBRARY: &str = "corelib";
const VALUE_TYPE: &str = "System.ValueType";
/// Ends a module, and starts one that is linked into the first.
const LINK: &str = "link";
const CONSTRUCTOR: &str = ".ctor";
/// The arguments of an attribute that has none.
const NO_ARGUMENTS: [u8; 4] = [1, 0, 0, 0];

/// Whether a class's methods get `this` as a byref.
fn is_value_type(class: &str, base: &str) -> bool {
    const ENUM: &str = "System.Enum";
    class != ENUM && [VALUE_TYPE, ENUM].contains(&base)
}

/// The name of the class that one of this name is nested in, unless it says otherwise.
fn enclosing_name(class: &str) -> Option<&str> {
    class.rsplit_once('+').map(|(outer, _)| outer)
}

/// The width and signedness of a constant that is written as an integer.
fn integer_format(primitive: crate::Primitive) -> (u32, bool) {
    use crate::Primitive::*;
    match primitive {
        I8 => (8, true),
        Bool | U8 => (8, false),
        I16 => (16, true),
        Char | U16 => (16, false),
        I32 => (32, true),
        U32 | F32 => (32, false),
        I64 | ISize => (64, true),
        U64 | USize | F64 | Void | String | Object => (64, false),
    }
}
