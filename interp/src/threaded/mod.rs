//! The threaded interpreter.
//!
//! Linking turns a method's ops into instructions, each a handler's address followed by its operands. A handler does
//! its work and jumps to the next one. Calls between interpreted methods push a frame on the interpreter's own stack,
//! and never recurse in Rust.
//!
//! It knows nothing of the machine that runs it, apart from the [`Supervisor`] trait.

mod accumulator;
mod dispatch;
mod frame;
mod fusion;
mod handlers;
mod link;
mod select;
mod specialize;
mod supervisor;

pub(crate) use self::dispatch::{Ip, Next, Threaded, run};
pub(crate) use self::frame::{Frame, Header, Slot};
pub(crate) use self::handlers::shared::{FINISH, Service};
pub(crate) use self::link::Linked;
pub(crate) use self::supervisor::{Supervision, Supervisor};
