//! What the keys in a method's machine code and sites stand for, once the rest of its legend has gone.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use interp_runtime::Symbol;
use interp_runtime::world::{Class, Method};

use crate::backend::{Captions, MachineCode, SiteTable};
use crate::ir::{Key, Legend, Reason};

/// The sites of saved code are read when the first is needed.
pub type LazySites = LazyCell<SiteTable, Box<dyn FnOnce() -> SiteTable>>;

#[derive(Default)]
pub struct Mentions {
    /// Each with its value in this run.
    pub symbols: BTreeMap<Key<Symbol>, (Symbol, u64)>,
    pub methods: BTreeMap<Key<Method>, Method>,
    pub classes: BTreeMap<Key<Class>, Class>,
}

impl Mentions {
    pub fn of(code: &MachineCode, sites: &SiteTable, legend: &Legend) -> Self {
        let mut mentions = Self::default();
        for key in code.relocations.iter().map(|relocation| relocation.symbol).chain(sites.symbols()) {
            mentions.symbols.insert(key, legend.symbol_with_value(key));
        }
        for frame in &sites.frames {
            mentions.methods.insert(frame.method, legend.methods[frame.method]);
        }
        for site in &sites.sites {
            if let Reason::InvalidCast(key) = site.reason {
                mentions.classes.insert(key, legend.classes[key]);
            }
        }
        mentions
    }

    pub fn value_of(&self, symbol: Key<Symbol>) -> u64 {
        self.symbols[&symbol].1
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.symbols.values().map(|&(symbol, _)| symbol)
    }
}

impl Captions for Mentions {
    fn symbol(&self, key: Key<Symbol>) -> String {
        self.symbols[&key].0.to_string()
    }

    fn method(&self, key: Key<Method>) -> String {
        self.methods[&key].to_string()
    }
}
