//! The members of `Sse` to `Avx2` and of `Fma` that compute. Those that move lanes or touch memory are beside this file.
//!
//! The classes share their names, so a member is known by its name and operands alone.

use interp_bytecode::{BinaryOp, Condition, Number};

use super::Operand::{self, Scalar, Vector as V};
use super::Outcome;
use super::emitter::{Emitter, Shape, Vector};
use super::idioms::bits_of;
use crate::code::vector::Operation::{self, *};
use crate::code::vector::{Parts, is_float};
use crate::code::{Reg, Source};
use crate::world::Kind;

/// Four bits for each `FloatComparisonMode` below 16: whether it holds if less, if equal, if greater and if unordered.
const OUTCOMES_OF_MODES: u64 = 0xf465_0b9a_7ced_8312;

fn condition(name: &str) -> Option<Condition> {
    Some(match name {
        "Equal" => Condition::Eq,
        "NotEqual" => Condition::Ne,
        "LessThan" => Condition::Lt,
        "LessThanOrEqual" => Condition::Le,
        "GreaterThan" => Condition::Gt,
        "GreaterThanOrEqual" => Condition::Ge,
        "NotLessThan" => Condition::GeUn,
        "NotLessThanOrEqual" => Condition::GtUn,
        "NotGreaterThan" => Condition::LeUn,
        "NotGreaterThanOrEqual" => Condition::LtUn,
        _ => return None,
    })
}

fn on_two_vectors(name: &str, shape: Shape) -> Option<Operation> {
    Some(match name {
        "Add" => Add,
        "Subtract" => Sub,
        "Multiply" if !is_float(shape.lane) => MulEven,
        "Multiply" | "MultiplyLow" => Mul,
        "Divide" => Div,
        "And" => And,
        "Or" => Or,
        "Xor" => Xor,
        "Min" => Min,
        "Max" => Max,
        "AddSaturate" => AddSaturate,
        "SubtractSaturate" => SubSaturate,
        "Average" => Average,
        "Sign" => Sign,
        "MultiplyHigh" => MulHigh,
        "MultiplyHighRoundScale" => MulHighRounded,
        "MultiplyAddAdjacent" => MulAddPairs,
        "SumAbsoluteDifferences" => SumOfDistances,
        "HorizontalAdd" => AddPairs,
        "HorizontalSubtract" => SubPairs,
        "HorizontalAddSaturate" => AddPairsSaturate,
        "HorizontalSubtractSaturate" => SubPairsSaturate,
        "UnpackLow" => InterleaveLow,
        "UnpackHigh" => InterleaveHigh,
        "Shuffle" => ShuffleBytes,
        "PermuteVar8x32" => Permute,
        "ShiftLeftLogicalVariable" => ShiftLeftEach,
        "ShiftRightArithmeticVariable" => ShiftRightEach,
        _ => Compare(condition(name.strip_prefix("Compare")?)?),
    })
}

fn on_one_vector(name: &str) -> Option<Operation> {
    Some(match name {
        "Abs" => Abs,
        "Sqrt" => Sqrt,
        "Floor" | "RoundToNegativeInfinity" => Floor,
        "Ceiling" | "RoundToPositiveInfinity" => Ceiling,
        "RoundToZero" => Truncate,
        "RoundToNearestInteger" | "RoundCurrentDirection" => Round,
        _ => return None,
    })
}

/// The operation, and whether it shifts the sign in.
fn shift(name: &str) -> Option<(Operation, bool)> {
    Some(match name {
        "ShiftLeftLogical" => (ShiftLeft, false),
        "ShiftRightLogical" => (ShiftRight, false),
        "ShiftRightArithmetic" => (ShiftRight, true),
        _ => return None,
    })
}

