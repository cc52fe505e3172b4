//! What each [`Key`] of one compile stands for. It never leaves the program's thread.

use std::hash::Hash;
use std::ops::Index;

use hashbrown::HashMap;
use interp_runtime::Symbol;
use interp_runtime::world::{Class, Field, Method};

use super::{Key, SymbolRef};

/// Most compiles name no more than this many of each kind.
const USUAL_COUNT: usize = 28;

#[derive(Default)]
pub struct Legend {
    pub classes: Keyed<Class>,
    pub methods: Keyed<Method>,
    pub fields: Keyed<Field>,
    /// Each with its value in this run, which is all that tells two objects of one class apart.
    symbols: Keyed<(Symbol, u64)>,
}

impl Legend {
    pub fn refer_to(&mut self, symbol: Symbol, value: u64) -> SymbolRef {
        SymbolRef { key: Key::new(self.symbols.key_of((symbol, value)).0), is_address: symbol.is_address() }
    }

    pub fn symbol_with_value(&self, key: Key<Symbol>) -> (Symbol, u64) {
        self.symbols[Key::new(key.0)]
    }

    pub fn symbols(&self) -> impl Iterator<Item = (Key<Symbol>, Symbol)> {
        (0..).map(Key::new).zip(self.symbols.items().iter().map(|&(symbol, _)| symbol))
    }

    pub fn symbol(&self, symbol: SymbolRef) -> Symbol {
        self.symbol_with_value(symbol.key).0
    }
}

/// Gives out keys in order, from zero.
pub struct Keyed<T> {
    items: Vec<T>,
    keys: HashMap<T, Key<T>>,
}

impl<T> Default for Keyed<T> {
    fn default() -> Self {
        Self { items: Vec::with_capacity(USUAL_COUNT), keys: HashMap::with_capacity(USUAL_COUNT) }
    }
}

impl<T: Copy + Eq + Hash> Keyed<T> {
    pub fn key_of(&mut self, item: T) -> Key<T> {
        *self.keys.entry(item).or_insert_with(|| {
            self.items.push(item);
            Key::new(self.items.len() as u32 - 1)
        })
    }

    pub fn known_key_of(&self, item: T) -> Option<Key<T>> {
        self.keys.get(&item).copied()
    }

    /// In the order of their keys.
    pub fn items(&self) -> &[T] {
        &self.items
    }
}

impl<T> Index<Key<T>> for Keyed<T> {
    type Output = T;

    fn index(&self, key: Key<T>) -> &T {
        &self.items[key.index()]
    }
}
