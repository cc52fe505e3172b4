//! Runs programs in every mode. This happens in a child process, since wrong machine code can crash or hang.
//!
//! The worker prints `SEED MODE` before each run, so its last line names what went wrong.

use std::io::Write;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use interp::{Options, Vm};
use tempfile::NamedTempFile;

use crate::generator::{Kind, generate};

pub const INTERPRETER: &str = "interp";
const COMPILED_MODES: [&str; 5] = ["tiered", "eager", "deopt", "gc", "background"];
/// A run takes about a millisecond.
const HANG_SECONDS: u32 = 30;

/// How a program is run. The thresholds vary with the seed, and are low enough for its short loops.
pub struct Mode<'a> {
    pub name: &'a str,
    pub seed: u64,
}

impl Mode<'_> {
    fn options(&self) -> Options {
        let (mut options, mut random) = (Options::default(), fastrand::Rng::with_seed(self.seed));
        (options.jit_threshold, options.osr_threshold) = match self.name {
            "eager" => (1, 1),
            "background" => (Options::BY_COST, Options::BY_COST),
            "deopt" => (random.u32(3..8), random.u32(6..12)),
            _ => (random.u32(3..9), random.u32(4..12)),
        };
        options.jit = self.name != INTERPRETER;
        options.stress_deopt = (self.name == "deopt").then_some(self.seed);
        options.stress_background = (self.name == "background").then_some(self.seed);
        options.stress_gc = self.name == "gc" || (self.name == "background" && random.bool());
        options
    }

    /// What makes `interp run` do the same.
    pub fn flags(&self) -> String {
        let Options { jit, jit_threshold, osr_threshold, stress_deopt, stress_gc, stress_background, .. } =
            self.options();
        let mut flags = vec![match stress_background {
            Some(seed) => format!("--stress-background={seed}"),
            None => format!("--jit-threshold {jit_threshold} --osr-threshold {osr_threshold}"),
        }];
        // A `Vm` polls for interrupts, and the command does so only under a time limit.
        flags.push(format!("--timeout {HANG_SECONDS}"));
        flags.extend((!jit).then(|| "--no-jit".to_owned()));
        flags.extend(stress_deopt.map(|seed| format!("--stress-deopt={seed}")));
        flags.extend(stress_gc.then(|| "--stress-gc".to_owned()));
        flags.join(" ")
    }

    fn checksum(&self, program: &Path) -> Result<i32> {
        println!("{} {}", self.seed, self.name);
        // SAFETY: this only sets a timer, whose signal ends the process.
        unsafe { libc::alarm(HANG_SECONDS) };
        Ok(Vm::new(self.options())?.run_program(program, &[])?)
    }
}

/// The job of running the programs of these seeds.
pub fn job_for(kind: Kind, seeds: Range<u64>) -> String {
    format!("{} {} {}", if kind == Kind::Threaded { "threaded" } else { "plain" }, seeds.start, seeds.end)
}

/// Does `plain FIRST END`, `threaded FIRST END`, or `input SEED MODE` for a program on standard input.
pub fn work(job: &str) -> Result<()> {
    match job.split(' ').collect::<Vec<_>>()[..] {
        ["plain", first, end] => compare_seeds(Kind::Plain, first.parse()?..end.parse()?),
        ["threaded", first, end] => compare_seeds(Kind::Threaded, first.parse()?..end.parse()?),
        ["input", seed, mode] => compare(&std::io::read_to_string(std::io::stdin())?, seed.parse()?, &[mode]),
        _ => anyhow::bail!("unknown job: {job}"),
    }
}

fn compare_seeds(kind: Kind, mut seeds: Range<u64>) -> Result<()> {
    seeds.try_for_each(|seed| compare(&generate(kind, seed).to_string(), seed, &COMPILED_MODES))
}

fn compare(text: &str, seed: u64, modes: &[&str]) -> Result<()> {
    println!("{seed} {INTERPRETER}");
    let mut file = NamedTempFile::with_suffix(".bc")?;
    file.write_all(&interp_bytecode::write(&interp_bytecode::assemble(text).context("cannot assemble")?))?;
    let expected = Mode { name: INTERPRETER, seed }.checksum(file.path())?;
    for &name in modes {
        let actual = Mode { name, seed }.checksum(file.path())?;
        ensure!(actual == expected, "the checksum is {actual}, but the interpreter's is {expected}");
    }
    Ok(())
}
