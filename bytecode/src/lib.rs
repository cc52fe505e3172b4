//! Internal to `interp`: the `.bc` format, with its opcode table, reader, writer and text form.

#![forbid(unsafe_code)]

mod binary;
mod builder;
mod codes;
mod model;
mod opcodes;
mod operands;
mod primitive;
mod text;
pub mod varint;

pub use binary::{FormatError, MAX_TYPE_DEPTH, MAX_TYPE_SIZE, Module, is_bytecode, write};
pub use builder::Builder;
pub use model::*;
pub use opcodes::*;
pub use operands::*;
pub use text::{SyntaxError, assemble, disassemble, disassemble_methods};
