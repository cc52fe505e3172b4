//! The threaded interpreter.
//!
//! Linking turns a method's ops into instructions, each a handler's address followed by its operands. A handler does
//! its work and jumps to the next one. Calls between interpreted methods push a frame on the interpreter's own stack,
//! and never recurse in Rust.

mod accumulator;
mod dispatch;
mod frame;
mod fusion;
mod handlers;
mod link;
mod select;

pub(crate) use self::dispatch::{Ip, Next, run};
pub(crate) use self::frame::{Frame, Header, Slot};
pub(crate) use self::handlers::shared;
pub(crate) use self::link::Linked;