impl Emitter<'_, '_> {
    pub fn x86_vector(&self, name: &str, args: &[Operand], shape: Shape) -> Option<Vector> {
        Some(match (name, args) {
            (_, &[V(a)]) if let Some(operation) = on_one_vector(name) => self.unary(operation, a),
            (_, &[V(a), V(b)]) if let Some(operation) = on_two_vectors(name, a.shape) => self.binary(operation, a, b),
            (_, &[V(a), count]) if let Some((operation, has_sign)) = shift(name) => {
                let count = if let V(counts) = count { counts.words[0] } else { self.count(count.register()?) };
                self.shift(operation, a.as_integers(has_sign), count)
            }
            ("ShiftRightLogicalVariable", &[V(a), V(b)]) => self.binary(ShiftRightEach, a.as_integers(false), b),
            ("AndNot", &[V(a), V(b)]) => self.binary(AndNot, b, a),
            ("PackSignedSaturate" | "PackUnsignedSaturate", &[V(a), V(b)]) => {
                self.binary(PackSaturate, a.seen_as(shape.lane), b)
            }
            ("BlendVariable", &[V(a), V(b), V(mask)]) if is_float(shape.lane) => self.ternary(Blend, a, b, mask),
            ("BlendVariable", &[V(a), V(b), V(mask)]) => self.ternary(Blend, a.seen_as(Number::U8), b, mask),
            // The processors' estimates differ among themselves. The exact answer is within the error that they allow.
            ("Reciprocal", &[V(a)]) => self.binary(Div, self.filled(shape, bits_of(shape.lane, 1)), a),
            ("ReciprocalSqrt", &[V(a)]) => self.x86_vector("Reciprocal", &[V(self.unary(Sqrt, a))], shape)?,
            ("AddSubtract", &[V(a), V(b)]) => self.binary(Add, a, self.negate_lanes(b, |index| index % 2 == 0)),
            ("CompareOrdered", &[V(a), V(b)]) => self.not(self.unordered(a, b)),
            ("CompareUnordered", &[V(a), V(b)]) => self.unordered(a, b),
            ("Compare", &[V(a), V(b), Scalar(mode)]) => self.compare_by_mode(a, b, mode),
            ("DotProduct", &[V(a), V(b), Scalar(control)]) => self.dot_product(a, b, control),
            (_, &[V(a), V(b), V(c)]) if let Some(fused) = self.fused(name, a, b, c) => fused,
            _ if name.starts_with("Convert") => self.conversion(name, args, shape)?,
            // Only the first lane is worked out. The others are the first operand's.
            (_, &[V(first), ref others @ ..]) if name.contains("Scalar") => {
                let whole = name.replace("Scalar", "");
                let all = self.x86_vector(&whole, args, shape).or_else(|| self.x86_vector(&whole, others, shape))?;
                self.blend_lanes(first, all, |index| index == 0)
            }
            _ => return None,
        })
    }

    pub fn x86_number(&self, name: &str, args: &[Operand], kind: Kind) -> Option<Outcome> {
        let is_clear = |bits: Vector| {
            // For floats, only the signs count.
            if is_float(bits.shape.lane) {
                return self.test(Condition::Eq, self.sign_bits(bits), Source::Imm(0));
            }
            let bytes = bits.seen_as(Number::U8);
            self.holds_in(self.binary(Compare(Condition::Eq), bytes, self.filled(bytes.shape, 0)), true)
        };
        Some(Outcome::Number(match (name, args) {
            ("MoveMask", &[V(a)]) => self.sign_bits(a),
            ("TestZ", &[V(a), V(b)]) => is_clear(self.binary(And, a, b)),
            ("TestC", &[V(a), V(b)]) => is_clear(self.binary(AndNot, b, a)),
            ("TestNotZAndNotC", &[V(a), V(b)]) => {
                let (common, own) = (is_clear(self.binary(And, a, b)), is_clear(self.binary(AndNot, b, a)));
                self.test(Condition::Eq, self.scalar(BinaryOp::Or, common, Source::Reg(own)), Source::Imm(0))
            }
            ("Extract", &[V(a), Scalar(index)]) => self.element(a, self.wrapped_index(index, a.shape)),
            (_, &[V(a)]) if name.starts_with("ConvertTo") => self.first_as_integer(name, a, kind),
            (_, &[V(a), V(b)]) => {
                let rest = name.strip_prefix("CompareScalarOrdered").or(name.strip_prefix("CompareScalarUnordered"))?;
                self.test(condition(rest)?, self.first_lane(a), Source::Reg(self.first_lane(b)))
            }
            ("ParallelBitDeposit" | "ParallelBitExtract", &[Scalar(bits), Scalar(mask)]) => {
                let operation = if name == "ParallelBitDeposit" { DepositBits } else { ExtractBits };
                let lane = if kind == Kind::I64 { Number::U64 } else { Number::U32 };
                self.apply_for_number(Shape { lane, is_wide: false }.op(operation), &[&[bits], &[mask]])
            }
            _ => return None,
        }))
    }

    pub fn wrapped_index(&self, index: Reg, shape: Shape) -> Reg {
        self.scalar(BinaryOp::And, index, Source::Imm(shape.lane_count() as u64 - 1))
    }

