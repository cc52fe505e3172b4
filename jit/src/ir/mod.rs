//! The compiler's SSA form.
//!
//! Every instruction is a [`Value`], and stays in its block: nothing floats but constants. So a load is safe because
//! the guards that protect it come first. A block with several successors is their only predecessor, and only a jump
//! passes arguments, so there are no critical edges.
//!
//! A [`Graph`] holds nothing of the runtime's. It names classes, methods, fields and symbols by [`Key`]s, and only the
//! [`Legend`], which stays with the builder's caller, says what those stand for. So a graph can go to another thread.

mod arena;
mod cfg;
mod effects;
mod fold;
mod graph;
mod keys;
mod legend;
mod operator;
mod print;
mod state;
mod vectors;
mod verify;

pub use self::arena::Arena;
pub use self::cfg::{Cfg, Loop};
pub use self::effects::Effects;
pub use self::fold::{Comparison, Folded, negate, swap};
pub use self::graph::{Args, Block, ClassFacts, Graph, Origin, Value, ValueFacts};
pub use self::keys::{Key, SymbolRef};
pub use self::legend::Legend;
pub use self::operator::{
    Allocation, BlockCopy, LocalSlot, Lookup, MemoryAccess, MemoryClass, Operator, StructArgument, VectorAccess,
};
pub use self::state::{Exit, FrameState, Reason, Removed};
pub use self::vectors::parts_of_kind;
