//! Threads that go into native code, come back from it in a callback, or were made by it.
//!
//! Nothing may unwind through a native frame. So a callback that fails ends the program as a thread's failure does, and
//! returns. Its caller learns of that when the native function is over.

use std::cell::Cell;
use std::ptr::{self, NonNull};
use std::sync::Arc;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use super::{SeatId, Threads, Turns};
use crate::{Cause, Halt, Suspension};

/// A call that is over within this time need not have given up its turn.
const BRIEF: Duration = Duration::from_micros(100);
/// How long a runtime that is being dropped waits for the threads that are outside.
const PATIENCE: Duration = Duration::from_millis(500);

/// One call of native code that is under way. It lies on its thread's stack.
struct Outing {
    turns: *const Turns,
    seat: SeatId,
    identity: SeatId,
    allocated_bytes: u64,
    /// None while a callback has brought the thread back in.
    suspension: Cell<Option<Suspension>>,
    outer: *const Outing,
}

thread_local! {
    /// A C function has no argument by which a callback could find the call that it is within.
    static INNERMOST: Cell<*const Outing> = const { Cell::new(ptr::null()) };
}

/// The way into a runtime, for any thread. It may outlive the runtime.
pub(crate) struct Gate {
    turns: Arc<Turns>,
    threads: NonNull<Threads>,
    maker: ThreadId,
}

// SAFETY: `threads` is used only with the turn, which nobody gets once the runtime is gone.
unsafe impl Send for Gate {}
// SAFETY: as above.
unsafe impl Sync for Gate {}

impl Gate {
    /// Runs `work` with the turn, and tells it whether the thread is new to the runtime. False if it did not run to its end.
    pub fn pass(&self, work: impl FnOnce(bool) -> Result<(), Halt>) -> bool {
        let (mut work, mut is_done) = (Some(work), false);
        let mut run = |is_visitor| work.take().map_or(Ok(()), |work| work(is_visitor)).map(|()| is_done = true);
        let mut outing = INNERMOST.get();
        // SAFETY: each is in a frame of this thread that has not returned.
        while let Some(found) = unsafe { outing.as_ref() } {
            if found.turns == Arc::as_ptr(&self.turns) {
                self.come_back(found, &mut || run(false));
                return is_done;
            }
            outing = found.outer;
        }
        // It has a seat, and is in no call of native code, so it would wait for itself.
        if thread::current().id() != self.maker {
            self.visit(&mut || run(true));
        }
        is_done
    }

    fn come_back(&self, outing: &Outing, work: &mut dyn FnMut() -> Result<(), Halt>) {
        let Some(suspension) = outing.suspension.take() else { return };
        self.turns.step_in(outing.seat);
        // SAFETY: the thread has the turn.
        let threads = unsafe { self.threads.as_ref() };
        threads.seat.set(outing.seat);
        threads.act_as(outing.identity);
        threads.set_allocated_bytes(outing.allocated_bytes);
        let mut run = || {
            if threads.is_on_host() {
                threads.run_errands();
            }
            work().unwrap_or_else(|halt| threads.end_program(halt));
            threads.prepare_switch();
        };
        // SAFETY: this thread is within the wait that the suspension is for, and has not come back from it.
        unsafe { threads.assumptions.engine.get().interrupt_suspension(suspension, &mut run) };
        outing.suspension.set(Some(suspension));
        self.turns.step_out(outing.seat);
    }

    fn visit(&self, work: &mut dyn FnMut() -> Result<(), Halt>) {
        let Some(seat) = self.turns.add_visitor() else { return };
        self.turns.arrive(seat);
        // SAFETY: the thread has the turn.
        let threads = unsafe { self.threads.as_ref() };
        if let Err(error) = threads.assumptions.engine.get().run_visitor(seat, work) {
            threads.end_program(Halt::Limit(format!("A thread of native code could not be given stacks: {error}")));
        }
        // It may be waiting for the last of the others to leave.
        self.turns.unpark(SeatId::HOST);
        self.turns.leave(seat);
    }
}

impl Threads {
    /// From now on, any thread may come at any time.
    pub(crate) fn gate(&self) -> Gate {
        self.assumptions.mark_threaded(Cause::FirstThread);
        self.note_started();
        Gate { turns: self.interrupts.turns.clone(), threads: NonNull::from(self), maker: self.host }
    }

    /// Like [`outside`](Self::outside), for work that may come back through a [`Gate`]. Says whether it was brief.
    ///
    /// If it is expected to be, the others get the turn only when its time is up.
    pub(crate) fn in_native_code(&self, expects_brief: bool, work: impl FnOnce() + Send) -> bool {
        if !self.has_started_any() {
            work();
            return false;
        }
        let (identity, allocated_bytes, mut is_brief) = (self.identity(), self.allocated_bytes(), false);
        self.switch(|turns, seat| {
            let suspension = Cell::new(Some(self.assumptions.engine.get().last_suspension()));
            let outing = Outing { turns, seat, identity, allocated_bytes, suspension, outer: INNERMOST.get() };
            INNERMOST.set(&raw const outing);
            if expects_brief {
                turns.step_out_briefly(seat);
            } else {
                turns.step_out(seat);
            }
            let start = Instant::now();
            work();
            is_brief = start.elapsed() < BRIEF;
            turns.step_in(seat);
            INNERMOST.set(outing.outer);
        });
        is_brief
    }

    /// For a halt that cannot be handed to the host's call: has every thread stop, and the host's report it.
    pub(super) fn end_program(&self, halt: Halt) {
        if halt == Halt::Interrupted {
            return;
        }
        if !self.is_ending() {
            self.ending_listener.get().into_iter().for_each(|listener| listener(&halt));
        }
        self.ending.borrow_mut().get_or_insert(halt);
        self.turns().stop_threads(true);
    }

    /// Lets a host hear of such a halt even while its own thread is blocked. The listener runs on any thread.
    pub fn listen_for_ending(&self, listener: impl Fn(&Halt) + Send + 'static) {
        self.ending_listener.get_or_init(|| Box::new(listener));
    }

    /// For the host's thread, at the very end. False if a thread is still outside, where it may be using the heap. That
    /// thread then never gets another turn.
    pub fn stop_for_good(&self) -> bool {
        self.stop_all_but_outsiders();
        let deadline = Instant::now() + PATIENCE;
        while self.turns().count_others().all > 0 && Instant::now() < deadline {
            self.switch(|turns, me| turns.park(me, Some(deadline)));
        }
        // One may have come back just as the time ran out.
        self.stop_all_but_outsiders();
        self.turns().count_others().all == 0
    }
}
