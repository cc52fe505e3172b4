//! Describes fields, methods, properties, events and their custom attributes.

use interp_bytecode::AttributeTarget::{self, Whole};
use interp_bytecode::{Attribute, Details, DetailsId, FieldId, MethodId, Modifier};
use interp_gc::Object;

use super::exposure::{is_exposed_field, is_exposed_method, is_guarded_secret};
use super::records::{Datum, record};
use super::types::{arguments, parameters, with_own_parameters};
use crate::world::trimmed::Dropped;
use crate::world::{Assembly, Class, Definition, Form, Generics, Method, flags};
use crate::{Fault, FaultKind, Runtime};

pub fn details(assembly: Assembly, id: Option<DetailsId>) -> Result<Details, Fault> {
    Ok(id.map(|id| assembly.module.details(id)).transpose()?.unwrap_or_default())
}

/// Leaves out those whose class is missing or secret, as nothing can ask for them by type. A trimmed one is an error.
pub fn attributes(runtime: &Runtime, assembly: Assembly, attributes: &[Attribute], target: AttributeTarget) -> Datum {
    let describe = |attribute: &Attribute| {
        let constructor = match runtime.resolve_method(assembly, attribute.constructor, Generics::default()) {
            Ok((constructor, _)) if is_guarded_secret(constructor.owner) => return None,
            Ok((constructor, _)) => constructor,
            Err(fault) => return Dropped::caused(&fault).then_some(Datum::Failed(fault)),
        };
        let arguments = assembly.module.blob(attribute.arguments).ok()?;
        Some(record![constructor, arguments.iter().copied().collect::<Datum>()])
    };
    attributes.iter().filter(|attribute| attribute.target == target).filter_map(describe).collect()
}

/// Those on the whole of the type at a position.
fn modifiers(runtime: &Runtime, assembly: Assembly, all: &[Modifier], position: usize, generics: Generics) -> Datum {
    let describe = |modifier: &Modifier| {
        let class = runtime.resolve_type(assembly, modifier.class, generics).ok()?;
        Some(record![class, modifier.is_required])
    };
    let mut own =
        all.iter().filter(|modifier| usize::from(modifier.position) == position && modifier.part == 0).peekable();
    if own.peek().is_none() { Datum::Null } else { own.filter_map(describe).collect() }
}

/// The class or method that declares a type parameter keeps its attributes.
fn attributes_of_parameter(runtime: &Runtime, class: Class) -> Result<Option<Datum>, Fault> {
    let Form::Parameter(owner, method, position) = class.form else { return Ok(None) };
    let id = match method {
        Some(id) => owner.assembly.module.method(id)?.details,
        None => owner.record.details,
    };
    let all = details(owner.assembly, id)?.attributes;
    Ok(Some(attributes(runtime, owner.assembly, &all, AttributeTarget::TypeParameter(position))))
}

pub fn type_details(runtime: &Runtime, class: Class) -> Result<Option<Object>, Fault> {
    class.require_present()?;
    let (class, definition) = (with_own_parameters(runtime, class)?, class.definition());
    let assembly = definition.map_or(runtime.corelib(), |definition| definition.assembly);
    let details = details(assembly, definition.and_then(|definition| definition.record.details))?;
    let accessor = |id: Option<MethodId>| {
        let Some((id, owner)) = id.zip(definition).filter(|(id, owner)| owner.record.methods.contains(&id.0)) else {
            return Ok::<_, Fault>(None);
        };
        Ok(Some(runtime.method(class, id)?).filter(|method| is_exposed_method(owner, method.record.flags)))
    };
    let describe = |name, ty: Option<Class>, first, second, own: &[Attribute]| {
        let name = assembly.module.name(name)?;
        Ok::<_, Fault>(record![
            name,
            ty,
            accessor(first)?,
            accessor(second)?,
            attributes(runtime, assembly, own, Whole)
        ])
    };
    let properties = details.properties.iter().map(|p| describe(p.name, None, p.getter, p.setter, &p.attributes));
    let events = details.events.iter().map(|e| {
        let ty = runtime.resolve_type(assembly, e.ty, Generics::of_class(class))?;
        describe(e.name, Some(ty), e.adder, e.remover, &e.attributes)
    });
    record![
        attributes_of_parameter(runtime, class)?.unwrap_or_else(|| attributes(
            runtime,
            assembly,
            &details.attributes,
            Whole
        )),
        properties.collect::<Result<Datum, _>>()?,
        events.collect::<Result<Datum, _>>()?,
        definition.map(|definition| definition.record.packing),
        definition.map(|definition| definition.record.min_size),
    ]
    .into_record(runtime, "TypeDetailsRecord")
}

pub fn declared_fields(runtime: &Runtime, class: Class) -> Result<Option<Object>, Fault> {
    fields_where(runtime, class, is_exposed_field)
}

/// The instance fields, hidden ones too. The base library shows them to nobody.
pub fn fields_to_marshal(runtime: &Runtime, class: Class) -> Result<Option<Object>, Fault> {
    fields_where(runtime, class, |_, field_flags| field_flags & flags::field::STATIC == 0)
}

