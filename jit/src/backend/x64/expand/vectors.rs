//! Instructions on vectors, and what a function that has vectors does differently.

use super::Expander;
use crate::backend::x64::inst::{Address, Inst, Precision, Rm};
use crate::backend::x64::registers::Xmm;
use crate::backend::x64::template::{ImmOr, Template, VectorTemplate};
use crate::backend::x64::vector::{self, VectorInst};

impl Expander<'_> {
    pub(super) fn vector(&mut self, VectorTemplate { mnemonic, is_wide, first, second, rm, last }: VectorTemplate) {
        let rm = self.input(rm, |number| number);
        let [first, second] = [first, second].map(|operand| operand.map_or(0, |operand| self.number(operand)));
        let immediate = last.map(|last| match last {
            ImmOr::Imm(immediate) => immediate,
            // A fourth register is named by the immediate's upper half.
            ImmOr::Other(operand) => self.number(operand) << 4,
        });
        self.emit(Inst::Vector(VectorInst { mnemonic, is_wide, first, second, rm, immediate }));
    }

    fn has_wide_vectors(&self) -> bool {
        self.float_words == 4
    }

    /// Code with no VEX prefixes, as Rust's and C's is, runs slowly while the upper halves are in use. No float register
    /// outlasts a call, and vectors are passed in parts, so nothing is lost. At an exit, the stub does this.
    pub(super) fn clear_upper_halves_before(&mut self, template: Template) {
        let leaves = || {
            matches!(
                template,
                Template::Call(_)
                    | Template::CallLeaf { .. }
                    | Template::CopyByLeaf { .. }
                    | Template::Return
                    | Template::TailCall
            )
        };
        if self.has_wide_vectors() && leaves() {
            self.emit(Inst::ClearUpperHalves);
        }
    }

    /// After a template has used wide registers of its own accord. A function with wide vectors clears them before it leaves.
    pub(super) fn end_wide_moves(&mut self) {
        if !self.has_wide_vectors() {
            self.emit(Inst::ClearUpperHalves);
        }
    }

    /// The allocator's moves do not say what they move, so each of these takes as much as any value may have.
    pub(super) fn float_copy(&self, to: Xmm, from: Xmm) -> Inst {
        if self.has_wide_vectors() { vector::load(true, to, Rm::Reg(from.0)) } else { Inst::MoveFloat(to, from) }
    }

    pub(super) fn float_reload(&self, to: Xmm, slot: Address) -> Inst {
        match self.float_words {
            1 => Inst::LoadFloat(Precision::Double, to, slot),
            _ => vector::load(self.has_wide_vectors(), to, Rm::Mem(slot)),
        }
    }

    pub(super) fn float_spill(&self, slot: Address, from: Xmm) -> Inst {
        match self.float_words {
            1 => Inst::StoreFloat(Precision::Double, slot, from),
            _ => vector::store(self.has_wide_vectors(), slot, from),
        }
    }
}
