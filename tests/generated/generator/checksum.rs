//! Folds values into the method's `hash`, and that into `Clock::sum`.
//!
//! The code is written in place, since a call would make every observed object escape.

use super::Generator;
use super::methods::{Storage, Variable};
use super::places::Place;
use super::types::Type::{self, Array, F32, F64, Function, I32, I64, Nest, Node, Object, Pair, Shape};

impl Generator {
    fn mix(&mut self, value: &str) {
        emit!(self, "hash = mul hash, 31");
        emit!(self, "hash = add hash, {value}");
    }

    pub(super) fn publish_hash(&mut self) {
        let sum = compute!(self, I32, "static.get Clock::sum");
        emit!(self, "{sum} = mul {sum}, 1000003");
        emit!(self, "{sum} = add {sum}, hash");
        emit!(self, "{sum} = add {sum}, 1");
        emit!(self, "static.set Clock::sum, {sum}");
    }

    /// `depth` is how many references to follow for more than their first field.
    pub(super) fn observe(&mut self, value: &str, ty: Type, depth: u32) {
        match ty {
            I64 => {
                let high = compute!(self, I64, "shr.un {value}, 32");
                for half in [value, &high] {
                    let half = compute!(self, I32, "conv.i32 {half}");
                    self.mix(&half);
                }
            }
            F32 => {
                let wide = compute!(self, F64, "conv.f64 {value}");
                self.observe(&wide, F64, 0);
            }
            // The bits of a NaN depend on the order of operands, which the compiler may change.
            F64 => self.unless(&format!("ne {value}, {value}"), |g| {
                let bits = compute!(g, I64, "call System.BitConverter::DoubleToInt64Bits(f64) -> i64, {value}");
                g.observe(&bits, I64, 0);
            }),
            Pair | Nest => self.observe_fields(value, ty, depth),
            Node => self.unless(&format!("eq {value}, 0"), |g| g.observe_fields(value, ty, depth)),
            Shape | Object => {
                let other = match self.favoured(|ty| !ty.is_reference()) {
                    Some(boxed) if ty == Object => boxed,
                    _ => Pair,
                };
                for actual in [Node, other] {
                    let instance = compute!(self, Object, "cast.try {value}, {actual}");
                    self.unless(&format!("eq {instance}, 0"), |g| {
                        let content = compute!(g, actual, "unbox {instance}, {actual}");
                        g.observe(&content, actual, 0);
                    });
                }
            }
            Function => {
                let is_null = compute!(self, I32, "cmp.eq {value}, 0");
                self.mix(&is_null);
            }
            Array(&element) => self.unless(&format!("eq {value}, 0"), |g| g.observe_elements(value, element, depth)),
            _ => self.mix(value),
        }
    }

    fn observe_fields(&mut self, owner: &str, ty: Type, depth: u32) {
        for (index, (field, field_type)) in self.fields(ty).into_iter().enumerate() {
            if index == 0 || self.chance(35 * depth) {
                self.part(|g| {
                    let value = compute!(g, field_type, "field.get {owner}, {field}");
                    if field_type == Node && ty == Node {
                        let is_cycle = compute!(g, I32, "cmp.eq {value}, {owner}");
                        g.mix(&is_cycle);
                    }
                    g.observe(&value, field_type, depth.saturating_sub(1).min(u32::from(index == 1)));
                });
            }
        }
    }

    fn observe_elements(&mut self, array: &str, element: Type, depth: u32) {
        let index = compute!(self, I32, "array.length {array}");
        self.mix(&index);
        let top = self.name("top");
        emit!(self, "{top}:");
        self.unless(&format!("le {index}, 0"), |g| {
            emit!(g, "{index} = sub {index}, 1");
            let value = compute!(g, element, "array.get {array}, {index}, {element}");
            g.observe(&value, element, depth.saturating_sub(1));
            if depth > 1 || g.chance(30) {
                emit!(g, "jump {top}");
            }
        });
    }

    pub(super) fn observe_variables(&mut self, percent: u32) {
        for Variable { name, ty, storage } in self.body.variables.clone() {
            if self.chance(percent) {
                self.part(|g| {
                    let value = match storage {
                        Storage::Register | Storage::Fixed => name,
                        Storage::Local => g.read(&Place::Local(name), ty),
                        Storage::Byref => g.read(&Place::Behind(name), ty),
                    };
                    g.observe(&value, ty, 0);
                });
            }
        }
    }

    pub(super) fn observe_exception(&mut self, exception: &str) {
        let code = compute!(self, I32, "call Program::CodeOf, {exception}");
        self.mix(&code);
    }

    /// `CodeOf` tells exceptions apart. It throws again those that mean that the program is invalid.
    pub(super) fn declare_exception_code(&mut self) {
        self.declare("method public static noinline CodeOf(thrown: object) -> i32", |g| {
            emit!(g, "exception: object = cast thrown, System.Exception");
            for invalid in ["Security.VerificationException", "MissingMemberException", "TypeLoadException"] {
                let found = compute!(g, Object, "cast.try exception, System.{invalid}");
                emit!(g, "br.ne {found}, 0, invalid");
            }
            emit!(g, "code: i32 = call System.Exception::get_HResult(this) -> i32, exception");
            emit!(g, "return code");
            emit!(g, "invalid:");
            emit!(g, "rethrow exception");
        });
    }
}
