//! Folds operations on vectors, and the packing and unpacking around them.
//!
//! Lowered code has only the parts of a vector. So the builder packs the operands of each operation, and takes its result
//! apart again. Wherever one operation feeds another, those cancel here. A constant vector is a pack of constants.

use interp_runtime::code::vector::{self, Bits, Operation, Parts, VectorOp};
use interp_runtime::world::Kind;

use super::{Args, Folded, Graph, Operator, Value};

/// The parts of a vector that values of this kind are.
pub fn parts_of_kind(kind: Kind) -> Parts {
    if kind == Kind::F32 { Parts::Floats } else { Parts::Words }
}

fn size_of_vector(kind: Kind) -> usize {
    if kind == Kind::V256 { 32 } else { 16 }
}

impl Graph<'_> {
    /// Those of a constant vector or number.
    pub fn vector_bits(&self, value: Value) -> Option<Bits> {
        let (value, mut bits) = (self.resolve(value), Bits::default());
        if self[value].op != Operator::Pack {
            bits.set_part(8, 0, self.bits(value)?);
            return Some(bits);
        }
        for (index, &part) in self[value].args.iter().enumerate() {
            let part = self.resolve(part);
            bits.set_part(parts_of_kind(self.kind(part)).size(), index, self.bits(part)?);
        }
        Some(bits)
    }

    /// The arguments of a pack that makes these bits.
    pub fn constant_words(&mut self, kind: Kind, bits: Bits) -> Args {
        (0..Parts::Words.count_in(kind)).map(|index| self.constant(Kind::I64, bits.part(8, index))).collect()
    }

    /// The vector that a value is a part of, and which part.
    pub fn as_part(&self, value: Value) -> Option<(Value, usize)> {
        let value = self.resolve(value);
        let Operator::Part(index) = self[value].op else { return None };
        Some((self.resolve(self[value].args[0]), index.into()))
    }

    /// The vector whose parts these are, in order from some part on, and that part's index.
    pub fn run_of_parts(&self, values: &[Value]) -> Option<(Value, usize)> {
        let (vector, first) = self.as_part(values[0])?;
        (first..)
            .zip(values)
            .all(|(index, &value)| self.as_part(value) == Some((vector, index)))
            .then_some((vector, first))
    }

    pub(super) fn fold_pack(&self, parts: &[Value], kind: Kind) -> Option<Folded> {
        let (vector, first) = self.run_of_parts(parts)?;
        (first == 0 && self.kind(vector) == kind).then_some(Folded::Value(vector))
    }

    pub(super) fn fold_part(&mut self, index: usize, vector: Value, kind: Kind) -> Option<Folded> {
        let parts = parts_of_kind(kind);
        if self[vector].op != Operator::Pack {
            return None;
        }
        let args = &self[vector].args;
        if parts_of_kind(self.kind(args[0])) == parts {
            return Some(Folded::Value(self.resolve(args[index])));
        }
        let bits = self.vector_bits(vector)?.part(parts.size(), index);
        Some(Folded::Value(self.constant(kind, bits)))
    }

    pub(super) fn fold_vector(&mut self, op: VectorOp, args: &[Value], kind: Kind) -> Option<Folded> {
        let known: [Option<Bits>; 3] = std::array::from_fn(|index| self.vector_bits(*args.get(index)?));
        if known[..args.len()].iter().all(Option::is_some) {
            let bits = vector::evaluate(op, &known.map(Option::unwrap_or_default));
            return Some(match kind {
                Kind::V128 | Kind::V256 => Folded::Inst(Operator::Pack, self.constant_words(kind, bits)),
                _ => Folded::Value(self.constant(kind, bits.part(8, 0))),
            });
        }
        let is_all = |index: usize, byte: u8| {
            known[index].is_some_and(|bits| bits.0[..size_of_vector(kind)].iter().all(|&other| other == byte))
        };
        let kept = match op.operation {
            Operation::Copy => 0,
            Operation::And if is_all(0, 0) || is_all(1, u8::MAX) => 0,
            Operation::And if is_all(1, 0) || is_all(0, u8::MAX) => 1,
            Operation::Or | Operation::Xor | Operation::AndNot if is_all(1, 0) => 0,
            Operation::Or | Operation::Xor if is_all(0, 0) => 1,
            Operation::Blend if is_all(2, 0) => 0,
            Operation::Blend if is_all(2, u8::MAX) => 1,
            _ => return None,
        };
        Some(Folded::Value(args[kept]))
    }
}
