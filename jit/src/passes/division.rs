//! Turns division by a constant into multiplication, by the method of Granlund and Montgomery.

use hashbrown::HashMap;
use interp_bytecode::{BinaryOp, Condition, Number};
use interp_runtime::code::arithmetic::{Conversion, Unary, kind_of};
use interp_runtime::world::Kind;

use super::bounds::natural_divisions;
use crate::ir::{Cfg, Graph, Operator, Value};

pub fn run(graph: &mut Graph, cfg: &Cfg) -> bool {
    let divides = |&inst: &Value| graph[inst].op.divides();
    if !cfg.order.iter().any(|&block| graph[block].insts.iter().any(divides)) {
        return false;
    }
    let natural = natural_divisions(graph, cfg);
    let mut divider =
        Divider { graph, insts: Vec::new(), natural, low_bits: HashMap::new(), quotients: HashMap::new() };
    for &block in &cfg.order {
        for &inst in &std::mem::take(&mut divider.graph[block].insts) {
            divider.graph.resolve_args(inst);
            match divider.expand(inst) {
                Some(result) => divider.graph.replace(inst, result),
                None => divider.keep(inst),
            }
        }
        divider.graph.set_insts(block, &divider.insts);
        divider.insts.clear();
        divider.quotients.clear();
    }
    false
}

struct Divider<'p, 'a> {
    graph: &'p mut Graph<'a>,
    insts: Vec<Value>,
    /// The signed divisions whose dividend is not negative. Sorted.
    natural: Vec<Value>,
    /// For each signed remainder by a power of two, the dividend's low bits. They are zero exactly when it is.
    low_bits: HashMap<Value, Value>,
    /// Those of the block so far, which a remainder can share: by dividend, divisor and whether they are signed.
    quotients: HashMap<(Value, u64, bool), Value>,
}

impl Divider<'_, '_> {
    fn emit(&mut self, op: Operator, args: &[Value], kind: Kind) -> Value {
        self.insts.push(self.graph.create(op, args, Some(kind)));
        self.insts[self.insts.len() - 1]
    }

    fn binary(&mut self, op: BinaryOp, lhs: Value, rhs: Value) -> Value {
        self.emit(Operator::Binary(op), &[lhs, rhs], self.graph.kind(lhs))
    }

    fn shift(&mut self, op: BinaryOp, value: Value, count: u32) -> Value {
        let count_value = self.graph.constant(Kind::I32, count.into());
        if count == 0 { value } else { self.binary(op, value, count_value) }
    }

    fn convert(&mut self, value: Value, to: Number) -> Value {
        self.emit(
            Operator::Unary(Unary::Convert(Conversion { to, unsigned: false, checked: false })),
            &[value],
            kind_of(to),
        )
    }

    fn keep(&mut self, inst: Value) {
        if let Operator::Compare(test) | Operator::Select(test) | Operator::Guard(test) | Operator::Branch(test) =
            self.graph[inst].op
            && matches!(test, Condition::Eq | Condition::Ne)
            && self.graph.bits(self.graph[inst].args[1]) == Some(0)
            && let Some(&low_bits) = self.low_bits.get(&self.graph[inst].args[0])
        {
            self.graph[inst].args[0] = low_bits;
        }
        self.insts.push(inst);
    }

    fn expand(&mut self, inst: Value) -> Option<Value> {
        let (op @ Operator::Binary(how), &[dividend, divisor]) = (self.graph[inst].op, &self.graph[inst].args[..])
        else {
            return None;
        };
        let number = self.graph.integer(divisor).filter(|&number| op.divides() && number >= 2)? as u64;
        let is_natural = self.natural.binary_search(&inst).is_ok();
        let is_signed = matches!(how, BinaryOp::Div | BinaryOp::Rem);
        let quotient = match self.quotients.get(&(dividend, number, is_signed)) {
            Some(&known) => known,
            None if is_signed && is_natural => self.floor_quotient(dividend, number),
            None if is_signed => self.signed_quotient(dividend, number),
            None => self.unsigned_quotient(dividend, number),
        };
        self.quotients.insert((dividend, number, is_signed), quotient);
        if matches!(how, BinaryOp::Div | BinaryOp::DivUn) {
            return Some(quotient);
        }
        if !number.is_power_of_two() {
            let product = self.binary(BinaryOp::Mul, quotient, divisor);
            return Some(self.binary(BinaryOp::Sub, dividend, product));
        }
        let mask = self.graph.constant(self.graph.kind(dividend), number - 1);
        let low_bits = self.binary(BinaryOp::And, dividend, mask);
        let product = self.shift(BinaryOp::Shl, quotient, number.ilog2());
        let remainder = self.binary(BinaryOp::Sub, dividend, product);
        self.low_bits.insert(remainder, low_bits);
        Some(if is_natural { low_bits } else { remainder })
    }

