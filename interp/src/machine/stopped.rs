//! Remembers where the host's thread was when a timeout or an interrupt stopped it.

use std::cell::RefCell;
use std::ops::ControlFlow;

use interp_runtime::code::Pc;
use interp_runtime::world::Method;
use interp_runtime::{Halt, TraceFrame};

use super::Machine;
use super::walk::Visit;
use crate::threaded::{Frame, Ip, Next};

/// A stop must be quick, however deep the stack is.
const MAX_FRAMES: usize = 64;

/// Innermost first. They are put into words only if the host asks.
pub(super) type StoppedAt = RefCell<Vec<(Method, Option<Pc>)>>;

impl Machine {
    /// The innermost activation is the first to halt, and sees the whole stack.
    pub(super) fn note_stop(&self) {
        if self.thread().has_halted.get() || !self.runtime.threads.is_on_host() {
            return;
        }
        let mut frames = Vec::new();
        self.walk(|visit| {
            if let Visit::Frame { method, pc, .. } = visit {
                frames.push((method, pc));
            }
            if frames.len() == MAX_FRAMES { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.stopped_at.replace(frames);
    }

    pub(super) fn halt_in_loop(&self, halt: Halt, frame: Frame, start: Ip) -> Next {
        // A position lies just past the start of the op that is running.
        self.pause_at(start.0 + size_of::<usize>(), frame);
        self.finish(self.halt(halt), frame)
    }

    /// As a stack trace has them.
    pub fn stopped_at(&self) -> Vec<String> {
        let describe = |&(method, pc): &(Method, Option<Pc>)| {
            let frame = TraceFrame { method, pc: pc.unwrap_or(0) };
            frame.is_shown(&self.runtime).then(|| frame.describe(&self.runtime, pc.is_some()))
        };
        self.stopped_at.borrow().iter().filter_map(describe).collect()
    }
}
