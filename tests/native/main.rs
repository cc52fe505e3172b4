//! Native code: against a C compiler, under .NET's own assemblies, and where it is not allowed.

#[path = "../support/mod.rs"]
pub mod support;

mod command;
mod direct;
mod host;
mod signatures;
mod terminal;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use support::{Build, dotnet_root, in_repository, succeed};
use tempfile::TempDir;

/// A program in a folder of its own. Its C library, if it has one, is where a package would put it.
struct Program {
    folder: TempDir,
    assembly: PathBuf,
}

impl Program {
    fn named(name: &str) -> Result<Self> {
        Self::of(&source(name, "cs"))
    }

    fn of(source: &Path) -> Result<Self> {
        let compiled = support::compile(source, Build { allow_unsafe: true, ..Build::default() })?;
        let (folder, in_c) = (TempDir::new()?, source.with_extension("c"));
        let assembly = folder.path().join(compiled.file_name().unwrap_or_default());
        fs::copy(compiled, &assembly)?;
        if in_c.exists() {
            let libraries = folder.path().join("runtimes/linux-x64/native");
            fs::create_dir_all(&libraries)?;
            let mut compiler = Command::new("cc");
            succeed(
                compiler.args(["-shared", "-fPIC", "-pthread", "-o"]).arg(libraries.join("libpartner.so")).arg(in_c),
            )?;
        }
        Ok(Self { folder, assembly })
    }

    fn command(&self, words: &str) -> Result<Command> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
        command.current_dir(&self.folder).env("DOTNET_ROOT", dotnet_root()?);
        command.args(words.split_whitespace()).arg(&self.assembly);
        Ok(command)
    }
}

fn source(name: &str, extension: &str) -> PathBuf {
    in_repository("tests/native").join(name).with_extension(extension)
}

fn output_of(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(succeed(command)?)?)
}