fn fields_where(
    runtime: &Runtime,
    class: Class,
    is_wanted: fn(Definition, u16) -> bool,
) -> Result<Option<Object>, Fault> {
    class.require_present()?;
    let (class, mut fields) = (with_own_parameters(runtime, class)?, Vec::new());
    if let Some(owner) = class.definition() {
        let assembly = owner.assembly;
        for id in owner.record.fields.clone().map(FieldId) {
            if is_wanted(owner, assembly.module.field(id)?.flags) {
                let field = runtime.field(class, id)?;
                let record = field.whole_record()?;
                let constant = Datum::constant(assembly, record.constant)?;
                let details = details(assembly, field.record.details)?;
                let own = attributes(runtime, assembly, &details.attributes, Whole);
                fields.push(record![
                    field,
                    id.0,
                    field.name,
                    field.record.flags,
                    field.ty,
                    constant,
                    own,
                    record.offset.unwrap_or(u32::MAX),
                    modifiers(runtime, assembly, &details.modifiers, 0, Generics::of_class(class))
                ]);
            }
        }
    }
    Datum::List(fields).into_record(runtime, "FieldRecord")
}

pub(super) fn method_record(runtime: &Runtime, method: Method) -> Result<Datum, Fault> {
    let (record, definition) = (&method.record, runtime.method(method.owner, method.id)?);
    Ok(record![
        method,
        definition,
        method.id.0,
        method.name,
        method.owner,
        record.flags,
        record.impl_flags,
        method.generic_count,
        method.is_open(),
    ])
}

pub fn declared_methods(runtime: &Runtime, class: Class) -> Result<Option<Object>, Fault> {
    class.require_present()?;
    let (class, mut methods) = (with_own_parameters(runtime, class)?, Vec::new());
    if let Some(owner) = class.definition() {
        for (id, _, _) in owner.methods()?.filter(|(_, record, _)| is_exposed_method(owner, record.flags)) {
            methods.push(method_record(runtime, runtime.method(class, id)?)?);
        }
    }
    Datum::List(methods).into_record(runtime, "MethodRecord")
}

pub fn describe_method(runtime: &Runtime, method: Method) -> Result<Option<Object>, Fault> {
    let method = method.thunk.map_or(method, |(_, target)| target);
    method_record(runtime, method)?.into_record(runtime, "MethodRecord")
}

/// A generic method's own type parameters.
fn own_parameters(runtime: &Runtime, method: Method) -> Result<Box<[Class]>, Fault> {
    let owner = method.owner.definition().ok_or(FaultKind::InvalidOperation)?;
    parameters(runtime, owner, Some(method.id), method.generic_count.into())
}

/// The types of a method's parameters in terms of its own and its class's type parameters.
pub fn declared_parameter_types(runtime: &Runtime, method: Method) -> Result<Vec<Class>, Fault> {
    let owner = runtime.instantiate(method.owner.definition().ok_or(FaultKind::InvalidOperation)?, &[])?;
    let class = with_own_parameters(runtime, owner)?.get().type_args();
    let generics = Generics { class, method: &own_parameters(runtime, method)? };
    Ok(runtime.resolve_signature(method.assembly, method.record.signature, generics, None)?.params.to_vec())
}

/// A compiler writes a parameter's row for the result, with an empty name, only to hang attributes on.
pub fn has_result_row(method: &Details) -> bool {
    method.attributes.iter().any(|attribute| attribute.target == AttributeTarget::Result)
}

pub fn method_details(runtime: &Runtime, method: Method) -> Result<Option<Object>, Fault> {
    let assembly = method.assembly;
    let details = details(assembly, method.record.details)?;
    let type_args = if method.type_args.is_empty() { &own_parameters(runtime, method)? } else { &method.type_args };
    let generics = Generics { method: type_args, ..method.generics() };
    let signature = runtime.resolve_signature(assembly, method.record.signature, generics, None)?;
    let all_modifiers = assembly.module.signature(method.record.signature)?.modifiers;
    let modifiers = |position| modifiers(runtime, assembly, &all_modifiers, position, generics);
    let params = signature.params.iter().enumerate().map(|(index, &class)| {
        let param = details.params.get(index);
        Ok::<_, Fault>(record![
            class,
            param.map(|param| assembly.module.name(param.name)).transpose()?,
            param.map(|param| param.flags),
            Datum::constant(assembly, param.and_then(|param| param.default))?,
            attributes(runtime, assembly, param.map_or(&[], |param| &param.attributes), Whole),
            modifiers(index + 1),
        ])
    });
    let result_name = has_result_row(&details).then_some("");
    let on_result = attributes(runtime, assembly, &details.attributes, AttributeTarget::Result);
    record![
        record![signature.result, result_name, Datum::Null, Datum::Null, on_result, modifiers(0)],
        params.collect::<Result<Datum, _>>()?,
        type_args.iter().copied().collect::<Datum>(),
        attributes(runtime, assembly, &details.attributes, Whole),
    ]
    .into_record(runtime, "MethodDetailsRecord")
}

/// The method that introduced the virtual slot, or else this one, without type arguments of its own.
pub fn method_slot(runtime: &Runtime, method: Method) -> Result<Method, Fault> {
    runtime.slot_declaration(runtime.method(method.owner, method.id)?)
}

pub fn instantiate_method(runtime: &Runtime, method: Method, args: Vec<u64>) -> Result<Method, Fault> {
    let args = arguments(runtime, &args)?;
    if *args == *own_parameters(runtime, method)? { Ok(method) } else { runtime.instantiate_method(method, &args) }
}

/// The method of `class` that a virtual call reaches, if it has one.
pub fn method_implementation(runtime: &Runtime, class: Class, method: Method) -> Result<Option<Method>, Fault> {
    let method = runtime.instantiate_method(method, &own_parameters(runtime, method)?)?;
    let found = runtime.implementation(with_own_parameters(runtime, class)?, method).ok();
    found.map(|found| runtime.method(found.owner, found.id)).transpose()
}
