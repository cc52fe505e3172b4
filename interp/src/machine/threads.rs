//! What the machine keeps for each thread, and how it starts one and sets one aside.
//!
//! A runtime's parts are not `Sync`. They are used from several threads all the same, by one at a time: the one that has the
//! turn. Handing the turn over is a lock's release and acquisition, so that is no race.

use std::cell::{Cell, RefCell};
use std::io;
use std::ptr::NonNull;
use std::thread::{self, JoinHandle};

use hashbrown::HashMap;
use interp_gc::with_native_stack;
use interp_runtime::memory::Context;
use interp_runtime::{Activity, Halt, Object, RootId, SeatId, Suspension};

use super::Machine;
use super::activation::{Activation, Position};
use super::exhaustion::Exhaustion;
use super::stacks::Stacks;

/// What belongs to one thread, beside its part of the context.
pub(super) struct ManagedThread {
    pub stacks: Stacks,
    /// The innermost one, which lies on the native stack.
    pub activation: Cell<*const Activation>,
    /// Why the thread is ending, while its frames are being left.
    pub halt: RefCell<Option<Halt>>,
    /// Whether frames have been left for a halt since this was last cleared.
    pub has_halted: Cell<bool>,
    pub exceptions_in_making: Cell<u8>,
    pub exhaustion: Exhaustion,
}

impl ManagedThread {
    fn new(stacks: Stacks) -> Self {
        let (halt, has_halted, exceptions_in_making, exhaustion) = Default::default();
        Self { stacks, activation: Cell::new(std::ptr::null()), halt, has_halted, exceptions_in_making, exhaustion }
    }
}

/// A thread, and where it stands.
#[derive(Clone, Copy)]
pub(super) struct Standing<'a> {
    pub thread: &'a ManagedThread,
    pub position: Position,
    pub locals_top: usize,
    /// Empty for the running thread, whose native stack the collector finds by itself.
    pub native_stack: &'a [usize],
}

pub(super) struct ManagedThreads {
    /// Boxed, so that it stays in place. The others lie on their threads' own stacks.
    host: Box<ManagedThread>,
    running: Cell<NonNull<ManagedThread>>,
    /// Each lies in the frame in which its thread waits.
    waiting: RefCell<Vec<NonNull<Standing<'static>>>>,
    handles: RefCell<HashMap<SeatId, JoinHandle<()>>>,
    /// The thread that ended last, which may not quite have left the system yet.
    ended: Cell<Option<JoinHandle<()>>>,
}

impl ManagedThreads {
    pub fn new(stacks: Stacks, context: &Context) -> Self {
        stacks.install(context, stacks.locals_start());
        let host = Box::new(ManagedThread::new(stacks));
        let (waiting, handles, ended) = Default::default();
        Self { running: Cell::new(NonNull::from(&*host)), host, waiting, handles, ended }
    }

    fn join_ended(&self, next: Option<JoinHandle<()>>) {
        if let Some(handle) = self.ended.replace(next) {
            // A panic of ours has ended the process before it gets here.
            let _ = handle.join();
        }
    }
}

/// What a new thread takes with it.
struct Launch {
    machine: NonNull<Machine>,
    stacks: Stacks,
    seat: SeatId,
    state: RootId,
}

// SAFETY: the stacks are the new thread's own. It uses the machine only while it has the turn, and the machine waits for it to
// leave before it is dropped.
unsafe impl Send for Launch {}

impl Launch {
    /// # Safety
    /// The thread must have its first turn.
    unsafe fn run(self) {
        // SAFETY: the machine is pinned, and outlives the thread's last turn.
        let machine = unsafe { self.machine.as_ref() };
        machine.run_thread(&ManagedThread::new(self.stacks), self.seat, self.state);
        // This thread's own is gone.
        machine.threads.running.set(NonNull::from(&*machine.threads.host));
    }
}

/// A panic would leave the other threads waiting for ever, for a turn that is never given back.
struct AbortOnPanic;

impl Drop for AbortOnPanic {
    fn drop(&mut self) {
        if thread::panicking() {
            std::process::abort();
        }
    }
}

impl Machine {
    /// The one that has the turn.
    #[inline(always)]
    pub(super) fn thread(&self) -> &ManagedThread {
        // SAFETY: each thread puts its own here whenever it gets the turn, and that outlives all its managed code.
        unsafe { self.threads.running.get().as_ref() }
    }

