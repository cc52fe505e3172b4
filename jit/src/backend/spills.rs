//! Drops the allocator's needless trips to the stack.
//!
//! The allocator forgets at the end of a block that a register and a spill slot hold the same value. So a loop with a
//! call on one path stores its invariants again on every other path. This follows such pairs through the whole function.

use regalloc2::{Allocation, Block, Edit, Inst, InstOrEdit, OperandKind, OperandPos, Output, PReg, PRegSet, RegClass};

use super::function::Function;

#[derive(Clone, Copy)]
pub enum Step {
    Inst(Inst),
    Move { from: Allocation, to: Allocation },
}

/// For each integer register, then each float register, the spill slot that holds the same bits.
#[derive(Clone, Copy, PartialEq)]
struct Mirrors<const REGISTERS: usize>([[Option<Allocation>; REGISTERS]; 2]);

/// Selected code, with the registers that any of its instructions may change without saying so.
struct Allocated<'a, T> {
    function: &'a Function<T>,
    scratch: PRegSet,
}

/// What to write for each block. Operands on the stack are changed to a register that already has their value.
/// The target has `REGISTERS` of each class.
pub fn steps<T, const REGISTERS: usize>(
    function: &Function<T>,
    scratch: PRegSet,
    allocation: &mut Output,
) -> Vec<Vec<Step>> {
    let step = |step| match step {
        InstOrEdit::Inst(inst) => Step::Inst(inst),
        InstOrEdit::Edit(&Edit::Move { from, to }) => Step::Move { from, to },
    };
    let steps_of = |block| allocation.block_insts_and_edits(function, Block::new(block)).map(step).collect();
    let mut steps: Vec<Vec<Step>> = (0..function.blocks.len()).map(steps_of).collect();
    if allocation.num_spillslots == 0 {
        return steps;
    }
    let code = &Allocated { function, scratch };
    for (mut mirrors, steps) in on_entry::<T, REGISTERS>(code, allocation, &steps).into_iter().zip(&mut steps) {
        steps.retain_mut(|step| {
            if let Step::Inst(inst) = *step {
                mirrors.prefer_registers(code, allocation, inst);
            }
            mirrors.advance(code, allocation, *step)
        });
    }
    steps
}

/// What holds at the start of each block, on every path to it.
fn on_entry<T, const REGISTERS: usize>(
    code: &Allocated<T>,
    allocation: &Output,
    steps: &[Vec<Step>],
) -> Vec<Mirrors<REGISTERS>> {
    let mut entries: Vec<Option<Mirrors<REGISTERS>>> = vec![None; steps.len()];
    let mut is_stale = vec![false; steps.len()];
    (entries[0], is_stale[0]) = (Some(Mirrors::NONE), true);
    while is_stale.contains(&true) {
        for block in 0..steps.len() {
            let (true, Some(mut mirrors)) = (std::mem::take(&mut is_stale[block]), entries[block]) else { continue };
            steps[block].iter().for_each(|&step| _ = mirrors.advance(code, allocation, step));
            for to in code.function.blocks[block].successors.iter().map(|to| to.index()) {
                let shared = entries[to].map_or(mirrors, |known| known.shared_with(&mirrors));
                is_stale[to] |= entries[to].replace(shared) != Some(shared);
            }
        }
    }
    entries.into_iter().map(|entry| entry.unwrap_or(Mirrors::NONE)).collect()
}

impl<const REGISTERS: usize> Mirrors<REGISTERS> {
    const NONE: Self = Self([[None; REGISTERS]; 2]);

    fn index(register: PReg) -> usize {
        register.hw_enc() + if register.class() == RegClass::Float { REGISTERS } else { 0 }
    }

    fn slots(&self) -> &[Option<Allocation>] {
        self.0.as_flattened()
    }

    fn slots_mut(&mut self) -> &mut [Option<Allocation>] {
        self.0.as_flattened_mut()
    }

    fn shared_with(mut self, other: &Self) -> Self {
        for (own, &other) in self.slots_mut().iter_mut().zip(other.slots()) {
            if *own != other {
                *own = None;
            }
        }
        self
    }

    /// The slot whose value a place has.
    fn slot_of(&self, place: Allocation) -> Option<Allocation> {
        place.as_reg().map_or(Some(place), |register| self.slots()[Self::index(register)])
    }

    fn forget(&mut self, overwritten: Allocation) {
        match overwritten.as_reg() {
            Some(register) => self.slots_mut()[Self::index(register)] = None,
            None => {
                self.slots_mut().iter_mut().filter(|slot| **slot == Some(overwritten)).for_each(|slot| *slot = None)
            }
        }
    }

    /// Gives false for a move that would change nothing.
    fn advance<T>(&mut self, code: &Allocated<T>, allocation: &Output, step: Step) -> bool {
        match step {
            Step::Inst(inst) => written_by(code, allocation, inst).for_each(|place| self.forget(place)),
            Step::Move { from, to } if self.slot_of(from).is_some() && self.slot_of(from) == self.slot_of(to) => {
                return false;
            }
            Step::Move { from, to } => {
                self.forget(to);
                match (from.as_reg(), to.as_reg()) {
                    (_, Some(loaded)) => self.slots_mut()[Self::index(loaded)] = self.slot_of(from),
                    (Some(stored), None) => self.slots_mut()[Self::index(stored)] = Some(to),
                    (None, None) => {}
                }
            }
        }
        true
    }

    fn prefer_registers<T>(mut self, code: &Allocated<T>, allocation: &mut Output, inst: Inst) {
        written_by(code, allocation, inst).for_each(|place| self.forget(place));
        let first = allocation.inst_alloc_offsets[inst.index()] as usize;
        for (operand, place) in code.function.operands_of(inst).iter().zip(&mut allocation.allocs[first..]) {
            // The late ones are for an exit, which costs nothing wherever its values are.
            if place.is_stack() && (operand.kind(), operand.pos()) == (OperandKind::Use, OperandPos::Early) {
                let mut registers = (0..REGISTERS).map(|number| PReg::new(number, operand.class()));
                let mirror = registers.find(|&register| self.slots()[Self::index(register)] == Some(*place));
                *place = mirror.map_or(*place, Allocation::reg);
            }
        }
    }
}

fn written_by<T>(code: &Allocated<T>, allocation: &Output, inst: Inst) -> impl Iterator<Item = Allocation> {
    let operands = code.function.operands_of(inst).iter().zip(allocation.inst_allocs(inst));
    let results = operands.filter(|(operand, _)| operand.kind() == OperandKind::Def).map(|(_, &place)| place);
    let clobbers = code.function.insts[inst.index()].clobbers | code.scratch;
    results.chain(clobbers.into_iter().map(Allocation::reg))
}
