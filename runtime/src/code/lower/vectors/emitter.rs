//! Emits the ops for one member of a vector type, a vector at a time.

use std::cell::{Cell, RefCell};

use interp_bytecode::{BinaryOp, Condition, Number};

use crate::code::arithmetic::kind_of;
use crate::code::lower::{Builder, Value};
use crate::code::vector::{Bits, Operation, Parts, VectorCall, VectorOp, integer_lane, is_float, size_of_lane};
use crate::code::{Op, Reg, Source};
use crate::world::{Access, Kind, Scalar};
use crate::{Fault, FaultKind};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Shape {
    pub lane: Number,
    pub is_wide: bool,
}

impl Shape {
    pub fn lane_size(self) -> usize {
        size_of_lane(self.lane)
    }

    pub fn word_count(self) -> usize {
        if self.is_wide { 4 } else { 2 }
    }

    pub fn lane_count(self) -> usize {
        8 * self.word_count() / self.lane_size()
    }

    pub fn with(self, lane: Number) -> Self {
        Self { lane, ..self }
    }

    /// The same size of lane, as integers.
    pub fn integers(self, is_signed: bool) -> Self {
        self.with(integer_lane(self.lane_size(), is_signed))
    }

    pub fn op(self, operation: Operation) -> VectorOp {
        VectorOp { operation, lane: self.lane, is_wide: self.is_wide }
    }
}

/// A vector in registers, which need not be neighbours. A narrow one repeats its two.
#[derive(Clone, Copy)]
pub(super) struct Vector {
    pub shape: Shape,
    pub words: [Reg; 4],
}

impl Vector {
    pub fn starting_at(first: Reg, shape: Shape) -> Self {
        Self { shape, words: [0, 1, 2, 3].map(|index| first + index % shape.word_count() as Reg) }
    }

    pub fn registers(&self) -> &[Reg] {
        &self.words[..self.shape.word_count()]
    }

    pub fn seen_as(self, lane: Number) -> Self {
        Self { shape: self.shape.with(lane), ..self }
    }

    pub fn as_integers(self, is_signed: bool) -> Self {
        Self { shape: self.shape.integers(is_signed), ..self }
    }

    pub fn lower(self) -> Self {
        let [a, b, ..] = self.words;
        Self { shape: Shape { is_wide: false, ..self.shape }, words: [a, b, a, b] }
    }

    pub fn upper(self) -> Self {
        let [.., c, d] = self.words;
        Self { words: [c, d, c, d], ..self }.lower()
    }

    pub fn joined_with(self, upper: Self) -> Self {
        let ([a, b, ..], [c, d, ..]) = (self.words, upper.words);
        Self { shape: Shape { is_wide: true, ..self.shape }, words: [a, b, c, d] }
    }
}

/// Its methods take `&self`, so that calls of them can nest as the expressions that they stand for do.
pub(super) struct Emitter<'e, 'a> {
    builder: RefCell<&'e mut Builder<'a>>,
    /// How many of the builder's spare vectors are in use.
    taken: Cell<usize>,
}

impl<'e, 'a> Emitter<'e, 'a> {
    pub fn new(builder: &'e mut Builder<'a>) -> Self {
        Self { builder: RefCell::new(builder), taken: Cell::new(0) }
    }

