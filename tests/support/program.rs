//! Runs a C# file with `interp`, for tests that look at what the runtime says about it.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use super::{Build, Outcome, compile, run};

/// Runs it beside its plug-ins, with `NAME.in` as its input if there is one. It must succeed.
pub fn run_source(source: &Path, flags: &[&str]) -> Result<Outcome> {
    let (program, input) = (compile(source, Build::default())?, source.with_extension("in"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
    command.current_dir(program.with_file_name("")).arg("run").args(flags).arg(&program);
    let outcome = run(&mut command, if input.exists() { File::open(input)?.into() } else { Stdio::null() })?;
    ensure!(outcome.status.success(), "{} failed ({}): {}", source.display(), outcome.status, outcome.stderr);
    Ok(outcome)
}

/// It must also print `NAME.out`.
pub fn run_as_recorded(source: &Path, flags: &[&str]) -> Result<Outcome> {
    let (outcome, wanted) = (run_source(source, flags)?, fs::read_to_string(source.with_extension("out"))?);
    let got = String::from_utf8_lossy(&outcome.stdout);
    ensure!(got == wanted, "{} printed\n{got}but .NET prints\n{wanted}", source.display());
    Ok(outcome)
}
