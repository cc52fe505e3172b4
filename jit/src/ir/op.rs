//! What an instruction does.

use interp_bytecode::{BinaryOp, Condition};
use interp_runtime::Symbol;
use interp_runtime::code::arithmetic::Unary;
use interp_runtime::memory::Dispatch;
use interp_runtime::natives::LeafFunction;
use interp_runtime::natives::leaves::Effect;
use interp_runtime::world::{Access, Class, Kind, Method, Place};

/// The address `base + index * scale + offset`. With no index, `scale` is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Memory {
    pub offset: i32,
    pub scale: u8,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Allocation {
    pub class: Class,
    pub table: u32,
    pub base_size: u32,
    /// 0 unless it is an array.
    pub element_size: u32,
}

/// A variable on the stack of locals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LocalSlot {
    /// The offset counts from the blocks of the inlined methods, rather than from that of the compiled one.
    pub is_inlined: bool,
    pub offset: u32,
    pub size: u32,
    /// It already has a value, from the interpreted frame that this code replaces.
    pub is_adopted: bool,
    /// Something outside this code may have its address.
    pub is_pinned: bool,
}

/// The comments give the arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The value of a symbol differs from run to run, so nothing but its identity may be folded.
    Const(u64, Option<Symbol>),
    /// The base of the shared region, where class tables are, or the address of a static or a cell at this offset in it.
    Region(u32, Option<Symbol>),
    /// A block's parameter.
    Param,
    /// The argument at this position of the calling convention.
    Argument(u32),

    /// `lhs, rhs`. An overflow takes the exit. A division is known not to fault.
    Binary(BinaryOp),
    /// `lhs, rhs`: the upper half of a 64-bit product.
    MulHigh {
        signed: bool,
    },
    /// `lhs, rhs, addend`: floats, rounded once. Only a program that asks for that gets it.
    MulAdd,
    /// `value`. Never a checked conversion.
    Unary(Unary),
    /// `lhs, rhs`
    Compare(Condition),
    /// `lhs, rhs, if it holds, otherwise`
    Select(Condition),
    /// `value`: between an integer and a float.
    Bitcast,
    /// `base`
    Offset(i32),
    /// `base, index`: adds the index times this. An `i32` index is not negative.
    Index(u32),

    /// `base, [index]`
    Load(Memory),
    /// `base, [index], value`
    Store {
        memory: Memory,
        barrier: bool,
    },
    /// `base`: zeroes this many bytes.
    Clear(u32),
    /// `object`
    TableOf,
    /// `object`: 1 or 0, by way of the class's selector.
    InstanceOf(Class, u32),
    /// `array, object or null`: 1 or 0.
    FitsArray,
    /// `object`: the offset of the entry that a virtual call reaches.
    FindMethod(Method, Dispatch),

    /// `[length]`
    New(Allocation),
    /// The address of a local, which starts a new life here.
    Local(LocalSlot),
    /// `size`
    StackAlloc,

    /// `lhs, rhs`: takes the exit unless the condition holds.
    Guard(Condition),
    /// Does nothing. Its exit serves the guards that are hoisted out of the loop that follows.
    LoopEntry,
    /// Takes the exit now and then.
    Stress,
    /// Takes the exit if the program is interrupted.
    Poll,
    /// `budget`: counts it down, and takes the exit once it has run out.
    Count,
    /// Has the runtime do what the op at the exit's state needs first.
    Prepare,
    /// `entry, arguments...`, with results of these kinds.
    Call(&'static [Kind]),
    /// `call`: one of its results. These come right after it.
    Result(u32),
    /// `arguments...`
    Leaf(&'static LeafFunction),

    /// `arguments...`
    Jump,
    /// `lhs, rhs`: to the first successor if the condition holds.
    Branch(Condition),
    /// `index`: to that successor, or to the last.
    Switch,
    /// `results...`
    Return,
    /// `entry, arguments...`: leaves the frame, and jumps to the entry.
    TailCall,
    Exit,
}

impl Op {
    /// The same arguments always give the same value, or the same exit.
    pub fn is_repeatable(self) -> bool {
        match self {
            Self::Binary(_)
            | Self::MulHigh { .. }
            | Self::MulAdd
            | Self::Unary(_)
            | Self::Compare(_)
            | Self::Select(_)
            | Self::Bitcast
            | Self::Offset(_)
            | Self::Index(_)
            | Self::TableOf
            | Self::InstanceOf(..)
            | Self::FitsArray
            | Self::FindMethod(..) => true,
            Self::Load(memory) => memory.access.place == Place::Length,
            Self::Leaf(function) => function.effect == Effect::None,
            Self::Const(..)
            | Self::Region(..)
            | Self::Param
            | Self::Argument(_)
            | Self::Store { .. }
            | Self::Clear(_)
            | Self::New(_)
            | Self::Local(_)
            | Self::StackAlloc
            | Self::Guard(_)
            | Self::LoopEntry
            | Self::Stress
            | Self::Poll
            | Self::Count
            | Self::Prepare
            | Self::Call(_)
            | Self::Result(_)
            | Self::Jump
            | Self::Branch(_)
            | Self::Switch
            | Self::Return
            | Self::TailCall
            | Self::Exit => false,
        }
    }

    /// It may be dropped if nothing uses its value.
    pub fn is_removable(self) -> bool {
        match self {
            Self::Binary(op) => !checks_overflow(op),
            Self::Leaf(function) => matches!(function.effect, Effect::None | Effect::Reads),
            Self::Param | Self::Argument(_) | Self::Load(_) | Self::Local(_) | Self::Result(_) => true,
            Self::New(allocation) => allocation.element_size == 0,
            _ => self.is_repeatable(),
        }
    }

    /// It may run where it did not before: it reads no memory and cannot fault.
    pub fn is_speculable(self) -> bool {
        match self {
            Self::Binary(op) => !checks_overflow(op) && !divides(op),
            _ => matches!(
                self,
                Self::MulHigh { .. }
                    | Self::MulAdd
                    | Self::Unary(_)
                    | Self::Compare(_)
                    | Self::Select(_)
                    | Self::Bitcast
                    | Self::Offset(_)
                    | Self::Index(_)
            ),
        }
    }

    pub fn may_collect(self) -> bool {
        matches!(self, Self::New(_) | Self::Prepare | Self::Call(_))
    }

    pub fn ends_block(self) -> bool {
        matches!(self, Self::Jump | Self::Branch(_) | Self::Switch | Self::Return | Self::TailCall | Self::Exit)
    }

    pub fn checks_overflow(self) -> bool {
        matches!(self, Self::Binary(op) if checks_overflow(op))
    }

    pub fn divides(self) -> bool {
        matches!(self, Self::Binary(op) if divides(op))
    }
}

fn checks_overflow(op: BinaryOp) -> bool {
    use BinaryOp::{AddOvf, AddOvfUn, MulOvf, MulOvfUn, SubOvf, SubOvfUn};
    matches!(op, AddOvf | AddOvfUn | SubOvf | SubOvfUn | MulOvf | MulOvfUn)
}

fn divides(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Div | BinaryOp::Rem | BinaryOp::DivUn | BinaryOp::RemUn)
}
