//! Tells a constructor's work on its own object from the writes that keep a field from being
//! [fixed](crate::fixed_fields).

use interp_bytecode::{Body, HandlerKind, Instr, Reg};

use super::Builder;
use crate::world::{Field, Method};
use crate::{Cause, Fault};

const THIS: Reg = Reg(0);

/// For each register, whether it only ever holds the object under construction. Empty if none does.
pub(super) fn new_object_registers(method: Method, body: &Body) -> Vec<bool> {
    if !method.is_object_constructor() || !method.owner.may_have_fixed_fields() {
        return Vec::new();
    }
    // A filter runs while younger frames wait, and a `finally` that throws can let those go on.
    if body.handlers.iter().any(|handler| matches!(handler.kind, HandlerKind::Filter(_))) {
        return Vec::new();
    }
    let (mut is_copy, mut holds_other) = (vec![false; body.registers.len()], vec![false; body.registers.len()]);
    is_copy[THIS.0 as usize] = true;
    body.handlers.iter().for_each(|handler| holds_other[handler.exception.0 as usize] = true);
    for instr in &body.code {
        let Some(dst) = instr.def() else { continue };
        let marks = if matches!(instr, Instr::Move { src: THIS, .. }) { &mut is_copy } else { &mut holds_other };
        marks[dst.0 as usize] = true;
    }
    if holds_other[THIS.0 as usize] {
        return Vec::new();
    }
    is_copy.iter().zip(holds_other).map(|(&is_copy, holds_other)| is_copy && !holds_other).collect()
}

impl Builder<'_> {
    fn is_new_object(&self, register: Reg) -> Result<bool, Fault> {
        if self.new_object_registers.get(register.0 as usize) != Some(&true) {
            return Ok(false);
        }
        // Another parameter starts with its argument.
        Ok(register == THIS || register.0 as usize >= self.runtime.signature(self.method)?.params.len())
    }

    pub(super) fn note_field_store(&self, owner: Reg, field: Field) -> Result<(), Fault> {
        if !self.is_new_object(owner)? {
            self.runtime.assumptions.note_write(field, Cause::Store);
        }
        Ok(())
    }

    /// The verifier lets a constructor call another on any object of its class.
    pub(super) fn note_call(&self, callee: Method, args: &[Reg]) -> Result<(), Fault> {
        if callee.is_object_constructor() && callee.owner.may_have_fixed_fields() && !self.is_new_object(args[0])? {
            self.runtime.assumptions.note_construction_again(callee.owner)?;
        }
        Ok(())
    }
}
