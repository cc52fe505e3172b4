//! Finds the CIL locals that some path reads before it writes them. Only those need a `zero` at entry.

use bumpalo::Bump;
use bumpalo::collections::Vec as ScratchVec;
use interp_bytecode::{Def, Handler, Instr, Label, Reg};

/// Steps of the analysis allowed for each instruction. A method that needs more has all its locals zeroed.
const EFFORT: usize = 256;
/// The variables are analyzed in groups, with one bit for each.
type Set = u128;
/// Stands for the bit of a register that is not in the group.
const NO_BIT: u8 = u8::MAX;

pub(super) fn needed(
    code: &[Instr],
    handlers: &[Handler],
    variables: &[Reg],
    register_count: usize,
    scratch: &Bump,
) -> Vec<Instr> {
    let mut zeros = Vec::new();
    let mut analysis = Analysis::new(code, handlers, register_count, scratch);
    for group in variables.chunks(Set::BITS as usize) {
        let early = analysis.read_unwritten(group).unwrap_or(Set::MAX);
        if early != 0 {
            let regs = group.iter().enumerate().filter(|(bit, _)| early >> bit & 1 == 1);
            zeros.extend(regs.map(|(_, &reg)| Instr::Zero { dst: Def(reg) }));
        }
    }
    zeros
}

struct Analysis<'c> {
    code: &'c [Instr],
    /// An edge from the first instruction of each block that a handler protects, sorted. Later in the block,
    /// only more variables are written, so this covers the rest of it.
    handler_edges: Vec<(u32, Label)>,
    starts_block: &'c [bool],
    /// The number of each register's bit in the current group.
    bits: &'c mut [u8],
    /// For each block: the variables already followed into it as unwritten. Each path is independent of the others.
    followed: &'c mut [Set],
    work: ScratchVec<'c, (Label, Set)>,
    effort_left: usize,
}

impl<'c> Analysis<'c> {
    fn new(code: &'c [Instr], handlers: &[Handler], register_count: usize, scratch: &'c Bump) -> Self {
        let starts_block = scratch.alloc_slice_fill_copy(code.len(), false);
        for instr in code {
            instr.targets().iter().for_each(|target| starts_block[target.0 as usize] = true);
        }
        for label in handlers.iter().flat_map(|handler| [handler.start, handler.target]) {
            starts_block[label.0 as usize] = true;
        }
        let mut handler_edges = Vec::new();
        for handler in handlers {
            let blocks = (handler.start.0..handler.end.0).filter(|&at| starts_block[at as usize]);
            handler_edges.extend(blocks.map(|at| (at, handler.target)));
        }
        handler_edges.sort_unstable();
        Self {
            code,
            handler_edges,
            starts_block,
            bits: scratch.alloc_slice_fill_copy(register_count, NO_BIT),
            followed: scratch.alloc_slice_fill_copy(code.len(), 0),
            work: ScratchVec::with_capacity_in(16, scratch),
            effort_left: code.len() * EFFORT,
        }
    }

    fn read_unwritten(&mut self, group: &[Reg]) -> Option<Set> {
        let Self { code, starts_block, .. } = *self;
        // Whatever is left after a failure is too little for the next group.
        let mut effort_left = std::mem::take(&mut self.effort_left).checked_sub(code.len())?;
        self.bits.fill(NO_BIT);
        for (bit, reg) in (0..).zip(group) {
            self.bits[reg.0 as usize] = bit;
        }
        self.followed.fill(0);
        self.work.push((Label(0), Set::MAX));
        let (bits, mut early) = (&*self.bits, 0);
        while let Some((Label(start), mut unwritten)) = self.work.pop() {
            for (at, instr) in (start as usize..).zip(&code[start as usize..]) {
                effort_left = effort_left.checked_sub(1)?;
                if starts_block[at] {
                    unwritten &= !self.followed[at];
                    if unwritten == 0 {
                        break;
                    }
                    self.followed[at] |= unwritten;
                    let edges = &self.handler_edges[self.handler_edges.partition_point(|edge| edge.0 < at as u32)..];
                    for &(_, target) in edges.iter().take_while(|edge| edge.0 == at as u32) {
                        self.work.push((target, unwritten));
                    }
                }
                instr.for_each_use(|reg| {
                    if bits[reg.0 as usize] != NO_BIT {
                        early |= unwritten & 1 << bits[reg.0 as usize];
                    }
                });
                if let Some(reg) = instr.def() {
                    if bits[reg.0 as usize] != NO_BIT {
                        unwritten &= !(1 << bits[reg.0 as usize]);
                    }
                    continue;
                }
                instr.targets().iter().for_each(|&target| self.work.push((target, unwritten)));
                if instr.ends() {
                    break;
                }
            }
        }
        self.effort_left = effort_left;
        Some(early)
    }
}
