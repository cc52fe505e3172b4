//! Arithmetic, conversions and conditions. Operands lean towards the values where operations change their behaviour.

use super::Generator;
use super::types::Type::{self, F32, F64, I32, I64};

const EDGES: &[i64] = &[0, 1, 1 << 7, 1 << 8, 1 << 15, 1 << 16, 1 << 31, -1 << 31, 1 << 32, 1 << 53, i64::MIN, 32, 64];
const DIVISORS: &[i64] = &[1, -1, 2, -2, 3, -3, 5, 6, 7, -7, 8, 10, 16, 100, 641, 1000, 1_000_000_007];
const FLOATS: &[&str] = &[
    "0.0",
    "-0.0",
    "1.0",
    "-1.0",
    "0.5",
    "-0.9",
    "2.5",
    "0.1",
    "255.5",
    "16777217.0",
    "2147483647.5",
    "2147483648.0",
    "-2147483649.0",
    "4294967296.0",
    "9223372036854775808.0",
    "1.8446744073709552e19",
    "1e-40",
    "3e38",
    "inf",
    "-inf",
    "nan",
];
pub const CONDITIONS: &[&str] = &["eq", "ne", "lt", "le", "gt", "ge", "lt.un", "le.un", "gt.un", "ge.un"];
const CHECKED: &[&str] = &["add.ovf", "add.ovf.un", "sub.ovf", "sub.ovf.un", "mul.ovf", "mul.ovf.un"];

impl Generator {
    fn integer(&mut self, ty: Type) -> i64 {
        let value = match self.random.u32(..10) {
            0..5 => self.random.i64(-3..12),
            5..9 => self.pick(EDGES).wrapping_add(self.random.i64(-1..=1)),
            _ => self.random.i64(..) >> self.random.u32(..48),
        };
        if ty == I64 { value } else { (value as i32).into() }
    }

    pub(super) fn constant(&mut self, ty: Type) -> String {
        match ty.is_float() {
            true if self.chance(50) => compute!(self, ty, "const.float {}", self.pick(FLOATS)),
            true => compute!(self, ty, "const.float {:?}", f64::from(self.random.i32(-400..400)) / 7.0),
            false => compute!(self, ty.widened(), "const {}", self.integer(ty)),
        }
    }

    /// A register or, for an integer, perhaps a literal.
    fn operand(&mut self, ty: Type, depth: u32) -> String {
        if !ty.is_float() && self.chance(40) { self.integer(ty).to_string() } else { self.value(ty, depth) }
    }

    fn number_type(&mut self) -> Type {
        let ty = if self.chance(25) { self.pick(&[I32, I64, F32, F64]) } else { self.any_type().widened() };
        if matches!(ty, I64 | F32 | F64) { ty } else { I32 }
    }

    pub(super) fn arithmetic(&mut self, ty: Type, depth: u32) -> String {
        match self.random.u32(..20) {
            0..3 => self.conversion(ty, depth),
            3 | 4 => self.unary(ty, depth),
            5 if ty == I32 => compute!(self, ty, "cmp.{}", self.comparison(depth)),
            6 | 7 if ty == I32 => self.measurement(depth),
            _ if ty.is_float() => {
                let op = self.pick(&["add", "add", "sub", "sub", "mul", "mul", "div", "div", "rem"]);
                compute!(self, ty, "{op} {}, {}", self.value(ty, depth), self.value(ty, depth))
            }
            _ => self.integer_binary(ty, depth),
        }
    }

    fn integer_binary(&mut self, ty: Type, depth: u32) -> String {
        let lhs = self.value(ty, depth);
        let (op, rhs) = match self.random.u32(..16) {
            0..4 => (self.pick(&["div", "rem", "div.un", "rem.un"]), self.divisor(ty, depth)),
            4..7 => (self.pick(&["shl", "shr", "shr.un"]), self.operand(I32, depth)),
            7 => (self.pick(CHECKED), self.operand(ty, depth)),
            _ => (self.pick(&["add", "add", "sub", "mul", "and", "or", "xor"]), self.operand(ty, depth)),
        };
        compute!(self, ty, "{op} {lhs}, {rhs}")
    }

    fn divisor(&mut self, ty: Type, depth: u32) -> String {
        match self.random.u32(..10) {
            0..4 => self.pick(DIVISORS).to_string(),
            4..7 => self.integer(ty).to_string(),
            7 => self.value(ty, depth),
            _ => compute!(self, ty, "or {}, 1", self.value(ty, depth)),
        }
    }

    fn unary(&mut self, ty: Type, depth: u32) -> String {
        let source = self.value(ty, depth);
        match ty {
            F32 | F64 if self.chance(70) => {
                let class = if ty == F32 { "MathF" } else { "Math" };
                let function = self.pick(&["Sqrt", "Abs", "Floor", "Ceiling", "Truncate", "Round"]);
                compute!(self, ty, "call System.{class}::{function}({ty}) -> {ty}, {source}")
            }
            I32 | I64 if self.chance(30) => {
                let function = self.pick(&["PopCount", "LeadingZeroCount", "TrailingZeroCount"]);
                let unsigned = if ty == I32 { "u32" } else { "u64" };
                let count =
                    compute!(self, I32, "call System.Numerics.BitOperations::{function}({unsigned}) -> i32, {source}");
                compute!(self, ty, "conv.{ty} {count}")
            }
            I32 | I64 if self.chance(50) => compute!(self, ty, "not {source}"),
            _ => compute!(self, ty, "neg {source}"),
        }
    }

    fn conversion(&mut self, ty: Type, depth: u32) -> String {
        let from = self.number_type();
        let to = match ty {
            I32 => self.pick(&["i8", "u8", "i16", "u16", "i32", "u32"]),
            I64 => self.pick(&["i64", "u64"]),
            F32 => "f32",
            _ => "f64",
        };
        let checked = if !ty.is_float() && self.chance(15) { ".ovf" } else { "" };
        let unsigned = if !from.is_float() && self.chance(30) { ".un" } else { "" };
        compute!(self, ty, "conv{checked}{unsigned}.{to} {}", self.value(from, depth))
    }

    /// An array's length, or the tick.
    fn measurement(&mut self, depth: u32) -> String {
        match self.favoured(|ty| ty.element().is_some()) {
            Some(array) if self.chance(50) => compute!(self, I32, "array.length {}", self.value(array, depth)),
            _ => self.tick(),
        }
    }

    pub(super) fn tick(&mut self) -> String {
        compute!(self, I32, "static.get Clock::tick")
    }

    /// What follows `br.` or `cmp.`, such as `lt a, b`.
    pub(super) fn comparison(&mut self, depth: u32) -> String {
        let equality = self.pick(&["eq", "ne"]);
        match self.random.u32(..10) {
            0 => format!("{equality} {}, {}", self.value(Type::Node, depth), self.value(Type::Node, depth)),
            1 | 2 => format!("{equality} {}, 0", self.type_test(depth)),
            3 | 4 => {
                let (tick, mask) = (self.tick(), self.random.u32(1..8));
                format!("{equality} {}, 0", compute!(self, I32, "and {tick}, {mask}"))
            }
            _ => {
                let ty = self.number_type();
                format!("{} {}, {}", self.pick(CONDITIONS), self.value(ty, depth), self.operand(ty, depth))
            }
        }
    }

    /// A comparison that holds until the code is hot.
    pub(super) fn early(&mut self) -> String {
        format!("{} {}, {}", self.pick(&["ne", "lt"]), self.tick(), self.late_tick())
    }
}
