//! The Rust API behind [`Vm`](crate::Vm).
//!
//! Three rules keep every sequence of safe calls sound:
//!
//! - A handle holds its runtime weakly, and looks at nothing in it until it holds it strongly.
//! - Whatever touches the runtime passes [`state::State::exclusively`], so host code that runs at an odd moment, such
//!   as a console stream or a `tracing` subscriber, cannot come back in.
//! - Host code that C# calls is run under `catch_unwind`, and its panic is resumed where the host called C#.

mod assembly;
mod bindings;
mod class;
mod console;
mod exception;
mod function;
mod interrupt;
mod lists;
mod object;
mod overloads;
mod pauses;
mod program;
pub(crate) mod state;
mod values;
mod watchdog;

pub use self::assembly::Assembly;
pub use self::bindings::HostError;
pub use self::class::Class;
pub use self::console::Capture;
pub use self::exception::Exception;
pub use self::function::{Function, Method};
pub use self::interrupt::InterruptHandle;
pub use self::lists::{Arguments, Parameters, Return};
pub use self::object::Object;
pub use self::pauses::Pauses;
pub(crate) use self::values::MAX_VALUE_WORDS;
pub use self::values::{Argument, Value};
