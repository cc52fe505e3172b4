//! What takes several operations, and is shared by the portable types and the instruction sets.
//!
//! An index or an immediate is an ordinary operand here, from which operations work out a mask or a vector of indices.
//! So it need not be a constant, and if it is, the compiler folds all that work away.

use interp_bytecode::{BinaryOp, Condition, Number};

use super::emitter::{Emitter, Shape, Vector};
use crate::code::vector::Operation::*;
use crate::code::vector::{integer_lane, is_float};
use crate::code::{Reg, Source};
use crate::world::Kind;

/// Added with saturation to a byte's index, this gives the top bit to any that is past a block.
const PAST_A_BLOCK: u64 = 0x70;

/// The bits of a small whole number in a lane.
pub(super) fn bits_of(lane: Number, number: usize) -> u64 {
    match lane {
        Number::F32 => (number as f32).to_bits().into(),
        Number::F64 => (number as f64).to_bits(),
        _ => number as u64,
    }
}

impl Emitter<'_, '_> {
    pub fn not(&self, a: Vector) -> Vector {
        self.binary(Xor, a, self.filled(a.shape, u64::MAX))
    }

    pub fn signs(&self, shape: Shape) -> Vector {
        self.filled(shape, 1 << (8 * shape.lane_size() - 1))
    }

    pub fn negate(&self, a: Vector) -> Vector {
        if is_float(a.shape.lane) {
            self.binary(Xor, a, self.signs(a.shape))
        } else {
            self.binary(Sub, self.filled(a.shape, 0), a)
        }
    }

    pub fn indices(&self, shape: Shape) -> Vector {
        self.constant(shape, |index| bits_of(shape.lane, index))
    }

    /// Takes `b` in the lanes that `wanted` accepts.
    pub fn blend_lanes(&self, a: Vector, b: Vector, wanted: impl Fn(usize) -> bool) -> Vector {
        self.ternary(Blend, a, b, self.constant(a.shape, |index| if wanted(index) { u64::MAX } else { 0 }))
    }

    /// Sets each lane whose bit is set in an `i32`. `bit` says which that is. Lanes have at least 16 bits.
    pub fn mask_of_bits(&self, shape: Shape, bits: Reg, bit: impl Fn(usize) -> usize) -> Vector {
        let wanted = self.constant(shape.integers(false), |index| 1 << bit(index));
        let all = self.broadcast(shape.with(integer_lane(shape.lane_size().min(4), false)), bits);
        self.binary(Compare(Condition::Eq), wanted, self.binary(And, wanted, all))
    }

    /// Whether a comparison's result is set in every lane, or else in any.
    pub fn holds_in(&self, mask: Vector, is_every: bool) -> Reg {
        let bytes = mask.seen_as(Number::U8);
        let every = (1 << bytes.shape.lane_count()) - 1;
        let (condition, bits) = if is_every { (Condition::Eq, every) } else { (Condition::Ne, 0) };
        self.test(condition, self.sign_bits(bytes), Source::Imm(bits))
    }

    /// Adds neighbours first, and the two blocks last, as .NET does.
    pub fn sum(&self, mut a: Vector) -> Reg {
        let (bytes, size) = (a.shape.with(Number::U8), a.shape.lane_size());
        for distance in [1, 2, 4, 8].into_iter().filter(|&distance| distance >= size) {
            let partners = self.constant(bytes, |at| ((at % 16) ^ distance) as u64);
            a = self.binary(Add, a, self.binary(ShuffleBytes, a, partners));
        }
        self.first_lane(if a.shape.is_wide { self.binary(Add, a.lower(), a.upper()) } else { a })
    }

    /// The index must be that of a lane.
    pub fn element(&self, a: Vector, index: Reg) -> Reg {
        let byte = self.scalar(BinaryOp::Mul, index, Source::Imm(a.shape.lane_size() as u64));
        let units = a.seen_as(Number::U32);
        let first = self.broadcast(units.shape, self.scalar(BinaryOp::ShrUn, byte, Source::Imm(2)));
        let word = self.binary(Permute, units, self.binary(Add, first, self.indices(units.shape))).words[0];
        let skipped = self.scalar(BinaryOp::Shl, self.scalar(BinaryOp::And, byte, Source::Imm(3)), Source::Imm(3));
        self.lane_of(self.scalar(BinaryOp::ShrUn, word, Source::Reg(skipped)), a.shape.lane)
    }

    /// Sets the lane that an `i32` names.
    pub fn mask_of_lane(&self, shape: Shape, index: Reg) -> Vector {
        let places = self.constant(shape.with(Number::U8), |at| (at / shape.lane_size()) as u64);
        self.binary(Compare(Condition::Eq), places, self.broadcast(places.shape, index))
    }

