//! Finds the .NET SDK, and the folder that keeps what was made with it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs, io};

use crate::files::in_file;

pub struct Sdk {
    root: PathBuf,
    pub compiler: PathBuf,
    /// Holds the reference assemblies and the source generators.
    pub targeting_pack: PathBuf,
}

impl Sdk {
    /// The one in `$DOTNET_ROOT` or on the `PATH`. The error names `input` as what needs it.
    pub fn installed(input: &Path) -> Result<Self, String> {
        let stated = env::var_os("DOTNET_ROOT").and_then(|root| Self::at(fs::canonicalize(root).ok()?));
        let on_path = || Self::at(which::which("dotnet").ok()?.canonicalize().ok()?.parent()?.to_owned());
        let absent = || in_file(input, "building this needs the .NET 10 SDK, in $DOTNET_ROOT or on the PATH");
        stated.or_else(on_path).ok_or_else(absent)
    }

    fn at(root: PathBuf) -> Option<Self> {
        let compiler = find(&root, "sdk/10.*/Roslyn/bincore/csc.dll").pop()?;
        let references = find(&root, "packs/Microsoft.NETCore.App.Ref/10.*/ref/net10.0").pop()?;
        Some(Self { root, compiler, targeting_pack: references.ancestors().nth(2)?.to_owned() })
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

/// The files under `root` that match a pattern. Shorter paths come first, so that 10.0.9 is before 10.0.12.
pub fn find(root: &Path, pattern: &str) -> Vec<PathBuf> {
    let pattern = format!("{}/{pattern}", glob::Pattern::escape(&root.to_string_lossy()));
    let mut found: Vec<PathBuf> = glob::glob(&pattern).into_iter().flatten().flatten().collect();
    found.sort_by_key(|path| path.as_os_str().len());
    found
}

/// It may not exist yet.
pub fn cache_folder() -> Result<PathBuf, String> {
    Ok(dirs::cache_dir().ok_or("there is no cache folder: set $XDG_CACHE_HOME")?.join("interp"))
}
