//! Lowers accesses to variables and fields, boxing and casts.

use interp_bytecode::{self as bytecode, Condition, FieldRefId, Primitive, TypeId};

use super::{Builder, Value};
use crate::code::{Op, Reg, Source};
use crate::memory::HEADER_SIZE;
use crate::world::{Access, Category, Class, Field, Form, Kind, Place};
use crate::{Fault, FaultKind};

impl Builder<'_> {
    pub(super) fn field(&self, field: FieldRefId) -> Result<Field, Fault> {
        self.references.field(field)
    }

    /// A struct in an explicit layout keeps its own fields' places, though another may lie over it.
    pub(super) fn instance_field(&mut self, field: FieldRefId) -> Result<Field, Fault> {
        let field = self.field(field)?;
        self.code.puns |= field.place() == Place::Unknown
            && field.ty.category() == Some(Category::Struct)
            && field.ty.primitive().is_none();
        Ok(field)
    }

    /// The type that a load reads. A byref may know a reference's class better than the instruction does.
    pub(super) fn pointee(&self, address: bytecode::Reg, ty: TypeId) -> Result<Class, Fault> {
        let class = self.class(ty)?;
        Ok(match self.value(address).class.form {
            Form::ByRef(target) if class.is_reference() && target.is_reference() => target,
            _ => class,
        })
    }

    #[inline]
    pub(super) fn accesses(
        &self,
        class: Class,
        place: Place,
        offset: u32,
    ) -> Result<impl Iterator<Item = (u32, &'static Access)> + use<>, Fault> {
        Ok(self.runtime.accesses_in(self.runtime.layout(class)?, place, offset))
    }

    pub(super) fn load(&mut self, dst: Value, base: Reg, offset: u32, class: Class, place: Place) -> Result<(), Fault> {
        if self.is_bulky(class)? {
            return self.load_bulky(Value { class, ..dst }, base, offset);
        }
        if dst.count == 0 {
            self.emit(Op::NullCheck { src: base });
        }
        for (dst, (offset, access)) in dst.registers().zip(self.accesses(class, place, offset)?) {
            self.emit(Op::Load { dst, base, offset, access });
        }
        Ok(())
    }

    pub(super) fn store(
        &mut self,
        base: Reg,
        offset: u32,
        src: Value,
        class: Class,
        place: Place,
    ) -> Result<(), Fault> {
        if self.is_bulky(class)? {
            return self.store_bulky(base, offset, src.first, class);
        }
        if src.count == 0 {
            self.emit(Op::NullCheck { src: base });
        }
        for (src, (offset, access)) in src.registers().zip(self.accesses(class, place, offset)?) {
            self.emit(Op::Store { base, offset, src, access });
        }
        Ok(())
    }

    pub(super) fn clear(&mut self, base: Reg, class: Class) -> Result<(), Fault> {
        let layout = self.runtime.layout(class)?;
        if layout.is_bulky || layout.leaves.is_empty() {
            self.emit(Op::Clear { base, size: layout.size });
            return Ok(());
        }
        for (offset, access) in self.accesses(class, Place::Unknown, 0)? {
            let src = self.constant(access.scalar.kind(), 0);
            self.emit(Op::Store { base, offset, src, access });
        }
        Ok(())
    }

    /// Reads a value of `class` at `offset` within a local.
    pub(super) fn load_local(&mut self, dst: Value, local: u32, class: Class, offset: u32) -> Result<(), Fault> {
        if self.is_bulky(class)? {
            let base = self.local_address(local);
            return self.load_bulky(Value { class, ..dst }, base, offset);
        }
        for (dst, (offset, access)) in dst.registers().zip(self.accesses(class, Place::Unknown, offset)?) {
            self.emit(Op::LoadLocal { dst, local, offset, access });
        }
        Ok(())
    }

    pub(super) fn store_local(&mut self, local: u32, value: Value) -> Result<(), Fault> {
        let class = self.code.locals[local as usize].class;
        let layout = self.runtime.layout(class)?;
        if layout.is_bulky {
            return self.store_bulky_local(local, value.first, class);
        }
        for (src, (offset, access)) in value.registers().zip(self.accesses(class, Place::Unknown, 0)?) {
            self.emit(Op::StoreLocal { local, offset, src, access, replaces: src == value.first });
        }
        Ok(())
    }

    pub(super) fn local_address(&mut self, local: u32) -> Reg {
        let dst = self.temporary(Kind::Addr);
        self.emit(Op::LocalAddr { dst, local });
        dst
    }

    fn static_address(&mut self, field: Field) -> Reg {
        let dst = self.temporary(Kind::Addr);
        self.emit(Op::StaticAddr { dst, field });
        dst
    }

    pub(super) fn known_size(&self, class: Class) -> Result<u64, Fault> {
        self.runtime.require_known_size(class)?;
        Ok(self.runtime.layout(class)?.size.into())
    }

    pub(super) fn field_get(&mut self, dst: Value, owner: Value, field: Field) -> Result<(), Fault> {
        let is_by_value =
            owner.class.is_value_type() && (owner.class == field.owner || field.owner.primitive().is_some());
        if is_by_value && self.is_bulky(field.owner)? && self.is_bulky(field.ty)? {
            return self.take_bulky(Value { class: field.ty, ..dst }, owner, field.offset());
        }
        if !is_by_value || self.is_bulky(field.owner)? {
            return self.load(dst, owner.first, field.offset(), field.ty, field.place());
        }
        let layout = self.runtime.layout(field.owner)?;
        if layout.split_by_field {
            let first = owner.first + layout.leaves.partition_point(|leaf| leaf.offset < field.offset()) as Reg;
            self.copy(dst.registers(), first..first + dst.count);
            return Ok(());
        }
        let local = self.scratch_local(field.owner)?;
        self.store_local(local, owner)?;
        self.load_local(dst, local, field.ty, field.offset())
    }

    /// Makes a static ready for use, and gives its offset.
    pub(super) fn reach_static(&mut self, field: Field) -> Result<u32, Fault> {
        self.initialize(field.owner)?;
        self.runtime.statics.static_offset(field)
    }

    pub(super) fn static_get(&mut self, dst: Value, field: Field) -> Result<(), Fault> {
        let offset = self.reach_static(field)?;
        if self.is_bulky(field.ty)? {
            let base = self.static_address(field);
            return self.load_bulky(Value { class: field.ty, ..dst }, base, 0);
        }
        for (dst, (offset, access)) in dst.registers().zip(self.accesses(field.ty, field.place(), offset)?) {
            self.emit(Op::LoadStatic { dst, field, offset, access });
        }
        Ok(())
    }

    pub(super) fn static_set(&mut self, field: Field, src: Value) -> Result<(), Fault> {
        let offset = self.reach_static(field)?;
        if self.is_bulky(field.ty)? {
            let base = self.static_address(field);
            return self.store_bulky(base, 0, src.first, field.ty);
        }
        for (src, (offset, access)) in src.registers().zip(self.accesses(field.ty, field.place(), offset)?) {
            self.emit(Op::StoreStatic { field, offset, src, access });
        }
        Ok(())
    }

    pub(super) fn box_value(&mut self, dst: Reg, src: Value, class: Class) -> Result<(), Fault> {
        if class.is_reference() {
            self.copy(dst..dst + 1, src.registers());
            return Ok(());
        }
        if !class.is_value_type() {
            return Err(FaultKind::InvalidProgram.with(format!("{class} cannot be boxed")));
        }
        let Some(inner) = class.nullable_of() else {
            self.wants_tidying = true;
            return self.new_box(dst, src, class);
        };
        let (src, value, done) = (Value { class, ..src }, self.variable(inner)?, self.new_label());
        let has_value = self.temporary(Kind::I32);
        self.field_get(self.scalar(has_value)?, src, self.runtime.find_field(class, "hasValue", |_| true)?)?;
        self.emit(Op::Const { dst, bits: 0 });
        self.emit(Op::Branch { condition: Condition::Eq, lhs: has_value, rhs: Source::Imm(0), target: done });
        self.field_get(value, src, self.runtime.find_field(class, "value", |_| true)?)?;
        self.new_box(dst, value, inner)?;
        self.bind(done);
        Ok(())
    }

    fn new_box(&mut self, dst: Reg, src: Value, class: Class) -> Result<(), Fault> {
        if let Some(lack) = class.lack() {
            self.fail(lack.clone());
        } else if self.is_too_large_for_frame(class)? {
            self.emit(Op::New { dst, class });
            self.store_bulky(dst, HEADER_SIZE, src.first, class)?;
        } else {
            self.emit(Op::Box { dst, class, values: src.registers() });
        }
        Ok(())
    }

    pub(super) fn unbox(&mut self, dst: Value, src: Reg, class: Class) -> Result<(), Fault> {
        if class.is_reference() {
            self.cast(dst.first, src, class, true);
        } else if class.nullable_of().is_some() {
            let local = self.scratch_local(class)?;
            self.unbox_nullable(local, src, class)?;
            self.load_local(dst, local, class, 0)?;
        } else {
            self.emit(Op::CheckBox { src, class });
            self.load(dst, src, HEADER_SIZE, class, Place::Unknown)?;
        }
        Ok(())
    }

    pub(super) fn unbox_addr(&mut self, dst: Reg, src: Reg, class: Class) -> Result<(), Fault> {
        if class.nullable_of().is_some() {
            let local = self.add_local(class)?;
            self.unbox_nullable(local, src, class)?;
            self.emit(Op::LocalAddr { dst, local });
        } else {
            self.emit(Op::CheckBox { src, class });
            self.emit(Op::Offset { dst, base: src, offset: HEADER_SIZE });
        }
        Ok(())
    }

    fn unbox_nullable(&mut self, local: u32, src: Reg, class: Class) -> Result<(), Fault> {
        let [has_value, value] = ["hasValue", "value"].map(|name| self.runtime.find_field(class, name, |_| true));
        let (has_value, value, done) = (has_value?, value?, self.new_label());
        let (contents, address) = (self.variable(value.ty)?, self.temporary(Kind::Addr));
        self.emit(Op::ClearLocal { local });
        self.emit(Op::Branch { condition: Condition::Eq, lhs: src, rhs: Source::Imm(0), target: done });
        self.cast(src, src, value.ty, true);
        self.load(contents, src, HEADER_SIZE, value.ty, Place::Unknown)?;
        self.emit(Op::LocalAddr { dst: address, local });
        self.store(address, value.offset(), contents, value.ty, value.place())?;
        let yes = self.constant(Kind::I32, 1);
        self.store(address, has_value.offset(), self.scalar(yes)?, has_value.ty, has_value.place())?;
        self.bind(done);
        Ok(())
    }

    pub(super) fn cast(&mut self, dst: Reg, src: Reg, class: Class, throws: bool) {
        if class.primitive() == Some(Primitive::Object) {
            self.copy(dst..dst + 1, src..src + 1);
        } else {
            self.emit(Op::Cast { dst, src, class: class.nullable_of().unwrap_or(class), throws });
        }
    }
}
