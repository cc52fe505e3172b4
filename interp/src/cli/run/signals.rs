//! Lets a run that is ended by Ctrl-C or `kill` finish its files first.

use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{io, mem, ptr, thread};

use interp::InterruptHandle;
use libc::c_int;

/// A program that is blocked in the system cannot be interrupted, and is given up on after this long.
const GRACE: Duration = Duration::from_secs(3);

pub struct Signals {
    held: libc::sigset_t,
    received: Arc<OnceLock<c_int>>,
}

impl Signals {
    /// Must come before any other thread is started. A signal that the process ignores stays ignored.
    pub fn hold() -> Self {
        // SAFETY: zeros are valid for both structures, and each call only reads or fills in the one that it is given.
        let held = unsafe {
            let (mut held, mut action) = (mem::zeroed(), mem::zeroed::<libc::sigaction>());
            libc::sigemptyset(&mut held);
            for signal in [libc::SIGINT, libc::SIGTERM] {
                if libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction != libc::SIG_IGN {
                    libc::sigaddset(&mut held, signal);
                }
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, &held, ptr::null_mut());
            held
        };
        Self { held, received: Arc::default() }
    }

    /// Turns the first signal into an interrupt.
    pub fn forward_to(&self, program: InterruptHandle) -> io::Result<()> {
        let watcher = Self { held: self.held, received: self.received.clone() };
        let watch = move || {
            let mut signal = 0;
            // SAFETY: both pointers are to live values.
            if unsafe { libc::sigwait(&watcher.held, &mut signal) } == 0 {
                watcher.received.get_or_init(|| signal);
                program.interrupt();
                thread::sleep(GRACE);
                watcher.release();
            }
        };
        thread::Builder::new().spawn(watch).map(drop)
    }

    /// Ends the process as the signal would have, if there has been one.
    pub fn release(&self) {
        if let Some(&signal) = self.received.get() {
            // SAFETY: the set is live, and the signal has no handler.
            unsafe {
                libc::pthread_sigmask(libc::SIG_UNBLOCK, &self.held, ptr::null_mut());
                libc::raise(signal);
            }
        }
    }
}
