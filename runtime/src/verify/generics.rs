//! Which types can be used at all: their arguments, the library's constraints on those, and variance.
//!
//! Other modules' generic code is verified for each instantiation, so a broken constraint can do no harm there.
//! The library's is not, and relies on its constraints.

use std::fmt::Display;

use interp_bytecode::{GenericParam, MethodDef, TypeId};

use super::contracts::holds_byrefs;
use super::operands::is_parameter;
use super::{Checked, Verifier, reject, require};
use crate::world::flags::generic::{ALLOWS_BYREF_LIKE, CONTRAVARIANT, COVARIANT, REFERENCE_TYPE, VALUE_TYPE};
use crate::world::{Assembly, Class, Definition, Form, Generics, Method, World, deeply};

/// The ways in which values of a type move through a member.
#[derive(Clone, Copy)]
pub(super) struct Travel {
    inward: bool,
    outward: bool,
}

impl Travel {
    const INWARD: Self = Self { inward: true, outward: false };
    pub const OUTWARD: Self = Self { inward: false, outward: true };
}

/// Whether no variant parameter of `declared` appears in `class` where values go against its direction.
pub(super) fn respects_variance(class: Class, travel: Travel, declared: &[GenericParam]) -> bool {
    let both = Travel { inward: true, outward: true };
    match &class.form {
        Form::ClassParam(index) => declared.get(usize::from(*index)).is_none_or(|param| {
            !(travel.inward && param.flags & COVARIANT != 0 || travel.outward && param.flags & CONTRAVARIANT != 0)
        }),
        Form::Named(definition, args) => definition.record.generics.iter().zip(args).all(|(param, &arg)| {
            let travel = match param.flags & (COVARIANT | CONTRAVARIANT) {
                _ if !class.is_variant() => both,
                COVARIANT => travel,
                CONTRAVARIANT => Travel { inward: travel.outward, outward: travel.inward },
                _ => both,
            };
            respects_variance(arg, travel, declared)
        }),
        Form::Array(element) | Form::MultiArray(element, _) => respects_variance(*element, travel, declared),
        Form::ByRef(target) => respects_variance(*target, both, declared),
        Form::Pointer(_) | Form::FunctionPointer(_) | Form::MethodParam(_) | Form::Parameter(..) => true,
    }
}

/// A call through a variant interface or delegate reaches another instantiation's code.
pub(super) fn require_sound_variance(
    world: &World,
    owner: Definition,
    method: &MethodDef,
    name: &dyn Display,
) -> Checked {
    let declared = &owner.record.generics;
    if !owner.assembly.trust.needs_verifying()
        || declared.iter().all(|param| param.flags & (COVARIANT | CONTRAVARIANT) == 0)
    {
        return Ok(());
    }
    let open = world.resolve_signature(owner.assembly, method.signature, Generics::default(), None)?;
    let is_sound = open.params.iter().all(|&param| respects_variance(param, Travel::INWARD, declared))
        && respects_variance(open.result, Travel::OUTWARD, declared);
    require!(is_sound, "{name} uses a type parameter against its declared variance");
    Ok(())
}

/// Fails if the answer is no only because a base class is missing.
pub(super) fn is_subtype(world: &World, class: Class, wanted: Class) -> Checked<bool> {
    if class.is_open || wanted.is_open || world.is_assignable(class, wanted) {
        return Ok(true);
    }
    world.ancestors(class).map(|_| false)
}

/// Whether every value of one type is, bit for bit, a value of the other.
pub(super) fn passes_unchanged(world: &World, from: Class, to: Class) -> Checked<bool> {
    let are_references = from.is_reference() && to.is_reference();
    Ok(from == to || from.is_open || to.is_open || (are_references && is_subtype(world, from, to)?))
}

pub fn require_well_formed(world: &World, class: Class) -> Checked {
    if !class.is_known_well_formed.get() {
        deeply(&class, || require_valid_parts(world, class))?;
        class.is_known_well_formed.set(true);
    }
    Ok(())
}

