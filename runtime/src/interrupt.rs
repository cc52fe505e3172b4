//! Stops a running program from another thread.
//!
//! An interrupt sets the [`Alarm`] in the [`Context`]. Both tiers read it in every loop and call, and the natives that can
//! take long read it between pieces of their work. It stays set until it is cleared, so nothing can swallow it.

use std::sync::atomic::Ordering;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::memory::{Alarm, Context};
use crate::{Halt, Runtime};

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
#[derive(Default)]
pub(crate) struct Connection(Interrupter);

impl Connection {
    /// # Safety
    /// The connection must be dropped before the context is.
    pub unsafe fn to(context: &Context) -> Self {
        let connection = Self::default();
        // SAFETY: the alarm is used only under the lock, and `drop` takes it away under the lock.
        *connection.0.alarm() = Some(unsafe { &*std::ptr::from_ref(&context.alarm) });
        connection
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        *self.0.alarm() = None;
    }
}

impl Runtime {
    pub fn interrupter(&self) -> Interrupter {
        self.connection.0.clone()
    }

    /// Lets code run again.
    pub fn clear_interrupt(&self) {
        let (_lock, context) = (self.connection.0.alarm(), self.context());
        context.alarm.interrupt.store(0, Ordering::Relaxed);
        context.alarm.entry_limit.store(context.native_limit.get() as u64, Ordering::Relaxed);
    }

    /// Sets the lowest native stack pointer at which a method may be entered.
    #[inline]
    pub fn set_native_limit(&self, limit: usize) {
        let context = self.context();
        if context.native_limit.replace(limit) != limit {
            let _lock = self.connection.0.alarm();
            let raised = context.alarm.interrupt.load(Ordering::Relaxed);
            context.alarm.entry_limit.store(limit as u64 | raised, Ordering::Relaxed);
        }
    }

    #[inline]
    pub fn poll(&self) -> Result<(), Halt> {
        if self.context().is_interrupted() { Err(Halt::Interrupted) } else { Ok(()) }
    }

    /// Ends early on an interrupt.
    pub(crate) fn sleep(&self, duration: Duration) {
        let interrupter = &self.connection.0;
        drop(interrupter.0.raised.wait_timeout_while(interrupter.alarm(), duration, |_| self.poll().is_ok()));
    }
}
