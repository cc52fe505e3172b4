//! Resolves the fields and methods that code names.
//!
//! A reference is resolved once for its assembly, unless it mentions a type parameter or an awaited stand-in. Any other is
//! resolved once for each method that uses it, for both the verifier and lowering. Instantiations mostly share the search
//! by name, if the named class itself declares the member.

use std::cell::{Cell, RefCell};
use std::hash::Hash;

use hashbrown::HashMap;
use interp_bytecode::{FieldId, FieldRef, FieldRefId, IdMap, MethodRef, MethodRefId, TypeId};
use smallvec::SmallVec;

use super::{Assembly, Class, Definition, Field, Generics, Method, World};
use crate::{Fault, Handle};

/// Few methods have more references that depend on their type arguments.
const USUAL_DEPENDENTS: usize = 14;

/// A method, and the type that constrains the call, if one does.
type Target = (Method, Option<Class>);

/// What an assembly remembers of one of its references.
pub(super) enum KnownMember<Member, Reference: 'static> {
    /// The answer is always the same.
    Fixed(Member),
    Dependent(Handle<Reference>),
}

pub(super) struct FieldReference {
    record: FieldRef,
    name: &'static str,
    /// The field that it names in any instantiation of this class.
    declaration: Cell<Option<(Definition, FieldId)>>,
}

pub(super) struct MethodReference {
    pub record: MethodRef,
    pub name: &'static str,
    /// What it named in one instantiation of the declaring class. It names the counterpart in any other.
    pub declaration: Cell<Option<Method>>,
}

impl FieldReference {
    fn read(assembly: Assembly, id: FieldRefId) -> Result<Self, Fault> {
        let record = assembly.module.field_ref(id)?;
        Ok(Self { name: assembly.get().module.name(record.name)?, record, declaration: Cell::new(None) })
    }
}

impl MethodReference {
    fn read(assembly: Assembly, id: MethodRefId) -> Result<Self, Fault> {
        let record = assembly.module.method_ref(id)?;
        Ok(Self { name: assembly.get().module.name(record.name)?, record, declaration: Cell::new(None) })
    }
}

impl World {
    /// For a search among overrides, which goes by the reference's parts.
    pub(super) fn overridden_reference(
        &self,
        assembly: Assembly,
        id: MethodRefId,
    ) -> Result<Handle<MethodReference>, Fault> {
        if let Some(&reference) = assembly.overridden.borrow().get(id.0) {
            return Ok(reference);
        }
        let reference = self.arena.keep(MethodReference::read(assembly, id)?);
        assembly.overridden.borrow_mut().insert(id.0, reference);
        Ok(reference)
    }

    /// `resolve` also tells whether its answer is always the same.
    #[inline]
    fn resolve_member<Member: Copy, Reference>(
        &self,
        known: &RefCell<IdMap<KnownMember<Member, Reference>>>,
        id: u32,
        read: impl FnOnce() -> Result<Reference, Fault>,
        resolve: impl FnOnce(&Reference) -> Result<(Member, bool), Fault>,
    ) -> Result<Member, Fault> {
        let dependent = match known.borrow().get(id) {
            Some(&KnownMember::Fixed(member)) => return Ok(member),
            Some(&KnownMember::Dependent(reference)) => Some(reference),
            None => None,
        };
        let mut first_read = None;
        let reference = match dependent {
            Some(reference) => reference.get(),
            None => first_read.insert(read()?),
        };
        let (member, is_fixed) = resolve(reference)?;
        if is_fixed {
            known.borrow_mut().insert(id, KnownMember::Fixed(member));
        } else if let Some(reference) = first_read {
            known.borrow_mut().insert(id, KnownMember::Dependent(self.arena.keep(reference)));
        }
        Ok(member)
    }

    pub fn resolve_field(&self, assembly: Assembly, id: FieldRefId, generics: Generics) -> Result<Field, Fault> {
        let resolve = |reference: &_| self.named_field(assembly, reference, generics);
        self.resolve_member(&assembly.field_references, id.0, || FieldReference::read(assembly, id), resolve)
    }

