//! Which method a virtual or interface call reaches on a given class.
//!
//! Answers are worked out by name and signature when first asked for, so a class needs no table built ahead.

use interp_bytecode::MethodId;
use smallvec::{SmallVec, smallvec};

use super::flags::method::{ACCESS_MASK, FINAL, NEW_SLOT, PUBLIC, STATIC, VIRTUAL};
use super::members::named;
use super::roster::Member;
use super::{Category, Class, Definition, Form, Generics, Method, World, cached};
use crate::{Fault, FaultKind};

/// The methods that start a slot which subclasses can override.
fn slot_starters(definition: Definition) -> Result<&'static [MethodId], Fault> {
    let starts_slot = |method: &&Member| method.flags & (VIRTUAL | NEW_SLOT | FINAL | STATIC) == VIRTUAL | NEW_SLOT;
    let find = || {
        let starters = definition.method_roster()?.all().iter().filter(starts_slot);
        Ok::<_, Fault>(starters.map(|method| MethodId(method.id)).collect())
    };
    Ok(cached(&definition.get().slot_starters, find)?)
}

/// Narrows a search among a class's explicit overrides, so that it need not resolve them all.
#[derive(Clone, Copy)]
enum Overridden<'a> {
    Named(&'a str),
    /// Most are of an interface's method instead.
    OfClass,
}

impl World {
    /// The implementation of `method` that `class` has. A struct's own method comes without its unboxing thunk.
    pub fn implementation(&self, class: Class, method: Method) -> Result<Method, Fault> {
        if !method.is_virtual() {
            return Ok(method);
        }
        if let Some(&known) = self.implementations.borrow().get(&(class, method)) {
            return Ok(known);
        }
        let declaration = self.method(method.owner, method.id)?;
        let found = if method.owner.is_interface() {
            self.interface_implementation(class, declaration)?
        } else {
            Some(self.final_override(class, declaration)?)
        };
        let Some(found) = found.filter(|found| !found.is_abstract()) else {
            return Err(FaultKind::EntryPointNotFound.with(format!("{class} does not implement {method}")));
        };
        let found = self.instantiate_method(found, &method.type_args)?;
        crate::verify::require_substitute(self, method, found)?;
        if !self.is_provisional() {
            self.implementations.borrow_mut().insert((class, method), found);
        }
        Ok(found)
    }

    /// The nearest of the class and its bases that declares a finalizer, other than `Object`.
    pub fn finalizer_owner(&self, class: Class) -> Result<Option<Class>, Fault> {
        let find = || {
            for &ancestor in self.ancestors(class)?.iter().skip(1).rev() {
                if named(ancestor)?.method_roster()?.named("Finalize").any(|method| method.flags & VIRTUAL != 0) {
                    return Ok(Some(ancestor));
                }
            }
            Ok::<_, Fault>(None)
        };
        if class.category() == Some(Category::Class) {
            cached(&class.state.finalizer_owner, find).copied()
        } else {
            Ok(None)
        }
    }

    /// Follows a class's virtual method down to `class`.
    fn final_override(&self, class: Class, declaration: Method) -> Result<Method, Fault> {
        let root = self.slot_declaration(declaration)?;
        // An explicit override, such as a covariant return, makes its own slot stand for the overridden one.
        let mut slots: SmallVec<[Method; 2]> = smallvec![root];
        let mut current = root;
        for &subclass in self.ancestors(class)?.iter().skip_while(|&&ancestor| ancestor != root.owner).skip(1) {
            for slot in slots.clone() {
                current = self.override_by_name(subclass, slot)?.unwrap_or(current);
            }
            let overrides_slot = |target| self.slot_declaration(target).is_ok_and(|slot| slots.contains(&slot));
            if let Some(found) = self.explicit_override(subclass, Overridden::OfClass, overrides_slot)? {
                current = found;
                slots.push(self.slot_declaration(found)?);
            }
        }
        Ok(current)
    }

    /// Type arguments can make several of a class's methods look like `slot`, though each fills a slot of its own.
    fn override_by_name(&self, class: Class, slot: Method) -> Result<Option<Method>, Fault> {
        let mut others: SmallVec<[u32; 2]> = SmallVec::new();
        while let Some(found) =
            self.declared_like(class, slot, |it| it.flags & NEW_SLOT == 0 && !others.contains(&it.id))?
        {
            if self.slot_declaration(found)? == slot {
                return Ok(Some(found));
            }
            others.push(found.id.0);
        }
        Ok(None)
    }

    /// The method that introduced the slot which `method` fills.
    pub fn slot_declaration(&self, method: Method) -> Result<Method, Fault> {
        if let Some(&known) = method.slot_declaration.get() {
            return Ok(known);
        }
        let found = self.find_slot_declaration(method)?;
        Ok(if self.is_provisional() { found } else { *method.slot_declaration.get_or_init(|| found) })
    }

