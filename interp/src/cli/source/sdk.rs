//! Finds the .NET SDK, and the folder that keeps what was made with it.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use interp_runtime::world::install;

use crate::files::in_file;

const COMPILER: &str = "Roslyn/bincore/csc.dll";

pub struct Sdk {
    root: PathBuf,
    pub compiler: PathBuf,
    /// Holds the reference assemblies and the source generators.
    pub targeting_pack: PathBuf,
}

impl Sdk {
    /// That of the first installation that has one. The error names `input` as what needs it.
    pub fn installed(input: &Path) -> Result<Self, String> {
        let absent = || in_file(input, "building this needs the .NET 10 SDK: install it, or set DOTNET_ROOT");
        install::roots().find_map(|root| Self::at(root.canonicalize().ok()?)).ok_or_else(absent)
    }

    fn at(root: PathBuf) -> Option<Self> {
        let compiler = install::newest_holding(&root.join("sdk"), COMPILER)?.join(COMPILER);
        let targeting_pack = install::newest_holding(&root.join("packs/Microsoft.NETCore.App.Ref"), "ref/net10.0")?;
        Some(Self { root, compiler, targeting_pack })
    }

    /// `dotnet`, kept away from standard input and output, which are the program's.
    pub fn command(&self) -> Command {
        let mut command = Command::new(self.root.join("dotnet"));
        command.stdin(Stdio::null()).stdout(io::stderr());
        command
    }
}

/// Runs a command to its end.
pub fn succeeds(command: &mut Command) -> Result<bool, String> {
    let status = command.status().map_err(|error| in_file(Path::new(command.get_program()), error))?;
    Ok(status.success())
}

/// The files under `root` that match a pattern.
pub fn find(root: &Path, pattern: &str) -> Vec<PathBuf> {
    let pattern = format!("{}/{pattern}", glob::Pattern::escape(&root.to_string_lossy()));
    glob::glob(&pattern).into_iter().flatten().flatten().collect()
}

/// It may not exist yet.
pub fn cache_folder() -> Result<PathBuf, String> {
    Ok(dirs::cache_dir().ok_or("there is no cache folder: set $XDG_CACHE_HOME")?.join("interp"))
}
