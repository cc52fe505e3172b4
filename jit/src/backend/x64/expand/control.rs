//! Comparisons, and everything that acts on one.

use super::Expander;
use crate::backend::x64::inst::Inst::*;
use crate::backend::x64::inst::Rm::{Mem, Reg};
use crate::backend::x64::inst::Width::{W32, W64};
use crate::backend::x64::inst::{Address, AluOp, Cc, Extension, Imm, Label, Scale, Width};
use crate::backend::x64::registers::{CONTEXT, Gpr, SCRATCH};
use crate::backend::x64::stubs::Stub;
use crate::backend::x64::template::{Compared, FlagTest};

impl FlagTest {
    fn not(self) -> Self {
        Self { cc: self.cc.not(), ..self }
    }

    /// Unordered floats set the zero flag too, so `==` and `!=` must look at parity. Gives the outcome for them.
    fn if_unordered(self) -> Option<bool> {
        match (self.compared, self.cc) {
            (Compared::Floats(..), Cc::Equal) => Some(false),
            (Compared::Floats(..), Cc::NotEqual) => Some(true),
            _ => None,
        }
    }
}

impl Expander<'_> {
    fn set_flags(&mut self, test: FlagTest) {
        let inst = match test.compared {
            Compared::WithImmediate(width, lhs, immediate) => match (self.integer_input(lhs), immediate) {
                (Reg(register), Imm::Number(0)) => Test(width, register),
                (lhs, _) => AluImm(AluOp::Cmp, width, lhs, immediate),
            },
            Compared::Integers(width, lhs, rhs) => Alu(AluOp::Cmp, width, self.gpr(lhs), self.integer_input(rhs)),
            Compared::Floats(precision, lhs, rhs) => CompareFloat(precision, self.xmm(lhs), self.float_input(rhs)),
        };
        self.emit(inst);
    }

    fn jump_if(&mut self, test: FlagTest, target: Label) {
        self.set_flags(test);
        match test.if_unordered() {
            None => self.emit(JumpIf(test.cc, target)),
            Some(true) => {
                self.emit(JumpIf(Cc::Parity, target));
                self.emit(JumpIf(test.cc, target));
            }
            Some(false) => {
                let past = self.out.new_label();
                self.emit(JumpIf(Cc::Parity, past));
                self.emit(JumpIf(test.cc, target));
                self.out.bind(past);
            }
        }
    }

    pub(super) fn truth_of(&mut self, dst: Gpr, test: FlagTest) {
        self.set_flags(test);
        self.emit(Set(test.cc, dst));
        if let Some(holds) = test.if_unordered() {
            let (parity, combine) = if holds { (Cc::Parity, AluOp::Or) } else { (Cc::NoParity, AluOp::And) };
            self.emit(Set(parity, SCRATCH));
            self.emit(Alu(combine, W32, dst, Reg(SCRATCH)));
        }
        self.emit(Extend(Extension::U8, dst, Reg(dst)));
    }

    pub(super) fn select(&mut self, width: Width, dst: Gpr, test: FlagTest, yes: Gpr, no: Gpr) {
        self.set_flags(test);
        if dst == yes {
            return self.emit(Cmov(test.cc.not(), width, dst, no));
        }
        if dst != no {
            self.emit(Mov(width, dst, Reg(no)));
        }
        self.emit(Cmov(test.cc, width, dst, yes));
    }

    pub(super) fn guard(&mut self, test: FlagTest) {
        let exit = self.exit();
        self.jump_if(test.not(), exit);
    }

    pub(super) fn count_down(&mut self, count: Address) {
        let (exit, back) = self.detour(|e| e.call_at_site(Stub::Exit.cell()));
        self.emit(AluImm(AluOp::Sub, W32, Mem(count), Imm::Number(1)));
        self.emit(JumpIf(Cc::Sign, exit));
        self.out.bind(back);
    }

    pub(super) fn poll(&mut self, word: usize) {
        let exit = self.exit();
        // The word is zero or all ones, so any address will do to compare it with. This form fuses with its jump.
        self.emit(Alu(AluOp::Cmp, W64, CONTEXT, Mem(Address::in_context(word))));
        self.emit(JumpIf(Cc::Below, exit));
    }

    pub(super) fn jump_unless_next(&mut self, label: Label) {
        if self.next != Some(label) {
            self.emit(Jump(label));
        }
    }

    pub(super) fn branch(&mut self, test: FlagTest) {
        let (yes, no) = (self.successors[0], self.successors[1]);
        let is_reversed = self.next == Some(yes) || (self.next != Some(no) && self.likeliest == Some(no));
        let (test, taken, other) = if is_reversed { (test.not(), no, yes) } else { (test, yes, no) };
        self.jump_if(test, taken);
        self.jump_unless_next(other);
    }

    pub(super) fn switch(&mut self, index: Gpr) {
        let (&default, cases) = self.successors.split_last().expect("a switch has a default");
        let (count, table) = (cases.len() as i32, self.out.jump_table(cases));
        self.emit(AluImm(AluOp::Cmp, W32, Reg(index), Imm::Number(count)));
        self.emit(JumpIf(Cc::AboveOrEqual, default));
        // Each entry is the distance from its own middle, so one register is enough.
        self.emit(Lea(W64, SCRATCH, table));
        self.emit(Lea(W64, SCRATCH, Address::indexed(SCRATCH, index, Scale::Eight, 4)));
        self.emit(Alu(AluOp::Add, W64, SCRATCH, Mem(Address::at(SCRATCH, -4))));
        self.emit(JumpTo(Reg(SCRATCH)));
    }
}
