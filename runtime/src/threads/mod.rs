//! Threads of the system that take turns, so that all else in a runtime is used by one thread at a time.
//!
//! A thread gives up its turn only in this module, and so only where managed code could be called. Whatever it did before is
//! seen by the next, so `volatile` means nothing more here. Other threads may collect and invalidate while it waits.

mod errands;
mod foreign;
mod interrupt;
mod preemption;
mod stress;
mod thread_statics;
mod turns;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::os::fd::BorrowedFd;
use std::ptr::NonNull;
use std::rc::Rc;
use std::time::{Duration, Instant};

use hashbrown::HashMap;
use interp_gc::Object;
use interp_sys::streams::wait_for_input;

use self::errands::Errand;
pub use self::interrupt::{Interrupter, Interrupts};
use self::preemption::Preemption;
use self::stress::Stress;
use self::thread_statics::ThreadStatics;
use self::turns::Census;
pub use self::turns::{SeatId, Turns};
use crate::memory::Context;
use crate::world::Method;
use crate::{Assumptions, Cause, Halt, Settings, Statics};

/// Besides the host's.
const MAX_THREADS: usize = 1024;
/// Stacks are not counted in a limit on the heap. So under one there may be only this many threads, and one more for
/// each part of the limit.
const BOUNDED_THREADS: usize = 32;
const HEAP_PER_THREAD: usize = 6 << 20;
/// The base library may pass the limit by this many, so that the pool, timers and finalizers always have a thread each.
const SPARE_THREADS: usize = 3;
/// How often a thread that waits for input looks whether it must stop.
const INPUT_CHECK_INTERVAL: Duration = Duration::from_millis(20);

type EndingListener = Box<dyn Fn(&Halt)>;

/// How much of the limit a new thread may use.
pub(crate) enum Need {
    /// A further worker of the pool, which must leave some threads to the program.
    Optional,
    Usual,
    Essential,
}

pub struct Threads {
    host: std::thread::ThreadId,
    /// The thread of the system that has the turn.
    seat: Cell<SeatId>,
    /// Whom it acts for: itself, unless it is the host's and on an errand.
    identity: Cell<SeatId>,
    has_started_any: Cell<bool>,
    max_threads: usize,
    /// What a thread other than the host's has ended the program with.
    ending: RefCell<Option<Halt>>,
    ending_listener: OnceCell<EndingListener>,
    names: RefCell<HashMap<SeatId, Rc<str>>>,
    /// How many of all the bytes allocated so far were not the running thread's.
    allocated_by_others: Cell<u64>,
    errands: RefCell<VecDeque<NonNull<Errand<'static>>>>,
    thread_statics: RefCell<ThreadStatics>,
    preemption: Preemption,
    stress: Option<Stress>,
    statics: Rc<Statics>,
    assumptions: Rc<Assumptions>,
    interrupts: Rc<Interrupts>,
}

impl Threads {
    pub(crate) fn new(
        interrupts: Rc<Interrupts>,
        assumptions: Rc<Assumptions>,
        statics: Rc<Statics>,
        settings: &Settings,
    ) -> Self {
        Self {
            seat: Cell::new(SeatId::HOST),
            identity: Cell::new(SeatId::HOST),
            has_started_any: Cell::new(false),
            max_threads: settings
                .max_heap
                .map_or(MAX_THREADS, |bytes| MAX_THREADS.min(BOUNDED_THREADS + bytes / HEAP_PER_THREAD)),
            ending: RefCell::default(),
            ending_listener: OnceCell::new(),
            host: std::thread::current().id(),
            names: RefCell::default(),
            allocated_by_others: Cell::new(0),
            errands: RefCell::default(),
            thread_statics: RefCell::new(ThreadStatics::new()),
            preemption: Preemption::default(),
            stress: settings.stress_threads.map(Stress::new),
            statics,
            assumptions,
            interrupts,
        }
    }