    #[inline]
    pub(super) fn standing(&self) -> Standing<'_> {
        let locals_top = self.context().thread.locals_top.get();
        Standing { thread: self.thread(), position: self.position(), locals_top, native_stack: &[] }
    }

    /// Shows the running thread, then those that wait. `visit` must keep the turn.
    pub(super) fn for_each_thread(&self, mut visit: impl FnMut(Standing)) {
        visit(self.standing());
        // SAFETY: a thread takes its own off the list before it leaves the frame that holds it, and needs the turn for that.
        self.threads.waiting.borrow().iter().for_each(|waiting| visit(unsafe { waiting.read() }));
    }

    pub(super) fn spawn(&self, seat: SeatId, state: Object, asked_size: usize) -> io::Result<()> {
        let (stacks, native_size) = Stacks::for_thread(&self.runtime, asked_size)?;
        let (turns, state) = (self.runtime.interrupts.turns.clone(), self.hosting.roots.insert(state));
        let launch = Launch { machine: NonNull::from(self), stacks, seat, state };
        // A host may have set its subscriber for its own thread alone.
        let subscriber = tracing::dispatcher::get_default(Clone::clone);
        let body = move || {
            let _guard = AbortOnPanic;
            turns.arrive(seat);
            // SAFETY: the turn has just come.
            tracing::dispatcher::with_default(&subscriber, || unsafe { launch.run() });
            turns.leave(seat);
        };
        let builder = thread::Builder::new().name("interp-thread".to_owned()).stack_size(native_size);
        let handle = builder.spawn(body).inspect_err(|_| self.hosting.roots.remove(state))?;
        self.threads.handles.borrow_mut().insert(seat, handle);
        Ok(())
    }

    fn run_thread(&self, thread: &ManagedThread, seat: SeatId, state: RootId) {
        self.begin(thread);
        let body = || {
            let object = self.hosting.roots.get(state);
            self.hosting.roots.remove(state);
            self.runtime.hooks.run_thread(object)
        };
        self.runtime.threads.live(seat, || self.runtime.observation.around_thread(|| self.on_this_thread(body)));
        self.threads.join_ended(self.threads.handles.borrow_mut().remove(&seat));
    }

    fn begin(&self, thread: &ManagedThread) {
        let position = Position { ip: 0, frame: None, exit_sp: 0 };
        self.resume(Standing { thread, position, locals_top: thread.stacks.locals_start(), native_stack: &[] });
    }

    pub(super) fn host_visitor(&self, seat: SeatId, work: &mut dyn FnMut() -> Result<(), Halt>) -> io::Result<()> {
        let thread = ManagedThread::new(Stacks::for_thread(&self.runtime, 0)?.0);
        self.begin(&thread);
        self.runtime.threads.live(seat, || self.runtime.observation.around_thread(|| self.on_this_thread(work)));
        self.threads.running.set(NonNull::from(&*self.threads.host));
        Ok(())
    }

    pub(super) fn last_set_aside(&self) -> Suspension {
        Suspension(self.threads.waiting.borrow().last().expect("the thread has just been set aside").cast())
    }

    /// # Safety
    /// The running thread must be the one that is set aside there.
    pub(super) unsafe fn resume_during(&self, suspension: Suspension, work: &mut dyn FnMut()) {
        let entry = suspension.0.cast();
        self.threads.waiting.borrow_mut().retain(|&other| other != entry);
        // SAFETY: it lies in a frame of `set_aside`, further up this thread's stack.
        self.resume(unsafe { entry.read() });
        self.set_native_limit();
        // To an observer the wait goes on, and this is another thread's life.
        self.runtime.observation.around_thread(work);
        self.threads.waiting.borrow_mut().push(entry);
    }

    pub(super) fn set_aside(&self, wait: &mut dyn FnMut()) {
        self.runtime.observation.around_wait(&mut || self.wait_aside(wait));
    }

    fn wait_aside(&self, wait: &mut dyn FnMut()) {
        let (standing, native_limit) = (self.standing(), self.context().thread.native_limit.get());
        let mut wait_with = |native_stack: &[usize]| {
            let waiting = Standing { native_stack, ..standing };
            let entry = NonNull::from(&waiting).cast();
            self.threads.waiting.borrow_mut().push(entry);
            self.runtime.observation.during(Activity::Native, &mut *wait);
            self.threads.waiting.borrow_mut().retain(|&other| other != entry);
        };
        match standing.thread.stacks.native_base() {
            // SAFETY: the base is in a frame of `on_this_thread`, which is still running.
            Some(base) => unsafe { with_native_stack(base, wait_with) },
            None => wait_with(&[]),
        }
        self.resume(standing);
        self.runtime.interrupts.set_native_limit(native_limit);
    }

    fn resume(&self, standing: Standing) {
        self.threads.running.set(NonNull::from(standing.thread));
        self.set_position(standing.position);
        standing.thread.stacks.install(self.context(), standing.locals_top);
    }

    /// For the host, once its outermost call has returned: if that or any thread has halted, stops the others.
    #[inline]
    pub fn settle_halt(&self, was_interrupted: bool) {
        if self.thread().has_halted.take() || was_interrupted || self.runtime.threads.is_ending() {
            self.runtime.threads.stop_others();
            self.threads.join_ended(None);
            self.runtime.hooks.note_halt();
        }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        self.threads.join_ended(None);
    }
}
