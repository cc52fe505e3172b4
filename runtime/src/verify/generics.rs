//! Which types can be used at all: their arguments, the library's constraints on those, and variance.
//!
//! Other modules' generic code is verified for each instantiation, so a broken constraint can do no harm there.
//! The library's is not, and relies on its constraints.

use std::fmt::Display;

use interp_bytecode::{GenericParam, TypeId};

use super::operands::is_parameter;
use super::{Checked, Verifier, require};
use crate::world::flags::generic::{ALLOWS_BYREF_LIKE, CONTRAVARIANT, COVARIANT, REFERENCE_TYPE, VALUE_TYPE};
use crate::world::{Class, Form, Generics, Method};

/// The ways in which values of a type move through a member.
#[derive(Clone, Copy)]
struct Travel {
    inward: bool,
    outward: bool,
}

/// Whether no variant parameter of `declared` appears in `class` where values go against its direction.
fn respects_variance(class: Class, travel: Travel, declared: &[GenericParam]) -> bool {
    let both = Travel { inward: true, outward: true };
    match &class.form {
        Form::ClassParam(index) => declared.get(usize::from(*index)).is_none_or(|param| {
            !(travel.inward && param.flags & COVARIANT != 0 || travel.outward && param.flags & CONTRAVARIANT != 0)
        }),
        Form::Named(definition, args) => definition.record.generics.iter().zip(args).all(|(param, &arg)| {
            let travel = match param.flags & (COVARIANT | CONTRAVARIANT) {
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

impl Verifier<'_> {
    /// A type that this method may name and have values of.
    pub(super) fn class(&self, ty: TypeId) -> Checked<Class> {
        let class = self.references.class(ty)?;
        self.require_usable(class).map(|()| class)
    }

    pub(super) fn require_usable(&self, class: Class) -> Checked {
        require!(self.is_open || !class.is_open, "{class} lacks its type arguments");
        self.require_visible(class)?;
        self.require_well_formed(class)
    }

    fn require_well_formed(&self, class: Class) -> Checked {
        match &class.form {
            Form::Named(definition, args) => {
                let constraints = if definition.assembly.is_corelib { &definition.record.generics[..] } else { &[] };
                self.require_arguments(&class, args, constraints, Generics::of_class(class))
            }
            Form::Array(element) | Form::MultiArray(element, _) => {
                require!(!self.sort_of(*element)?.holds_byrefs(), "no array holds {element}");
                self.require_well_formed(*element)
            }
            Form::ByRef(target) => {
                require!(!matches!(target.form, Form::ByRef(_)), "a byref cannot point to a byref");
                self.require_well_formed(*target)
            }
            Form::Pointer(_)
            | Form::FunctionPointer(_)
            | Form::ClassParam(_)
            | Form::MethodParam(_)
            | Form::Parameter(..) => Ok(()),
        }
    }

    /// An object runs the code of its base classes, whether or not anything names them.
    pub(super) fn require_usable_bases(&self, class: Class) -> Checked {
        for pair in self.world.ancestors(class)?.windows(2) {
            let (Some(base), Some(heir)) = (pair[0].definition(), pair[1].definition()) else { continue };
            require!(
                self.is_visible(base, heir.assembly)?,
                "{} derives from {}, which it cannot see",
                pair[1],
                pair[0]
            );
            self.require_well_formed(pair[0])?;
        }
        Ok(())
    }

    pub(super) fn require_instantiated(&self, method: Method) -> Checked {
        require!(method.type_args.len() == usize::from(method.generic_count), "{method} lacks its type arguments");
        if method.type_args.is_empty() {
            return Ok(());
        }
        method.type_args.iter().try_for_each(|&arg| self.require_usable(arg))?;
        let details = method.record.details.filter(|_| method.assembly.is_corelib);
        let details = details.map(|id| method.assembly.module.details(id)).transpose()?.unwrap_or_default();
        self.require_arguments(&method, &method.type_args, &details.generics, method.generics())
    }

    /// `params` are the library's declarations of the type parameters, or none.
    fn require_arguments(
        &self,
        user: &dyn Display,
        args: &[Class],
        params: &[GenericParam],
        scope: Generics,
    ) -> Checked {
        for (index, &arg) in args.iter().enumerate().filter(|&(_, &arg)| !is_parameter(arg)) {
            let is_type_of_value = arg.is_reference() || (arg.is_value_type() && !arg.is_void());
            require!(is_type_of_value, "{arg} cannot be a type argument of {user}");
            self.require_well_formed(arg)?;
            let Some(param) = params.get(index) else { continue };
            let has = |flag| param.flags & flag != 0;
            require!(!arg.is_byref_like() || has(ALLOWS_BYREF_LIKE), "{user} cannot take the ref struct {arg}");
            require!(arg.is_reference() || !has(REFERENCE_TYPE), "{user} needs a reference type, not {arg}");
            let is_plain_struct = arg.is_value_type() && arg.nullable_of().is_none();
            require!(is_plain_struct || !has(VALUE_TYPE), "{user} needs a struct, not {arg}");
            for &constraint in &param.constraints {
                let bound = self.world.resolve_type(self.world.corelib(), constraint, scope)?;
                require!(self.is_subtype(arg, bound)?, "{user} needs {bound}, which {arg} is not");
            }
        }
        Ok(())
    }

    /// A call through a variant interface or delegate reaches another instantiation's code unchecked.
    pub(super) fn require_sound_variance(&self, method: Method) -> Checked {
        let is_doubtful = !method.assembly.is_corelib && method.is_virtual() && method.owner.is_variant();
        let Some(owner) = method.owner.definition().filter(|_| is_doubtful) else { return Ok(()) };
        let open = self.world.resolve_signature(method.assembly, method.record.signature, Generics::default(), None)?;
        let respects =
            |class, inward: bool| respects_variance(class, Travel { inward, outward: !inward }, &owner.record.generics);
        let is_sound = open.params.iter().all(|&param| respects(param, true)) && respects(open.result, false);
        require!(is_sound, "{method} uses a type parameter against its declared variance");
        Ok(())
    }
}
