//! Follows, while a method is linked, which register's value the accumulator holds.

use std::cell::OnceCell;

use interp_runtime::code::effects::Calls;
use interp_runtime::code::{Code, Op, Pc, Reg};

pub(super) struct Accumulator {
    held: Option<Reg>,
    code: &'static Code,
    /// Found when a register is first held, as in most methods none is.
    is_join: OnceCell<Vec<bool>>,
    /// Each op that starts with a register held, in order. A deoptimized frame that goes on there must refill it.
    pub held_before: Vec<(Pc, Reg)>,
}

impl Accumulator {
    pub fn new(code: &'static Code) -> Self {
        Self { held: None, code, is_join: OnceCell::new(), held_before: Vec::new() }
    }

    pub fn start_op(&mut self, pc: Pc) {
        let Some(register) = self.held else { return };
        if self.is_join.get_or_init(|| self.code.listing().joins())[pc as usize] {
            self.held = None;
        } else {
            self.held_before.push((pc, register));
        }
    }

    /// Gives the register that is held before the op, and forgets it unless it is still held afterwards.
    pub fn pass(&mut self, op: &Op) -> Option<Reg> {
        let before = self.held;
        self.held.take_if(|held| op.defs().contains(held) || !keeps_accumulator(op));
        before
    }

    pub fn holds(&self, register: Reg) -> bool {
        self.held == Some(register)
    }

    pub fn hold(&mut self, register: Reg) {
        // The dispatch loop does not carry the accumulator from one handler to the next.
        self.held = cfg!(tail_calls).then_some(register);
    }
}

/// These never run other code on their way to the next op.
fn keeps_accumulator(op: &Op) -> bool {
    op.falls_through() && matches!(op.effects().calls, Calls::Nothing)
}
