//! Methods of the base library that become ops at the call site. All of them are listed here, by name.

use std::mem::offset_of;

use interp_bytecode::{BinaryOp, Condition};

use super::{Builder, Value};
use crate::code::arithmetic::Unary;
use crate::code::{Element, Op, Reg, Source};
use crate::memory::{ARRAY_DATA_OFFSET, ClassTable, LENGTH_OFFSET, STRING_DATA_OFFSET};
use crate::natives::leaves;
use crate::world::flags::access;
use crate::world::{Access, Category, Class, Kind, Method, Place, Scalar};
use crate::{Fault, FaultKind, Symbol};

impl Builder<'_> {
    /// Expands a call to `method`, null check included, if it is an intrinsic.
    pub(super) fn intrinsic(&mut self, method: Method, args: &[Value], dst: Option<Value>) -> Result<bool, Fault> {
        let (Some(owner), Some(result)) =
            (method.owner.definition().filter(|d| d.assembly.trust.defines_known_classes()), dst)
        else {
            return Ok(false);
        };
        let (owner, dst) = (owner.split_name().1, result.first);
        let registers: Vec<Reg> = args.iter().flat_map(|arg| arg.registers()).collect();
        let equality = |condition| Op::Compare { condition, dst, lhs: registers[0], rhs: Source::Reg(registers[1]) };
        let op = match (owner, method.name, &registers[..]) {
            ("Object", ".ctor", _) => return Ok(true),
            ("Object", "ReferenceEquals", _) => equality(Condition::Eq),
            ("Array", "get_Length", &[array]) => {
                self.array_length(dst, array);
                return Ok(true);
            }
            ("Assembly", "GetExecutingAssembly", _)
            | ("MethodBase", "GetCurrentMethod", _)
            | ("Type", "GetType", _) => {
                return self.call_with_caller(method, args, result);
            }
            ("Enum", "HasFlag", _) | ("Type", "op_Equality" | "op_Inequality", _) => {
                self.wants_tidying = true;
                return Ok(false);
            }
            _ if method.record.body.is_some() => return Ok(false),

            ("Object", "GetType", &[src]) => {
                let table = self.temporary(Kind::I32);
                self.emit(Op::TableOf { dst: table, src });
                Op::CallLeaf { dst: Some(dst), function: &leaves::TYPE_OF_TABLE, args: [table][..].into() }
            }
            ("String", "get_Length", &[string]) => {
                self.array_length(dst, string);
                return Ok(true);
            }
            ("String", "get_Chars", &[array, index]) => Op::LoadElement {
                dst,
                element: Element { array, index, start: STRING_DATA_OFFSET, in_range: false },
                access: Access { scalar: Scalar::U16, place: Place::Element, class: None },
            },
            ("Span`1" | "ReadOnlySpan`1", "get_Length", &[span]) => {
                self.span_field(dst, span, method.owner, "length")?;
                return Ok(true);
            }
            ("Span`1" | "ReadOnlySpan`1", "get_Item", &[span, index]) => {
                let (start, length) = (self.temporary(Kind::Addr), self.temporary(Kind::I32));
                self.span_field(start, span, method.owner, "first")?;
                self.span_field(length, span, method.owner, "length")?;
                self.span_element(dst, start, length, index, method.owner.type_args()[0])?;
                return Ok(true);
            }
            ("MemoryMarshal", "GetArrayDataReference", &[base]) => Op::Offset { dst, base, offset: ARRAY_DATA_OFFSET },
            ("BitConverter", _, &[src]) => Op::Move { dst, src },
            ("Natives", "NewString", &[length]) => {
                Op::NewArray { dst, class: self.runtime.primitive(interp_bytecode::Primitive::String)?, length }
            }
            ("Natives", name, &[array, ..]) if let Some(op) = self.about_array(name, dst, array, &registers[1..]) => op,
            ("Natives", "Rethrow", &[exception]) => Op::Throw { exception, keeps_trace: true },
            ("Intrinsics", "SameClass", &[a, b]) => {
                let (lhs, rhs) = (self.temporary(Kind::I32), self.temporary(Kind::I32));
                self.emit(Op::TableOf { dst: lhs, src: a });
                self.emit(Op::TableOf { dst: rhs, src: b });
                Op::Compare { condition: Condition::Eq, dst, lhs, rhs: Source::Reg(rhs) }
            }
            ("Intrinsics", "New", _) => return self.new_default(result, method.type_args[0]).map(|()| true),
            ("Intrinsics", "CallEquals", _) => {
                return self.call_own("System.IEquatable`1", "Equals", method, args, result);
            }
            ("Intrinsics", "CallCompareTo", _) => {
                return self.call_own("System.IComparable`1", "CompareTo", method, args, result);
            }
            ("Unsafe", name, _) if name != "SizeOf" => match self.unchecked(method, dst, &registers)? {
                Some(op) => op,
                None => return Ok(false),
            },
            (_, name, _) => {
                if let Some(bits) = self.type_question(name, &method.type_args)? {
                    self.wants_tidying = true;
                    Op::Const { dst, bits }
                } else if let (Some(op), &[src]) = (unary(owner, name), &registers[..]) {
                    Op::Unary { op, dst, src }
                } else if let Some(function) = leaves::find(owner, name) {
                    Op::CallLeaf { dst: (result.count > 0).then_some(dst), function, args: registers.into() }
                } else {
                    return Ok(false);
                }
            }
        };
        self.emit(op);
        Ok(true)
    }

    /// Calls the namesake in `Interp.Reflection.Caller`, which takes the calling method first. No stack is walked.
    fn call_with_caller(&mut self, method: Method, args: &[Value], dst: Value) -> Result<bool, Fault> {
        let runtime = self.runtime;
        let params = &runtime.signature(method)?.params;
        let takes_them = |other| runtime.signature(other).is_ok_and(|other| other.params.get(1..) == Some(params));
        let class = runtime.library_class("Interp.Reflection.Caller", &[])?;
        let Some(namesake) = runtime.find_method(class, method.name, takes_them)? else { return Ok(false) };
        let handle = self.symbol(Symbol::MethodHandle(self.method))?;
        let caller = self.constant(Kind::I64, handle);
        self.call_direct(namesake, &[&[self.scalar(caller)?], args].concat(), Some(dst))?;
        Ok(true)
    }

    fn span_field(&mut self, dst: Reg, span: Reg, class: Class, name: &str) -> Result<(), Fault> {
        let field = self.runtime.find_field(class, name, |_| true)?;
        self.load(self.scalar(dst)?, span, field.offset(), field.ty, field.place())
    }

    /// Loads a word of the object's class table.
    fn table_word(&mut self, dst: Reg, object: Reg, offset: usize) -> Op {
        let region = self.known_symbol(Symbol::Region, self.runtime.context().base() as u64);
        let (index, base) = (self.temporary(Kind::I32), self.constant(Kind::Addr, region));
        self.emit(Op::TableOf { dst: index, src: object });
        self.emit(Op::Index { dst: base, base, index, scale: 1, length: None });
        Op::Load { dst, base, offset: offset as u32, access: Access::LENGTH }
    }

    /// What `System.Array` asks about an array of any type.
    fn about_array(&mut self, name: &str, dst: Reg, array: Reg, rest: &[Reg]) -> Option<Op> {
        let field = match name {
            "ArrayRank" => return Some(self.table_word(dst, array, offset_of!(ClassTable, rank))),
            "ArrayElementSize" => {
                return Some(self.table_word(dst, array, offset_of!(ClassTable, layout.element_size)));
            }
            "ArrayHoldsReferences" => offset_of!(ClassTable, layout.reference_count),
            "ArrayData" | "ArrayDimension" => offset_of!(ClassTable, layout.base_size),
            _ => return None,
        };
        let word = self.temporary(Kind::I32);
        let load = self.table_word(word, array, field);
        self.emit(load);
        Some(match (name, rest) {
            ("ArrayData", _) => Op::Index { dst, base: array, index: word, scale: 1, length: None },
            // The lengths of several dimensions come two words after the one length that every array has.
            (_, &[dimension]) => {
                let (index, base, plain) =
                    (self.temporary(Kind::I32), self.temporary(Kind::Addr), ARRAY_DATA_OFFSET.into());
                self.emit(Op::Compare { condition: Condition::Ne, dst: word, lhs: word, rhs: Source::Imm(plain) });
                self.emit(Op::Binary { op: BinaryOp::Add, dst: index, lhs: dimension, rhs: Source::Imm(2) });
                self.emit(Op::Binary { op: BinaryOp::Mul, dst: index, lhs: index, rhs: Source::Reg(word) });
                self.emit(Op::Index { dst: base, base: array, index, scale: 4, length: None });
                Op::Load { dst, base, offset: LENGTH_OFFSET, access: Access::LENGTH }
            }
            _ => Op::Compare { condition: Condition::Ne, dst, lhs: word, rhs: Source::Imm(0) },
        })
    }

    /// The members of `Unsafe`.
    fn unchecked(&mut self, method: Method, dst: Reg, args: &[Reg]) -> Result<Option<Op>, Fault> {
        let index = |base, index, scale| Op::Index { dst, base, index, scale, length: None };
        Ok(Some(match (method.name, args, &*method.type_args) {
            ("As", &[src], &[from, to]) => {
                self.code.puns |=
                    from != to && self.runtime.layout(to)?.leaves.iter().any(|l| l.access.place != Place::Unknown);
                Op::Move { dst, src }
            }
            ("As" | "AsRef" | "AsPointer", &[src], _) => Op::Move { dst, src },
            ("Add", &[base, count], &[element]) => index(base, count, self.runtime.layout(element)?.size),
            ("AddByteOffset", &[base, count], _) => index(base, count, 1),
            ("ByteOffset", &[origin, lhs], _) => Op::Binary { op: BinaryOp::Sub, dst, lhs, rhs: Source::Reg(origin) },
            ("AreSame", &[lhs, rhs], _) => Op::Compare { condition: Condition::Eq, dst, lhs, rhs: Source::Reg(rhs) },
            ("IsNullRef", &[lhs], _) => Op::Compare { condition: Condition::Eq, dst, lhs, rhs: Source::Imm(0) },
            ("NullRef", [], _) => Op::Const { dst, bits: 0 },
            _ => return Ok(None),
        }))
    }

    /// The answer, if the method only asks about its type arguments.
    fn type_question(&self, name: &str, type_args: &[Class]) -> Result<Option<u64>, Fault> {
        if self.method.assembly.trust.needs_verifying() && name == "IsReferenceOrContainsReferences" {
            type_args.iter().try_for_each(|&class| self.runtime.require_known_size(class))?;
        }
        Ok(Some(match (name, type_args) {
            ("SizeOf", &[class]) if self.method.assembly.trust.needs_verifying() => self.known_size(class)?,
            ("SizeOf", &[class]) => self.runtime.layout(class)?.size.into(),
            ("IsValueType", &[class]) => class.is_value_type().into(),
            ("IsEnum", &[class]) => (class.category() == Some(Category::Enum)).into(),
            ("Is", &[class, target]) => self.runtime.is_assignable(class, target).into(),
            ("IsReferenceOrContainsReferences", &[class]) => {
                let mut leaves = self.runtime.layout(class)?.leaves.iter();
                leaves.any(|leaf| matches!(leaf.access.scalar, Scalar::Ref | Scalar::Addr)).into()
            }
            _ => return Ok(None),
        }))
    }

    /// `new T()`.
    fn new_default(&mut self, dst: Value, class: Class) -> Result<(), Fault> {
        let is_public = |constructor: &Method| constructor.record.flags & access::MASK == access::PUBLIC;
        match self.runtime.default_constructor(class)?.filter(is_public).filter(|_| !class.is_abstract()) {
            Some(constructor) => self.construct(dst, constructor, &[])?,
            None if class.is_value_type() => self.zero(dst)?,
            None => {
                let name = class.reflected_name(crate::world::TypeNameForm::ToString);
                self.emit(Op::Fail(
                    FaultKind::MissingMethod.with(format!("No parameterless constructor defined for type '{name}'.")),
                ));
            }
        }
        Ok(())
    }

    /// Calls `T`'s implementation of a method of `interface<T>`, although `T` is not declared to have one.
    fn call_own(
        &mut self,
        interface: &str,
        name: &str,
        intrinsic: Method,
        args: &[Value],
        dst: Value,
    ) -> Result<bool, Fault> {
        let class = intrinsic.type_args[0];
        let interface = self.runtime.library_class(interface, &[class])?;
        if self.runtime.is_assignable(class, interface) {
            self.call_constrained(class, self.runtime.required_method(interface, name)?, args.to_vec(), Some(dst))?;
        } else {
            self.emit(Op::Fail(FaultKind::InvalidCast.into()));
        }
        Ok(true)
    }
}

fn unary(owner: &str, name: &str) -> Option<Unary> {
    Some(match (owner, name) {
        ("Math" | "MathF", "Sqrt") => Unary::Sqrt,
        ("Math" | "MathF", "Abs") => Unary::Abs,
        ("Math" | "MathF", "Floor") => Unary::Floor,
        ("Math" | "MathF", "Ceiling") => Unary::Ceiling,
        ("Math" | "MathF", "Truncate") => Unary::Truncate,
        ("Math" | "MathF", "Round") => Unary::Round,
        ("BitOperations", "PopCount") => Unary::PopCount,
        ("BitOperations", "LeadingZeroCount") => Unary::LeadingZeros,
        ("BitOperations", "TrailingZeroCount") => Unary::TrailingZeros,
        _ => return None,
    })
}
