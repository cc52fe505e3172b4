//! How much address space a runtime may reserve, in a process that `ulimit -v` or `ulimit -d` limits.
//!
//! Both limits count what is reserved, touched or not. So under one, each reservation is a share of what is left.

use interp_sys::limits::{self, UNLIMITED};

use super::cards::CARD_COUNT;

/// Sizes are rounded down to this, the size of a huge page, and are never less.
const UNIT: usize = 2 << 20;
/// The runtime's own tables and the host allocate too, and cannot go on if that fails. They keep one part in this many.
const ROOM_PER_SPARE_BYTE: usize = 4;
const THREAD_STACKS_PER_ALLOWANCE: usize = 1024;
const MIN_THREAD_STACK: usize = 256 << 10;

#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    bytes: usize,
    limits_data: bool,
}

impl Allowance {
    pub const UNLIMITED: Self = Self { bytes: usize::MAX, limits_data: false };

    /// What the process's limits leave at this moment.
    pub fn of_this_process() -> Self {
        let allowed = limits::allowed();
        if allowed.addresses == UNLIMITED && allowed.data == UNLIMITED {
            return Self::UNLIMITED;
        }
        let used = limits::in_use().unwrap_or_default();
        let free_addresses = allowed.addresses.saturating_sub(used.addresses + CARD_COUNT);
        let room = free_addresses.min(allowed.data.saturating_sub(used.data));
        Self { bytes: room - room / ROOM_PER_SPARE_BYTE, limits_data: allowed.data != UNLIMITED }
    }

    /// The size for a reservation that would like `wanted` bytes, and may have this many 32nds of the allowance.
    pub fn share(self, wanted: usize, parts: usize) -> usize {
        wanted.min((self.bytes / 32 * parts / UNIT * UNIT).max(UNIT))
    }

    /// The size for one stack of a further thread. These come out of what the shares leave spare.
    pub fn thread_stack(self, wanted: usize) -> usize {
        wanted.min((self.bytes / THREAD_STACKS_PER_ALLOWANCE / MIN_THREAD_STACK).max(1) * MIN_THREAD_STACK)
    }

    pub fn limits_data(self) -> bool {
        self.limits_data
    }
}

/// Each reservation's 32nds of the allowance.
pub mod shares {
    /// For blocks, and again for large objects.
    pub const HEAP_SPACE: usize = 13;
    pub const TABLES: usize = 2;
    pub const FRAMES: usize = 2;
    pub const LOCALS: usize = 1;
    pub const CODE: usize = 1;
    /// For a thread that is started before the runtime is made, and so is not one of its shares.
    pub const NATIVE_STACK: usize = 2;

    const _: () = assert!(2 * HEAP_SPACE + TABLES + FRAMES + LOCALS + CODE == 32);
}
