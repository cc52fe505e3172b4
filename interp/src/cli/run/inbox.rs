//! The signals that a program has handlers for, on their way from the main thread to the program's listener.

use std::collections::VecDeque;
use std::sync::Arc;

use interp_runtime::{SeatId, Turns};
use interp_sys::signals::Signal;

/// Beyond this many, a signal is merged with one of its kind that is still waiting, as the system does.
const MAX_WAITING: usize = 64;

#[derive(Default)]
pub struct Inbox {
    wanted: Vec<Signal>,
    waiting: VecDeque<Signal>,
    listener: Option<(Arc<Turns>, SeatId)>,
}

impl Inbox {
    pub fn set_wanted(&mut self, signal: Signal, is_wanted: bool) {
        self.wanted.retain(|&other| other != signal);
        if is_wanted {
            self.wanted.push(signal);
        }
    }

    /// Gives those that were wanted.
    pub fn close(&mut self) -> Vec<Signal> {
        std::mem::take(&mut self.wanted)
    }

    /// False if the program does not want it.
    pub fn deliver(&mut self, signal: Signal) -> bool {
        if !self.wanted.contains(&signal) {
            return false;
        }
        if self.waiting.len() < MAX_WAITING || !self.waiting.contains(&signal) {
            self.waiting.push_back(signal);
        }
        if let Some((turns, seat)) = &self.listener {
            turns.unpark(*seat);
        }
        true
    }

    pub fn take(&mut self, turns: &Arc<Turns>, listener: SeatId) -> Option<Signal> {
        self.listener = Some((turns.clone(), listener));
        self.waiting.pop_front()
    }
}
