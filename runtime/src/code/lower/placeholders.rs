//! .NET's core library gives each of a processor's instructions a method that only calls itself, for its own compiler
//! to replace. A borrowed one means here what it does on a processor that lacks the instruction.

use interp_bytecode::{Body, Instr, Primitive};

use super::Builder;
use crate::code::Op;
use crate::world::CORE;
use crate::{Fault, FaultKind};

impl Builder<'_> {
    pub(super) fn is_placeholder(&self, body: &Body) -> bool {
        let assembly = self.method.assembly;
        let [Instr::Call { method, .. }, Instr::Return { .. }] = body.code[..] else { return false };
        assembly.is_framework
            && assembly.name == CORE
            && self.references.method(method).is_ok_and(|(callee, _)| callee == self.method)
    }

    pub(super) fn placeholder(&mut self) -> Result<(), Fault> {
        let (params, result) = self.parameters()?;
        let asks_for_support = params.is_empty() && result.class.primitive() == Some(Primitive::Bool);
        if asks_for_support {
            self.zero(result)?;
        } else {
            self.emit(Op::Fail(FaultKind::PlatformNotSupported.into()));
        }
        self.emit(Op::Return { values: result.registers() });
        Ok(())
    }
}
