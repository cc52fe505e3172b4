//! Decides which calls give up their caller's frame. A `tail` that cannot be honoured leaves an ordinary call.

use interp_bytecode::{Body, Def, Instr};

use super::Builder;
use crate::code::Op;
use crate::verify::Verdict;

impl Builder<'_> {
    /// Whether the instruction is a call that asks to, and after which nothing needs the frame.
    pub(super) fn may_leave_frame(&self, body: &Body, verdict: &Verdict, index: u32) -> bool {
        let around = (index as usize).checked_sub(1).and_then(|before| body.code.get(before..before + 3));
        let Some(&[Instr::Tail {}, ref call, Instr::Return { value }]) = around else { return false };
        let (Instr::Call { dst, .. } | Instr::CallVirtual { dst, .. } | Instr::CallIndirect { dst, .. }) = *call else {
            return false;
        };
        let takes_addresses = |instr: &Instr| {
            matches!(instr, Instr::SpanStack { .. } | Instr::StackAlloc { .. } | Instr::UnboxAddr { .. })
        };
        let owns_memory = || !body.locals.is_empty() || body.code.iter().any(takes_addresses);
        // Even a result that is dropped is written, and the caller would have left no room for it.
        let results = value.map_or(0, |value| self.value(value).count as usize);
        dst.map(|Def(dst)| dst) == value
            && matches!(self.code.ops.last(), Some(Op::Call(call)) if call.results.len() == results)
            && self.code.origins.last() == Some(&index)
            && !self.is_protected
            && !(verdict.lends_frame.contains(&index) && owns_memory())
            && !verdict.failures.contains_key(&(index + 1))
            && !verdict.narrowings.contains_key(&(index + 1))
    }

    /// Makes the last op a tail call, if it is a call. The method's return must follow it.
    pub(super) fn mark_tail_call(&mut self) {
        if let Some(Op::Call(call)) = self.code.ops.last_mut() {
            call.is_tail = true;
        }
    }
}
