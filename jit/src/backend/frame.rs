//! What a compiled frame holds, and where.

use crate::ir::LocalSlot;

/// The method's needs on the stack of locals.
#[derive(Clone, Copy)]
pub struct Locals {
    /// The code takes over an interpreted frame, and its locals with it.
    pub is_loop_entry: bool,
    /// An interpreted frame keeps its block of locals, and the top to restore, after this many registers.
    pub register_count: u32,
    pub has_block: bool,
    pub size: u32,
    pub inlined_size: u32,
}

/// An address that a frame keeps: the word at an offset from the stack pointer, plus a constant.
#[derive(Clone, Copy, Debug)]
pub struct KeptAddress {
    pub word: i32,
    pub addend: u32,
}

/// A compiled frame, upward from the stack pointer: addresses on the stack of locals, spill slots, the return address.
#[derive(Clone, Copy)]
pub struct FrameLayout {
    /// Without the return address.
    pub size: u32,
    /// The code has taken its room on the stack of locals. If not, all its locals are in registers.
    pub reserves_locals: bool,
    pub locals: Locals,
}

impl FrameLayout {
    /// The top of the stack of locals once this frame has gone.
    pub const LOCALS_TOP_AFTER: KeptAddress = KeptAddress { word: 0, addend: 0 };

    pub fn own_locals(self) -> KeptAddress {
        if self.locals.is_loop_entry { KeptAddress { word: 8, addend: 0 } } else { Self::LOCALS_TOP_AFTER }
    }

    pub fn inlined_locals(self) -> KeptAddress {
        if self.locals.is_loop_entry {
            KeptAddress { word: 16, addend: 0 }
        } else {
            KeptAddress { addend: self.locals.size, ..self.own_locals() }
        }
    }

    pub fn local(self, slot: LocalSlot) -> KeptAddress {
        let block = if slot.is_inlined { self.inlined_locals() } else { self.own_locals() };
        KeptAddress { addend: block.addend + slot.offset, ..block }
    }

    pub(super) fn spill_offset(self, word: u32) -> i32 {
        let kept_words = match (self.reserves_locals, self.locals.is_loop_entry) {
            (false, _) => 0,
            (true, false) => 1,
            (true, true) => 3,
        };
        8 * (kept_words + word) as i32
    }
}
