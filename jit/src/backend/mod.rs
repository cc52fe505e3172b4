//! From optimized SSA to position-independent x86-64-v3. Nothing here asks the runtime anything.

pub mod abi;
mod allocate;
mod emit;
mod encoder;
mod jumps;
mod layout;
mod listing;
mod select;
mod sites;
mod spills;
pub mod stubs;
mod symbols;

use std::cell::LazyCell;

use interp_runtime::Symbol;

pub use self::sites::{Location, Recipe, Site, Storage};
pub use self::symbols::{Relocation, SymbolId};
use crate::ir::{Cfg, Graph, LocalSlot, Origin};

/// What the back end needs to know of the method.
#[derive(Clone, Copy)]
pub struct Target {
    pub is_loop_entry: bool,
    /// An interpreted frame keeps its block of locals, and the top to restore, after this many registers.
    pub register_count: u32,
    pub has_locals_block: bool,
    pub locals_size: u32,
    pub inlined_locals_size: u32,
}

/// An address that a frame keeps: the word at this offset from the stack pointer, plus this much.
pub type Saved = (i32, u32);

/// A compiled frame, upward from the stack pointer: addresses on the stack of locals, spill slots, the return address.
#[derive(Clone, Copy)]
pub struct FrameLayout {
    /// Without the return address.
    pub size: u32,
    /// The code has taken its room on the stack of locals. If not, all its locals are in registers.
    pub reserves_locals: bool,
    pub target: Target,
}

impl FrameLayout {
    /// The top of the stack of locals once this frame has gone.
    pub const LOCALS_TOP_AFTER: Saved = (0, 0);

    pub fn own_locals(self) -> Saved {
        if self.target.is_loop_entry { (8, 0) } else { (0, 0) }
    }

    pub fn inlined_locals(self) -> Saved {
        if self.target.is_loop_entry { (16, 0) } else { (0, self.target.locals_size) }
    }

    pub fn local(self, slot: LocalSlot) -> Saved {
        let (word, start) = if slot.is_inlined { self.inlined_locals() } else { self.own_locals() };
        (word, start + slot.offset)
    }

    fn spill_offset(self, slot: usize) -> i32 {
        let saved_words = if self.reserves_locals { 1 + 2 * usize::from(self.target.is_loop_entry) } else { 0 };
        8 * (saved_words + slot) as i32
    }
}

/// In order of offset. Those of saved code are read when the first is needed.
pub type Sites = LazyCell<Vec<Site>, Box<dyn FnOnce() -> Vec<Site>>>;

pub struct MachineCode {
    /// Instructions, then their constants and jump tables.
    pub bytes: Vec<u8>,
    pub instructions_size: usize,
    pub frame: FrameLayout,
    pub sites: Sites,
    /// What each [`SymbolId`] in the relocations and sites stands for, and its value.
    pub symbols: Vec<(Symbol, u64)>,
    /// In order of offset.
    pub relocations: Vec<Relocation>,
    /// The offsets at which the origin changes, if the graph has origins.
    pub origins: Vec<(u32, Origin)>,
}

pub fn generate(graph: &Graph, target: Target) -> Result<MachineCode, String> {
    let cfg = Cfg::with_compact_loops(graph);
    let function = select::select(graph, &cfg, target);
    let mut allocation = allocate::allocate(&function)?;
    let steps = spills::steps(&function, &mut allocation);
    emit::emit(function, &allocation, &steps, &layout::order(graph, &cfg), target)
}
