//! Internal to `interp`: compiles hot methods to x86-64, and takes them back to the interpreter when a guess fails.
//!
//! ```text
//! lowered code + profile --build--> ir --passes--> ir --backend--> bytes + exit sites --> code
//! ```
//! `build` looks at the runtime. `ir`, `passes` and `backend` cannot: they know its things only by keys. `code` owns what
//! is installed, and everything that happens when it is left.

mod backend;
mod build;
mod code;
mod compiler;
pub mod events;
mod frontier;
mod helper;
mod ir;
mod mentions;
mod packed_sites;
mod passes;
mod saved;
mod settings;
mod sketch;

use std::time::Instant;

use interp_profiler::Effort;
use interp_runtime::code::Pc;
use interp_runtime::world::Method;

pub use self::code::{Answer, CompiledFrame, Jit, Outcome, Pacing, Precompiled};
pub use self::saved::{Precompiler, section_name};
pub use self::settings::{Debugging, Optimization, Settings, matches};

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

/// What is to be compiled, and how.
#[derive(Clone, Copy)]
struct Request {
    method: Method,
    start: Start,
    stage: Stage,
    effort: Effort,
    /// If the graph is not built by then, the compile fails.
    give_up_at: Option<Instant>,
}

impl Request {
    fn full(method: Method, start: Start, stage: Stage) -> Self {
        Self { method, start, stage, effort: Effort::Full, give_up_at: None }
    }
}

/// When code is compiled, which decides what it may take for granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// Once this run has made it hot.
    Live,
    /// At its first call, since a training run made it hot.
    Early,
    /// When the program is built, with a profile or with none.
    Profiled,
    Unprofiled,
}

impl Stage {
    fn is_saved(self) -> bool {
        matches!(self, Self::Profiled | Self::Unprofiled)
    }
}
