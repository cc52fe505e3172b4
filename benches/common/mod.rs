//! What the benchmark binaries share: the workloads, the engines that run them, and what a run reports.
//!
//! Declare it as `pub mod common;` beside `pub mod support;`, so that a binary is not warned of the parts that it does
//! not use.

mod engine;
mod run;

use std::path::PathBuf;

use anyhow::Result;

use crate::support::{find, in_repository, stem};

pub use engine::Engine;
pub use run::{Run, launch, time};

/// The `interp` command that Cargo built for this benchmark.
pub const BUILT_INTERP: &str = env!("CARGO_BIN_EXE_interp");

/// A program that takes a count of rounds, writes `round MICROSECONDS` to standard error after each, and then prints
/// the checksum that `NAME.out` holds.
pub struct Workload {
    pub name: String,
    pub source: PathBuf,
}

impl Workload {
    pub fn all() -> Result<Vec<Self>> {
        Self::in_folder("benches/workloads")
    }

    /// Those that measure threads, which count in no mean of the others.
    pub fn threaded() -> Result<Vec<Self>> {
        Self::in_folder("benches/threads")
    }

    /// Those that measure calls of C functions, which count in no mean either.
    pub fn native() -> Result<Vec<Self>> {
        Self::in_folder("benches/native")
    }

    /// Those that run real libraries.
    pub fn applications() -> Result<Vec<Self>> {
        Self::in_folder("benches/applications")
    }

    /// Ordinary work, each kind of which a runtime can easily get many times too slow.
    pub fn cliffs() -> Result<Vec<Self>> {
        Self::in_folder("benches/cliffs")
    }

    fn in_folder(folder: &str) -> Result<Vec<Self>> {
        let sources = find(&in_repository(folder), "*.cs")?;
        let is_plugin = |workload: &Self| workload.name.contains('.');
        Ok(sources.into_iter().map(Self::new).filter(|workload| !is_plugin(workload)).collect())
    }

    /// Prints one line, and has no rounds.
    pub fn hello() -> Self {
        Self::new(in_repository("tests/cases/first/hello.cs"))
    }

    fn new(source: PathBuf) -> Self {
        Self { name: stem(&source), source }
    }

    /// Compiles the workload for an engine, runs it, and checks the checksum.
    pub fn run(&self, engine: &Engine, rounds: usize) -> Result<Run> {
        let run = launch(engine, &self.source, &[&rounds.to_string()])?;
        let expected = std::fs::read_to_string(self.source.with_extension("out"))?;
        anyhow::ensure!(
            run.stdout == expected,
            "{} printed {:?} on {}, not {expected:?}",
            self.name,
            run.stdout,
            engine.name
        );
        Ok(run)
    }
}
