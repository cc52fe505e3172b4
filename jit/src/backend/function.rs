//! Selected code, whose operands have no registers yet. `T` is a target's own kind of instruction.

use std::ops::Range;

use interp_runtime::code::vector::Bits;
use regalloc2::{Block, Inst, Operand, PRegSet, VReg};

use super::{Site, SiteFrame};
use crate::ir::Origin;

pub struct Selected<T> {
    pub template: T,
    /// Among those of the function.
    pub operands: Range<usize>,
    pub clobbers: PRegSet,
    pub site: Option<Box<Site>>,
    pub origin: Option<Origin>,
    /// Set if it ends its block.
    pub successor_count: Option<usize>,
}

pub struct MachineBlock {
    pub insts: Range<usize>,
    pub params: Vec<VReg>,
    pub jump_args: Vec<VReg>,
    pub successors: Vec<Block>,
    pub predecessors: Vec<Block>,
    pub likeliest_successor: Option<Block>,
    pub is_cold: bool,
}

pub struct Function<T> {
    /// In the CFG's order.
    pub blocks: Vec<MachineBlock>,
    pub insts: Vec<Selected<T>>,
    pub operands: Vec<Operand>,
    /// Those that the sites name.
    pub frames: Vec<SiteFrame>,
    pub register_count: usize,
    /// How many words a value in a float register may take: 1, or with vectors 2 or 4. Its spills keep them all.
    pub float_words: usize,
    /// Those that templates name by index.
    pub vector_constants: Vec<Bits>,
    pub has_calls: bool,
    pub reserves_locals: bool,
}

impl<T> Function<T> {
    pub fn new() -> Self {
        Self {
            blocks: Vec::new(),
            insts: Vec::new(),
            operands: Vec::new(),
            frames: Vec::new(),
            register_count: 0,
            float_words: 1,
            vector_constants: Vec::new(),
            has_calls: false,
            reserves_locals: false,
        }
    }

    pub fn operands_of(&self, inst: Inst) -> &[Operand] {
        &self.operands[self.insts[inst.index()].operands.clone()]
    }
}
