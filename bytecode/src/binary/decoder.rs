//! A cursor over one record, which knows the bounds that the record's indices must keep to.

use super::{Codec, Directory, FormatError, Result, Table};
use crate::operands::Bounds;
use crate::varint::{self, VarintError};

pub(crate) struct Decoder<'a> {
    /// What is left of the record.
    pub(super) rest: &'a [u8],
    /// The file offset of the record's end.
    end: usize,
    directory: &'a Directory,
    /// Those of the body being decoded.
    pub(super) body: Bounds,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(record: &'a [u8], end: usize, directory: &'a Directory) -> Self {
        Self { rest: record, end, directory, body: Bounds::default() }
    }

    #[cold]
    pub(crate) fn malformed(&self, what: &'static str) -> FormatError {
        FormatError::Malformed { what, offset: self.end - self.rest.len() }
    }

    #[inline]
    pub(crate) fn read<T: Codec>(&mut self) -> Result<T> {
        T::decode(self)
    }

    pub(super) fn unread(&self) -> usize {
        self.rest.len()
    }

    /// Reads a field that files of an earlier version lack.
    #[inline]
    pub(super) fn read_since<T: Codec + Default>(&mut self, version: u32) -> Result<T> {
        if self.directory.version >= version { self.read() } else { Ok(T::default()) }
    }

    /// Reads a value that must fill the rest of the record.
    #[inline]
    pub(super) fn read_last<T: Codec>(&mut self) -> Result<T> {
        let value = self.read()?;
        if self.rest.is_empty() { Ok(value) } else { Err(self.malformed("record (bytes left over)")) }
    }

    #[inline]
    pub(crate) fn varint(&mut self) -> Result<u64> {
        varint::read(&mut self.rest).map_err(|error| match error {
            VarintError::TooLarge => self.malformed("number (too large)"),
            VarintError::NoLastByte => self.malformed("number (no last byte)"),
        })
    }

    #[inline]
    pub(super) fn below(&mut self, limit: u32, what: &'static str) -> Result<u32> {
        let value = self.varint()?;
        if value < limit.into() { Ok(value as u32) } else { Err(self.malformed(what)) }
    }

    #[inline]
    pub(super) fn index(&mut self, table: Table) -> Result<u32> {
        self.below(self.directory.tables[table as usize].count, table.index_name())
    }

    /// Reads a list's length. Each item takes at least a byte, which bounds what is allocated for them.
    #[inline]
    pub(super) fn count(&mut self) -> Result<u32> {
        self.below(self.rest.len() as u32, "count (more than the record holds)")
    }

    pub(super) fn items<T: Codec>(&mut self, count: u32) -> Result<Vec<T>> {
        let mut items = Vec::with_capacity(count as usize);
        for _ in 0..count {
            items.push(self.read()?);
        }
        Ok(items)
    }
}
