//! The arguments of `interp run`.

use std::path::PathBuf;

use clap::Args;
use interp::Options;

use super::{Investigating, Tuning};

#[derive(Args)]
pub struct Run {
    /// A .dll or .bc file, or a .cs file to compile with the .NET SDK
    pub program: PathBuf,
    /// The program's own arguments: every word that is not an option below, and all that follows `--`
    pub args: Vec<String>,
    /// Looks for referenced assemblies here, after the program's own folder
    #[arg(long, value_name = "DIR")]
    pub lib: Vec<PathBuf>,
    /// Lets the program use pointers
    #[arg(long)]
    pub allow_unsafe: bool,
    #[command(flatten)]
    pub investigating: Investigating,
    #[command(flatten)]
    pub tuning: Tuning,
}

impl Run {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.allow_unsafe = self.allow_unsafe;
        options.library_folders.clone_from(&self.lib);
        self.investigating.apply(&mut options);
        self.tuning.apply(&mut options);
        options
    }
}
