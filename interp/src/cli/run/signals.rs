//! Lets a run that is ended by Ctrl-C or `kill` write its output and finish its files first.
//!
//! There is no handler: every thread blocks these signals, and the main thread waits for them.

use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{mem, process, ptr, thread};

use interp::InterruptHandle;
use libc::c_int;

use super::output::{self, Output};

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
/// A program that is blocked in the system cannot be interrupted, and is given up on after this long.
const GRACE: Duration = Duration::from_secs(3);

pub struct Signals {
    held: libc::sigset_t,
    output: Output,
    program: OnceLock<InterruptHandle>,
    received: OnceLock<c_int>,
}

impl Signals {
    /// Must come before any other thread is started.
    pub fn hold(output: Output) -> Arc<Self> {
        // SAFETY: zeros are valid for a set, and each call only reads or fills in those that it is given.
        let held = unsafe {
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
            held
        };
        Arc::new(Self { held, output, program: OnceLock::new(), received: OnceLock::new() })
    }

    /// Turns a signal into an interrupt, after which the program's thread has a while to call [`Self::release`].
    pub fn forward_to(&self, program: InterruptHandle) {
        self.program.get_or_init(|| program);
    }

    /// The main thread's work, until another thread ends the process.
    pub fn watch(&self) -> ! {
        let mut signal = self.wait(Some(output::DELAY));
        if signal.is_none() {
            self.output.keep_writing();
        }
        let signal = loop {
            match signal {
                Some(signal) => break signal,
                None => signal = self.wait(None),
            }
        };
        self.received.get_or_init(|| signal);
        if let Some(program) = self.program.get() {
            program.interrupt();
            thread::sleep(GRACE);
        }
        self.die_of(signal)
    }

    /// Gives nothing for a signal that the process ignores, as under `nohup`.
    fn wait(&self, limit: Option<Duration>) -> Option<c_int> {
        let limit =
            limit.map(|time| libc::timespec { tv_sec: time.as_secs() as _, tv_nsec: time.subsec_nanos().into() });
        // SAFETY: zeros are valid for the action, and each pointer is null or to a live value.
        unsafe {
            let signal =
                libc::sigtimedwait(&self.held, ptr::null_mut(), limit.as_ref().map_or(ptr::null(), ptr::from_ref));
            let mut action = mem::zeroed::<libc::sigaction>();
            let is_known = signal > 0 && libc::sigaction(signal, ptr::null(), &mut action) == 0;
            (is_known && action.sa_sigaction != libc::SIG_IGN).then_some(signal)
        }
    }

    /// Ends the process as the signal would have, if there has been one.
    pub fn release(&self) {
        if let Some(&signal) = self.received.get() {
            self.die_of(signal);
        }
    }

    fn die_of(&self, signal: c_int) -> ! {
        self.output.close();
        // SAFETY: the set is live, and the signal has no handler.
        unsafe {
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &self.held, ptr::null_mut());
            libc::raise(signal);
        }
        // The first process of a container is not ended by its own signals.
        process::exit(128 + signal)
    }
}
