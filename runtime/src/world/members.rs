//! Finds fields and methods by name and signature.

use std::cell::{Cell, OnceCell};

use interp_bytecode::{DetailsId, FieldDef, FieldId, MethodId, Primitive, TypeId};

use super::HEADER_SIZE;
use super::references::MethodReference;
use super::{Access, Assembly, Class, Definition, Generics, Method, Place, World, flags};
use crate::world::trimmed::Dropped;
use crate::{Fault, FaultKind, Handle};

pub type Field = Handle<FieldData>;

/// The parts of a [`FieldDef`] that most fields have a use for.
pub struct FieldRecord {
    pub flags: u16,
    pub ty: TypeId,
    pub details: Option<DetailsId>,
    pub has_data: bool,
}

pub struct FieldData {
    pub owner: Class,
    pub id: FieldId,
    pub record: FieldRecord,
    pub name: &'static str,
    pub ty: Class,
    /// An instance field's offset in its owner, or a static's in the shared region; set when it is placed.
    pub(crate) offset: Cell<u32>,
    /// A static that has been stored to since its class was initialized, or whose address was taken.
    /// An instance field that more than its constructors may write.
    pub(crate) changing: Cell<bool>,
    pub(super) access: OnceCell<&'static Access>,
}

impl FieldData {
    pub fn whole_record(&self) -> Result<FieldDef, Fault> {
        Ok(named(self.owner)?.assembly.module.field(self.id)?)
    }

    /// Valid once [`World::field_layout`] has placed the owner's fields.
    pub fn offset(&self) -> u32 {
        self.offset.get()
    }

    /// An instance field's offset in an object, which for a struct's field is a box.
    pub fn offset_in_object(&self) -> u32 {
        self.offset() + if self.owner.is_value_type() { HEADER_SIZE } else { 0 }
    }

    pub fn is_static(&self) -> bool {
        self.record.flags & flags::field::STATIC != 0
    }

    pub fn is_read_only(&self) -> bool {
        self.record.flags & flags::field::READ_ONLY != 0
    }

    pub fn is_changing(&self) -> bool {
        self.changing.get()
    }
}

impl Field {
    /// The place of this field, for telling accesses apart. Fields that are also reached under other names have none.
    pub fn place(self) -> Place {
        let shares_memory = self.owner.primitive().is_some()
            || self
                .owner
                .definition()
                .is_some_and(|owner| owner.has_flag(flags::class::EXPLICIT_LAYOUT) || owner.record.inline_length > 0);
        let is_sequence = || self.owner.primitive() == Some(Primitive::String) || self.owner.is_library("System.Array");
        match self.name {
            // It will have a second handle, if its class's assembly is ever loaded.
            _ if self.ty.is_awaited() => Place::Unknown,
            _ if self.is_static() => Place::Field(self),
            "length" if is_sequence() => Place::Length,
            _ if shares_memory => Place::Unknown,
            _ => Place::Field(self),
        }
    }
}

impl World {
    pub fn field(&self, owner: Class, id: FieldId) -> Result<Field, Fault> {
        let known = owner.members().fields.get(id.0);
        if let Some(field) = known.filter(|field| !(field.ty.is_awaited() && field.ty.is_reference())) {
            return Ok(field);
        }
        let assembly = named(owner)?.assembly;
        let record = assembly.module.field(id)?;
        let name = assembly.get().module.name(record.name)?;
        let ty = self.resolve_type(assembly, record.ty, Generics::of_class(owner))?;
        // A field that was placed before its class's assembly was loaded keeps that place, and takes the real class.
        let (offset, changing) = match known {
            Some(old) if old.ty == ty || !ty.is_reference() => return Ok(old),
            Some(old) => (old.offset.clone(), old.changing.clone()),
            None => (Cell::new(0), Cell::new(ty.is_awaited())),
        };
        let FieldDef { flags, details, data, .. } = record;
        let record = FieldRecord { flags, ty: record.ty, details, has_data: data.is_some() };
        let field =
            self.arena.keep(FieldData { owner, id, record, name, ty, offset, changing, access: OnceCell::new() });
        owner.members().fields.set(field);
        Ok(field)
    }

    /// The instance fields that `class` itself declares, in order.
    pub fn instance_fields(&self, class: Class) -> Result<Box<[Field]>, Fault> {
        let Some(definition) = class.definition() else { return Ok(Box::default()) };
        let members = definition.field_roster()?.all().iter().filter(|it| it.flags & flags::field::STATIC == 0);
        let mut fields = Vec::with_capacity(members.clone().count());
        if fields.capacity() > 0 {
            class.members().fields.make_room(fields.capacity());
        }
        for member in members {
            fields.push(self.field(class, FieldId(member.id))?);
        }
        Ok(fields.into())
    }

