//! Ends a program that is past its `--timeout` but blocked in the system, where an interrupt cannot reach it.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

const CHECK_INTERVAL: Duration = Duration::from_millis(5);
/// How long a program may take to stop by itself, which flushes its output, before it counts as blocked.
const GRACE: Duration = Duration::from_secs(1);

/// Standard input, which shows whether it is being waited for. Output has been flushed by then.
#[derive(Clone, Default)]
pub struct WatchedInput(Arc<AtomicBool>);

impl Read for WatchedInput {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.0.store(true, Ordering::Relaxed);
        let count = io::stdin().read(into);
        self.0.store(false, Ordering::Relaxed);
        count
    }
}

/// Waits for the program's thread to drop its end of `running`. Gives false if it is blocked past its time.
pub fn ends_in_time(running: &Receiver<()>, timeout: Duration, input: &WatchedInput) -> bool {
    let ends_within = |time| running.recv_timeout(time) != Err(RecvTimeoutError::Timeout);
    if ends_within(timeout) {
        return true;
    }
    let overtime = Instant::now();
    while !input.0.load(Ordering::Relaxed) && overtime.elapsed() < GRACE {
        if ends_within(CHECK_INTERVAL) {
            return true;
        }
    }
    false
}
