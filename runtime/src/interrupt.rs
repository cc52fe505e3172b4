//! Stops a running program from another thread.
//!
//! An interrupt sets the [`Alarm`] in the context. Both tiers read it in every loop and call, and the natives that can
//! take long read it between pieces of their work. It stays set until it is cleared, so nothing can swallow it.

use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::Halt;
use crate::memory::{Alarm, Tables};

/// All ones, so that the interpreter can fold it into a counter that it compares anyway.
const RAISED: u64 = u64::MAX;

#[derive(Default)]
struct Line {
    /// The context's alarm, for as long as the runtime lives and polls.
    alarm: Mutex<Option<&'static Alarm>>,
    raised: Condvar,
}

/// May outlive its runtime, and then does nothing. Nor does it for a runtime that does not poll.
#[derive(Clone, Default)]
pub struct Interrupter(Arc<Line>);

impl Interrupter {
    pub fn interrupt(&self) {
        if let Some(alarm) = *self.alarm() {
            alarm.interrupt.store(RAISED, Ordering::Relaxed);
            alarm.entry_limit.store(RAISED, Ordering::Release);
            self.0.raised.notify_all();
        }
    }

    fn alarm(&self) -> MutexGuard<'_, Option<&'static Alarm>> {
        self.0.alarm.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The runtime's own end of the line, which hangs up when it is dropped.
pub struct Interrupts {
    interrupter: Interrupter,
    tables: Rc<Tables>,
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        *self.interrupter.alarm() = None;
    }
}

impl Interrupts {
    /// Unless the runtime polls, the line is dead from the start.
    pub(crate) fn new(tables: Rc<Tables>, polls: bool) -> Self {
        let interrupter = Interrupter::default();
        if polls {
            // SAFETY: the alarm is used only under the lock, and `drop` takes it away under the lock, while the tables live.
            *interrupter.alarm() = Some(unsafe { &*std::ptr::from_ref(&tables.context().thread.alarm) });
        }
        Self { interrupter, tables }
    }

    pub fn interrupter(&self) -> Interrupter {
        self.interrupter.clone()
    }

    /// Lets code run again.
    pub fn clear_interrupt(&self) {
        let (_lock, context) = (self.interrupter.alarm(), self.tables.context());
        context.thread.alarm.interrupt.store(0, Ordering::Relaxed);
        context.thread.alarm.entry_limit.store(context.thread.native_limit.get() as u64, Ordering::Relaxed);
    }

    /// Sets the lowest native stack pointer at which a method may be entered.
    #[inline]
    pub fn set_native_limit(&self, limit: usize) {
        let context = self.tables.context();
        if context.thread.native_limit.replace(limit) != limit {
            let _lock = self.interrupter.alarm();
            let raised = context.thread.alarm.interrupt.load(Ordering::Relaxed);
            context.thread.alarm.entry_limit.store(limit as u64 | raised, Ordering::Relaxed);
        }
    }

    #[inline]
    pub fn poll(&self) -> Result<(), Halt> {
        if self.tables.context().is_interrupted() { Err(Halt::Interrupted) } else { Ok(()) }
    }

    /// Ends early on an interrupt.
    pub(crate) fn sleep(&self, duration: Duration) {
        let interrupter = &self.interrupter;
        drop(interrupter.0.raised.wait_timeout_while(interrupter.alarm(), duration, |_| self.poll().is_ok()));
    }
}
