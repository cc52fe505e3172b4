//! Gives each value a register or a slot in the frame, in one forward walk over the blocks.
//!
//! | File | Its part |
//! | --- | --- |
//! | `liveness` | Where each value dies, and which register it would like |
//! | `webs` | Joins a block's parameters with their arguments, so that they share a register and a slot |
//! | `outlook` | When each value is next needed, and what each loop is like |
//! | `walk` | Keeps track of the registers. With none free, it evicts the value that is needed last |
//! | `instruction`, `moves` | Meet one instruction's needs |
//! | `entries` | Chooses what the registers hold where paths meet, and brings each path into line |
//! | `finish` | Chooses where to store each evicted value, and lays out the slots |
//!
//! A value is defined only once, so a slot that has been written stays right, and each path stores a value at most once.
//! The choices at joins and loops follow Braun and Hack, "Register Spilling and Live-Range Splitting for SSA-Form Programs".

mod check;
mod entries;
mod finish;
mod instruction;
mod liveness;
mod moves;
mod outlook;
mod walk;
mod webs;

use std::ops::Range;

use self::liveness::Liveness;
use self::outlook::Outlook;
use self::walk::Walk;
use self::webs::Webs;
use super::function::Flow;
use super::operand::{Home, PReg, PRegSet, RegClass};

/// What a target lets the allocator use.
#[derive(Clone, Copy)]
pub struct RegisterFile {
    pub allocatable: PRegSet,
    /// One of each class, which holds nothing between instructions.
    pub scratch: PRegSet,
}

impl RegisterFile {
    fn of_class(self, class: RegClass) -> PRegSet {
        self.allocatable & class.registers()
    }

    fn scratch_for(self, class: RegClass) -> PReg {
        (self.scratch & class.registers()).first().expect("each class has a scratch register")
    }
}

#[derive(Clone, Copy)]
pub enum Step {
    Inst(usize),
    /// Never from one slot to another.
    Move {
        from: Home,
        to: Home,
        class: RegClass,
    },
}

pub struct Allocation {
    /// For each of the function's operands.
    pub homes: Vec<Home>,
    pub slot_words: u32,
    steps: Vec<Step>,
    block_steps: Vec<Range<usize>>,
}

impl Allocation {
    /// What to write for a block.
    pub fn steps(&self, block: usize) -> &[Step] {
        &self.steps[self.block_steps[block].clone()]
    }
}

pub fn allocate(flow: &Flow, file: RegisterFile) -> Allocation {
    let liveness = Liveness::of(flow, file);
    let webs = Webs::of(flow, &liveness);
    let outlook = Outlook::of(flow, &liveness, file);
    let allocation = Walk::new(flow, file, &liveness, &webs, &outlook).run();
    if cfg!(debug_assertions) {
        check::run(flow, file, &allocation);
    }
    allocation
}
