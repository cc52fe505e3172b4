//! Lowers the members of the vector types and instruction sets to [operations on vectors](crate::code::vector).
//!
//! Those classes are borrowed from .NET's core library, and have thousands of overloads. So unlike other intrinsics, a
//! member is known by its name and by what kinds of operands it takes. The answers are the same on every processor, since
//! lowered code may be saved on one and run on another.

mod emitter;
mod idioms;
mod portable;
mod x86;
mod x86_memory;
mod x86_moves;

use interp_bytecode::{Number, Primitive};

use self::emitter::{Emitter, Shape, Vector};
use super::{Builder, Value};
use crate::Fault;
use crate::code::vector::{Operation, Parts};
use crate::code::{Op, Reg};
use crate::world::{Class, Form, Kind, Method};

/// Every member of each works, and so does every member of its nested `X64`.
const SUPPORTED_SETS: [&str; 14] = [
    "X86Base", "Sse", "Sse2", "Sse3", "Ssse3", "Sse41", "Sse42", "Avx", "Avx2", "Fma", "Bmi1", "Bmi2", "Popcnt",
    "Lzcnt",
];
/// The base library's structs that are four floats.
const FOUR_FLOATS: [&str; 3] = ["System.Numerics.Vector4", "System.Numerics.Quaternion", "System.Numerics.Plane"];

#[derive(Clone, Copy, PartialEq)]
enum Family {
    Portable,
    X86,
}

#[derive(Clone, Copy)]
enum Operand {
    Vector(Vector),
    Scalar(Reg),
    /// A pointer or a byref.
    Address(Reg),
    Other,
}

impl Operand {
    fn register(self) -> Option<Reg> {
        if let Self::Scalar(register) = self { Some(register) } else { None }
    }
}

enum Outcome {
    Nothing,
    Number(Reg),
    Vector(Vector),
}

fn family_of(class: Class) -> Option<Family> {
    let name = class.borrowed_name()?;
    if let Some(set) = name.strip_prefix("System.Runtime.Intrinsics.X86.") {
        return SUPPORTED_SETS.contains(&set.trim_end_matches("+X64")).then_some(Family::X86);
    }
    width_of(name.trim_end_matches("`1")).map(|_| Family::Portable)
}

/// Whether the vectors of the class with this name are wide.
fn width_of(name: &str) -> Option<bool> {
    match name {
        "System.Runtime.Intrinsics.Vector128" => Some(false),
        "System.Runtime.Intrinsics.Vector256" | "System.Numerics.Vector" => Some(true),
        _ => None,
    }
}

fn lane_of(class: Class) -> Option<Number> {
    Some(match class.primitive()? {
        Primitive::I8 => Number::I8,
        Primitive::U8 => Number::U8,
        Primitive::I16 => Number::I16,
        Primitive::U16 => Number::U16,
        Primitive::I32 => Number::I32,
        Primitive::U32 => Number::U32,
        Primitive::I64 | Primitive::ISize => Number::I64,
        Primitive::U64 | Primitive::USize => Number::U64,
        Primitive::F32 => Number::F32,
        Primitive::F64 => Number::F64,
        Primitive::Void | Primitive::Bool | Primitive::Char | Primitive::String | Primitive::Object => return None,
    })
}

fn shape_of(class: Class) -> Option<Shape> {
    let is_wide = width_of(class.borrowed_name()?.strip_suffix("`1")?)?;
    Some(Shape { lane: lane_of(*class.type_args().first()?)?, is_wide })
}

