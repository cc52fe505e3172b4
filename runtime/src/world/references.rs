//! Resolves the fields and methods that code names.
//!
//! A reference is resolved once for its assembly, unless it mentions a type parameter or an awaited stand-in. Any other is
//! resolved once for each method that uses it, for both the verifier and lowering. Instantiations mostly share the search
//! by name, if the named class itself declares the member.

use std::cell::{Cell, RefCell};
use std::hash::Hash;

use hashbrown::HashMap;
use interp_bytecode::{FieldId, FieldRef, FieldRefId, MethodId, MethodRef, MethodRefId, TypeId};
use smallvec::SmallVec;

use super::{Assembly, Class, Definition, Field, Generics, Method, World};
use crate::{Fault, Handle};

/// A method, and the type that constrains the call, if one does.
type Target = (Method, Option<Class>);

pub(super) struct FieldReference {
    record: FieldRef,
    name: &'static str,
    /// The field that it names in any instantiation of this class.
    declaration: Cell<Option<(Definition, FieldId)>>,
    /// The answer, if it is always the same.
    fixed: Cell<Option<Field>>,
}

pub(super) struct MethodReference {
    pub record: MethodRef,
    pub name: &'static str,
    /// The method that it names in any instantiation of this class.
    pub declaration: Cell<Option<(Definition, MethodId)>>,
    fixed: Cell<Option<Target>>,
}

impl World {
    #[inline]
    fn field_reference(&self, assembly: Assembly, id: FieldRefId) -> Result<Handle<FieldReference>, Fault> {
        let known = assembly.field_references.borrow().get(id.0).copied();
        known.map_or_else(|| self.read_field_reference(assembly, id), Ok)
    }

    fn read_field_reference(&self, assembly: Assembly, id: FieldRefId) -> Result<Handle<FieldReference>, Fault> {
        let record = assembly.module.field_ref(id)?;
        let name = assembly.get().module.name(record.name)?;
        let reference =
            self.handles.keep(FieldReference { record, name, declaration: Cell::new(None), fixed: Cell::new(None) });
        assembly.field_references.borrow_mut().insert(id.0, reference);
        Ok(reference)
    }

    #[inline]
    pub(super) fn method_reference(
        &self,
        assembly: Assembly,
        id: MethodRefId,
    ) -> Result<Handle<MethodReference>, Fault> {
        let known = assembly.method_references.borrow().get(id.0).copied();
        known.map_or_else(|| self.read_method_reference(assembly, id), Ok)
    }

    fn read_method_reference(&self, assembly: Assembly, id: MethodRefId) -> Result<Handle<MethodReference>, Fault> {
        let record = assembly.module.method_ref(id)?;
        let name = assembly.get().module.name(record.name)?;
        let (declaration, fixed) = Default::default();
        let reference = self.handles.keep(MethodReference { record, name, declaration, fixed });
        assembly.method_references.borrow_mut().insert(id.0, reference);
        Ok(reference)
    }

    pub fn resolve_field(&self, assembly: Assembly, id: FieldRefId, generics: Generics) -> Result<Field, Fault> {
        let reference = self.field_reference(assembly, id)?;
        if let Some(field) = reference.fixed.get() {
            return Ok(field);
        }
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
            return Ok(field);
        }
        let ty = self.resolve_type(assembly, reference.record.ty, Generics::of_class(class))?;
        // A `List<T>` of the real class may arrive in this field, and must not be used as one of the stand-in.
        if ty.lack().is_none() {
            ty.require_not_awaited()?;
        }
        let field = self.find_field(class, reference.name, |field| field.ty == ty)?;
        if !is_dependent && !ty.is_awaited() {
            reference.fixed.set(Some(field));
        }
        // With one type record, the two types agree whatever the arguments are.
        if let Some(definition) = class.definition()
            && (field.owner, definition.assembly, field.record.ty) == (class, assembly, reference.record.ty)
            && !ty.is_awaited()
            && definition.field_roster()?.named(reference.name).count() == 1
        {
            reference.declaration.set(Some((definition, field.id)));
        }
        Ok(field)
    }

    /// The method that a reference names, and the type that constrains the call, if one does.
    pub fn resolve_method(&self, assembly: Assembly, id: MethodRefId, generics: Generics) -> Result<Target, Fault> {
        let reference = self.method_reference(assembly, id)?;
        if let Some(target) = reference.fixed.get() {
            return Ok(target);
        }
        let mut is_dependent = false;
        let mut resolve = |ty| {
            let (class, depends) = self.resolve_noting_params(assembly, ty, generics)?;
            is_dependent |= depends;
            Ok::<_, Fault>(class)
        };
        let mut method = self.find_referenced(assembly, &reference, resolve(reference.record.owner)?)?;
        if !reference.record.type_args.is_empty() {
            let mut type_args = SmallVec::<[Class; 4]>::new();
            for &arg in &reference.record.type_args {
                type_args.push(resolve(arg)?);
            }
            method = self.instantiate_method(method, &type_args)?;
        }
        let target = (method, reference.record.constraint.map(resolve).transpose()?);
        if !is_dependent && !self.is_provisional() {
            reference.fixed.set(Some(target));
        }
        Ok(target)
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

/// `resolve` may fill `fixed`. Only an answer that it leaves out of there goes in `known`.
#[inline]
fn remembered<K: Hash + Eq, V: Copy>(
    fixed: &Cell<Option<V>>,
    known: &RefCell<HashMap<K, V>>,
    key: K,
    resolve: impl FnOnce() -> Result<V, Fault>,
) -> Result<V, Fault> {
    if let Some(value) = fixed.get().or_else(|| known.borrow().get(&key).copied()) {
        return Ok(value);
    }
    let value = resolve()?;
    if fixed.get().is_none() {
        known.borrow_mut().insert(key, value);
    }
    Ok(value)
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
        let fixed = &world.field_reference(user.assembly, id)?.get().fixed;
        remembered(fixed, &self.fields, id, || world.resolve_field(user.assembly, id, user.generics()))
    }

    /// The method, and the type that constrains the call, if one does.
    pub fn method(&self, id: MethodRefId) -> Result<Target, Fault> {
        let (world, user) = (self.world, self.user);
        let fixed = &world.method_reference(user.assembly, id)?.get().fixed;
        remembered(fixed, &self.methods, id, || world.resolve_method(user.assembly, id, user.generics()))
    }
}
