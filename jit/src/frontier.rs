//! The part of the code space that has never held code. Both the program's thread and the helper take from it.

use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use interp_sys::memory::Mapping;

pub const ALIGNMENT: usize = 32;

pub struct Frontier {
    /// It is executable and not writable, but for the moments in which the program's thread copies code in.
    pub region: Mapping,
    /// The bytes that have been taken.
    taken: AtomicUsize,
    can_place: AtomicBool,
}

/// Room that the helper has taken for some code. The program's thread must use it or free it.
pub struct Placement {
    pub address: usize,
    pub size: usize,
    /// Whether the code is there.
    pub written: io::Result<()>,
}

impl Frontier {
    pub fn new(region: Mapping, may_place: bool) -> Self {
        Self { region, taken: AtomicUsize::new(0), can_place: AtomicBool::new(may_place) }
    }

    pub fn addresses(&self) -> Range<usize> {
        self.region.start() as usize..self.region.start() as usize + self.region.size()
    }

    pub fn taken(&self) -> usize {
        self.taken.load(Ordering::Relaxed)
    }

    /// The address of room for this many bytes. None if the space is full.
    pub fn take(&self, size: usize) -> Option<usize> {
        let size = size.next_multiple_of(ALIGNMENT);
        let advance = |taken: usize| (size <= self.region.size() - taken).then_some(taken + size);
        let offset = self.taken.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance).ok()?;
        Some(self.addresses().start + offset)
    }

    /// False unless the host lets code be [placed](Self::place), and once the system has refused that.
    pub fn can_place(&self) -> bool {
        self.can_place.load(Ordering::Relaxed)
    }

    /// Takes room for the code, and has `write` copy it to that offset of the region. The first failure is the last try.
    ///
    /// No processor or emulator can hold earlier instructions for the room, as there were none.
    pub fn place(&self, size: usize, write: impl FnOnce(usize) -> io::Result<()>) -> Option<Placement> {
        if !self.can_place() {
            return None;
        }
        let address = self.take(size)?;
        let written = write(address - self.addresses().start);
        self.can_place.store(written.is_ok(), Ordering::Relaxed);
        Some(Placement { address, size, written })
    }
}
