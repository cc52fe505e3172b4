//! Registers, real and virtual, and what an instruction asks of the register allocator.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A target has at most this many registers of each class.
const PER_CLASS: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RegClass {
    Int,
    Float,
}

impl RegClass {
    pub const ALL: [Self; 2] = [Self::Int, Self::Float];

    /// The registers that can hold such a value, whether or not the allocator may use them.
    pub fn registers(self) -> PRegSet {
        let all = (1 << PER_CLASS) - 1;
        match self {
            Self::Int => PRegSet(all),
            Self::Float => PRegSet(all << PER_CLASS),
        }
    }
}

/// One of the processor's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PReg(u8);

impl PReg {
    pub const COUNT: usize = 2 * PER_CLASS as usize;

    pub fn new(number: u8, class: RegClass) -> Self {
        Self(if class == RegClass::Int { number } else { PER_CLASS + number })
    }

    /// Within its class.
    pub fn number(self) -> u8 {
        self.0 % PER_CLASS
    }

    pub fn class(self) -> RegClass {
        if self.0 < PER_CLASS { RegClass::Int } else { RegClass::Float }
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PRegSet(u32);

impl PRegSet {
    pub const EMPTY: Self = Self(0);

    pub fn contains(self, register: PReg) -> bool {
        self.0 & (1 << register.0) != 0
    }

    pub fn insert(&mut self, register: PReg) {
        self.0 |= 1 << register.0;
    }

    pub fn remove(&mut self, register: PReg) {
        self.0 &= !(1 << register.0);
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<PReg> {
        (self.0 != 0).then_some(PReg(self.0.trailing_zeros() as u8))
    }

    pub fn iter(mut self) -> impl Iterator<Item = PReg> {
        std::iter::from_fn(move || self.first().inspect(|&first| self.remove(first)))
    }
}

impl FromIterator<PReg> for PRegSet {
    fn from_iter<I: IntoIterator<Item = PReg>>(registers: I) -> Self {
        let mut set = Self::EMPTY;
        registers.into_iter().for_each(|register| set.insert(register));
        set
    }
}

impl BitOr for PRegSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for PRegSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for PRegSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for PRegSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// A value that has no place yet. It is defined once, by an instruction or as a block's parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct VReg(pub u32);

impl VReg {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How an instruction uses or defines a value. Unless a role says otherwise, a result may overwrite an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Read from a register.
    Use,
    /// Read from a register or from the frame.
    AnyUse,
    FixedUse(PReg),
    /// Read from a register, even after the instruction has begun to write.
    LastingUse,
    /// Kept anywhere until the instruction is done, in case it takes its exit.
    ExitUse,
    Def,
    /// Shares no register with any input.
    EarlyDef,
    FixedDef(PReg),
    /// Overwrites the operand with this index, which is a `Use`.
    DefOver(u8),
}

impl Role {
    pub fn is_def(self) -> bool {
        matches!(self, Self::Def | Self::EarlyDef | Self::FixedDef(_) | Self::DefOver(_))
    }

    pub fn is_early_use(self) -> bool {
        matches!(self, Self::Use | Self::AnyUse | Self::FixedUse(_))
    }

    /// Whether the value must outlast the instruction's writes.
    pub fn is_late_use(self) -> bool {
        matches!(self, Self::LastingUse | Self::ExitUse)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub value: VReg,
    pub role: Role,
}

/// Where the allocator has put a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Home {
    Register(PReg),
    /// In the frame. The allocator numbers slots by their webs, and in the end by their first words.
    Slot(u32),
}
