//! Selects loads, stores, addresses and allocation.

use std::mem::offset_of;

use interp_runtime::memory::{CARD_COUNT, CARD_SHIFT, Context, LENGTH_OFFSET, MAX_INLINE_SIZE};
use interp_runtime::world::Scalar;

use super::Selector;
use crate::backend::abi::{CONTEXT, FLOAT_SCRATCH, SCRATCH};
use crate::backend::emit::{Emitter, LOCALS_LIMIT, LOCALS_TOP};
use crate::backend::encoder::{Alu, Cc, Immediate, Prefix, Rm};
use crate::backend::stubs::{HELPER_ARGUMENT, Stub};
use crate::ir::{Allocation, Memory, Op, Symbol, Value};

const CURSOR: Rm = Rm::context(offset_of!(Context, buffer.cursor));
const LIMIT: Rm = Rm::context(offset_of!(Context, buffer.limit));
/// Up to this many bytes are cleared without a loop.
const MAX_UNROLLED_CLEAR: u32 = 128;

/// Zeroes as many bytes from `start` as the scratch register says, a multiple of 8.
fn clear_words(e: &mut Emitter, start: u8) {
    let (again, test) = (e.label(), e.label());
    e.jump(test);
    e.bind(again);
    e.store_immediate(8, Rm::indexed(start, SCRATCH, 1, 0), 0);
    e.bind(test);
    e.alu_immediate(Alu::Sub, true, Rm::Reg(SCRATCH), 8);
    e.jump_if(Cc::ABOVE_OR_EQUAL, again);
}

