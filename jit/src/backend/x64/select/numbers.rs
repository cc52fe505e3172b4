//! Selects arithmetic and conversions. An `i32`'s register has its upper half clear, if any instruction needs that.

use interp_bytecode::{BinaryOp, Number};
use interp_runtime::code::arithmetic::Unary;
use interp_runtime::world::Kind;

use super::Selector;
use crate::backend::x64::inst::{AluOp, BitCount, Cc, Extension, FloatOp, Rounding, ShiftOp, WideningOp};
use crate::backend::x64::registers::{Gpr, RAX, RDX, set_of};
use crate::backend::x64::template::{FloatUnary, Operand, Template};
use crate::ir::{Cfg, Effects, Graph, Operator, Value};

/// For each `i32`, whether any instruction counts on its register's upper half. An exit does not.
pub(super) fn values_read_whole(graph: &Graph, cfg: &Cfg) -> Vec<bool> {
    use BinaryOp::{Add, And, Mul, Or, Sub, Xor};
    let mut is_read_whole = vec![false; graph.value_count()];
    for &inst in cfg.order.iter().flat_map(|&block| &graph[block].insts) {
        let reads_low_half = match graph[inst].op {
            Operator::Binary(Add | Sub | Mul | And | Or | Xor) => graph.kind(inst) == Kind::I32,
            Operator::Unary(Unary::Convert(conversion)) => conversion.to == Number::I64,
            Operator::Compare(_) | Operator::Guard(_) | Operator::Branch(_) => {
                graph.kind(graph[inst].args[0]) == Kind::I32
            }
            _ => false,
        };
        graph[inst].args.iter().for_each(|arg| is_read_whole[arg.index()] |= !reads_low_half);
    }
    is_read_whole
}

impl Selector<'_, '_> {
    fn operands(&self, inst: Value) -> (Value, Value) {
        (self.graph[inst].args[0], self.graph[inst].args[1])
    }

    /// For when their order does not matter: one that is in memory comes second.
    fn commuted_operands(&self, inst: Value) -> (Value, Value) {
        let (lhs, rhs) = self.operands(inst);
        let is_memory = |value: Value| self.is_deferred[value.index()] || self.graph.is_constant(value);
        if is_memory(lhs) && !is_memory(rhs) { (rhs, lhs) } else { (lhs, rhs) }
    }

    /// Gives whether the instruction checks for overflow.
    fn keep_overflow_exit(&mut self, inst: Value) -> bool {
        let is_checked = self.graph[inst].op.effects().contains(Effects::MUST_EXIT);
        if is_checked {
            self.keep_exit(inst);
        }
        is_checked
    }

    pub(super) fn integer_binary(&mut self, inst: Value, op: BinaryOp) {
        match op {
            BinaryOp::Add => self.addition(inst),
            BinaryOp::Sub => self.alu(inst, AluOp::Sub, None),
            BinaryOp::And => self.alu(inst, AluOp::And, None),
            BinaryOp::Or => self.alu(inst, AluOp::Or, None),
            BinaryOp::Xor => self.alu(inst, AluOp::Xor, None),
            BinaryOp::AddOvf => self.alu(inst, AluOp::Add, Some(Cc::Overflow)),
            BinaryOp::AddOvfUn => self.alu(inst, AluOp::Add, Some(Cc::Below)),
            BinaryOp::SubOvf => self.alu(inst, AluOp::Sub, Some(Cc::Overflow)),
            BinaryOp::SubOvfUn => self.alu(inst, AluOp::Sub, Some(Cc::Below)),
            BinaryOp::Mul | BinaryOp::MulOvf => self.multiply(inst),
            BinaryOp::MulOvfUn => self.widening(inst, WideningOp::Mul, RAX),
            BinaryOp::Div => self.widening(inst, WideningOp::Idiv, RAX),
            BinaryOp::DivUn => self.widening(inst, WideningOp::Div, RAX),
            BinaryOp::Rem => self.widening(inst, WideningOp::Idiv, RDX),
            BinaryOp::RemUn => self.widening(inst, WideningOp::Div, RDX),
            BinaryOp::Shl => self.shift(inst, ShiftOp::Shl),
            BinaryOp::Shr => self.shift(inst, ShiftOp::Sar),
            BinaryOp::ShrUn => self.shift(inst, ShiftOp::Shr),
        }
    }

