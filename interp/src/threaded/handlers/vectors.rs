//! Operations on vectors, whose parts lie in ordinary slots.

use interp_runtime::code::vector::{self, Bits, Parts, VectorOp};

use crate::threaded::dispatch::{Instruction, Next, Step};
use crate::threaded::{Frame, Slot};

#[derive(Clone, Copy)]
pub struct Vector {
    /// The parts of each operand in turn.
    pub args: &'static [Slot],
    /// The first of the result's parts.
    pub dst: Slot,
    pub op: VectorOp,
    pub takes: Parts,
    pub gives: Parts,
}

impl Vector {
    /// Apart from the handler, which may keep no vector on the stack if it is to end in a jump.
    #[inline(never)]
    fn compute(&self, frame: Frame) {
        let (mut operands, mut args) = ([Bits::default(); 3], self.args.iter());
        for (operand, kind) in operands.iter_mut().zip(self.op.operand_kinds()) {
            for (index, &slot) in args.by_ref().take(self.takes.count_in(kind)).enumerate() {
                operand.set_part(self.takes.size(), index, frame.get(slot));
            }
        }
        let (result, mut dst) = (vector::evaluate(self.op, &operands), self.dst);
        for index in 0..self.gives.count_in(self.op.result_kind()) {
            frame.set(dst, result.part(self.gives.size(), index));
            dst = dst.next();
        }
    }
}

impl Instruction for Vector {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        self.compute(step.frame);
        step.next()
    }
}
