//! Compares the compiler with the interpreter on random programs, and shrinks one on which they differ.
//!
//! `PROGRAMS=100000 FIRST_SEED=0 cargo test --release --test generated` makes a long run, and `THREADED_PROGRAMS` is the
//! same for programs with threads.

mod generator;
#[path = "../support/mod.rs"]
pub mod support;
mod tree;
mod worker;

use std::env;
use std::io::{Seek, Write};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result, bail};
use libtest_mimic::{Arguments, Trial};

use crate::generator::Kind;
use crate::tree::Program;
use crate::worker::{INTERPRETER, Mode};

/// Holds the job of a process that is a worker.
const JOB_VARIABLE: &str = "GENERATED_JOB";
const QUICK_RUN: u64 = 200;
const QUICK_THREADED_RUN: u64 = 16;
/// Programs for each worker.
const BATCH: u64 = 500;
/// Those with threads take ten times as long, and a worker has a time limit.
const THREADED_BATCH: u64 = 25;

fn main() -> ExitCode {
    if let Ok(job) = env::var(JOB_VARIABLE) {
        let outcome = worker::work(&job).inspect_err(|error| eprintln!("{error:#}"));
        return if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    }
    let trial = |name, kind| Trial::test(name, move || check_seeds(kind).map_err(|error| format!("{error:#}").into()));
    let trials = vec![
        trial("every_mode_agrees_with_the_interpreter", Kind::Plain),
        trial("threaded_programs_agree_in_any_order", Kind::Threaded),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn setting(name: &str, default: u64) -> Result<u64> {
    env::var(name).map_or(Ok(default), |text| text.parse().with_context(|| format!("{name} must be a number")))
}

fn check_seeds(kind: Kind) -> Result<()> {
    let first = setting("FIRST_SEED", 0)?;
    let (count, batch) = match kind {
        Kind::Plain => (setting("PROGRAMS", QUICK_RUN)?, BATCH),
        Kind::Threaded => (setting("THREADED_PROGRAMS", QUICK_THREADED_RUN)?, THREADED_BATCH),
    };
    let end = first.saturating_add(count);
    for start in (first..end).step_by(batch as usize) {
        let stop = end.min(start.saturating_add(batch));
        if let Some(failure) = run_worker(&worker::job_for(kind, start..stop), Stdio::null())? {
            eprintln!("seed {} fails in mode {}: {}", failure.seed, failure.mode, failure.cause);
            bail!(failure.report(kind));
        }
        eprintln!("{} programs agree, from seed {first}", stop - first);
    }
    Ok(())
}

struct Failure {
    seed: u64,
    mode: String,
    cause: String,
}

fn run_worker(job: &str, input: impl Into<Stdio>) -> Result<Option<Failure>> {
    let outcome = support::run(Command::new(env::current_exe()?).env(JOB_VARIABLE, job), input)?;
    if outcome.status.success() {
        return Ok(None);
    }
    let cause = format!("{} ({})", outcome.stderr.trim(), outcome.status);
    let progress = String::from_utf8(outcome.stdout)?;
    let last_run = progress.lines().last().and_then(|line| line.split_once(' '));
    let (seed, mode) = last_run.with_context(|| format!("the worker did not start: {cause}"))?;
    Ok(Some(Failure { seed: seed.parse()?, mode: mode.to_owned(), cause }))
}

impl Failure {
    /// Whether `program` runs in the interpreter, and fails in the same mode.
    fn recurs_in(&self, program: &Program) -> Result<bool> {
        let (text, mut input) = (program.to_string(), tempfile::tempfile()?);
        if interp_bytecode::assemble(&text).is_err() {
            return Ok(false);
        }
        input.write_all(text.as_bytes())?;
        input.rewind()?;
        let failure = run_worker(&format!("input {} {}", self.seed, self.mode), input)?;
        Ok(failure.is_some_and(|failure| failure.mode == self.mode))
    }

    fn report(&self, kind: Kind) -> String {
        let mut program = generator::generate(kind, self.seed);
        // If the interpreter fails, then any invalid program would pass for a smaller case.
        if self.mode != INTERPRETER {
            program = program.shrink(|smaller| self.recurs_in(smaller).unwrap_or(false));
        }
        let flags = Mode { name: &self.mode, seed: self.seed }.flags();
        format!("{}\n// Seed {}, mode {}: {flags}\n{program}", self.cause, self.seed, self.mode)
    }
}
