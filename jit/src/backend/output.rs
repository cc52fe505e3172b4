//! Machine code, as the back end gives it.

use interp_runtime::Symbol;
use interp_runtime::world::Method;

use super::FrameLayout;
use crate::ir::{Key, Origin};

#[derive(Clone)]
pub struct MachineCode {
    /// Instructions, then their constants and jump tables.
    pub bytes: Vec<u8>,
    pub instructions_size: usize,
    pub frame: FrameLayout,
    /// In order of offset. Every address and per-run offset enters the code through one of these.
    pub relocations: Vec<Relocation>,
    /// The offsets at which the origin changes, if the graph has origins.
    pub origins: Vec<(u32, Origin)>,
}

/// The number at this offset of the code needs a symbol's value added to it.
#[derive(Clone, Copy)]
pub struct Relocation {
    pub offset: u32,
    pub symbol: Key<Symbol>,
    /// It takes eight bytes, and not four.
    pub is_wide: bool,
}

impl MachineCode {
    /// Adds to each relocation's number, with wraparound.
    pub fn relocate(&mut self, value_of: impl Fn(Key<Symbol>) -> u64) {
        for &Relocation { offset, symbol, is_wide } in &self.relocations {
            let size = if is_wide { 8 } else { 4 };
            let (field, mut number) = (&mut self.bytes[offset as usize..][..size], [0; 8]);
            number[..size].copy_from_slice(field);
            field.copy_from_slice(&u64::from_le_bytes(number).wrapping_add(value_of(symbol)).to_le_bytes()[..size]);
        }
    }
}

/// Gives a listing the names that the back end does not know.
pub trait Captions {
    fn symbol(&self, key: Key<Symbol>) -> String;
    fn method(&self, key: Key<Method>) -> String;
}
