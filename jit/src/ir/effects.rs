//! What each operator may do besides giving its value.
//!
//! A pass asks here whether it may move, reuse or drop an instruction. One that knows more about some operators names
//! them itself, and must stay right for any that it does not name, or else match them all.

use interp_bytecode::BinaryOp;
use interp_runtime::natives::leaves::Effect;

use super::{MemoryClass, Operator};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Effects: u16 {
        /// It could fault if it ran ahead of the guards that come before it.
        const NEEDS_CHECKS = 1;
        /// It reads memory that can change.
        const READS = 1 << 1;
        const WRITES_NUMBERS = 1 << 2;
        const WRITES_REFERENCES = 1 << 3;
        const WRITES = Self::WRITES_NUMBERS.bits() | Self::WRITES_REFERENCES.bits();
        /// It may take its exit, and that must happen even if nothing uses its value.
        const MUST_EXIT = 1 << 4;
        const COLLECTS = 1 << 5;
        /// What it gives or does belongs to its place in the code, whatever its arguments are.
        const IS_UNIQUE = 1 << 6;
        /// It may take longer than a few instructions do.
        const IS_SLOW = 1 << 7;
        const ENDS_BLOCK = 1 << 8;
    }
}

impl Effects {
    /// The same arguments always give the same value, or the same exit.
    pub fn allow_reuse(self) -> bool {
        !self.intersects(Self::READS | Self::WRITES | Self::COLLECTS | Self::IS_UNIQUE | Self::ENDS_BLOCK)
    }

    /// It may be dropped if nothing uses its value.
    pub fn allow_removal(self) -> bool {
        !self.intersects(Self::WRITES | Self::MUST_EXIT | Self::ENDS_BLOCK)
    }

    /// It may run where it did not before.
    pub fn allow_speculation(self) -> bool {
        self.is_empty()
    }
}

impl Operator {
    #[deny(clippy::wildcard_enum_match_arm)]
    pub fn effects(self) -> Effects {
        match self {
            Self::Const(..)
            | Self::Region(..)
            | Self::MulHigh { .. }
            | Self::MulAdd
            | Self::Unary(_)
            | Self::Compare(_)
            | Self::Select(_)
            | Self::Bitcast
            | Self::Offset(_)
            | Self::Index(_) => Effects::empty(),
            Self::Vector(_) | Self::Pack | Self::Part(_) => Effects::empty(),
            Self::LoadVector(_) => Effects::NEEDS_CHECKS | Effects::READS,
            Self::StoreVector(_) => Effects::NEEDS_CHECKS | Effects::WRITES_NUMBERS,
            Self::Binary(op) => binary_effects(op),
            Self::Param | Self::Argument(_) | Self::Result { .. } | Self::Local(_) => Effects::IS_UNIQUE,

            Self::Load(memory) if memory.class == MemoryClass::Length => Effects::NEEDS_CHECKS,
            Self::Load(_) => Effects::NEEDS_CHECKS | Effects::READS,
            Self::Store { .. } => Effects::NEEDS_CHECKS | Effects::WRITES,
            Self::Clear(_) => Effects::NEEDS_CHECKS | Effects::WRITES | Effects::IS_SLOW,
            Self::Copy(copy) => {
                let writes = if copy.has_references { Effects::WRITES } else { Effects::WRITES_NUMBERS };
                Effects::NEEDS_CHECKS | Effects::READS | Effects::IS_SLOW | writes
            }
            // A class never changes. A method that is not found fails its call too, so the lookup may go with the call.
            Self::TableOf | Self::InstanceOf(_) | Self::FitsArray | Self::FindMethod { .. } => Effects::NEEDS_CHECKS,

            Self::New(allocation) if allocation.element_size == 0 => {
                Effects::IS_UNIQUE | Effects::COLLECTS | Effects::IS_SLOW
            }
            // Programs count on a huge array to fail.
            Self::New(_) => Effects::IS_UNIQUE | Effects::COLLECTS | Effects::IS_SLOW | Effects::MUST_EXIT,
            Self::StackAlloc => Effects::IS_UNIQUE | Effects::MUST_EXIT | Effects::IS_SLOW,

            Self::Guard(_) => Effects::MUST_EXIT,
            Self::LoopEntry | Self::AllocationPoint | Self::Stress | Self::Count => {
                Effects::IS_UNIQUE | Effects::MUST_EXIT
            }
            // A poll marks the inner loop, or the long leaf, that it is there for.
            Self::Poll | Self::OfferTurn => Effects::IS_UNIQUE | Effects::MUST_EXIT | Effects::IS_SLOW,
            Self::Prepare | Self::Call => Effects::all().difference(Effects::ENDS_BLOCK),
            Self::Leaf(function, _) => Effects::NEEDS_CHECKS | Effects::IS_SLOW | leaf_effects(function.effect),

            Self::Jump | Self::Branch(_) | Self::Switch | Self::Return | Self::TailCall | Self::Exit => {
                Effects::ENDS_BLOCK
            }
        }
    }
}

fn binary_effects(op: BinaryOp) -> Effects {
    use BinaryOp::*;
    match op {
        Add | Sub | Mul | And | Or | Xor | Shl | Shr | ShrUn => Effects::empty(),
        Div | DivUn | Rem | RemUn => Effects::NEEDS_CHECKS,
        AddOvf | AddOvfUn | SubOvf | SubOvfUn | MulOvf | MulOvfUn => Effects::MUST_EXIT,
    }
}

fn leaf_effects(effect: Effect) -> Effects {
    match effect {
        Effect::None => Effects::empty(),
        Effect::Reads => Effects::READS,
        Effect::WritesNumbers => Effects::READS | Effects::WRITES_NUMBERS,
        Effect::WritesReferences => Effects::READS | Effects::WRITES,
    }
}
