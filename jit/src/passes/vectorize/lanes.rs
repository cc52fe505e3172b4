//! Writes the steps of a loop again, for a group of turns at once.
//!
//! A lane has its value's own kind, so smaller elements are widened as they are loaded. With four lanes, a vector of
//! 32-bit values is a narrow one.

use hashbrown::HashMap;
use interp_bytecode::{BinaryOp, Condition, Number};
use interp_runtime::code::arithmetic::{Conversion, Unary, kind_of};
use interp_runtime::code::vector::Operation::{self, *};
use interp_runtime::code::vector::{Bits, VectorOp, integer_lane, is_float, is_signed, size_of_lane, vector_kind};
use interp_runtime::world::{Kind, Scalar};

use super::body::{Access, Body, Step};
use super::emit;
use super::reductions::extreme;
use crate::ir::{Block, Comparison, Graph, Operator, Value, VectorAccess, negate};

pub(super) struct Widener<'p, 'a> {
    pub graph: &'p mut Graph<'a>,
    /// Where instructions go.
    pub block: Block,
    /// Where those go that are the same on every turn.
    before: Block,
    body: &'p Body,
    /// That of the group's first turn.
    counter: Value,
    vectors: HashMap<Value, Value>,
}

fn lane_of(kind: Kind) -> Option<Number> {
    match kind {
        Kind::I32 => Some(Number::I32),
        Kind::I64 => Some(Number::I64),
        Kind::F32 => Some(Number::F32),
        Kind::F64 => Some(Number::F64),
        Kind::Ref | Kind::Addr | Kind::V128 | Kind::V256 => None,
    }
}

fn unsigned(lane: Number) -> Number {
    integer_lane(size_of_lane(lane), false)
}

fn conversion_to(to: Number) -> Operator {
    Operator::Unary(Unary::Convert(Conversion { to, unsigned: false, checked: false }))
}

impl<'p, 'a> Widener<'p, 'a> {
    pub fn new(graph: &'p mut Graph<'a>, body: &'p Body, before: Block, block: Block, counter: Value) -> Self {
        Self { graph, block, before, body, counter, vectors: HashMap::new() }
    }

    fn is_wide(&self, lane: Number) -> bool {
        self.body.lane_count * size_of_lane(lane) > 16
    }

    fn apply(&mut self, operation: Operation, lane: Number, args: &[Value]) -> Value {
        let op = VectorOp { operation, lane, is_wide: self.is_wide(lane) };
        emit(self.graph, self.block, Operator::Vector(op), args, op.result_kind())
    }

