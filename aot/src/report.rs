//! What a build tells its user.

use std::io;

use interp_bytecode::FormatError;
use interp_runtime::{Fault, LoadError};

#[derive(Default)]
pub struct Report {
    pub warnings: Vec<String>,
    /// For `--verbose`.
    pub notes: Vec<String>,
    pub native_libraries: Vec<crate::NativeLibrary>,
}

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error(transparent)]
    Load(#[from] LoadError),
    #[error(transparent)]
    Format(#[from] FormatError),
    #[error(transparent)]
    Program(#[from] Fault),
    #[error(transparent)]
    System(#[from] io::Error),
    #[error("this is a library, with no entry point, so --trim needs --keep to say what stays")]
    NothingToKeep,
    #[error("this is a library, with no entry point, so it cannot become an executable")]
    NothingToRun,
    #[error("interp's own executable cannot be copied: {0}")]
    Executable(&'static str),
}
