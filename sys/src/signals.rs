//! Holds back the signals that end a process, so that a thread can wait for them. It installs no handler.

use std::ffi::c_int;
use std::time::Duration;
use std::{mem, process, ptr};

use crate::clock::timespec;

/// Those that others send, and that end a process.
const ENDING: [c_int; 8] = [
    libc::SIGHUP,
    libc::SIGINT,
    libc::SIGQUIT,
    libc::SIGTERM,
    libc::SIGUSR1,
    libc::SIGUSR2,
    libc::SIGALRM,
    libc::SIGXCPU,
];

#[derive(Clone, Copy)]
pub struct Signal(c_int);

pub struct HeldSignals(libc::sigset_t);

impl HeldSignals {
    /// Blocks them in this thread, and in those that it starts from now on.
    pub fn hold() -> Self {
        // SAFETY: zeros are valid for a set, and each call only reads or fills in those that it is given.
        unsafe {
            let (mut held, mut inherited) = (mem::zeroed(), mem::zeroed());
            libc::sigemptyset(&mut held);
            for signal in ENDING {
                libc::sigaddset(&mut held, signal);
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, &held, &mut inherited);
            for signal in ENDING {
                // One that the parent blocked stays pending.
                if libc::sigismember(&inherited, signal) == 1 {
                    libc::sigdelset(&mut held, signal);
                }
            }
            Self(held)
        }
    }

    /// Gives nothing once the time is up, or for a signal that the process ignores, as under `nohup`.
    pub fn wait(&self, limit: Option<Duration>) -> Option<Signal> {
        let limit = limit.map(timespec);
        let limit = limit.as_ref().map_or(ptr::null(), ptr::from_ref);
        // SAFETY: each pointer is null or to a live value.
        let signal = unsafe { libc::sigtimedwait(&self.0, ptr::null_mut(), limit) };
        if signal > 0 && is_heeded(signal) { Some(Signal(signal)) } else { None }
    }

    /// Ends the process as the signal would have.
    pub fn die_of(&self, Signal(signal): Signal) -> ! {
        // SAFETY: the set is live, and raising a signal touches no memory.
        unsafe {
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &self.0, ptr::null_mut());
            libc::raise(signal);
        }
        // The first process of a container is not ended by its own signals.
        process::exit(128 + signal)
    }
}

fn is_heeded(signal: c_int) -> bool {
    // SAFETY: zeros are valid for the action, which the call only fills in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction != libc::SIG_IGN
    }
}
