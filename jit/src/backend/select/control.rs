//! Selects comparisons and everything that acts on one. Flags never live from one instruction to the next.

use std::mem::offset_of;

use dynasmrt::DynamicLabel;
use interp_bytecode::Condition;
use interp_runtime::memory::Context;
use regalloc2::VReg;

use super::{Operand, Selector, Source};
use crate::backend::abi::{CONTEXT, SCRATCH};
use crate::backend::emit::Emitter;
use crate::backend::encoder::{Alu, Cc, Immediate, Prefix, Rm};
use crate::backend::stubs::Stub;
use crate::ir::{Op, Value, swap};

#[derive(Clone, Copy)]
enum Operands {
    WithImmediate(Source, Immediate),
    Integers(Operand, Source),
    Floats(Operand, Source),
}

/// A comparison, and the flags on which it holds.
#[derive(Clone, Copy)]
struct Test {
    operands: Operands,
    wide: bool,
    cc: Cc,
}

impl Test {
    fn not(self) -> Self {
        Self { cc: self.cc.not(), ..self }
    }

    /// Unordered floats set the zero flag too, so `==` and `!=` must look at parity. Gives the outcome for them.
    fn if_unordered(self) -> Option<bool> {
        (matches!(self.operands, Operands::Floats(..)) && [Cc::EQUAL, Cc::NOT_EQUAL].contains(&self.cc))
            .then_some(self.cc == Cc::NOT_EQUAL)
    }

    fn compare(self, e: &mut Emitter) {
        match self.operands {
            Operands::WithImmediate(lhs, value) => match (e.rm(lhs), value) {
                (Rm::Reg(register), Immediate::Number(0)) => e.test(self.wide, register),
                (lhs, Immediate::Number(value)) => e.alu_immediate(Alu::Cmp, self.wide, lhs, value),
                (lhs, Immediate::Symbol(symbol)) => e.alu_symbol(Alu::Cmp, self.wide, lhs, symbol),
            },
            Operands::Integers(lhs, rhs) => {
                let (lhs, rhs) = (e.reg(lhs), e.rm(rhs));
                e.alu(Alu::Cmp, self.wide, lhs, rhs);
            }
            Operands::Floats(lhs, rhs) => {
                let (lhs, rhs) = (e.reg(lhs), e.rm(rhs));
                e.vex((if self.wide { Prefix::P66 } else { Prefix::None }, 1, 0x2e), false, lhs, 0, rhs);
            }
        }
    }

    fn jump(self, e: &mut Emitter, target: DynamicLabel) {
        self.compare(e);
        let past = (self.if_unordered() == Some(false)).then(|| e.label());
        if self.if_unordered().is_some() {
            e.jump_if(Cc::PARITY, past.unwrap_or(target));
        }
        e.jump_if(self.cc, target);
        past.into_iter().for_each(|past| e.bind(past));
    }
}

/// Takes the instruction's exit once the count is below zero.
fn count_down(e: &mut Emitter, count: Rm) {
    let exit = e.exit();
    e.alu_immediate(Alu::Sub, false, count, 1);
    e.jump_if(Cc::SIGN, exit);
}

