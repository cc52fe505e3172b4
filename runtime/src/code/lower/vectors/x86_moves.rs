//! The members of the instruction sets that only move lanes about.

use interp_bytecode::{BinaryOp, Number};

use super::Operand::{self, Scalar, Vector as V};
use super::emitter::{Emitter, Shape, Vector};
use crate::code::vector::Operation::*;
use crate::code::{Reg, Source};
use crate::world::Kind;

impl Emitter<'_, '_> {
    pub fn x86_move(&self, name: &str, args: &[Operand], shape: Shape) -> Option<Vector> {
        let size = shape.lane_size();
        Some(match (name, args) {
            ("Shuffle" | "Permute", &[V(a), Scalar(control)]) => self.pick_in_blocks(a, control),
            ("Shuffle", &[V(a), V(b), Scalar(control)]) => {
                let (a, b) = (self.pick_in_blocks(a, control), self.pick_in_blocks(b, control));
                self.blend_lanes(a, b, |index| index * size % 16 >= 8)
            }
            ("ShuffleLow", &[V(a), Scalar(control)]) => self.pick_in_word(a, control, 0),
            ("ShuffleHigh", &[V(a), Scalar(control)]) => self.pick_in_word(a, control, 1),
            ("Permute4x64", &[V(a), Scalar(control)]) => {
                self.pick(a, self.fields(shape, control, |unit| unit / 2 * 2, 3), 2, |unit| unit % 2)
            }
            ("PermuteVar", &[V(a), V(controls)]) if size == 4 => {
                self.pick(a, self.binary(And, controls, self.filled(controls.shape, 3)), 1, |unit| unit / 4 * 4)
            }
            // It is the second bit of each lane that chooses.
            ("PermuteVar", &[V(a), V(controls)]) => {
                let is_second = self.shift(ShiftLeft, controls, self.number(Kind::I64, 62));
                self.ternary(Blend, self.binary(InterleaveLow, a, a), self.binary(InterleaveHigh, a, a), is_second)
            }
            ("Permute2x128", &[V(a), V(b), Scalar(control)]) => self.pick_blocks(a, b, control),
            ("Blend", &[V(a), V(b), Scalar(control)]) => {
                self.ternary(Blend, a, b, self.mask_of_bits(shape, control, |index| index % 8))
            }

            ("ShiftLeftLogical128BitLane", &[V(a), Scalar(count)]) => {
                let places = self.places_in_blocks(shape);
                let count = self.binary(Min, self.broadcast(places.shape, count), self.filled(places.shape, 16));
                self.binary(ShuffleBytes, a, self.binary(Sub, places, count))
            }
            ("ShiftRightLogical128BitLane", &[V(a), Scalar(count)]) => {
                self.look_up_bytes(a, self.places_after(shape, count))
            }
            ("AlignRight", &[V(upper), V(lower), Scalar(count)]) => {
                let places = self.places_after(shape, count);
                self.binary(Or, self.look_up_bytes(lower, places), self.look_up_next_bytes(upper, places))
            }

            ("Insert", &[V(a), Scalar(number), Scalar(index)]) => {
                self.with_element(a, self.wrapped_index(index, shape), number)
            }
            ("Insert", &[V(a), V(b), Scalar(control)]) => {
                let taken = self.binary(Permute, b, self.fields(shape, control, |_| 6, 3));
                let place = self.wrapped_index(self.scalar(BinaryOp::ShrUn, control, Source::Imm(4)), shape);
                let inserted = self.ternary(Blend, a, taken, self.mask_of_lane(shape, place));
                self.binary(AndNot, inserted, self.mask_of_bits(shape, control, |index| index % 4))
            }
            ("ExtractVector128", &[V(a), Scalar(index)]) => {
                self.ternary(Blend, a.lower(), a.upper(), self.if_odd(index))
            }
            ("InsertVector128", &[V(a), V(block), Scalar(index)]) => {
                let is_upper = self.if_odd(index);
                let lower = self.ternary(Blend, block, a.lower(), is_upper);
                lower.joined_with(self.ternary(Blend, a.upper(), block, is_upper))
            }

            ("BroadcastScalarToVector128" | "BroadcastScalarToVector256", &[V(a)]) => {
                self.broadcast(shape, self.first_lane(a))
            }
            ("MoveScalar", &[V(a)]) => self.blend_lanes(self.filled(shape, 0), a, |index| index == 0),
            ("MoveScalar", &[V(a), V(b)]) => self.blend_lanes(a, b, |index| index == 0),
            ("MoveHighToLow", &[V(a), V(b)]) => self.binary(InterleaveHigh, b.seen_as(Number::F64), a),
            ("MoveLowToHigh", &[V(a), V(b)]) => self.binary(InterleaveLow, a.seen_as(Number::F64), b),
            ("MoveAndDuplicate" | "DuplicateEvenIndexed", &[V(a)]) if size == 8 => self.binary(InterleaveLow, a, a),
            ("MoveLowAndDuplicate" | "DuplicateEvenIndexed", &[V(a)]) => {
                self.binary(Permute, a, self.constant(shape, |index| index as u64 & !1))
            }
            ("MoveHighAndDuplicate" | "DuplicateOddIndexed", &[V(a)]) => {
                self.binary(Permute, a, self.constant(shape, |index| index as u64 | 1))
            }
            _ => return None,
        })
    }

