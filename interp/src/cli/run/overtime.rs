//! Ends a program that is past its `--timeout` but blocked in the system, where an interrupt cannot reach it.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

/// How long a program may take to stop by itself, which flushes its output, before it counts as blocked.
const GRACE: Duration = Duration::from_secs(1);

/// Waits for the program's thread to drop its end of `running`. Gives false if it is blocked past its time.
pub fn ends_in_time(running: &Receiver<()>, timeout: Duration) -> bool {
    running.recv_timeout(timeout.saturating_add(GRACE)) != Err(RecvTimeoutError::Timeout)
}
