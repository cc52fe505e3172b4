//! Remembers what each row of a table was made into, or why that failed, so that the allowance pays for it only once.

use hashbrown::HashMap;
use interp_bytecode::IdMap;

use crate::error::{Error, Result};

/// Its pages have room for rows that are never asked for, so a record should be a pointer.
pub struct Made<Record> {
    records: IdMap<Record>,
    failures: HashMap<u32, Error>,
}

impl<Record> Default for Made<Record> {
    fn default() -> Self {
        Self { records: IdMap::default(), failures: HashMap::new() }
    }
}

impl<Record> Made<Record> {
    #[inline]
    pub fn get(&self, row: u32) -> Option<Result<&Record>> {
        self.records.get(row).map(Ok).or_else(|| self.failures.get(&row).map(|&error| Err(error)))
    }

    /// The row must exist.
    pub fn insert(&mut self, row: u32, made: Result<Record>) -> Result<&Record> {
        match made {
            Ok(record) => Ok(self.records.slot(row).insert(record)),
            Err(error) => {
                self.failures.insert(row, error);
                Err(error)
            }
        }
    }

    pub fn get_or_make(&mut self, row: u32, make: impl FnOnce() -> Result<Record>) -> Result<&Record> {
        if self.get(row).is_none() {
            return self.insert(row, make());
        }
        self.get(row).expect("it has just been found")
    }
}
