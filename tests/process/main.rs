//! `interp` as a process among others: pipes, signals, limits, and the files that `dotnet build` leaves.

#[path = "../support/mod.rs"]
pub mod support;

mod cultures;
mod destinations;
mod events;
mod languages;
mod libraries;
mod limits;
mod projects;
mod settings;
mod stand_in;
mod streams;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::support::{Build, Outcome, SHARED_COMPILER, in_repository};

struct Folder(TempDir);

impl Folder {
    fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    /// Holds `app.cs` of this folder as `app.dll`, with its PDB.
    fn with_app() -> Result<Self> {
        Self::with_program("tests/process/app.cs")
    }

    /// The same for any source file.
    fn with_program(source: &str) -> Result<Self> {
        let (folder, app) = (Self::new()?, support::compile(&in_repository(source), Build::default())?);
        for extension in ["dll", "pdb"] {
            fs::copy(app.with_extension(extension), folder.path("app").with_extension(extension))?;
        }
        Ok(folder)
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        Ok(fs::write(self.path(name), content)?)
    }

    fn read(&self, name: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&fs::read(self.path(name))?).into_owned())
    }

    /// Compiles C# to `output`, whose folder it makes. The flags are separated by spaces.
    fn compile(&self, output: &str, source: &str, flags: &str) -> Result<()> {
        fs::create_dir_all(self.path(output).with_file_name(""))?;
        self.write("source.cs", source)?;
        let root = support::dotnet_root()?;
        let mut command = support::dotnet()?;
        command
            .current_dir(&self.0)
            .arg(support::find(root, "sdk/10.*/Roslyn/bincore/csc.dll")?.pop().context("no csc")?);
        command.args(SHARED_COMPILER).args(["-nologo", "-noconfig", "-nostdlib"]).args(flags.split_whitespace());
        command.args(support::reference_assemblies(root)?.iter().map(|file| format!("-r:\"{}\"", file.display())));
        support::succeed(command.arg(format!("-out:{output}")).arg("source.cs")).map(drop)
    }

    /// The first word is `interp`, or an executable in this folder.
    fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let mut command = Command::new(match words.next() {
            Some("interp") | None => env!("CARGO_BIN_EXE_interp").into(),
            Some(other) => self.path(other),
        });
        command.current_dir(&self.0).env("XDG_CACHE_HOME", self.path("cache")).args(words);
        command
    }

    fn run(&self, line: &str) -> Result<Outcome> {
        support::run(&mut self.command(line), Stdio::null())
    }

    /// The output of a command that must succeed and complain of nothing.
    fn output(&self, line: &str) -> Result<String> {
        output_of(&mut self.command(line))
    }

    fn assert_refused(&self, line: &str, cause: &str) -> Result<()> {
        let outcome = self.run(line)?;
        let is_refused = outcome.shell_code() == 2 && outcome.stdout.is_empty() && outcome.stderr.lines().count() == 1;
        ensure!(is_refused && outcome.stderr.contains(cause), "{line}: {}: {}", outcome.status, outcome.stderr);
        Ok(())
    }
}

fn output_of(command: &mut Command) -> Result<String> {
    let outcome = support::run(command, Stdio::null())?;
    ensure!(
        outcome.status.success() && outcome.stderr.is_empty(),
        "{command:?}: {}: {}",
        outcome.status,
        outcome.stderr
    );
    Ok(String::from_utf8(outcome.stdout)?)
}
