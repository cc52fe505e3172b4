//! Stops a running program from another thread.
//!
//! An interrupt sets one word in the [`Context`]. Both tiers read it in every loop and call, and the natives that can
//! take long read it between pieces of their work. It stays set until it is cleared, so nothing can swallow it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::memory::Context;
use crate::{Halt, Runtime};

/// All ones, so that the interpreter can fold it into a counter that it compares anyway.
const RAISED: u64 = u64::MAX;

#[derive(Default)]
struct Line {
    /// The context's word, for as long as the runtime lives and polls.
    word: Mutex<Option<&'static AtomicU64>>,
    raised: Condvar,
}

/// May outlive its runtime, and then does nothing. Nor does it for a runtime that does not poll.
#[derive(Clone, Default)]
pub struct Interrupter(Arc<Line>);

impl Interrupter {
    pub fn interrupt(&self) {
        if let Some(word) = *self.word() {
            word.store(RAISED, Ordering::Relaxed);
            self.0.raised.notify_all();
        }
    }

    fn word(&self) -> MutexGuard<'_, Option<&'static AtomicU64>> {
        self.0.word.lock().unwrap_or_else(PoisonError::into_inner)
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
        // SAFETY: the word is used only under the lock, and `drop` takes it away under the lock.
        *connection.0.word() = Some(unsafe { &*std::ptr::from_ref(&context.interrupt) });
        connection
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        *self.0.word() = None;
    }
}

impl Runtime {
    pub fn interrupter(&self) -> Interrupter {
        self.connection.0.clone()
    }

    /// Lets code run again.
    #[inline]
    pub fn clear_interrupt(&self) {
        self.context().interrupt.store(0, Ordering::Relaxed);
    }

    #[inline]
    pub fn poll(&self) -> Result<(), Halt> {
        if self.context().is_interrupted() { Err(Halt::Interrupted) } else { Ok(()) }
    }

    /// Ends early on an interrupt.
    pub(crate) fn sleep(&self, duration: Duration) {
        let interrupter = &self.connection.0;
        drop(interrupter.0.raised.wait_timeout_while(interrupter.word(), duration, |_| self.poll().is_ok()));
    }
}
