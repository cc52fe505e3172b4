//! Bounds the work that a file can cause, since many rows may point at one long name, signature or body.

use std::cell::Cell;

use crate::error::{CilError, Result};

/// Bytes read and instructions made, for each byte of the file.
const PER_BYTE: usize = 64;
const BASE: usize = 4 << 20;

pub struct Allowance(Cell<usize>);

impl Allowance {
    pub fn new(file_size: usize) -> Self {
        Self(Cell::new(BASE + file_size * PER_BYTE))
    }

    #[inline]
    pub fn spend(&self, units: usize) -> Result<()> {
        let left = self.0.get().checked_sub(units);
        self.0.set(left.ok_or(&CilError::Limit { what: "it expands to over 64 times its size" })?);
        Ok(())
    }
}
