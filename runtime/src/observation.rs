//! What a profiler can learn from the runtime: what it is doing now, what it allocates, and what is thrown.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;

use interp_bytecode::enum_with_codes;
use interp_gc::{Heap, Object, OutOfMemory};

use crate::Runtime;
use crate::natives::TraceFrame;
use crate::world::Class;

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
pub struct Pause {
    pub length: Duration,
    pub is_major: bool,
}

/// None of these may allocate on the heap or run managed code.
pub trait RuntimeObserver {
    /// A sample, taken when an object needs fresh memory. It stands for all the bytes since the last one.
    fn allocated(&self, class: Class, bytes: u64);

    fn collected(&self, pause: Pause);

    /// `passed` starts at the frame that threw.
    fn thrown(&self, class: Class, passed: &[TraceFrame]);
}

#[derive(Default)]
pub(crate) struct Observation {
    /// Atomic, so that a signal handler can read it.
    activity: AtomicU8,
    observer: OnceCell<Rc<dyn RuntimeObserver>>,
    sampled_bytes: Cell<u64>,
}

impl Runtime {
    /// A runtime keeps its first observer.
    pub fn observe(&self, observer: Rc<dyn RuntimeObserver>) {
        self.observation.observer.get_or_init(|| observer);
    }

    pub fn activity(&self) -> Activity {
        Activity::from_code(self.observation.activity.load(Ordering::Relaxed)).expect("only codes are stored")
    }

    #[inline(always)]
    pub fn during<R>(&self, activity: Activity, work: impl FnOnce() -> R) -> R {
        let outer = self.observation.activity.load(Ordering::Relaxed);
        self.observation.activity.store(activity as u8, Ordering::Relaxed);
        let result = work();
        self.observation.activity.store(outer, Ordering::Relaxed);
        result
    }

    pub fn note_throw(&self, exception: Object, passed: &[TraceFrame]) {
        if let Some(observer) = self.observation.observer.get() {
            self.during(Activity::Observer, || observer.thrown(self.class_of(exception), passed));
        }
    }

    #[inline]
    pub(crate) fn allocate_on_heap(&self, table: u32, length: u32) -> Result<Object, OutOfMemory> {
        match self.observation.observer.get() {
            None => self.heap.borrow_mut().allocate(table, length, self),
            Some(observer) => self.allocate_observed(&**observer, table, length),
        }
    }

    #[cold]
    fn allocate_observed(
        &self,
        observer: &dyn RuntimeObserver,
        table: u32,
        length: u32,
    ) -> Result<Object, OutOfMemory> {
        let next_in_buffer = self.context().buffer.cursor.get();
        let object = self.collecting(|heap| heap.allocate(table, length, self))?;
        let bytes = self.heap_statistics().allocated_bytes - self.observation.sampled_bytes.get();
        // Natives come here for every object, but only those that managed code would also come here for are samples.
        if object.address() != next_in_buffer {
            self.observation.sampled_bytes.update(|sampled| sampled + bytes);
            observer.allocated(self.class_of(object), bytes);
        }
        Ok(object)
    }

    /// Lets `work` use the heap, and reports the collection that it may cause.
    pub(crate) fn collecting<R>(&self, work: impl FnOnce(&mut Heap) -> R) -> R {
        let before = self.heap_statistics();
        let result = self.during(Activity::Collector, || work(&mut self.heap.borrow_mut()));
        let after = self.heap_statistics();
        let is_major = after.major_collections > before.major_collections;
        if let Some(observer) = self.observation.observer.get()
            && (is_major || after.minor_collections > before.minor_collections)
        {
            observer.collected(Pause { length: after.total_pause - before.total_pause, is_major });
        }
        result
    }
}
