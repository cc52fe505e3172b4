//! Describes and builds types.
//!
//! Programs see a generic definition such as `List<>`. Its members are found on `List<T>`, the definition
//! instantiated with its own parameters, so that each `T` in them knows where it was declared.

use interp_bytecode::{MethodId, Primitive};
use interp_gc::Object;

use super::exposure::is_exposed_class;
use super::records::{Datum, record};
use crate::world::{Category, Class, Definition, Form, Generics, TypeNameForm};
use crate::{Fault, FaultKind, Handle, Runtime};

/// The numbers are those of the base library's `TypeKind`.
#[derive(Clone, Copy)]
enum TypeKind {
    Class = 0,
    Interface = 1,
    Struct = 2,
    Enum = 3,
    Vector = 4,
    MultiArray = 5,
    ByRef = 6,
    Pointer = 7,
    FunctionPointer = 8,
    Parameter = 9,
}

pub fn parameters(
    runtime: &Runtime,
    definition: Definition,
    method: Option<MethodId>,
    count: usize,
) -> Result<Box<[Class]>, Fault> {
    (0..count).map(|index| runtime.class(Form::Parameter(definition, method, index as u16))).collect()
}

/// `List<T>` for `List<>`. Any other class stands for itself.
pub fn with_own_parameters(runtime: &Runtime, class: Class) -> Result<Class, Fault> {
    match &class.form {
        Form::Named(definition, args) if args.is_empty() && class.is_open => {
            runtime.instantiate(*definition, &parameters(runtime, *definition, None, definition.record.generics.len())?)
        }
        _ => Ok(class),
    }
}

/// The `System.Type` for a class, which for `List<T>` is that of `List<>`.
pub fn type_object(runtime: &Runtime, class: Class) -> Result<Object, Fault> {
    if class.is_open
        && let Some(definition) = class.definition()
    {
        let generic = runtime.instantiate(definition, &[])?;
        if with_own_parameters(runtime, generic)? == class {
            return runtime.objects.type_object(generic);
        }
    }
    runtime.objects.type_object(class)
}

/// Type arguments, from their handles.
pub fn arguments(runtime: &Runtime, handles: &[u64]) -> Result<Vec<Class>, Fault> {
    // SAFETY: the base library passes the handles of `System.Type` objects.
    handles.iter().map(|&word| with_own_parameters(runtime, unsafe { Handle::from_word(word) })).collect()
}

pub fn type_name(runtime: &Runtime, class: Class, form: i32) -> Result<Object, Fault> {
    let form = match form {
        0 => TypeNameForm::Name,
        1 => TypeNameForm::FullName,
        _ => TypeNameForm::ToString,
    };
    runtime.objects.new_string(&class.reflected_name(form))
}

pub fn describe_type(runtime: &Runtime, class: Class) -> Result<Option<Object>, Fault> {
    let generic = |definition| runtime.instantiate(definition, &[]);
    let (kind, number, inner) = match class.form {
        Form::Named(definition, _) => {
            let kind = match definition.category {
                Category::Class | Category::Delegate => TypeKind::Class,
                Category::Interface => TypeKind::Interface,
                Category::Struct => TypeKind::Struct,
                Category::Enum => TypeKind::Enum,
            };
            (kind, definition.id.0, Some(generic(definition)?))
        }
        Form::Array(element) => (TypeKind::Vector, 1, Some(element)),
        Form::MultiArray(element, rank) => (TypeKind::MultiArray, rank.into(), Some(element)),
        Form::ByRef(target) => (TypeKind::ByRef, 0, Some(target)),
        Form::Pointer(target) => (TypeKind::Pointer, 0, Some(target)),
        Form::FunctionPointer(_) => (TypeKind::FunctionPointer, 0, None),
        Form::ClassParam(index) | Form::MethodParam(index) | Form::Parameter(_, _, index) => {
            (TypeKind::Parameter, index.into(), None)
        }
    };
    let (flags, home, enclosing, method) = match class.form {
        Form::Named(definition, _) => {
            let enclosing = definition.record.enclosing.map(|id| runtime.definition(definition.assembly, id));
            (definition.record.flags, Some(definition), enclosing.transpose()?.filter(|it| !it.is_withheld()), None)
        }
        Form::Parameter(definition, method, _) => {
            let owner = with_own_parameters(runtime, generic(definition)?)?;
            let method = method.map(|id| runtime.method(owner, id)).transpose()?;
            (class.parameter().map_or(0, |param| param.flags.into()), Some(definition), Some(definition), method)
        }
        _ => (0, None, None, None),
    };
    let primitive = runtime.underlying(class)?.primitive().unwrap_or(Primitive::Object);
    let arguments = match &class.get().form {
        Form::FunctionPointer(parts) => parts,
        _ => with_own_parameters(runtime, class)?.get().type_args(),
    };
    record![
        kind as u8,
        primitive as u8,
        flags,
        number,
        class.is_open,
        class.is_byref_like(),
        class.lack().is_some(),
        inner,
        arguments.iter().copied().collect::<Datum>(),
        enclosing.map(generic).transpose()?,
        method,
        home.map_or(runtime.corelib(), |home| home.assembly),
    ]
    .into_record(runtime, "TypeRecord")
}