fn require_valid_parts(world: &World, class: Class) -> Checked {
    match &class.form {
        Form::Named(definition, args) => {
            let constraints =
                if definition.assembly.trust.relies_on_its_users() { &definition.record.generics[..] } else { &[] };
            require_arguments(world, &class, args, (definition.assembly, constraints), Generics::of_class(class))
        }
        Form::Array(element) | Form::MultiArray(element, _) => {
            require!(!element.is_void(), "void is used as the type of a value");
            require!(!holds_byrefs(*element), "no array holds {element}");
            require_well_formed(world, *element)
        }
        Form::ByRef(target) => {
            require!(!matches!(target.form, Form::ByRef(_)), "a byref cannot point to a byref");
            require_well_formed(world, *target)
        }
        Form::Pointer(_)
        | Form::FunctionPointer(_)
        | Form::ClassParam(_)
        | Form::MethodParam(_)
        | Form::Parameter(..) => Ok(()),
    }
}

/// Checks a class's constraints whoever declared it, for a host, whose type arguments no compiler has seen.
pub fn require_class_constraints(world: &World, class: Class) -> Checked {
    require_well_formed(world, class)?;
    let Form::Named(definition, args) = &class.form else { return Ok(()) };
    require_arguments(
        world,
        &class,
        args,
        (definition.assembly, &definition.record.generics),
        Generics::of_class(class),
    )
}

/// The same for a method's own constraints.
pub fn require_method_constraints(world: &World, method: Method) -> Checked {
    let details = method.record.details.map(|id| method.assembly.module.details(id)).transpose()?.unwrap_or_default();
    require_arguments(world, &method, &method.type_args, (method.assembly, &details.generics), method.generics())
}

/// Checks a method's own type arguments.
pub(crate) fn require_valid_arguments(world: &World, method: Method) -> Checked {
    if method.type_args.is_empty() || method.has_valid_arguments.get() {
        return Ok(());
    }
    if method.assembly.trust.relies_on_its_users() {
        require_method_constraints(world, method)?;
    } else {
        // Any method's arguments must be types of values, even where nothing relies on its constraints.
        require_arguments(world, &method, &method.type_args, (method.assembly, &[]), method.generics())?;
    }
    method.has_valid_arguments.set(true);
    Ok(())
}

/// `params` are the declarations of the type parameters in `home`, or none if it does not rely on them.
fn require_arguments(
    world: &World,
    user: &dyn Display,
    args: &[Class],
    (home, params): (Assembly, &[GenericParam]),
    scope: Generics,
) -> Checked {
    for (index, &arg) in args.iter().enumerate().filter(|&(_, &arg)| !is_parameter(arg)) {
        let is_type_of_value = arg.is_reference() || (arg.is_value_type() && !arg.is_void());
        require!(is_type_of_value, "{arg} cannot be a type argument of {user}");
        require_well_formed(world, arg)?;
        let Some(param) = params.get(index) else { continue };
        let has = |flag| param.flags & flag != 0;
        require!(!arg.is_byref_like() || has(ALLOWS_BYREF_LIKE), "{user} cannot take the ref struct {arg}");
        require!(arg.is_reference() || !has(REFERENCE_TYPE), "{user} needs a reference type, not {arg}");
        let is_plain_struct = arg.is_value_type() && arg.nullable_of().is_none();
        require!(is_plain_struct || !has(VALUE_TYPE), "{user} needs a struct, not {arg}");
        for &constraint in &param.constraints {
            let bound = world.resolve_type(home, constraint, scope)?;
            if !is_subtype(world, arg, bound)? {
                world.lack_in(arg).map_or(Ok(()), |lack| Err(lack.clone()))?;
                reject!("{user} needs {bound}, which {arg} is not");
            }
        }
    }
    Ok(())
}

impl Verifier<'_> {
    /// A type that this method may name and have values of.
    pub(super) fn class(&self, ty: TypeId) -> Checked<Class> {
        let class = self.references.class(ty)?;
        self.require_usable(class).map(|()| class)
    }

    #[inline]
    pub(super) fn require_usable(&self, class: Class) -> Checked {
        let is_known =
            !class.is_open && class.seen_by.get() == Some(self.method.assembly) && class.is_known_well_formed.get();
        if is_known { Ok(()) } else { self.check_usable(class) }
    }

    #[inline(never)]
    fn check_usable(&self, class: Class) -> Checked {
        require!(self.is_open || !class.is_open, "{class} lacks its type arguments");
        self.require_visible(class)?;
        require_well_formed(self.world, class)
    }

    pub(super) fn require_instantiated(&self, method: Method) -> Checked {
        require!(method.type_args.len() == usize::from(method.generic_count), "{method} lacks its type arguments");
        if method.type_args.is_empty() {
            return Ok(());
        }
        method.type_args.iter().try_for_each(|&arg| self.require_usable(arg))?;
        require_valid_arguments(self.world, method)
    }
}
