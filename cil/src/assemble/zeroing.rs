//! Finds the CIL locals that some path reads before it writes them. Only those need a `zero` at entry.

use interp_bytecode::{Def, Handler, Instr, Label, Reg};

use super::Placed;

/// Steps of the analysis allowed for each instruction. A method that needs more has all its locals zeroed.
const EFFORT: usize = 256;
/// The variables are analyzed in groups, with one bit for each.
type Set = u128;

pub(super) fn needed(code: &[Placed], handlers: &[Handler], variables: &[Reg], register_count: usize) -> Vec<Instr> {
    let mut zeros = Vec::new();
    if variables.is_empty() {
        return zeros;
    }
    let mut analysis = Analysis::new(code, handlers, register_count);
    for group in variables.chunks(Set::BITS as usize) {
        let early = analysis.read_unwritten(group).unwrap_or(Set::MAX);
        let regs = group.iter().enumerate().filter(|(bit, _)| early >> bit & 1 == 1);
        zeros.extend(regs.map(|(_, &reg)| Instr::Zero { dst: Def(reg) }));
    }
    zeros
}

struct Analysis<'c> {
    code: &'c [Placed],
    /// An edge from the first instruction of each block that a handler protects, sorted. Later in the block,
    /// only more variables are written, so this covers the rest of it.
    handler_edges: Vec<(u32, Label)>,
    starts_block: Vec<bool>,
    /// Each register's bit in the current group, or 0.
    bits: Vec<Set>,
    effort_left: usize,
}

impl<'c> Analysis<'c> {
    fn new(code: &'c [Placed], handlers: &[Handler], register_count: usize) -> Self {
        let mut starts_block = vec![false; code.len()];
        for placed in code {
            placed.instr.for_each_target(|target| starts_block[target.0 as usize] = true);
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
        Self { code, handler_edges, starts_block, bits: vec![0; register_count], effort_left: code.len() * EFFORT }
    }

    fn read_unwritten(&mut self, group: &[Reg]) -> Option<Set> {
        self.effort_left = self.effort_left.checked_sub(self.code.len())?;
        self.bits.fill(0);
        for (bit, reg) in group.iter().enumerate() {
            self.bits[reg.0 as usize] = 1 << bit;
        }
        // For each block: the variables already followed into it as unwritten. Each path is independent of the others.
        let mut followed: Vec<Set> = vec![0; self.code.len()];
        let mut work = vec![(Label(0), Set::MAX)];
        let mut early = 0;
        while let Some((Label(start), mut unwritten)) = work.pop() {
            for (at, followed) in followed.iter_mut().enumerate().skip(start as usize) {
                self.effort_left = self.effort_left.checked_sub(1)?;
                if self.starts_block[at] {
                    unwritten &= !*followed;
                    if unwritten == 0 {
                        break;
                    }
                    *followed |= unwritten;
                    let edges = &self.handler_edges[self.handler_edges.partition_point(|edge| edge.0 < at as u32)..];
                    work.extend(edges.iter().take_while(|edge| edge.0 == at as u32).map(|edge| (edge.1, unwritten)));
                }
                let instr = &self.code[at].instr;
                instr.for_each_use(|reg| early |= unwritten & self.bits[reg.0 as usize]);
                unwritten &= !instr.def().map_or(0, |reg| self.bits[reg.0 as usize]);
                instr.for_each_target(|target| work.push((target, unwritten)));
                if instr.ends() {
                    break;
                }
            }
        }
        Some(early)
    }
}
