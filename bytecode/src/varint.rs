//! Numbers of varying length (unsigned LEB128), for every stored format: seven bits to a byte, lowest first, with the
//! top bit set in all bytes but the last.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VarintError {
    TooLarge,
    NoLastByte,
}

#[inline]
pub fn write(mut value: u64, to: &mut Vec<u8>) {
    while value >= 0x80 {
        to.push(value as u8 | 0x80);
        value >>= 7;
    }
    to.push(value as u8);
}

/// Takes a number off the front of the bytes. A failure leaves them as they were.
#[inline]
pub fn read(from: &mut &[u8]) -> Result<u64, VarintError> {
    match **from {
        [byte @ ..0x80, ref rest @ ..] => {
            *from = rest;
            Ok(byte.into())
        }
        _ => read_long(from),
    }
}

/// The first byte, if there is one, says that more follow.
fn read_long(from: &mut &[u8]) -> Result<u64, VarintError> {
    // Nearly every index is of one of these two lengths.
    let (value, rest) = match **from {
        [low, high @ ..0x80, ref rest @ ..] => (u64::from(low & 0x7f) | u64::from(high) << 7, rest),
        [low, middle, high @ ..0x80, ref rest @ ..] => {
            (u64::from(low & 0x7f) | u64::from(middle & 0x7f) << 7 | u64::from(high) << 14, rest)
        }
        _ => return read_any(from),
    };
    *from = rest;
    Ok(value)
}

#[cold]
fn read_any(from: &mut &[u8]) -> Result<u64, VarintError> {
    let mut value = 0;
    for (shift, (index, &byte)) in (0..u64::BITS).step_by(7).zip(from.iter().enumerate()) {
        let bits = u64::from(byte & 0x7f);
        if bits.leading_zeros() < shift {
            return Err(VarintError::TooLarge);
        }
        value |= bits << shift;
        if byte < 0x80 {
            *from = &from[index + 1..];
            return Ok(value);
        }
    }
    Err(VarintError::NoLastByte)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The number, and how many bytes it leaves.
    fn first(mut bytes: &[u8]) -> Result<(u64, usize), VarintError> {
        read(&mut bytes).map(|value| (value, bytes.len()))
    }

    #[test]
    fn numbers_of_every_length_are_read_to_their_last_byte() {
        for more in 0..9 {
            let largest = [vec![0xff; more], vec![0x7f, 0x01]].concat();
            let smallest = [vec![0x80; more], vec![0x01, 0x81]].concat();
            assert_eq!(first(&largest), Ok(((1 << (7 * more + 7)) - 1, 1)));
            assert_eq!(first(&smallest), Ok((1 << (7 * more), 1)));
            assert_eq!(first(&largest[..more]), Err(VarintError::NoLastByte));
        }
    }

    #[test]
    fn the_tenth_byte_holds_one_bit() {
        let mut bytes = Vec::new();
        write(u64::MAX, &mut bytes);
        assert_eq!(first(&bytes), Ok((u64::MAX, 0)));
        bytes[9] += 1;
        assert_eq!(first(&bytes), Err(VarintError::TooLarge));
    }
}
