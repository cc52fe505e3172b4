//! Interrupts a call that runs past its time.
//!
//! A call only stores its deadline, and never wakes the watchdog's thread. It need not: the thread sleeps no longer
//! than one timeout at a time, so any call that starts meanwhile has a deadline after it wakes.

use std::cell::{Cell, OnceCell};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use interp_runtime::Interrupter;

use crate::Error;

const IDLE: u64 = u64::MAX;
const FIRED: u64 = u64::MAX - 1;
/// Keeps a very short timeout from keeping the thread busy between calls.
const SHORTEST_IDLE_SLEEP: Duration = Duration::from_millis(5);
const STACK_SIZE: usize = 64 << 10;

struct Shared {
    epoch: Instant,
    /// In nanoseconds from the epoch, or [`IDLE`] or [`FIRED`].
    deadline: AtomicU64,
    /// How long to sleep between calls, or None to end the thread. It is held while an interrupt is raised.
    idle_sleep: Mutex<Option<Duration>>,
    changed: Condvar,
    interrupter: Interrupter,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Option<Duration>> {
        self.idle_sleep.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn set_idle_sleep(&self, sleep: Option<Duration>) {
        *self.lock() = sleep;
        self.changed.notify_one();
    }

    fn watch(&self) {
        let mut guard = self.lock();
        while let Some(idle_sleep) = *guard {
            let left = match self.deadline.load(Relaxed) {
                IDLE | FIRED => idle_sleep,
                deadline => {
                    let left = Duration::from_nanos(deadline).saturating_sub(self.epoch.elapsed());
                    if left.is_zero() && self.deadline.compare_exchange(deadline, FIRED, Relaxed, Relaxed).is_ok() {
                        self.interrupter.interrupt();
                    }
                    left.min(idle_sleep)
                }
            };
            guard = self.changed.wait_timeout(guard, left).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

pub(crate) struct Watchdog {
    shared: Arc<Shared>,
    timeout: Cell<Option<Duration>>,
    is_armed: Cell<bool>,
    /// Started by the first call that has a timeout.
    thread: OnceCell<JoinHandle<()>>,
}

impl Watchdog {
    pub fn new(interrupter: Interrupter, timeout: Option<Duration>) -> Self {
        let shared = Arc::new(Shared {
            epoch: Instant::now(),
            deadline: AtomicU64::new(IDLE),
            idle_sleep: Mutex::new(Some(idle_sleep(timeout))),
            changed: Condvar::new(),
            interrupter,
        });
        Self { shared, timeout: Cell::new(timeout), is_armed: Cell::new(false), thread: OnceCell::new() }
    }

    pub fn set_timeout(&self, timeout: Option<Duration>) {
        if self.timeout.replace(timeout) != timeout {
            self.shared.set_idle_sleep(Some(idle_sleep(timeout)));
        }
    }

    /// Gives the deadline, if there is one that a clock can hold.
    #[inline]
    pub fn arm(&self) -> Result<Option<Instant>, Error> {
        self.timeout.get().map_or(Ok(None), |timeout| self.arm_for(timeout))
    }

    fn arm_for(&self, timeout: Duration) -> Result<Option<Instant>, Error> {
        if self.thread.get().is_none() {
            let shared = self.shared.clone();
            let builder = thread::Builder::new().name("interp-timeout".to_owned()).stack_size(STACK_SIZE);
            let thread = builder.spawn(move || shared.watch()).map_err(Error::Setup)?;
            self.thread.get_or_init(|| thread);
        }
        let now = Instant::now();
        let deadline = (now - self.shared.epoch).saturating_add(timeout).as_nanos().min(u128::from(FIRED - 1));
        self.shared.deadline.store(deadline as u64, Relaxed);
        self.is_armed.set(true);
        Ok(now.checked_add(timeout))
    }

    pub fn has_fired(&self) -> bool {
        // The lock puts this after the store that came with an interrupt.
        let _raising = self.shared.lock();
        self.shared.deadline.load(Relaxed) == FIRED
    }

    /// Gives true if the time ran out. The interrupt has then been raised, so it is safe to clear.
    #[inline]
    pub fn disarm(&self) -> bool {
        let has_fired = self.is_armed.take() && self.shared.deadline.swap(IDLE, Relaxed) == FIRED;
        if has_fired {
            drop(self.shared.lock());
        }
        has_fired
    }
}

fn idle_sleep(timeout: Option<Duration>) -> Duration {
    timeout.map_or(Duration::MAX, |timeout| timeout.max(SHORTEST_IDLE_SLEEP))
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some(thread) = self.thread.take() {
            self.shared.set_idle_sleep(None);
            // The thread does nothing that can panic.
            let _ = thread.join();
        }
    }
}
