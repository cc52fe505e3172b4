//! The handles of types and members, and typed references.

use interp_bytecode::{Def, Instr, MethodRef, MethodRefId, Signature, TypeId};

use super::Lowerer;
use crate::error::Result;
use crate::import::{Callee, Field, TYPES};

const TYPE_HANDLE: &str = "System.RuntimeTypeHandle";
const TYPED_REFERENCE: &str = "System.TypedReference";

impl Lowerer<'_, '_, '_> {
    /// A `RuntimeTypeHandle` is `typeof(T).TypeHandle`.
    pub(super) fn type_handle(&mut self, ty: TypeId) -> Result<()> {
        let (owner, result) = (self.importer.system_type("System.Type")?, self.importer.system_type(TYPE_HANDLE)?);
        let method = self.library_method(owner, "get_TypeHandle", None, result);
        let object = self.scratch(TYPES.object);
        self.emit(Instr::TypeOf { dst: Def(object), ty });
        self.produce(result, |dst| Instr::CallVirtual { dst: Some(dst), method, args: Box::new([object]) });
        Ok(())
    }

    pub(super) fn field_handle(&mut self, field: Field) -> Result<()> {
        let handle = self.importer.system_type("System.RuntimeFieldHandle")?;
        self.produce(handle, |dst| Instr::FieldOf { dst, field: field.id });
        Ok(())
    }

    pub(super) fn method_handle(&mut self, callee: &Callee) -> Result<()> {
        let handle = self.importer.system_type("System.RuntimeMethodHandle")?;
        let method = self.importer.method_id(callee, None);
        self.produce(handle, |dst| Instr::MethodOf { dst, method });
        Ok(())
    }

    pub(super) fn make_typed(&mut self, ty: TypeId) -> Result<()> {
        let (typed, byref) = (self.importer.system_type(TYPED_REFERENCE)?, self.importer.byref(ty));
        self.pop_as(byref).map(|address| self.produce(typed, |dst| Instr::TypedNew { dst, address, ty }))
    }

    pub(super) fn typed_address(&mut self, ty: TypeId) -> Result<()> {
        let (typed, byref) = (self.importer.system_type(TYPED_REFERENCE)?, self.importer.byref(ty));
        self.pop_as(typed).map(|src| self.produce(byref, |dst| Instr::TypedAddr { dst, src, ty }))
    }

    /// `refanytype` is `TypedReference.TargetTypeToken`.
    pub(super) fn typed_type(&mut self) -> Result<()> {
        let (typed, result) = (self.importer.system_type(TYPED_REFERENCE)?, self.importer.system_type(TYPE_HANDLE)?);
        let method = self.library_method(typed, "TargetTypeToken", Some(typed), result);
        let args = Box::new([self.pop_as(typed)?]);
        self.produce(result, |dst| Instr::Call { dst: Some(dst), method, args });
        Ok(())
    }

    /// A method that takes one value: `param` if it is static, and otherwise `this`.
    fn library_method(&mut self, owner: TypeId, name: &str, param: Option<TypeId>, result: TypeId) -> MethodRefId {
        let (name, builder) = (self.importer.names.shared(name), &mut self.importer.builder);
        let (has_this, params) = (param.is_none(), param.into_iter().collect());
        let signature =
            builder.signature(Signature { has_this, generic_count: 0, params, result, modifiers: Vec::new() });
        builder.method_ref(MethodRef { owner, name, signature, type_args: Vec::new(), constraint: None })
    }
}
