//! Selected code, whose operands have no registers yet. `T` is a target's own kind of instruction.

use std::ops::Range;

use interp_runtime::code::vector::Bits;
use smallvec::SmallVec;

use super::operand::{Operand, PRegSet, RegClass, VReg};
use super::{Site, SiteFrame};
use crate::ir::Origin;

pub struct Selected<T> {
    pub template: T,
    pub site: Option<Box<Site>>,
    pub origin: Option<Origin>,
}

/// What the register allocator sees of an instruction.
pub struct Needs {
    /// Among those of the function.
    pub operands: Range<u32>,
    pub clobbers: PRegSet,
}

/// Blocks are named by their indices. One with several predecessors is the only successor of each.
pub struct MachineBlock {
    pub insts: Range<usize>,
    pub params: SmallVec<[VReg; 4]>,
    pub jump_args: SmallVec<[VReg; 4]>,
    pub successors: SmallVec<[usize; 2]>,
    pub predecessors: SmallVec<[usize; 2]>,
    pub likeliest_successor: Option<usize>,
    /// How often it is expected to run.
    pub weight: f32,
    pub is_cold: bool,
}

/// How values flow through a function, which is all that the register allocator knows of it.
#[derive(Default)]
pub struct Flow {
    /// In reverse postorder, with each loop's blocks together.
    pub blocks: Vec<MachineBlock>,
    /// For each instruction.
    pub needs: Vec<Needs>,
    pub operands: Vec<Operand>,
    /// For each value.
    pub classes: Vec<RegClass>,
    /// How many words a value in a float register may take: 1, or with vectors 2 or 4. Its spills keep them all.
    pub float_words: usize,
}

impl Flow {
    pub fn new_value(&mut self, class: RegClass) -> VReg {
        self.classes.push(class);
        VReg(self.classes.len() as u32 - 1)
    }

    pub fn class_of(&self, value: VReg) -> RegClass {
        self.classes[value.index()]
    }

    /// The words that a value takes in a frame.
    pub fn slot_words(&self, class: RegClass) -> u32 {
        if class == RegClass::Float { self.float_words as u32 } else { 1 }
    }

    pub fn operand_range(&self, inst: usize) -> Range<usize> {
        let Range { start, end } = self.needs[inst].operands;
        start as usize..end as usize
    }

    pub fn operands_of(&self, inst: usize) -> &[Operand] {
        &self.operands[self.operand_range(inst)]
    }

    /// The predecessors that do not come before the block. Only the head of a loop has any.
    pub fn latches(&self, block: usize) -> impl Iterator<Item = usize> {
        self.blocks[block].predecessors.iter().copied().filter(move |&from| from >= block)
    }
}

pub struct Function<T> {
    pub flow: Flow,
    pub insts: Vec<Selected<T>>,
    /// Those that the sites name.
    pub frames: Vec<SiteFrame>,
    /// Those that templates name by index.
    pub vector_constants: Vec<Bits>,
    pub has_calls: bool,
    pub reserves_locals: bool,
}

impl<T> Function<T> {
    /// Has room for about this many instructions.
    pub fn with_capacity(insts: usize) -> Self {
        let flow = Flow {
            blocks: Vec::new(),
            needs: Vec::with_capacity(insts),
            operands: Vec::with_capacity(4 * insts),
            classes: Vec::with_capacity(insts),
            float_words: 1,
        };
        Self {
            flow,
            insts: Vec::with_capacity(insts),
            frames: Vec::new(),
            vector_constants: Vec::new(),
            has_calls: false,
            reserves_locals: false,
        }
    }
}
