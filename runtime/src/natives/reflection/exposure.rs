//! What reflection may reach. A program's own members are all open to it, but of the base library and a guarded
//! framework it gets only the public and protected ones, since memory safety rests on the rest.

use crate::verify::{is_unchecked_member, require_valid_arguments, require_well_formed};
use crate::world::{Category, Class, Definition, Field, Method, flags};
use crate::{Cause, Fault, FaultKind, Runtime};

pub fn is_exposed_definition(definition: Definition) -> bool {
    if !definition.assembly.trust.hides_internals() {
        return true;
    }
    if definition.is_withheld() {
        return false;
    }
    let mut record = Some(definition.record.clone());
    while let Some(class) = record {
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

/// Whether it is a hidden class of a guarded framework, none of whose code a program may start.
pub fn is_guarded_secret(class: Class) -> bool {
    class.definition().is_some_and(|it| it.assembly.trust.is_guarded() && !is_exposed_definition(it))
}

/// A guarded framework formats and parses its own enums by reflection, and they hold nothing but numbers.
pub fn is_exposed_field(owner: Definition, field_flags: u16) -> bool {
    is_exposed_member(owner, field_flags) || (owner.assembly.trust.is_guarded() && owner.category == Category::Enum)
}

fn is_public(member_flags: u16) -> bool {
    member_flags & flags::access::MASK == flags::access::PUBLIC
}

fn is_exposed_member(owner: Definition, member_flags: u16) -> bool {
    !owner.assembly.trust.hides_internals()
        || (flags::access::is_inherited_outside(member_flags) && is_exposed_definition(owner))
}

/// A hidden class of the base library still shows the public methods that implement its interfaces, such as `MoveNext`.
pub fn is_exposed_method(owner: Definition, method_flags: u16) -> bool {
    use flags::method::{STATIC, VIRTUAL};
    let may_implement = is_public(method_flags) && method_flags & (VIRTUAL | STATIC) == VIRTUAL;
    is_exposed_member(owner, method_flags) || (may_implement && !owner.assembly.trust.is_guarded())
}

/// Refuses a method that a program could not have called directly, even from a subclass.
pub fn require_callable(runtime: &Runtime, method: Method) -> Result<(), Fault> {
    let is_exposed = method.owner.definition().is_some_and(|owner| is_exposed_method(owner, method.record.flags));
    if !is_exposed {
        return Err(not_callable(method));
    }
    require_sound_call(runtime, method)
}

fn not_callable(method: Method) -> Fault {
    FaultKind::NotSupported.with(format!("{method} cannot be called through reflection."))
}

/// Refuses a call that could break memory safety, whoever may see the method.
pub fn require_sound_call(runtime: &Runtime, method: Method) -> Result<(), Fault> {
    if method.owner.category() == Some(Category::Delegate) && method.name == ".ctor" {
        return Err(not_callable(method));
    }
    if is_unchecked_member(runtime, method)? {
        if !runtime.settings.unsafe_code.allows_pointers() {
            return Err(FaultKind::Verification.with(format!("{method} is unsafe, and unsafe code is not allowed.")));
        }
        runtime.assumptions.mark_punned(Cause::UnsafeReflection);
    }
    require_well_formed(runtime, method.owner)?;
    require_valid_arguments(runtime, method)
}

/// Whether memory safety may rest on the field keeping its value.
pub fn is_guarded_field(field: Field) -> bool {
    field.owner.definition().is_some_and(|owner| owner.assembly.trust.relies_on_its_users())
}
