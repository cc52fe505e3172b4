//! Prints the module's header, its classes and their members.

use hashbrown::HashSet;

use super::{Printed, Printer, is_bare};
use crate::text::{DEFAULT_LIBRARY, NO_ARGUMENTS, VALUE_TYPE, enclosing_name, flags, is_value_type};
use crate::*;

/// Starts a member's line.
const MEMBER: &str = "\n    ";

static NO_DETAILS: Details = Details {
    attributes: Vec::new(),
    generics: Vec::new(),
    params: Vec::new(),
    unscoped_this: false,
    readonly_this: false,
    readonly_ref: false,
    properties: Vec::new(),
    events: Vec::new(),
    modifiers: Vec::new(),
    forwards: Vec::new(),
    value_types: Vec::new(),
    identities: Vec::new(),
    version_id: None,
};

impl<'a> Printer<'a> {
    pub(super) fn module(&mut self) -> Printed {
        let header = &self.data.header;
        self.attributes(&self.details(header.details).attributes, "\n")?;
        self.put("module ")?;
        self.name(header.name)?;
        self.version(header.version)?;
        self.after("\nlibrary ", Some(self.library).filter(|&name| name != DEFAULT_LIBRARY), Self::symbol)?;
        self.after("\nentry ", header.entry, |this, id| this.method_id(id, None))?;
        self.after("\ninitializer ", header.initializer, |this, id| this.method_id(id, None))?;
        for resource in &header.resources {
            self.put("\nresource ")?;
            self.name(resource.name)?;
            self.put(' ')?;
            self.blob(resource.content)?;
        }
        let details = self.details(header.details);
        self.types(["\nforward ", "\nforward ", ""], &details.forwards)?;
        self.types(["\nvaluetype ", "\nvaluetype ", ""], &details.value_types)?;
        self.list(["\nassembly ", "\nassembly ", ""], &details.identities, |this, identity| {
            this.name(identity.name)?;
            this.version(identity.version)?;
            this.after(" culture ", identity.culture, Self::name)?;
            this.after(" key ", identity.key, Self::blob)
        })?;
        self.after("\nmvid ", details.version_id, Self::blob)?;
        self.list(["\n\n", "\n\n", ""], (0..self.data.classes.len() as u32).map(ClassId), Self::class)?;
        self.list(["\n\n", "\n", ""], &self.data.sections, |this, section| {
            this.put("section ")?;
            this.symbol(&section.name)?;
            this.put(if section.is_cache { " cache " } else { " " })?;
            this.bytes(&section.content)
        })?;
        self.put('\n')
    }

    fn version(&mut self, version: [u16; 4]) -> Printed {
        if version == [0; 4] { Ok(()) } else { self.list([" version ", ".", ""], version, Self::put) }
    }

