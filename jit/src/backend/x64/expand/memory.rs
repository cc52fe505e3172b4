//! Loads, stores, addresses and allocation.

use std::mem::offset_of;

use interp_runtime::memory::{CARD_COUNT, CARD_SHIFT, Context, LENGTH_OFFSET, MAX_INLINE_SIZE};
use interp_runtime::world::Scalar;

use super::Expander;
use super::frame::{LOCALS_LIMIT, LOCALS_TOP};
use super::numbers::multiple_of;
use crate::backend::x64::inst::Inst::*;
use crate::backend::x64::inst::Rm::{Mem, Reg};
use crate::backend::x64::inst::Width::{W32, W64};
use crate::backend::x64::inst::{Address, AluOp, Cc, Extension, Imm, Inst, Precision, Scale, ShiftOp, Size};
use crate::backend::x64::registers::{CONTEXT, FLOAT_SCRATCH, Gpr, SCRATCH, WIDE_VECTOR_SIZE, registers_to_copy};
use crate::backend::x64::stubs::{HELPER_ARGUMENT, Stub};
use crate::backend::x64::template::{ImmOr, Operand};
use crate::backend::x64::vector;
use crate::ir::{Allocation, BlockCopy};

const CURSOR: Address = Address::in_context(offset_of!(Context, thread.buffer.cursor));
const LIMIT: Address = Address::in_context(offset_of!(Context, thread.buffer.limit));
/// Up to this many bytes are cleared without a loop.
const MAX_UNROLLED_CLEAR: u32 = 256;
const CLEARED_PER_TURN: u32 = 128;
const VECTOR_SIZE: u32 = 16;
const ZERO: Imm = Imm::Number(0);