    fn find_slot_declaration(&self, mut method: Method) -> Result<Method, Fault> {
        let ancestors = self.ancestors(method.owner)?;
        for depth in (0..ancestors.len() - 1).rev() {
            if method.has_flag(NEW_SLOT) || !method.is_virtual() {
                break;
            }
            // What a method overrides was settled before its class had type arguments.
            let open = self.counterpart(self.with_open_parameters(method.owner)?, method)?;
            if let Some(found) = self.declared_like(self.ancestors(open.owner)?[depth], open, |_| true)? {
                method = self.method(ancestors[depth], found.id)?;
            }
        }
        Ok(method)
    }

    fn with_open_parameters(&self, class: Class) -> Result<Class, Fault> {
        let count = class.type_args().len() as u16;
        if count == 0 {
            return Ok(class);
        }
        let parameters: Result<Vec<_>, _> = (0..count).map(|index| self.class(Form::ClassParam(index))).collect();
        self.instantiate(named(class)?, &parameters?)
    }

    /// The virtual method of `class` itself with the name and signature of `model`. Where type arguments make
    /// several alike, it is the last.
    fn declared_like(
        &self,
        class: Class,
        model: Method,
        accepts: impl Fn(Member) -> bool,
    ) -> Result<Option<Method>, Fault> {
        let Some(definition) = class.definition() else { return Ok(None) };
        let wanted = (model.assembly, model.record.signature, Generics::of_class(model.owner));
        let namesakes = definition.method_roster()?.named(model.name).rev();
        let candidates = namesakes.filter(|&it| it.flags & VIRTUAL != 0 && accepts(it)).map(|it| MethodId(it.id));
        let found = self.matching_method(wanted, candidates, definition.assembly, Generics::of_class(class))?;
        found.map(|id| self.method(class, id)).transpose()
    }

    /// The method that `class` names as its override of one that `accepts`.
    fn explicit_override(
        &self,
        class: Class,
        overridden: Overridden,
        accepts: impl Fn(Method) -> bool,
    ) -> Result<Option<Method>, Fault> {
        let Some(definition) = class.definition() else { return Ok(None) };
        let (assembly, generics) = (definition.assembly, Generics::of_class(class));
        if definition.record.overrides.is_empty() {
            return Ok(None);
        }
        let indices: SmallVec<[u32; 4]> = match overridden {
            Overridden::Named(name) => definition.override_roster()?.named(name).map(|entry| entry.id).collect(),
            Overridden::OfClass => self.class_overrides(definition).into(),
        };
        for entry in indices.into_iter().map(|index| &definition.record.overrides[index as usize]) {
            let reference = self.overridden_reference(assembly, entry.declaration)?;
            // An override of something that the base library lacks can never be called.
            let Ok(owner) = self.resolve_type(assembly, reference.record.owner, generics) else { continue };
            let Some(target) = self.find_referenced(assembly, &reference, owner).ok().filter(|&m| accepts(m)) else {
                continue;
            };
            let found = self.resolve_method(assembly, entry.implementation, generics)?.0;
            self.check_override(class, target, found)?;
            return Ok(Some(found));
        }
        Ok(None)
    }

