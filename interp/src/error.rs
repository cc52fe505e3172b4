//! What a host hears when something cannot be loaded, found or finished.

use std::sync::Arc;

use crate::Exception;

/// Why something that the host asked for failed. The [`Vm`](crate::Vm) can still be used after each of these.
///
/// C# cannot catch those from [`Timeout`](Self::Timeout) on. They leave its frames without running `finally` blocks, so
/// its own data may be half changed. If one ends a call that a bound function made, it also ends the calls around it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system would not give the runtime its memory, or a thread.
    #[error("cannot set up the runtime: {0}")]
    Setup(#[from] std::io::Error),
    /// A file could not be loaded, or has nothing to run.
    #[error("{0}")]
    Load(String),
    /// No class or method has that name and signature, or several do.
    #[error("{0}")]
    Lookup(String),
    /// A value does not fit the type that it was to have.
    #[error("{0}")]
    Conversion(String),
    /// An object was passed to a runtime other than its own.
    #[error("the object belongs to another runtime")]
    WrongVm,
    /// A handle has outlived its runtime.
    #[error("the runtime has been dropped")]
    VmDropped,
    /// The runtime was used while it lent the host a slice, or from one of its own console streams, or from a `tracing`
    /// subscriber that it had called.
    #[error("the runtime cannot be used in the middle of its own work")]
    Busy,
    /// A host object's value or a scope's closure is in use further up the stack, and one of the uses may change it.
    #[error("the host's value is already borrowed")]
    Borrowed,
    /// A closure or an object has outlived the [`Scope`](crate::Scope) that made it.
    #[error("the scope that lent this has ended")]
    ScopeEnded,

    /// Nothing caught an exception.
    #[error(transparent)]
    Exception(Exception),
    /// Nothing caught an `OutOfMemoryException`, which is what passing [`max_heap`](crate::Options::max_heap) throws.
    #[error(transparent)]
    OutOfMemory(Exception),
    /// Nothing caught the failure of a bound function. Use `downcast_ref` to get the function's own error.
    #[error(transparent)]
    Host(Arc<dyn std::error::Error + Send + Sync>),

    /// The call ran past its [`timeout`](crate::Options::timeout).
    #[error("the call ran past its time limit")]
    Timeout,
    /// An [`InterruptHandle`](crate::InterruptHandle) stopped the call.
    #[error("the call was interrupted")]
    Interrupted,
    /// Calls nested too deeply. The text has the innermost frames.
    #[error("{0}")]
    StackOverflow(String),
    /// One of the runtime's fixed limits was passed, such as that on the nesting of generic types.
    #[error("{0}")]
    Limit(String),
    /// The code called `Environment.Exit`, with [permission](crate::Options::allow_exit). The process goes on.
    #[error("the program exited with code {0}")]
    Exit(i32),
    /// The code called `Environment.FailFast`, an exception escaped a queued job, or the console failed.
    #[error("{0}")]
    Fatal(String),
    /// Nothing reads the program's output any more.
    #[error("the program's output was closed")]
    OutputClosed,
}
