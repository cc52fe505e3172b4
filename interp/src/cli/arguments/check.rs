//! The arguments of `interp check`.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
pub struct Check {
    /// A .dll or .bc file
    pub input: PathBuf,
    /// Looks for referenced assemblies here, after the file's own folder
    #[arg(long, value_name = "DIR")]
    pub lib: Vec<PathBuf>,
    /// Lets the code use pointers
    #[arg(long)]
    pub allow_unsafe: bool,
    /// Checks against another build of the base library
    #[arg(long, value_name = "FILE", env = "INTERP_CORELIB", hide = true)]
    pub corelib: Option<PathBuf>,
}