    #[inline(always)]
    pub(crate) fn context(&self) -> &Context {
        self.assumptions.tables.context()
    }

    fn turns(&self) -> &Turns {
        &self.interrupts.turns
    }

    pub fn seat(&self) -> SeatId {
        self.seat.get()
    }

    pub fn identity(&self) -> SeatId {
        self.identity.get()
    }

    #[inline]
    pub fn is_on_host(&self) -> bool {
        self.seat.get() == SeatId::HOST
    }

    pub fn has_started_any(&self) -> bool {
        self.has_started_any.get()
    }

    fn note_started(&self) {
        self.has_started_any.set(true);
        self.context().thread.direct_calls.close();
    }

    /// What to call the running thread. None for the host's, unless the program has named it.
    pub fn name(&self) -> Option<Rc<str>> {
        self.names.borrow().get(&self.identity()).cloned()
    }

    pub(crate) fn set_name(&self, name: &str) {
        self.names.borrow_mut().insert(self.identity(), name.into());
    }

    /// By the running thread, since it started.
    pub(crate) fn allocated_bytes(&self) -> u64 {
        self.statics.objects.heap().allocated_bytes() - self.allocated_by_others.get()
    }

    fn set_allocated_bytes(&self, bytes: u64) {
        self.allocated_by_others.set(self.statics.objects.heap().allocated_bytes() - bytes);
    }

    /// Whether the method must [offer its turn](crate::Runtime::attend) when it starts, and in its loops.
    pub fn can_preempt(&self, method: Method) -> bool {
        self.preemption.applies_to(method)
    }

    /// Shows the thread statics of those that are waiting.
    pub fn scan_roots(&self, visit: &mut dyn FnMut(&[usize])) {
        self.thread_statics.borrow().scan(visit);
    }

    /// Fails if the running thread must stop.
    #[inline]
    pub fn poll(&self) -> Result<(), Halt> {
        if self.context().is_interrupted() { Err(self.reason_to_stop()) } else { Ok(()) }
    }

    #[cold]
    pub fn reason_to_stop(&self) -> Halt {
        let ending = if self.is_on_host() { self.ending.borrow().clone() } else { None };
        ending.unwrap_or(Halt::Interrupted)
    }
}

/// Starting and ending.
impl Threads {
    /// Has a new thread run the base library's hook with this state. False if there may be no more.
    pub(crate) fn start(&self, state: Object, stack_size: usize, need: Need) -> bool {
        let limit = match need {
            Need::Optional => self.max_threads / 4 * 3,
            Need::Usual => self.max_threads,
            Need::Essential => self.max_threads + SPARE_THREADS,
        };
        if self.turns().count_others().all >= limit {
            return false;
        }
        self.assumptions.mark_threaded(Cause::FirstThread);
        let seat = self.turns().add_seat();
        if self.assumptions.engine.get().start_thread(seat, state, stack_size).is_err() {
            self.turns().remove_seat(seat);
            return false;
        }
        self.note_started();
        self.turns().queue_seat(seat);
        self.stress_turn();
        true
    }

    /// The life of a new thread, from its first turn to its last. A halt in `body` ends the program.
    pub fn live(&self, seat: SeatId, body: impl FnOnce() -> Result<(), Halt>) {
        self.seat.set(seat);
        self.act_as(seat);
        self.set_allocated_bytes(0);
        body().unwrap_or_else(|halt| self.end_program(halt));
        self.prepare_switch();
        self.thread_statics.borrow_mut().abandon();
        self.names.borrow_mut().remove(&seat);
    }

    /// Whether another thread has ended the program, and the host's has yet to [stop the rest](Self::stop_others).
    #[inline]
    pub fn is_ending(&self) -> bool {
        self.ending.borrow().is_some()
    }

    /// For the host's thread, between calls. The threads that are blocked in the system stop when they come back.
    pub fn stop_others(&self) {
        self.stop_all_but_outsiders();
        self.turns().admit_visitors();
    }

