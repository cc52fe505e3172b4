//! The arguments of `interp check`.

use std::path::PathBuf;

use clap::Args;
use interp_runtime::verify::UnsafeCode;

#[derive(Args)]
pub struct Check {
    /// A .dll or .bc file, or what the .NET SDK builds: a .cs file, a project or its folder
    pub input: PathBuf,
    /// Looks for referenced assemblies here, after the file's own folder
    #[arg(long, value_name = "DIR")]
    pub lib: Vec<PathBuf>,
    /// Rejects pointers, as `run --deny-io` does
    #[arg(long)]
    pub deny_io: bool,
    /// Accepts all that `run --allow-unsafe` does
    #[arg(long)]
    pub allow_unsafe: bool,
    /// Checks against another build of the base library
    #[arg(long, value_name = "FILE", env = "INTERP_CORELIB", hide = true)]
    pub corelib: Option<PathBuf>,
}

impl Check {
    pub fn unsafe_code(&self) -> UnsafeCode {
        super::unsafe_code(self.allow_unsafe, self.deny_io)
    }
}
