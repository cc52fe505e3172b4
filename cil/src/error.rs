//! Why an assembly, or one method of it, could not be translated.

/// Why an assembly could not be translated. Bad input gives one of these, never a panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CilError {
    #[error("the file is empty")]
    Empty,
    #[error("not a .NET assembly: the file has no PE header")]
    NotAnAssembly,
    #[error("not a .NET assembly: the file is a native {format} executable or library")]
    Native { format: &'static str },
    #[error("the file is a reference assembly, which has no code to run")]
    ReferenceAssembly,
    #[error("the assembly is damaged: malformed {what}")]
    Malformed { what: &'static str },
    #[error("the assembly is past a limit: {what}")]
    Limit { what: &'static str },
}

/// It is one word, so that a result comes back in registers, and takes little room where it is remembered.
pub(crate) type Error = &'static CilError;

pub(crate) type Result<T> = std::result::Result<T, Error>;

macro_rules! malformed {
    ($what:literal) => {
        &$crate::error::CilError::Malformed { what: $what }
    };
}

pub(crate) use malformed;

impl From<Error> for CilError {
    fn from(error: Error) -> Self {
        *error
    }
}

pub(crate) enum BodyError {
    /// Fails only this method, when it is called.
    Unsupported(&'static str),
    Fatal(Error),
}

pub(crate) type BodyResult<T> = std::result::Result<T, BodyError>;

impl From<Error> for BodyError {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}
