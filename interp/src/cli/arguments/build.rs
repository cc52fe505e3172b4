//! The arguments of `interp build`.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
pub struct Build {
    /// A .dll or .bc file
    pub input: PathBuf,
    /// Where to write [default: the input, ending in .bc]
    #[arg(short, long)]
    pub output: Option<PathBuf>,
    /// Looks for referenced assemblies here, after the program's own folder
    #[arg(long, value_name = "DIR")]
    pub lib: Vec<PathBuf>,
    /// Says what each step did
    #[arg(short, long)]
    pub verbose: bool,
    /// Builds against another build of the base library
    #[arg(long, value_name = "FILE", env = "INTERP_CORELIB", hide = true)]
    pub corelib: Option<PathBuf>,
}
