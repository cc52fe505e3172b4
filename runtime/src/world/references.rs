//! What one method's body names, resolved once for both the verifier and lowering.

use std::cell::RefCell;
use std::hash::Hash;

use hashbrown::HashMap;
use interp_bytecode::{FieldRefId, MethodRefId, TypeId};

use super::{Class, Field, Method, World};
use crate::Fault;

pub struct References<'a> {
    pub world: &'a World,
    /// Whose module and type arguments give the references their meaning.
    pub user: Method,
    fields: RefCell<HashMap<FieldRefId, Field>>,
    methods: RefCell<HashMap<MethodRefId, (Method, Option<Class>)>>,
}

fn remembered<K: Hash + Eq, V: Copy>(
    known: &RefCell<HashMap<K, V>>,
    key: K,
    resolve: impl FnOnce() -> Result<V, Fault>,
) -> Result<V, Fault> {
    if let Some(&value) = known.borrow().get(&key) {
        return Ok(value);
    }
    let value = resolve()?;
    known.borrow_mut().insert(key, value);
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
        remembered(&self.fields, id, || self.world.resolve_field(self.user.assembly, id, self.user.generics()))
    }

    /// The method, and the type that constrains the call, if one does.
    pub fn method(&self, id: MethodRefId) -> Result<(Method, Option<Class>), Fault> {
        remembered(&self.methods, id, || self.world.resolve_method(self.user.assembly, id, self.user.generics()))
    }
}
