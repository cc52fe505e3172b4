//! Remembers where the host's thread was when a timeout or an interrupt stopped it.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

use interp_runtime::code::Pc;
use interp_runtime::world::Method;
use interp_runtime::{Halt, TraceFrame};

use super::Machine;
use super::walk::Visit;
use crate::threaded::{Frame, Ip, Next};

/// A stop must be quick, however deep the stack is.
const MAX_FRAMES: usize = 64;

#[derive(Default)]
pub(super) struct StoppedAt {
    /// Innermost first. They are put into words only if the host asks.
    frames: RefCell<Vec<(Method, Option<Pc>)>>,
    is_of_this_call: Cell<bool>,
}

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
        self.stopped_at.frames.replace(frames);
        self.stopped_at.is_of_this_call.set(true);
    }

    /// For the end of the host's outermost call. One that was stopped outside C# must not show an earlier call's frames.
    #[inline]
    pub fn settle_stop(&self, was_stopped: bool) {
        let was_noted = self.stopped_at.is_of_this_call.take();
        if was_stopped && !was_noted {
            self.stopped_at.frames.take();
        }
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
        self.stopped_at.frames.borrow().iter().filter_map(describe).collect()
    }
}
