//! `interp app.dll WORDS`, which stands in for `dotnet`: it has no options, and every word goes to the program.

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::arguments::Run;

/// The first word, if that is a file's name. No command's has a dot or a slash.
pub fn program() -> Option<PathBuf> {
    let word = env::args_os().nth(1)?;
    let bytes = word.as_encoded_bytes();
    (!bytes.starts_with(b"-") && bytes.iter().any(|byte| b"./".contains(byte))).then(|| word.into())
}

pub fn run(program: PathBuf) -> ExitCode {
    // As on .NET, a link's libraries and settings are those beside its target.
    let program = if program.is_symlink() { program.canonicalize().unwrap_or(program) } else { program };
    let mut run = Run::of(program);
    run.args = env::args_os().skip(2).collect();
    crate::run::run(run)
}
