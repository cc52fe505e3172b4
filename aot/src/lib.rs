//! Internal to `interp`: what `interp build` does.
//!
//! A program is the main assembly's [`ModuleData`], with the others linked in. Each step rewrites it, and caches are
//! added last, as sections. The result must depend on the input alone: never on a path, an address, a time or the
//! order of a hash table.

#![forbid(unsafe_code)]

mod host;
mod link;
mod report;

use std::path::{Path, PathBuf};

use interp_bytecode::ModuleData;

pub use self::host::{Host, Loaded};
pub use self::report::{BuildError, Report};

#[derive(Default)]
pub struct Options {
    /// Where to look for referenced assemblies, after the program's own folder.
    pub library_folders: Vec<PathBuf>,
}

/// Builds the program in a `.dll` or `.bc` file.
pub fn build(input: &Path, options: &Options, host: &dyn Host, report: &mut Report) -> Result<ModuleData, BuildError> {
    link::link(input, &options.library_folders, host, report)
}
