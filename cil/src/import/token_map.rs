//! Remembers what tokens stand for.

use interp_bytecode::IdMap;

use crate::metadata::Token;

/// One map for each table, by its number.
pub(super) struct TokenMap<T>(Vec<IdMap<T>>);

impl<T> TokenMap<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    #[inline]
    pub fn get(&self, token: Token) -> Option<&T> {
        self.0.get(token.table_number())?.get(token.row())
    }

    /// The token's row must exist.
    pub fn insert(&mut self, token: Token, value: T) {
        let table = token.table_number();
        if table >= self.0.len() {
            self.0.resize_with(table + 1, IdMap::default);
        }
        self.0[table].insert(token.row(), value);
    }
}