    pub fn with_element(&self, a: Vector, index: Reg, number: Reg) -> Vector {
        self.ternary(Blend, a, self.broadcast(a.shape, number), self.mask_of_lane(a.shape, index))
    }

    /// The lanes after those given are 0.
    pub fn of_numbers(&self, shape: Shape, numbers: &[Reg]) -> Vector {
        let mut vector = self.filled(shape, 0);
        for (word, numbers) in vector.words.iter_mut().zip(numbers.chunks(8 / shape.lane_size())) {
            *word = self.word_of(numbers[0], shape.lane);
            for (index, &number) in numbers.iter().enumerate().skip(1) {
                let place = Source::Imm((8 * shape.lane_size() * index) as u64);
                let moved = self.scalar(BinaryOp::Shl, self.word_of(number, shape.lane), place);
                *word = self.scalar(BinaryOp::Or, *word, Source::Reg(moved));
            }
        }
        if shape.is_wide { vector } else { vector.lower() }
    }

    /// Within each block. An index past it gives 0.
    pub fn look_up_bytes(&self, a: Vector, indices: Vector) -> Vector {
        let indices = indices.seen_as(Number::U8);
        self.binary(ShuffleBytes, a, self.binary(AddSaturate, indices, self.filled(indices.shape, PAST_A_BLOCK)))
    }

    /// The same, for indices that count from the block before.
    pub fn look_up_next_bytes(&self, a: Vector, indices: Vector) -> Vector {
        let indices = indices.seen_as(Number::U8);
        self.look_up_bytes(a, self.binary(Sub, indices, self.filled(indices.shape, 16)))
    }

    /// Across the whole vector. An index past it gives 0.
    pub fn shuffle(&self, a: Vector, indices: Vector) -> Vector {
        let (size, indices) = (a.shape.lane_size(), indices.as_integers(false));
        let shape = indices.shape;
        let is_past =
            || self.binary(Compare(Condition::Gt), indices, self.filled(shape, shape.lane_count() as u64 - 1));
        let bytes = match size {
            1 => indices,
            4 => return self.binary(AndNot, self.binary(Permute, a, indices), is_past()),
            _ => {
                let firsts = self.binary(Mul, indices, self.filled(shape, size as u64 * 0x0101_0101_0101_0101));
                self.binary(Or, self.binary(Add, firsts, self.filled(shape, 0x0706_0504_0302_0100)), is_past())
            }
        };
        if !shape.is_wide {
            return self.look_up_bytes(a, bytes);
        }
        let (lower, upper) = (a.lower().joined_with(a.lower()), a.upper().joined_with(a.upper()));
        self.binary(Or, self.look_up_bytes(lower, bytes), self.look_up_next_bytes(upper, bytes))
    }

    /// `lane` has half the size of theirs. Integers lose their upper bits.
    pub fn narrow(&self, a: Vector, b: Vector, lane: Number) -> Vector {
        let shape = a.shape;
        let [a, b] = if is_float(lane) {
            let [a, b] = [a, b].map(|it| self.convert(it, lane, shape.is_wide));
            if shape.is_wide {
                return a.joined_with(b);
            }
            [a, b]
        } else {
            let half = shape.lane_size() / 2;
            let kept = self.constant(shape.with(Number::U8), |at| (at % 8 / half * 2 * half + at % half) as u64);
            [a, b].map(|it| self.binary(ShuffleBytes, it, kept))
        };
        let mixed = self.binary(InterleaveLow, a.seen_as(Number::U64), b).seen_as(Number::U32);
        if !shape.is_wide {
            return mixed;
        }
        self.binary(Permute, mixed, self.constant(mixed.shape, |index| [0, 1, 4, 5, 2, 3, 6, 7][index]))
    }

    /// From floats. What does not fit gives the nearest that does, and NaN gives 0.
    pub fn saturating_integers(&self, a: Vector) -> Vector {
        let limit = self.filled(a.shape, 2_147_483_648f32.to_bits().into());
        let converted = self.convert(a, Number::I32, a.shape.is_wide);
        let limited = self.binary(Xor, converted, self.binary(Compare(Condition::Ge), a, limit));
        self.binary(And, limited, self.binary(Compare(Condition::Eq), a, a))
    }

    /// An `i32` count, as the word that a shift takes.
    pub fn count(&self, count: Reg) -> Reg {
        debug_assert_eq!(self.kind(count), Kind::I32);
        self.converted(count, Number::U64, true)
    }
}