    fn ahead<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let block = std::mem::replace(&mut self.block, self.before);
        let written = write(self);
        self.block = block;
        written
    }

    /// A vector as wide as those of `like`.
    fn constant(&mut self, like: Number, lane: Number, bits: impl Fn(usize) -> u64) -> Value {
        let kind = vector_kind(self.is_wide(like));
        let words = self.graph.constant_words(kind, Bits::of_lanes(lane, bits));
        self.graph.append(self.before, Operator::Pack, &words, Some(kind))
    }

    fn with_constant(&mut self, operation: Operation, lane: Number, vector: Value, bits: u64) -> Value {
        let constant = self.constant(lane, lane, |_| bits);
        self.apply(operation, lane, &[vector, constant])
    }

    pub fn invariant(&mut self, value: Value, lane: Number) -> Value {
        self.ahead(|this| this.apply(Broadcast, lane, &[value]))
    }

    /// Makes a new parameter stand for one of the loop's, which is an integer.
    pub fn add_param(&mut self, block: Block, param: Value) -> Value {
        let is_wide = self.body.lane_count == 8 || self.graph.kind(param).is_wide();
        let vector = self.graph.add_param(block, vector_kind(is_wide));
        self.vectors.insert(param, vector);
        vector
    }

    fn lane(&self, value: Value) -> Option<Number> {
        lane_of(self.graph.kind(value)).filter(|&lane| self.body.lane_count * size_of_lane(lane) <= 32)
    }

    pub fn vector_of(&mut self, value: Value) -> Option<Value> {
        if let Some(&vector) = self.vectors.get(&value) {
            return Some(vector);
        }
        let lane = self.lane(value)?;
        let vector = if self.body.is_invariant(value) {
            self.invariant(value, lane)
        } else if self.body.steps_with_counter(value) {
            let first = self.body.stepped(self.graph, self.block, value, self.counter);
            let (firsts, steps) =
                (self.apply(Broadcast, lane, &[first]), self.constant(lane, lane, |index| index as u64));
            self.apply(Add, lane, &[firsts, steps])
        } else {
            let narrow = self.vector_of(self.body.extended_index(self.graph, value)?)?;
            self.apply(Convert(Number::I32), lane, &[narrow])
        };
        self.vectors.insert(value, vector);
        Some(vector)
    }

    /// For any step but a test.
    pub fn widen(&mut self, step: Step) -> Option<()> {
        let (value, vector) = match step {
            Step::Compute(inst) => (inst, self.compute(inst)?),
            Step::Choose { value, test, yes, no } => (value, self.choose(self.lane(value)?, test, yes, no)?),
            Step::Load(access) => (access.inst, self.load(access)),
            Step::Store(access) => return self.store(access),
            Step::Test(_) => return None,
        };
        self.vectors.insert(value, vector);
        Some(())
    }

    /// An `i32` with a bit for each lane where the test does not hold.
    pub fn failures(&mut self, (condition, lhs, rhs): Comparison) -> Option<Value> {
        let lane = self.lane(lhs)?;
        let mask = self.mask((negate(condition, self.graph.kind(lhs)), lhs, rhs), lane)?;
        Some(self.apply(SignBits, lane, &[mask]))
    }

    /// Its lanes have the size of `wanted`.
    fn mask(&mut self, (condition, lhs, rhs): Comparison, wanted: Number) -> Option<Value> {
        let (mut lane, args) = (self.lane(lhs)?, [self.vector_of(lhs)?, self.vector_of(rhs)?]);
        if !is_float(lane) && matches!(condition, Condition::LtUn | Condition::LeUn | Condition::GtUn | Condition::GeUn)
        {
            lane = unsigned(lane);
        }
        let mask = self.apply(Compare(condition), lane, &args);
        Some(match (size_of_lane(lane), size_of_lane(wanted)) {
            (4, 8) => self.apply(Convert(Number::I32), Number::I64, &[mask]),
            (8, 4) => self.low_halves(mask),
            _ => mask,
        })
    }

    fn choose(&mut self, lane: Number, test: Comparison, yes: Value, no: Value) -> Option<Value> {
        let (if_so, otherwise) = (self.vector_of(yes)?, self.vector_of(no)?);
        if let Some((operation, lane)) = extreme(self.graph, test, yes, no) {
            return Some(self.apply(operation, lane, &[if_so, otherwise]));
        }
        let mask = self.mask(test, lane)?;
        Some(self.apply(Blend, lane, &[otherwise, if_so, mask]))
    }

    fn compute(&mut self, inst: Value) -> Option<Value> {
        let (lane, args) = (self.lane(inst)?, self.graph[inst].args.to_vec());
        let operation = match self.graph[inst].op {
            Operator::Binary(BinaryOp::Add) => Add,
            Operator::Binary(BinaryOp::Sub) => Sub,
            Operator::Binary(BinaryOp::Mul) => Mul,
            Operator::Binary(BinaryOp::And) => And,
            Operator::Binary(BinaryOp::Or) => Or,
            Operator::Binary(BinaryOp::Xor) => Xor,
            Operator::Binary(BinaryOp::Div) if is_float(lane) => Div,
            Operator::Binary(BinaryOp::Shl) => return self.shift(ShiftLeft, lane, args[0], args[1]),
            Operator::Binary(BinaryOp::Shr) => return self.shift(ShiftRight, lane, args[0], args[1]),
            Operator::Binary(BinaryOp::ShrUn) => return self.shift(ShiftRight, unsigned(lane), args[0], args[1]),
            Operator::MulAdd => MulAdd,
            Operator::Bitcast => Copy,
            Operator::Unary(op) => return self.unary(op, lane, args[0]),
            Operator::Compare(condition) => {
                let mask = self.mask((condition, args[0], args[1]), lane)?;
                return Some(self.with_constant(And, lane, mask, 1));
            }
            _ => return None,
        };
        let args = args.into_iter().map(|arg| self.vector_of(arg)).collect::<Option<Vec<_>>>()?;
        Some(self.apply(operation, lane, &args))
    }

    fn shift(&mut self, operation: Operation, lane: Number, value: Value, count: Value) -> Option<Value> {
        if !self.body.is_invariant(count) {
            return None;
        }
        let (vector, kind) = (self.vector_of(value)?, self.graph.kind(count));
        let most = self.graph.constant(kind, 8 * size_of_lane(lane) as u64 - 1);
        let count = emit(self.graph, self.before, Operator::Binary(BinaryOp::And), &[count, most], kind);
        let count = emit(self.graph, self.before, conversion_to(Number::U64), &[count], Kind::I64);
        Some(self.apply(operation, lane, &[vector, count]))
    }

    fn unary(&mut self, op: Unary, lane: Number, value: Value) -> Option<Value> {
        let (vector, sign) = (self.vector_of(value)?, 1 << (8 * size_of_lane(lane) - 1));
        Some(match op {
            Unary::Neg if is_float(lane) => self.with_constant(Xor, lane, vector, sign),
            Unary::Neg => {
                let zero = self.constant(lane, lane, |_| 0);
                self.apply(Sub, lane, &[zero, vector])
            }
            Unary::Not => self.with_constant(Xor, lane, vector, u64::MAX),
            Unary::Abs => self.with_constant(And, lane, vector, !sign),
            Unary::Sqrt => self.apply(Sqrt, lane, &[vector]),
            Unary::Floor => self.apply(Floor, lane, &[vector]),
            Unary::Ceiling => self.apply(Ceiling, lane, &[vector]),
            Unary::Truncate => self.apply(Truncate, lane, &[vector]),
            Unary::Round => self.apply(Round, lane, &[vector]),
            Unary::Convert(conversion) => self.convert(self.lane(value)?, conversion.to, vector)?,
            Unary::PopCount | Unary::LeadingZeros | Unary::TrailingZeros | Unary::ClampIndex => return None,
        })
    }

    /// The builder has left only conversions that take the source as signed, unless they extend it to a `u64`.
    fn convert(&mut self, from: Number, to: Number, vector: Value) -> Option<Value> {
        use Number::*;
        Some(match (from, to) {
            (I32, I64 | F32 | F64) | (F32, F64) => self.apply(Convert(from), to, &[vector]),
            (I32, U64) => self.apply(Convert(U32), to, &[vector]),
            (F64, F32) => {
                let op = VectorOp { operation: Convert(F64), lane: F32, is_wide: true };
                emit(self.graph, self.block, Operator::Vector(op), &[vector], op.result_kind())
            }
            (I64, _) if kind_of(to) == Kind::I32 => {
                let narrow = self.low_halves(vector);
                self.convert(I32, to, narrow)?
            }
            (I32, I32 | U32) => vector,
            (I32, _) if !is_signed(to) => self.with_constant(And, I32, vector, (1 << (8 * size_of_lane(to))) - 1),
            (I32, _) => {
                let count = self.graph.constant(Kind::I64, 32 - 8 * size_of_lane(to) as u64);
                let raised = self.apply(ShiftLeft, I32, &[vector, count]);
                self.apply(ShiftRight, I32, &[raised, count])
            }
            _ => return None,
        })
    }

    /// Each unit of 32 bits comes from the one that `source` gives. The vector is as wide as those of `like`.
    fn permuted(&mut self, like: Number, vector: Value, source: impl Fn(usize) -> usize) -> Value {
        let indices = self.constant(like, Number::U32, |unit| source(unit) as u64);
        let op = VectorOp { operation: Permute, lane: Number::U32, is_wide: self.is_wide(like) };
        emit(self.graph, self.block, Operator::Vector(op), &[vector, indices], op.result_kind())
    }

    fn word(&mut self, vector: Value, index: u8) -> Value {
        emit(self.graph, self.block, Operator::Part(index), &[vector], Kind::I64)
    }

    /// From four lanes of 64 bits.
    fn low_halves(&mut self, vector: Value) -> Value {
        let gathered = self.permuted(Number::I64, vector, |unit| 2 * unit);
        let words = [0, 1].map(|index| self.word(gathered, index));
        emit(self.graph, self.block, Operator::Pack, &words, Kind::V128)
    }

    pub fn combine_lanes(&mut self, operation: Operation, lane: Number, mut vector: Value) -> Value {
        let units = size_of_lane(lane) / 4;
        for level in 0..self.body.lane_count.ilog2() {
            let partners = self.permuted(lane, vector, |unit| unit ^ (units << level));
            vector = self.apply(operation, lane, &[vector, partners]);
        }
        let word = self.word(vector, 0);
        if units == 2 { word } else { emit(self.graph, self.block, conversion_to(Number::I32), &[word], Kind::I32) }
    }

    fn address(&mut self, access: Access) -> (VectorAccess, [Value; 2]) {
        let (offset, scale) = (access.memory.offset, access.memory.scale);
        let index = self.body.stepped(self.graph, self.block, access.index, self.counter);
        (VectorAccess { offset, scale, size: scale * self.body.lane_count as u8 }, [access.base, index])
    }

    fn load(&mut self, access: Access) -> Value {
        let (whole, address) = self.address(access);
        let loaded =
            self.graph.append(self.block, Operator::LoadVector(whole), &address, Some(vector_kind(whole.size == 32)));
        self.graph[loaded].origin = self.graph[access.inst].origin;
        let from = match access.memory.scalar {
            Scalar::I8 => Number::I8,
            Scalar::U8 => Number::U8,
            Scalar::I16 => Number::I16,
            Scalar::U16 => Number::U16,
            _ => return loaded,
        };
        self.apply(Convert(from), Number::I32, &[loaded])
    }

    fn store(&mut self, access: Access) -> Option<()> {
        let value = *self.graph[access.inst].args.last()?;
        let (lane, size) = (self.lane(value)?, usize::from(access.memory.scale));
        let mut vector = self.vector_of(value)?;
        if size_of_lane(lane) != size.max(4) {
            return None;
        }
        if size < 4 {
            // The low bytes of each block's lanes go to its start, and then the two starts go together.
            let kept = self.constant(lane, Number::U8, |at| (at % 16 / size * 4 + at % size) as u64 % 16);
            vector = self.apply(ShuffleBytes, lane, &[vector, kept]);
            if self.is_wide(lane) {
                vector = self.permuted(lane, vector, |unit| unit / size * 4 + unit % size);
            }
        }
        let (whole, [base, index]) = self.address(access);
        let store = self.graph.append(self.block, Operator::StoreVector(whole), &[base, index, vector], None);
        self.graph[store].origin = self.graph[access.inst].origin;
        Some(())
    }
}
