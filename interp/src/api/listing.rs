//! Finds a script's classes by what they are, and not by name.

use interp_bytecode::{AttributeTarget, ClassId};
use interp_runtime::natives::is_exposed_definition;
use interp_runtime::world::{self, Generics};
use interp_runtime::{Fault, Runtime};

use super::state::lookup_error;
use crate::{Assembly, Class, Error};

/// Listing. Generic types and those that the compiler made are left out. The order is that of the file.
impl Assembly {
    /// Its classes, structs, interfaces, enums and delegate types, with the nested and the private ones.
    pub fn classes(&self) -> Result<Vec<Class>, Error> {
        self.classes_where(|_, _| Ok(true))
    }

    /// Those that derive from a class or implement an interface, directly or not. Some may be [abstract](Class::is_abstract).
    pub fn subtypes_of(&self, base: &Class) -> Result<Vec<Class>, Error> {
        let base = base.within(&self.owner.vm()?)?;
        self.classes_where(|runtime, class| Ok(class != base && runtime.is_assignable(class, base)))
    }

    /// Those that are themselves marked with an attribute of that class, or of one that derives from it.
    pub fn classes_with_attribute(&self, attribute: &Class) -> Result<Vec<Class>, Error> {
        let attribute = attribute.within(&self.owner.vm()?)?;
        self.classes_where(|runtime, class| is_marked(runtime, class, attribute))
    }

    fn classes_where(
        &self,
        accepts: impl Fn(&Runtime, world::Class) -> Result<bool, Fault>,
    ) -> Result<Vec<Class>, Error> {
        let vm = self.owner.vm()?;
        let list = |runtime: &Runtime| {
            let mut classes = Vec::new();
            for id in (0..self.assembly.module.class_count()).map(ClassId) {
                let definition = runtime.definition(self.assembly, id)?;
                let is_named = !definition.name.contains('<') && definition.record.generics.is_empty();
                if !is_named || !is_exposed_definition(definition) {
                    continue;
                }
                let class = runtime.instantiate(definition, &[])?;
                if accepts(runtime, class)? {
                    classes.push(Class::new(&vm, class));
                }
            }
            Ok(classes)
        };
        vm.state.exclusively(|runtime| list(runtime).map_err(lookup_error))
    }
}

/// An attribute whose own class is missing counts as absent.
fn is_marked(runtime: &Runtime, class: world::Class, wanted: world::Class) -> Result<bool, Fault> {
    let Some((assembly, id)) = class.definition().and_then(|it| Some((it.assembly, it.record.details?))) else {
        return Ok(false);
    };
    Ok(assembly.module.details(id)?.attributes.iter().any(|attribute| {
        let constructor = runtime.resolve_method(assembly, attribute.constructor, Generics::default());
        attribute.target == AttributeTarget::Whole
            && constructor.is_ok_and(|(constructor, _)| runtime.is_assignable(constructor.owner, wanted))
    }))
}

impl Class {
    /// Whether it is an interface, or an abstract or static class, and so has no instances of its own.
    pub fn is_abstract(&self) -> Result<bool, Error> {
        self.owner.vm()?.state.exclusively(|_| Ok(self.class.is_abstract()))
    }

    /// Whether its instances are also of that class or interface.
    pub fn is_assignable_to(&self, other: &Self) -> Result<bool, Error> {
        let vm = self.owner.vm()?;
        vm.state.exclusively(|runtime| Ok(runtime.is_assignable(self.class, other.within(&vm)?)))
    }

    /// Whether it is itself marked with an attribute of that class, or of one that derives from it.
    pub fn has_attribute(&self, attribute: &Self) -> Result<bool, Error> {
        let vm = self.owner.vm()?;
        vm.state.exclusively(|runtime| is_marked(runtime, self.class, attribute.within(&vm)?).map_err(lookup_error))
    }
}
