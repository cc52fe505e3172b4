//! The members of `Vector128`, `Vector256` and `Vector`, and of their generic structs, that become operations.
//!
//! Any other keeps the body that .NET gives it, which is mostly written with these.

use interp_bytecode::{BinaryOp, Condition, Number};

use super::Operand::{self, Address, Scalar, Vector as V};
use super::Outcome;
use super::emitter::{Emitter, Shape, Vector};
use super::idioms::bits_of;
use crate::code::vector::Operation::{self, *};
use crate::code::vector::{is_float, is_signed};
use crate::code::{Reg, Source};

/// The condition that a name starts with, and the rest of the name.
fn comparison(name: &str) -> Option<(Condition, &str)> {
    const NAMES: [(&str, Condition); 5] = [
        ("Equals", Condition::Eq),
        ("GreaterThanOrEqual", Condition::Ge),
        ("GreaterThan", Condition::Gt),
        ("LessThanOrEqual", Condition::Le),
        ("LessThan", Condition::Lt),
    ];
    NAMES.iter().find_map(|&(start, condition)| Some((condition, name.strip_prefix(start)?)))
}

fn arithmetic(name: &str, shape: Shape) -> Option<Operation> {
    let (has_floats, is_small) = (is_float(shape.lane), shape.lane_size() <= 2);
    Some(match name {
        "op_Addition" | "Add" => Add,
        "op_Subtraction" | "Subtract" => Sub,
        "op_Multiply" | "Multiply" => Mul,
        "op_Division" | "Divide" if has_floats => Div,
        "op_BitwiseAnd" | "BitwiseAnd" => And,
        "op_BitwiseOr" | "BitwiseOr" => Or,
        "op_ExclusiveOr" | "Xor" => Xor,
        "AndNot" => AndNot,
        "MinNative" => Min,
        "MaxNative" => Max,
        "Min" if !has_floats => Min,
        "Max" if !has_floats => Max,
        "AddSaturate" if is_small => AddSaturate,
        "SubtractSaturate" if is_small => SubSaturate,
        _ => return None,
    })
}

impl Emitter<'_, '_> {
    /// `result` is where a vector that the member gives must go.
    pub fn portable(&self, name: &str, args: &[Operand], result: Option<Vector>) -> Option<Outcome> {
        match result {
            Some(result) => self.giving_vector(name, args, result).map(Outcome::Vector),
            None => self.giving_no_vector(name, args),
        }
    }

    fn giving_no_vector(&self, name: &str, args: &[Operand]) -> Option<Outcome> {
        let number = match (name, args) {
            ("op_Equality", &[V(a), V(b)]) => self.holds_in(self.binary(Compare(Condition::Eq), a, b), true),
            ("op_Inequality", &[V(a), V(b)]) => {
                let is_same = self.holds_in(self.binary(Compare(Condition::Eq), a, b), true);
                self.test(Condition::Eq, is_same, Source::Imm(0))
            }
            (_, &[V(a), V(b)]) if let Some((condition, which @ ("All" | "Any"))) = comparison(name) => {
                self.holds_in(self.binary(Compare(condition), a, b), which == "All")
            }
            ("ExtractMostSignificantBits", &[V(a)]) => self.sign_bits(a),
            ("Sum", &[V(a)]) => self.sum(a),
            ("Dot", &[V(a), V(b)]) => self.sum(self.binary(Mul, a, b)),
            ("ToScalar", &[V(a)]) => self.first_lane(a),
            ("GetElement", &[V(a), Scalar(index)]) => {
                self.check_index(index, a.shape);
                self.element(a, index)
            }
            ("Store" | "StoreUnsafe", &[V(a), Address(to)]) => {
                self.store(to, a);
                return Some(Outcome::Nothing);
            }
            ("StoreUnsafe", &[V(a), Address(to), Scalar(index)]) => {
                self.store(self.element_address(to, index, a.shape), a);
                return Some(Outcome::Nothing);
            }
            _ => return None,
        };
        Some(Outcome::Number(number))
    }

