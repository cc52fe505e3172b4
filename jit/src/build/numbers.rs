//! Builds arithmetic: checks become guards, and what x86-64 has no short form for becomes a leaf call.

use interp_bytecode::{BinaryOp, Condition, Number};
use interp_runtime::FaultKind;
use interp_runtime::code::arithmetic::{Conversion, Unary, kind_of, range_of};
use interp_runtime::natives::leaves;
use interp_runtime::world::Kind;

use super::{Builder, Path, ScopedOp};
use crate::ir::{Effects, Operator, Reason, Value};

const OVERFLOW: Reason = Reason::Fault(FaultKind::Overflow);

impl Builder<'_, '_> {
    pub(super) fn binary(
        &mut self,
        at: ScopedOp,
        path: &mut Path,
        op: BinaryOp,
        lhs: Value,
        mut rhs: Value,
        kind: Kind,
    ) -> Value {
        match op {
            BinaryOp::Rem if kind.is_float() => {
                let function = if kind == Kind::F64 { &leaves::REMAINDER_F64 } else { &leaves::REMAINDER_F32 };
                return self.emit_leaf(path, function, &[lhs, rhs], kind);
            }
            BinaryOp::Shl | BinaryOp::Shr | BinaryOp::ShrUn => rhs = self.shift_count(rhs, kind),
            _ if Operator::Binary(op).divides() && !kind.is_float() => {
                self.check_division(at, path, op, lhs, rhs, kind)
            }
            _ => {}
        }
        let first_new = self.graph.value_count();
        let result = self.emit(path, Operator::Binary(op), &[lhs, rhs], kind);
        if result.index() >= first_new && self.graph[result].op.effects().contains(Effects::MUST_EXIT) {
            self.attach_exit(at, path, result, OVERFLOW, None);
        }
        result
    }

    /// A shift takes its count modulo the width, so the mask that C# adds says nothing.
    fn shift_count(&mut self, count: Value, kind: Kind) -> Value {
        let mask = if kind.is_wide() { 63 } else { 31 };
        match (self.graph[count].op, &self.graph[count].args[..]) {
            (Operator::Const(bits, None), _) => self.graph.constant(Kind::I32, bits & mask),
            (Operator::Binary(BinaryOp::And), &[inner, bits]) if self.graph.bits(bits) == Some(mask) => inner,
            _ => count,
        }
    }

    fn check_division(&mut self, at: ScopedOp, path: &mut Path, op: BinaryOp, lhs: Value, rhs: Value, kind: Kind) {
        let (zero, one) = (self.graph.constant(kind, 0), self.graph.constant(kind, 1));
        self.guard(at, path, (Condition::Ne, rhs, zero), Reason::Fault(FaultKind::DivideByZero));
        let may_be_minus_one =
            self.graph.integer(rhs).map_or(kind.is_wide() || self.graph.range(rhs).0 < 0, |rhs| rhs == -1);
        if matches!(op, BinaryOp::Div | BinaryOp::Rem) && may_be_minus_one {
            // Only the smallest value divided by -1 makes both of these zero.
            let smallest = self.graph.constant(kind, if kind.is_wide() { 1 << 63 } else { 1 << 31 });
            let left = self.emit(path, Operator::Binary(BinaryOp::Xor), &[lhs, smallest], kind);
            let right = self.emit(path, Operator::Binary(BinaryOp::Add), &[rhs, one], kind);
            let either = self.emit(path, Operator::Binary(BinaryOp::Or), &[left, right], kind);
            self.guard(at, path, (Condition::Ne, either, zero), OVERFLOW);
        }
    }

    pub(super) fn unary(&mut self, at: ScopedOp, path: &mut Path, op: Unary, value: Value) -> Value {
        let from = self.graph.kind(value);
        match op {
            Unary::Convert(conversion) if from.is_float() => self.convert_float(at, path, conversion, value),
            Unary::Convert(conversion) => self.convert_integer(at, path, conversion, value),
            Unary::ClampIndex => {
                let (largest, invalid) =
                    (self.graph.constant(from, i32::MAX as u64), self.graph.constant(Kind::I32, u64::MAX));
                let narrow = self.convert(path, value, Number::I32);
                self.emit(path, Operator::Select(Condition::LeUn), &[value, largest, narrow, invalid], Kind::I32)
            }
            _ => self.emit(path, Operator::Unary(op), &[value], op.result_kind(from)),
        }
    }

