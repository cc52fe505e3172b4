//! Finds the registers that hold the objects of `fixed` statements in place.
//!
//! Bytecode does not mark them. Each is only passed to `GC.KeepAlive`, at a store to it and before each way out.

use super::{Code, Op, Pc};
use crate::natives::leaves;

fn keeps_alive(op: &Op) -> bool {
    matches!(op, Op::CallLeaf(call) if std::ptr::eq(call.function, &leaves::KEEP_ALIVE))
}

impl Code {
    /// True for every method with a `fixed` statement.
    pub fn may_hold_pins(&self) -> bool {
        *self.derived().may_hold_pins.get_or_init(|| self.ops.iter().any(keeps_alive))
    }

    /// An op before which every pin that is in force at `pc` is live. That is `pc` itself, unless it is a `throw`, which
    /// comes just after their last use.
    pub fn where_pins_are_live(&self, pc: Pc) -> Pc {
        if !matches!(self.ops[pc as usize], Op::Throw { .. }) {
            return pc;
        }
        let earlier = self.ops[..pc as usize].iter().rev();
        pc - earlier.take_while(|op| keeps_alive(op) || matches!(op, Op::Move { .. })).count() as Pc
    }
}
