//! The compiler's SSA form.
//!
//! Every instruction is a [`Value`], and stays in its block: nothing floats but constants. So a load is safe because
//! the guards that protect it come first. A block with several successors is their only predecessor, and only a jump
//! passes arguments, so there are no critical edges.

mod cfg;
mod fold;
mod graph;
mod op;
mod print;
mod state;
mod verify;

pub use interp_runtime::Symbol;

pub use self::cfg::{Cfg, Loop};
pub use self::fold::{Folded, negate, swap};
pub use self::graph::{Args, Block, Graph, Origin, Type, Value};
pub use self::op::{Allocation, LocalSlot, Memory, Op};
pub use self::state::{Exit, FrameState, Reason, Removed};