    /// A plain conversion. To `u64`, an `i32` is zero-extended.
    fn convert(&mut self, path: &Path, value: Value, to: Number) -> Value {
        self.emit(
            path,
            Operator::Unary(Unary::Convert(Conversion { to, unsigned: false, checked: false })),
            &[value],
            kind_of(to),
        )
    }

    pub(super) fn sign_extend(&mut self, path: &Path, value: Value) -> Value {
        self.convert(path, value, Number::I64)
    }

    fn convert_integer(&mut self, at: ScopedOp, path: &mut Path, conversion: Conversion, value: Value) -> Value {
        let (from, Conversion { to, unsigned, checked }) = (self.graph.kind(value), conversion);
        if checked {
            let source = match (from.is_wide(), unsigned) {
                (false, false) => Number::I32,
                (false, true) => Number::U32,
                (true, false) => Number::I64,
                (true, true) => Number::U64,
            };
            let ((low, high), (min, max)) = (range_of(source), range_of(to));
            let at_most = if unsigned { Condition::LeUn } else { Condition::Le };
            for (is_needed, condition, bound) in [(min > low, Condition::Ge, min), (max < high, at_most, max)] {
                if is_needed {
                    let bound = self.graph.constant(from, bound as u64);
                    self.guard(at, path, (condition, value, bound), OVERFLOW);
                }
            }
        }
        match (unsigned, to) {
            (true, Number::F32 | Number::F64) if from.is_wide() => self.convert_slowly(path, conversion, value),
            (true, Number::F32 | Number::F64 | Number::I64) => {
                let wide = self.convert(path, value, Number::U64);
                self.convert(path, wide, to)
            }
            _ => self.convert(path, value, to),
        }
    }

    fn convert_float(&mut self, at: ScopedOp, path: &mut Path, conversion: Conversion, value: Value) -> Value {
        if conversion.checked {
            self.check_float_fits(at, path, value, conversion.to);
        }
        match conversion.to {
            Number::U64 => self.convert_slowly(path, conversion, value),
            Number::U32 => {
                let mut wide = self.convert(path, value, Number::I64);
                for (condition, bound) in [(Condition::Lt, 0), (Condition::Gt, u32::MAX.into())] {
                    let bound = self.graph.constant(Kind::I64, bound);
                    wide = self.emit(path, Operator::Select(condition), &[wide, bound, bound, wide], Kind::I64);
                }
                self.convert(path, wide, Number::I32)
            }
            to @ (Number::I8 | Number::U8 | Number::I16 | Number::U16) => {
                let whole = self.convert(path, value, Number::I32);
                self.convert(path, whole, to)
            }
            to => self.convert(path, value, to),
        }
    }

    /// The fraction is cut off, so whatever lies strictly between the two integers outside the range fits.
    fn check_float_fits(&mut self, at: ScopedOp, path: &mut Path, value: Value, to: Number) {
        let (kind, (min, max)) = (self.graph.kind(value), range_of(to));
        let bits =
            |bound: i128| if kind.is_wide() { (bound as f64).to_bits() } else { (bound as f32).to_bits().into() };
        // Where floats are too sparse to tell the integer below the range from its start, none lies between them.
        let above = if bits(min - 1) == bits(min) { Condition::Ge } else { Condition::Gt };
        for (condition, bound) in [(above, min - 1), (Condition::Lt, max + 1)] {
            let bound = self.graph.constant(kind, bits(bound));
            self.guard(at, path, (condition, value, bound), OVERFLOW);
        }
    }

    fn convert_slowly(&mut self, path: &Path, conversion: Conversion, value: Value) -> Value {
        let how = self.graph.constant(Kind::I32, leaves::describe_conversion(conversion, self.graph.kind(value)));
        self.emit_leaf(path, &leaves::CONVERT, &[value, how], kind_of(conversion.to))
    }
}