    /// Also tells whether the answer is always the same.
    fn named_field(
        &self,
        assembly: Assembly,
        reference: &FieldReference,
        generics: Generics,
    ) -> Result<(Field, bool), Fault> {
        let (class, is_dependent) = self.resolve_noting_params(assembly, reference.record.owner, generics)?;
        class.require_present()?;
        if let Some((definition, id)) = reference.declaration.get()
            && class.definition() == Some(definition)
            && class.stand_in_within.is_none()
            && !class.is_open
        {
            self.ancestors(class)?;
            let field = self.field(class, id)?;
            if !field.is_static() {
                self.field_layout(class)?;
            }
            return Ok((field, false));
        }
        let ty = self.resolve_type(assembly, reference.record.ty, Generics::of_class(class))?;
        // A `List<T>` of the real class may arrive in this field, and must not be used as one of the stand-in.
        if ty.lack().is_none() {
            ty.require_not_awaited()?;
        }
        let field = self.find_field(class, reference.name, |field| field.ty == ty)?;
        if !is_dependent && !ty.is_awaited() {
            return Ok((field, true));
        }
        // With one type record, the two types agree whatever the arguments are.
        if let Some(definition) = class.definition()
            && (field.owner, definition.assembly, field.record.ty) == (class, assembly, reference.record.ty)
            && !ty.is_awaited()
            && definition.field_roster()?.named(reference.name).count() == 1
        {
            reference.declaration.set(Some((definition, field.id)));
        }
        Ok((field, false))
    }

    /// The method that a reference names, and the type that constrains the call, if one does.
    pub fn resolve_method(&self, assembly: Assembly, id: MethodRefId, generics: Generics) -> Result<Target, Fault> {
        let mut constraint = None;
        let resolve = |reference: &_| {
            let (target, is_fixed) = self.named_method(assembly, reference, generics)?;
            constraint = target.1;
            Ok((target.0, is_fixed))
        };
        let method =
            self.resolve_member(&assembly.method_references, id.0, || MethodReference::read(assembly, id), resolve)?;
        Ok((method, constraint))
    }

    /// Also tells whether the answer is always this method alone. A constraint is rare, and not worth room in every entry.
    fn named_method(
        &self,
        assembly: Assembly,
        reference: &MethodReference,
        generics: Generics,
    ) -> Result<(Target, bool), Fault> {
        let mut is_dependent = false;
        let mut resolve = |ty| {
            let (class, depends) = self.resolve_noting_params(assembly, ty, generics)?;
            is_dependent |= depends;
            Ok::<_, Fault>(class)
        };
        let mut method = self.find_referenced(assembly, reference, resolve(reference.record.owner)?)?;
        if !reference.record.type_args.is_empty() {
            let mut type_args = SmallVec::<[Class; 4]>::new();
            for &arg in &reference.record.type_args {
                type_args.push(resolve(arg)?);
            }
            method = self.instantiate_method(method, &type_args)?;
        }
        let constraint = reference.record.constraint.map(resolve).transpose()?;
        Ok(((method, constraint), !is_dependent && constraint.is_none() && !self.is_provisional()))
    }
}

/// What one method's body names.
pub struct References<'a> {
    pub world: &'a World,
    /// Whose module and type arguments give the references their meaning.
    pub user: Method,
    fields: RefCell<HashMap<FieldRefId, Field>>,
    methods: RefCell<HashMap<MethodRefId, Target>>,
}

/// Only an answer that the assembly does not keep goes in `known`.
#[inline]
fn remembered<K: Hash + Eq, V: Copy>(
    fixed: impl Fn() -> Option<V>,
    known: &RefCell<HashMap<K, V>>,
    key: K,
    resolve: impl FnOnce() -> Result<V, Fault>,
) -> Result<V, Fault> {
    if let Some(value) = fixed().or_else(|| known.borrow().get(&key).copied()) {
        return Ok(value);
    }
    let value = resolve()?;
    if fixed().is_none() {
        let mut known = known.borrow_mut();
        // Growing from nothing would take several steps.
        if known.is_empty() {
            known.reserve(USUAL_DEPENDENTS);
        }
        known.insert(key, value);
    }
    Ok(value)
}

impl<Member: Copy, Reference> KnownMember<Member, Reference> {
    fn fixed(&self) -> Option<Member> {
        if let Self::Fixed(member) = *self { Some(member) } else { None }
    }
}

impl<'a> References<'a> {
    pub fn new(world: &'a World, user: Method) -> Self {
        Self { world, user, fields: RefCell::default(), methods: RefCell::default() }
    }

    pub fn class(&self, id: TypeId) -> Result<Class, Fault> {
        self.world.resolve_type(self.user.assembly, id, self.user.generics())
    }

    pub fn field(&self, id: FieldRefId) -> Result<Field, Fault> {
        let (world, user) = (self.world, self.user);
        let fixed = || user.assembly.field_references.borrow().get(id.0)?.fixed();
        remembered(fixed, &self.fields, id, || world.resolve_field(user.assembly, id, user.generics()))
    }

    /// The method, and the type that constrains the call, if one does.
    pub fn method(&self, id: MethodRefId) -> Result<Target, Fault> {
        let (world, user) = (self.world, self.user);
        let fixed = || Some((user.assembly.method_references.borrow().get(id.0)?.fixed()?, None));
        remembered(fixed, &self.methods, id, || world.resolve_method(user.assembly, id, user.generics()))
    }
}
