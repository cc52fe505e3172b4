//! Internal to `interp`: the loaded world, and everything that both tiers agree on.
//!
//! - [`world`]: assemblies, classes, methods, layouts and dispatch, each made on first use.
//! - [`memory`]: the data that generated code reads, and objects on the heap.
//! - [`verify`]: the checks that make a method's bytecode safe to run.
//! - [`code`]: a method's body once its generics are filled in, which is what the tiers run.
//! - [`natives`]: the parts of the base library that are written in Rust.

mod assumptions;
pub mod code;
mod console;
mod engine;
mod error;
mod executable;
mod handle;
mod hosting;
mod interrupt;
pub mod memory;
mod missing;
pub mod natives;
mod observation;
mod runtime;
pub mod saved;
mod statics;
pub mod stored;
mod symbols;
pub mod trimmed;
pub mod verify;
pub mod world;

pub use assumptions::{Assumption, Cause, CodeId};
pub use console::Console;
pub use engine::{Engine, Escape, RebuiltFrame, Words};
pub use error::{Abrupt, Fault, FaultKind, Halt, LoadError};
pub use executable::executable_trailer;
pub use handle::Handle;
pub use hosting::{HostRoots, Hosting, Permissions, RootId};
pub use interp_gc::Object;
pub use interrupt::Interrupter;
pub use observation::{Activity, Pause, RuntimeObserver};
pub use runtime::{Runtime, Settings};
pub use statics::Initialization;
pub use symbols::Symbol;

/// Tells builds apart, for saved machine code.
pub const SOURCE_HASH: &str = env!("SOURCE_HASH");