impl Selector<'_> {
    fn test(&mut self, inst: Value, condition: Condition) -> Test {
        use Condition::{Eq, Ge, GeUn, Gt, GtUn, Le, LeUn, Lt, LtUn, Ne};
        let (lhs, rhs) = (self.graph[inst].args[0], self.graph[inst].args[1]);
        let kind = self.graph.kind(lhs);
        // For floats, only "above" fails on unordered operands, and only "below" holds.
        let is_swapped = match kind.is_float() {
            true => matches!(condition, Lt | Le | GtUn | GeUn),
            false => self.is_deferred[lhs.index()] && !self.graph.floats(rhs) && !self.is_deferred[rhs.index()],
        };
        let (condition, lhs, rhs) = if is_swapped { (swap(condition), rhs, lhs) } else { (condition, lhs, rhs) };
        let cc = match condition {
            Eq => Cc::EQUAL,
            Ne => Cc::NOT_EQUAL,
            Gt if kind.is_float() => Cc::ABOVE,
            Ge if kind.is_float() => Cc::ABOVE_OR_EQUAL,
            Lt => Cc::LESS,
            Le => Cc::LESS_OR_EQUAL,
            Gt => Cc::GREATER,
            Ge => Cc::GREATER_OR_EQUAL,
            LtUn => Cc::BELOW,
            LeUn => Cc::BELOW_OR_EQUAL,
            GtUn => Cc::ABOVE,
            GeUn => Cc::ABOVE_OR_EQUAL,
        };
        let operands = match self.immediate_or_symbol(rhs) {
            _ if kind.is_float() => Operands::Floats(self.reg(lhs), self.source(rhs)),
            Some(value) => Operands::WithImmediate(self.source_outside_pool(lhs), value),
            None => Operands::Integers(self.reg(lhs), self.source(rhs)),
        };
        Test { operands, wide: kind.is_wide(), cc }
    }

    pub(super) fn compare(&mut self, inst: Value, condition: Condition) {
        let (test, dst) = (self.test(inst, condition), self.def(inst));
        self.push(move |e| {
            let dst = e.reg(dst);
            test.compare(e);
            e.byte_op(&[0x0f, 0x90 | test.cc.0], 0, Rm::Reg(dst));
            if let Some(holds) = test.if_unordered() {
                let (parity, combine) = if holds { (Cc::PARITY, Alu::Or) } else { (Cc::PARITY.not(), Alu::And) };
                e.byte_op(&[0x0f, 0x90 | parity.0], 0, Rm::Reg(SCRATCH));
                e.alu(combine, false, dst, Rm::Reg(SCRATCH));
            }
            e.byte_op(&[0x0f, 0xb6], dst, Rm::Reg(dst));
        });
    }

    pub(super) fn choose(&mut self, inst: Value, condition: Condition) {
        let (args, wide) = (&self.graph[inst].args, self.graph.kind(inst).is_wide());
        let (test, yes, no, dst) = (self.test(inst, condition), self.reg(args[2]), self.reg(args[3]), self.def(inst));
        self.push(move |e| {
            let (dst, yes, no) = (e.reg(dst), e.reg(yes), e.reg(no));
            test.compare(e);
            if dst != yes && dst != no {
                e.mov(wide, dst, Rm::Reg(no));
            }
            let (cc, other) = if dst == yes { (test.cc.not(), no) } else { (test.cc, yes) };
            e.op(wide, &[0x0f, 0x40 | cc.0], dst, Rm::Reg(other));
        });
    }

    pub(super) fn guard(&mut self, inst: Value, condition: Condition) {
        let test = self.test(inst, condition);
        self.keep_exit(inst);
        self.push(move |e| {
            let exit = e.exit();
            test.not().jump(e, exit);
        });
    }

    pub(super) fn stress(&mut self, inst: Value) {
        self.keep_exit(inst);
        self.push(|e| count_down(e, Rm::context(offset_of!(Context, stress_countdown))));
    }

    pub(super) fn count(&mut self, inst: Value) {
        let budget = self.based(self.graph[inst].args[0], 0);
        self.keep_exit(inst);
        self.push(move |e| {
            let budget = e.address(budget);
            count_down(e, budget);
        });
    }

    pub(super) fn poll(&mut self, inst: Value) {
        self.keep_exit(inst);
        self.push(|e| {
            let exit = e.exit();
            // The word is zero or all ones, so any address will do to compare it with. This form fuses with its jump.
            e.alu(Alu::Cmp, true, CONTEXT, Rm::context(offset_of!(Context, alarm.interrupt)));
            e.jump_if(Cc::BELOW, exit);
        });
    }

    /// Gives the registers that a jump passes.
    pub(super) fn terminator(&mut self, inst: Value) -> Vec<VReg> {
        match self.graph[inst].op {
            Op::Jump => {
                let args = self.graph[inst].args.iter().map(|&arg| self.materialize(arg)).collect();
                self.push(|e| e.jump_unless_next(e.successors[0]));
                return args;
            }
            Op::Branch(condition) => {
                let test = self.test(inst, condition);
                self.push(move |e| {
                    let (yes, no) = (e.successors[0], e.successors[1]);
                    let is_reversed = e.next == Some(yes) || (e.next != Some(no) && e.likeliest == Some(no));
                    let (test, taken, other) = if is_reversed { (test.not(), no, yes) } else { (test, yes, no) };
                    test.jump(e, taken);
                    e.jump_unless_next(other);
                });
            }
            Op::Switch => {
                let index = self.reg(self.graph[inst].args[0]);
                self.push(move |e| e.jump_by_table(e.reg(index)));
            }
            Op::Return => self.return_values(inst),
            Op::TailCall => self.tail_call(inst),
            Op::Exit => {
                self.keep_exit(inst);
                self.push(|e| e.call_at_site(Stub::Exit.cell()));
            }
            op => unreachable!("{op:?} does not end a block"),
        }
        Vec::new()
    }
}
