//! What compiled code records at each call and exit, so that its frame can be walked or rebuilt there.

use std::rc::Rc;

use interp_runtime::world::Scalar;

use super::SymbolId;
use crate::ir::{FrameState, LocalSlot, Reason, Value};

#[derive(Clone, Copy)]
pub enum Location {
    Integer(u8),
    Float(u8),
    /// At this offset from the stack pointer.
    Stack(i32),
    Const(u64),
    Symbol(SymbolId),
    /// The address of what is at this offset of the shared region, of a local, or of the object that this recipe makes.
    Region(SymbolId),
    Local(LocalSlot),
    Made(usize),
    /// Wherever this operand of the instruction is put. Emitting the instruction replaces it.
    Operand(usize),
}

#[derive(Clone, Copy)]
pub enum Storage {
    Heap { table: SymbolId, length: u32 },
    Local(LocalSlot),
}

/// How to make an object or fill a local that the code did without.
#[derive(Clone)]
pub struct Recipe {
    pub storage: Storage,
    pub fields: Vec<(u32, Scalar, Value)>,
}

#[derive(Clone)]
pub struct Site {
    /// That of the return address, in the code.
    pub offset: u32,
    pub reason: Reason,
    pub state: Rc<FrameState>,
    pub subject: Option<Value>,
    pub recipes: Vec<Recipe>,
    /// Each value that the above name is at a location, plus a constant. Sorted.
    pub values: Vec<(Value, Location, i32)>,
}

impl Site {
    pub fn locate(&self, value: Value) -> (Location, i32) {
        let (_, location, addend) = self.values[self.values.partition_point(|&(other, ..)| other < value)];
        (location, addend)
    }

    pub fn describe(&self) -> String {
        match self.reason {
            Reason::Call => format!("call in {}", self.state.method),
            Reason::Prepare => format!("first use in {}", self.state.method),
            reason => format!("{reason} in {}", self.state.method),
        }
    }
}
