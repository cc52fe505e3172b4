//! Saved profiles and saved machine code, as a user of the command meets them.

mod code;
mod profiles;
mod punning;
#[path = "../support/mod.rs"]
pub mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use serde_json::Value;
use support::{Build, Outcome};
use tempfile::TempDir;

const PROFILED: &[&str] = &["--profile", "app.profile"];
const TRAINED: &[&str] = &["--profile", "app.profile", "--ready-to-run"];
const UNTRAINED: &[&str] = &["--ready-to-run"];

/// A program and its plug-ins, in a folder of their own.
struct Project {
    folder: TempDir,
    assembly: String,
}

/// The `event` and `method` of each line of a trace.
#[derive(Debug)]
struct Trace(Vec<(String, String)>);

impl Project {
    fn of(source: &str) -> Result<Self> {
        let (compiled, folder) =
            (support::compile(&support::in_repository(source), Build::default())?, TempDir::new()?);
        for file in support::find(&compiled.with_file_name(""), "*.dll")? {
            fs::copy(&file, folder.path().join(file.file_name().unwrap_or_default()))?;
        }
        Ok(Self { folder, assembly: format!("{}.dll", support::stem(&compiled)) })
    }

    fn tolls() -> Result<Self> {
        Self::of("tests/ready_to_run/tolls.cs")
    }

    /// Trains `tolls.cs`, and builds `app.bc` from it.
    fn built(flags: &[&str]) -> Result<Self> {
        let project = Self::tolls()?;
        project.train()?;
        project.build(flags).map(|_| project)
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    fn interp(&self, words: &[&str]) -> Result<Outcome> {
        support::run(Command::new(env!("CARGO_BIN_EXE_interp")).current_dir(&self.folder).args(words), Stdio::null())
    }

    fn succeed(&self, words: &[&str]) -> Result<Outcome> {
        let outcome = self.interp(words)?;
        ensure!(outcome.status.success(), "{words:?} failed ({}): {}", outcome.status, outcome.stderr);
        Ok(outcome)
    }

    fn train(&self) -> Result<Vec<u8>> {
        self.succeed(&["run", "--save-profile", "app.profile", &self.assembly])?;
        Ok(fs::read(self.path("app.profile"))?)
    }

    fn build(&self, flags: &[&str]) -> Result<Vec<u8>> {
        self.succeed(&[&["build", &self.assembly, "-o", "app.bc"], flags].concat())?;
        Ok(fs::read(self.path("app.bc"))?)
    }

    /// Runs `app.bc`, which must print what the assembly does.
    fn trace(&self, flags: &[&str], story: &str) -> Result<Trace> {
        let wanted = self.succeed(&["run", &self.assembly, story])?.stdout;
        let outcome = self
            .succeed(&[&["run", "--trace-jit=json", "--osr-threshold", "1000"], flags, &["app.bc", story]].concat())?;
        assert_eq!(String::from_utf8_lossy(&outcome.stdout), String::from_utf8_lossy(&wanted));
        let line = |line| {
            let event: Value = serde_json::from_str(line)?;
            Ok(["event", "method"].map(|field| event[field].as_str().unwrap_or_default().to_owned()).into())
        };
        outcome.stderr.lines().map(line).collect::<Result<_>>().map(Trace)
    }

    fn native_trace(&self, story: &str) -> Result<Trace> {
        self.trace(&["--allow-native"], story)
    }
}

impl Trace {
    /// What happened to a method's code, without the compiler's decisions.
    fn of(&self, method: &str) -> Vec<&str> {
        let events = self.0.iter().filter(|(_, subject)| subject == method).map(|(event, _)| event.as_str());
        events.filter(|it| ["precompiled", "compile", "osr", "deopt", "invalidate", "refuse"].contains(it)).collect()
    }

    fn has(&self, event: &str) -> bool {
        self.0.iter().any(|(other, _)| other == event)
    }
}
