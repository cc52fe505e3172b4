//! Presents selected code to regalloc2.

use regalloc2::{Block, Inst, InstRange, MachineEnv, Operand, Output, PReg, PRegSet, RegClass, RegallocOptions, VReg};

use super::abi::{C_VOLATILE, CONTEXT, FLOAT_SCRATCH, RSP, SCRATCH};
use super::select::Function;

pub fn integer(number: u8) -> PReg {
    PReg::new(number.into(), RegClass::Int)
}

pub fn float(number: u8) -> PReg {
    PReg::new(number.into(), RegClass::Float)
}

fn integers() -> PRegSet {
    (0..16).filter(|number| ![RSP, SCRATCH, CONTEXT].contains(number)).map(integer).collect()
}

fn floats() -> PRegSet {
    (0..FLOAT_SCRATCH).map(float).collect()
}

pub fn all_registers() -> PRegSet {
    integers() | floats()
}

pub fn volatile_in_c() -> PRegSet {
    C_VOLATILE.into_iter().map(integer).collect::<PRegSet>() | floats()
}

pub fn allocate(function: &Function) -> Result<Output, String> {
    let environment = MachineEnv {
        preferred_regs_by_class: [integers(), floats(), PRegSet::empty()],
        non_preferred_regs_by_class: [PRegSet::empty(); 3],
        scratch_by_class: [Some(integer(SCRATCH)), Some(float(FLOAT_SCRATCH)), None],
        fixed_stack_slots: Vec::new(),
    };
    let options = RegallocOptions { validate_ssa: cfg!(debug_assertions), ..RegallocOptions::default() };
    let output = regalloc2::run(function, &environment, &options);
    debug_assert!(output.is_ok(), "{:?}", output.as_ref().err());
    output.map_err(|error| format!("register allocation failed: {error}"))
}

impl regalloc2::Function for Function {
    fn num_insts(&self) -> usize {
        self.insts.len()
    }

    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }

    fn entry_block(&self) -> Block {
        Block::new(0)
    }

    fn block_insns(&self, block: Block) -> InstRange {
        let insts = &self.blocks[block.index()].insts;
        InstRange::new(Inst::new(insts.start), Inst::new(insts.end))
    }

    fn block_succs(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }

    fn block_preds(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].predecessors
    }

    fn block_params(&self, block: Block) -> &[VReg] {
        &self.blocks[block.index()].params
    }

    fn is_ret(&self, inst: Inst) -> bool {
        self.insts[inst.index()].successor_count == Some(0)
    }

    fn is_branch(&self, inst: Inst) -> bool {
        self.insts[inst.index()].successor_count.is_some_and(|count| count > 0)
    }

    fn branch_blockparams(&self, block: Block, _: Inst, _: usize) -> &[VReg] {
        &self.blocks[block.index()].jump_args
    }

    fn inst_operands(&self, inst: Inst) -> &[Operand] {
        self.operands_of(inst)
    }

    fn inst_clobbers(&self, inst: Inst) -> PRegSet {
        self.insts[inst.index()].clobbers
    }

    fn num_vregs(&self) -> usize {
        self.register_count
    }

    fn spillslot_size(&self, _: RegClass) -> usize {
        1
    }

    fn is_block_cold(&self, block: Block) -> bool {
        self.blocks[block.index()].is_cold
    }
}