    fn untyped(&self, scalar: Scalar) -> &'static Access {
        self.builder.borrow().runtime.keep_access(Access::untyped(scalar))
    }

    pub fn emit(&self, op: Op) {
        self.builder.borrow_mut().emit(op);
    }

    pub fn kind(&self, register: Reg) -> Kind {
        self.builder.borrow().kind(register)
    }

    fn temporary(&self, kind: Kind) -> Reg {
        self.builder.borrow_mut().temporary(kind)
    }

    /// The first of four neighbouring words, which are free until the member's ops end.
    fn spare_words(&self) -> Reg {
        let (mut builder, index) = (self.builder.borrow_mut(), self.taken.replace(self.taken.get() + 1));
        if index == builder.spare_vectors.len() {
            let first = builder.code.registers.len() as Reg;
            builder.code.registers.extend([Kind::I64; 4]);
            builder.spare_vectors.push(first);
        }
        builder.spare_vectors[index]
    }

    pub fn number(&self, kind: Kind, bits: u64) -> Reg {
        self.builder.borrow_mut().constant(kind, bits)
    }

    pub fn int(&self, number: usize) -> Reg {
        self.number(Kind::I32, number as u64)
    }

    pub fn scalar(&self, op: BinaryOp, lhs: Reg, rhs: Source) -> Reg {
        let dst = self.temporary(self.kind(lhs));
        self.emit(Op::Binary { op, dst, lhs, rhs });
        dst
    }

    pub fn test(&self, condition: Condition, lhs: Reg, rhs: Source) -> Reg {
        let dst = self.temporary(Kind::I32);
        self.emit(Op::Compare { condition, dst, lhs, rhs });
        dst
    }

    pub fn converted(&self, src: Reg, to: Number, is_unsigned: bool) -> Reg {
        let dst = self.temporary(kind_of(to));
        self.builder.borrow_mut().convert(dst, src, to, is_unsigned, false);
        dst
    }

    fn with_kind(&self, src: Reg, kind: Kind) -> Reg {
        if self.kind(src) == kind {
            return src;
        }
        let dst = self.temporary(kind);
        self.emit(Op::Move { dst, src });
        dst
    }

    /// A word that has the bits of one lane's number, and zeros above them.
    pub fn word_of(&self, number: Reg, lane: Number) -> Reg {
        match size_of_lane(lane) {
            8 => self.with_kind(number, Kind::I64),
            4 => self.converted(self.with_kind(number, Kind::I32), Number::U64, true),
            size => self.converted(self.converted(number, integer_lane(size, false), false), Number::U64, true),
        }
    }

    /// The number in the lowest lane of a word.
    pub fn lane_of(&self, word: Reg, lane: Number) -> Reg {
        let bits = match size_of_lane(lane) {
            8 => word,
            4 => self.converted(word, Number::I32, false),
            _ => self.converted(self.converted(word, Number::I32, false), lane, false),
        };
        if is_float(lane) { self.with_kind(bits, kind_of(lane)) } else { bits }
    }

    pub fn first_lane(&self, vector: Vector) -> Reg {
        self.lane_of(vector.words[0], vector.shape.lane)
    }

    /// Throws unless the index is that of a lane.
    pub fn check_index(&self, index: Reg, shape: Shape) {
        let is_within = self.test(Condition::LtUn, index, Source::Imm(shape.lane_count() as u64));
        self.builder.borrow_mut().fail_unless(is_within, FaultKind::ArgumentOutOfRange.into());
    }

    /// `lane` is the result's.
    pub fn apply(&self, op: VectorOp, args: &[&[Reg]], lane: Number) -> Vector {
        let shape = Shape { lane, is_wide: op.result_kind() == Kind::V256 };
        let first = self.spare_words();
        self.call(op, args, first..first + shape.word_count() as Reg, [Parts::Words; 2]);
        Vector::starting_at(first, shape)
    }

    pub fn apply_for_number(&self, op: VectorOp, args: &[&[Reg]]) -> Reg {
        let dst = self.temporary(op.result_kind());
        self.call(op, args, dst..dst + 1, [Parts::Words; 2]);
        dst
    }

    pub fn call(&self, op: VectorOp, args: &[&[Reg]], results: std::ops::Range<Reg>, [takes, gives]: [Parts; 2]) {
        debug_assert!(op.operand_kinds().map(|kind| takes.count_in(kind)).eq(args.iter().map(|arg| arg.len())));
        let args = args.iter().copied().flatten().copied().collect();
        self.emit(Op::Vector(Box::new(VectorCall { op, args, results, takes, gives })));
    }

    /// Each of these goes by its first operand's shape.
    pub fn unary(&self, operation: Operation, a: Vector) -> Vector {
        self.apply(a.shape.op(operation), &[a.registers()], a.shape.lane)
    }

    pub fn binary(&self, operation: Operation, a: Vector, b: Vector) -> Vector {
        self.apply(a.shape.op(operation), &[a.registers(), b.registers()], a.shape.lane)
    }

    pub fn ternary(&self, operation: Operation, a: Vector, b: Vector, c: Vector) -> Vector {
        self.apply(a.shape.op(operation), &[a.registers(), b.registers(), c.registers()], a.shape.lane)
    }

    /// The count is a word.
    pub fn shift(&self, operation: Operation, a: Vector, count: Reg) -> Vector {
        self.apply(a.shape.op(operation), &[a.registers(), &[count]], a.shape.lane)
    }

    pub fn broadcast(&self, shape: Shape, number: Reg) -> Vector {
        self.apply(shape.op(Operation::Broadcast), &[&[number]], shape.lane)
    }

    pub fn sign_bits(&self, a: Vector) -> Reg {
        self.apply_for_number(a.shape.op(Operation::SignBits), &[a.registers()])
    }

    /// `is_wide` is about the side that has the larger lanes.
    pub fn convert(&self, a: Vector, lane: Number, is_wide: bool) -> Vector {
        self.apply(Shape { lane, is_wide }.op(Operation::Convert(a.shape.lane)), &[a.registers()], lane)
    }

    /// `bits` gives those of each lane.
    pub fn constant(&self, shape: Shape, bits: impl Fn(usize) -> u64) -> Vector {
        let (bits, vector) = (Bits::of_lanes(shape.lane, bits), Vector::starting_at(self.spare_words(), shape));
        for (index, &dst) in vector.registers().iter().enumerate() {
            self.emit(Op::Const { dst, bits: bits.part(8, index) });
        }
        vector
    }

    pub fn filled(&self, shape: Shape, bits: u64) -> Vector {
        let word = self.number(Kind::I64, Bits::of_lanes(shape.lane, |_| bits).part(8, 0));
        Vector { shape, words: [word; 4] }
    }

    pub fn load_number(&self, base: Reg, scalar: Scalar) -> Reg {
        let dst = self.temporary(scalar.kind());
        self.emit(Op::Load { dst, base, offset: 0, access: self.untyped(scalar) });
        dst
    }

    pub fn store_number(&self, base: Reg, src: Reg, scalar: Scalar) {
        self.emit(Op::Store { base, offset: 0, src, access: self.untyped(scalar) });
    }

    pub fn load_into(&self, base: Reg, vector: Vector) -> Vector {
        for (offset, &dst) in (0..).step_by(8).zip(vector.registers()) {
            self.emit(Op::Load { dst, base, offset, access: self.untyped(Scalar::I64) });
        }
        vector
    }

    pub fn load(&self, base: Reg, shape: Shape) -> Vector {
        self.load_into(base, Vector::starting_at(self.spare_words(), shape))
    }

    pub fn store(&self, base: Reg, vector: Vector) {
        for (offset, &src) in (0..).step_by(8).zip(vector.registers()) {
            self.emit(Op::Store { base, offset, src, access: self.untyped(Scalar::I64) });
        }
    }

    pub fn element_address(&self, base: Reg, index: Reg, shape: Shape) -> Reg {
        let dst = self.temporary(Kind::Addr);
        self.emit(Op::Index { dst, base, index, scale: shape.lane_size() as u32, length: None });
        dst
    }

    /// Calls a method of `Interp.RareInstructions`, which takes and gives each vector as four words.
    pub fn call_library(&self, name: &str, args: &[&[Reg]], shape: Shape) -> Result<Vector, Fault> {
        let first = self.spare_words();
        let mut builder = self.builder.borrow_mut();
        let runtime = builder.runtime;
        let method = runtime.required_method(runtime.library_class("Interp.RareInstructions", &[])?, name)?;
        let args: Vec<_> = args.iter().copied().flatten().map(|&arg| builder.scalar(arg)).collect::<Result<_, _>>()?;
        let count = runtime.scalar_signature(method)?.results.len() as u32;
        let result = Value { count, ..builder.scalar(first)? };
        builder.call_direct(method, &args, Some(result))?;
        Ok(Vector::starting_at(first, shape))
    }

    /// Puts a vector in the registers of the member's result, which may be those of an argument.
    pub fn give(&self, vector: Vector, dst: Value) {
        let is_in = |registers: std::ops::Range<Reg>| registers.eq(vector.registers().iter().copied());
        if is_in(dst.registers()) {
            return;
        }
        let was_made_here = self.taken.get() > 0;
        if let Some(Op::Vector(call)) = self.builder.borrow_mut().code.ops.last_mut()
            && was_made_here
            && is_in(call.results.clone())
        {
            call.results = dst.registers();
            return;
        }
        let mut sources = vector;
        if vector.registers().iter().any(|word| dst.registers().contains(word)) {
            sources = self.unary(Operation::Copy, vector);
        }
        dst.registers().zip(sources.words).for_each(|(dst, src)| self.emit(Op::Move { dst, src }));
    }
}
