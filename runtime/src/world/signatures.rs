//! Chooses among a class's methods by signature.
//!
//! Modifiers must agree within a module. Between two, they only choose among overloads that are otherwise alike: files
//! of the first format have none, and the base library's need not be .NET's.

use std::cell::OnceCell;

use interp_bytecode::{FormatError, MethodId, Modifier, Module, Signature, SignatureId, Type};

use super::{Assembly, Generics, World, cached};
use crate::Fault;

impl World {
    /// The first of `candidates`, which are methods of `home`, that has the wanted signature.
    pub(super) fn matching_method(
        &self,
        (user, wanted_id, user_generics): (Assembly, SignatureId, Generics),
        candidates: impl Iterator<Item = MethodId>,
        home: Assembly,
        generics: Generics,
    ) -> Result<Option<MethodId>, Fault> {
        let (mut nearest, wanted) = (None, OnceCell::new());
        for id in candidates {
            let record = home.module.method(id)?;
            if user == home && wanted_id == record.signature && user_generics.class == generics.class {
                return Ok(Some(id));
            }
            let wanted = cached(&wanted, || user.module.signature(wanted_id))?;
            let actual = home.module.signature(record.signature)?;
            if !self.types_match((user, wanted, user_generics), (home, &actual, generics)) {
                continue;
            }
            if modifiers(&user.module, wanted)? == modifiers(&home.module, &actual)? {
                return Ok(Some(id));
            }
            if user != home {
                nearest.get_or_insert(id);
            }
        }
        Ok(nearest)
    }

    /// A type that cannot be loaded matches nothing.
    fn types_match(
        &self,
        (a_home, a, a_generics): (Assembly, &Signature, Generics),
        (b_home, b, b_generics): (Assembly, &Signature, Generics),
    ) -> bool {
        let same = |(&a, &b)| {
            let a = self.resolve_type(a_home, a, a_generics);
            a.is_ok() && a == self.resolve_type(b_home, b, b_generics)
        };
        (a.has_this, a.generic_count, a.params.len()) == (b.has_this, b.generic_count, b.params.len())
            && a.params.iter().zip(&b.params).chain([(&a.result, &b.result)]).all(same)
    }
}

/// A modifier goes by its class's name, so that nothing is loaded for it.
#[derive(PartialEq)]
struct NamedModifier<'a> {
    is_required: bool,
    class: &'a str,
    place: (u16, u16),
}

fn modifiers<'a>(module: &'a Module, signature: &Signature) -> Result<Vec<NamedModifier<'a>>, FormatError> {
    let named = |&Modifier { is_required, class, position, part }: &Modifier| {
        let class = match module.ty(class)? {
            Type::Primitive(primitive) => primitive.class_name(),
            Type::Class(id) => module.name(module.class(id)?.name)?,
            Type::Extern { name, .. } => module.name(name)?,
            _ => "",
        };
        Ok(NamedModifier { is_required, class, place: (position, part) })
    };
    signature.modifiers.iter().map(named).collect()
}