    fn details(&self, id: Option<DetailsId>) -> &'a Details {
        id.map_or(&NO_DETAILS, |id| &self.data.details[id.index()])
    }

    fn attributes(&mut self, attributes: &[Attribute], after_each: &str) -> Printed {
        self.list(["", after_each, after_each], attributes, |this, attribute| {
            let has_arguments = this.data.blobs[attribute.arguments.index()] != NO_ARGUMENTS;
            this.put('@')?;
            match attribute.target {
                AttributeTarget::Whole => {}
                AttributeTarget::Result => this.put("(result) ")?,
                AttributeTarget::Module => this.put("(module) ")?,
                AttributeTarget::TypeParameter(position) => this.put(format_args!("({position}) "))?,
            }
            this.method_ref(attribute.constructor)?;
            this.after(" ", has_arguments.then_some(attribute.arguments), Self::blob)
        })
    }

    fn generics(&mut self, generics: &[GenericParam]) -> Printed {
        self.list(["<", ", ", ">"], generics, |this, param| {
            this.flags(&flags::GENERIC, param.flags.into())?;
            this.name(param.name)?;
            this.types([": ", " and ", ""], &param.constraints)
        })
    }

    fn class(&mut self, id: ClassId) -> Printed {
        let data = self.data;
        let class = &data.classes[id.index()];
        let details = self.details(class.details);
        self.attributes(&details.attributes, "\n")?;
        self.class_header(id, class)?;
        self.put(" {")?;
        self.class_layout(class)?;
        for field in class.fields.clone() {
            self.field(&data.fields[field as usize])?;
        }
        self.accessors(id, details)?;
        for entry in &class.overrides {
            self.member(&[], "override ")?;
            self.list(["", " with ", ""], [entry.declaration, entry.implementation], Self::method_ref)?;
        }
        for method in class.methods.clone() {
            if !self.text.ends_with('{') {
                self.put('\n')?;
            }
            self.method(&data.methods[method as usize])?;
        }
        self.put("\n}")
    }

    fn class_header(&mut self, id: ClassId, class: &ClassDef) -> Printed {
        let bits = u64::from(class.flags) | if class.byref_like { flags::BYREF_LIKE } else { 0 };
        let (keyword, implied_bits, base_is_implied) = match class.base {
            base if bits & flags::INTERFACE == flags::INTERFACE => ("interface ", flags::INTERFACE, base.is_none()),
            Some(base) if self.name_of(base) == Some(VALUE_TYPE) && self.has_byref_receiver(class) => {
                ("struct ", 0, self.needs_only_name(base))
            }
            base => ("class ", 0, base.is_some_and(|base| *self.type_at(base) == Type::Primitive(Primitive::Object))),
        };
        self.put(keyword)?;
        self.flags(&flags::CLASS, bits & !implied_bits)?;
        self.class_name(id)?;
        self.generics(&class.generics)?;
        if !base_is_implied {
            self.put(" extends ")?;
            self.or_none(class.base, Self::ty)?;
        }
        self.types([" implements ", ", ", ""], &class.interfaces)
    }

    fn or_none<T>(&mut self, value: Option<T>, print: impl FnOnce(&mut Self, T) -> Printed) -> Printed {
        match value {
            Some(value) => print(self, value),
            None => self.put("none"),
        }
    }

    fn class_layout(&mut self, class: &ClassDef) -> Printed {
        let implied = enclosing_name(self.spelling(class.name)).and_then(|outer| Some(self.classes.get(outer)?[0]));
        if class.enclosing != implied {
            self.member(&[], "enclosing ")?;
            self.or_none(class.enclosing, Self::class_name)?;
        }
        let numbers = [("pack", class.packing.into()), ("size", class.min_size), ("repeat", class.inline_length)];
        let mut stated = numbers.into_iter().filter(|&(_, value)| value != 0);
        stated.try_for_each(|(keyword, value)| self.put(format_args!("{MEMBER}{keyword} {value}")))
    }

    fn member(&mut self, attributes: &[Attribute], keyword: &str) -> Printed {
        self.put(MEMBER)?;
        self.attributes(attributes, MEMBER)?;
        self.put(keyword)
    }

    fn field(&mut self, field: &FieldDef) -> Printed {
        let details = self.details(field.details);
        self.member(&details.attributes, "field ")?;
        self.flags(&flags::FIELD, u64::from(field.flags) | flags::when(details.readonly_ref, flags::READONLY_REF))?;
        self.name(field.name)?;
        self.modifiers(&details.modifiers)?;
        self.put(": ")?;
        self.ty(field.ty)?;
        self.after(" at ", field.offset, Self::put)?;
        self.after(" = ", field.constant, |this, constant| this.constant(constant, field.ty))?;
        self.after(" data ", field.data, Self::blob)
    }

    fn typed_name(&mut self, name: NameId, ty: TypeId) -> Printed {
        self.name(name)?;
        self.put(": ")?;
        self.ty(ty)
    }

    fn accessors(&mut self, class: ClassId, details: &Details) -> Printed {
        let accessor = |this: &mut Self, id| this.method_id(id, Some(class));
        for property in &details.properties {
            self.member(&property.attributes, "property ")?;
            self.name(property.name)?;
            self.after(" get ", property.getter, accessor)?;
            self.after(" set ", property.setter, accessor)?;
        }
        for event in &details.events {
            self.member(&event.attributes, "event ")?;
            self.typed_name(event.name, event.ty)?;
            self.after(" add ", event.adder, accessor)?;
            self.after(" remove ", event.remover, accessor)?;
        }
        Ok(())
    }

    pub(super) fn method(&mut self, method: &MethodDef) -> Printed {
        let details = self.details(method.details);
        let bits = u64::from(method.flags)
            | u64::from(method.impl_flags) << flags::IMPL_SHIFT
            | flags::when(details.unscoped_this, flags::UNSCOPED)
            | flags::when(details.readonly_this, flags::READONLY_THIS)
            | flags::when(details.readonly_ref, flags::READONLY_REF);
        self.member(&details.attributes, "method ")?;
        self.flags(&flags::METHOD, bits)?;
        self.name(method.name)?;
        self.generics(&details.generics)?;

        let signature = &self.data.signatures[method.signature.index()];
        let body = method.body.map(|id| &self.data.bodies[id.index()]);
        let registers = body.map_or(&[][..], |body| &body.registers);
        let receiver =
            registers.first().copied().filter(|&ty| signature.has_this && !self.is_receiver(ty, method.owner));
        let assumed = (bits & flags::STATIC == 0, details.generics.len());
        self.signature_with(signature, assumed, receiver, |this, index| {
            let register = registers.get(usize::from(signature.has_this) + index).copied();
            this.param(signature.params[index], details.params.get(index), register)
        })?;

        let Some(body) = body else { return Ok(()) };
        self.name_arguments(signature, &details.params);
        self.body(body)
    }

    fn param(&mut self, ty: TypeId, details: Option<&Param>, register: Option<TypeId>) -> Printed {
        if let Some(param) = details {
            let scope = match param.scope {
                Scope::Default => 0,
                Scope::Scoped => flags::SCOPED,
                Scope::Unscoped => flags::UNSCOPED,
            };
            self.attributes(&param.attributes, " ")?;
            self.flags(
                &flags::PARAM,
                u64::from(param.flags) | scope | flags::when(param.readonly_ref, flags::READONLY_REF),
            )?;
            self.typed_name(param.name, ty)?;
        } else {
            self.ty(ty)?;
        }
        self.after(" as ", register.filter(|&register| register != ty), Self::ty)?;
        self.after(" = ", details.and_then(|param| param.default), |this, constant| this.constant(constant, ty))
    }

    fn name_arguments(&mut self, signature: &Signature, params: &[Param]) {
        let mut taken = HashSet::new();
        let names = (0..signature.params.len()).map(|index| params.get(index).map(|param| self.spelling(param.name)));
        let names = names.map(|name| name.filter(|&name| is_bare(name) && taken.insert(name)));
        self.register_names = signature.has_this.then_some(Some("this")).into_iter().chain(names).collect();
    }

    fn has_byref_receiver(&self, class: &ClassDef) -> bool {
        class
            .base
            .and_then(|base| self.name_of(base))
            .is_some_and(|base| is_value_type(self.spelling(class.name), base))
    }

    /// Whether this is the type that the assembler gives `this`.
    fn is_receiver(&self, ty: TypeId, owner: ClassId) -> bool {
        let class = &self.data.classes[owner.index()];
        let ty = match (self.has_byref_receiver(class), self.type_at(ty)) {
            (true, &Type::ByRef(target)) => self.type_at(target),
            (true, _) => return false,
            (false, ty) => return *ty == Type::Primitive(Primitive::Object),
        };
        let (definition, args) = match ty {
            Type::Instance { generic, args } if !args.is_empty() => (self.type_at(*generic), args.as_slice()),
            _ => (ty, &[][..]),
        };
        *definition == Type::Class(owner)
            && args.len() == class.generics.len()
            && args.iter().zip(0..=u16::MAX).all(|(&arg, index)| *self.type_at(arg) == Type::ClassParam(index))
    }
}
