//! Carries the stack across the edges between blocks, and looks ahead for the register that a value is headed for.

use std::cell::Cell;

use interp_bytecode::{Reg, TypeId};

use super::{Held, Home, Lowerer, Value};
use crate::error::Result;
use crate::il::{IlOp, UNBALANCED};
use crate::import::Kind;

/// How many operations to look past for a store.
const LOOKAHEAD: usize = 6;

impl<'m> Lowerer<'_, '_, 'm> {
    /// Replaces the stack with the one that this join starts with.
    pub(super) fn enter_join(&mut self) {
        while self.pop().is_ok() {}
        self.release();
        // One that nothing has reached starts empty, and later jumps to it are held to that.
        for value in *self.entries[self.at].get_or_insert_default() {
            self.push(value.get());
        }
    }

    /// Puts the stack where `target` expects it, except for the top `operands` entries, which the branch will take.
    pub(super) fn flow_to(&mut self, target: usize, operands: usize) -> Result<()> {
        let depth = self.stack.len().checked_sub(operands).ok_or(UNBALANCED)?;
        self.importer.allowance().spend(depth * (1 + depth / 8))?;
        match self.entries[target] {
            Some(entry) if entry.len() != depth => return Err(UNBALANCED),
            _ if depth == 0 => self.entries[target] = Some(&[]),
            Some(entry) => self.conform(target, entry),
            None => self.entries[target] = Some(self.choose_entry(target, depth)),
        }
        self.release();
        Ok(())
    }

    /// Whether a slot may hold different values on the paths into a join, and so needs a register of its own.
    fn differs(&self, target: usize, slot: usize) -> bool {
        self.method.joins[target].is_none_or(|join| slot >= join.shared as usize)
            || self.demands.contains_key(&(target, slot))
    }

    #[inline(never)]
    fn choose_entry(&mut self, target: usize, depth: usize) -> &'m [Cell<Value>] {
        // The top goes first: writing it to a variable may move entries below it.
        for slot in (0..depth).rev() {
            if !self.differs(target, slot) {
                continue;
            }
            let value = self.stack[slot];
            let demand = self.demands.get(&(target, slot)).copied();
            let variable = if demand.is_none() && slot + 1 == depth { self.stored_variable(target) } else { None };
            let ty = demand.unwrap_or(self.importer.register_type(value.ty));
            let (reg, ty) = variable.unwrap_or_else(|| match value.place {
                Held::Reg(reg) if self.kind(ty) == self.kind(value.ty) && self.is_sole_user(reg, depth) => (reg, ty),
                _ => (self.scratch(ty), ty),
            });
            self.move_slot(slot, reg, ty);
        }
        self.method.scratch.alloc_slice_fill_iter(self.stack[..depth].iter().copied().map(Cell::new))
    }

    fn is_sole_user(&self, reg: Reg, depth: usize) -> bool {
        let users = self.stack[..depth].iter().filter(|value| value.place == Held::Reg(reg));
        self.registers.is_temporary(reg) && users.count() == 1
    }

    #[inline(never)]
    fn conform(&mut self, target: usize, entry: &[Cell<Value>]) {
        for (slot, known) in entry.iter().enumerate().rev() {
            let (value, mut expected) = (self.stack[slot], known.get());
            match expected.place {
                Held::Reg(reg) if self.differs(target, slot) => {
                    if self.registers.is_temporary(reg) && self.is_wider(value.ty, expected.ty) {
                        expected.ty = value.ty;
                        known.set(expected);
                        self.demand(target, slot, value.ty);
                    }
                    self.move_slot(slot, reg, expected.ty);
                }
                // One path saved an alias in a temporary, because it overwrote the variable.
                place if place != value.place => self.demand(target, slot, value.ty),
                _ => {}
            }
        }
    }

    fn demand(&mut self, target: usize, slot: usize, ty: TypeId) {
        self.demands.insert((target, slot), self.importer.register_type(ty));
        self.must_repeat = true;
    }

    fn is_wider(&self, ty: TypeId, than: TypeId) -> bool {
        matches!(
            (self.kind(ty), self.kind(than)),
            (Kind::I64, Kind::I32) | (Kind::F64, Kind::F32) | (Kind::ByRef, Kind::I32 | Kind::I64)
        )
    }

    fn move_slot(&mut self, slot: usize, reg: Reg, ty: TypeId) {
        let value = self.coerce_for_register(self.stack[slot], ty);
        self.assign(reg, value);
        self.set_slot(slot, Value::reg(ty, reg));
    }

    /// The register, and its type, that the value about to be pushed is headed for.
    #[inline]
    pub(super) fn destination(&mut self) -> Option<(Reg, TypeId)> {
        let next = self.at + 1;
        let may_lead_on =
            matches!(self.method.ops.get(next), Some(IlOp::Nop | IlOp::Jump(_) | IlOp::Dup | IlOp::SetVar(_)));
        if may_lead_on || self.method.joins[next].is_some() { self.destination_from(next) } else { None }
    }

    fn destination_from(&mut self, mut at: usize) -> Option<(Reg, TypeId)> {
        for _ in 0..LOOKAHEAD {
            if self.method.joins[at].is_some() {
                return self.join_destination(at);
            }
            match *self.method.ops.get(at)? {
                IlOp::Nop => at += 1,
                IlOp::Jump(target) => at = target as usize,
                // `dup; stloc` leaves an alias of the variable on the stack.
                IlOp::Dup => return self.method.joins[at + 1].is_none().then(|| self.variable_set_at(at + 1))?,
                _ => return self.variable_set_at(at),
            }
        }
        None
    }

    fn join_destination(&mut self, join: usize) -> Option<(Reg, TypeId)> {
        let slot = self.stack.len();
        if !self.differs(join, slot) {
            return None;
        }
        match self.entries[join].map(|entry| entry.get(slot).map(Cell::get)) {
            Some(Some(Value { ty, place: Held::Reg(reg) })) => Some((reg, ty)),
            Some(_) => None,
            None => self.stored_variable(join),
        }
    }

    /// The variable that a join stores its top entry in at once. Every path may then write it early,
    /// unless one of them could still go elsewhere.
    fn stored_variable(&mut self, join: usize) -> Option<(Reg, TypeId)> {
        self.method.joins[join].filter(|join| !join.conditional).and_then(|_| self.variable_set_at(join))
    }

    fn variable_set_at(&mut self, at: usize) -> Option<(Reg, TypeId)> {
        let IlOp::SetVar(var) = *self.method.ops.get(at)? else { return None };
        match self.home(var) {
            Home::Reg(reg) => Some((reg, self.var_type(var))),
            Home::Local(_) => None,
        }
    }
}
