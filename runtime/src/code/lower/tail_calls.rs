//! Decides which calls give up their caller's frame. A `tail` that cannot be honoured leaves an ordinary call.

use std::mem::take;

use interp_bytecode::{Body, Def, Instr};

use super::{Builder, Value};
use crate::code::Op;
use crate::verify::Verdict;

impl Builder<'_> {
    /// Whether the instruction is a call, and all that is left after it is to return what it gives.
    pub(super) fn returns_call(&self, body: &Body, verdict: &Verdict, index: u32) -> bool {
        let Some(&[ref call, Instr::Return { value }, ..]) = body.code.get(index as usize..) else { return false };
        let (Instr::Call { dst, .. } | Instr::CallVirtual { dst, .. } | Instr::CallIndirect { dst, .. }) = *call else {
            return false;
        };
        dst.map(|Def(dst)| dst) == value
            && !self.is_protected
            && !verdict.failures.contains_key(&(index + 1))
            && !verdict.narrowings.contains_key(&(index + 1))
    }

    /// Whether the instruction is a call that asks to, and after which nothing needs the frame.
    pub(super) fn may_leave_frame(&self, body: &Body, verdict: &Verdict, index: u32) -> bool {
        let before = (index as usize).checked_sub(1).and_then(|before| body.code.get(before..=before + 1));
        let Some([Instr::Tail {}, call]) = before else { return false };
        let (Instr::Call { args, .. } | Instr::CallVirtual { args, .. } | Instr::CallIndirect { args, .. }) = call
        else {
            return false;
        };
        let takes_addresses = |instr: &Instr| {
            matches!(instr, Instr::SpanStack { .. } | Instr::StackAlloc { .. } | Instr::UnboxAddr { .. })
        };
        let owns_memory = || !body.locals.is_empty() || body.code.iter().any(takes_addresses);
        // Any other bulky argument is copied to the heap.
        let must_stay_in_frame = |arg: Value| self.is_bulky_value(arg) && arg.class.is_byref_like();
        self.returns_call(body, verdict, index)
            && !(verdict.lends_frame.contains(&index) && owns_memory())
            && !args.iter().any(|&arg| must_stay_in_frame(self.value(arg)))
    }

    /// Does what the two answers above ask for, once the instruction at `index` is lowered.
    pub(super) fn end_call(&mut self, body: &Body, index: u32) {
        let (may_leave, returns) = (take(&mut self.rooms.may_leave_frame), take(&mut self.rooms.returns_call));
        if !(may_leave || returns) || self.code.origins.last() != Some(&index) {
            return;
        }
        let (Some(Op::Call(call)), &Instr::Return { value }) = (self.code.ops.last(), &body.code[index as usize + 1])
        else {
            return;
        };
        let (results, has_passed_room_on) = (call.results.clone(), self.has_passed_room_on());
        // Even a result that is dropped is written, and the caller would have left no room for it.
        let fits = results.len() == value.map_or(0, |value| self.value(value).count as usize);
        if may_leave && fits && (has_passed_room_on || self.rooms.result.is_none()) {
            self.mark_tail_call();
        }
        if has_passed_room_on {
            self.emit(Op::Return { values: results });
        }
    }

    /// Makes the last op a tail call, if it is a call. The method's return must follow it.
    pub(super) fn mark_tail_call(&mut self) {
        if let Some(Op::Call(call)) = self.code.ops.last_mut() {
            call.is_tail = true;
        }
    }
}
