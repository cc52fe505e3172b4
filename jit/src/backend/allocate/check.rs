//! For debug builds: follows the values through the allocated code, and checks that each operand finds its own.
//!
//! It shares nothing with the allocator but the function and the result.

use super::{Allocation, RegisterFile, Step};
use crate::backend::function::Flow;
use crate::backend::operand::{Home, Operand, Role, VReg};

/// Which values each home is known to hold. After a jump, a home holds both an argument and its parameter.
type Known = Vec<(Home, VReg)>;

struct Checker<'a> {
    flow: &'a Flow,
    file: RegisterFile,
    allocation: &'a Allocation,
}

pub fn run(flow: &Flow, file: RegisterFile, allocation: &Allocation) {
    let checker = Checker { flow, file, allocation };
    let mut entries: Vec<Option<Known>> = vec![None; flow.blocks.len()];
    let mut is_stale = vec![false; flow.blocks.len()];
    (entries[0], is_stale[0]) = (Some(Known::new()), true);
    // What is known only shrinks from one visit to the next, so a fault that any visit finds is real.
    while is_stale.contains(&true) {
        for block in 0..flow.blocks.len() {
            if !std::mem::take(&mut is_stale[block]) {
                continue;
            }
            let known = checker.block(block, entries[block].clone().unwrap_or_default());
            for &to in &flow.blocks[block].successors {
                let before = entries[to].as_ref().map(Known::len);
                let entry = entries[to].get_or_insert_with(|| known.clone());
                entry.retain(|pair| known.binary_search(pair).is_ok());
                is_stale[to] |= before != Some(entry.len());
            }
        }
    }
}

impl Checker<'_> {
    fn block(&self, index: usize, mut known: Known) -> Known {
        for &step in self.allocation.steps(index) {
            match step {
                Step::Inst(inst) => self.instruction(inst, &mut known),
                Step::Move { from, to, .. } => {
                    let moved: Known = known.iter().filter(|it| it.0 == from).map(|it| (to, it.1)).collect();
                    known.retain(|it| it.0 != to);
                    known.extend(moved);
                }
            }
        }
        let block = &self.flow.blocks[index];
        if !block.jump_args.is_empty() {
            let (params, mut passed) = (&self.flow.blocks[block.successors[0]].params, Known::new());
            for (&param, &arg) in params.iter().zip(&block.jump_args) {
                passed.extend(known.iter().filter(|it| it.1 == arg).map(|it| (it.0, param)));
            }
            known.retain(|it| !params.contains(&it.1));
            known.extend(passed);
        }
        known.sort_unstable();
        known
    }

    fn instruction(&self, inst: usize, known: &mut Known) {
        let (operands, homes) = (self.flow.operands_of(inst), &self.allocation.homes[self.flow.operand_range(inst)]);
        let with_role = |is_wanted: fn(Role) -> bool| operands.iter().zip(homes).filter(move |it| is_wanted(it.0.role));
        let require = |known: &Known, (operand, &home): (&Operand, &Home)| {
            assert!(known.contains(&(home, operand.value)), "instruction {inst} lacks {operand:?} in {home:?}");
        };
        for (operand, &home) in operands.iter().zip(homes) {
            let is_fit = match (operand.role, home) {
                (Role::AnyUse | Role::ExitUse, Home::Slot(_)) => true,
                (_, Home::Slot(_)) => false,
                (Role::FixedUse(wanted) | Role::FixedDef(wanted), Home::Register(register)) => register == wanted,
                (Role::DefOver(input), _) => home == homes[usize::from(input)],
                (_, Home::Register(register)) => {
                    self.file.of_class(self.flow.class_of(operand.value)).contains(register)
                }
            };
            assert!(is_fit, "instruction {inst} cannot have {operand:?} in {home:?}");
        }
        with_role(|role| role == Role::EarlyDef).for_each(|(_, &home)| known.retain(|it| it.0 != home));
        with_role(Role::is_early_use).for_each(|operand| require(known, operand));
        let clobbers = self.flow.needs[inst].clobbers | self.file.scratch;
        known.retain(|it| !matches!(it.0, Home::Register(register) if clobbers.contains(register)));
        for (operand, &home) in with_role(Role::is_def) {
            known.retain(|it| it.0 != home && it.1 != operand.value);
            known.push((home, operand.value));
        }
        with_role(|role| role.is_def() || role.is_late_use()).for_each(|operand| require(known, operand));
    }
}
