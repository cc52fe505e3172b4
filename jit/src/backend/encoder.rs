//! A thin layer over dynasm's assembler, which picks the short encodings.
//!
//! `dynasm!` must fix an instruction's length before it knows a dynamic register or displacement, so it always takes
//! the longest form. Instructions with such operands are encoded here; labels and jumps are left to it.

use dynasmrt::relocations::{Relocation, RelocationKind, RelocationSize};
use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler, dynasm};

use super::abi::CONTEXT;
use super::symbols::{Relocation as SymbolUse, SymbolId, SymbolTable};

/// An instruction's register-or-memory operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rm {
    Reg(u8),
    /// `base + index * scale + offset + symbol`
    Mem {
        base: u8,
        index: Option<(u8, u8)>,
        offset: i32,
        symbol: Option<SymbolId>,
    },
    /// These bits, in the pool after the code. No immediate may follow.
    Pool(u64),
    PooledSymbol(SymbolId),
}

/// What an instruction can hold in 32 bits.
#[derive(Clone, Copy)]
pub enum Immediate {
    Number(i32),
    Symbol(SymbolId),
}

impl Rm {
    pub const fn at(base: u8, offset: i32) -> Self {
        Self::Mem { base, index: None, offset, symbol: None }
    }

    pub const fn indexed(base: u8, index: u8, scale: u8, offset: i32) -> Self {
        Self::Mem { base, index: Some((index, scale)), offset, symbol: None }
    }

    /// What lies in the shared region at a symbol's offset, plus that in `index`.
    pub const fn in_region(symbol: SymbolId, index: Option<(u8, u8)>) -> Self {
        Self::Mem { base: CONTEXT, index, offset: 0, symbol: Some(symbol) }
    }

    pub const fn context(offset: usize) -> Self {
        Self::at(CONTEXT, offset as i32)
    }

    /// The REX.X and REX.B bits.
    fn extension_bits(self) -> u8 {
        match self {
            Self::Reg(register) => register >> 3,
            Self::Mem { base, index, .. } => index.map_or(0, |(index, _)| index >> 3) << 1 | base >> 3,
            Self::Pool(_) | Self::PooledSymbol(_) => 0,
        }
    }
}

/// A condition code, as `jcc`, `setcc` and `cmovcc` number them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Cc(pub u8);

impl Cc {
    pub const OVERFLOW: Self = Self(0);
    pub const BELOW: Self = Self(2);
    pub const ABOVE_OR_EQUAL: Self = Self(3);
    pub const EQUAL: Self = Self(4);
    pub const NOT_EQUAL: Self = Self(5);
    pub const BELOW_OR_EQUAL: Self = Self(6);
    pub const ABOVE: Self = Self(7);
    pub const SIGN: Self = Self(8);
    pub const PARITY: Self = Self(10);
    pub const LESS: Self = Self(12);
    pub const GREATER_OR_EQUAL: Self = Self(13);
    pub const LESS_OR_EQUAL: Self = Self(14);
    pub const GREATER: Self = Self(15);

    pub fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The operations of the first opcode group, by their number in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alu {
    Add = 0,
    Or = 1,
    And = 4,
    Sub = 5,
    Xor = 6,
    Cmp = 7,
}

/// The prefix that a VEX encoding implies.
#[derive(Clone, Copy)]
pub enum Prefix {
    None = 0,
    P66 = 1,
    F3 = 2,
    F2 = 3,
}

impl Prefix {
    /// For scalar arithmetic on `f64` or `f32`.
    pub fn scalar(is_double: bool) -> Self {
        if is_double { Self::F2 } else { Self::F3 }
    }
}

/// A VEX instruction: its prefix, opcode map (1 for `0F`, 2 for `0F38`, 3 for `0F3A`) and opcode.
pub type Vex = (Prefix, u8, u8);

pub struct Encoder {
    pub asm: VecAssembler<X64Relocation>,
    pool: Vec<(Rm, DynamicLabel)>,
    pub symbols: SymbolTable,
    relocations: Vec<SymbolUse>,
}

impl Encoder {
    pub fn new() -> Self {
        Self { asm: VecAssembler::new(0), pool: Vec::new(), symbols: SymbolTable::default(), relocations: Vec::new() }
    }

    pub fn offset(&self) -> usize {
        self.asm.offset().0
    }

