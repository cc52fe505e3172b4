//! How much one pause may do.
//!
//! Work is counted in units of about what it takes to scan one byte of an object: a nanosecond or less.

use std::time::Instant;

/// Reading any one object, which is likely to miss the cache.
pub const OBJECT_WORK: usize = 32;
/// Scanning the objects on one card.
pub const CARD_WORK: usize = 128;
/// The bytes of old objects whose cards can be found to be clean for one unit.
pub const CARDED_BYTES_PER_WORK: usize = 8 << 10;
/// Sweeping one block or one large object.
pub const SWEEP_WORK: usize = 256;
/// The bytes that can be given back to the system for one unit.
pub const RELEASED_BYTES_PER_WORK: usize = 4;
const WORK_BETWEEN_CLOCK_READINGS: usize = 16 << 10;

pub struct Budget {
    spent: usize,
    limit: usize,
    deadline: Option<Instant>,
    /// The value of `spent` at which to look at the limit and the clock again.
    checkpoint: usize,
}

impl Budget {
    /// A little work is done even if the deadline has passed.
    pub fn new(limit: usize, deadline: Option<Instant>) -> Budget {
        Budget { spent: 0, limit, deadline, checkpoint: limit.min(WORK_BETWEEN_CLOCK_READINGS) }
    }

    pub fn unlimited() -> Budget {
        Budget::new(usize::MAX, None)
    }

    pub fn is_unlimited(&self) -> bool {
        self.limit == usize::MAX && self.deadline.is_none()
    }

    pub fn spent(&self) -> usize {
        self.spent
    }

    #[inline(always)]
    pub fn spend(&mut self, work: usize) {
        self.spent += work;
    }

    #[inline(always)]
    pub fn has_more(&mut self) -> bool {
        self.spent < self.checkpoint || self.pass_checkpoint()
    }

    #[cold]
    fn pass_checkpoint(&mut self) -> bool {
        if self.spent >= self.limit || self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.limit = 0;
            return false;
        }
        self.checkpoint = self.limit.min(self.spent + WORK_BETWEEN_CLOCK_READINGS);
        true
    }
}