    fn class_overrides(&self, definition: Definition) -> &'static [u32] {
        let is_of_interface = |declaration| {
            let owner = self.overridden_reference(definition.assembly, declaration)?.record.owner;
            let owner = self.resolve_type(definition.assembly, owner, Generics::default())?;
            Ok::<_, Fault>(owner.is_interface() && owner.lack().is_none())
        };
        definition.get().class_overrides.get_or_init(|| {
            let entries = (0..).zip(&definition.record.overrides);
            entries
                .filter(|(_, entry)| is_of_interface(entry.declaration) != Ok(true))
                .map(|(index, _)| index)
                .collect()
        })
    }

    /// Calls through `target` reach `found` unchecked, so their signatures must agree.
    fn check_override(&self, class: Class, target: Method, found: Method) -> Result<(), Fault> {
        let (wanted, actual) = (self.signature(target)?, self.signature(found)?);
        let this = usize::from(!target.is_static());
        let returns_subtype = actual.result.is_reference() && self.is_assignable(actual.result, wanted.result);
        let agrees = found.owner == class
            && !matches!(found.name, ".ctor" | ".cctor")
            && (found.is_static(), found.generic_count) == (target.is_static(), target.generic_count)
            && wanted.params[this..] == actual.params[this..]
            && (wanted.result == actual.result || returns_subtype || actual.result.is_open);
        if agrees { Ok(()) } else { Err(FaultKind::TypeLoad.with(format!("{found} cannot override {target}"))) }
    }

    fn interface_implementation(&self, class: Class, declaration: Method) -> Result<Option<Method>, Fault> {
        let interface = declaration.owner;
        let class = match self.array_view(class, interface) {
            Some(element) => self.class(Form::Array(element))?,
            None => class,
        };
        // Each class offers the exact interface first. Those that convert to it follow as they were first listed.
        let ancestors = self.ancestors(class)?;
        let candidates =
            self.variants(declaration, ancestors.iter().flat_map(|&it| self.declared_interfaces(it)).copied())?;
        for depth in (0..ancestors.len()).rev() {
            for &candidate in &candidates {
                if let Some(found) = self.mapped_by(&ancestors[..=depth], candidate)? {
                    return Ok(Some(if found.is_static() { found } else { self.final_override(class, found)? }));
                }
            }
        }
        self.check_inherited_implementation(class, declaration.name)?;
        for candidate in self.variants(declaration, self.newest_interfaces_first(ancestors))? {
            if class == candidate.owner || self.interfaces(class).any(|other| other == candidate.owner) {
                return self.default_implementation(class, candidate).map(Some);
            }
        }
        Ok(None)
    }

    /// Each interface counts for the class that first lists it.
    fn newest_interfaces_first(&self, ancestors: &[Class]) -> impl Iterator<Item = Class> {
        (0..ancestors.len()).rev().flat_map(move |depth| {
            let listed = self.declared_interfaces(ancestors[depth]).iter().copied();
            listed.filter(move |&interface| !self.any_lists(&ancestors[..depth], interface))
        })
    }

    fn any_lists(&self, classes: &[Class], interface: Class) -> bool {
        classes.iter().any(|&class| self.declared_interfaces(class).contains(&interface))
    }

    /// An interface's method, then the same method of each of `interfaces` that converts to that one by variance.
    fn variants(
        &self,
        declaration: Method,
        interfaces: impl Iterator<Item = Class>,
    ) -> Result<SmallVec<[Method; 2]>, Fault> {
        let mut variants = smallvec![declaration];
        if !declaration.owner.is_variant() {
            return Ok(variants);
        }
        for variant in
            interfaces.filter(|&other| other != declaration.owner && self.varies_to(other, declaration.owner))
        {
            variants.push(self.method(variant, declaration.id)?);
        }
        Ok(variants)
    }

    /// The method to which the last class of `chain` maps an interface method, if it does so itself.
    fn mapped_by(&self, chain: &[Class], declaration: Method) -> Result<Option<Method>, Fault> {
        let Some((&class, bases)) = chain.split_last() else { return Ok(None) };
        if let Some(found) =
            self.explicit_override(class, Overridden::Named(declaration.name), |target| target == declaration)?
        {
            return Ok(Some(found));
        }
        if declaration.is_static() || class.is_interface() || !self.any_lists(&[class], declaration.owner) {
            return Ok(None);
        }
        // Inherited public methods count only if no base class has a mapping of its own.
        let bases = if self.any_lists(bases, declaration.owner) { &[] } else { bases };
        for &owner in [class].iter().chain(bases.iter().rev()) {
            if let Some(found) = self.declared_like(owner, declaration, |it| it.flags & ACCESS_MASK == PUBLIC)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The most specific implementation that the interfaces of `class` give.
    fn default_implementation(&self, class: Class, declaration: Method) -> Result<Method, Fault> {
        let mut offers = vec![declaration];
        for interface in self.interfaces(class).chain(class.is_interface().then_some(class)) {
            let offer =
                self.explicit_override(interface, Overridden::Named(declaration.name), |target| target == declaration)?;
            offers.extend(offer.filter(|offer| !offers.contains(offer)));
        }
        let is_refined =
            |offer: &Method| offers.iter().any(|o| self.declared_interfaces(o.owner).contains(&offer.owner));
        let mut best = offers.iter().copied().filter(|offer| !is_refined(offer));
        match (best.next(), best.next()) {
            (Some(only), None) => Ok(only),
            _ => Err(FaultKind::AmbiguousImplementation
                .with(format!("{class} has no most specific implementation of {declaration}"))),
        }
    }

    /// The index of a class's virtual method in class tables. Interface and generic methods have none.
    pub fn slot(&self, method: Method) -> Result<Option<u32>, Fault> {
        if method.owner.is_interface() || method.generic_count > 0 {
            return Ok(None);
        }
        let root = self.slot_declaration(method)?;
        let find = || {
            let inherited = self.base(root.owner)?.map_or(Ok(0), |base| self.slot_count(base))?;
            let index = slot_starters(named(root.owner)?)?.binary_search(&root.id).ok();
            Ok(index.map(|index| inherited + index as u32))
        };
        cached(&root.slot, find).copied()
    }

    pub fn slot_count(&self, class: Class) -> Result<u32, Fault> {
        let count = cached(&class.slot_count, || {
            let inherited = self.base(class)?.map_or(Ok(0), |base| self.slot_count(base))?;
            let Some(definition) = class.definition() else { return Ok(inherited) };
            if class.is_interface() {
                return Ok(inherited);
            }
            Ok::<_, Fault>(inherited + slot_starters(definition)?.len() as u32)
        });
        count.copied()
    }
}
