//! Stops a running program from another thread.
//!
//! An interrupt sets the [`Alarm`](crate::memory::Alarm) in the context. Both tiers read it in every loop and call, and
//! the natives that can take long read it between pieces of their work. It stays set until it is cleared, so nothing can
//! swallow it.

use std::rc::Rc;
use std::sync::Arc;

use super::Turns;
use crate::memory::Tables;

/// May outlive its runtime, and then does nothing. Nor does it for a runtime that does not poll.
#[derive(Clone)]
pub struct Interrupter(Option<Arc<Turns>>);

impl Interrupter {
    pub fn interrupt(&self) {
        if let Some(turns) = &self.0 {
            turns.interrupt();
        }
    }
}

/// The runtime's own end of the line, which hangs up when it is dropped.
pub struct Interrupts {
    pub turns: Arc<Turns>,
    pub(super) polls: bool,
    tables: Rc<Tables>,
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        self.turns.forget_alarm();
    }
}

impl Interrupts {
    pub(crate) fn new(tables: Rc<Tables>, polls: bool) -> Self {
        // SAFETY: the alarm is used only under a lock, and `drop` takes it away under that lock, while the tables live.
        let alarm = unsafe { &*std::ptr::from_ref(&tables.context().thread.alarm) };
        Self { turns: Arc::new(Turns::new(alarm)), polls, tables }
    }

    pub fn interrupter(&self) -> Interrupter {
        Interrupter(self.polls.then(|| self.turns.clone()))
    }

    /// Lets code run again.
    pub fn clear_interrupt(&self) {
        self.turns.clear_interrupt();
    }

    /// Sets the lowest native stack pointer at which a method may be entered.
    #[inline]
    pub fn set_native_limit(&self, limit: usize) {
        if self.tables.context().thread.native_limit.replace(limit) != limit {
            self.turns.set_native_limit(limit);
        }
    }
}
