//! Internal to `interp`: the `.bc` format, with its opcode table, reader, writer and text form.

mod model;
mod opcodes;
mod operands;

pub use model::*;
pub use opcodes::*;
pub use operands::*;
