//! Moves a callee's ops into its caller's frame. Both inliners of lowered code, `accessors` and `tidy/splice`, do it so.
//!
//! The callee's parameters become the registers that the caller passes, so it must never write one. Its other registers
//! follow the caller's own.

use std::ops::Range;

use super::operands::{destination, for_each_operand};
use super::{Call, Callee, Code, Op, Reg};

pub(super) struct Transplant<'a> {
    pub call: &'a Call,
    /// The caller's number for the callee's register 0, were that not a parameter.
    pub spare: Reg,
}

/// Whether the callee needs nothing of a frame but registers, and each of its ops can be renamed.
pub(super) fn is_possible(call: &Call, callee: &Code) -> bool {
    let writes_parameter = |op: &Op| op.defs().any(|register| is_parameter(call, register));
    // An unsafe method must be linked, since that is what tells the runtime that memory may be punned.
    callee.native.is_none()
        && !callee.is_unsafe
        && callee.handlers.is_empty()
        && callee.pins.is_empty()
        && callee.ops.iter().all(|op| can_rename(op) && !writes_parameter(op))
}

pub(super) fn is_parameter(call: &Call, register: Reg) -> bool {
    (register as usize) < call.args.len()
}

/// [`Transplant::renamed`] reaches all the registers of these. A return is replaced instead.
fn can_rename(op: &Op) -> bool {
    match op {
        // Any other call has a profile, which belongs to the callee.
        Op::Call(call) => matches!(call.callee, Callee::Direct(_)),
        Op::Return { .. } | Op::Jump { .. } | Op::Branch { .. } | Op::Throw { .. } | Op::Initialize { .. } => true,
        Op::NullCheck { .. } | Op::Store { .. } | Op::StoreElement { .. } | Op::Vector(_) => true,
        _ => destination(&mut op.clone()).is_some(),
    }
}

impl Transplant<'_> {
    fn place(&self, register: Reg) -> Reg {
        self.call.args.get(register as usize).copied().unwrap_or(self.spare + register)
    }

    /// One of the callee's ops, with the caller's registers. Its targets are still the callee's.
    pub fn renamed(&self, mut op: Op) -> Op {
        for_each_operand(&mut op, |register| *register = self.place(*register));
        if let Op::Call(call) = &mut op {
            call.results = self.spare + call.results.start..self.spare + call.results.end;
        } else if let Op::Vector(call) = &mut op {
            call.results = self.spare + call.results.start..self.spare + call.results.end;
        } else if let Some(dst) = destination(&mut op) {
            *dst += self.spare;
        }
        op
    }

    /// What takes the place of the callee's return of `values`.
    pub fn result_moves(&self, values: Range<Reg>) -> impl Iterator<Item = Op> {
        self.call.results.clone().zip(values).map(|(dst, src)| Op::Move { dst, src: self.place(src) })
    }
}
