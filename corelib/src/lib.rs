//! Internal to `interp`: the base library in C#, and its built image.

/// The base library as a bytecode file.
pub static IMAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/corelib.bc"));
