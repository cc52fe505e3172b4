//! The calling convention of compiled code.
//!
//! Arguments and results are scalars, in the same registers; those that do not fit go through the context's transfer
//! words. `rax` holds the offset of the callee's entry. A call preserves only `rsp` and `r15`, so a frame is all in
//! its own spill slots while it waits, and can be unwound or rebuilt without looking at any other.

use interp_runtime::world::Kind;

pub const RAX: u8 = 0;
pub const RCX: u8 = 1;
pub const RDX: u8 = 2;
pub const RBX: u8 = 3;
pub const RSP: u8 = 4;
pub const RSI: u8 = 6;
pub const RDI: u8 = 7;
/// Free for use within one instruction's expansion.
pub const SCRATCH: u8 = 11;
pub const FLOAT_SCRATCH: u8 = 15;
/// The context, which is the base of the shared region.
pub const CONTEXT: u8 = 15;

pub const INTEGER_ARGUMENTS: [u8; 8] = [RDI, RSI, RDX, RCX, 8, 9, 10, RBX];
/// From `xmm0` up.
pub const FLOAT_ARGUMENTS: usize = 8;
/// Those that a C function may change, besides all the float registers.
pub const C_VOLATILE: [u8; 8] = [RAX, RCX, RDX, RSI, RDI, 8, 9, 10];

/// Where one argument or result goes, as an index into the transfer words. The first sixteen mirror the registers.
#[derive(Clone, Copy)]
pub struct Position(pub usize);

impl Position {
    const FIRST_IN_MEMORY: usize = INTEGER_ARGUMENTS.len() + FLOAT_ARGUMENTS;

    /// The register's number, within its kind's class.
    pub fn register(self) -> Option<u8> {
        let float = (self.0 < Self::FIRST_IN_MEMORY).then(|| self.0.wrapping_sub(INTEGER_ARGUMENTS.len()) as u8);
        INTEGER_ARGUMENTS.get(self.0).copied().or(float)
    }
}

/// Gives out the positions of a call's arguments, or of its results, in order.
#[derive(Default)]
pub struct Positions {
    integers: usize,
    floats: usize,
    in_memory: usize,
}

impl Positions {
    #[inline(always)]
    pub fn take(&mut self, kind: Kind) -> Position {
        let (taken, first) = match kind.is_float() {
            false if self.integers < INTEGER_ARGUMENTS.len() => (&mut self.integers, 0),
            true if self.floats < FLOAT_ARGUMENTS => (&mut self.floats, INTEGER_ARGUMENTS.len()),
            _ => (&mut self.in_memory, Position::FIRST_IN_MEMORY),
        };
        *taken += 1;
        Position(first + *taken - 1)
    }
}

pub fn positions(kinds: impl IntoIterator<Item = Kind>) -> impl Iterator<Item = Position> {
    let mut positions = Positions::default();
    kinds.into_iter().map(move |kind| positions.take(kind))
}

/// A register's bits as the interpreter holds them. The upper half of an `f32`'s register is unspecified.
pub fn normalize(kind: Kind, bits: u64) -> u64 {
    if kind.is_wide() { bits } else { bits & 0xffff_ffff }
}
