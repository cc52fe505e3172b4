//! Emits the ops that take the place of a call, as its row in [`intrinsics::TABLE`] says.

use std::mem::offset_of;

use interp_bytecode::{BinaryOp, Condition, Primitive};

use super::{Builder, Value};
use crate::code::intrinsics::{self, ArrayQuestion, Becomes, Fold, TypeQuestion};
use crate::code::{Element, Op, Reg, Source};
use crate::memory::{ARRAY_DATA_OFFSET, ClassTable, LENGTH_OFFSET, STRING_DATA_OFFSET};
use crate::natives::leaves::{self, LeafFunction};
use crate::world::flags::access;
use crate::world::{Access, Class, Kind, Method, Place, Scalar};
use crate::{Fault, FaultKind, Symbol};

impl Builder<'_> {
    /// Expands a call to `method`, null check included, if it is an intrinsic.
    pub(super) fn intrinsic(&mut self, method: Method, args: &[Value], dst: Option<Value>) -> Result<bool, Fault> {
        if let (true, Some(dst)) = (Self::is_about_vectors(method), dst) {
            return self.vector_member(method, args, dst);
        }
        let (Some(row), Some(result)) = (intrinsics::find(method), dst) else { return Ok(false) };
        let first_op = self.code.ops.len();
        let is_expanded = self.expand(row.becomes, method, args, result)?;
        debug_assert!(
            self.code.ops[first_op..].iter().all(|op| row.allows(op.effects())),
            "{method} may do more than its row in the table of intrinsics says"
        );
        Ok(is_expanded)
    }

    /// Gives false if the call stays. The row's signature vouches for the number of arguments.
    fn expand(&mut self, becomes: Becomes, method: Method, args: &[Value], result: Value) -> Result<bool, Fault> {
        let (dst, arg) = (result.first, |index: usize| args[index].first);
        let add = |scale| Op::Index { dst, base: arg(0), index: arg(1), scale, length: None };
        let op = match becomes {
            Becomes::Nothing => return Ok(true),
            Becomes::Argument => {
                self.copy(result.registers(), args[0].registers());
                return Ok(true);
            }
            Becomes::Zero => Op::Const { dst, bits: 0 },
            Becomes::Unary(op) => Op::Unary { op, dst, src: arg(0) },
            Becomes::Binary(op) => Op::Binary { op, dst, lhs: arg(0), rhs: Source::Reg(arg(1)) },
            Becomes::Compare(condition) => Op::Compare { condition, dst, lhs: arg(0), rhs: Source::Reg(arg(1)) },
            Becomes::OnFourFloats(operation) => {
                self.on_four_floats(operation, args, result);
                return Ok(true);
            }
            Becomes::Leaf(function) => {
                if args.iter().flat_map(|arg| arg.registers()).count() > LeafFunction::MAX_ARGUMENTS {
                    return Err(FaultKind::InvalidProgram.with(format!("{method} has too many arguments for a leaf")));
                }
                let args: Vec<_> = args.iter().flat_map(|arg| arg.registers()).collect();
                Op::call_leaf((result.count > 0).then_some(dst), function, &args)
            }
            Becomes::LeafBySize(functions) if intrinsics::is_integer(method.type_args[0]) => {
                let size = self.runtime.layout(method.type_args[0])?.size;
                return self.expand(Becomes::Leaf(&functions[size.ilog2() as usize]), method, args, result);
            }
            Becomes::LeafBySize(_) => Op::Fail(FaultKind::InvalidProgram.into()),
            Becomes::AboutTypes(question) => {
                let bits = self.about_types(question, &method.type_args)?;
                self.wants_tidying = true;
                Op::Const { dst, bits }
            }
            Becomes::AboutArray(question) => self.about_array(question, dst, args),
            Becomes::Folded(Fold::CompareTypes(_) | Fold::HasFlag) => {
                self.wants_tidying = true;
                return Ok(false);
            }
            // A constant `Type` comes from `typeof`, which has asked for tidying.
            Becomes::Folded(Fold::TypeProperty(_)) => return Ok(false),

            Becomes::TypeOfObject => {
                let table = self.table_of(arg(0));
                Op::call_leaf(Some(dst), &leaves::TYPE_OF_TABLE, &[table])
            }
            Becomes::SameClass => {
                let (lhs, rhs) = (self.table_of(arg(0)), self.table_of(arg(1)));
                Op::Compare { condition: Condition::Eq, dst, lhs, rhs: Source::Reg(rhs) }
            }
            Becomes::Length => {
                self.array_length(dst, arg(0));
                return Ok(true);
            }
            Becomes::StringChar => Op::LoadElement {
                dst,
                element: Element { array: arg(0), index: arg(1), start: STRING_DATA_OFFSET as u16, in_range: false },
                access: &Access { scalar: Scalar::U16, place: Place::Element, class: None },
            },
            Becomes::NewString => {
                Op::NewArray { dst, class: self.runtime.primitive(Primitive::String)?, length: arg(0) }
            }
            Becomes::SpanLength => self.span_length(dst, arg(0), method.owner)?,
            Becomes::SpanElement => {
                let (start, length) = self.span_parts(arg(0), method.owner)?;
                self.span_element(dst, start, length, arg(1), method.owner.type_args()[0])?;
                return Ok(true);
            }
            Becomes::SpanSlice => {
                self.span_slice(dst, arg(0), arg(1), args.get(2).map(|length| length.first), method.owner)?;
                return Ok(true);
            }
            Becomes::FirstElement => Op::Offset { dst, base: arg(0), offset: ARRAY_DATA_OFFSET },
            Becomes::Pun => {
                let (from, to) = (method.type_args[0], method.type_args[1]);
                self.code.puns |=
                    from != to && self.runtime.layout(to)?.leaves.iter().any(|l| l.access.place != Place::Unknown);
                Op::Move { dst, src: arg(0) }
            }
            Becomes::AddElements => add(self.runtime.layout(method.type_args[0])?.size),
            Becomes::AddBytes => add(1),
            Becomes::ByteOffset => Op::Binary { op: BinaryOp::Sub, dst, lhs: arg(1), rhs: Source::Reg(arg(0)) },
            Becomes::IsNull => Op::Compare { condition: Condition::Eq, dst, lhs: arg(0), rhs: Source::Imm(0) },
            Becomes::Rethrow => Op::Throw { exception: arg(0), keeps_trace: true },
            Becomes::NewDefault => {
                self.new_default(result, method.type_args[0])?;
                return Ok(true);
            }
            Becomes::InterfaceCall { interface, name } => return self.call_own(interface, name, method, args, result),
            Becomes::FoldFields { step } => {
                self.fold_fields(method.type_args[0], step, args, result)?;
                return Ok(true);
            }
            Becomes::CallWithCaller => return self.call_with_caller(method, args, result),
            Becomes::CallOnClearStack => {
                let function = &crate::natives::leaves::CLEAR_UNUSED_STACK;
                self.emit(Op::call_leaf(None, function, &[]));
                return Ok(false);
            }
            Becomes::Translated | Becomes::OwnFields => return Ok(false),
        };
        self.emit(op);
        Ok(true)
    }

    /// Gives false, and emits nothing, for a constructor that is to be called.
    pub(super) fn construct_from_fields(&mut self, dst: Value, constructor: Method, args: &[Value]) -> bool {
        if !intrinsics::find(constructor).is_some_and(|row| matches!(row.becomes, Becomes::OwnFields)) {
            return false;
        }
        let scalars = args.iter().flat_map(|arg| arg.registers()).cycle();
        // No such constructor takes its own type, so no argument is the destination.
        dst.registers().zip(scalars).for_each(|(dst, src)| self.emit(Op::Move { dst, src }));
        true
    }

    fn table_of(&mut self, object: Reg) -> Reg {
        let table = self.temporary(Kind::I32);
        self.emit(Op::TableOf { dst: table, src: object });
        table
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

    /// Loads a word of the object's class table.
    fn table_word(&mut self, dst: Reg, object: Reg, offset: usize) -> Op {
        let region = self.known_symbol(Symbol::Region, self.runtime.context().base() as u64);
        let (index, base) = (self.temporary(Kind::I32), self.constant(Kind::Addr, region));
        self.emit(Op::TableOf { dst: index, src: object });
        self.emit(Op::Index { dst: base, base, index, scale: 1, length: None });
        Op::Load { dst, base, offset: offset as u32, access: &Access::LENGTH }
    }

    /// The same word, in a new register.
    fn loaded_table_word(&mut self, object: Reg, offset: usize) -> Reg {
        let word = self.temporary(Kind::I32);
        let load = self.table_word(word, object, offset);
        self.emit(load);
        word
    }

    fn about_array(&mut self, question: ArrayQuestion, dst: Reg, args: &[Value]) -> Op {
        let array = args[0].first;
        match question {
            ArrayQuestion::Rank => self.table_word(dst, array, offset_of!(ClassTable, rank)),
            ArrayQuestion::ElementSize => self.table_word(dst, array, offset_of!(ClassTable, layout.element_size)),
            ArrayQuestion::HoldsReferences => {
                let count = self.loaded_table_word(array, offset_of!(ClassTable, layout.reference_count));
                Op::Compare { condition: Condition::Ne, dst, lhs: count, rhs: Source::Imm(0) }
            }
            ArrayQuestion::Data => {
                let start = self.loaded_table_word(array, offset_of!(ClassTable, layout.base_size));
                Op::Index { dst, base: array, index: start, scale: 1, length: None }
            }
            // The lengths of several dimensions come two words after the one length that every array has.
            ArrayQuestion::Dimension => {
                let word = self.loaded_table_word(array, offset_of!(ClassTable, layout.base_size));
                let (index, base, plain) =
                    (self.temporary(Kind::I32), self.temporary(Kind::Addr), ARRAY_DATA_OFFSET.into());
                self.emit(Op::Compare { condition: Condition::Ne, dst: word, lhs: word, rhs: Source::Imm(plain) });
                self.emit(Op::Binary { op: BinaryOp::Add, dst: index, lhs: args[1].first, rhs: Source::Imm(2) });
                self.emit(Op::Binary { op: BinaryOp::Mul, dst: index, lhs: index, rhs: Source::Reg(word) });
                self.emit(Op::Index { dst: base, base: array, index, scale: 4, length: None });
                Op::Load { dst, base, offset: LENGTH_OFFSET, access: &Access::LENGTH }
            }
        }
    }

    fn about_types(&self, question: TypeQuestion, type_args: &[Class]) -> Result<u64, Fault> {
        let class = type_args[0];
        Ok(match question {
            TypeQuestion::Size if self.method.assembly.trust.needs_verifying() => self.known_size(class)?,
            TypeQuestion::Size => self.runtime.layout(class)?.size.into(),
            TypeQuestion::HoldsReferences => {
                if self.method.assembly.trust.needs_verifying() {
                    self.runtime.require_known_size(class)?;
                }
                let mut leaves = self.runtime.layout(class)?.leaves.iter();
                leaves.any(|leaf| matches!(leaf.access.scalar, Scalar::Ref | Scalar::Addr)).into()
            }
            TypeQuestion::IsAssignable => self.runtime.is_assignable(class, type_args[1]).into(),
            TypeQuestion::Property(property) => property(class).into(),
        })
    }

    /// `new T()`.
    fn new_default(&mut self, dst: Value, class: Class) -> Result<(), Fault> {
        let is_public = |constructor: &Method| constructor.record.flags & access::MASK == access::PUBLIC;
        match self.runtime.default_constructor(class)?.filter(is_public) {
            Some(constructor) if !class.is_abstract() && !crate::natives::is_guarded_secret(class) => {
                self.construct(dst, constructor, &[])?
            }
            _ if class.is_value_type() => self.zero(dst)?,
            _ => {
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
            self.call_constrained(class, self.runtime.required_method(interface, name)?, args.into(), Some(dst))?;
        } else {
            self.emit(Op::Fail(FaultKind::InvalidCast.into()));
        }
        Ok(true)
    }
}
