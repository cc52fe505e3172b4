//! Sends each instruction to its rule, and holds the rules for numbers and control flow.

use interp_bytecode::{BinaryOp, Condition, Def, Instr, Number, Primitive, Reg, Source, UnaryOp};

use super::{Checked, Fact, Sort, Verifier, reject, require};

impl Verifier<'_> {
    pub(super) fn instruction(&mut self, instr: &Instr) -> Checked {
        if instr.needs_pointers() {
            self.require_unsafe("using pointers")?;
        }
        match *instr {
            Instr::Move { dst, src } => self.write(dst, self.sort(src), self.read(src)?),
            Instr::Const { dst, .. } => self.constant(dst, Sort::is_integer, "an integer"),
            Instr::ConstFloat { dst, .. } => self.constant(dst, Sort::is_float, "a float"),
            Instr::Zero { dst } => self.write(dst, self.sort(dst.0), Fact::ZERO),
            Instr::String { dst, .. } => self.write_as(dst, self.world.primitive(Primitive::String)?),
            Instr::TypeOf { dst, ty } => {
                self.require_visible(self.references.class(ty)?)?;
                self.write_as(dst, self.world.library_class("System.Type", &[])?)
            }
            Instr::SizeOf { dst, ty } => self.class(ty).and_then(|_| self.write(dst, Sort::I32, Fact::ZERO)),
            Instr::MethodOf { dst, method } => {
                self.require_visible(self.references.method(method)?.0.owner)?;
                self.write_as(dst, self.world.library_class("System.RuntimeMethodHandle", &[])?)
            }
            Instr::FieldOf { dst, field } => {
                self.require_visible(self.references.field(field)?.owner)?;
                self.write_as(dst, self.world.library_class("System.RuntimeFieldHandle", &[])?)
            }

            Instr::Binary { op, dst, lhs, rhs } => self.binary(op, dst, lhs, rhs),
            Instr::Unary { op: UnaryOp::Neg, dst, src } => self.write(dst, self.read_number(src)?, Fact::ZERO),
            Instr::Unary { op: UnaryOp::Not, dst, src } => {
                self.read_integer(src)?;
                self.write(dst, self.sort(src), Fact::ZERO)
            }
            Instr::Compare { condition, dst, lhs, rhs } => {
                self.compare(condition, lhs, rhs)?;
                self.write(dst, Sort::I32, Fact::ZERO)
            }
            Instr::Convert { to, dst, src } | Instr::ConvertChecked { to, dst, src } => {
                self.read_number(src)?;
                self.write(dst, sort_of_number(to), Fact::ZERO)
            }
            Instr::ConvertUnsigned { to, dst, src } | Instr::ConvertCheckedUnsigned { to, dst, src } => {
                self.read_integer(src)?;
                self.write(dst, sort_of_number(to), Fact::ZERO)
            }
            Instr::CheckFinite { src } => {
                require!(self.sort(src).is_float(), "register {} is {}, not a float", src.0, self.sort(src));
                self.read(src).map(drop)
            }

            Instr::Jump { .. } | Instr::Unsupported { .. } | Instr::Tail {} => Ok(()),
            Instr::Branch { condition, lhs, rhs, .. } => self.compare(condition, lhs, rhs),
            Instr::Switch { index, .. } => self.read_sort(index, Sort::I32).map(drop),
            Instr::Return { value } => self.return_value(value),
            Instr::Throw { exception } => self.throw(exception),
            Instr::Rethrow { exception } => self.read_as(exception, self.exception_class()?).map(drop),
            Instr::Resume { exception, state } => {
                require!(!self.in_filter, "a filter must end with end.filter");
                self.read_as(exception, self.exception_class()?)?;
                self.read_sort(state, Sort::I32).map(drop)
            }
            Instr::EndFilter { verdict } => {
                require!(self.in_filter, "this is not the code of a filter");
                self.read_sort(verdict, Sort::I32).map(drop)
            }

            Instr::LocalGet { dst, local } => self.local_get(dst, local),
            Instr::LocalSet { local, src } => self.local_set(local, Some(src)),
            Instr::LocalAddr { dst, local } => self.local_addr(dst, local),
            Instr::LocalClear { local } => self.local_set(local, None),
            Instr::Load { dst, address, ty } => self.load(dst, address, self.class(ty)?),
            Instr::Store { address, src, ty } => self.store(address, Some(src), self.class(ty)?),
            Instr::Clear { address, ty } => self.store(address, None, self.class(ty)?),
            Instr::FieldGet { dst, owner, field } => self.field_get(dst, owner, field),
            Instr::FieldSet { owner, field, src } => self.field_set(owner, field, src),
            Instr::FieldAddr { dst, owner, field } => self.field_addr(dst, owner, field),
            Instr::StaticGet { dst, field } => self.write_as(dst, self.static_field(field)?.ty),
            Instr::StaticSet { field, src } => self.static_set(field, src),
            Instr::StaticAddr { dst, field } => self.static_addr(dst, field),

            Instr::ArrayNew { dst, length, element } => self.array_new(dst, length, self.class(element)?),
            Instr::ArrayLength { dst, array } => self.array_length(dst, array),
            Instr::ArrayGet { dst, array, index, element } => self.array_get(dst, array, index, self.class(element)?),
            Instr::ArraySet { array, index, src, element } => self.array_set(array, index, src, self.class(element)?),
            Instr::ArrayAddr { dst, array, index, element } | Instr::ArrayPeek { dst, array, index, element } => {
                let element = self.class(element)?;
                // Only an array of references can be of a narrower type than it seems.
                let is_read_only = element.is_reference() && matches!(instr, Instr::ArrayPeek { .. });
                self.elements(array, index, element)?;
                self.write(dst, Sort::ByRef(element), Fact { is_read_only, ..Fact::ZERO })
            }
            Instr::ArrayInit { array, .. } => self.array_init(array),
            Instr::MultiNew { dst, ty, ref lengths } => self.multi_new(dst, self.class(ty)?, lengths),
            Instr::MultiGet { dst, ty, array, ref indices } => {
                self.write_as(dst, self.multi_element(ty, array, indices)?)
            }
            Instr::MultiSet { ty, array, ref indices, src } => {
                self.read_as(src, self.multi_element(ty, array, indices)?).map(drop)
            }
            Instr::MultiAddr { dst, ty, array, ref indices } => {
                self.write(dst, Sort::ByRef(self.multi_element(ty, array, indices)?), Fact::ZERO)
            }

            Instr::SpanStack { dst, length, element } => self.span_stack(dst, length, self.class(element)?),
            Instr::SpanData { dst, element, .. } => self.span_data(dst, self.class(element)?),
            Instr::SpanInline { dst, address, length, buffer } => {
                self.span_inline(dst, address, length, self.class(buffer)?)
            }
            Instr::InlineAddr { dst, address, index, buffer } => {
                let (address, element) = self.inline_array(address, index, self.class(buffer)?)?;
                self.write(dst, Sort::ByRef(element), address.interior())
            }
            Instr::SpanSet { span, index, src, element } => self.span_set(span, index, src, self.class(element)?),
            Instr::SpanInit { span, element, .. } => self.span_init(span, self.class(element)?),

            Instr::Call { dst, method, ref args } => self.call(dst, method, args, false),
            Instr::CallVirtual { dst, method, ref args } => self.call(dst, method, args, true),
            Instr::New { dst, constructor, ref args } => self.construct(dst, constructor, args),
            Instr::DelegateNew { dst, ty, target, method } => {
                self.delegate(dst, self.class(ty)?, target, method, false)
            }
            Instr::DelegateVirtual { dst, ty, target, method } => {
                self.delegate(dst, self.class(ty)?, target, method, true)
            }

            Instr::Box { dst, src, ty } => self.box_value(dst, src, ty),
            Instr::Unbox { dst, src, ty } => self.unbox(dst, src, self.class(ty)?),
            Instr::UnboxAddr { dst, src, ty } => self.unbox_addr(dst, src, self.class(ty)?),
            Instr::Cast { dst, src, ty } | Instr::TryCast { dst, src, ty } => self.cast(dst, src, self.class(ty)?),
            Instr::TypedNew { dst, address, ty } => self.typed_new(dst, address, self.class(ty)?),
            Instr::TypedAddr { dst, src, ty } => self.typed_addr(dst, src, self.class(ty)?),

            Instr::Reinterpret { dst, src } => {
                for sort in [self.sort(dst.0), self.sort(src)] {
                    let is_address = matches!(sort, Sort::I64 | Sort::Ref | Sort::ByRef(_) | Sort::Open);
                    require!(is_address, "{sort} cannot be reinterpreted");
                }
                self.read(src)?;
                self.write(dst, self.sort(dst.0), Fact::ZERO)
            }
            Instr::StackAlloc { dst, size } => self.write(dst, Sort::I64, self.read_sort(size, Sort::I64)?),
            Instr::BlockCopy { to, from, size } => {
                self.read_address(to)?;
                self.read_address(from)?;
                self.read_sort(size, Sort::I64).map(drop)
            }
            Instr::BlockFill { to, value, size } => {
                self.read_address(to)?;
                self.read_sort(value, Sort::I32)?;
                self.read_sort(size, Sort::I64).map(drop)
            }
            Instr::FunctionAddr { dst, method } => {
                self.callee(method).and_then(|_| self.write(dst, Sort::I64, Fact::ZERO))
            }
            Instr::FunctionVirtual { dst, target, method } => {
                let (method, _) = self.callee(method)?;
                require!(!method.is_static(), "{method} is static, so it has no receiver");
                self.require_instance(target, self.read_sort(target, Sort::Ref)?, method.owner)?;
                self.write(dst, Sort::I64, Fact::ZERO)
            }
            Instr::CallIndirect { dst, signature, function, ref args }
            | Instr::CallNative { dst, signature, function, ref args } => {
                self.call_indirect(dst, signature, function, args)
            }
        }
    }

    fn constant(&mut self, dst: Def, fits: fn(Sort) -> bool, what: &str) -> Checked {
        let sort = self.sort(dst.0);
        require!(fits(sort), "the result is {what}, but register {} is {sort}", dst.0.0);
        self.write(dst, sort, Fact::ZERO)
    }

    fn read_number(&self, reg: Reg) -> Checked<Sort> {
        let sort = self.sort(reg);
        require!(sort.is_integer() || sort.is_float(), "register {} is {sort}, not a number", reg.0);
        self.read(reg).map(|_| sort)
    }

    fn binary(&mut self, op: BinaryOp, dst: Def, lhs: Reg, rhs: Source) -> Checked {
        use BinaryOp::{Add, Div, Mul, Rem, Shl, Shr, ShrUn, Sub};
        let sort = self.read_number(lhs)?;
        require!(sort.is_integer() || matches!(op, Add | Sub | Mul | Div | Rem), "{sort} has no such operation");
        match rhs {
            Source::Reg(count) if matches!(op, Shl | Shr | ShrUn) => _ = self.read_sort(count, Sort::I32)?,
            Source::Reg(rhs) => _ = self.read_sort(rhs, sort)?,
            Source::Imm(_) => require!(sort.is_integer(), "{sort} cannot take an immediate operand"),
        }
        self.write(dst, sort, Fact::ZERO)
    }

    fn compare(&self, condition: Condition, lhs: Reg, rhs: Source) -> Checked {
        let sort = self.read(lhs).map(|_| self.sort(lhs))?;
        match sort {
            Sort::Struct(class) => reject!("{class} is a struct, which cannot be compared"),
            Sort::Ref => require!(matches!(condition, Condition::Eq | Condition::Ne), "references have no order"),
            _ => {}
        }
        match rhs {
            Source::Reg(rhs) => _ = self.read_sort(rhs, sort)?,
            Source::Imm(value) => {
                let fits = sort.is_integer() || (value == 0 && !sort.is_float());
                require!(fits, "{sort} cannot be compared with the immediate {value}");
            }
        }
        Ok(())
    }

    /// Any object may be thrown. An `await` in a `finally` also keeps the pending exception as a mere `object`.
    fn throw(&self, exception: Reg) -> Checked {
        let (thrown, wanted) =
            (self.read_as(exception, self.world.primitive(Primitive::Object)?)?, self.exception_class()?);
        for &class in self.class_sets.members(thrown.classes) {
            if !self.is_subtype(class, wanted)? {
                self.verdict.borrow_mut().throws_object.insert(self.at);
            }
        }
        Ok(())
    }

    fn return_value(&self, value: Option<Reg>) -> Checked {
        require!(!self.in_filter, "a filter must end with end.filter");
        let result = self.world.signature(self.method)?.result;
        let Some(value) = value else {
            require!(result.is_void(), "the method must return {result}");
            return self.require_returnable(Fact::ZERO);
        };
        require!(!result.is_void(), "the method returns nothing");
        self.require_returnable(self.read_as(value, result)?)
    }
}

fn sort_of_number(number: Number) -> Sort {
    match number {
        Number::I8 | Number::U8 | Number::I16 | Number::U16 | Number::I32 | Number::U32 => Sort::I32,
        Number::I64 | Number::U64 => Sort::I64,
        Number::F32 => Sort::F32,
        Number::F64 => Sort::F64,
    }
}
