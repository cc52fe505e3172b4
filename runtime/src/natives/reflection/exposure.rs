//! What reflection may reach. A program's own members are all open to it, but of the base library it gets only the
//! public and protected ones, since the runtime relies on the rest.

use crate::verify::{is_unchecked_member, require_valid_arguments, require_well_formed};
use crate::world::{Category, Class, Definition, Field, Method, flags};
use crate::{Fault, FaultKind, Runtime};

pub fn is_exposed_definition(definition: Definition) -> bool {
    let mut record = Some(definition.record.clone());
    while let Some(class) = record.filter(|_| definition.assembly.is_corelib) {
        if !matches!(class.flags & flags::class::VISIBILITY_MASK, flags::class::PUBLIC | flags::class::NESTED_PUBLIC) {
            return false;
        }
        record = class.enclosing.and_then(|id| definition.assembly.module.class(id).ok());
    }
    true
}

pub fn is_exposed_class(class: Class) -> bool {
    class.definition().is_none_or(is_exposed_definition)
}

fn is_public(member_flags: u16) -> bool {
    member_flags & flags::access::MASK == flags::access::PUBLIC
}

pub fn is_exposed_member(owner: Definition, member_flags: u16) -> bool {
    !owner.assembly.is_corelib || (flags::access::is_inherited_outside(member_flags) && is_exposed_definition(owner))
}

/// A hidden class still shows the public methods that implement its interfaces, such as `MoveNext`.
pub fn is_exposed_method(owner: Definition, method_flags: u16) -> bool {
    use flags::method::{STATIC, VIRTUAL};
    is_exposed_member(owner, method_flags) || (is_public(method_flags) && method_flags & (VIRTUAL | STATIC) == VIRTUAL)
}

/// Refuses a method that a program could not have called directly, even from a subclass.
pub fn require_callable(runtime: &Runtime, method: Method) -> Result<(), Fault> {
    let is_exposed = method.owner.definition().is_some_and(|owner| is_exposed_method(owner, method.record.flags));
    let makes_delegate = method.owner.category() == Some(Category::Delegate) && method.name == ".ctor";
    if !is_exposed || makes_delegate {
        return Err(FaultKind::NotSupported.with(format!("{method} cannot be called through reflection.")));
    }
    if method.assembly.is_corelib && !runtime.settings.allow_unsafe && is_unchecked_member(runtime, method)? {
        return Err(FaultKind::Verification.with(format!("{method} is unsafe, and unsafe code is not allowed.")));
    }
    require_well_formed(runtime, method.owner)?;
    require_valid_arguments(runtime, method)
}

pub fn is_library_field(field: Field) -> bool {
    field.owner.definition().is_some_and(|owner| owner.assembly.is_corelib)
}
