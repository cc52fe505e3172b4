//! The part of the code space that has never held code. Both the program's thread and the helper take from it.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use interp_sys::memory::Mapping;
use interp_sys::own_memory;

pub const ALIGNMENT: usize = 32;

pub struct Frontier {
    /// It is executable and not writable, but for the moments in which the program's thread copies code in.
    pub region: Mapping,
    /// The bytes that have been taken.
    taken: AtomicUsize,
    can_place: AtomicBool,
}

impl Frontier {
    pub fn new(region: Mapping) -> Self {
        Self { region, taken: AtomicUsize::new(0), can_place: AtomicBool::new(true) }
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

    /// False once the system has refused to [place](Self::place) code.
    pub fn can_place(&self) -> bool {
        self.can_place.load(Ordering::Relaxed)
    }

    /// Has the kernel copy code in, and gives its address. No page changes its protection, so other code on the same
    /// pages may be running. No processor or emulator can hold earlier instructions for the address, as there were none.
    pub fn place(&self, bytes: &[u8]) -> Option<usize> {
        if !self.can_place() {
            return None;
        }
        let address = self.take(bytes.len())?;
        let is_written = own_memory::write(&self.region, address - self.addresses().start, bytes).is_ok();
        self.can_place.store(is_written, Ordering::Relaxed);
        is_written.then_some(address)
    }
}
