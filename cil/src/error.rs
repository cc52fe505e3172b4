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

pub(crate) type Result<T> = std::result::Result<T, CilError>;

pub(crate) const fn malformed(what: &'static str) -> CilError {
    CilError::Malformed { what }
}

pub(crate) enum BodyError {
    /// Fails only this method, when it is called.
    Unsupported(&'static str),
    Fatal(CilError),
}

pub(crate) type BodyResult<T> = std::result::Result<T, BodyError>;

impl From<CilError> for BodyError {
    fn from(error: CilError) -> Self {
        Self::Fatal(error)
    }
}