impl Selector<'_> {
    pub(super) fn offset(&mut self, inst: Value, offset: i32) {
        let (address, dst) = (self.based(self.graph[inst].args[0], offset), self.def(inst));
        self.push(move |e| {
            let (dst, address) = (e.reg(dst), e.address(address));
            e.lea(true, dst, address);
        });
    }

    pub(super) fn index(&mut self, inst: Value, scale: u32) {
        let args = &self.graph[inst].args;
        let (base, index, dst) = (self.reg(args[0]), self.reg(args[1]), self.def(inst));
        self.push(move |e| {
            let (base, mut index, dst) = (e.reg(base), e.reg(index), e.reg(dst));
            let shift = scale.trailing_zeros().min(3);
            match scale >> shift {
                1 => {}
                factor @ (2 | 3 | 5 | 9) => e.lea(true, SCRATCH, Rm::indexed(index, index, factor as u8 - 1, 0)),
                factor => e.multiply_immediate(true, SCRATCH, Rm::Reg(index), factor as i32),
            }
            if scale >> shift != 1 {
                index = SCRATCH;
            }
            e.lea(true, dst, Rm::indexed(base, index, 1 << shift, 0));
        });
    }

    pub(super) fn load(&mut self, inst: Value) {
        let scalar = if let Op::Load(memory) = self.graph[inst].op { memory.access.scalar } else { Scalar::I32 };
        let (address, dst) = (self.address_read_by(inst), self.def(inst));
        self.push(move |e| {
            let (dst, src) = (e.reg(dst), e.address(address));
            match scalar {
                Scalar::I8 => e.op(false, &[0x0f, 0xbe], dst, src),
                Scalar::U8 => e.op(false, &[0x0f, 0xb6], dst, src),
                Scalar::I16 => e.op(false, &[0x0f, 0xbf], dst, src),
                Scalar::U16 => e.op(false, &[0x0f, 0xb7], dst, src),
                Scalar::F32 | Scalar::F64 => e.load_float(scalar == Scalar::F64, dst, src),
                Scalar::I32 | Scalar::I64 | Scalar::Ref | Scalar::Addr => e.mov(scalar.size() == 8, dst, src),
            }
        });
    }

    pub(super) fn store(&mut self, inst: Value, memory: Memory, barrier: bool) {
        let (value, size) = (self.graph[inst].args[self.graph[inst].args.len() - 1], memory.access.scalar.size());
        let is_float = self.graph.kind(value).is_float();
        let address = self.address(inst, memory);
        let is_zero = self.graph.bits(value) == Some(0);
        let immediate =
            if size < 4 { self.immediate(value).map(Immediate::Number) } else { self.immediate_or_symbol(value) };
        let src = immediate.or(is_zero.then_some(Immediate::Number(0))).ok_or_else(|| self.reg(value));
        self.push(move |e| {
            let dst = e.address(address);
            match src.map_err(|src| e.reg(src)) {
                Ok(Immediate::Number(value)) => e.store_immediate(size, dst, value),
                Ok(Immediate::Symbol(symbol)) => e.store_symbol(size, dst, symbol),
                Err(src) if is_float => e.store_float(size == 8, dst, src),
                Err(src) => e.store(size, dst, src),
            }
            if barrier {
                e.lea(true, SCRATCH, dst);
                e.shift(5, true, SCRATCH, CARD_SHIFT as u8);
                e.alu_immediate(Alu::And, false, Rm::Reg(SCRATCH), CARD_COUNT as i32 - 1);
                e.store_immediate(1, Rm::indexed(CONTEXT, SCRATCH, 1, -(CARD_COUNT as i32)), 1);
            }
        });
    }

    pub(super) fn clear(&mut self, inst: Value, size: u32) {
        let base = self.reg(self.graph[inst].args[0]);
        self.push(move |e| {
            let (base, mut done) = (e.reg(base), 0);
            if size > MAX_UNROLLED_CLEAR {
                done = size & !7;
                e.mov_immediate(SCRATCH, done.into());
                clear_words(e, base);
            } else if size >= 16 {
                e.load_float(true, FLOAT_SCRATCH, Rm::Pool(0));
            }
            while done < size {
                let (step, at) = (1 << (size - done).ilog2().min(4), Rm::at(base, done as i32));
                if step == 16 {
                    e.vex((Prefix::None, 1, 0x11), false, FLOAT_SCRATCH, 0, at)
                } else {
                    e.store_immediate(step, at, 0)
                }
                done += step;
            }
        });
    }

    /// Bumps the cursor of the allocation buffer, which is already zeroed.
    pub(super) fn allocate(&mut self, inst: Value, allocation: Allocation) {
        let Allocation { class, table, base_size, element_size } = allocation;
        let table = self.symbol(Symbol::Table(class), table.into());
        let length = self.graph[inst].args.first().copied();
        let length = length.map_or(Ok(0), |length| self.immediate(length).ok_or_else(|| self.lasting_reg(length)));
        let dst = self.early_def(inst);
        self.keep_exit(inst);
        self.push(move |e| {
            let (dst, length, failed) = (e.reg(dst), length.map_err(|length| e.reg(length)), e.exit());
            let store_length = move |e: &mut Emitter, to| match length {
                Ok(length) => e.store_immediate(4, to, length),
                Err(length) => e.store(4, to, length),
            };
            let (slow, done) = e.detour(move |e| {
                store_length(e, HELPER_ARGUMENT);
                e.mov_symbol(SCRATCH, table);
                e.call(Stub::Allocate.cell());
                e.test(true, SCRATCH);
                e.jump_if(Cc::EQUAL, failed);
                e.mov(true, dst, Rm::Reg(SCRATCH));
            });
            e.mov(true, dst, CURSOR);
            match length.map(|length| {
                (u64::from(base_size) + u64::from(length as u32) * u64::from(element_size)).next_multiple_of(8)
            }) {
                Ok(size) if size > MAX_INLINE_SIZE as u64 => e.jump(slow),
                Ok(size) => e.lea(true, SCRATCH, Rm::at(dst, size as i32)),
                Err(length) => {
                    e.multiply_immediate(true, SCRATCH, Rm::Reg(length), element_size as i32);
                    e.alu_immediate(Alu::Cmp, true, Rm::Reg(SCRATCH), (MAX_INLINE_SIZE as u32 - base_size - 7) as i32);
                    e.jump_if(Cc::ABOVE, slow);
                    e.lea(true, SCRATCH, Rm::indexed(dst, SCRATCH, 1, base_size as i32 + 7));
                    e.alu_immediate(Alu::And, true, Rm::Reg(SCRATCH), -8);
                }
            }
            e.alu(Alu::Cmp, true, SCRATCH, LIMIT);
            e.jump_if(Cc::ABOVE, slow);
            e.store(8, CURSOR, SCRATCH);
            e.store_symbol(8, Rm::at(dst, 0), table);
            if element_size > 0 {
                store_length(e, Rm::at(dst, LENGTH_OFFSET as i32));
            }
            e.bind(done);
        });
    }

    /// With no room, the interpreter runs the op again and reports the overflow.
    pub(super) fn stack_alloc(&mut self, inst: Value) {
        self.function.reserves_locals = true;
        let (size, dst) = (self.lasting_reg(self.graph[inst].args[0]), self.early_def(inst));
        self.keep_exit(inst);
        self.push(move |e| {
            let (size, dst, exit) = (e.reg(size), e.reg(dst), e.exit());
            e.mov(true, dst, LOCALS_TOP);
            e.mov(true, SCRATCH, LOCALS_LIMIT);
            e.alu(Alu::Sub, true, SCRATCH, Rm::Reg(dst));
            e.alu(Alu::Cmp, true, size, Rm::Reg(SCRATCH));
            e.jump_if(Cc::ABOVE, exit);
            e.lea(true, SCRATCH, Rm::at(size, 7));
            e.alu_immediate(Alu::And, true, Rm::Reg(SCRATCH), -8);
            e.op(true, &[0x01], SCRATCH, LOCALS_TOP);
            clear_words(e, dst);
        });
    }
}
