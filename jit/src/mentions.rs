//! What the keys in a method's machine code and sites stand for, once the rest of its legend has gone.

use std::ops::Index;

use interp_runtime::Symbol;
use interp_runtime::world::{Class, Method};

use crate::backend::{Captions, MachineCode, SiteTable};
use crate::ir::{Key, Legend, Reason};

/// The keys that a method's code and sites hold, sorted and distinct. Finding them needs no runtime.
pub struct MentionedKeys {
    symbols: Vec<Key<Symbol>>,
    /// Those of the symbols that no site names.
    only_in_code: Vec<Key<Symbol>>,
    methods: Vec<Key<Method>>,
    classes: Vec<Key<Class>>,
}

impl MentionedKeys {
    pub fn of(code: &MachineCode, sites: &SiteTable) -> Self {
        let classes = sites.sites.iter().filter_map(|site| match site.reason {
            Reason::InvalidCast(class) => Some(class),
            _ => None,
        });
        let (in_code, in_sites) = (code.relocations.iter().map(|it| it.symbol), distinct(sites.symbols()));
        let only_in_code = distinct(in_code.filter(|key| in_sites.binary_search(key).is_err()));
        Self {
            symbols: distinct(in_sites.into_iter().chain(only_in_code.iter().copied())),
            only_in_code,
            methods: distinct(sites.frames.iter().map(|frame| frame.method)),
            classes: distinct(classes),
        }
    }
}

fn distinct<T>(keys: impl Iterator<Item = Key<T>>) -> Vec<Key<T>> {
    let mut keys: Vec<_> = keys.collect();
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// A sorted list, since there is one for all the life of each compiled method, and most are short.
pub struct KeyMap<T, V>(Vec<(Key<T>, V)>);

impl<T, V> Default for KeyMap<T, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, V: Copy> KeyMap<T, V> {
    fn of_sorted(keys: &[Key<T>], value_of: impl Fn(Key<T>) -> V) -> Self {
        Self(keys.iter().map(|&key| (key, value_of(key))).collect())
    }

    fn search(&self, key: Key<T>) -> Result<usize, usize> {
        self.0.binary_search_by_key(&key, |&(other, _)| other)
    }

    pub fn insert(&mut self, key: Key<T>, value: V) {
        match self.search(key) {
            Ok(index) => self.0[index].1 = value,
            Err(index) => self.0.insert(index, (key, value)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key<T>, V)> {
        self.0.iter().copied()
    }

    pub fn values(&self) -> impl Iterator<Item = V> {
        self.iter().map(|(_, value)| value)
    }
}

impl<T, V: Copy> Index<&Key<T>> for KeyMap<T, V> {
    type Output = V;

    fn index(&self, &key: &Key<T>) -> &V {
        &self.0[self.search(key).expect("the code mentions this key")].1
    }
}

#[derive(Default)]
pub struct Mentions {
    /// Each with its value in this run.
    pub symbols: KeyMap<Symbol, (Symbol, u64)>,
    pub methods: KeyMap<Method, Method>,
    pub classes: KeyMap<Class, Class>,
    only_in_code: Vec<Key<Symbol>>,
}

impl Mentions {
    pub fn of(keys: MentionedKeys, legend: &Legend) -> Self {
        Self {
            symbols: KeyMap::of_sorted(&keys.symbols, |key| legend.symbol_with_value(key)),
            methods: KeyMap::of_sorted(&keys.methods, |key| legend.methods[key]),
            classes: KeyMap::of_sorted(&keys.classes, |key| legend.classes[key]),
            only_in_code: keys.only_in_code,
        }
    }

    /// Keeps only what is needed to look at the code's frames.
    pub fn forget_relocations(&mut self) {
        let only_in_code = std::mem::take(&mut self.only_in_code);
        self.symbols.0.retain(|(key, _)| only_in_code.binary_search(key).is_err());
        self.symbols.0 = self.symbols.0.to_vec();
    }

    pub fn value_of(&self, symbol: Key<Symbol>) -> u64 {
        self.symbols[&symbol].1
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.symbols.values().map(|(symbol, _)| symbol)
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