    pub fn label(&mut self) -> DynamicLabel {
        self.asm.new_dynamic_label()
    }

    pub fn bind(&mut self, label: DynamicLabel) {
        self.asm.dynamic_label(label);
    }

    pub fn finish(mut self) -> Result<(Vec<u8>, SymbolTable, Vec<SymbolUse>), String> {
        self.asm.align(8, 0xcc);
        // A 128-bit operation reads 8 bytes past the last constant.
        let padding = (!self.pool.is_empty()).then_some(0);
        for (constant, label) in std::mem::take(&mut self.pool) {
            self.bind(label);
            match constant {
                Rm::Pool(bits) => self.asm.push_u64(bits),
                Rm::PooledSymbol(symbol) => self.symbol(symbol, 0, true),
                Rm::Reg(_) | Rm::Mem { .. } => unreachable!("only constants are pooled"),
            }
        }
        padding.into_iter().for_each(|word| self.asm.push_u64(word));
        Ok((self.asm.finalize().map_err(|error| error.to_string())?, self.symbols, self.relocations))
    }

    /// Writes a symbol's value plus a constant. Its size must not depend on the value, which another run will replace.
    fn symbol(&mut self, symbol: SymbolId, addend: i32, is_wide: bool) {
        self.relocations.push(SymbolUse { offset: self.offset() as u32, symbol, is_wide });
        let value = self.symbols[symbol].1.wrapping_add_signed(addend.into());
        self.asm.extend(&value.to_le_bytes()[..if is_wide { 8 } else { 4 }]);
    }

    fn mod_rm(&mut self, reg: u8, rm: Rm) {
        let reg = (reg & 7) << 3;
        let (base, index, offset, symbol) = match rm {
            Rm::Reg(register) => return self.asm.push(0xc0 | reg | register & 7),
            Rm::Pool(_) | Rm::PooledSymbol(_) => {
                let known = self.pool.iter().find(|&&(other, _)| other == rm).map(|&(_, label)| label);
                let label = known.unwrap_or_else(|| self.label());
                self.pool.extend(known.is_none().then_some((rm, label)));
                self.asm.push(reg | 5);
                return self.relative(label);
            }
            Rm::Mem { base, index, offset, symbol } => (base & 7, index, offset, symbol),
        };
        let mode = match i8::try_from(offset) {
            _ if symbol.is_some() => 0x80,
            Ok(0) if base != 5 => 0,
            Ok(_) => 0x40,
            Err(_) => 0x80,
        };
        match index {
            Some((index, scale)) => {
                self.asm.extend([mode | reg | 4, (scale.ilog2() as u8) << 6 | (index & 7) << 3 | base])
            }
            None if base == 4 => self.asm.extend([mode | reg | 4, 0x24]),
            None => self.asm.push(mode | reg | base),
        }
        match (symbol, mode) {
            (Some(symbol), _) => self.symbol(symbol, offset, false),
            (_, 0) => {}
            (_, 0x40) => self.asm.push_i8(offset as i8),
            _ => self.asm.push_i32(offset),
        }
    }

    /// Four bytes that hold the distance from their own end to the label.
    pub fn relative(&mut self, label: DynamicLabel) {
        self.asm.push_u32(0);
        self.asm.dynamic_relocation(
            label,
            0,
            4,
            0,
            X64Relocation::from_size(RelocationKind::Relative, RelocationSize::DWord),
        );
    }

    /// An instruction with a ModRM byte. `reg` is a register, or an extension of the opcode.
    pub fn op(&mut self, wide: bool, opcode: &[u8], reg: u8, rm: Rm) {
        self.op_with(u8::from(wide) << 3, opcode, reg, rm);
    }

    /// One that names a byte register. Without a REX prefix, numbers 4 to 7 would mean `ah` to `bh`.
    pub fn byte_op(&mut self, opcode: &[u8], reg: u8, rm: Rm) {
        let is_ambiguous = reg >= 4 || matches!(rm, Rm::Reg(4..));
        self.op_with(if is_ambiguous { 0x40 } else { 0 }, opcode, reg, rm);
    }

    fn op_with(&mut self, rex: u8, opcode: &[u8], reg: u8, rm: Rm) {
        let rex = rex | (reg >> 3) << 2 | rm.extension_bits();
        self.asm.extend((rex != 0).then_some(0x40 | rex));
        self.asm.extend(opcode);
        self.mod_rm(reg, rm);
    }

