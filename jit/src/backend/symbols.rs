//! The one table through which every address and per-run offset enters machine code and its sites.

use std::ops::Index;

use hashbrown::HashMap;
use interp_runtime::Symbol;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SymbolId(pub u32);

/// Each symbol with its value in this run, in order of first use.
#[derive(Default)]
pub struct SymbolTable {
    entries: Vec<(Symbol, u64)>,
    ids: HashMap<(Symbol, u64), SymbolId>,
}

impl SymbolTable {
    pub fn add(&mut self, symbol: Symbol, value: u64) -> SymbolId {
        *self.ids.entry((symbol, value)).or_insert_with(|| {
            self.entries.push((symbol, value));
            SymbolId(self.entries.len() as u32 - 1)
        })
    }

    pub fn into_entries(self) -> Vec<(Symbol, u64)> {
        self.entries
    }
}

impl Index<SymbolId> for SymbolTable {
    type Output = (Symbol, u64);

    fn index(&self, id: SymbolId) -> &(Symbol, u64) {
        &self.entries[id.0 as usize]
    }
}

/// The number at this offset of the code is a symbol's value, plus a constant.
#[derive(Clone, Copy)]
pub struct Relocation {
    pub offset: u32,
    pub symbol: SymbolId,
    /// It takes eight bytes, and not four.
    pub is_wide: bool,
}

impl Relocation {
    /// Adds to the number, with wraparound. None if it does not lie within the bytes.
    pub fn adjust(self, bytes: &mut [u8], change: u64) -> Option<()> {
        let size = if self.is_wide { 8 } else { 4 };
        let (field, mut number) = (bytes.get_mut(self.offset as usize..)?.get_mut(..size)?, [0; 8]);
        number[..size].copy_from_slice(field);
        field.copy_from_slice(&u64::from_le_bytes(number).wrapping_add(change).to_le_bytes()[..size]);
        Some(())
    }
}
