//! What each [`Key`] of one compile stands for. It never leaves the program's thread.

use std::hash::Hash;
use std::ops::Index;

use hashbrown::HashMap;
use interp_runtime::Symbol;
use interp_runtime::world::{Class, Field, Method};

use super::{Key, SymbolRef};

/// Most compiles name no more than this many of each kind.
const USUAL_COUNT: usize = 20;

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

    /// In the order of their keys.
    pub fn symbol_values(&self) -> impl Iterator<Item = u64> {
        self.symbols.items().iter().map(|&(_, value)| value)
    }

    pub fn symbol(&self, symbol: SymbolRef) -> Symbol {
        self.symbol_with_value(symbol.key).0
    }
}

/// Gives out keys in order, from zero.
pub struct Keyed<T> {
    items: Vec<T>,
    /// Empty while the items are few, and are searched instead.
    keys: HashMap<T, Key<T>>,
}

impl<T> Default for Keyed<T> {
    fn default() -> Self {
        Self { items: Vec::with_capacity(USUAL_COUNT), keys: HashMap::new() }
    }
}

impl<T: Copy + Eq + Hash> Keyed<T> {
    #[inline]
    pub fn key_of(&mut self, item: T) -> Key<T> {
        self.known_key_of(item).unwrap_or_else(|| self.add(item))
    }

    fn add(&mut self, item: T) -> Key<T> {
        self.items.push(item);
        if self.items.len() > USUAL_COUNT {
            let unlisted = self.items.iter().enumerate().skip(self.keys.len());
            self.keys.extend(unlisted.map(|(index, &item)| (item, Key::new(index as u32))));
        }
        Key::new(self.items.len() as u32 - 1)
    }

    #[inline]
    pub fn known_key_of(&self, item: T) -> Option<Key<T>> {
        if self.items.len() > USUAL_COUNT {
            return self.keys.get(&item).copied();
        }
        self.items.iter().rposition(|&known| known == item).map(|index| Key::new(index as u32))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_keeps_its_key_once_there_are_too_many_to_search() {
        let mut keyed = Keyed::default();
        for newest in 0..2 * USUAL_COUNT {
            assert_eq!(keyed.known_key_of(newest), None);
            (0..=newest).rev().for_each(|item| assert_eq!(keyed.key_of(item).index(), item));
        }
    }
}
