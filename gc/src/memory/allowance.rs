//! How much address space a runtime may reserve, in a process that `ulimit -v` or `ulimit -d` limits.
//!
//! Both limits count what is reserved, touched or not. So under one, each reservation is a share of what is left.

use super::cards::CARD_COUNT;

/// Sizes are rounded down to this, the size of a huge page, and are never less.
const UNIT: usize = 2 << 20;
/// The runtime's own tables and the host allocate too, and cannot go on if that fails. They keep one part in this many.
const ROOM_PER_SPARE_BYTE: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    bytes: usize,
    limits_data: bool,
}

impl Allowance {
    pub const UNLIMITED: Self = Self { bytes: usize::MAX, limits_data: false };

    /// What the process's limits leave at this moment.
    pub fn of_this_process() -> Self {
        let [addresses, data] = [libc::RLIMIT_AS, libc::RLIMIT_DATA].map(|resource| {
            let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
            // SAFETY: this only fills in the structure.
            unsafe { libc::getrlimit(resource, &mut limit) };
            limit.rlim_cur as usize
        });
        let infinite = libc::RLIM_INFINITY as usize;
        if addresses == infinite && data == infinite {
            return Self::UNLIMITED;
        }
        let (used_addresses, used_data) = in_use().unwrap_or_default();
        let room = addresses.saturating_sub(used_addresses + CARD_COUNT).min(data.saturating_sub(used_data));
        Self { bytes: room - room / ROOM_PER_SPARE_BYTE, limits_data: data != infinite }
    }

    /// The size for a reservation that would like `wanted` bytes, and may have this many 32nds of the allowance.
    pub fn share(self, wanted: usize, parts: usize) -> usize {
        wanted.min((self.bytes / 32 * parts / UNIT * UNIT).max(UNIT))
    }

    pub fn limits_data(self) -> bool {
        self.limits_data
    }
}

/// The bytes of addresses and of data that the process has now.
#[cold]
fn in_use() -> Option<(usize, usize)> {
    let figures = std::fs::read_to_string("/proc/self/statm").ok()?;
    let bytes = |column| Some(figures.split(' ').nth(column)?.parse::<usize>().ok()? * super::region::page_size());
    Some((bytes(0)?, bytes(5)?))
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
