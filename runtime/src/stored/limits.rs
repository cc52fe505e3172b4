//! What a graph may hold if it is to be safe in any file, and right on any later base library.

use interp_bytecode::Primitive;

use crate::natives::is_exposed_definition;
use crate::world::flags::{access, generic};
use crate::world::{Category, Class, Field, World};

/// A linked copy of the framework counts too, since a confined run takes the trusted one in its place.
fn is_of_library(class: Class) -> bool {
    class.definition().is_some_and(|it| it.assembly.trust.relies_on_its_users() || it.assembly.is_framework)
}

/// The base library's code relies on its constraints, so of its constrained classes only `Nullable` may be named.
pub fn may_name(class: Class) -> bool {
    let is_usable = |&part: &Class| !part.is_byref_like() && !part.is_void() && may_name(part);
    let keeps_rules = match (class.definition(), class.nullable_of()) {
        (_, Some(inner)) => inner.is_value_type() && inner.nullable_of().is_none(),
        (Some(definition), None) if is_of_library(class) => {
            let restricts = generic::REFERENCE_TYPE | generic::VALUE_TYPE;
            let mut params = definition.record.generics.iter();
            is_exposed_definition(definition) && params.all(|it| it.flags & restricts == 0 && it.constraints.is_empty())
        }
        (_, None) => true,
    };
    keeps_rules && !class.is_open && class.element().iter().chain(class.type_args()).all(is_usable)
}

/// Whether an object or a box of the class may be made with no constructor.
pub fn may_make(world: &World, class: Class) -> bool {
    let is_own = |&ancestor: &Class| !is_of_library(ancestor) || ancestor.primitive() == Some(Primitive::Object);
    match class.category() {
        Some(Category::Struct | Category::Enum) => class.nullable_of().is_none(),
        Some(Category::Class) => world.ancestors(class).is_ok_and(|ancestors| ancestors.iter().all(is_own)),
        Some(Category::Delegate | Category::Interface) | None => false,
    }
}

/// Of the base library's fields, these are the ones to which any program can give any value.
pub fn may_store(field: Field) -> bool {
    let is_open_to_all = field.record.flags & access::MASK == access::PUBLIC && !field.is_read_only();
    !is_of_library(field.owner) || is_open_to_all || field.owner.nullable_of().is_some()
}
