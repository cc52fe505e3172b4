//! The processor's registers, and which of them the allocator may use.

use crate::backend::allocate::RegisterFile;
use crate::backend::operand::{PReg, PRegSet, RegClass};

/// A general-purpose register, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gpr(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Xmm(pub u8);

/// There are this many of each.
pub const COUNT: u8 = 16;

pub const WIDE_VECTOR_SIZE: u32 = 32;

pub const RAX: Gpr = Gpr(0);
pub const RCX: Gpr = Gpr(1);
pub const RDX: Gpr = Gpr(2);
pub const RBX: Gpr = Gpr(3);
pub const RSP: Gpr = Gpr(4);
pub const RBP: Gpr = Gpr(5);
pub const RSI: Gpr = Gpr(6);
pub const RDI: Gpr = Gpr(7);
pub const R8: Gpr = Gpr(8);
pub const R9: Gpr = Gpr(9);
pub const R10: Gpr = Gpr(10);
pub const R12: Gpr = Gpr(12);
pub const R13: Gpr = Gpr(13);
pub const R14: Gpr = Gpr(14);
pub const XMM0: Xmm = Xmm(0);

/// Free for use within one template's expansion.
pub const SCRATCH: Gpr = Gpr(11);
pub const FLOAT_SCRATCH: Xmm = Xmm(15);
/// The context, which is the base of the shared region.
pub const CONTEXT: Gpr = Gpr(15);

impl From<Gpr> for u8 {
    fn from(register: Gpr) -> Self {
        register.0
    }
}

impl From<Xmm> for u8 {
    fn from(register: Xmm) -> Self {
        register.0
    }
}

impl From<Gpr> for PReg {
    fn from(register: Gpr) -> Self {
        Self::new(register.0, RegClass::Int)
    }
}

impl From<Xmm> for PReg {
    fn from(register: Xmm) -> Self {
        Self::new(register.0, RegClass::Float)
    }
}

pub fn set_of(registers: impl IntoIterator<Item = impl Into<PReg>>) -> PRegSet {
    registers.into_iter().map(Into::into).collect()
}

fn integers() -> PRegSet {
    set_of((0..COUNT).map(Gpr).filter(|register| ![RSP, SCRATCH, CONTEXT].contains(register)))
}

fn floats() -> PRegSet {
    set_of((0..COUNT).map(Xmm).filter(|&register| register != FLOAT_SCRATCH))
}

pub fn allocatable() -> PRegSet {
    integers() | floats()
}

/// Those that a C function may change.
pub fn volatile_in_c() -> PRegSet {
    set_of([RAX, RCX, RDX, RSI, RDI, R8, R9, R10]) | floats()
}

/// Those that hold a block of this size while it is copied. The first is the scratch register.
pub fn registers_to_copy(size: u32) -> impl Iterator<Item = Xmm> + Clone {
    (0..size.div_ceil(WIDE_VECTOR_SIZE)).map(|index| Xmm(FLOAT_SCRATCH.0 - index as u8))
}

pub fn for_allocator() -> RegisterFile {
    RegisterFile { allocatable: allocatable(), scratch: set_of([SCRATCH]) | set_of([FLOAT_SCRATCH]) }
}
