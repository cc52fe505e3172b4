//! Internal to `interp`: compiles hot methods to x86-64, and takes them back to the interpreter when a guess fails.
//!
//! ```text
//! lowered code + profile --build--> ir --passes--> ir --backend--> bytes + exit sites --> code
//! ```
//! Only `build` looks at the runtime. `code` owns what is installed, and everything that happens when it is left.

mod backend;
mod build;
mod code;
mod compiler;
mod events;
mod ir;
mod passes;
mod settings;

use interp_runtime::code::Pc;

pub use self::code::{CompiledFrame, Jit, Outcome};
pub use self::settings::{Debugging, Optimization, Settings};

/// Where compiled code takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    Call,
    /// At this op, from an interpreted frame: on-stack replacement.
    Loop(Pc),
}

impl Start {
    fn pc(self) -> Pc {
        if let Self::Loop(pc) = self { pc } else { 0 }
    }
}
