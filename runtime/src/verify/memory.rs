//! The rules for locals, byrefs, fields, statics, boxes and casts.

use interp_bytecode::{Def, FieldRefId, Local, Primitive, Reg, Type, TypeId};

use super::contracts::holds_read_only;
use super::operands::is_parameter;
use super::{Checked, Fact, Life, Slot, Sort, Verifier, overlaps_references, reject, require};
use crate::world::{Class, Field, Form, flags};

impl Verifier<'_> {
    pub(super) fn local(&self, local: Local) -> (Slot, Class, Sort) {
        let slot = self.body.registers.len() + local.0 as usize;
        (slot, self.declared[slot].0, self.declared[slot].1)
    }

    pub(super) fn local_get(&mut self, dst: Def, local: Local) -> Checked {
        let (slot, class, _) = self.local(local);
        self.write_holding(dst, class, self.facts[slot])
    }

    /// With no `src`, clears the local.
    pub(super) fn local_set(&mut self, local: Local, src: Option<Reg>) -> Checked {
        let (slot, class, sort) = self.local(local);
        let fact = src.map_or(Ok(Fact::ZERO), |src| self.read_as(src, class))?;
        if sort.holds_byrefs() {
            self.set(slot, fact);
        }
        Ok(())
    }

    pub(super) fn local_addr(&mut self, dst: Def, local: Local) -> Checked {
        let (slot, class, _) = self.local(local);
        let mut fact = Fact::living(Life::Frame);
        if class.is_byref_like() {
            fact.variables = self.variable_sets.single(slot);
        }
        self.write(dst, Sort::ByRef(class), fact)
    }

    /// Reads a byref, with the type that it points to, or a pointer.
    pub(super) fn read_address(&self, reg: Reg) -> Checked<(Fact, Option<Class>)> {
        match self.sort(reg) {
            Sort::ByRef(target) => Ok((self.read(reg)?, Some(target))),
            Sort::I64 => self.require_unsafe("going through a pointer").and_then(|()| Ok((self.read(reg)?, None))),
            other => reject!("register {} is {other}, not a byref", reg.0),
        }
    }

    /// Whether an instruction that names the type `named` moves exactly the bytes of a `stored`.
    /// It may leave out a reference's class, an integer's sign, and that the integer is an enum.
    pub(super) fn is_stored_as(&self, stored: Class, named: Class) -> Checked<bool> {
        if stored == named || is_parameter(stored) || is_parameter(named) {
            return Ok(true);
        }
        let sort = self.sort_of(stored)?;
        Ok(sort == self.sort_of(named)?
            && match sort {
                Sort::Ref => self.is_subtype(stored, named)?,
                Sort::I32 => self.integer_size(stored)? == self.integer_size(named)?,
                _ => true,
            })
    }

    fn integer_size(&self, class: Class) -> Checked<u32> {
        Ok(self.world.layout(self.world.underlying(class)?)?.size)
    }

    /// The type of the variable that an access as `named` touches, if a byref vouches for it.
    fn pointee(&self, address: Reg, named: Class) -> Checked<(Fact, Option<Class>)> {
        let (fact, target) = self.read_address(address)?;
        let Some(target) = target else { return Ok((fact, None)) };
        let fits = self.is_stored_as(target, named)?;
        require!(fits || self.is_lenient(), "register {} points to {target}, not to {named}", address.0);
        Ok((fact, fits.then_some(target)))
    }

    pub(super) fn load(&mut self, dst: Def, address: Reg, named: Class) -> Checked {
        match self.pointee(address, named)? {
            (address, _) if named.is_byref_like() => {
                self.write(dst, Sort::Struct(named), Fact::living(self.contents(address)))
            }
            (_, Some(target)) => self.write_as(dst, target),
            (_, None) => self.write(dst, self.sort_of(named)?, Fact::ZERO),
        }
    }

    /// With no `src`, clears the variable.
    pub(super) fn store(&mut self, address: Reg, src: Option<Reg>, named: Class) -> Checked {
        let (address, target) = self.pointee(address, named)?;
        let value = src.map_or(Ok(Fact::ZERO), |src| self.read_as(src, target.unwrap_or(named)))?;
        self.require_writable(address)?;
        if named.is_byref_like() { self.overwrite(address, value.life) } else { Ok(()) }
    }

    pub(super) fn require_writable(&self, address: Fact) -> Checked {
        require!(!address.is_read_only || self.is_lenient(), "the byref is read-only");
        Ok(())
    }

    fn field(&self, id: FieldRefId, is_static: bool) -> Checked<Field> {
        let field = self.references.field(id)?;
        require!(field.is_static() == is_static, "{field} is {}static", if is_static { "not " } else { "" });
        self.require_owner(field.owner)?;
        if let Form::ByRef(target) = field.ty.form {
            require!(!target.is_byref_like(), "{field} is a byref to a ref struct");
        }
        if overlaps_references(self.world, field)? {
            self.require_unsafe(format_args!("{field}, which overlaps a reference of another type,"))?;
        }
        Ok(field)
    }

    /// Reads the object, or the byref or pointer to the struct, that has this field. Gives a byref to the field.
    fn field_address(&self, owner: Reg, field: Field) -> Checked<Fact> {
        let fact = match self.sort(owner) {
            Sort::I64 => self.read_address(owner)?.0,
            _ if field.owner.is_value_type() => self.read_sort(owner, Sort::ByRef(field.owner))?,
            _ => self.read_as(owner, field.owner)?,
        };
        self.require_access(&field, field.owner, field.record.flags, self.class_sets.members(fact.classes))?;
        if field.owner.is_value_type() { self.to_field(fact, field) } else { Ok(Fact::ZERO) }
    }

    pub(super) fn field_get(&mut self, dst: Def, owner: Reg, field: FieldRefId) -> Checked {
        let field = self.field(field, false)?;
        let (class, sort) = self.declared[owner.0 as usize];
        let is_number = field.owner.primitive().is_some() && sort == self.sort_of(field.owner)?;
        let life = if class.is_value_type() && (class == field.owner || is_number) {
            self.require_access(&field, field.owner, field.record.flags, &[])?;
            self.read(owner)?.life
        } else {
            self.contents(self.field_address(owner, field)?)
        };
        let sort = self.sort_of(field.ty)?;
        if !sort.holds_byrefs() {
            return self.write_as(dst, field.ty);
        }
        self.write(dst, sort, Fact { is_read_only: holds_read_only(field)?, ..Fact::living(life) })
    }

    pub(super) fn field_set(&mut self, owner: Reg, field: FieldRefId, src: Reg) -> Checked {
        let field = self.field(field, false)?;
        let (owner, value) = (self.field_address(owner, field)?, self.read_as(src, field.ty)?);
        self.require_writable(owner)?;
        let is_respected = !value.is_read_only || self.is_lenient() || holds_read_only(field)?;
        require!(is_respected, "the byref is read-only, but {field} is not");
        if self.sort(src).holds_byrefs() { self.overwrite(owner, value.life) } else { Ok(()) }
    }

    pub(super) fn field_addr(&mut self, dst: Def, owner: Reg, field: FieldRefId) -> Checked {
        let field = self.field(field, false)?;
        self.write(dst, Sort::ByRef(field.ty), self.field_address(owner, field)?)
    }

    pub(super) fn static_field(&self, id: FieldRefId) -> Checked<Field> {
        let field = self.field(id, true)?;
        require!(!self.sort_of(field.ty)?.holds_byrefs(), "{field} is static, so it cannot be {}", field.ty);
        self.require_access(&field, field.owner, field.record.flags, &[])?;
        Ok(field)
    }

    /// Compiled code takes a read-only static for a constant once its class is initialized.
    fn is_frozen(&self, field: Field) -> bool {
        let is_initializing = self.method.name == ".cctor" && self.method.owner == field.owner;
        field.record.flags & (flags::field::READ_ONLY | flags::field::LITERAL) != 0 && !is_initializing
    }

    pub(super) fn static_set(&mut self, field: FieldRefId, src: Reg) -> Checked {
        let field = self.static_field(field)?;
        require!(!self.is_frozen(field), "{field} is read-only outside its class's static constructor");
        self.read_as(src, field.ty).map(drop)
    }

    pub(super) fn static_addr(&mut self, dst: Def, field: FieldRefId) -> Checked {
        let field = self.static_field(field)?;
        self.write(dst, Sort::ByRef(field.ty), Fact { is_read_only: self.is_frozen(field), ..Fact::ZERO })
    }

    fn require_boxable(&self, class: Class) -> Checked {
        let is_boxable = class.is_reference() || (class.is_value_type() && !class.is_void()) || is_parameter(class);
        require!(is_boxable, "no object is of type {class}");
        Ok(())
    }

    /// Code that `allows ref struct` boxes its type parameter to test it. Such a box can be compared, cast and
    /// unboxed, but it is an instance of nothing, so it goes nowhere else.
    pub(super) fn box_value(&mut self, dst: Def, src: Reg, ty: TypeId) -> Checked {
        let class = self.class(ty)?;
        self.require_boxable(class)?;
        let value = self.read_as(src, class)?;
        if class.is_reference() {
            return self.write(dst, Sort::Ref, value);
        }
        if class.is_byref_like() {
            let is_generic = matches!(self.method.assembly.module.ty(ty)?, Type::ClassParam(_) | Type::MethodParam(_));
            require!(is_generic, "{class} is a ref struct, which cannot be boxed");
        }
        let boxed = self.instance_of(class.nullable_of().unwrap_or(class));
        self.write(dst, Sort::Ref, Fact { life: value.life, ..boxed })
    }

    pub(super) fn cast(&mut self, dst: Def, src: Reg, class: Class) -> Checked {
        self.require_boxable(class)?;
        let object = self.read_sort(src, Sort::Ref)?;
        let lets_through = |&boxed: &Class| boxed.is_byref_like() && self.world.is_assignable(boxed, class);
        let is_unchanged = class.primitive() == Some(Primitive::Object)
            || self.class_sets.members(object.classes).iter().any(lets_through);
        let fact = if is_unchanged { object } else { self.instance_of(class.nullable_of().unwrap_or(class)) };
        self.write(dst, Sort::Ref, fact)
    }

    pub(super) fn unbox(&mut self, dst: Def, src: Reg, class: Class) -> Checked {
        if class.is_reference() {
            return self.cast(dst, src, class);
        }
        self.require_boxable(class)?;
        let boxed = self.read_sort(src, Sort::Ref)?;
        self.write(dst, self.sort_of(class)?, if class.is_byref_like() { Fact::living(boxed.life) } else { Fact::ZERO })
    }

    fn typed_reference(&self, target: Class) -> Checked<Sort> {
        require!(!self.sort_of(target)?.holds_byrefs(), "no typed reference is to {target}");
        self.world.library_class("System.TypedReference", &[]).map(Sort::Struct)
    }

    pub(super) fn typed_new(&mut self, dst: Def, address: Reg, class: Class) -> Checked {
        let address = self.read_sort(address, Sort::ByRef(class))?;
        self.require_writable(address)?;
        self.write(dst, self.typed_reference(class)?, Fact::living(address.life))
    }

    pub(super) fn typed_addr(&mut self, dst: Def, src: Reg, class: Class) -> Checked {
        let typed = self.read_sort(src, self.typed_reference(class)?)?;
        self.write(dst, Sort::ByRef(class), Fact::living(typed.life))
    }

    pub(super) fn unbox_addr(&mut self, dst: Def, src: Reg, class: Class) -> Checked {
        self.require_boxable(class)?;
        require!(!class.is_reference() && !class.is_byref_like(), "no box holds {class}");
        self.read_sort(src, Sort::Ref)?;
        // No box holds a `Nullable`, so one is made in the frame.
        let life = if class.nullable_of().is_some() { Life::Frame } else { Life::Caller };
        self.write(dst, Sort::ByRef(class), Fact::living(life))
    }
}
