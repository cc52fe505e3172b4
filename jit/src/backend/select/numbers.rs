//! Selects arithmetic and conversions. An `i32`'s register always has its upper half clear.

use dynasmrt::{DynasmApi, dynasm};
use interp_bytecode::{BinaryOp, Number};
use interp_runtime::code::arithmetic::Unary;
use interp_runtime::world::Kind;

use super::Selector;
use crate::backend::abi::{FLOAT_SCRATCH, RAX, RDX};
use crate::backend::allocate::integer;
use crate::backend::encoder::{Alu, Cc, Prefix, Rm};
use crate::ir::Value;

/// The extensions of opcode `F7`.
const NOT: u8 = 2;
const NEGATE: u8 = 3;
const MULTIPLY: u8 = 4;
const DIVIDE: u8 = 6;

impl Selector<'_> {
    /// The operands, with a load second if their order does not matter.
    fn operands(&self, inst: Value, commutes: bool) -> (Value, Value) {
        let (lhs, rhs) = (self.graph[inst].args[0], self.graph[inst].args[1]);
        let is_memory = |value: Value| self.is_deferred[value.index()] || self.graph.floats(value);
        if commutes && is_memory(lhs) && !is_memory(rhs) { (rhs, lhs) } else { (lhs, rhs) }
    }

    pub(super) fn integer_binary(&mut self, inst: Value, op: BinaryOp) {
        let wide = self.graph.kind(inst).is_wide();
        let (alu, overflow) = match op {
            BinaryOp::Add if self.add_by_lea(inst, wide) => return,
            BinaryOp::Add => (Alu::Add, None),
            BinaryOp::Sub => (Alu::Sub, None),
            BinaryOp::And => (Alu::And, None),
            BinaryOp::Or => (Alu::Or, None),
            BinaryOp::Xor => (Alu::Xor, None),
            BinaryOp::AddOvf => (Alu::Add, Some(Cc::OVERFLOW)),
            BinaryOp::AddOvfUn => (Alu::Add, Some(Cc::BELOW)),
            BinaryOp::SubOvf => (Alu::Sub, Some(Cc::OVERFLOW)),
            BinaryOp::SubOvfUn => (Alu::Sub, Some(Cc::BELOW)),
            BinaryOp::Mul | BinaryOp::MulOvf => return self.multiply(inst, wide, op == BinaryOp::MulOvf),
            BinaryOp::MulOvfUn => return self.widening(inst, MULTIPLY, RAX),
            BinaryOp::Div | BinaryOp::DivUn => return self.widening(inst, DIVIDE | u8::from(op == BinaryOp::Div), RAX),
            BinaryOp::Rem | BinaryOp::RemUn => return self.widening(inst, DIVIDE | u8::from(op == BinaryOp::Rem), RDX),
            BinaryOp::Shl => return self.shift(inst, wide, 4, Prefix::P66),
            BinaryOp::ShrUn => return self.shift(inst, wide, 5, Prefix::F2),
            BinaryOp::Shr => return self.shift(inst, wide, 7, Prefix::F3),
        };
        let (lhs, rhs) = self.operands(inst, alu != Alu::Sub);
        let dst = self.def_over(inst, lhs);
        let rhs = self.immediate(rhs).ok_or_else(|| self.source(rhs));
        if overflow.is_some() {
            self.keep_exit(inst);
        }
        self.push(move |e| {
            let dst = e.reg(dst);
            match rhs.map_err(|source| e.rm(source)) {
                Ok(value) => e.alu_immediate(alu, wide, Rm::Reg(dst), value),
                Err(rm) => e.alu(alu, wide, dst, rm),
            }
            if let Some(overflow) = overflow {
                let exit = e.exit();
                e.jump_if(overflow, exit);
            }
        });
    }

    /// `lea` leaves its inputs alone, which saves the allocator a copy.
    fn add_by_lea(&mut self, inst: Value, wide: bool) -> bool {
        let (lhs, rhs) = self.operands(inst, true);
        if self.is_deferred[rhs.index()] {
            return false;
        }
        let (base, rhs) = (self.reg(lhs), self.immediate(rhs).ok_or_else(|| self.reg(rhs)));
        let dst = self.def(inst);
        self.push(move |e| match (e.reg(dst), e.reg(base), rhs.map_err(|index| e.reg(index))) {
            (dst, base, Ok(value)) if dst == base => e.alu_immediate(Alu::Add, wide, Rm::Reg(dst), value),
            (dst, base, Ok(value)) => e.lea(wide, dst, Rm::at(base, value)),
            (dst, a, Err(b)) if dst == a || dst == b => {
                e.alu(Alu::Add, wide, dst, Rm::Reg(if dst == a { b } else { a }))
            }
            (dst, base, Err(index)) => e.lea(wide, dst, Rm::indexed(base, index, 1, 0)),
        });
        true
    }

    fn multiply(&mut self, inst: Value, wide: bool, is_checked: bool) {
        let (lhs, rhs) = self.operands(inst, true);
        let factor = self.immediate(rhs);
        let (dst, src) = match factor {
            Some(_) => (self.def(inst), self.source_outside_pool(lhs)),
            None => (self.def_over(inst, lhs), self.source(rhs)),
        };
        if is_checked {
            self.keep_exit(inst);
        }
        self.push(move |e| {
            match (factor, e.reg(dst), e.rm(src)) {
                (Some(factor @ (3 | 5 | 9)), dst, Rm::Reg(src)) if !is_checked => {
                    e.lea(wide, dst, Rm::indexed(src, src, factor as u8 - 1, 0));
                }
                (Some(factor), dst, src) => e.multiply_immediate(wide, dst, src, factor),
                (None, dst, src) => e.op(wide, &[0x0f, 0xaf], dst, src),
            }
            if is_checked {
                let exit = e.exit();
                e.jump_if(Cc::OVERFLOW, exit);
            }
        });
    }

    pub(super) fn multiply_high(&mut self, inst: Value, signed: bool) {
        self.widening(inst, MULTIPLY | u8::from(signed), RDX);
    }

    /// A multiplication or division on `rdx:rax`. The odd extensions are the signed ones.
    fn widening(&mut self, inst: Value, extension: u8, result: u8) {
        let ((lhs, rhs), wide) = (self.operands(inst, false), self.graph.kind(inst).is_wide());
        let is_checked = self.graph[inst].op.checks_overflow();
        self.fixed_reg(lhs, RAX);
        let rhs = self.lasting_reg(rhs);
        self.clobbers = [RAX, RDX].into_iter().map(integer).collect();
        self.fixed_def(inst, result);
        if is_checked {
            self.keep_exit(inst);
        }
        self.push(move |e| {
            match (extension, wide) {
                (DIVIDE, _) => dynasm!(e.asm ; .arch x64 ; xor edx, edx),
                (7, true) => dynasm!(e.asm ; .arch x64 ; cqo),
                (7, false) => dynasm!(e.asm ; .arch x64 ; cdq),
                _ => {}
            }
            let rhs = Rm::Reg(e.reg(rhs));
            e.op(wide, &[0xf7], extension, rhs);
            if is_checked {
                let exit = e.exit();
                e.jump_if(Cc::OVERFLOW, exit);
            }
        });
    }

    fn shift(&mut self, inst: Value, wide: bool, extension: u8, prefix: Prefix) {
        let (value, count) = self.operands(inst, false);
        if let Some(count) = self.immediate(count) {
            let dst = self.def_over(inst, value);
            return self.push(move |e| {
                let dst = e.reg(dst);
                e.shift(extension, wide, dst, count as u8);
            });
        }
        let (src, count, dst) = (self.source(value), self.reg(count), self.def(inst));
        self.push(move |e| {
            let (dst, count, src) = (e.reg(dst), e.reg(count), e.rm(src));
            e.vex((prefix, 2, 0xf7), wide, dst, count, src);
        });
    }

    pub(super) fn float_binary(&mut self, inst: Value, op: BinaryOp) {
        let opcode = match op {
            BinaryOp::Add => 0x58,
            BinaryOp::Mul => 0x59,
            BinaryOp::Sub => 0x5c,
            BinaryOp::Div => 0x5e,
            _ => unreachable!("{op:?} is not an instruction on floats"),
        };
        let prefix = Prefix::scalar(self.graph.kind(inst).is_wide());
        let (lhs, rhs) = self.operands(inst, matches!(op, BinaryOp::Add | BinaryOp::Mul));
        let (lhs, rhs, dst) = (self.reg(lhs), self.source(rhs), self.def(inst));
        self.push(move |e| {
            let (dst, lhs, rhs) = (e.reg(dst), e.reg(lhs), e.rm(rhs));
            e.vex((prefix, 1, opcode), false, dst, lhs, rhs);
        });
    }

    /// `vfmadd231`, which adds the product to its destination.
    pub(super) fn multiply_add(&mut self, inst: Value) {
        let ((lhs, rhs), is_double) = (self.operands(inst, false), self.graph.kind(inst).is_wide());
        let (lhs, rhs, dst) = (self.reg(lhs), self.source(rhs), self.def_over(inst, self.graph[inst].args[2]));
        self.push(move |e| {
            let (dst, lhs, rhs) = (e.reg(dst), e.reg(lhs), e.rm(rhs));
            e.vex((Prefix::P66, 2, 0xb9), is_double, dst, lhs, rhs);
        });
    }

    pub(super) fn bitcast(&mut self, inst: Value) {
        let kind = self.graph.kind(inst);
        self.one_to_one(inst, move |e, dst, src| {
            if kind.is_float() {
                e.bits_to_float(kind.is_wide(), dst, src)
            } else {
                e.float_to_bits(kind.is_wide(), dst, src)
            }
        });
    }

    fn one_to_one(&mut self, inst: Value, write: impl Fn(&mut crate::backend::emit::Emitter, u8, u8) + 'static) {
        let (src, dst) = (self.reg(self.graph[inst].args[0]), self.def(inst));
        self.push(move |e| write(e, e.reg(dst), e.reg(src)));
    }

    pub(super) fn unary(&mut self, inst: Value, op: Unary) {
        let value = self.graph[inst].args[0];
        let (from, wide) = (self.graph.kind(value), self.graph.kind(value).is_wide());
        let sign = if wide { 1 << 63 } else { 1 << 31 };
        let masked = |opcode, mask| {
            move |e: &mut crate::backend::emit::Emitter, dst, src| {
                e.vex((Prefix::None, 1, opcode), false, dst, src, Rm::Pool(mask))
            }
        };
        match op {
            Unary::Neg if from.is_float() => self.one_to_one(inst, masked(0x57, sign)),
            Unary::Abs => self.one_to_one(inst, masked(0x54, sign - 1)),
            Unary::Neg | Unary::Not => {
                let dst = self.def_over(inst, value);
                self.push(move |e| {
                    let dst = Rm::Reg(e.reg(dst));
                    e.op(wide, &[0xf7], if op == Unary::Neg { NEGATE } else { NOT }, dst);
                });
            }
            Unary::Sqrt => self.one_to_one(inst, move |e, dst, src| {
                e.vex((Prefix::scalar(wide), 1, 0x51), false, dst, src, Rm::Reg(src))
            }),
            Unary::Round | Unary::Floor | Unary::Ceiling | Unary::Truncate => {
                self.one_to_one(inst, move |e, dst, src| {
                    let mode =
                        [Unary::Round, Unary::Floor, Unary::Ceiling].iter().position(|&mode| mode == op).unwrap_or(3);
                    e.vex((Prefix::P66, 3, 0x0a + u8::from(wide)), false, dst, src, Rm::Reg(src));
                    e.asm.push(8 | mode as u8);
                })
            }
            Unary::PopCount | Unary::LeadingZeros | Unary::TrailingZeros => {
                self.one_to_one(inst, move |e, dst, src| {
                    let opcode = match op {
                        Unary::PopCount => 0xb8,
                        Unary::TrailingZeros => 0xbc,
                        _ => 0xbd,
                    };
                    e.asm.push(0xf3);
                    e.op(wide, &[0x0f, opcode], dst, Rm::Reg(src));
                })
            }
            Unary::Convert(conversion) if from.is_float() => self.convert_float(inst, wide, conversion.to),
            Unary::Convert(conversion) => self.convert_integer(inst, from, conversion.to),
            Unary::ClampIndex => unreachable!("the builder expands this"),
        }
    }

    fn convert_integer(&mut self, inst: Value, from: Kind, to: Number) {
        self.one_to_one(inst, move |e, dst, src| {
            let src = Rm::Reg(src);
            match to {
                Number::I8 => e.byte_op(&[0x0f, 0xbe], dst, src),
                Number::U8 => e.byte_op(&[0x0f, 0xb6], dst, src),
                Number::I16 => e.op(false, &[0x0f, 0xbf], dst, src),
                Number::U16 => e.op(false, &[0x0f, 0xb7], dst, src),
                Number::I64 => e.op(true, &[0x63], dst, src),
                Number::U64 if src == Rm::Reg(dst) => {}
                Number::I32 | Number::U32 | Number::U64 => e.mov(false, dst, src),
                Number::F32 | Number::F64 => {
                    // Clearing the destination first breaks its dependence on what it held.
                    e.load_float(true, dst, Rm::Pool(0));
                    e.vex((Prefix::scalar(to == Number::F64), 1, 0x2a), from.is_wide(), dst, dst, src);
                }
            }
        });
    }

    fn convert_float(&mut self, inst: Value, is_double: bool, to: Number) {
        let (prefix, wide) = (Prefix::scalar(is_double), to == Number::I64);
        self.one_to_one(inst, move |e, dst, src| {
            if matches!(to, Number::F32 | Number::F64) {
                return e.vex((prefix, 1, 0x5a), false, dst, src, Rm::Reg(src));
            }
            // The instruction gives the smallest integer for whatever does not fit. That is right only below the range.
            let (saturate, done) = e.detour(move |e| {
                let (is_nan, finished) = (e.label(), e.label());
                e.load_float(true, FLOAT_SCRATCH, Rm::Pool(0));
                e.vex(
                    (if is_double { Prefix::P66 } else { Prefix::None }, 1, 0x2e),
                    false,
                    src,
                    0,
                    Rm::Reg(FLOAT_SCRATCH),
                );
                e.jump_if(Cc::PARITY, is_nan);
                e.jump_if(Cc::BELOW, finished);
                e.op(wide, &[0xf7], NOT, Rm::Reg(dst));
                e.jump(finished);
                e.bind(is_nan);
                e.mov_immediate(dst, 0);
                e.bind(finished);
            });
            e.vex((prefix, 1, 0x2c), wide, dst, 0, Rm::Reg(src));
            e.alu_immediate(Alu::Cmp, wide, Rm::Reg(dst), 1);
            e.jump_if(Cc::OVERFLOW, saturate);
            e.bind(done);
        });
    }
}
