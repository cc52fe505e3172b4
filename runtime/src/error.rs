//! The ways in which loading or running can fail.

use std::ops::Deref;
use std::path::PathBuf;
use std::{fmt, io};

use interp_bytecode::FormatError;
use interp_cil::CilError;
use interp_gc::{Object, OutOfMemory};

/// An exception that the runtime raises. The numbers are those of the base library's `Hooks.CreateFault`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FaultKind {
    NullReference = 0,
    IndexOutOfRange = 1,
    InvalidCast = 2,
    DivideByZero = 3,
    Overflow = 4,
    ArrayTypeMismatch = 5,
    OutOfMemory = 6,
    MissingMethod = 7,
    MissingField = 8,
    TypeLoad = 9,
    InvalidProgram = 10,
    NotSupported = 11,
    FileNotFound = 12,
    BadImageFormat = 13,
    Argument = 14,
    Verification = 15,
    EntryPointNotFound = 16,
    AmbiguousImplementation = 17,
    ArgumentOutOfRange = 18,
    InvalidOperation = 19,
    PlatformNotSupported = 20,
    // These end the program rather than becoming exceptions.
    StackOverflow = 254,
    /// A stated limit was passed.
    Limit = 255,
}

impl FaultKind {
    pub fn with(self, message: impl Into<Box<str>>) -> Fault {
        Fault::new(FaultData { kind: self, message: Some(message.into()), lack: None })
    }

    /// The fault for an assembly, a type, a member or a feature that is not there.
    pub fn lacking(self, what: impl Into<Box<str>>) -> Fault {
        let what = what.into();
        Fault::new(FaultData { kind: self, message: Some(what.clone()), lack: Some(what) })
    }
}

/// An exception that has no object yet. Nearly every step of loading may give one, so it is one word, and results come
/// back in registers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message.as_deref().map_or_else(|| format!("{:?}", self.kind), str::to_owned))]
pub struct Fault(Box<FaultData>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaultData {
    pub kind: FaultKind,
    /// None stands for the exception class's own message.
    pub message: Option<Box<str>>,
    /// If something is missing: the part of the message that says what, and not where it was needed.
    pub lack: Option<Box<str>>,
}

impl Deref for Fault {
    type Target = FaultData;

    fn deref(&self) -> &FaultData {
        &self.0
    }
}

impl Fault {
    #[cold]
    fn new(data: FaultData) -> Self {
        Self(Box::new(data))
    }

    pub fn is_lack(&self) -> bool {
        self.lack.is_some()
    }

    /// Has the message name the method in which it arose.
    pub fn within(mut self, method: impl fmt::Display) -> Self {
        if let Some(message) = &self.message
            && self.kind != FaultKind::Limit
        {
            self.0.message = Some(format!("In {method}: {message}").into());
        }
        self
    }

    /// The same fault, which no longer counts as something missing.
    pub fn without_lack(mut self) -> Self {
        self.0.lack = None;
        self
    }
}

impl From<FaultKind> for Fault {
    fn from(kind: FaultKind) -> Self {
        Self::new(FaultData { kind, message: None, lack: None })
    }
}

impl From<FormatError> for Fault {
    #[cold]
    fn from(error: FormatError) -> Self {
        FaultKind::BadImageFormat.with(error.to_string())
    }
}

impl From<OutOfMemory> for Fault {
    fn from(_: OutOfMemory) -> Self {
        FaultKind::OutOfMemory.into()
    }
}

/// An end to the program that C# cannot catch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    Exit(i32),
    /// Nothing reads the program's output any more.
    OutputClosed,
    Interrupted,
    // These hold what to tell the user.
    StackOverflow(String),
    Limit(String),
    /// `Environment.FailFast`, or a failure that leaves no way to go on.
    Fatal(String),
}

impl Halt {
    /// For an exception that has no caller to go to.
    pub(crate) fn unhandled(report: impl fmt::Display) -> Self {
        Self::Fatal(format!("Unhandled exception. {report}"))
    }
}

/// From a fault that cannot be thrown.
impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        match fault.kind {
            FaultKind::StackOverflow => Self::StackOverflow(fault.to_string()),
            FaultKind::Limit => Self::Limit(fault.to_string()),
            FaultKind::OutOfMemory => Self::Limit("Heap limit: there is no room left to go on.".to_owned()),
            _ => Self::Fatal(fault.to_string()),
        }
    }
}

/// From a failure of the console.
impl From<io::Error> for Halt {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Fatal(format!("The console failed: {error}")),
        }
    }
}

/// Why a call did not return.
#[derive(Debug)]
pub enum Abrupt {
    Fault(Fault),
    /// Keep this on the native stack, where the collector sees it.
    Thrown(Object),
    Halt(Halt),
}

impl<T: Into<Fault>> From<T> for Abrupt {
    fn from(fault: T) -> Self {
        let fault: Fault = fault.into();
        match fault.kind {
            FaultKind::Limit | FaultKind::StackOverflow => Self::Halt(fault.into()),
            _ => Self::Fault(fault),
        }
    }
}

/// Why an assembly could not be loaded. Bad input gives one of these, never a panic.
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("{}: {source}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("{}: {source}", path.display())]
    InFile { path: PathBuf, source: Box<LoadError> },
    #[error("{}: {cause}", path.display())]
    Settings { path: PathBuf, cause: String },
    #[error("this is a native launcher: give {} in its place", assembly.display())]
    Launcher { assembly: PathBuf },
    #[error(transparent)]
    Bytecode(#[from] FormatError),
    #[error(transparent)]
    Assembly(#[from] CilError),
}

impl From<LoadError> for Fault {
    fn from(error: LoadError) -> Self {
        let kind =
            if matches!(error, LoadError::Read { .. }) { FaultKind::FileNotFound } else { FaultKind::BadImageFormat };
        kind.with(error.to_string())
    }
}
