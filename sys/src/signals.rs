//! Holds back the signals that end a process, so that a thread can wait for them.
//!
//! Any other signal can be brought to that thread too. Only that takes a handler, since threads that are already running
//! cannot be made to block a signal.

use std::ffi::{c_int, c_void};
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

/// Those that do not end a process.
const HARMLESS: [c_int; 8] = [
    libc::SIGCHLD,
    libc::SIGCONT,
    libc::SIGSTOP,
    libc::SIGTSTP,
    libc::SIGTTIN,
    libc::SIGTTOU,
    libc::SIGURG,
    libc::SIGWINCH,
];

/// Those that an instruction can cause, and would cause again as soon as a handler returned.
const FAULTS: [c_int; 6] = [libc::SIGILL, libc::SIGTRAP, libc::SIGBUS, libc::SIGFPE, libc::SIGSEGV, libc::SIGSYS];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signal(pub c_int);

impl Signal {
    pub fn ends_process(self) -> bool {
        !HARMLESS.contains(&self.0)
    }
}

/// A held signal that brings the number of one that is not held. It is a real-time one, so that several can be pending.
fn carrier() -> c_int {
    libc::SIGRTMAX()
}

fn held_signals() -> impl Iterator<Item = c_int> {
    ENDING.into_iter().chain([carrier()])
}

pub struct HeldSignals(libc::sigset_t);

impl HeldSignals {
    /// Blocks them in this thread, and in those that it starts from now on.
    pub fn hold() -> Self {
        // SAFETY: zeros are valid for a set, and each call only reads or fills in those that it is given.
        unsafe {
            let (mut held, mut inherited) = (mem::zeroed(), mem::zeroed());
            libc::sigemptyset(&mut held);
            for signal in held_signals() {
                libc::sigaddset(&mut held, signal);
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, &held, &mut inherited);
            for signal in held_signals() {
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
        // SAFETY: each pointer is null or to a live value, and zeros are valid for the details. A queued signal has a
        // sender and a value.
        let signal = unsafe {
            let mut details: libc::siginfo_t = mem::zeroed();
            let signal = libc::sigtimedwait(&self.0, &mut details, limit);
            let is_carried =
                signal == carrier() && details.si_code == libc::SI_QUEUE && details.si_pid() == libc::getpid();
            if is_carried { details.si_value().sival_ptr as c_int } else { signal }
        };
        if signal > 0 && action_of(signal) != Some(libc::SIG_IGN) { Some(Signal(signal)) } else { None }
    }

    /// Has [`Self::wait`] give this signal too, unless the process ignores it or has another handler for it. A bad
    /// address always ends the process.
    pub fn include(&self, Signal(signal): Signal) {
        let is_bad_address = matches!(signal, libc::SIGSEGV | libc::SIGBUS);
        if !is_bad_address && held_signals().all(|held| held != signal) && action_of(signal) == Some(libc::SIG_DFL) {
            set_action(signal, carry as *const () as usize);
        }
    }

    /// Undoes [`Self::include`].
    pub fn exclude(&self, Signal(signal): Signal) {
        if action_of(signal) == Some(carry as *const () as usize) {
            set_action(signal, libc::SIG_DFL);
        }
    }

    /// Ends the process as the signal would have.
    pub fn die_of(&self, Signal(signal): Signal) -> ! {
        self.exclude(Signal(signal));
        // SAFETY: the set is live, and raising a signal touches no memory.
        unsafe {
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &self.0, ptr::null_mut());
            libc::raise(signal);
        }
        // The first process of a container is not ended by its own signals.
        process::exit(128 + signal)
    }
}

fn action_of(signal: c_int) -> Option<libc::sighandler_t> {
    // SAFETY: zeros are valid for the action, which the call only fills in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        (libc::sigaction(signal, ptr::null(), &mut action) == 0).then_some(action.sa_sigaction)
    }
}

/// The handler is [`carry`], or the default.
fn set_action(signal: c_int, handler: libc::sighandler_t) {
    // SAFETY: zeros are valid for the action, and `carry` takes what `SA_SIGINFO` passes.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = handler;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
        libc::sigaction(signal, &action, ptr::null_mut());
    }
}

extern "C" fn carry(signal: c_int, details: *mut libc::siginfo_t, _: *mut c_void) {
    // SAFETY: the kernel passes the details, a handler may make these calls, and `errno` is the thread's own.
    unsafe {
        let errno = libc::__errno_location().read();
        let is_from_kernel = (*details).si_code > 0;
        if is_from_kernel && FAULTS.contains(&signal) {
            set_action(signal, libc::SIG_DFL);
            libc::raise(signal);
        } else {
            libc::sigqueue(libc::getpid(), carrier(), libc::sigval { sival_ptr: signal as *mut c_void });
        }
        libc::__errno_location().write(errno);
    }
}
