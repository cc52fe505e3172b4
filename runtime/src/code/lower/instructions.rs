//! Sends each bytecode instruction to its lowering, and lowers the simple ones.

use interp_bytecode::{self as bytecode, BinaryOp, Condition, Def, Instr, Number};

use super::{Builder, Value};
use crate::code::arithmetic::{Conversion, Unary};
use crate::code::{Op, Reg, Source};
use crate::natives::leaves;
use crate::world::{Kind, Place};
use crate::{Cause, Fault, FaultKind, Symbol};

impl Builder<'_> {
    fn source(&self, lhs: bytecode::Reg, rhs: bytecode::Source) -> Source {
        match rhs {
            bytecode::Source::Reg(rhs) => Source::Reg(self.reg(rhs)),
            bytecode::Source::Imm(value) => Source::Imm(self.integer_bits(self.reg(lhs), value)),
        }
    }

    fn integer_bits(&self, register: Reg, value: i64) -> u64 {
        if self.kind(register).is_wide() { value as u64 } else { u64::from(value as u32) }
    }

    pub(super) fn convert(&mut self, dst: Reg, src: Reg, to: Number, unsigned: bool, checked: bool) {
        self.emit(Op::Unary { op: Unary::Convert(Conversion { to, unsigned, checked }), dst, src });
    }

    /// Only a finite number, less itself, is a number.
    fn check_finite(&mut self, src: Reg) {
        let (difference, is_finite) = (self.temporary(self.kind(src)), self.temporary(Kind::I32));
        self.emit(Op::Binary { op: BinaryOp::Sub, dst: difference, lhs: src, rhs: Source::Reg(src) });
        self.emit(Op::Compare {
            condition: Condition::Eq,
            dst: is_finite,
            lhs: difference,
            rhs: Source::Reg(difference),
        });
        self.fail_unless(is_finite, FaultKind::Overflow.into());
    }

    /// Handlers take what they catch for an exception, so anything else is wrapped in one.
    pub(super) fn throw_object(&mut self, object: Value) -> Result<(), Fault> {
        let exception = self.temporary(Kind::Ref);
        self.call_hook("AsException", &[object], Some(self.scalar(exception)?))?;
        self.emit(Op::Throw { exception, keeps_trace: false });
        Ok(())
    }

    pub(super) fn instruction(&mut self, instr: &Instr) -> Result<(), Fault> {
        let (runtime, module) = (self.runtime, &self.method.assembly.get().module);
        self.code.puns |= instr.needs_pointers();
        match *instr {
            Instr::Move { dst: Def(dst), src } => self.assign(self.value(dst), self.value(src))?,
            Instr::Reinterpret { dst: Def(dst), src } => {
                if self.kind(self.reg(dst)) == Kind::Ref {
                    self.code.pins.push(self.reg(src));
                }
                self.assign(self.value(dst), self.value(src))?;
            }
            Instr::Const { dst: Def(dst), value } => {
                self.emit(Op::Const { dst: self.reg(dst), bits: self.integer_bits(self.reg(dst), value) });
            }
            Instr::ConstFloat { dst: Def(dst), value } => {
                let single = u64::from((f64::from_bits(value.0) as f32).to_bits());
                let dst = self.reg(dst);
                self.emit(Op::Const { dst, bits: if self.kind(dst) == Kind::F32 { single } else { value.0 } });
            }
            Instr::Zero { dst: Def(dst) } => self.zero(self.value(dst))?,
            Instr::String { dst: Def(dst), literal } => {
                let bits = runtime.objects.intern(&module.literal(literal)?)?.address() as u64;
                self.emit(Op::Const { dst: self.reg(dst), bits });
            }
            Instr::TypeOf { dst: Def(dst), ty } => {
                let class = self.class(ty)?;
                // Programs find out in this way whether an optional library is there.
                class.require_not_awaited()?;
                self.wants_tidying = true;
                self.emit(Op::Const { dst: self.reg(dst), bits: runtime.objects.type_object(class)?.address() as u64 });
            }
            Instr::SizeOf { dst: Def(dst), ty } => {
                self.emit(Op::Const { dst: self.reg(dst), bits: self.known_size(self.class(ty)?)? });
            }
            Instr::MethodOf { dst: Def(dst), method } => self.method_of(self.value(dst), self.target(method)?.0)?,
            Instr::FieldOf { dst: Def(dst), field } => self.field_of(self.value(dst), self.field(field)?)?,

            Instr::Binary { op, dst: Def(dst), lhs, rhs } => {
                self.emit(Op::Binary { op, dst: self.reg(dst), lhs: self.reg(lhs), rhs: self.source(lhs, rhs) });
            }
            Instr::Unary { op, dst: Def(dst), src } => {
                let op = if op == bytecode::UnaryOp::Neg { Unary::Neg } else { Unary::Not };
                self.emit(Op::Unary { op, dst: self.reg(dst), src: self.reg(src) });
            }
            Instr::Compare { condition, dst: Def(dst), lhs, rhs } => {
                self.emit(Op::Compare {
                    condition,
                    dst: self.reg(dst),
                    lhs: self.reg(lhs),
                    rhs: self.source(lhs, rhs),
                });
            }
            Instr::Convert { to, dst: Def(dst), src } => self.convert(self.reg(dst), self.reg(src), to, false, false),
            Instr::ConvertUnsigned { to, dst: Def(dst), src } => {
                self.convert(self.reg(dst), self.reg(src), to, true, false)
            }
            Instr::ConvertChecked { to, dst: Def(dst), src } => {
                self.convert(self.reg(dst), self.reg(src), to, false, true)
            }
            Instr::ConvertCheckedUnsigned { to, dst: Def(dst), src } => {
                self.convert(self.reg(dst), self.reg(src), to, true, true);
            }
            Instr::CheckFinite { src } => self.check_finite(self.reg(src)),

            Instr::Jump { target } => self.emit(Op::Jump { target: target.0 }),
            Instr::Branch { condition, lhs, rhs, target } => {
                self.emit(Op::Branch { condition, lhs: self.reg(lhs), rhs: self.source(lhs, rhs), target: target.0 });
            }
            Instr::Switch { index, ref targets } => {
                self.emit(Op::Switch {
                    index: self.reg(index),
                    targets: targets.iter().map(|target| target.0).collect(),
                });
            }
            Instr::Return { value: None } => self.emit(Op::Return { values: 0..0 }),
            Instr::Return { value: Some(value) } => self.return_value(self.value(value))?,
            Instr::Throw { exception } => self.emit(Op::Throw { exception: self.reg(exception), keeps_trace: false }),
            Instr::Rethrow { exception } => self.emit(Op::Throw { exception: self.reg(exception), keeps_trace: true }),
            Instr::Resume { exception, state } => {
                self.emit(Op::Resume { exception: self.reg(exception), state: self.reg(state) });
            }
            Instr::EndFilter { verdict } => self.emit(Op::EndFilter { verdict: self.reg(verdict) }),
            Instr::Unsupported { reason } => self.fail(FaultKind::NotSupported.lacking(module.name(reason)?)),

            Instr::LocalGet { dst: Def(dst), local } => {
                self.load_local(self.value(dst), local.0, self.code.locals[local.0 as usize].class, 0)?;
            }
            Instr::LocalSet { local, src } => self.store_local(local.0, self.value(src))?,
            Instr::LocalAddr { dst: Def(dst), local } => {
                self.emit(Op::LocalAddr { dst: self.reg(dst), local: local.0 })
            }
            Instr::LocalClear { local } => self.emit(Op::ClearLocal { local: local.0 }),
            Instr::Load { dst: Def(dst), address, ty } => {
                self.load(self.value(dst), self.reg(address), 0, self.pointee(address, ty)?, Place::Unknown)?;
            }
            Instr::Store { address, src, ty } => {
                self.store(self.reg(address), 0, self.value(src), self.class(ty)?, Place::Unknown)?;
            }
            Instr::Clear { address, ty } => self.clear(self.reg(address), self.class(ty)?)?,
            Instr::FieldGet { dst: Def(dst), owner, field } => {
                let field = self.instance_field(field)?;
                self.field_get(self.value(dst), self.value(owner), field)?;
            }
            Instr::FieldSet { owner, field, src } => {
                let field = self.instance_field(field)?;
                self.note_field_store(owner, field)?;
                self.store(self.reg(owner), field.offset(), self.value(src), field.ty, field.place())?;
            }
            Instr::FieldAddr { dst: Def(dst), owner, field } => {
                let field = self.instance_field(field)?;
                self.code.puns |= field.place() == Place::Unknown && field.owner.primitive().is_none();
                self.runtime.assumptions.note_write(field, Cause::AddressTaken);
                self.emit(Op::Offset { dst: self.reg(dst), base: self.reg(owner), offset: field.offset() });
            }
            Instr::StaticGet { dst: Def(dst), field } => self.static_get(self.value(dst), self.field(field)?)?,
            Instr::StaticSet { field, src } => self.static_set(self.field(field)?, self.value(src))?,
            Instr::StaticAddr { dst: Def(dst), field } => {
                let field = self.field(field)?;
                self.reach_static(field)?;
                self.emit(Op::StaticAddr { dst: self.reg(dst), field });
            }

            Instr::ArrayNew { dst: Def(dst), length, element } => {
                self.array_new(self.reg(dst), self.reg(length), self.class(element)?)?;
            }
            Instr::ArrayLength { dst: Def(dst), array } => self.array_length(self.reg(dst), self.reg(array)),
            Instr::ArrayGet { dst: Def(dst), array, index, element } => {
                let at = self.element(self.reg(array), self.reg(index));
                self.element_get(self.value(dst), at, self.class(element)?)?;
            }
            Instr::ArraySet { array, index, src, element } => {
                let at = self.element(self.reg(array), self.reg(index));
                self.element_set(at, self.value(src), self.class(element)?)?;
            }
            Instr::ArrayAddr { dst: Def(dst), array, index, element } => {
                let (at, element) = (self.element(self.reg(array), self.reg(index)), self.class(element)?);
                let array_class = runtime.class(crate::world::Form::Array(element))?;
                self.element_addr(self.reg(dst), at, element, Some(array_class))?;
            }
            Instr::ArrayPeek { dst: Def(dst), array, index, element } => {
                let at = self.element(self.reg(array), self.reg(index));
                self.element_addr(self.reg(dst), at, self.class(element)?, None)?;
            }
            Instr::ArrayInit { array, data } => self.array_init(self.reg(array), data)?,
            Instr::MultiNew { dst: Def(dst), ty, ref lengths } => {
                self.multi_new(self.reg(dst), self.class(ty)?, lengths)?
            }
            Instr::MultiGet { dst: Def(dst), ty, array, ref indices } => {
                let (at, element) = self.multi_element(self.class(ty)?, self.reg(array), indices)?;
                self.element_get(self.value(dst), at, element)?;
            }
            Instr::MultiSet { ty, array, ref indices, src } => {
                let (at, element) = self.multi_element(self.class(ty)?, self.reg(array), indices)?;
                self.element_set(at, self.value(src), element)?;
            }
            Instr::MultiAddr { dst: Def(dst), ty, array, ref indices } => {
                let (at, element) = self.multi_element(self.class(ty)?, self.reg(array), indices)?;
                self.element_addr(self.reg(dst), at, element, Some(self.class(ty)?))?;
            }

            Instr::SpanStack { dst: Def(dst), length, element } => {
                self.span_stack(self.reg(dst), self.reg(length), self.class(element)?)?;
            }
            Instr::SpanData { dst: Def(dst), data, element } => {
                let size = runtime.layout(self.class(element)?)?.size;
                let start = self.symbol(Symbol::Data(self.method.assembly, data, size == 1))?;
                self.emit(Op::Const { dst: self.reg(dst), bits: start });
                self.emit(Op::Const {
                    dst: self.reg(dst) + 1,
                    bits: module.blob(data)?.len() as u64 / u64::from(size),
                });
            }
            Instr::SpanInline { dst: Def(dst), address, length, buffer } => {
                self.span_inline(self.reg(dst), self.reg(address), self.reg(length), self.class(buffer)?)?;
            }
            Instr::InlineAddr { dst: Def(dst), address, index, buffer } => {
                self.inline_addr(self.reg(dst), self.reg(address), self.reg(index), self.class(buffer)?)?;
            }
            Instr::SpanSet { span, index, src, element } => {
                let (address, element) = (self.temporary(Kind::Addr), self.class(element)?);
                self.span_element(address, self.reg(span), self.reg(span) + 1, self.reg(index), element)?;
                self.store(address, 0, self.value(src), element, Place::Unknown)?;
            }
            Instr::SpanInit { span, data, element } => {
                self.span_init(self.reg(span), data, self.class(element)?)?;
            }

            Instr::Call { dst, method, ref args } => self.call_instruction(dst, method, args, false)?,
            Instr::CallVirtual { dst, method, ref args } => self.call_instruction(dst, method, args, true)?,
            Instr::New { dst: Def(dst), constructor, ref args } => {
                self.construct(self.value(dst), self.target(constructor)?.0, &self.values(args))?;
            }
            Instr::DelegateNew { dst: Def(dst), ty, target, method } => {
                self.delegate_new(self.reg(dst), self.class(ty)?, self.reg(target), self.exact_target(method)?, false)?;
            }
            Instr::DelegateVirtual { dst: Def(dst), ty, target, method } => {
                self.delegate_new(self.reg(dst), self.class(ty)?, self.reg(target), self.target(method)?.0, true)?;
            }
            Instr::Tail {} => {}

            Instr::Box { dst: Def(dst), src, ty } => self.box_value(self.reg(dst), self.value(src), self.class(ty)?)?,
            Instr::Unbox { dst: Def(dst), src, ty } => self.unbox(self.value(dst), self.reg(src), self.class(ty)?)?,
            Instr::UnboxAddr { dst: Def(dst), src, ty } => {
                self.unbox_addr(self.reg(dst), self.reg(src), self.class(ty)?)?
            }
            Instr::Cast { dst: Def(dst), src, ty } => self.cast(self.reg(dst), self.reg(src), self.class(ty)?, true),
            Instr::TryCast { dst: Def(dst), src, ty } => {
                self.cast(self.reg(dst), self.reg(src), self.class(ty)?, false)
            }
            Instr::TypedNew { dst: Def(dst), address, ty } => {
                self.typed_new(self.reg(dst), self.reg(address), self.class(ty)?)?;
            }
            Instr::TypedAddr { dst: Def(dst), src, ty } => {
                self.typed_addr(self.reg(dst), self.reg(src), self.class(ty)?)?
            }

            Instr::StackAlloc { dst: Def(dst), size } => self.stack_alloc(self.reg(dst), self.reg(size)),
            Instr::BlockCopy { to, from, size } => {
                self.call_leaf(None, &leaves::MOVE_BYTES, &[self.reg(to), self.reg(from), self.reg(size)]);
            }
            Instr::BlockFill { to, value, size } => {
                self.call_leaf(None, &leaves::FILL_BYTES, &[self.reg(to), self.reg(value), self.reg(size)]);
            }
            Instr::CallNative { dst, signature, function, ref args } => {
                let dst = dst.map(|Def(dst)| self.value(dst));
                self.call_foreign_pointer(signature, self.value(function), &self.values(args), dst)?;
            }
            Instr::FunctionAddr { dst: Def(dst), method } => {
                self.function_address(self.value(dst), self.exact_target(method)?)?;
            }
            Instr::FunctionVirtual { dst: Def(dst), target, method } => {
                self.function_virtual(self.reg(dst), self.reg(target), self.target(method)?.0)?;
            }
            Instr::CallIndirect { dst, function, ref args, .. } => {
                let callee = crate::code::Callee::Indirect(self.reg(function));
                self.emit_call(callee, &self.values(args), dst.map(|Def(dst)| self.value(dst)))?;
            }
        }
        Ok(())
    }
}
