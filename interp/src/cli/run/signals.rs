//! Lets a run that is ended by Ctrl-C or `kill` write its output and finish its files first.
//!
//! There is no handler: every thread blocks these signals, and the main thread waits for them.

use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use interp::InterruptHandle;
use interp_sys::signals::{HeldSignals, Signal};

use super::output::{self, Output};

/// A program that is blocked in the system cannot be interrupted, and is given up on after this long.
const GRACE: Duration = Duration::from_secs(3);

pub struct Signals {
    held: HeldSignals,
    output: Output,
    program: OnceLock<InterruptHandle>,
    received: OnceLock<Signal>,
}

impl Signals {
    /// Must come before any other thread is started.
    pub fn hold(output: Output) -> Arc<Self> {
        Arc::new(Self { held: HeldSignals::hold(), output, program: OnceLock::new(), received: OnceLock::new() })
    }

    /// Turns a signal into an interrupt, after which the program's thread has a while to call [`Self::release`].
    pub fn forward_to(&self, program: InterruptHandle) {
        self.program.get_or_init(|| program);
    }

    /// The main thread's work, until another thread ends the process.
    pub fn watch(&self) -> ! {
        let mut signal = self.held.wait(Some(output::DELAY));
        if signal.is_none() {
            self.output.keep_writing();
        }
        let signal = loop {
            match signal {
                Some(signal) => break signal,
                None => signal = self.held.wait(None),
            }
        };
        self.received.get_or_init(|| signal);
        if let Some(program) = self.program.get() {
            program.interrupt();
            thread::sleep(GRACE);
        }
        self.die_of(signal)
    }

    /// Ends the process as the signal would have, if there has been one.
    pub fn release(&self) {
        if let Some(&signal) = self.received.get() {
            self.die_of(signal);
        }
    }

    fn die_of(&self, signal: Signal) -> ! {
        self.output.close();
        self.held.die_of(signal)
    }
}
