//! What reflection may reach. A program's own members are all open to it, but of the base library it gets only the
//! public ones, since the runtime relies on the rest.

use crate::world::{Category, Class, Definition, Field, Form, Method, flags};
use crate::{Fault, FaultKind, Runtime};

const VISIBILITY_MASK: u32 = 0x7;
const PUBLIC: u32 = 0x1;
const NESTED_PUBLIC: u32 = 0x2;

/// The public classes whose methods skip the type system's checks.
const UNCHECKED_CLASSES: [&str; 3] = [
    "System.Runtime.CompilerServices.Unsafe",
    "System.Runtime.InteropServices.MemoryMarshal",
    "System.Runtime.InteropServices.Marshal",
];

pub fn is_exposed_definition(definition: Definition) -> bool {
    let mut record = Some(definition.record.clone());
    while let Some(class) = record.filter(|_| definition.assembly.is_corelib) {
        if !matches!(class.flags & VISIBILITY_MASK, PUBLIC | NESTED_PUBLIC) {
            return false;
        }
        record = class.enclosing.and_then(|id| definition.assembly.module.class(id).ok());
    }
    true
}

pub fn is_exposed_class(class: Class) -> bool {
    class.definition().is_none_or(is_exposed_definition)
}

/// Fields and methods share their access bits.
pub fn is_exposed_member(owner: Definition, member_flags: u16) -> bool {
    let is_public = member_flags & flags::method::ACCESS_MASK == flags::method::PUBLIC;
    !owner.assembly.is_corelib || (is_public && is_exposed_definition(owner))
}

/// A hidden class still shows the public methods that implement its interfaces, such as `MoveNext`.
pub fn is_exposed_method(owner: Definition, method_flags: u16) -> bool {
    use flags::method::{ACCESS_MASK, PUBLIC, STATIC, VIRTUAL};
    is_exposed_member(owner, method_flags) || method_flags & (ACCESS_MASK | VIRTUAL | STATIC) == PUBLIC | VIRTUAL
}

/// Refuses a method that a program could not have called directly.
pub fn require_callable(runtime: &Runtime, method: Method) -> Result<(), Fault> {
    let is_exposed = method.owner.definition().is_some_and(|owner| is_exposed_method(owner, method.record.flags));
    let makes_delegate = method.owner.category() == Some(Category::Delegate) && method.name == ".ctor";
    if !is_exposed || makes_delegate {
        return Err(FaultKind::NotSupported.with(format!("{method} cannot be called through reflection.")));
    }
    let is_unchecked = UNCHECKED_CLASSES.iter().any(|name| method.owner.is_library(name))
        || runtime.signature(method)?.params.iter().any(|param| matches!(param.form, Form::Pointer(_)));
    if is_unchecked && !runtime.settings.allow_unsafe {
        return Err(FaultKind::Verification.with(format!("{method} is unsafe, and unsafe code is not allowed.")));
    }
    Ok(())
}

pub fn is_library_field(field: Field) -> bool {
    field.owner.definition().is_some_and(|owner| owner.assembly.is_corelib)
}
