//! The few methods of .NET's own assemblies that cannot run as they are written.

use interp_bytecode::{Body, Instr, Primitive};

use super::{Builder, Value};
use crate::code::Op;
use crate::world::{CORE, Method};
use crate::{Fault, FaultKind};

/// The class, the method, and the hook to call instead.
const HOOKED: [(&str, &str, &str); 2] = [
    // It uses Reflection.Emit without asking whether it may.
    ("System.Dynamic.Utils.DelegateHelpers", "CreateObjectArrayDelegateRefEmit", "PackingDelegate"),
    // It calls a private method of .NET's core library.
    ("System.Runtime.Serialization.SerializationGuard", "ThrowIfDeserializationInProgress", "GuardDeserialization"),
];

/// It goes by private fields, and would write an object as empty if the base library hid them.
const DATA_CONTRACTS: &str = "System.Private.DataContractSerialization";

impl Builder<'_> {
    /// Whether the call is that serializer's of `Type.GetMembers(BindingFlags)`, which gets the hook `MembersToSerialize`.
    pub(super) fn lists_members_to_serialize(&self, callee: Method, args: &[Value]) -> bool {
        let caller = self.method.assembly;
        let lists_members = callee.name == "GetMembers" && callee.owner.is_library("System.Type") && args.len() == 2;
        lists_members && caller.is_framework && caller.name == DATA_CONTRACTS
    }

    /// Gives false, and emits nothing, for a method that keeps its own body.
    pub(super) fn replace_body(&mut self, body: &Body) -> Result<bool, Fault> {
        if !self.method.assembly.is_framework {
            return Ok(false);
        }
        if Self::is_about_vectors(self.method) && self.vector_body()? {
            return Ok(true);
        }
        let hook = self.replacing_hook()?;
        if hook.is_none() && !self.is_placeholder(body) {
            return Ok(false);
        }
        let (params, result) = self.parameters()?;
        let asks_for_support = params.is_empty() && result.class.primitive() == Some(Primitive::Bool);
        match hook {
            Some(hook) => self.call_direct(hook, &params, Some(result))?,
            None if asks_for_support => self.zero(result)?,
            None => self.emit(Op::Fail(FaultKind::PlatformNotSupported.into())),
        }
        self.return_value(result)?;
        Ok(true)
    }

    /// So that a delegate or reflection gets just what a call does.
    fn vector_body(&mut self) -> Result<bool, Fault> {
        let (params, result) = self.parameters()?;
        if !self.vector_member(self.method, &params, result)? {
            *self = Self::new(self.runtime, self.method);
            return Ok(false);
        }
        self.return_value(result)?;
        Ok(true)
    }

    fn replacing_hook(&self) -> Result<Option<Method>, Fault> {
        let (runtime, method) = (self.runtime, self.method);
        let owner = method.owner.definition().map_or("", |owner| owner.name);
        let Some(&(_, _, name)) = HOOKED.iter().find(|&&(class, name, _)| name == method.name && class == owner) else {
            return Ok(None);
        };
        let hook = runtime.required_method(runtime.library_class("Interp.Hooks", &[])?, name)?;
        // Any file can link in an assembly with these names.
        let (ours, theirs) = (runtime.signature(hook)?, runtime.signature(method)?);
        Ok(if ours.params == theirs.params && ours.result == theirs.result { Some(hook) } else { None })
    }

    /// .NET's core library gives each of a processor's instructions a method that only calls itself, for its compiler to
    /// replace. One that becomes no operation means what it does on a processor that lacks the instruction.
    fn is_placeholder(&self, body: &Body) -> bool {
        let [Instr::Call { method, .. }, Instr::Return { .. }] = body.code[..] else { return false };
        self.method.assembly.name == CORE && self.references.method(method).is_ok_and(|(it, _)| it == self.method)
    }
}