    fn stop_all_but_outsiders(&self) {
        self.turns().stop_threads(false);
        while matches!(self.turns().count_others(), Census { all, outside } if all > outside) {
            self.switch(|turns, me| turns.park(me, None));
        }
        self.ending.take();
    }
}

/// Giving up the turn.
impl Threads {
    /// Gives way if the turn's time has passed.
    pub(crate) fn give_way_if_due(&self) -> Result<(), Halt> {
        if self.turns().is_turn_over() && !self.stress.as_ref().is_some_and(Stress::passes_poll) {
            self.switch(Turns::give_way);
        }
        self.poll()
    }

    /// Gives way if another thread is ready, and says whether one was.
    pub(crate) fn give_way(&self) -> Result<bool, Halt> {
        let is_anyone_ready = self.turns().is_anyone_ready();
        if is_anyone_ready {
            self.switch(Turns::give_way);
        }
        self.poll().map(|()| is_anyone_ready)
    }

    /// Waits to be unparked, for no longer than the limit. It may return early.
    pub(crate) fn park(&self, limit: Option<Duration>) -> Result<(), Halt> {
        self.poll()?;
        let deadline = limit.and_then(|limit| Instant::now().checked_add(limit));
        self.switch(|turns, me| turns.park(me, deadline));
        self.poll()
    }

    pub(crate) fn unpark(&self, seat: SeatId) {
        self.turns().unpark(seat);
        self.stress_turn();
    }

    /// Does work that may block, while the other threads run. The caller must poll afterwards.
    pub fn outside<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        if !self.has_started_any() {
            return work();
        }
        let mut result = None;
        self.switch(|turns, me| {
            turns.step_out(me);
            result = Some(work());
            turns.step_in(me);
        });
        result.expect("the work has been done")
    }

    /// Returns once a read would not hold up the other threads, or keep this one from being stopped.
    pub(crate) fn await_input(&self, source: BorrowedFd) -> Result<(), Halt> {
        if !self.has_started_any() && !self.interrupts.polls {
            return Ok(());
        }
        // Another thread may take the input before this one has its turn again.
        while !wait_for_input(source, Duration::ZERO) {
            self.outside(|| wait_for_input(source, INPUT_CHECK_INTERVAL));
            self.poll()?;
        }
        Ok(())
    }

    /// `wait` gives up the turn, and returns when it has it again.
    fn switch(&self, wait: impl FnOnce(&Turns, SeatId)) {
        if !self.has_started_any() {
            return wait(self.turns(), SeatId::HOST);
        }
        self.prepare_switch();
        self.wait(wait);
        if self.is_on_host() {
            self.run_errands();
        }
        self.stress_turn();
    }

    /// Throws away the code that is right only for the running thread.
    fn prepare_switch(&self) {
        let found = ThreadStatics::find_new(&self.statics, &self.assumptions);
        self.thread_statics.borrow_mut().add(found);
        self.statics.interrupt_constructors();
    }

    fn wait(&self, wait: impl FnOnce(&Turns, SeatId)) {
        let (turns, seat, identity, mut wait) = (self.turns(), self.seat(), self.identity(), Some(wait));
        let allocated_bytes = self.allocated_bytes();
        self.assumptions.engine.get().suspend(&mut || wait.take().into_iter().for_each(|wait| wait(turns, seat)));
        self.seat.set(seat);
        self.set_allocated_bytes(allocated_bytes);
        self.act_as(identity);
    }

    fn act_as(&self, identity: SeatId) {
        self.identity.set(identity);
        self.thread_statics.borrow_mut().switch_to(identity, self.context());
    }

    fn stress_turn(&self) {
        if self.stress.as_ref().is_some_and(|stress| self.turns().is_anyone_ready() && stress.cuts_short()) {
            self.turns().end_turn_early();
        }
    }
}