    fn alu(&mut self, inst: Value, op: AluOp, overflow: Option<Cc>) {
        let (lhs, rhs) = if op == AluOp::Sub { self.operands(inst) } else { self.commuted_operands(inst) };
        let (dst, rhs) = (self.def_over(inst, lhs), self.immediate_or(rhs, Self::input));
        self.keep_overflow_exit(inst);
        self.push(Template::Alu { op, width: self.graph.kind(inst).into(), dst, rhs, overflow });
    }

    fn addition(&mut self, inst: Value) {
        let (lhs, rhs) = self.commuted_operands(inst);
        if self.is_deferred[rhs.index()] {
            return self.alu(inst, AluOp::Add, None);
        }
        let (lhs, rhs, dst) = (self.reg(lhs), self.immediate_or(rhs, Self::reg), self.def(inst));
        self.push(Template::Add { width: self.graph.kind(inst).into(), dst, lhs, rhs });
    }

    fn multiply(&mut self, inst: Value) {
        let (lhs, rhs) = self.commuted_operands(inst);
        let factor = self.immediate(rhs);
        let (dst, src) = match factor {
            Some(_) => (self.def(inst), self.input_outside_pool(lhs)),
            None => (self.def_over(inst, lhs), self.input(rhs)),
        };
        let is_checked = self.keep_overflow_exit(inst);
        self.push(Template::Multiply { width: self.graph.kind(inst).into(), dst, src, factor, is_checked });
    }

    pub(super) fn multiply_high(&mut self, inst: Value, signed: bool) {
        self.widening(inst, if signed { WideningOp::Imul } else { WideningOp::Mul }, RDX);
    }

    fn widening(&mut self, inst: Value, op: WideningOp, result: Gpr) {
        let (lhs, rhs) = self.operands(inst);
        self.fixed_reg(lhs, RAX);
        let operand = self.lasting_reg(rhs);
        self.clobbers = set_of([RAX, RDX]);
        self.fixed_def(inst, result);
        let is_checked = self.keep_overflow_exit(inst);
        self.push(Template::Widening { op, width: self.graph.kind(inst).into(), operand, is_checked });
    }

    fn shift(&mut self, inst: Value, op: ShiftOp) {
        let ((value, count), width) = (self.operands(inst), self.graph.kind(inst).into());
        let template = match self.immediate(count) {
            Some(count) => Template::ShiftByConstant { op, width, dst: self.def_over(inst, value), count: count as u8 },
            None => Template::Shift { op, width, src: self.input(value), count: self.reg(count), dst: self.def(inst) },
        };
        self.push(template);
    }

    pub(super) fn float_binary(&mut self, inst: Value, op: BinaryOp) {
        let (op, (lhs, rhs)) = match op {
            BinaryOp::Add => (FloatOp::Add, self.commuted_operands(inst)),
            BinaryOp::Mul => (FloatOp::Mul, self.commuted_operands(inst)),
            BinaryOp::Sub => (FloatOp::Sub, self.operands(inst)),
            BinaryOp::Div => (FloatOp::Div, self.operands(inst)),
            _ => unreachable!("{op:?} is not an instruction on floats"),
        };
        let (lhs, rhs, dst) = (self.reg(lhs), self.input(rhs), self.def(inst));
        self.push(Template::Float { op, precision: self.graph.kind(inst).into(), dst, lhs, rhs });
    }

    pub(super) fn multiply_add(&mut self, inst: Value) {
        let (lhs, rhs) = self.operands(inst);
        let (lhs, rhs, dst) = (self.reg(lhs), self.input(rhs), self.def_over(inst, self.graph[inst].args[2]));
        self.push(Template::MultiplyAdd { precision: self.graph.kind(inst).into(), dst, lhs, rhs });
    }

    /// The registers of an instruction's one argument, and of its result.
    fn source_and_destination(&mut self, inst: Value) -> (Operand, Operand) {
        (self.reg(self.graph[inst].args[0]), self.def(inst))
    }