/// The size of a variable of the type.
pub fn type_size(runtime: &Runtime, class: Class) -> Result<u32, Fault> {
    runtime.require_known_size(class)?;
    Ok(runtime.layout(class)?.size)
}

/// For the questions that a stand-in for a missing class has no true answer to.
pub fn require_present(_: &Runtime, class: Class) -> Result<(), Fault> {
    class.require_present()
}

/// The nearest base class that programs may see, which for an array is `System.Array`.
pub fn base_type(runtime: &Runtime, class: Class) -> Result<Option<Object>, Fault> {
    class.require_present()?;
    let mut bases = runtime.ancestors(with_own_parameters(runtime, class)?)?.iter().rev().skip(1);
    bases.find(|&&base| is_exposed_class(base)).map(|&base| type_object(runtime, base)).transpose()
}

/// A type parameter's constraints, or any other type's interfaces with the base class's first. They may repeat.
pub fn supertypes(runtime: &Runtime, class: Class) -> Result<Option<Object>, Fault> {
    class.require_present()?;
    let found = if let (&Form::Parameter(definition, ..), Some(param)) = (&class.form, class.parameter()) {
        let count = |method| Ok::<_, Fault>(runtime.method_of(definition.assembly, method)?.generic_count.into());
        let method = match class.form {
            Form::Parameter(_, Some(id), _) => parameters(runtime, definition, Some(id), count(id)?)?,
            _ => Box::default(),
        };
        let class = parameters(runtime, definition, None, definition.record.generics.len())?;
        runtime.resolve_types(definition.assembly, &param.constraints, Generics { class: &class, method: &method })?
    } else {
        let ancestors = runtime.ancestors(with_own_parameters(runtime, class)?)?.iter();
        ancestors.flat_map(|&ancestor| runtime.declared_interfaces(ancestor)).copied().collect()
    };
    let found: Datum = found.into_iter().filter(|&class| is_exposed_class(class)).collect();
    found.into_object(runtime, runtime.library_class("System.Type", &[])?)
}

pub fn is_assignable(runtime: &Runtime, from: Class, to: Class) -> Result<bool, Fault> {
    let (from, to) = (with_own_parameters(runtime, from)?, with_own_parameters(runtime, to)?);
    if runtime.is_assignable(from, to) {
        return Ok(true);
    }
    // Nothing is known of what a missing class derives from.
    if to.is_reference() {
        runtime.require_ancestors(from)?;
    }
    Ok(false)
}

pub fn instantiate_type(runtime: &Runtime, generic: Class, args: Vec<u64>) -> Result<Object, Fault> {
    let definition = generic.definition().ok_or(FaultKind::InvalidOperation)?;
    type_object(runtime, runtime.instantiate(definition, &arguments(runtime, &args)?)?)
}

/// An array of, a byref to or a pointer to `inner`.
pub fn compose_type(runtime: &Runtime, inner: Class, kind: u32, rank: u32) -> Result<Object, Fault> {
    let inner = with_own_parameters(runtime, inner)?;
    runtime.objects.type_object(runtime.class(match kind {
        _ if kind == TypeKind::Vector as u32 => Form::Array(inner),
        _ if kind == TypeKind::MultiArray as u32 => Form::MultiArray(inner, rank as u8),
        _ if kind == TypeKind::ByRef as u32 => Form::ByRef(inner),
        _ => Form::Pointer(inner),
    })?)
}
