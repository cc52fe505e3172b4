//! The arguments of `interp check`.

use std::path::PathBuf;

use clap::Args;
use interp_runtime::verify::UnsafeCode;
use interp_runtime::world::FrameworkSource;

#[derive(Args)]
pub struct Check {
    /// A .dll or .bc file, or what the .NET SDK builds: a .cs file, a project or its folder
    pub input: PathBuf,
    /// Looks for referenced assemblies here, after the file's own folder
    #[arg(long, value_name = "DIR")]
    pub lib: Vec<PathBuf>,
    /// Takes .NET's own assemblies from here, in place of the installed .NET 10
    #[arg(long, value_name = "DIR")]
    pub framework: Option<PathBuf>,
    /// Rejects pointers and closes .NET's own assemblies, as `run --deny-io` does
    #[arg(long)]
    pub deny_io: bool,
    /// With --deny-io, accepts all that `run --allow-framework` does
    #[arg(long)]
    pub allow_framework: bool,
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

    pub fn framework_source(&self) -> FrameworkSource {
        if super::opens_whole_framework(self.allow_framework, self.allow_unsafe, self.deny_io) {
            super::framework_source(&self.framework)
        } else if self.allow_framework {
            FrameworkSource::Guarded(self.framework.clone())
        } else {
            FrameworkSource::Closed
        }
    }
}