    /// The nearest field of that name that `accepts`. An instance field comes placed.
    pub fn find_field(&self, class: Class, name: &str, accepts: impl Fn(Field) -> bool) -> Result<Field, Fault> {
        for &owner in self.ancestors(class)?.iter().rev() {
            let Some(definition) = owner.definition() else { continue };
            for member in definition.field_roster()?.named(name) {
                let field = self.field(owner, FieldId(member.id))?;
                if accepts(field) {
                    if !field.is_static() && !owner.is_open {
                        self.field_layout(owner)?;
                    }
                    return Ok(field);
                }
            }
        }
        self.require_ancestors(class)?;
        self.check_inherited(class, Dropped::Field, name, FaultKind::MissingField)?;
        Err(FaultKind::MissingField.lacking(format!("{} has no field {}.{name}", provider(class), named(class)?.name)))
    }

    /// The method of `class`, or of a base class, that one of `assembly`'s references names. It has no type arguments.
    pub(super) fn find_referenced(
        &self,
        assembly: Assembly,
        reference: &MethodReference,
        class: Class,
    ) -> Result<Method, Fault> {
        class.require_present()?;
        let (name, signature) = (reference.name, reference.record.signature);
        if class.element().is_some() && name == ".ctor" {
            return Err(FaultKind::NotSupported.lacking("an array's constructor takes only its own lengths"));
        }
        let ancestors = self.ancestors(class)?;
        if let Some(known) = reference.declaration.get()
            && class.definition() == known.owner.definition()
        {
            return self.counterpart(class, known);
        }
        for &owner in ancestors.iter().rev().take(if name == ".ctor" { 1 } else { usize::MAX }) {
            let Some(definition) = owner.definition() else { continue };
            // Overloads differ as declared even where type arguments make them alike, so compare them open.
            let open = owner == class;
            let scope = |class| if open { Generics::default() } else { Generics::of_class(class) };
            let namesakes = definition.method_roster()?.named(name).map(|member| MethodId(member.id));
            // Comparing with the other overloads would load all the classes that they mention.
            let is_same_record = |&id: &MethodId| assembly.module.method(id).is_ok_and(|it| it.signature == signature);
            let mut found = None;
            if open && definition.assembly == assembly {
                found = namesakes.clone().find(is_same_record);
            }
            if found.is_none() {
                let wanted = (assembly, signature, scope(class));
                found = self.matching_method(wanted, namesakes, definition.assembly, scope(owner))?;
            }
            if let Some(id) = found {
                let method = self.method(owner, id)?;
                if open && !self.is_provisional() {
                    reference.declaration.set(Some(method));
                }
                return Ok(method);
            }
        }
        self.require_ancestors(class)?;
        self.check_inherited(class, Dropped::method(name), name, FaultKind::MissingMethod)?;
        let params = assembly.module.signature(signature)?.params;
        let params = self.resolve_types(assembly, &params, Generics::of_class(class))?;
        let params: Vec<_> = params.iter().map(Class::to_string).collect();
        let member = format!("{}.{name}({})", named(class)?.name, params.join(", "));
        Err(FaultKind::MissingMethod.lacking(format!("{} has no method {member}", provider(class))))
    }

    /// A member that is not found may have been a missing base class's.
    pub(crate) fn require_ancestors(&self, class: Class) -> Result<(), Fault> {
        self.ancestors(class)?.iter().try_for_each(|ancestor| ancestor.require_present())
    }

    /// The first method that `class` itself declares with this name and that `accepts`.
    pub fn find_method(
        &self,
        class: Class,
        name: &str,
        accepts: impl Fn(Method) -> bool,
    ) -> Result<Option<Method>, Fault> {
        let Some(definition) = class.definition() else { return Ok(None) };
        for member in definition.method_roster()?.named(name) {
            let method = self.method(class, MethodId(member.id))?;
            if accepts(method) {
                return Ok(Some(method));
            }
        }
        Ok(None)
    }

    /// A method that must exist, and has no overloads.
    pub fn required_method(&self, class: Class, name: &str) -> Result<Method, Fault> {
        let found = self.find_method(class, name, |_| true)?;
        found.ok_or_else(|| FaultKind::MissingMethod.with(format!("{} has no method {class}.{name}", provider(class))))
    }

    /// The static method that makes a string in place of one of its constructors.
    pub fn string_factory(&self, constructor: Method) -> Result<Method, Fault> {
        let params = &self.signature(constructor)?.params[1..];
        let takes_them = |method| self.signature(method).is_ok_and(|signature| *signature.params == *params);
        let factory = self.find_method(constructor.owner, "Construct", takes_them)?;
        factory.ok_or_else(|| FaultKind::MissingMethod.lacking("the base library lacks this string constructor"))
    }

    /// The constructor of `class` that takes no arguments.
    pub fn default_constructor(&self, class: Class) -> Result<Option<Method>, Fault> {
        self.find_method(class, ".ctor", |method| self.signature(method).is_ok_and(|s| s.params.len() == 1))
    }
}

pub(super) fn named(class: Class) -> Result<Definition, Fault> {
    class.definition().ok_or_else(|| FaultKind::TypeLoad.with(format!("{class} declares no members")))
}

fn provider(class: Class) -> String {
    match class.definition().map(|definition| definition.assembly) {
        Some(assembly) if !assembly.trust.defines_known_classes() => format!("the assembly {assembly}"),
        _ => "the base library".to_owned(),
    }
}
