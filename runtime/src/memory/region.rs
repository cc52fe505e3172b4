//! Reserves the shared region, and hands out its bytes.

use std::cell::Cell;
use std::io;

use interp_gc::{Allowance, CARD_COUNT, Mutator, Region, shares};

use super::Context;
use crate::{Fault, FaultKind};

/// Room for class tables, entries and statics.
const CAPACITY: usize = 1 << 30;

pub(crate) struct SharedRegion {
    region: Region,
    used: Cell<usize>,
}

impl SharedRegion {
    pub fn new(allowance: Allowance) -> io::Result<Self> {
        let region = Region::reserve_after_cards(allowance.share(CAPACITY, shares::TABLES), allowance)?;
        Ok(Self { region, used: Cell::new(size_of::<Context>()) })
    }

    fn base(&self) -> *mut u8 {
        self.region.start().wrapping_add(CARD_COUNT)
    }

    pub fn context(&self) -> &Context {
        // SAFETY: the region starts zeroed, which is a valid context, and `allocate` never gives out its bytes.
        unsafe { &*self.base().cast() }
    }

    pub fn mutator(&self) -> Mutator {
        Mutator { buffer: &self.context().thread.buffer, cards: self.region.start(), layouts: self.base() }
    }

    /// The offset of `size` zeroed bytes, aligned to 8.
    pub fn allocate(&self, size: usize) -> Result<u32, Fault> {
        let offset = self.used.get();
        let end = offset + size.next_multiple_of(8);
        let capacity = self.region.size() - CARD_COUNT;
        if end > capacity {
            return Err(
                FaultKind::Limit.with(format!("Classes, methods and statics passed the limit of {capacity} bytes."))
            );
        }
        self.used.set(end);
        Ok(offset as u32)
    }

    /// Stores `value` at the start of `size` new bytes.
    pub fn place<T>(&self, value: T, size: usize) -> Result<u32, Fault> {
        let offset = self.allocate(size.max(size_of::<T>()))?;
        // SAFETY: these bytes were just allocated, and are aligned for anything that the runtime places.
        unsafe { self.base().add(offset as usize).cast::<T>().write(value) };
        Ok(offset)
    }
}