    fn signed_quotient(&mut self, dividend: Value, divisor: u64) -> Value {
        let width = self.width_of(dividend);
        let sign = self.shift(BinaryOp::Shr, dividend, width - 1);
        if divisor.is_power_of_two() {
            // One copy of the sign is enough for a half, and the dividend has that.
            let bias = self.shift(BinaryOp::ShrUn, if divisor == 2 { dividend } else { sign }, width - divisor.ilog2());
            let biased = self.binary(BinaryOp::Add, dividend, bias);
            return self.floor_quotient(biased, divisor);
        }
        let floor = self.floor_quotient(dividend, divisor);
        self.binary(BinaryOp::Sub, floor, sign)
    }

    fn width_of(&self, value: Value) -> u32 {
        if self.graph.kind(value).is_wide() { 64 } else { 32 }
    }

    /// Right for a dividend that is not negative. For the rest, it is rounded the wrong way.
    fn floor_quotient(&mut self, dividend: Value, divisor: u64) -> Value {
        let (width, bits) = (self.width_of(dividend), (divisor - 1).ilog2() + 1);
        if divisor.is_power_of_two() {
            return self.shift(BinaryOp::Shr, dividend, bits);
        }
        let multiplier =
            self.graph.constant(Kind::I64, ((1u128 << (width + bits - 1)) / u128::from(divisor) + 1) as u64);
        if width == 32 {
            let wide = self.convert(dividend, Number::I64);
            let product = self.binary(BinaryOp::Mul, wide, multiplier);
            let shifted = self.shift(BinaryOp::Shr, product, 31 + bits);
            return self.convert(shifted, Number::I32);
        }
        if let Some(short) = short_multiplier(divisor, 63) {
            return self.high_part(dividend, short, true, bits - 2);
        }
        // The multiplier's top bit is set, so as a signed number it is 2^64 too small.
        let high = self.emit(Operator::MulHigh { signed: true }, &[dividend, multiplier], Kind::I64);
        let corrected = self.binary(BinaryOp::Add, high, dividend);
        self.shift(BinaryOp::Shr, corrected, bits - 1)
    }

    fn high_part(&mut self, value: Value, multiplier: u64, signed: bool, shift: u32) -> Value {
        let multiplier = self.graph.constant(Kind::I64, multiplier);
        let high = self.emit(Operator::MulHigh { signed }, &[value, multiplier], Kind::I64);
        self.shift(if signed { BinaryOp::Shr } else { BinaryOp::ShrUn }, high, shift)
    }

    fn unsigned_quotient(&mut self, dividend: Value, divisor: u64) -> Value {
        if !self.graph.kind(dividend).is_wide() {
            let (wide, multiplier) =
                (self.convert(dividend, Number::U64), self.graph.constant(Kind::I64, u64::MAX / divisor + 1));
            let high = self.emit(Operator::MulHigh { signed: false }, &[wide, multiplier], Kind::I64);
            return self.convert(high, Number::I32);
        }
        if let Some(short) = short_multiplier(divisor, 64) {
            return self.high_part(dividend, short, false, divisor.ilog2());
        }
        if divisor.is_multiple_of(2) {
            // What is left of the dividend is not negative.
            let rest = self.shift(BinaryOp::ShrUn, dividend, divisor.trailing_zeros());
            let odd = divisor >> divisor.trailing_zeros();
            return if odd == 1 { rest } else { self.floor_quotient(rest, odd) };
        }
        let bits = (divisor - 1).ilog2() + 1;
        let multiplier = (((1u128 << bits) - u128::from(divisor)) << 64) / u128::from(divisor) + 1;
        let multiplier = self.graph.constant(Kind::I64, multiplier as u64);
        let high = self.emit(Operator::MulHigh { signed: false }, &[dividend, multiplier], Kind::I64);
        let rest = self.binary(BinaryOp::Sub, dividend, high);
        let half = self.shift(BinaryOp::ShrUn, rest, 1);
        let sum = self.binary(BinaryOp::Add, high, half);
        self.shift(BinaryOp::ShrUn, sum, bits - 1)
    }
}

/// A multiplier of only `precision` bits, whose product needs no correcting. There is one if it is near enough to the
/// reciprocal for every dividend of that many bits, as it is for most divisors.
fn short_multiplier(divisor: u64, precision: u32) -> Option<u64> {
    let (power, wide_divisor) = (1u128 << (precision + divisor.ilog2()), u128::from(divisor));
    let multiplier = power / wide_divisor + 1;
    let is_near = multiplier * wide_divisor - power <= 1 << divisor.ilog2();
    (is_near && !divisor.is_power_of_two()).then_some(multiplier as u64)
}
