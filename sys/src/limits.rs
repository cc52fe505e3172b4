//! The limits that `ulimit -v` and `ulimit -d` set, and what counts against them.

use crate::memory::page_size;

/// A figure in bytes for each of the two limits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Footprint {
    pub addresses: usize,
    pub data: usize,
}

pub const UNLIMITED: usize = libc::RLIM_INFINITY as usize;

pub fn allowed() -> Footprint {
    let read = |resource| {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: this only fills in the structure.
        unsafe { libc::getrlimit(resource, &mut limit) };
        limit.rlim_cur as usize
    };
    Footprint { addresses: read(libc::RLIMIT_AS), data: read(libc::RLIMIT_DATA) }
}

/// What the process has now. None without `/proc`.
pub fn in_use() -> Option<Footprint> {
    let figures = std::fs::read_to_string("/proc/self/statm").ok()?;
    let bytes = |column| Some(figures.split(' ').nth(column)?.parse::<usize>().ok()? * page_size());
    Some(Footprint { addresses: bytes(0)?, data: bytes(5)? })
}
