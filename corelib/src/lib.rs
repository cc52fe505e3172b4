//! Internal to `interp`: the base library in C#, and its built image.

use interp_bytecode::{FormatError, Module};

/// The base library as a bytecode file.
pub static IMAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/corelib.bc"));
/// Copies of the records that programs read as they start.
static EXCERPT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/corelib.excerpt"));

pub fn open() -> Result<Module, FormatError> {
    Module::open_with_excerpt(IMAGE, EXCERPT)
}
