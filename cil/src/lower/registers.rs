//! Declares a method's registers, and reuses temporaries of the same type.

use hashbrown::HashMap;
use interp_bytecode::{Reg, TypeId};
use smallvec::SmallVec;

type Pool = HashMap<TypeId, SmallVec<[Reg; 4]>>;

#[derive(Default)]
pub struct Registers {
    types: Vec<TypeId>,
    states: Vec<State>,
    temporaries: Pool,
    /// The method's temporaries, while a filter uses its own.
    suspended: Option<Pool>,
}

struct State {
    is_temporary: bool,
    /// How many stack entries and pending operands stand for the register.
    users: u32,
}

impl Registers {
    pub fn with_capacity(count: usize) -> Self {
        Self { types: Vec::with_capacity(count), states: Vec::with_capacity(count), ..Self::default() }
    }

    pub fn declare(&mut self, ty: TypeId) -> Reg {
        self.types.push(ty);
        self.states.push(State { is_temporary: false, users: 0 });
        Reg(self.types.len() as u32 - 1)
    }

    /// Gives a temporary that nothing uses.
    pub fn temporary(&mut self, ty: TypeId) -> Reg {
        if let Some(&free) = self.temporaries.get(&ty).into_iter().flatten().find(|&&reg| !self.is_used(reg)) {
            return free;
        }
        let reg = self.declare(ty);
        self.states[reg.0 as usize].is_temporary = true;
        self.temporaries.entry(ty).or_default().push(reg);
        reg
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
        self.suspended = Some(std::mem::take(&mut self.temporaries));
    }

    pub fn leave_filter(&mut self) {
        self.temporaries = self.suspended.take().unwrap_or_default();
    }

    pub fn into_types(self) -> Vec<TypeId> {
        self.types
    }
}
