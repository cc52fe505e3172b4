//! Selects comparisons, and everything that acts on one.

use std::mem::offset_of;

use interp_bytecode::Condition;
use interp_runtime::memory::Context;
use smallvec::SmallVec;

use super::Selector;
use crate::backend::operand::VReg;
use crate::backend::x64::inst::Cc;
use crate::backend::x64::template::{Addressing, Compared, FlagTest, Template};
use crate::ir::{Operator, Value, swap};

impl Selector<'_, '_> {
    fn test(&mut self, inst: Value, condition: Condition) -> FlagTest {
        use Condition::{Eq, Ge, GeUn, Gt, GtUn, Le, LeUn, Lt, LtUn, Ne};
        let (lhs, rhs) = (self.graph[inst].args[0], self.graph[inst].args[1]);
        let kind = self.graph.kind(lhs);
        let is_swapped = if kind.is_float() {
            // Only "above" fails on unordered operands, and only "below" holds.
            matches!(condition, Lt | Le | GtUn | GeUn)
        } else {
            self.is_deferred[lhs.index()] && !self.graph.is_constant(rhs) && !self.is_deferred[rhs.index()]
        };
        let (condition, lhs, rhs) = if is_swapped { (swap(condition), rhs, lhs) } else { (condition, lhs, rhs) };
        let cc = match condition {
            Eq => Cc::Equal,
            Ne => Cc::NotEqual,
            Gt if kind.is_float() => Cc::Above,
            Ge if kind.is_float() => Cc::AboveOrEqual,
            Lt => Cc::Less,
            Le => Cc::LessOrEqual,
            Gt => Cc::Greater,
            Ge => Cc::GreaterOrEqual,
            LtUn => Cc::Below,
            LeUn => Cc::BelowOrEqual,
            GtUn => Cc::Above,
            GeUn => Cc::AboveOrEqual,
        };
        let compared = match self.immediate_or_symbol(rhs) {
            _ if kind.is_float() => Compared::Floats(kind.into(), self.reg(lhs), self.input(rhs)),
            Some(immediate) => Compared::WithImmediate(kind.into(), self.input_outside_pool(lhs), immediate),
            None => Compared::Integers(kind.into(), self.reg(lhs), self.input(rhs)),
        };
        FlagTest { compared, cc }
    }

    pub(super) fn compare(&mut self, inst: Value, condition: Condition) {
        let (test, dst) = (self.test(inst, condition), self.def(inst));
        self.push(Template::Compare { dst, test });
    }

    pub(super) fn choose(&mut self, inst: Value, condition: Condition) {
        let args = &self.graph[inst].args;
        let (test, yes, no, dst) = (self.test(inst, condition), self.reg(args[2]), self.reg(args[3]), self.def(inst));
        self.push(Template::Select { width: self.graph.kind(inst).into(), dst, test, yes, no });
    }

    pub(super) fn guard(&mut self, inst: Value, condition: Condition) {
        let test = self.test(inst, condition);
        self.keep_exit(inst);
        self.push(Template::Guard(test));
    }

    pub(super) fn stress(&mut self, inst: Value) {
        self.keep_exit(inst);
        self.push(Template::CountDown(Addressing::in_context(offset_of!(Context, thread.stress_countdown))));
    }

    pub(super) fn count(&mut self, inst: Value) {
        let budget = self.based(self.graph[inst].args[0], 0);
        self.keep_exit(inst);
        self.push(Template::CountDown(budget));
    }

    pub(super) fn poll(&mut self, inst: Value) {
        self.keep_exit(inst);
        self.push(Template::Poll(offset_of!(Context, thread.alarm.interrupt)));
    }

    pub(super) fn offer_turn(&mut self, inst: Value) {
        self.keep_exit(inst);
        self.push(Template::Poll(offset_of!(Context, thread.alarm.attention)));
    }

    /// Gives the registers that a jump passes.
    pub(super) fn terminator(&mut self, inst: Value) -> SmallVec<[VReg; 4]> {
        match self.graph[inst].op {
            Operator::Jump => {
                let args = self.graph[inst].args.iter().map(|&arg| self.materialize(arg)).collect();
                self.push(Template::Jump);
                return args;
            }
            Operator::Branch(condition) => {
                let test = self.test(inst, condition);
                self.push(Template::Branch(test));
            }
            Operator::Switch => {
                let index = self.reg(self.graph[inst].args[0]);
                self.push(Template::Switch(index));
            }
            Operator::Return => self.return_values(inst),
            Operator::TailCall => self.tail_call(inst),
            Operator::Exit => {
                self.keep_exit(inst);
                self.push(Template::Exit);
            }
            op => unreachable!("{op:?} does not end a block"),
        }
        SmallVec::new()
    }
}