    fn giving_vector(&self, name: &str, args: &[Operand], result: Vector) -> Option<Vector> {
        let shape = result.shape;
        Some(match (name, args) {
            (_, &[V(a)]) => self.of_one_vector(name, a, shape)?,
            (_, &[V(a), V(b)]) => self.of_two_vectors(name, a, b, shape)?,
            (_, &[V(a), Scalar(number)]) => self.of_vector_and_number(name, a, number)?,
            ("op_Multiply" | "Multiply", &[Scalar(factor), V(a)]) => self.binary(Mul, a, self.broadcast(shape, factor)),

            ("get_Zero", []) => self.filled(shape, 0),
            ("get_One", []) => self.filled(shape, bits_of(shape.lane, 1)),
            ("get_AllBitsSet", []) => self.filled(shape, u64::MAX),
            ("get_Indices", []) => self.indices(shape),
            ("Create", &[Scalar(number)]) => self.broadcast(shape, number),
            ("CreateScalar" | "CreateScalarUnsafe", &[Scalar(number)]) => self.of_numbers(shape, &[number]),
            ("Create", _) if args.len() == shape.lane_count() => {
                let number = |arg: &Operand| if let Scalar(number) = *arg { Some(number) } else { None };
                self.of_numbers(shape, &args.iter().map(number).collect::<Option<Vec<_>>>()?)
            }
            ("Load" | "LoadUnsafe", &[Address(from)]) => self.load_into(from, result),
            ("LoadUnsafe", &[Address(from), Scalar(index)]) => {
                self.load_into(self.element_address(from, index, shape), result)
            }
            ("WithElement", &[V(a), Scalar(index), Scalar(number)]) => {
                self.check_index(index, shape);
                self.with_element(a, index, number)
            }
            ("ConditionalSelect", &[V(mask), V(yes), V(no)]) => {
                self.binary(Or, self.binary(And, yes, mask), self.binary(AndNot, no, mask))
            }
            ("FusedMultiplyAdd" | "MultiplyAddEstimate", &[V(a), V(b), V(c)]) if is_float(shape.lane) => {
                self.ternary(MulAdd, a, b, c)
            }
            _ => return None,
        })
    }

    fn of_one_vector(&self, name: &str, a: Vector, shape: Shape) -> Option<Vector> {
        let (lane, is_same_size) = (a.shape.lane, a.shape.is_wide == shape.is_wide);
        Some(match name {
            "op_UnaryPlus" | "op_Explicit" => a,
            _ if is_same_size && name.strip_prefix("As").is_some_and(|rest| !rest.starts_with(char::is_lowercase)) => a,
            "GetLower" | "AsVector128" if !is_same_size => a.lower(),
            "GetUpper" if !is_same_size => a.upper(),
            "ToVector256" | "ToVector256Unsafe" | "AsVector" => a.joined_with(self.filled(a.shape, 0)),
            "Create" if !is_same_size => a.joined_with(a),
            "op_UnaryNegation" | "Negate" => self.negate(a),
            "op_OnesComplement" | "OnesComplement" => self.not(a),
            "Abs" if is_float(lane) => self.binary(AndNot, a, self.signs(shape)),
            "Abs" if is_signed(lane) => self.unary(Abs, a),
            "Sqrt" | "SquareRoot" if is_float(lane) => self.unary(Sqrt, a),
            "Floor" if is_float(lane) => self.unary(Floor, a),
            "Ceiling" if is_float(lane) => self.unary(Ceiling, a),
            "Truncate" if is_float(lane) => self.unary(Truncate, a),
            "Round" if is_float(lane) => self.unary(Round, a),
            "ConvertToSingle" if lane == Number::I32 => self.convert(a, Number::F32, shape.is_wide),
            "ConvertToInt32Native" => self.convert(a, Number::I32, shape.is_wide),
            "ConvertToInt32" => self.saturating_integers(a),
            "WidenLower" => self.convert(a.lower(), shape.lane, shape.is_wide),
            "WidenUpper" if shape.is_wide => self.convert(a.upper(), shape.lane, true),
            "WidenUpper" => {
                let upper = self.binary(InterleaveHigh, a.seen_as(Number::U64), a);
                self.convert(upper.seen_as(lane), shape.lane, false)
            }
            _ => return None,
        })
    }

    fn of_two_vectors(&self, name: &str, a: Vector, b: Vector, shape: Shape) -> Option<Vector> {
        Some(match name {
            _ if let Some(operation) = arithmetic(name, a.shape) => self.binary(operation, a, b),
            _ if let Some((condition, "")) = comparison(name) => self.binary(Compare(condition), a, b),
            "Create" if shape.is_wide => a.joined_with(b),
            "WithLower" if shape.is_wide => b.joined_with(a.upper()),
            "WithUpper" if shape.is_wide => a.joined_with(b),
            "Shuffle" | "ShuffleNative" => self.shuffle(a, b),
            "Narrow" => self.narrow(a, b, shape.lane),
            _ => return None,
        })
    }

    fn of_vector_and_number(&self, name: &str, a: Vector, number: Reg) -> Option<Vector> {
        let (operation, has_sign) = match name {
            "op_LeftShift" | "ShiftLeft" => (ShiftLeft, false),
            "op_RightShift" | "ShiftRightArithmetic" => (ShiftRight, is_signed(a.shape.lane)),
            "op_UnsignedRightShift" | "ShiftRightLogical" => (ShiftRight, false),
            _ => return Some(self.binary(arithmetic(name, a.shape)?, a, self.broadcast(a.shape, number))),
        };
        let count = self.scalar(BinaryOp::And, number, Source::Imm(8 * a.shape.lane_size() as u64 - 1));
        Some(self.shift(operation, a.as_integers(has_sign), self.count(count)))
    }
}
