//! What the compiler tells of its work: the data behind `--trace-jit`, `--stats` and `--report`.
//!
//! Each [`Event`] goes to the runtime's one [`Observer`], which may keep it for a summary or a report, and as typed
//! fields to `tracing`, from which the trace is written. While neither listens, nothing is recorded.

mod compile;
mod escapes;
mod failures;
mod fields;
mod names;
mod receivers;
mod recorder;
mod words;

use std::cell::OnceCell;
use std::rc::Rc;

use interp_runtime::world::Method;
use interp_runtime::{Activity, Runtime};

pub use self::compile::{Compile, Decision, How, Listing, Measure, Refusal};
pub use self::escapes::EscapingObject;
pub use self::failures::{Deoptimization, Invalidation, Surprise};
pub use self::fields::TARGET;
use self::fields::is_traced;
pub use self::names::readable;
pub use self::receivers::{Receiver, Receivers};
pub(crate) use self::recorder::Recorder;
pub use self::words::{Line, Source, label};
use crate::Start;
pub use crate::ir::{Origin, Reason};

pub enum Event {
    Compiled(Rc<Compile>),
    /// The method stays interpreted.
    Refused {
        method: Method,
        start: Start,
        reason: String,
    },
    /// The helper thread could not put the method's code in place, and leaves that to the program's thread from now on.
    Unplaced {
        method: Method,
        reason: String,
    },
    Deoptimized(Deoptimization),
    Invalidated(Invalidation),
}

/// Neither of these may allocate on the heap or run managed code.
pub trait Observer {
    fn observe(&self, event: &Event);

    /// Whether the next [`Compile`] should come with a [`Listing`].
    fn wants_listing(&self) -> bool;
}

#[derive(Default)]
pub(crate) struct Audience {
    pub observer: OnceCell<Rc<dyn Observer>>,
}

impl Audience {
    fn is_listening(&self) -> bool {
        self.observer.get().is_some() || is_traced()
    }

    pub fn tell(&self, runtime: &Runtime, event: impl FnOnce() -> Event) {
        if self.is_listening() {
            runtime.observation.during(Activity::Observer, || self.deliver(runtime, &event()));
        }
    }

    fn deliver(&self, runtime: &Runtime, event: &Event) {
        if let Some(observer) = self.observer.get() {
            observer.observe(event);
        }
        if is_traced() {
            let thread = if runtime.threads.has_started_any() { runtime.threads.name() } else { None };
            fields::trace(event, thread.as_deref());
        }
    }
}

impl Event {
    /// The method that was compiled, or whose code was left.
    pub fn method(&self) -> Method {
        match self {
            Self::Compiled(compile) => compile.method,
            Self::Refused { method, .. } | Self::Unplaced { method, .. } => *method,
            Self::Deoptimized(deoptimization) => deoptimization.method,
            Self::Invalidated(invalidation) => invalidation.method,
        }
    }
}