    /// `second` is the operand that the VEX prefix names, or 0 if the instruction has none.
    pub fn vex(&mut self, (prefix, map, opcode): Vex, wide: bool, reg: u8, second: u8, rm: Rm) {
        let (not_r, tail) = (!(reg >> 3) << 7, (!second & 15) << 3 | prefix as u8);
        if map == 1 && !wide && rm.extension_bits() == 0 {
            self.asm.extend([0xc5, not_r | tail, opcode]);
        } else {
            self.asm.extend([0xc4, not_r | (!rm.extension_bits() & 3) << 5 | map, u8::from(wide) << 7 | tail, opcode]);
        }
        self.mod_rm(reg, rm);
    }

    pub fn mov(&mut self, wide: bool, dst: u8, src: Rm) {
        self.op(wide, &[0x8b], dst, src);
    }

    /// Stores the low `size` bytes of a register.
    pub fn store(&mut self, size: u32, dst: Rm, src: u8) {
        self.asm.extend((size == 2).then_some(0x66));
        if size == 1 { self.byte_op(&[0x88], src, dst) } else { self.op(size == 8, &[0x89], src, dst) }
    }

    pub fn store_immediate(&mut self, size: u32, dst: Rm, value: i32) {
        self.asm.extend((size == 2).then_some(0x66));
        self.op(size == 8, &[if size == 1 { 0xc6 } else { 0xc7 }], 0, dst);
        self.asm.extend(&value.to_le_bytes()[..size.min(4) as usize]);
    }

    /// May change the flags.
    pub fn mov_immediate(&mut self, dst: u8, bits: u64) {
        match (u32::try_from(bits), i32::try_from(bits as i64)) {
            (Ok(0), _) => self.alu(Alu::Xor, false, dst, Rm::Reg(dst)),
            (Ok(small), _) => {
                self.asm.extend((dst >= 8).then_some(0x41));
                self.asm.push(0xb8 | dst & 7);
                self.asm.push_u32(small);
            }
            (_, Ok(negative)) => self.store_immediate(8, Rm::Reg(dst), negative),
            _ => {
                self.asm.extend([0x48 | dst >> 3, 0xb8 | dst & 7]);
                self.asm.push_u64(bits);
            }
        }
    }

    pub fn mov_symbol(&mut self, dst: u8, symbol: SymbolId) {
        let is_wide = self.symbols[symbol].0.is_address();
        let rex = u8::from(is_wide) << 3 | dst >> 3;
        self.asm.extend((rex != 0).then_some(0x40 | rex));
        self.asm.push(0xb8 | dst & 7);
        self.symbol(symbol, 0, is_wide);
    }

    /// `size` is 4 or 8.
    pub fn store_symbol(&mut self, size: u32, dst: Rm, symbol: SymbolId) {
        self.op(size == 8, &[0xc7], 0, dst);
        self.symbol(symbol, 0, false);
    }

    pub fn alu_symbol(&mut self, op: Alu, wide: bool, dst: Rm, symbol: SymbolId) {
        self.op(wide, &[0x81], op as u8, dst);
        self.symbol(symbol, 0, false);
    }

    pub fn lea(&mut self, wide: bool, dst: u8, address: Rm) {
        self.op(wide, &[0x8d], dst, address);
    }

    pub fn lea_label(&mut self, dst: u8, label: DynamicLabel) {
        self.asm.extend([0x48 | (dst >> 3) << 2, 0x8d, (dst & 7) << 3 | 5]);
        self.relative(label);
    }

    pub fn alu(&mut self, op: Alu, wide: bool, dst: u8, src: Rm) {
        self.op(wide, &[(op as u8) << 3 | 3], dst, src);
    }

    pub fn alu_immediate(&mut self, op: Alu, wide: bool, dst: Rm, value: i32) {
        self.with_immediate(wide, [0x83, 0x81], op as u8, dst, value);
    }

    pub fn multiply_immediate(&mut self, wide: bool, dst: u8, src: Rm, value: i32) {
        self.with_immediate(wide, [0x6b, 0x69], dst, src, value);
    }

