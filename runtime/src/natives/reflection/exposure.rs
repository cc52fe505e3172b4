//! What reflection may reach. A program's own members are all open to it, but of the base library and a guarded
//! framework it gets little but the public and protected ones, since memory safety rests on the rest.

use interp_bytecode::{FieldId, Primitive};

use crate::verify::{
    guarded_state_of, is_unchecked_member, require_valid_arguments, require_well_formed, trusted_state_of,
};
use crate::world::{Category, Class, Definition, Field, Method, flags};
use crate::{Cause, Fault, FaultKind, Runtime};

/// The base library's classes that only hold values, and are safe with any. Serializers go by their private fields, so
/// those have .NET's names, and are as open as a program's. Each name stands for every number of type parameters.
const PLAIN_CLASSES: [&str; 11] = [
    "System.Collections.DictionaryEntry",
    "System.Collections.Generic.KeyValuePair",
    "System.Drawing.Point",
    "System.Drawing.PointF",
    "System.Drawing.Rectangle",
    "System.Drawing.RectangleF",
    "System.Drawing.Size",
    "System.Drawing.SizeF",
    "System.Numerics.Complex",
    "System.Tuple",
    "System.Version",
];

fn is_plain(class: Definition) -> bool {
    let name = class.name.trim_end_matches(|it: char| it == '`' || it.is_ascii_digit());
    class.assembly.trust.defines_known_classes() && PLAIN_CLASSES.contains(&name)
}

fn is_plain_field(owner: Definition, field_flags: u16) -> bool {
    field_flags & flags::field::STATIC == 0 && is_plain(owner)
}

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
    is_exposed_member(owner, field_flags)
        || is_plain_field(owner, field_flags)
        || (owner.assembly.trust.is_guarded() && owner.category == Category::Enum)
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
    let is_guarded =
        |owner: Definition| owner.assembly.trust.relies_on_its_users() && !is_plain_field(owner, field.record.flags);
    field.owner.definition().is_some_and(is_guarded)
}

/// Whether an exposed field may be written at any time, and in any object that has it.
pub fn is_always_writable(field: Field) -> bool {
    if field.is_read_only() {
        return !field.is_static() && !is_guarded_field(field);
    }
    is_public(field.record.flags) || !field.owner.definition().is_some_and(|owner| owner.assembly.trust.is_guarded())
}

/// Whether the class itself has instance fields that reflection does not show.
pub fn hides_fields(_: &Runtime, class: Class) -> Result<bool, Fault> {
    let Some(owner) = class.definition() else { return Ok(false) };
    for id in owner.record.fields.clone().map(FieldId) {
        let field_flags = owner.assembly.module.field(id)?.flags;
        if field_flags & flags::field::STATIC == 0 && !is_exposed_field(owner, field_flags) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether reflection may neither leave out the constructor of an object of the class, nor run it again.
pub fn needs_one_construction(runtime: &Runtime, class: Class) -> Result<bool, Fault> {
    if let Some(own) = class.definition()
        && own.assembly.trust.hides_internals()
    {
        return Ok(class.primitive() != Some(Primitive::Object) && !is_plain(own));
    }
    // Serializers make blank objects of a program's classes, so that is refused only where it would gain something.
    Ok(!runtime.settings.unsafe_code.allows_pointers() && trusted_state_of(runtime, class)?.is_some())
}

/// A guarded framework expects only an heir to write its protected fields, and only in objects of the heir's own.
pub fn require_writable_in(field: Field, target: Class) -> Result<(), Fault> {
    let is_guarded = |class: Class| class.definition().is_some_and(|it| it.assembly.trust.is_guarded());
    if is_guarded(target) && is_guarded(field.owner) && !is_public(field.record.flags) {
        return Err(FaultKind::NotSupported
            .with(format!("{field} can be written only in an object of the program's own class.")));
    }
    Ok(())
}

/// An object of a guarded framework may count on sharing its parts with no other, unless it offers copies itself.
pub fn require_cloneable(runtime: &Runtime, class: Class) -> Result<(), Fault> {
    let Some(guarded) = guarded_state_of(runtime, class)? else { return Ok(()) };
    if runtime.is_assignable(guarded, runtime.library_class("System.ICloneable", &[])?) {
        return Ok(());
    }
    Err(FaultKind::NotSupported.with(format!("Confined code cannot copy the fields of {guarded}.")))
}
