//! The calling convention of compiled code.
//!
//! Arguments and results are scalars, in the same registers; those that do not fit go through the context's transfer
//! words. `rax` holds the offset of the callee's entry. A call preserves only `rsp` and `r15`, so a frame is all in
//! its own spill slots while it waits, and can be unwound or rebuilt without looking at any other.

use std::mem::offset_of;

use interp_runtime::memory::Context;
use interp_runtime::natives::LeafFunction;
use interp_runtime::world::Kind;

use super::registers::{Gpr, R8, R9, R10, RBX, RCX, RDI, RDX, RSI};

pub(super) const INTEGER_ARGUMENTS: [Gpr; 8] = [RDI, RSI, RDX, RCX, R8, R9, R10, RBX];
/// From `xmm0` up.
pub(super) const FLOAT_ARGUMENTS: usize = 8;
/// A leaf is a C function that takes the context in `rdi`, and then the bits of each argument in these.
pub(super) const LEAF_ARGUMENTS: [Gpr; LeafFunction::MAX_ARGUMENTS] = [RSI, RDX, RCX];

/// Where a waiting frame starts, given the address of the return address into it.
pub fn frame_start(return_slot: usize) -> usize {
    return_slot + 8
}

/// The address of the return address into a frame's caller, which a call pushes just above the frame.
pub fn caller_return_slot(return_slot: usize, frame_size: u32) -> usize {
    frame_start(return_slot) + frame_size as usize
}

/// Where one argument or result goes, as an index into the transfer words. The first sixteen mirror the registers.
#[derive(Clone, Copy)]
pub struct TransferIndex(pub usize);

impl TransferIndex {
    const FIRST_IN_MEMORY: usize = INTEGER_ARGUMENTS.len() + FLOAT_ARGUMENTS;

    /// That of its word, in the context.
    pub(super) fn offset(self) -> usize {
        offset_of!(Context, thread.transfer) + 8 * self.0
    }

    /// The register's number, within its kind's class.
    pub fn register(self) -> Option<u8> {
        match INTEGER_ARGUMENTS.get(self.0) {
            Some(register) => Some(register.0),
            None if self.0 < Self::FIRST_IN_MEMORY => Some((self.0 - INTEGER_ARGUMENTS.len()) as u8),
            None => None,
        }
    }
}

/// Gives out the indices of a call's arguments, or of its results, in order.
#[derive(Default)]
pub struct TransferIndices {
    integers: usize,
    floats: usize,
    in_memory: usize,
}

impl TransferIndices {
    #[inline(always)]
    pub fn take(&mut self, kind: Kind) -> TransferIndex {
        let (taken, first) = match kind.is_float() {
            false if self.integers < INTEGER_ARGUMENTS.len() => (&mut self.integers, 0),
            true if self.floats < FLOAT_ARGUMENTS => (&mut self.floats, INTEGER_ARGUMENTS.len()),
            _ => (&mut self.in_memory, TransferIndex::FIRST_IN_MEMORY),
        };
        *taken += 1;
        TransferIndex(first + *taken - 1)
    }
}

/// Whether this many integers take the first transfer words, one after the other.
#[inline(always)]
pub fn are_in_order(integers: usize) -> bool {
    integers <= INTEGER_ARGUMENTS.len()
}

pub fn transfer_indices(kinds: impl IntoIterator<Item = Kind>) -> impl Iterator<Item = TransferIndex> {
    let mut indices = TransferIndices::default();
    kinds.into_iter().map(move |kind| indices.take(kind))
}

/// A register's bits as the interpreter holds them. The upper half of an `f32`'s register is unspecified.
#[inline]
pub fn normalize(kind: Kind, bits: u64) -> u64 {
    if kind.is_wide() { bits } else { bits & 0xffff_ffff }
}
