//! Makes the local of a `fixed` statement last until the statement ends.
//!
//! Whatever a stack refers to stays in place, so a pinned local needs only to be live. Nothing in CIL reads it,
//! though, and the pointer itself may be stored elsewhere, so it is passed to `GC.KeepAlive` as it is let go.

use interp_bytecode::{Instr, MethodRef, Signature};

use super::Lowerer;
use crate::error::Result;
use crate::il::{IlOp, Var};
use crate::import::{Kind, TYPES};

impl Lowerer<'_, '_, '_> {
    /// Uses each pinned local that `op` overwrites or leaves behind.
    pub(super) fn hold_pins_until(&mut self, op: &IlOp) -> Result<()> {
        let pins = &self.method.pins;
        match *op {
            IlOp::SetVar(var) if pins.binary_search_by_key(&var.0, |pin| pin.0).is_ok() => self.keep_alive(var),
            IlOp::Return | IlOp::Throw => {
                self.importer.allowance().spend(pins.len())?;
                pins.iter().try_for_each(|&pin| self.keep_alive(pin))
            }
            _ => Ok(()),
        }
    }

    fn keep_alive(&mut self, pin: Var) -> Result<()> {
        self.get_var(pin);
        let mut held = self.pop()?;
        if self.kind(held.ty) == Kind::ByRef {
            held = self.reinterpreted(held, TYPES.object);
        }
        let args = Box::new([self.materialize(held)]);
        let owner = self.importer.system_type("System.GC")?;
        let (params, result) = (vec![TYPES.object], TYPES.void);
        let (name, builder) = (self.importer.names.shared("KeepAlive"), &mut self.importer.builder);
        let signature =
            builder.signature(Signature { has_this: false, generic_count: 0, params, result, modifiers: Vec::new() });
        let method = builder.method_ref(MethodRef { owner, name, signature, type_args: Vec::new(), constraint: None });
        self.emit(Instr::Call { dst: None, method, args });
        Ok(())
    }
}
