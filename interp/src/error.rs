//! What a host hears when a program cannot start or does not end well.

/// Why a program gave no exit code.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system would not give the runtime its memory.
    #[error("cannot set up the runtime: {0}")]
    Setup(#[from] std::io::Error),
    /// A file could not be loaded, or has nothing to run.
    #[error("{0}")]
    Load(String),
    /// Nothing caught an exception. The text is its type, message and stack.
    #[error("Unhandled exception. {0}")]
    Unhandled(String),
    /// A stack overflowed, a limit was passed, or the program called `Environment.FailFast`.
    #[error("{0}")]
    Fatal(String),
    /// Nothing reads the program's output any more.
    #[error("the program's output was closed")]
    OutputClosed,
}
