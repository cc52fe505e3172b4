//! Rewrites one instruction by looking at its arguments. The builder and the simplifier both use this.
//!
//! Floating point is strict: only operations on constants fold.

use interp_bytecode::{BinaryOp, Condition, Number};
use interp_runtime::code::arithmetic::{self, Unary, range_of};
use interp_runtime::memory::LENGTH_OFFSET;
use interp_runtime::world::{Kind, Scalar};
use smallvec::smallvec;

use super::{Args, Graph, MemoryAccess, MemoryClass, Operator, Value};

/// A condition, with its left and right sides.
pub type Comparison = (Condition, Value, Value);

pub enum Folded {
    /// The instruction is this value.
    Value(Value),
    /// A guard or branch always goes this way.
    Decided(bool),
    Inst(Operator, Args),
}

/// The condition that holds exactly when this one does not.
pub fn negate(condition: Condition, kind: Kind) -> Condition {
    use Condition::{Eq, Ge, GeUn, Gt, GtUn, Le, LeUn, Lt, LtUn, Ne};
    let opposites = if kind.is_float() {
        [(Eq, Ne), (Lt, GeUn), (Le, GtUn), (Gt, LeUn), (Ge, LtUn)]
    } else {
        [(Eq, Ne), (Lt, Ge), (Le, Gt), (LtUn, GeUn), (LeUn, GtUn)]
    };
    partner(condition, &opposites)
}

/// The condition for the operands the other way round.
pub fn swap(condition: Condition) -> Condition {
    use Condition::{Ge, GeUn, Gt, GtUn, Le, LeUn, Lt, LtUn};
    partner(condition, &[(Lt, Gt), (Le, Ge), (LtUn, GtUn), (LeUn, GeUn)])
}

fn partner(condition: Condition, pairs: &[(Condition, Condition)]) -> Condition {
    let found = pairs.iter().find_map(|&(a, b)| (condition == a).then_some(b).or((condition == b).then_some(a)));
    found.unwrap_or(condition)
}

