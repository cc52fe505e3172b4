//! Declares a method's registers, and reuses temporaries of the same type.

use bumpalo::Bump;
use bumpalo::collections::Vec as ScratchVec;
use hashbrown::HashMap;
use interp_bytecode::{Primitive, Reg, TypeId};

/// The first temporary of each type. Each leads to the next.
#[derive(Default)]
struct Pool {
    of_primitives: [Option<Reg>; Primitive::ALL.len()],
    of_others: HashMap<TypeId, Reg>,
}

pub struct Registers<'m> {
    states: ScratchVec<'m, State>,
    temporaries: Pool,
    /// The method's temporaries, while a filter uses its own.
    suspended: Option<Box<Pool>>,
}

struct State {
    ty: TypeId,
    is_temporary: bool,
    /// How many stack entries and pending operands stand for the register.
    users: u32,
    next_temporary: Option<Reg>,
}

impl<'m> Registers<'m> {
    pub fn with_capacity(count: usize, scratch: &'m Bump) -> Self {
        Self { states: ScratchVec::with_capacity_in(count, scratch), temporaries: Pool::default(), suspended: None }
    }

    #[inline]
    pub fn declare(&mut self, ty: TypeId) -> Reg {
        self.states.push(State { ty, is_temporary: false, users: 0, next_temporary: None });
        Reg(self.states.len() as u32 - 1)
    }

    /// Gives a temporary that nothing uses.
    #[inline]
    pub fn temporary(&mut self, ty: TypeId) -> Reg {
        let new = Reg(self.states.len() as u32);
        let mut reg = match self.temporaries.of_primitives.get_mut(ty.index()) {
            Some(first) => *first.get_or_insert(new),
            None => self.first_of_other(ty, new),
        };
        while let Some(state) = self.states.get_mut(reg.0 as usize) {
            if state.users == 0 {
                return reg;
            }
            reg = *state.next_temporary.get_or_insert(new);
        }
        self.states.push(State { ty, is_temporary: true, users: 0, next_temporary: None });
        new
    }

    #[inline(never)]
    fn first_of_other(&mut self, ty: TypeId, new: Reg) -> Reg {
        *self.temporaries.of_others.entry(ty).or_insert(new)
    }

    pub fn is_temporary(&self, reg: Reg) -> bool {
        self.states[reg.0 as usize].is_temporary
    }

    pub fn is_used(&self, reg: Reg) -> bool {
        self.states[reg.0 as usize].users > 0
    }

    pub fn add_user(&mut self, reg: Reg) {
        self.states[reg.0 as usize].users += 1;
    }

    pub fn remove_user(&mut self, reg: Reg) {
        self.states[reg.0 as usize].users -= 1;
    }

    pub fn enter_filter(&mut self) {
        self.suspended = Some(Box::new(std::mem::take(&mut self.temporaries)));
    }

    pub fn leave_filter(&mut self) {
        self.temporaries = self.suspended.take().map_or_else(Pool::default, |pool| *pool);
    }

    pub fn types(&self) -> Vec<TypeId> {
        self.states.iter().map(|state| state.ty).collect()
    }
}
