//! Internal to `interp`: the `.bc` format, with its opcode table, reader, writer and text form.

#![forbid(unsafe_code)]

mod binary;
mod builder;
mod codes;
mod id_map;
mod limits;
mod model;
mod module;
mod opcodes;
mod operands;
mod primitive;
mod source;
mod text;
pub mod varint;

pub use binary::{FormatError, MAX_TYPE_DEPTH, MAX_TYPE_SIZE, is_bytecode, write};
pub use builder::Builder;
pub use id_map::IdMap;
pub use limits::{TypeLimits, check_body};
pub use model::*;
pub use module::Module;
pub use opcodes::*;
pub use operands::*;
pub use source::RecordSource;
pub use text::{SyntaxError, assemble, disassemble, disassemble_methods};