impl Expander<'_> {
    pub(super) fn address_of(&mut self, dst: Gpr, address: Address) {
        self.emit(Lea(W64, dst, address));
    }

    /// The address takes as much of the scale as it can, and the index is first multiplied by the rest.
    pub(super) fn index(&mut self, dst: Gpr, base: Gpr, mut index: Gpr, scale: u32) {
        let divides = |part: &Scale| scale.is_multiple_of(*part as u32);
        let part = [Scale::Eight, Scale::Four, Scale::Two].into_iter().find(divides).unwrap_or(Scale::One);
        let rest = scale / part as u32;
        if rest != 1 {
            self.emit(match multiple_of(index, rest) {
                Some(product) => Lea(W64, SCRATCH, product),
                None => ImulImm(W64, SCRATCH, Reg(index), rest as i32),
            });
            index = SCRATCH;
        }
        self.emit(Lea(W64, dst, Address::indexed(base, index, part, 0)));
    }

    pub(super) fn load(&mut self, scalar: Scalar, dst: Operand, src: Address) {
        self.emit(match scalar {
            Scalar::I8 => Extend(Extension::I8, self.gpr(dst), Mem(src)),
            Scalar::U8 => Extend(Extension::U8, self.gpr(dst), Mem(src)),
            Scalar::I16 => Extend(Extension::I16, self.gpr(dst), Mem(src)),
            Scalar::U16 => Extend(Extension::U16, self.gpr(dst), Mem(src)),
            Scalar::I32 => Mov(W32, self.gpr(dst), Mem(src)),
            Scalar::I64 | Scalar::Ref | Scalar::Addr => Mov(W64, self.gpr(dst), Mem(src)),
            Scalar::F32 => LoadFloat(Precision::Single, self.xmm(dst), src),
            Scalar::F64 => LoadFloat(Precision::Double, self.xmm(dst), src),
        });
    }

    pub(super) fn store(&mut self, size: Size, dst: Address, src: ImmOr<Operand, Imm>, barrier: bool) {
        self.emit(match src {
            ImmOr::Imm(immediate) => StoreImm(size, dst, immediate),
            ImmOr::Other(src) => Store(size, dst, self.gpr(src)),
        });
        if barrier {
            self.mark_card(dst);
        }
    }

    fn mark_card(&mut self, written: Address) {
        // The card table lies just before the context.
        let card = Address::indexed(CONTEXT, SCRATCH, Scale::One, -(CARD_COUNT as i32));
        self.emit(Lea(W64, SCRATCH, written));
        self.emit(ShiftImm(ShiftOp::Shr, W64, SCRATCH, CARD_SHIFT as u8));
        self.emit(AluImm(AluOp::And, W32, Reg(SCRATCH), Imm::Number(CARD_COUNT as i32 - 1)));
        self.emit(StoreImm(Size::Byte, card, Imm::Number(1)));
    }

    /// The last piece is the narrowest that covers the rest, so that a later load of a field seldom spans two stores.
    pub(super) fn copy_block(&mut self, to: Gpr, from: Gpr, size: u32, barrier: bool) {
        let pieces = (0..).step_by(WIDE_VECTOR_SIZE as usize).zip(registers_to_copy(size)).map(|(start, register)| {
            let is_wide = size - start > VECTOR_SIZE;
            (start.min(size - if is_wide { WIDE_VECTOR_SIZE } else { VECTOR_SIZE }) as i32, is_wide, register)
        });
        for (offset, is_wide, register) in pieces.clone() {
            self.emit(vector::load(is_wide, register, Mem(Address::at(from, offset))));
        }
        for (offset, is_wide, register) in pieces {
            self.emit(vector::store(is_wide, Address::at(to, offset), register));
        }
        self.end_wide_moves();
        if barrier {
            const { assert!(BlockCopy::MAX_INLINE_SIZE <= 1 << CARD_SHIFT) };
            self.mark_card(Address::at(to, 0));
            self.mark_card(Address::at(to, size as i32 - 1));
        }
    }

    /// Zeroes the first `size` bytes, a multiple of [`CLEARED_PER_TURN`]. The scratch float register is zero.
    fn clear_in_loop(&mut self, base: Gpr, size: u32) {
        let again = self.out.new_label();
        self.constant(SCRATCH, (size - CLEARED_PER_TURN).into());
        self.out.bind(again);
        for offset in (0..CLEARED_PER_TURN as i32).step_by(WIDE_VECTOR_SIZE as usize) {
            self.emit(vector::store(true, Address::indexed(base, SCRATCH, Scale::One, offset), FLOAT_SCRATCH));
        }
        self.emit(AluImm(AluOp::Sub, W64, Reg(SCRATCH), Imm::Number(CLEARED_PER_TURN as i32)));
        self.emit(JumpIf(Cc::AboveOrEqual, again));
    }

    /// Storing a wide register of zeros leaves the upper halves unused.
    pub(super) fn clear(&mut self, base: Gpr, size: u32) {
        let mut done = 0;
        if size >= VECTOR_SIZE {
            self.float_constant(FLOAT_SCRATCH, 0);
        }
        if size > MAX_UNROLLED_CLEAR {
            done = size - size % CLEARED_PER_TURN;
            self.clear_in_loop(base, done);
        }
        while size - done >= WIDE_VECTOR_SIZE {
            self.emit(vector::store(true, Address::at(base, done as i32), FLOAT_SCRATCH));
            done += WIDE_VECTOR_SIZE;
        }
        while size - done >= VECTOR_SIZE {
            self.emit(StoreVector(Address::at(base, done as i32), FLOAT_SCRATCH));
            done += VECTOR_SIZE;
        }
        while done < size {
            let step = Size::within(size - done);
            self.emit(StoreImm(step, Address::at(base, done as i32), ZERO));
            done += step as u32;
        }
    }

    /// Zeroes as many bytes from `start` as the scratch register says, a multiple of 8.
    fn clear_words(&mut self, start: Gpr) {
        let (again, test) = (self.out.new_label(), self.out.new_label());
        self.emit(Jump(test));
        self.out.bind(again);
        self.emit(StoreImm(Size::Qword, Address::indexed(start, SCRATCH, Scale::One, 0), ZERO));
        self.out.bind(test);
        self.emit(AluImm(AluOp::Sub, W64, Reg(SCRATCH), Imm::Number(8)));
        self.emit(JumpIf(Cc::AboveOrEqual, again));
    }

    fn store_of_length(&self, dst: Address, length: ImmOr<Operand>) -> Inst {
        match length {
            ImmOr::Imm(length) => StoreImm(Size::Dword, dst, Imm::Number(length)),
            ImmOr::Other(length) => Store(Size::Dword, dst, self.gpr(length)),
        }
    }

    /// Bumps the cursor of the allocation buffer, which is already zeroed.
    pub(super) fn allocate(&mut self, dst: Gpr, allocation: Allocation, length: ImmOr<Operand>) {
        let Allocation { table, base_size, element_size, .. } = allocation;
        let failed = self.exit();
        let (slow, done) = self.detour(|e| {
            e.emit(e.store_of_length(HELPER_ARGUMENT, length));
            e.symbol_value(SCRATCH, table);
            e.emit(Call(Stub::Allocate.cell()));
            e.emit(Test(W64, SCRATCH));
            e.emit(JumpIf(Cc::Equal, failed));
            e.emit(Mov(W64, dst, Reg(SCRATCH)));
        });
        self.emit(Mov(W64, dst, Mem(CURSOR)));
        // The scratch register gets the object's end.
        match length {
            ImmOr::Imm(length) => {
                let size =
                    (u64::from(base_size) + u64::from(length as u32) * u64::from(element_size)).next_multiple_of(8);
                let is_large = size > MAX_INLINE_SIZE as u64;
                self.emit(if is_large { Jump(slow) } else { Lea(W64, SCRATCH, Address::at(dst, size as i32)) });
            }
            ImmOr::Other(length) => {
                let most_elements_size = MAX_INLINE_SIZE as i32 - base_size as i32 - 7;
                self.emit(ImulImm(W64, SCRATCH, Reg(self.gpr(length)), element_size as i32));
                self.emit(AluImm(AluOp::Cmp, W64, Reg(SCRATCH), Imm::Number(most_elements_size)));
                self.emit(JumpIf(Cc::Above, slow));
                self.emit(Lea(W64, SCRATCH, Address::indexed(dst, SCRATCH, Scale::One, base_size as i32 + 7)));
                self.emit(AluImm(AluOp::And, W64, Reg(SCRATCH), Imm::Number(-8)));
            }
        }
        self.emit(Alu(AluOp::Cmp, W64, SCRATCH, Mem(LIMIT)));
        self.emit(JumpIf(Cc::Above, slow));
        self.emit(Store(Size::Qword, CURSOR, SCRATCH));
        self.emit(StoreImm(Size::Qword, Address::at(dst, 0), Imm::Symbol(table.key)));
        if element_size > 0 {
            self.emit(self.store_of_length(Address::at(dst, LENGTH_OFFSET as i32), length));
        }
        self.out.bind(done);
    }

    pub(super) fn stack_alloc(&mut self, dst: Gpr, size: Gpr) {
        let exit = self.exit();
        self.emit(Mov(W64, dst, Mem(LOCALS_TOP)));
        self.emit(Mov(W64, SCRATCH, Mem(LOCALS_LIMIT)));
        self.emit(Alu(AluOp::Sub, W64, SCRATCH, Reg(dst)));
        self.emit(Alu(AluOp::Cmp, W64, size, Reg(SCRATCH)));
        self.emit(JumpIf(Cc::Above, exit));
        self.emit(Lea(W64, SCRATCH, Address::at(size, 7)));
        self.emit(AluImm(AluOp::And, W64, Reg(SCRATCH), Imm::Number(-8)));
        self.emit(AddToMemory(LOCALS_TOP, SCRATCH));
        self.clear_words(dst);
    }
}
