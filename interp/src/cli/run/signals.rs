//! Hands signals to the program's handlers. Lets a run that is ended by one write its output and finish its files first.
//!
//! Every thread blocks the signals that end a process, and the main thread waits for them.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use interp::InterruptHandle;
use interp_runtime::{Runtime, SeatId, SignalSource, Turns};
use interp_sys::signals::{HeldSignals, Signal};

use super::inbox::Inbox;
use super::output::{self, Output};
use super::spawn_helper;

/// A program that is blocked in the system cannot be interrupted, and is given up on after this long.
const GRACE: Duration = Duration::from_secs(3);

pub struct Signals {
    held: HeldSignals,
    output: Output,
    program: OnceLock<InterruptHandle>,
    received: OnceLock<Signal>,
    inbox: Mutex<Inbox>,
}

impl Signals {
    /// Must come before any other thread is started.
    pub fn hold(output: Output) -> Arc<Self> {
        let (program, received, inbox) = Default::default();
        Arc::new(Self { held: HeldSignals::hold(), output, program, received, inbox })
    }

    /// Turns a signal into an interrupt, after which the program's thread has a while to call [`Self::release`].
    pub fn forward_to(&self, program: InterruptHandle) {
        self.program.get_or_init(|| program);
    }

    /// Lets the program register handlers.
    pub fn offer_to(self: &Arc<Self>, runtime: &Runtime) {
        let source = ProgramSignals { signals: self.clone(), turns: runtime.interrupts.turns.clone() };
        runtime.process.signals.get_or_init(|| Box::new(source));
    }

    /// For a program that has ended, and so can run no handler.
    pub fn stop_offering(&self) {
        self.inbox().close().into_iter().for_each(|signal| self.held.exclude(signal));
    }

    /// The main thread's work, until another thread ends the process.
    pub fn watch(self: &Arc<Self>) -> ! {
        if let Some(signal) = self.held.wait(Some(output::DELAY)) {
            self.receive(signal);
        }
        self.output.keep_writing();
        loop {
            if let Some(signal) = self.held.wait(None) {
                self.receive(signal);
            }
        }
    }

    fn inbox(&self) -> MutexGuard<'_, Inbox> {
        self.inbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn receive(self: &Arc<Self>, signal: Signal) {
        let is_delivered = self.inbox().deliver(signal);
        if !is_delivered {
            self.let_through(signal);
        }
    }

    /// Returns if the signal does not end a process, or if the program's thread has files to finish first.
    fn let_through(self: &Arc<Self>, signal: Signal) {
        if !signal.ends_process() || self.received.set(signal).is_err() {
            return;
        }
        let Some(program) = self.program.get() else { self.die_of(signal) };
        program.interrupt();
        let signals = self.clone();
        let give_up = move || {
            thread::sleep(GRACE);
            signals.die_of(signal)
        };
        if spawn_helper(give_up).is_err() {
            self.die_of(signal);
        }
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

struct ProgramSignals {
    signals: Arc<Signals>,
    turns: Arc<Turns>,
}

impl SignalSource for ProgramSignals {
    fn set_wanted(&self, number: i32, is_wanted: bool) {
        self.signals.inbox().set_wanted(Signal(number), is_wanted);
        if is_wanted { self.signals.held.include(Signal(number)) } else { self.signals.held.exclude(Signal(number)) }
    }

    fn take(&self, listener: SeatId) -> Option<i32> {
        self.signals.inbox().take(&self.turns, listener).map(|Signal(number)| number)
    }

    fn let_through(&self, number: i32) {
        self.signals.let_through(Signal(number));
    }
}