impl Builder<'_> {
    /// Whether a call of the method may become operations on vectors.
    pub(super) fn is_about_vectors(method: Method) -> bool {
        method.is_static() && family_of(method.owner).is_some()
    }

    /// Gives false, and emits nothing, for a member that is to be called.
    pub(super) fn vector_member(&mut self, method: Method, args: &[Value], dst: Value) -> Result<bool, Fault> {
        let Some(family) = family_of(method.owner) else { return Ok(false) };
        let signature = self.runtime.signature(method)?;
        if let Some(bits) = answer(method, family) {
            self.wants_tidying = true;
            self.emit(Op::Const { dst: dst.first, bits });
            return Ok(true);
        }
        let operands: Vec<_> = signature.params.iter().zip(args).map(|(&it, &arg)| self.operand(it, arg)).collect();
        let result = if let Operand::Vector(it) = self.operand(signature.result, dst) { Some(it) } else { None };
        let kind = dst.registers().map(|register| self.kind(register)).next();
        let has_floats = |class: Class| FOUR_FLOATS.iter().any(|name| class.is_library(name));

        let (name, first_op, emitter) = (method.name, self.code.ops.len(), Emitter::new(self));
        let outcome = match (family, &operands[..], result) {
            (Family::Portable, [Operand::Other], Some(to)) if !to.shape.is_wide && has_floats(signature.params[0]) => {
                let floats: Vec<_> = args[0].registers().collect();
                emitter.repack(&floats, dst.registers(), [Parts::Floats, Parts::Words]);
                Some(Outcome::Nothing)
            }
            (Family::Portable, [Operand::Vector(from)], None)
                if !from.shape.is_wide && has_floats(signature.result) =>
            {
                emitter.repack(from.registers(), dst.registers(), [Parts::Words, Parts::Floats]);
                Some(Outcome::Nothing)
            }
            (Family::Portable, ..) => emitter.portable(name, &operands, result),
            (Family::X86, ..) => match emitter.x86(name, &operands, result, kind, pointee(&signature.params)) {
                None => emitter.x86_rare(name, &operands, result.map(|it| it.shape))?,
                done => done,
            },
        };
        match outcome {
            Some(Outcome::Nothing) => {}
            Some(Outcome::Number(src)) => emitter.emit(Op::Move { dst: dst.first, src }),
            Some(Outcome::Vector(vector)) => emitter.give(vector, dst),
            None => {
                self.code.ops.truncate(first_op);
                self.code.origins.truncate(first_op);
                return if family == Family::X86 { self.call_namesake(method, args, dst) } else { Ok(false) };
            }
        }
        Ok(true)
    }

    fn operand(&self, class: Class, value: Value) -> Operand {
        let is_in_words = |shape: Shape| {
            value.count as usize == shape.word_count() && value.registers().all(|word| self.kind(word) == Kind::I64)
        };
        let is_number = self.runtime.underlying(class).is_ok_and(|it| lane_of(it).is_some());
        match (shape_of(class), &class.form) {
            (Some(shape), _) if is_in_words(shape) => Operand::Vector(Vector::starting_at(value.first, shape)),
            (_, Form::ByRef(_) | Form::Pointer(_)) => Operand::Address(value.first),
            _ if is_number => Operand::Scalar(value.first),
            _ => Operand::Other,
        }
    }

    /// The members that take no vectors are written in C#, with the same signatures.
    fn call_namesake(&mut self, method: Method, args: &[Value], dst: Value) -> Result<bool, Fault> {
        let (runtime, wanted) = (self.runtime, self.runtime.signature(method)?);
        let is_same =
            |other| runtime.signature(other).is_ok_and(|it| it.params == wanted.params && it.result == wanted.result);
        let class = runtime.library_class("Interp.ScalarInstructions", &[])?;
        let Some(namesake) = runtime.find_method(class, method.name, is_same)? else { return Ok(false) };
        self.call_direct(namesake, args, Some(dst))?;
        Ok(true)
    }

    /// For the base library's `Vector4`. An argument that is one float stands for four of it.
    pub(super) fn on_four_floats(&mut self, operation: Operation, args: &[Value], dst: Value) {
        let floats = |arg: &Value| [0, 1, 2, 3].map(|index| arg.first + index % arg.count);
        let args: Vec<_> = args.iter().map(floats).collect();
        let args: Vec<&[Reg]> = args.iter().map(|floats| &floats[..]).collect();
        let op = Shape { lane: Number::F32, is_wide: false }.op(operation);
        Emitter::new(self).call(op, &args, dst.registers(), [Parts::Floats; 2]);
    }
}

/// The answer to a question about what there is.
fn answer(method: Method, family: Family) -> Option<u64> {
    match (method.name, family) {
        ("get_IsSupported", Family::X86) | ("get_IsHardwareAccelerated", Family::Portable) => Some(1),
        ("get_IsSupported", Family::Portable) => shape_of(method.owner).map(|_| 1),
        ("get_Count", Family::Portable) => shape_of(method.owner).map(|shape| shape.lane_count() as u64),
        _ => None,
    }
}

fn pointee(params: &[Class]) -> Option<Number> {
    params.iter().find_map(|param| if let Form::Pointer(target) = param.form { lane_of(target) } else { None })
}

impl Emitter<'_, '_> {
    /// `kind` is that of the result's first register.
    fn x86(
        &self,
        name: &str,
        args: &[Operand],
        result: Option<Vector>,
        kind: Option<Kind>,
        pointee: Option<Number>,
    ) -> Option<Outcome> {
        let vector = match (result, kind, pointee) {
            (Some(result), _, Some(pointee)) => self.x86_load(name, args, result, pointee),
            (Some(Vector { shape, .. }), _, None) => {
                self.x86_move(name, args, shape).or_else(|| self.x86_vector(name, args, shape))
            }
            (None, Some(kind), _) => return self.x86_number(name, args, kind),
            (None, None, _) => return self.x86_store(name, args),
        };
        vector.map(Outcome::Vector)
    }
}
