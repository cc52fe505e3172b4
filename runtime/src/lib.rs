//! Internal to `interp`: the loaded world, and everything that both tiers agree on.
//!
//! - [`world`]: assemblies, classes, methods, layouts and dispatch, each made on first use.
//! - [`memory`]: the data that generated code reads.
//! - [`verify`]: the checks that make a method's bytecode safe to run.
//! - [`code`]: a method's body once its generics are filled in, which is what the tiers run.
//! - [`natives`]: the parts of the base library that are written in Rust.
//!
//! A [`Runtime`] lists the parts that a running program adds to its world.

mod arena;
mod assumptions;
mod attending;
pub mod code;
mod console;
mod cultures;
mod direct_calls;
mod engine;
mod error;
mod executable;
mod fixed_fields;
pub mod folders;
mod handle;
mod hooks;
mod hosting;
mod initializing;
pub mod memory;
pub mod natives;
mod objects;
mod observation;
mod process;
mod runtime;
pub mod saved;
mod signals;
mod statics;
pub mod stored;
mod symbols;
mod threads;
mod trace_frame;
pub mod verify;
pub mod world;

pub use arena::{Arena, Kept};
pub use assumptions::{Assumption, Assumptions, Cause, CodeId};
pub use console::{Console, Input};
pub use cultures::CultureChoice;
pub use direct_calls::{DirectCall, DirectCallGate};
pub use engine::{Engine, Escape, RebuiltFrame, Suspension, Words};
pub use error::{Abrupt, Fault, FaultKind, Halt, LoadError};
pub use executable::executable_trailer;
pub use handle::Handle;
pub use hooks::Hooks;
pub use hosting::{HostRoots, Hosting, Permissions, RootId};
pub use interp_gc::Object;
pub use objects::{Objects, TraceUpdate};
pub use observation::{Activity, Observation, Pause, PauseKind, RuntimeObserver};
pub use process::Process;
pub use runtime::{Runtime, Settings};
pub use signals::SignalSource;
pub use statics::Statics;
pub use symbols::{Symbol, Symbols};
pub use threads::{Interrupter, Interrupts, SeatId, Threads, Turns};
pub use trace_frame::TraceFrame;
pub use world::Initialization;

/// Tells builds apart, for saved machine code.
pub const SOURCE_HASH: &str = env!("SOURCE_HASH");