    /// Takes the opcodes for a one-byte immediate and for a four-byte one.
    fn with_immediate(&mut self, wide: bool, [short, long]: [u8; 2], reg: u8, rm: Rm, value: i32) {
        let is_short = i8::try_from(value).is_ok();
        self.op(wide, &[if is_short { short } else { long }], reg, rm);
        self.asm.extend(&value.to_le_bytes()[..if is_short { 1 } else { 4 }]);
    }

    pub fn test(&mut self, wide: bool, register: u8) {
        self.op(wide, &[0x85], register, Rm::Reg(register));
    }

    /// `extension` is 4 for left, 5 for right, 7 for right with the sign.
    pub fn shift(&mut self, extension: u8, wide: bool, register: u8, count: u8) {
        self.op(wide, &[0xc1], extension, Rm::Reg(register));
        self.asm.push(count);
    }

    pub fn load_float(&mut self, is_double: bool, dst: u8, src: Rm) {
        match src {
            Rm::Reg(_) => self.vex((Prefix::None, 1, 0x28), false, dst, 0, src),
            Rm::Pool(0) => self.vex((Prefix::None, 1, 0x57), false, dst, dst, Rm::Reg(dst)),
            _ => self.vex((Prefix::scalar(is_double), 1, 0x10), false, dst, 0, src),
        }
    }

    pub fn store_float(&mut self, is_double: bool, dst: Rm, src: u8) {
        self.vex((Prefix::scalar(is_double), 1, 0x11), false, src, 0, dst);
    }

    pub fn bits_to_float(&mut self, wide: bool, dst: u8, src: u8) {
        self.vex((Prefix::P66, 1, 0x6e), wide, dst, 0, Rm::Reg(src));
    }

    pub fn float_to_bits(&mut self, wide: bool, dst: u8, src: u8) {
        self.vex((Prefix::P66, 1, 0x7e), wide, src, 0, Rm::Reg(dst));
    }

    pub fn jump(&mut self, label: DynamicLabel) {
        dynasm!(self.asm ; .arch x64 ; jmp =>label);
    }

    pub fn jump_if(&mut self, condition: Cc, label: DynamicLabel) {
        self.asm.extend([0x0f, 0x80 | condition.0]);
        self.relative(label);
    }

    pub fn jump_to(&mut self, target: Rm) {
        self.op(false, &[0xff], 4, target);
    }

    pub fn call(&mut self, target: Rm) {
        self.op(false, &[0xff], 2, target);
    }

    /// Pads with as few no-ops as possible.
    pub fn align(&mut self, alignment: usize) {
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
        while !self.offset().is_multiple_of(alignment) {
            self.asm.extend(NOPS[(alignment - self.offset() % alignment).min(NOPS.len()) - 1]);
        }
    }
}

#[cfg(test)]
mod tests {
    use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter};

    use super::*;

    fn decoded(encode: impl FnOnce(&mut Encoder)) -> (usize, String) {
        let (mut encoder, mut text) = (Encoder::new(), String::new());
        encode(&mut encoder);
        let size = encoder.offset();
        let (bytes, ..) = encoder.finish().unwrap();
        let instruction = Decoder::new(64, &bytes, DecoderOptions::NONE).decode();
        assert_eq!(instruction.len(), size);
        IntelFormatter::new().format(&instruction, &mut text);
        (size, text)
    }

    #[test]
    fn a_field_load_takes_three_bytes() {
        assert_eq!(decoded(|e| e.mov(false, 0, Rm::at(7, 8))), (3, "mov eax,[rdi+8]".into()));
    }

    #[test]
    fn bases_with_special_encodings_are_right() {
        assert_eq!(decoded(|e| e.mov(true, 9, Rm::at(12, 0))).1, "mov r9,[r12]");
        assert_eq!(decoded(|e| e.mov(true, 1, Rm::indexed(13, 12, 8, 0))).1, "mov rcx,[r13+r12*8]");
        assert_eq!(decoded(|e| e.store(1, Rm::at(0, 0), 6)).1, "mov [rax],sil");
    }

    #[test]
    fn jumps_and_pool_operands_reach_their_targets() {
        assert_eq!(decoded(|e| e.load_float(true, 9, Rm::Pool(1))).1, "vmovsd xmm9,[8]");
        let jump_to_self = |e: &mut Encoder| {
            let label = e.label();
            e.bind(label);
            e.jump_if(Cc::LESS, label);
        };
        assert_eq!(decoded(jump_to_self).1, "jl 0");
    }
}
