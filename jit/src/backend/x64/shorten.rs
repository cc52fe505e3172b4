//! Chooses the short forms: of an instruction that loads a constant, and of the bytes of any instruction.
//!
//! No choice depends on a symbol's value, since saved code will be given another.

use super::inst::{Address, AluOp, Extension, Imm, Inst, Rm, Size, Width};
use super::registers::{Gpr, RBP, RSP};

/// May change the flags.
pub fn load_constant(dst: Gpr, bits: u64) -> Inst {
    if bits == 0 {
        Inst::Alu(AluOp::Xor, Width::W32, dst, Rm::Reg(dst))
    } else if let Ok(unsigned) = u32::try_from(bits) {
        Inst::MovImm32(dst, Imm::Number(unsigned.cast_signed()))
    } else if let Ok(signed) = i32::try_from(bits.cast_signed()) {
        Inst::MovImmSigned(dst, signed)
    } else {
        Inst::MovImm64(dst, bits)
    }
}

const SIZE_PREFIXES: [u8; 3] = [0x66, 0xf2, 0xf3];
const EMPTY_REX: u8 = 0x40;
const LAST_REX: u8 = 0x4f;
const ESCAPE: u8 = 0x0f;

const LONG_VEX: u8 = 0xc4;
const SHORT_VEX: u8 = 0xc5;
/// The only bit of a long VEX prefix's second byte that the short one has room for.
const VEX_R: u8 = 0x80;
/// The rest of that byte, when the index and base are low registers and the opcode is in the first map.
const VEX_USUAL: u8 = 0x61;
const VEX_W: u8 = 0x80;

/// Each opcode that takes an immediate of four bytes, with its sibling that takes one.
const SHORT_IMMEDIATES: [(u8, u8); 2] = [(0x81, 0x83), (0x69, 0x6b)];

const MODRM_REG: u8 = 0x38;
/// The bits of a register's number that a ModRM or SIB byte holds.
const LOW_BITS: u8 = 7;
const NO_DISPLACEMENT: u8 = 0x00;
const BYTE_DISPLACEMENT: u8 = 0x40;
const DWORD_DISPLACEMENT: u8 = 0x80;

/// Appends a form of `long` with no needless bytes. Gives the offset of the displacement, if there is memory.
///
/// A jump always keeps four bytes for its distance, which is not known yet.
/// In `long`, a based address has a SIB byte and four bytes of displacement.
pub fn shorten(inst: Inst, mut long: &[u8], out: &mut Vec<u8>) -> Option<usize> {
    prefixes_and_escape(inst, &mut long, out);
    let (opcode, short_immediate) = (take::<1>(&mut long)[0], short_immediate(inst));
    let sibling = SHORT_IMMEDIATES.iter().find(|&&(known, _)| known == opcode && short_immediate);
    out.push(sibling.map_or(opcode, |&(_, short)| short));
    let displacement = inst.address().map(|address| memory_operand(address, &mut long, out));
    // An immediate comes last, with its low byte first.
    out.extend(if sibling.is_some() { &long[..long.len() - 3] } else { long });
    displacement
}

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (&first, rest) = bytes.split_first_chunk().expect("the instruction is whole");
    *bytes = rest;
    first
}

fn prefixes_and_escape(inst: Inst, long: &mut &[u8], out: &mut Vec<u8>) {
    if SIZE_PREFIXES.contains(&long[0]) {
        out.extend(take::<1>(long));
    }
    match long[0] {
        LONG_VEX => match take(long) {
            [_, second, third] if second & !VEX_R == VEX_USUAL && third & VEX_W == 0 => {
                out.extend([SHORT_VEX, second & VEX_R | third]);
            }
            whole => out.extend(whole),
        },
        SHORT_VEX => out.extend(take::<2>(long)),
        first => {
            if (EMPTY_REX..=LAST_REX).contains(&first) {
                take::<1>(long);
                if first != EMPTY_REX || needs_rex(inst) {
                    out.push(first);
                }
            }
            if long[0] == ESCAPE {
                out.extend(take::<1>(long));
            }
        }
    }
}

/// With no REX prefix, the low bytes of `rsp` to `rdi` would mean `ah` to `bh`.
fn needs_rex(inst: Inst) -> bool {
    match inst {
        Inst::Store(Size::Byte, _, byte)
        | Inst::Set(_, byte)
        | Inst::Extend(Extension::I8 | Extension::U8, _, Rm::Reg(byte)) => byte.0 >= RSP.0,
        _ => false,
    }
}

fn short_immediate(inst: Inst) -> bool {
    matches!(inst, Inst::AluImm(.., Imm::Number(value)) | Inst::ImulImm(.., value) if i8::try_from(value).is_ok())
}

/// Gives the offset of the displacement.
fn memory_operand(address: Address, long: &mut &[u8], out: &mut Vec<u8>) -> usize {
    let Address::Based { base, index, offset, symbol } = address else {
        out.extend(take::<5>(long));
        return out.len() - 4;
    };
    let ([modrm, sib], displacement) = (take(long), take::<4>(long));
    let low_base = base.0 & LOW_BITS;
    let (mode, size) = match i8::try_from(offset) {
        // With no displacement, the number of `rbp` and `r13` means that there is no base.
        Ok(0) if symbol.is_none() && low_base != RBP.0 => (NO_DISPLACEMENT, 0),
        Ok(_) if symbol.is_none() => (BYTE_DISPLACEMENT, 1),
        _ => (DWORD_DISPLACEMENT, 4),
    };
    // In a ModRM byte, the number of `rsp` and `r12` means that a SIB byte follows.
    if index.is_some() || low_base == RSP.0 {
        out.extend([mode | modrm & MODRM_REG | RSP.0, sib]);
    } else {
        out.push(mode | modrm & MODRM_REG | low_base);
    }
    out.extend(&displacement[..size]);
    out.len() - size
}

/// The fewest instructions that do nothing in this many bytes.
pub fn pad(mut size: usize, out: &mut Vec<u8>) {
    const NOPS: [&[u8]; 8] = [
        &[0x90],
        &[0x66, 0x90],
        &[0x0f, 0x1f, 0],
        &[0x0f, 0x1f, 0x40, 0],
        &[0x0f, 0x1f, 0x44, 0, 0],
        &[0x66, 0x0f, 0x1f, 0x44, 0, 0],
        &[0x0f, 0x1f, 0x80, 0, 0, 0, 0],
        &[0x0f, 0x1f, 0x84, 0, 0, 0, 0, 0],
    ];
    while size > 0 {
        let nop = NOPS[size.min(NOPS.len()) - 1];
        out.extend(nop);
        size -= nop.len();
    }
}
