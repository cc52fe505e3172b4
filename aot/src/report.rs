//! What a build tells its user.

use std::io;

use interp_bytecode::FormatError;
use interp_runtime::{Fault, LoadError};

#[derive(Default)]
pub struct Report {
    pub warnings: Vec<String>,
    /// For `--verbose`.
    pub notes: Vec<String>,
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
}
