//! What a profiler can learn from the runtime: what it is doing now, what it allocates, and what is thrown.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use crate::TraceFrame;
use crate::world::Class;
use interp_bytecode::enum_with_codes;

enum_with_codes! {
    /// The part of the runtime that has control.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Activity {
        /// Reading, verifying and linking a method for its first call. A runtime starts out here.
        Loader = 0,
        Interpreter = 1,
        /// Compiled code, or a helper that it has called.
        Compiled = 2,
        Native = 3,
        Compiler = 4,
        /// Collecting, or handing out fresh memory.
        Collector = 5,
        /// Looking for an exception's handler.
        Exceptions = 6,
        /// Work that is done only for an observer.
        Observer = 7,
    }
}

#[derive(Clone, Copy)]
pub enum PauseKind {
    Minor,
    Major,
    /// Part of a major collection.
    Slice,
}

#[derive(Clone, Copy)]
pub struct Pause {
    pub length: Duration,
    pub kind: PauseKind,
}

/// None of these may allocate on the heap or run managed code, but through a closure that it is given.
pub trait RuntimeObserver {
    /// A sample, taken when an object needs fresh memory. It stands for all the bytes since the last one.
    fn allocated(&self, class: Class, bytes: u64);

    fn collected(&self, pause: Pause);

    /// `passed` starts at the frame that threw.
    fn thrown(&self, class: Class, passed: &[TraceFrame]);

    /// Must call `life`, which is all that a new thread does.
    fn around_thread(&self, life: &mut dyn FnMut());

    /// Must call `wait`, in which the running thread gives up the turn and gets it again.
    fn around_wait(&self, wait: &mut dyn FnMut());
}

#[derive(Default)]
pub struct Observation {
    /// Atomic, so that a signal handler can read it.
    activity: AtomicU8,
    /// The offset of the entry of the native that is running, or of the method that is being compiled.
    subject: AtomicU32,
    observer: OnceCell<Rc<dyn RuntimeObserver>>,
    /// What the compiler's helper thread has spent, and how long the program has waited for it. No sample sees these.
    pub compiling_in_background: Cell<Duration>,
    pub waited_for_compiler: Cell<Duration>,
}

impl Observation {
    /// A runtime keeps its first observer.
    pub fn observe(&self, observer: Rc<dyn RuntimeObserver>) {
        self.observer.get_or_init(|| observer);
    }

    #[inline]
    pub(crate) fn observer(&self) -> Option<&dyn RuntimeObserver> {
        self.observer.get().map(|observer| &**observer)
    }

    pub fn around_thread<R>(&self, life: impl FnOnce() -> R) -> R {
        let Some(observer) = self.observer() else { return life() };
        let (mut life, mut result) = (Some(life), None);
        observer.around_thread(&mut || result = life.take().map(|life| life()));
        result.expect("an observer calls what it is given")
    }

    pub fn around_wait(&self, wait: &mut dyn FnMut()) {
        match self.observer() {
            Some(observer) => observer.around_wait(wait),
            None => wait(),
        }
    }

    pub fn waiting_for_compiler<R>(&self, wait: impl FnOnce() -> R) -> R {
        let began = Instant::now();
        let result = self.during_for(Activity::Compiler, 0, wait);
        self.waited_for_compiler.update(|waited| waited + began.elapsed());
        result
    }

    pub fn activity(&self) -> Activity {
        Activity::from_code(self.activity.load(Ordering::Relaxed)).expect("only codes are stored")
    }

    pub fn subject(&self) -> u32 {
        self.subject.load(Ordering::Relaxed)
    }

    #[inline(always)]
    pub fn during_for<R>(&self, activity: Activity, entry_offset: u32, work: impl FnOnce() -> R) -> R {
        let outer = self.subject();
        self.subject.store(entry_offset, Ordering::Relaxed);
        let result = self.during(activity, work);
        self.subject.store(outer, Ordering::Relaxed);
        result
    }

    #[inline(always)]
    pub fn during<R>(&self, activity: Activity, work: impl FnOnce() -> R) -> R {
        let outer = self.activity.load(Ordering::Relaxed);
        self.activity.store(activity as u8, Ordering::Relaxed);
        let result = work();
        self.activity.store(outer, Ordering::Relaxed);
        result
    }
}
