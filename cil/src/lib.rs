//! Internal to `interp`: reads ECMA-335 assemblies and translates them to bytecode.
//!
//! `metadata` reads the file in place, and `import` turns its tokens and definitions into bytecode records.
//! Each method body then passes through `il` (decode, recognize idioms), `lower` (stack to registers)
//! and `assemble` (copy `finally` blocks, tidy, build the tables). No other assembly is ever consulted.
//!
//! There is one translator, which makes one record at a time. [`open`] asks it for each as the runtime needs it, and
//! [`translate`] asks it for all.

mod assemble;
mod body;
mod condition;
mod error;
mod il;
mod import;
mod lazy;
mod lines;
mod lower;
mod made;
mod metadata;
mod names;
mod whole;

pub use error::CilError;
pub use lazy::{Bytes, open};
pub use whole::{declarations, translate};

/// The reason given in the bodies of Roslyn's inline-array helpers. Each call to one becomes an instruction.
pub const INLINE_ARRAY_HELPER: &str = "a direct call to an inline-array helper";
