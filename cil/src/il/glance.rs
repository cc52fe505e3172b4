//! Tells from a method's bytes, with no decoding, that it does too much to be an accessor.

use super::BodyHeader;
use crate::error::{Result, malformed};
use crate::import::{Importer, Kind};
use crate::metadata::{Cursor, Token};

/// False if the method branches, throws, makes an object, or makes a call that lowering will surely leave a call.
pub fn may_be_accessor(importer: &mut Importer, bytes: &[u8]) -> Result<bool> {
    let header = BodyHeader::read(bytes)?;
    let mut cursor = Cursor::new(header.code, malformed!("method code"));
    // A call on a struct variable may be put in its place.
    let mut has_address = false;
    while !cursor.rest().is_empty() {
        let operand_size = match cursor.u8()? {
            // `ldarga.s` and `ldloca.s`.
            0x0f | 0x12 => {
                has_address = true;
                1
            }
            // Variables, short constants, `dup`, `pop`, `ret`, access through an address, arithmetic and conversions.
            0x00 | 0x02..=0x0d | 0x14..=0x1e | 0x25 | 0x26 | 0x2a | 0x46..=0x6e | 0x76 | 0xd1..=0xd3 | 0xdf | 0xe0 => 0,
            // The same with a byte, and the `br.s` of a debug build.
            0x0e | 0x10 | 0x11 | 0x13 | 0x1f | 0x2b => 1,
            // Constants, `ldobj`, `ldstr`, instance fields, `stobj`, `box`, `unbox.any` and `ldtoken`.
            0x20 | 0x22 | 0x71 | 0x72 | 0x7b..=0x7d | 0x81 | 0x8c | 0xa5 | 0xd0 => 4,
            0x21 | 0x23 => 8,
            code @ (CALL | CALL_VIRTUAL | NEW) => {
                let owner = importer.callee_owner(Token(cursor.u32()?))?;
                let may_vanish = match code {
                    NEW => importer.kind(owner) != Kind::Ref,
                    // Only the base library has intrinsics.
                    _ => has_address || (code == CALL && importer.class_name(owner).starts_with("System.")),
                };
                if !may_vanish {
                    return Ok(false);
                }
                0
            }
            0xfe => match cursor.u8()? {
                // Comparisons, and `volatile.`.
                0x01..=0x05 | 0x13 => 0,
                // `initobj`, `constrained.` and `sizeof`.
                0x15 | 0x16 | 0x1c => 4,
                _ => return Ok(false),
            },
            _ => return Ok(false),
        };
        cursor.take(operand_size)?;
    }
    Ok(true)
}

const CALL: u8 = 0x28;
const CALL_VIRTUAL: u8 = 0x6f;
const NEW: u8 = 0x73;
