//! The Rust API behind [`Vm`](crate::Vm).
//!
//! Four rules keep every sequence of safe calls sound:
//!
//! - A handle holds its runtime weakly, and looks at nothing in it until it holds it strongly.
//! - Whatever touches the runtime passes [`state::State::exclusively`], so host code that runs at an odd moment, such
//!   as a console stream or a `tracing` subscriber, cannot come back in.
//! - Host code that C# calls is run under `catch_unwind`, and its panic is resumed where the host called C#.
//! - C#'s memory is lent to the host only while the runtime stays busy, and the host's to C# only for the length of a call or
//!   a scope.

mod assembly;
mod attachments;
mod bindings;
mod class;
mod console;
#[cfg(feature = "serde")]
mod data;
mod delegate;
mod exception;
mod field;
mod folders;
mod function;
mod host_object;
mod interrupt;
mod layouts;
mod listing;
mod lists;
mod loans;
mod object;
mod overloads;
mod parameters;
mod pauses;
mod plain;
mod program;
mod registers;
mod scope;
pub(crate) mod state;
mod task;
mod values;
mod watchdog;

pub use self::assembly::Assembly;
pub use self::bindings::{Borrowing, HostError};
pub use self::class::Class;
pub use self::console::Capture;
pub use self::delegate::Delegate;
pub use self::exception::Exception;
pub use self::field::{Field, StaticField};
pub use self::folders::FolderAccess;
pub use self::function::{Function, Method};
pub use self::host_object::HostObject;
pub use self::interrupt::InterruptHandle;
pub use self::lists::{Arguments, Parameters, Return, Signature};
pub use self::object::Object;
pub use self::pauses::Pauses;
pub use self::plain::Plain;
pub(crate) use self::registers::with_registers;
pub use self::scope::Scope;
pub use self::task::{Task, TaskSource};
pub use self::values::{Argument, Value};

/// What the code that `#[derive(Plain)]` writes has to name.
pub mod for_derive {
    pub use super::parameters::{ByValue, Parameter};
    pub use super::plain::{Member, PlainField, Shape};
}
