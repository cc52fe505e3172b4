//! A cursor over one record, which knows the bounds that the record's indices must keep to.

use super::{Codec, Directory, FormatError, Result, Table};

pub(crate) struct Decoder<'a> {
    /// What is left of the record.
    pub(super) rest: &'a [u8],
    /// The file offset of the record's end.
    end: usize,
    directory: &'a Directory,
    pub(super) body: BodyBounds,
}

/// The sizes of the body being decoded.
#[derive(Default)]
pub(super) struct BodyBounds {
    pub registers: u32,
    pub locals: u32,
    pub instructions: u32,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(record: &'a [u8], end: usize, directory: &'a Directory) -> Self {
        Self { rest: record, end, directory, body: BodyBounds::default() }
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
    pub(super) fn read_last<T: Codec>(&mut self) -> Result<T> {
        let value = self.read()?;
        if self.rest.is_empty() { Ok(value) } else { Err(self.malformed("record (bytes left over)")) }
    }

    #[inline]
    pub(crate) fn varint(&mut self) -> Result<u64> {
        match *self.rest {
            [byte @ ..0x80, ref rest @ ..] => {
                self.rest = rest;
                Ok(byte.into())
            }
            _ => self.long_varint(),
        }
    }

    /// The first byte, if there is one, says that more follow.
    fn long_varint(&mut self) -> Result<u64> {
        // Nearly every index is of one of these two lengths.
        let (value, rest) = match *self.rest {
            [low, high @ ..0x80, ref rest @ ..] => (u64::from(low & 0x7f) | u64::from(high) << 7, rest),
            [low, middle, high @ ..0x80, ref rest @ ..] => {
                (u64::from(low & 0x7f) | u64::from(middle & 0x7f) << 7 | u64::from(high) << 14, rest)
            }
            _ => return self.any_varint(),
        };
        self.rest = rest;
        Ok(value)
    }

    #[cold]
    fn any_varint(&mut self) -> Result<u64> {
        let mut value = 0;
        for (shift, (index, &byte)) in (0..u64::BITS).step_by(7).zip(self.rest.iter().enumerate()) {
            let bits = u64::from(byte & 0x7f);
            if bits.leading_zeros() < shift {
                return Err(self.malformed("number (too large)"));
            }
            value |= bits << shift;
            if byte < 0x80 {
                self.rest = &self.rest[index + 1..];
                return Ok(value);
            }
        }
        Err(self.malformed("number (no last byte)"))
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

#[cfg(test)]
mod tests {
    use super::*;

    /// The number, and how many bytes it leaves.
    fn varint(bytes: &[u8]) -> Option<(u64, usize)> {
        let directory = Directory::default();
        let mut decoder = Decoder::new(bytes, bytes.len(), &directory);
        decoder.varint().ok().map(|value| (value, decoder.unread()))
    }

    #[test]
    fn numbers_of_every_length_are_read_to_their_last_byte() {
        for more in 0..9 {
            let largest = [vec![0xff; more], vec![0x7f, 0x01]].concat();
            let smallest = [vec![0x80; more], vec![0x01, 0x81]].concat();
            assert_eq!(varint(&largest), Some(((1 << (7 * more + 7)) - 1, 1)));
            assert_eq!(varint(&smallest), Some((1 << (7 * more), 1)));
            assert_eq!(varint(&largest[..more]), None);
        }
    }
}
