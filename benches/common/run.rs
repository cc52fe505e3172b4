//! Times one process, and reads the figures that it wrote to standard error.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::Engine;

/// A process that succeeded.
pub struct Run {
    pub wall: Duration,
    pub stdout: String,
    stderr: String,
}

/// Compiles a program, which is not timed, and runs it.
pub fn launch(engine: &Engine, source: &Path, arguments: &[&str]) -> Result<Run> {
    time(engine.command_for(source)?.args(arguments))
        .with_context(|| format!("{} on {}", source.display(), engine.name))
}

pub fn time(command: &mut Command) -> Result<Run> {
    let start = Instant::now();
    let output = command.output().with_context(|| format!("cannot run {}", command.get_program().display()))?;
    let wall = start.elapsed();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    let errors: Vec<_> = stderr.lines().filter(|line| !line.starts_with("round ") && !line.starts_with('{')).collect();
    ensure!(output.status.success(), "it failed ({}): {}", output.status, errors.join("\n"));
    Ok(Run { wall, stdout, stderr })
}

impl Run {
    /// The times of the last `count` rounds.
    pub fn last_rounds(&self, count: usize) -> Result<Vec<Duration>> {
        let rounds = self.numbers_after("round ")?;
        let first = rounds.len().checked_sub(count).context("the workload reported too few rounds")?;
        Ok(rounds[first..].iter().copied().map(Duration::from_micros).collect())
    }

    /// The largest resident set of a run on a [weighed](Engine::weighed) engine.
    pub fn resident_kilobytes(&self) -> Result<u64> {
        self.numbers_after("resident ")?.pop().context("`time` reported no resident set")
    }

    /// The time of all threads together, in a run on a [clocked](Engine::clocked) engine.
    pub fn cpu_time(&self) -> Result<Duration> {
        let line = self.stderr.lines().rev().find_map(|line| line.strip_prefix("cpu ")).context("no CPU time")?;
        let seconds = line.split(' ').map(str::parse::<f64>).sum::<Result<f64, _>>()?;
        Ok(Duration::from_secs_f64(seconds))
    }

    /// The `tracing` events that were written as JSON.
    pub fn events(&self) -> Result<Vec<Value>> {
        let lines = self.stderr.lines().filter(|line| line.starts_with('{'));
        lines.map(|line| serde_json::from_str(line).with_context(|| format!("not an event: {line}"))).collect()
    }

    /// The time and method of each compile, in a run with `--trace-jit=json`.
    pub fn compiles(&self) -> Result<Vec<(Duration, String)>> {
        let compile = |event: &Value| {
            Some((Duration::from_micros(event["microseconds"].as_u64()?), event["method"].as_str()?.to_owned()))
        };
        let events = self.events()?;
        let compiles = events.iter().filter(|event| event["event"] == "compile" || event["event"] == "osr");
        compiles.map(|event| compile(event).with_context(|| format!("no time or method in {event}"))).collect()
    }

    fn numbers_after(&self, prefix: &str) -> Result<Vec<u64>> {
        let numbers = self.stderr.lines().filter_map(|line| line.strip_prefix(prefix));
        numbers.map(|text| text.parse().with_context(|| format!("not a number: {prefix}{text}"))).collect()
    }
}