    fn negate_lanes(&self, a: Vector, wanted: impl Fn(usize) -> bool) -> Vector {
        let sign = 1 << (8 * a.shape.lane_size() - 1);
        self.binary(Xor, a, self.constant(a.shape, |index| if wanted(index) { sign } else { 0 }))
    }

    fn unordered(&self, a: Vector, b: Vector) -> Vector {
        self.binary(Or, self.binary(Compare(Condition::Ne), a, a), self.binary(Compare(Condition::Ne), b, b))
    }

    fn compare_by_mode(&self, a: Vector, b: Vector, mode: Reg) -> Vector {
        let place = self.scalar(BinaryOp::Shl, mode, Source::Imm(2));
        let outcomes = self.scalar(BinaryOp::ShrUn, self.number(Kind::I64, OUTCOMES_OF_MODES), Source::Reg(place));
        let outcomes = self.converted(outcomes, Number::I32, false);
        let counted = |bit, lanes| self.binary(And, lanes, self.mask_of_bits(a.shape, outcomes, |_| bit));
        let mut result = counted(3, self.unordered(a, b));
        for (bit, condition) in [Condition::Lt, Condition::Eq, Condition::Gt].into_iter().enumerate() {
            result = self.binary(Or, result, counted(bit, self.binary(Compare(condition), a, b)));
        }
        result
    }

    /// The control's upper four bits choose the products of each block, and the lower four the lanes that get their sum.
    fn dot_product(&self, a: Vector, b: Vector, control: Reg) -> Vector {
        let chosen = |first| self.mask_of_bits(a.shape, control, |index| first + index % (16 / a.shape.lane_size()));
        let products = self.binary(And, self.binary(Mul, a, b), chosen(4));
        let mut sums = self.binary(AddPairs, products, products);
        if a.shape.lane == Number::F32 {
            sums = self.binary(AddPairs, sums, sums);
        }
        self.binary(And, sums, chosen(0))
    }

    fn fused(&self, name: &str, a: Vector, b: Vector, c: Vector) -> Option<Vector> {
        let (a, c) = match name {
            "MultiplyAdd" => (a, c),
            "MultiplySubtract" => (a, self.negate(c)),
            "MultiplyAddNegated" => (self.negate(a), c),
            "MultiplySubtractNegated" => (self.negate(a), self.negate(c)),
            "MultiplyAddSubtract" => (a, self.negate_lanes(c, |index| index % 2 == 0)),
            "MultiplySubtractAdd" => (a, self.negate_lanes(c, |index| index % 2 == 1)),
            _ => return None,
        };
        Some(self.ternary(MulAdd, a, b, c))
    }

    fn rounded_as_named(&self, name: &str, a: Vector) -> Vector {
        if name.ends_with("WithTruncation") { a } else { self.unary(Round, a) }
    }

    fn conversion(&self, name: &str, args: &[Operand], shape: Shape) -> Option<Vector> {
        let in_first_lane = |a, number| self.blend_lanes(a, self.broadcast(shape, number), |index| index == 0);
        Some(match *args {
            [Scalar(number)] => self.of_numbers(shape, &[number]),
            [V(a), Scalar(number)] => in_first_lane(a, self.converted(number, shape.lane, false)),
            [V(a), V(b)] => in_first_lane(a, self.converted(self.first_lane(b), shape.lane, false)),
            [V(a)] => {
                let is_to_integers = is_float(a.shape.lane) && !is_float(shape.lane);
                let a = if is_to_integers { self.rounded_as_named(name, a) } else { a };
                self.convert(a, shape.lane, shape.is_wide || a.shape.is_wide)
            }
            _ => return None,
        })
    }

    /// A float that does not fit gives the least integer.
    fn first_as_integer(&self, name: &str, a: Vector, kind: Kind) -> Reg {
        if !is_float(a.shape.lane) {
            return self.first_lane(a);
        }
        let whole = self.rounded_as_named(name, a);
        if kind == Kind::I32 {
            return self.first_lane(self.convert(whole, Number::I32, false));
        }
        // An ordinary conversion saturates, so what is too large, or no number, is first made the least.
        let least = self.negate(self.filled(a.shape, bits_of(a.shape.lane, 1 << 63)));
        let fits = self.binary(Compare(Condition::Lt), whole, self.negate(least));
        self.converted(self.first_lane(self.ternary(Blend, least, whole, fits)), Number::I64, false)
    }

    /// `AsVector128` of four floats, and the way back.
    pub fn repack(&self, from: &[Reg], to: std::ops::Range<Reg>, parts: [Parts; 2]) {
        self.call(Shape { lane: Number::F32, is_wide: false }.op(Copy), &[from], to, parts);
    }
}