    pub(super) fn bitcast(&mut self, inst: Value) {
        let (kind, (src, dst)) = (self.graph.kind(inst), self.source_and_destination(inst));
        if kind.is_float() {
            self.push(Template::BitsToFloat { width: kind.into(), dst, src });
        } else {
            self.push(Template::FloatToBits { width: kind.into(), dst, src });
        }
    }

    pub(super) fn unary(&mut self, inst: Value, op: Unary) {
        let value = self.graph[inst].args[0];
        let from = self.graph.kind(value);
        let template = match op {
            Unary::Neg if from.is_float() => self.float_unary(inst, FloatUnary::Negate),
            Unary::Neg => Template::Negate { width: from.into(), dst: self.def_over(inst, value) },
            Unary::Not => Template::Not { width: from.into(), dst: self.def_over(inst, value) },
            Unary::Abs => self.float_unary(inst, FloatUnary::Abs),
            Unary::Sqrt => self.float_unary(inst, FloatUnary::Sqrt),
            Unary::Round => self.float_unary(inst, FloatUnary::Round(Rounding::Nearest)),
            Unary::Floor => self.float_unary(inst, FloatUnary::Round(Rounding::Down)),
            Unary::Ceiling => self.float_unary(inst, FloatUnary::Round(Rounding::Up)),
            Unary::Truncate => self.float_unary(inst, FloatUnary::Round(Rounding::TowardZero)),
            Unary::PopCount => self.count_bits(inst, BitCount::Popcnt),
            Unary::LeadingZeros => self.count_bits(inst, BitCount::Lzcnt),
            Unary::TrailingZeros => self.count_bits(inst, BitCount::Tzcnt),
            Unary::Convert(conversion) if from.is_float() => self.convert_float(inst, conversion.to),
            Unary::Convert(conversion) => self.convert_integer(inst, conversion.to),
            Unary::ClampIndex => unreachable!("the builder expands this"),
        };
        self.push(template);
    }

    fn float_unary(&mut self, inst: Value, op: FloatUnary) -> Template {
        let (src, dst) = self.source_and_destination(inst);
        Template::FloatUnary { op, precision: self.graph.kind(self.graph[inst].args[0]).into(), dst, src }
    }

    fn count_bits(&mut self, inst: Value, op: BitCount) -> Template {
        let (src, dst) = self.source_and_destination(inst);
        Template::CountBits { op, width: self.graph.kind(self.graph[inst].args[0]).into(), dst, src }
    }

    fn convert_integer(&mut self, inst: Value, to: Number) -> Template {
        let (from, (src, dst)) = (self.graph.kind(self.graph[inst].args[0]), self.source_and_destination(inst));
        let extend = |extension| Template::Extend { extension, dst, src };
        match to {
            Number::I8 => extend(Extension::I8),
            Number::U8 => extend(Extension::U8),
            Number::I16 => extend(Extension::I16),
            Number::U16 => extend(Extension::U16),
            Number::I64 => extend(Extension::I32),
            Number::I32 | Number::U32 => Template::LowHalf { dst, src, may_stay: self.may_keep_upper_half(inst) },
            Number::U64 => Template::LowHalf { dst, src, may_stay: true },
            Number::F32 | Number::F64 => {
                Template::IntegerToFloat { precision: self.graph.kind(inst).into(), width: from.into(), dst, src }
            }
        }
    }

    /// For a conversion to `i32`: whether that half is clear already, or no instruction will look at it.
    fn may_keep_upper_half(&self, inst: Value) -> bool {
        let source = &self.graph[self.graph[inst].args[0]];
        let is_clear = source.op == Operator::Binary(BinaryOp::ShrUn)
            && self.graph.integer(source.args[1]).is_some_and(|count| (32..64).contains(&count));
        is_clear || !self.is_read_whole[inst.index()]
    }

    /// The builder has left only conversions to the other precision, to `i32` and to `i64`.
    fn convert_float(&mut self, inst: Value, to: Number) -> Template {
        if matches!(to, Number::F32 | Number::F64) {
            return self.float_unary(inst, FloatUnary::ToOtherPrecision);
        }
        let (from, (src, dst)) = (self.graph.kind(self.graph[inst].args[0]), self.source_and_destination(inst));
        Template::FloatToInteger { precision: from.into(), width: self.graph.kind(inst).into(), dst, src }
    }
}