    /// A block that is all ones if the number is odd.
    fn if_odd(&self, number: Reg) -> Vector {
        self.mask_of_bits(Shape { lane: Number::U32, is_wide: false }, number, |_| 0)
    }

    fn places_in_blocks(&self, shape: Shape) -> Vector {
        self.constant(shape.with(Number::U8), |at| at as u64 % 16)
    }

    fn places_after(&self, shape: Shape, count: Reg) -> Vector {
        let places = self.places_in_blocks(shape);
        self.binary(AddSaturate, places, self.broadcast(places.shape, count))
    }

    /// For each *unit* of 32 bits, the field of the control that starts at the bit which `start` gives.
    fn fields(&self, shape: Shape, control: Reg, start: impl Fn(usize) -> usize, mask: u64) -> Vector {
        let shape = shape.with(Number::U32);
        let starts = self.constant(shape, |unit| start(unit) as u64);
        self.binary(And, self.binary(ShiftRightEach, self.broadcast(shape, control), starts), self.filled(shape, mask))
    }

    /// Each unit comes from the one that is its field times `stride`, plus what `base` gives.
    fn pick(&self, a: Vector, fields: Vector, stride: u64, base: impl Fn(usize) -> usize) -> Vector {
        let fields = fields.seen_as(Number::U32);
        let steps = self.binary(Mul, fields, self.filled(fields.shape, stride));
        let indices = self.binary(Add, steps, self.constant(fields.shape, |unit| base(unit) as u64));
        self.binary(Permute, a.seen_as(Number::U32), indices).seen_as(a.shape.lane)
    }

    fn pick_in_blocks(&self, a: Vector, control: Reg) -> Vector {
        if a.shape.lane_size() == 4 {
            self.pick(a, self.fields(a.shape, control, |unit| unit % 4 * 2, 3), 1, |unit| unit / 4 * 4)
        } else {
            self.pick(a, self.fields(a.shape, control, |unit| unit / 2, 1), 2, |unit| unit / 4 * 4 + unit % 2)
        }
    }

    /// Moves the four lanes in one word of each block, and leaves the other word.
    fn pick_in_word(&self, a: Vector, control: Reg, word: usize) -> Vector {
        let shape = a.shape.with(Number::U16);
        // Lanes of this size cannot each be shifted by a count of their own, but they can be multiplied.
        let raised =
            self.binary(Mul, self.broadcast(shape, control), self.constant(shape, |at| 1 << (14 - at % 4 * 2)));
        let fields = self.shift(ShiftRight, raised, self.number(Kind::I64, 14));
        let steps = self.binary(Mul, fields, self.filled(shape, 0x0202));
        let bytes = self.binary(Add, steps, self.filled(shape, 0x0100 + 0x0808 * word as u64));
        let unmoved = self.places_in_blocks(shape).seen_as(Number::U16);
        self.binary(ShuffleBytes, a, self.blend_lanes(unmoved, bytes, |index| index / 4 % 2 == word))
    }

    /// Each block has four bits of the control: which block, of which vector, one unused, and whether it is cleared.
    fn pick_blocks(&self, a: Vector, b: Vector, control: Reg) -> Vector {
        let shape = a.shape.with(Number::U32);
        let blocks = self.fields(shape, control, |unit| unit / 4 * 4, 1);
        let [a, b] = [a, b].map(|it| self.pick(it.seen_as(Number::U32), blocks, 4, |unit| unit % 4));
        let flag = |bit| self.mask_of_bits(shape, control, |unit| unit / 4 * 4 + bit);
        self.binary(AndNot, self.ternary(Blend, a, b, flag(1)), flag(3))
    }
}
