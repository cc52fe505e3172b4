//! Jumps, returns, and the ways into and out of handlers.

use std::cell::Cell;

use interp_bytecode::{Condition, Instr, Label};

use super::arithmetic::Comparison;
use super::{Lowerer, Value};
use crate::error::{Result, malformed};
use crate::import::TYPES;

impl Lowerer<'_, '_, '_> {
    /// Gives each clause registers that nothing else writes. Returns where the filters start, last first.
    pub(super) fn prepare_handlers(&mut self) -> Vec<usize> {
        let mut filters = Vec::new();
        for clause in &self.method.clauses {
            let exception = self.registers.declare(TYPES.object);
            let state = (!clause.catches()).then(|| self.registers.declare(TYPES.i32));
            self.out.clause_registers.push((exception, state));
            if clause.catches() {
                for entry in clause.entries() {
                    let caught = Cell::new(Value::reg(TYPES.object, exception));
                    self.entries[entry] = Some(self.method.scratch.alloc([caught]));
                }
            }
            filters.extend(clause.filter().map(|filter| filter.start));
        }
        filters.sort_unstable();
        filters.reverse();
        filters
    }

    pub(super) fn jump(&mut self, target: u32) -> Result<()> {
        self.flow_to(target as usize, 0)?;
        self.emit(Instr::Jump { target: Label(target) });
        Ok(())
    }

    pub(super) fn branch_if(&mut self, truth: bool, target: u32) -> Result<()> {
        self.push(Value::int(TYPES.i32, 0));
        self.branch(if truth { Condition::Ne } else { Condition::Eq }, target)
    }

    pub(super) fn branch(&mut self, condition: Condition, target: u32) -> Result<()> {
        self.flow_to(target as usize, 2)?;
        let Comparison { condition, lhs, rhs } = self.pop_comparison(condition)?;
        self.emit(Instr::Branch { condition, lhs, rhs, target: Label(target) });
        Ok(())
    }

    pub(super) fn switch(&mut self, targets: &[u32]) -> Result<()> {
        targets.iter().try_for_each(|&target| self.flow_to(target as usize, 1))?;
        let index = self.pop_as(TYPES.i32)?;
        self.emit(Instr::Switch { index, targets: targets.iter().copied().map(Label).collect() });
        Ok(())
    }

    pub(super) fn return_value(&mut self) -> Result<()> {
        let result = self.method.result;
        let value = (result != TYPES.void).then(|| self.pop_as(result)).transpose()?;
        self.emit(Instr::Return { value });
        Ok(())
    }

    pub(super) fn rethrow(&mut self) -> Result<()> {
        let clauses = &self.method.clauses;
        self.importer.allowance().spend(clauses.len())?;
        let enclosing = clauses.iter().position(|clause| clause.catches() && clause.handler.contains(&self.at));
        let (exception, _) = self.out.clause_registers[enclosing.ok_or(malformed!("rethrow outside a catch block"))?];
        self.emit(Instr::Rethrow { exception });
        Ok(())
    }

    pub(super) fn end_filter(&mut self) -> Result<()> {
        let verdict = self.pop_as(TYPES.i32)?;
        self.emit(Instr::EndFilter { verdict });
        self.registers.leave_filter();
        Ok(())
    }
}
