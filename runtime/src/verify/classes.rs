//! The rules for declaring a class. Each is checked when its base or interfaces are first needed.
//!
//! They look at declarations only, and never ask about subtyping, which is not yet known of the class.

use super::access::is_visible;
use super::generics::{Travel, require_sound_variance, require_well_formed, respects_variance};
use super::{Checked, require};
use crate::world::flags::{access, class, field, method};
use crate::world::{Category, Class, Definition, Field, Generics, World};

/// What derives from one of these is a struct, an enum or a delegate, and never a plain class.
const SPECIAL_BASES: [&str; 3] = ["System.ValueType", "System.Enum", "System.MulticastDelegate"];

/// Checks a class of any module but the base library.
pub(crate) fn require_sound_class(world: &World, own: Definition, base: Option<Class>) -> Checked {
    let (name, record) = (own.name, &own.record);
    let is_explicit = own.has_flag(class::EXPLICIT_LAYOUT);
    require!(!record.byref_like || own.category == Category::Struct, "{name} is byreflike, but is not a struct");
    require!(record.inline_length == 0 || !is_explicit, "{name} is an inline array, so its layout cannot be explicit");
    match own.category {
        Category::Struct => Ok(()),
        Category::Enum => {
            let is_plain = !is_explicit && record.inline_length == 0 && record.interfaces.is_empty();
            require!(is_plain, "{name} is an enum, so it has no layout or interfaces of its own");
            Ok(())
        }
        Category::Interface => require_sound_interface(world, own),
        Category::Delegate => require_sound_delegate(world, own),
        Category::Class => {
            base.and_then(|base| base.definition()).map_or(Ok(()), |base| require_heir(world, own, base))
        }
    }
}

fn require_heir(world: &World, own: Definition, base: Definition) -> Checked {
    let (name, base_name) = (own.name, base.name);
    require!(is_visible(world, base, own.assembly)?, "{name} derives from {base_name}, which it cannot see");
    if base.assembly.trust.relies_on_its_users() {
        require!(!SPECIAL_BASES.contains(&base_name), "{name} is a plain class, so it cannot derive from {base_name}");
        // An heir can show an object before its base's constructor has run. Only a class that expects heirs allows for that.
        let expects_heirs = base.method_roster()?.named(".ctor").any(|it| access::is_inherited_outside(it.flags));
        require!(expects_heirs, "{name} derives from {base_name}, which has no constructor that it may call");
    }
    Ok(())
}

fn require_no_state(own: Definition, what: &str) -> Checked {
    for member in own.field_roster()?.all() {
        let is_static = member.flags & field::STATIC != 0;
        require!(is_static, "{} is {what}, so it cannot have instance fields", own.name);
    }
    Ok(())
}

fn require_sound_interface(world: &World, own: Definition) -> Checked {
    require!(!own.has_flag(class::SEALED), "{} is an interface, so it cannot be sealed", own.name);
    if !own.record.generics.is_empty() {
        for &id in &own.record.interfaces {
            let Some(extended) = world.listed_interface(own, id, Generics::default())? else { continue };
            let is_sound = respects_variance(extended, Travel::OUTWARD, &own.record.generics);
            require!(is_sound, "{} extends {extended} against its declared variance", own.name);
        }
    }
    require_no_state(own, "an interface")
}

/// Calling any method named `Invoke` calls the delegate, so there must be just one.
fn require_sound_delegate(world: &World, own: Definition) -> Checked {
    let invokes: Vec<_> = own.methods()?.filter(|&(_, _, name)| name == "Invoke").collect();
    let is_plain = match invokes[..] {
        [(_, record, _)] => {
            record.flags & method::STATIC == 0 && own.assembly.module.signature(record.signature)?.generic_count == 0
        }
        _ => false,
    };
    require!(is_plain, "{} must have one Invoke, which is neither static nor generic", own.name);
    require_sound_variance(world, own, invokes[0].1, &format_args!("{}.Invoke", own.name))?;
    require_no_state(own, "a delegate type")
}

/// The base library's own interfaces have code that trusts what implements them.
pub(crate) fn require_implementable(world: &World, own: Definition, interface: Class) -> Checked {
    if !own.assembly.trust.needs_verifying() {
        return Ok(());
    }
    let Some(listed) = interface.definition() else { return Ok(()) };
    require!(is_visible(world, listed, own.assembly)?, "{} implements {}, which it cannot see", own.name, listed.name);
    world.ancestors(interface).map(drop)
}

/// An object runs the code of its base classes and interfaces, whether or not anything names them.
pub(crate) fn require_instantiable(world: &World, class: Class) -> Checked {
    if class.element().is_some() {
        return require_well_formed(world, class);
    }
    world.ancestors(class)?.iter().try_for_each(|&ancestor| {
        world.resolve_interfaces(ancestor)?;
        require_well_formed(world, ancestor)
    })
}

/// Layout keeps references apart from other data. This tells whether a field shares memory with one of another type,
/// where either holds references: one could then be read as another, or lose the bounds that are kept beside it.
pub(crate) fn overlaps_references(world: &World, field: Field) -> Checked<bool> {
    let is_explicit = field.owner.definition().is_some_and(|owner| owner.has_flag(class::EXPLICIT_LAYOUT));
    if !is_explicit || field.is_static() || field.owner.is_open {
        return Ok(false);
    }
    let (fields, own) = (&world.field_layout(field.owner)?.fields, world.layout(field.ty)?);
    for &other in fields.iter().filter(|other| (other.ty, other.offset()) != (field.ty, field.offset())) {
        let layout = world.layout(other.ty)?;
        let overlaps = field.offset() < other.offset() + layout.size && other.offset() < field.offset() + own.size;
        if overlaps && own.references().chain(layout.references()).next().is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}
