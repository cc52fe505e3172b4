//! Internal to `interp`: a generational, mostly-moving heap, for threads that take turns.
//!
//! `memory` reads and writes raw memory, `space` decides where objects live, `collector` finds the live ones, and
//! `policy` says when, and `pacer` how much at a time. `docs/heap.md`
//! gives the structure and the invariants.

mod collector;
mod ephemeron;
mod finalizers;
mod heap;
mod memory;
mod mutator;
mod pacer;
mod policy;
mod report;
mod space;
mod weak;

pub use heap::{Backoff, Collection, Config, Heap, Lap, OutOfMemory, Statistics};
pub use memory::allowance::{Allowance, shares};
pub use memory::cards::{CARD_COUNT, CARD_SHIFT};
pub use memory::object::{MIN_OBJECT_SIZE, Object, ObjectLayout};
pub use memory::region::Region;
pub use memory::stack::{clear_unused_native_stack, with_native_stack};
pub use mutator::{AllocationBuffer, MAX_INLINE_SIZE, Mutator, Roots};
pub use report::{Report, Sizes};
pub use weak::Weakness;

/// Tells builds apart, for saved machine code.
pub const SOURCE_HASH: &str = env!("SOURCE_HASH");
