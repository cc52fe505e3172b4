//! Reads little-endian and compressed numbers from a slice, with bounds checks.

use crate::error::{Error, Result};

#[derive(Clone)]
pub struct Cursor<'a> {
    rest: &'a [u8],
    /// Names the structure being read.
    error: Error,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], error: Error) -> Self {
        Self { rest: bytes, error }
    }

    pub fn at(bytes: &'a [u8], offset: usize, error: Error) -> Result<Self> {
        Ok(Self::new(bytes.get(offset..).ok_or(error)?, error))
    }

    pub fn error(&self) -> Error {
        self.error
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..count).ok_or(self.error())
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(self.error())?;
        self.rest = rest;
        Ok(*bytes)
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u64(&mut self) -> Result<u64> {
        self.array().map(u64::from_le_bytes)
    }

    /// ECMA-335 II.23.2: the leading bits of the first byte give the length. Returns the value and its width in bits.
    fn compressed_bits(&mut self) -> Result<(u32, u32)> {
        match self.u8()? {
            first @ 0..0x80 => Ok((first.into(), 7)),
            first @ 0x80..0xc0 => Ok((u32::from_be_bytes([0, 0, first & 0x3f, self.u8()?]), 14)),
            first @ 0xc0..0xe0 => Ok((u32::from_be_bytes([first & 0x1f, self.u8()?, self.u8()?, self.u8()?]), 29)),
            _ => Err(self.error()),
        }
    }

    #[inline]
    pub fn compressed(&mut self) -> Result<u32> {
        let (value, rest) = match *self.rest {
            [first @ 0..0x80, ref rest @ ..] => (first.into(), rest),
            [first @ 0x80..0xc0, second, ref rest @ ..] => (u16::from_be_bytes([first & 0x3f, second]).into(), rest),
            _ => return Ok(self.compressed_bits()?.0),
        };
        self.rest = rest;
        Ok(value)
    }

    /// The sign is rotated into the lowest bit.
    pub fn compressed_signed(&mut self) -> Result<i32> {
        let (bits, width) = self.compressed_bits()?;
        Ok((bits >> 1) as i32 - (((bits & 1) as i32) << (width - 1)))
    }

    /// Reads the length of a list whose items take at least a byte each, so that it is safe to allocate for.
    #[inline]
    pub fn count(&mut self) -> Result<usize> {
        let count = self.compressed()? as usize;
        if count <= self.rest.len() { Ok(count) } else { Err(self.error()) }
    }

    #[inline]
    pub fn terminated(&mut self) -> Result<&'a [u8]> {
        let length = first_zero(self.rest).ok_or(self.error)?;
        Ok(&self.take(length + 1)?[..length])
    }
}

/// Looks at a word at a time from the very start, which the standard library's search does only in long slices.
#[inline]
fn first_zero(bytes: &[u8]) -> Option<usize> {
    const LOW_BITS: u64 = u64::from_le_bytes([0x01; 8]);
    const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);
    let (words, tail) = bytes.as_chunks();
    for (index, &word) in words.iter().enumerate() {
        let word = u64::from_le_bytes(word);
        let zeros = word.wrapping_sub(LOW_BITS) & !word & HIGH_BITS;
        if zeros != 0 {
            return Some(index * 8 + zeros.trailing_zeros() as usize / 8);
        }
    }
    Some(words.len() * 8 + tail.iter().position(|&byte| byte == 0)?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::malformed;

    #[test]
    fn a_name_ends_at_its_first_zero_wherever_that_is() {
        for length in 0..20 {
            let mut bytes: Vec<u8> = [0x80, 0x01, 0xff].into_iter().cycle().take(20).collect();
            assert!(Cursor::new(&bytes, malformed!("name")).terminated().is_err());
            (bytes[length], bytes[19]) = (0, 0);
            assert_eq!(Cursor::new(&bytes, malformed!("name")).terminated(), Ok(&bytes[..length]));
        }
    }

    #[test]
    fn compressed_numbers_cover_each_width_and_sign() {
        let unsigned = |bytes: &[u8]| Cursor::new(bytes, malformed!("number")).compressed();
        assert_eq!(unsigned(&[0x7f]), Ok(0x7f));
        assert_eq!(unsigned(&[0xae, 0x57]), Ok(0x2e57));
        assert_eq!(unsigned(&[0xdf, 0xff, 0xff, 0xff]), Ok(0x1fff_ffff));
        assert_eq!(unsigned(&[0xc0, 0]), Err(malformed!("number")));
        let signed = |bytes: &[u8]| Cursor::new(bytes, malformed!("number")).compressed_signed();
        assert_eq!(signed(&[0x06]), Ok(3));
        assert_eq!(signed(&[0x7b]), Ok(-3));
        assert_eq!(signed(&[0x80, 0x01]), Ok(-8192));
        assert_eq!(signed(&[0xc0, 0, 0, 0x01]), Ok(-268_435_456));
    }
}
