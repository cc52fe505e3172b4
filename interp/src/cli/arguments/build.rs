//! The arguments of `interp build`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use interp_runtime::world::FrameworkSource;

#[derive(Args)]
#[command(group = ArgGroup::new("native").args(["exe", "ready_to_run"]).multiple(true))]
pub struct Build {
    /// A .dll or .bc file, or what the .NET SDK builds: a .cs file, a project or its folder
    pub input: PathBuf,
    /// Where to write [default: the input or its project file, ending in .bc, or with no extension for --exe]
    #[arg(short, long)]
    pub output: Option<PathBuf>,
    /// Looks for referenced assemblies here, after the program's own folder
    #[arg(long, value_name = "DIR")]
    pub lib: Vec<PathBuf>,
    /// Links .NET's own assemblies from here, in place of the installed .NET 10
    #[arg(long, value_name = "DIR")]
    pub framework: Option<PathBuf>,
    /// Drops the classes and methods that the entry point cannot reach
    #[arg(long)]
    pub trim: bool,
    /// Keeps the assemblies, namespaces, classes and members that match, in which * matches anything
    #[arg(long, value_name = "PATTERN", requires = "trim")]
    pub keep: Vec<String>,
    /// Runs static constructors now, and stores their results
    #[arg(long)]
    pub preinit: bool,
    /// Writes one executable that holds the runtime and the program
    #[arg(long)]
    pub exe: bool,
    /// With --exe, has the executable run its program as `run --allow-unsafe` does. Pointers do not need this
    #[arg(long, requires = "native")]
    pub allow_unsafe: bool,
    /// Stores the profile that `run --save-profile` wrote, so that hot methods are compiled at their first call
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
    /// Stores machine code, for the profile's hot methods or else for all the program's. It needs `run --allow-native`
    #[arg(long)]
    pub ready_to_run: bool,
    /// Says what was linked and trimmed, and which static constructors were left for run time and why
    #[arg(short, long)]
    pub verbose: bool,
    /// Builds against another build of the base library
    #[arg(long, value_name = "FILE", env = "INTERP_CORELIB", hide = true)]
    pub corelib: Option<PathBuf>,
}

impl Build {
    pub fn framework_source(&self) -> FrameworkSource {
        super::framework_source(&self.framework)
    }
}
