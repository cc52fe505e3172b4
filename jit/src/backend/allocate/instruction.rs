//! Finds the homes of one instruction's operands.

use super::Step;
use super::moves::{Move, Moves};
use super::walk::{Draft, Walk};
use crate::backend::operand::{Home, Operand, PReg, PRegSet, Role};

/// The instruction being allocated.
struct Current<'a> {
    operands: &'a [Operand],
    is_last: &'a [bool],
    /// The index of the first operand, among the function's.
    first: usize,
    /// The registers that it names or clobbers, in which no other value can outlast it.
    taken: PRegSet,
    /// Those that it reads, which must not be loaded with anything else.
    read: PRegSet,
    /// Those that it writes, or reads late, which no further result may have.
    busy: PRegSet,
}

impl<'a> Current<'a> {
    fn with_role(&self, is_wanted: fn(Role) -> bool) -> impl Iterator<Item = (usize, Operand)> + use<'a> {
        self.operands.iter().copied().enumerate().filter(move |(_, operand)| is_wanted(operand.role))
    }
}

impl Walk<'_> {
    pub fn instruction(&mut self, inst: usize) {
        self.inst = inst as u32;
        let range = self.flow.operand_range(inst);
        let mut current = Current {
            operands: &self.flow.operands[range.clone()],
            is_last: &self.liveness.is_last[range.clone()],
            first: range.start,
            taken: self.flow.needs[inst].clobbers,
            read: PRegSet::EMPTY,
            busy: PRegSet::EMPTY,
        };
        for operand in current.operands {
            if let Role::FixedUse(register) | Role::FixedDef(register) = operand.role {
                current.taken.insert(register);
            }
        }
        if !current.taken.is_empty() {
            // A rescued value is still in its old register too, which is often the one that is wanted.
            let moves = self.settle_fixed_inputs(&mut current);
            self.rescue_from_taken(&current);
            self.move_all_at_once(moves);
            self.now.occupied = self.now.occupied - current.read;
        }
        self.place_inputs(&mut current);
        self.place_results(&mut current);
        self.drafts.push(Draft::Step(Step::Inst(inst)));
        for (index, operand) in current.with_role(|role| role == Role::ExitUse) {
            self.homes[current.first + index] = self.home_of(operand.value);
        }
        for (operand, _) in current.operands.iter().zip(current.is_last).filter(|&(_, &is_last)| is_last) {
            self.release(operand.value);
        }
    }

    fn settle(&mut self, current: &Current, index: usize, register: PReg) {
        self.homes[current.first + index] = Home::Register(register);
    }

    /// Moves or stores the values that must outlast the registers that they are in.
    fn rescue_from_taken(&mut self, current: &Current) {
        let mut doomed = self.now.occupied & current.taken;
        for (index, operand) in current.with_role(|role| matches!(role, Role::FixedUse(_))) {
            let is_read_elsewhere = || current.with_role(|role| matches!(role, Role::Use | Role::AnyUse));
            if current.is_last[index] && !is_read_elsewhere().any(|(_, other)| other.value == operand.value) {
                self.register_of(operand.value).into_iter().for_each(|register| doomed.remove(register));
            }
        }
        // Such an input is read where it is, unless a fixed input overwrites it first.
        for (index, operand) in current.with_role(|role| matches!(role, Role::Use | Role::AnyUse)) {
            if let Some(register) = self.register_of(operand.value)
                && current.is_last[index]
                && !current.operands.iter().any(|other| other.role == Role::FixedUse(register))
            {
                doomed.remove(register);
            }
        }
        for register in doomed.iter() {
            let value = self.now.value_in(register);
            match self.free_register(value, current.taken) {
                Some(safe) => self.bring(value, safe),
                None => self.store(register),
            }
        }
    }

    /// Gives the moves that put them in their places.
    fn settle_fixed_inputs(&mut self, current: &mut Current) -> Moves {
        let mut moves = Moves::new();
        for (index, operand) in current.operands.iter().enumerate() {
            if let Role::FixedUse(register) = operand.role {
                let class = self.flow.class_of(operand.value);
                moves.push(Move { from: self.home_of(operand.value), to: Home::Register(register), class });
                self.settle(current, index, register);
                current.read.insert(register);
            }
        }
        moves
    }

    fn place_inputs(&mut self, current: &mut Current) {
        // No input is evicted to make room for another.
        let held = current.with_role(|role| matches!(role, Role::Use | Role::LastingUse));
        current.read |= held.filter_map(|(_, operand)| self.register_of(operand.value)).collect();
        for (index, operand) in current.operands.iter().enumerate() {
            let unfit = match operand.role {
                Role::Use => PRegSet::EMPTY,
                Role::LastingUse => current.taken,
                _ => continue,
            };
            let register = match self.register_of(operand.value) {
                Some(register) if !unfit.contains(register) => register,
                _ => {
                    let register = self.make_room(operand.value, current.read | unfit);
                    self.bring(operand.value, register);
                    register
                }
            };
            self.settle(current, index, register);
            current.read.insert(register);
            if operand.role == Role::LastingUse {
                current.busy.insert(register);
            }
        }
        for (index, operand) in current.operands.iter().enumerate().filter(|(_, it)| it.role == Role::AnyUse) {
            let class = self.flow.class_of(operand.value);
            if self.register_of(operand.value).is_none()
                && self.outlook.is_needed_soon(operand.value, class, self.inst + 1)
                && let Some(free) = self.free_register(operand.value, current.read | current.taken)
            {
                self.bring(operand.value, free);
            }
            self.homes[current.first + index] = self.home_of(operand.value);
            current.read |= self.register_of(operand.value).into_iter().collect();
        }
    }

    fn place_results(&mut self, current: &mut Current) {
        for (index, operand) in current.operands.iter().enumerate() {
            let register = match operand.role {
                Role::EarlyDef => self.make_room(operand.value, current.read | current.busy | current.taken),
                Role::DefOver(input) => self.register_to_overwrite(current, *operand, input.into()),
                _ => continue,
            };
            self.define(current, index, register);
        }
        for (index, operand) in current.with_role(Role::is_early_use) {
            if current.is_last[index] {
                self.release(operand.value);
            }
        }
        self.now.occupied = self.now.occupied - (current.taken - current.busy);
        for (index, operand) in current.operands.iter().enumerate() {
            let register = match operand.role {
                Role::Def => self.make_room(operand.value, current.busy | current.taken),
                Role::FixedDef(register) => register,
                _ => continue,
            };
            self.define(current, index, register);
        }
    }

    /// The input's own register if the input can spare it, and otherwise one with a copy.
    fn register_to_overwrite(&mut self, current: &Current, result: Operand, input: usize) -> PReg {
        let value = current.operands[input].value;
        let own = self.register_of(value).expect("the input has been given a register");
        if current.is_last[input] && !current.taken.contains(own) {
            return own;
        }
        let register = self.make_room(result.value, current.read | current.busy | current.taken);
        self.copy(Home::Register(own), register, self.flow.class_of(value));
        self.settle(current, input, register);
        register
    }

    fn define(&mut self, current: &mut Current, index: usize, register: PReg) {
        self.put(register, current.operands[index].value, false);
        self.settle(current, index, register);
        current.busy.insert(register);
    }
}