impl Graph<'_> {
    pub fn fold(&mut self, mut op: Operator, args: &[Value], kind: Option<Kind>) -> Folded {
        let mut args = Args::from_slice(args);
        loop {
            match self.fold_once(op, &args, kind) {
                Some(Folded::Inst(new_op, new_args)) => (op, args) = (new_op, new_args),
                Some(done) => return done,
                None => return Folded::Inst(op, args),
            }
        }
    }

    fn fold_once(&mut self, op: Operator, args: &[Value], kind: Option<Kind>) -> Option<Folded> {
        match (op, args) {
            (Operator::Binary(op), &[lhs, rhs]) => self.fold_binary(op, lhs, rhs, kind?),
            (Operator::Unary(op), &[value]) => self.fold_unary(op, value, kind?),
            (Operator::Bitcast, &[value]) => match self[value].op {
                Operator::Const(bits, None) => Some(Folded::Value(self.constant(kind?, bits))),
                Operator::Bitcast => Some(Folded::Value(self.arg(value, 0))),
                _ => None,
            },
            (
                Operator::Compare(condition)
                | Operator::Guard(condition)
                | Operator::Branch(condition)
                | Operator::Select(condition),
                _,
            ) => self.fold_test(op, condition, args),
            (Operator::Vector(op), _) => self.fold_vector(op, args, kind?),
            (Operator::Pack, _) => self.fold_pack(args, kind?),
            (Operator::Part(index), &[vector]) => self.fold_part(index.into(), vector, kind?),
            (Operator::Offset(0), &[base]) => Some(Folded::Value(base)),
            (Operator::Offset(offset), &[base]) => {
                let Operator::Offset(inner) = self[base].op else { return None };
                Some(Folded::Inst(Operator::Offset(offset.checked_add(inner)?), smallvec![self.arg(base, 0)]))
            }
            (Operator::Index(scale), &[base, index]) => {
                let offset = self.integer(index)?.checked_mul(scale.into())?.try_into().ok()?;
                Some(Folded::Inst(Operator::Offset(offset), smallvec![base]))
            }
            (Operator::Load(memory), _) => self.fold_length(memory, args).or_else(|| {
                self.fold_address(memory, args).map(|(memory, args)| Folded::Inst(Operator::Load(memory), args))
            }),
            (Operator::Store { memory, barrier }, _) => self
                .fold_address(memory, args)
                .map(|(memory, args)| Folded::Inst(Operator::Store { memory, barrier }, args)),
            (Operator::TableOf, &[object]) if self[object].facts.exact => {
                let (table, symbol) = self.class_facts(object)?.table?;
                Some(Folded::Value(self.symbol(Kind::I32, table.into(), symbol)))
            }
            (Operator::FitsArray, &[_, value]) if self.bits(value) == Some(0) => {
                Some(Folded::Value(self.constant(Kind::I32, 1)))
            }
            _ => None,
        }
    }

    fn arg(&self, value: Value, index: usize) -> Value {
        self.resolve(self[value].args[index])
    }

    fn fold_binary(&mut self, op: BinaryOp, lhs: Value, rhs: Value, kind: Kind) -> Option<Folded> {
        use BinaryOp::{Add, And, Div, DivUn, Mul, Or, RemUn, Shl, Shr, ShrUn, Sub, Xor};
        if let (Some(a), Some(b)) = (self.bits(lhs), self.bits(rhs)) {
            return Some(Folded::Value(self.constant(kind, arithmetic::binary(op, kind, a, b).ok()?)));
        }
        if kind.is_float() {
            return self.fold_float_division(op, lhs, rhs, kind);
        }
        if self.bits(lhs).is_some() && matches!(op, Add | Mul | And | Or | Xor) {
            return Some(Folded::Inst(Operator::Binary(op), smallvec![rhs, lhs]));
        }
        let (number, unsigned) = (self.integer(rhs)?, self.bits(rhs)?);
        let (op, lhs, operand_kind, operand) = match (op, number) {
            (Add | Sub | Or | Xor | Shl | Shr | ShrUn, 0) | (Mul | Div | DivUn, 1) | (And, -1) => {
                return Some(Folded::Value(lhs));
            }
            (Mul | And, 0) => return Some(Folded::Value(rhs)),
            (Sub, _) => (Add, lhs, kind, number.wrapping_neg()),
            (Add, _) if self[lhs].op == Operator::Binary(Add) => {
                (Add, self.arg(lhs, 0), kind, number.wrapping_add(self.integer(self.arg(lhs, 1))?))
            }
            (Mul, _) if unsigned.is_power_of_two() => (Shl, lhs, Kind::I32, unsigned.ilog2().into()),
            (DivUn, _) if unsigned.is_power_of_two() => (ShrUn, lhs, Kind::I32, unsigned.ilog2().into()),
            (RemUn, _) if unsigned.is_power_of_two() => (And, lhs, kind, number.wrapping_sub(1)),
            _ => return None,
        };
        Some(Folded::Inst(Operator::Binary(op), smallvec![lhs, self.constant(operand_kind, operand as u64)]))
    }

    /// Dividing by a power of two is exactly multiplying by its reciprocal.
    fn fold_float_division(&mut self, op: BinaryOp, lhs: Value, rhs: Value, kind: Kind) -> Option<Folded> {
        const FRACTION: u64 = (1 << (f64::MANTISSA_DIGITS - 1)) - 1;
        if op != BinaryOp::Div || kind != Kind::F64 {
            return None;
        }
        let divisor = f64::from_bits(self.bits(rhs)?);
        if divisor.to_bits() & FRACTION != 0 || !divisor.is_normal() || !divisor.recip().is_normal() {
            return None;
        }
        let reciprocal = self.constant(kind, divisor.recip().to_bits());
        Some(Folded::Inst(Operator::Binary(BinaryOp::Mul), smallvec![lhs, reciprocal]))
    }

    fn fold_unary(&mut self, op: Unary, value: Value, kind: Kind) -> Option<Folded> {
        let from = self.kind(value);
        if let Some(bits) = self.bits(value) {
            return Some(Folded::Value(self.constant(kind, arithmetic::unary(op, from, bits).ok()?)));
        }
        let Unary::Convert(conversion) = op else { return None };
        let is_same = match conversion.to {
            Number::I8 | Number::U8 | Number::I16 | Number::U16 => {
                let ((min, max), (low, high)) = (range_of(conversion.to), self.range(value));
                from == Kind::I32 && min <= low.into() && max >= high.into()
            }
            Number::I64 | Number::U64 => from.is_wide() && !from.is_float(),
            Number::I32 | Number::U32 | Number::F32 | Number::F64 => from == kind,
        };
        is_same.then_some(Folded::Value(value))
    }

    /// Bounds on an `i32`, from the instruction that makes it.
    pub fn range(&self, value: Value) -> (i64, i64) {
        const ANY: (i64, i64) = (i32::MIN as i64, i32::MAX as i64);
        let of = |number| {
            let (min, max) = range_of(number);
            (min as i64, max as i64)
        };
        let constant_rhs = || self.integer(self.arg(value, 1));
        match self[value].op {
            Operator::Const(..) => self.integer(value).map_or(ANY, |number| (number, number)),
            Operator::Compare(_) | Operator::InstanceOf(..) | Operator::FitsArray => (0, 1),
            Operator::Load(memory) => match memory.scalar {
                Scalar::I8 => of(Number::I8),
                Scalar::U8 => of(Number::U8),
                Scalar::I16 => of(Number::I16),
                Scalar::U16 => of(Number::U16),
                _ if memory.class == MemoryClass::Length => (0, ANY.1),
                _ => ANY,
            },
            Operator::Unary(Unary::Convert(conversion)) if range_of(conversion.to).1 <= u16::MAX.into() => {
                of(conversion.to)
            }
            Operator::Unary(Unary::PopCount | Unary::LeadingZeros | Unary::TrailingZeros) => (0, 64),
            Operator::Binary(BinaryOp::And) => constant_rhs().filter(|&mask| mask >= 0).map_or(ANY, |mask| (0, mask)),
            Operator::Binary(BinaryOp::RemUn) => {
                constant_rhs().filter(|&count| count > 0).map_or(ANY, |count| (0, count - 1))
            }
            Operator::Binary(BinaryOp::ShrUn) => constant_rhs()
                .filter(|shift| shift & 31 != 0)
                .map_or(ANY, |shift| (0, i64::from(u32::MAX) >> (shift & 31))),
            _ => ANY,
        }
    }

    /// The same, or those on an `i64` that is a constant or is masked.
    fn known_range(&self, value: Value) -> Option<(i64, i64)> {
        match self[value].op {
            _ if self.kind(value) == Kind::I32 => Some(self.range(value)),
            Operator::Binary(BinaryOp::And) => {
                self.integer(self.arg(value, 1)).filter(|&mask| mask >= 0).map(|mask| (0, mask))
            }
            _ => self.integer(value).map(|number| (number, number)),
        }
    }

    fn fold_test(&mut self, op: Operator, condition: Condition, args: &[Value]) -> Option<Folded> {
        let (lhs, rhs) = (args[0], args[1]);
        if let Some(holds) = self.decide(condition, lhs, rhs) {
            return Some(match op {
                Operator::Compare(_) => Folded::Value(self.constant(Kind::I32, holds.into())),
                Operator::Select(_) => Folded::Value(args[if holds { 2 } else { 3 }]),
                _ => Folded::Decided(holds),
            });
        }
        let (condition, lhs, rhs) = match (condition, self[lhs].op, self.integer(rhs)) {
            (_, Operator::Const(..), _) if !matches!(self[rhs].op, Operator::Const(..)) => (swap(condition), rhs, lhs),
            (Condition::GtUn, _, Some(0)) => (Condition::Ne, lhs, rhs),
            (Condition::Eq | Condition::Ne, Operator::Compare(inner), Some(truth @ (0 | 1))) => {
                let (a, b) = (self.arg(lhs, 0), self.arg(lhs, 1));
                (if (condition == Condition::Eq) == (truth == 1) { inner } else { negate(inner, self.kind(a)) }, a, b)
            }
            (Condition::Eq | Condition::Ne, _, Some(0)) if self.before_widening(lhs) != lhs => {
                (condition, self.before_widening(lhs), self.constant(Kind::I32, 0))
            }
            _ => return None,
        };
        let op = match op {
            Operator::Compare(_) => Operator::Compare(condition),
            Operator::Select(_) => Operator::Select(condition),
            Operator::Guard(_) => Operator::Guard(condition),
            _ => Operator::Branch(condition),
        };
        Some(Folded::Inst(op, [lhs, rhs].into_iter().chain(args[2..].iter().copied()).collect()))
    }

    /// The `i32` that a value is an extension of, or else the value itself.
    pub fn before_widening(&self, value: Value) -> Value {
        match self[value].op {
            Operator::Unary(Unary::Convert(conversion))
                if matches!(conversion.to, Number::I64 | Number::U64) && self.kind(self.arg(value, 0)) == Kind::I32 =>
            {
                self.arg(value, 0)
            }
            _ => value,
        }
    }

    /// The outcome of a comparison, if its operands alone settle it.
    pub fn decide(&self, condition: Condition, lhs: Value, rhs: Value) -> Option<bool> {
        let kind = self.kind(lhs);
        // Symbols are told apart from one another, and from null, in every run.
        let identity = |value: Value| match self[value].op {
            Operator::Const(bits, symbol) if symbol.is_some() || bits == 0 => Some(bits),
            _ => None,
        };
        if let (Condition::Eq | Condition::Ne, Some(a), Some(b)) = (condition, identity(lhs), identity(rhs)) {
            return Some((a == b) == (condition == Condition::Eq));
        }
        match (self.bits(lhs), self.bits(rhs)) {
            (Some(a), Some(b)) => Some(arithmetic::compare(condition, kind, a, b)),
            _ if kind.is_float() => None,
            _ if lhs == rhs => Some(arithmetic::compare(condition, kind, 0, 0)),
            (_, Some(0))
                if kind.is_wide()
                    && self[self.base_of(lhs).0].facts.non_null
                    && matches!(condition, Condition::Eq | Condition::Ne) =>
            {
                Some(condition == Condition::Ne)
            }
            _ if matches!(kind, Kind::I32 | Kind::I64) => {
                let ((low, high), (other_low, other_high)) = (self.known_range(lhs)?, self.known_range(rhs)?);
                let is_signed =
                    !matches!(condition, Condition::LtUn | Condition::LeUn | Condition::GtUn | Condition::GeUn);
                let outcome = |a: i64, b: i64| arithmetic::compare(condition, Kind::I64, a as u64, b as u64);
                let is_ordered =
                    !matches!(condition, Condition::Eq | Condition::Ne) || high < other_low || low > other_high;
                let (first, second) = (outcome(low, other_high), outcome(high, other_low));
                (is_ordered && (is_signed || low.min(other_low) >= 0) && first == second).then_some(first)
            }
            _ => None,
        }
    }

    fn fold_length(&self, memory: MemoryAccess, args: &[Value]) -> Option<Folded> {
        let is_length =
            memory.class == MemoryClass::Length && (memory.offset, memory.scale) == (LENGTH_OFFSET as i32, 0);
        let is_new_array = matches!(self[args[0]].op, Operator::New(allocation) if allocation.element_size > 0);
        (is_length && is_new_array).then(|| Folded::Value(self.arg(args[0], 0)))
    }

    /// Moves address arithmetic into the access.
    fn fold_address(&self, mut memory: MemoryAccess, args: &[Value]) -> Option<(MemoryAccess, Args)> {
        let (base, mut args) = (args[0], Args::from_slice(args));
        match self[base].op {
            Operator::Offset(offset) => {
                memory.offset = memory.offset.checked_add(offset)?;
                args[0] = self.arg(base, 0);
            }
            Operator::Index(scale) if memory.scale == 0 && MemoryAccess::SCALES.contains(&scale) => {
                memory.scale = scale as u8;
                args[0] = self.arg(base, 0);
                args.insert(1, self.arg(base, 1));
            }
            _ if memory.scale != 0 => {
                let offset = self.integer(args[1])?.checked_mul(memory.scale.into())?.try_into().ok()?;
                (memory.offset, memory.scale) = (memory.offset.checked_add(offset)?, 0);
                args.remove(1);
            }
            _ => return None,
        }
        Some((memory, args))
    }
}
