//! Keeps stack traces on the heap, as one word a frame.

use interp_bytecode::Primitive;
use interp_gc::Object;

use super::Objects;
use crate::memory::{read_reference, write};
use crate::world::Scalar;
use crate::{Activity, Fault, TraceFrame};

/// A trace keeps only its innermost frames, so that it is quick to extend and to print however deep the stack is.
const MAX_FRAMES: usize = 5000;

/// How new frames relate to those that an exception already has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TraceUpdate {
    Replace,
    /// The first new frame threw the exception again, so it may be there already, with the more telling line.
    Rethrow,
    Extend,
}

impl Objects {
    fn trace_words(&self, trace: &Object) -> &[u64] {
        // SAFETY: a trace is a `long[]`, which its caller's variable pins.
        unsafe { std::slice::from_raw_parts(self.array_data(*trace) as *const u64, self.length_of(*trace) as usize) }
    }

    fn new_trace(&self, words: &[u64]) -> Result<Object, Fault> {
        let trace = self.new_array(self.world.primitive(Primitive::I64)?, words.len() as u32)?;
        // SAFETY: the array was just made with this length.
        unsafe { (self.array_data(trace) as *mut u64).copy_from(words.as_ptr(), words.len()) };
        Ok(trace)
    }

    /// Records that an exception passed `frames`.
    pub fn record_trace(&self, exception: Object, frames: &[TraceFrame], update: TraceUpdate) -> Result<(), Fault> {
        let class = self.world.library_class("System.Exception", &[])?;
        if !self.tables.is_instance(exception, class) {
            return Ok(());
        }
        let slot = exception.address() + self.world.find_field(class, "trace", |_| true)?.offset() as usize;
        // SAFETY: every exception has this field, which holds null or a `long[]`.
        let earlier = if update == TraceUpdate::Replace { None } else { unsafe { read_reference(slot) } };
        let mut words = earlier.as_ref().map(|trace| self.trace_words(trace).to_vec()).unwrap_or_default();
        let mut new = frames.iter().map(|frame| frame.to_word()).peekable();
        if update == TraceUpdate::Rethrow {
            new.next_if(|first| words.last().is_some_and(|last| last >> 32 == first >> 32));
        }
        words.extend(new.take(MAX_FRAMES.saturating_sub(words.len())));
        let trace = self.new_trace(&words)?;
        // SAFETY: a `long[]` fits the field.
        unsafe { write(self.tables.context(), slot, Scalar::Ref, trace.address() as u64) };
        Ok(())
    }

    /// A trace of the stack as it is now.
    pub(crate) fn capture_trace(&self) -> Result<Object, Fault> {
        let mut words = Vec::new();
        self.engine
            .get()
            .for_each_frame(&mut |frame| words.extend((words.len() < MAX_FRAMES).then(|| frame.to_word())));
        self.new_trace(&words)
    }

    /// Tells any observer of an exception.
    pub fn note_throw(&self, exception: Object, passed: &[TraceFrame]) {
        if let Some(observer) = self.observation.observer() {
            self.observation.during(Activity::Observer, || observer.thrown(self.tables.class_of(exception), passed));
        }
    }
}
