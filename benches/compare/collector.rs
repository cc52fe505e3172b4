//! Takes the collector's pauses from its `tracing` events, which the `interp` command does not show.
//!
//! This binary hosts the runtime in a copy of itself, so that the workload's output can be captured and checked.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use interp::{Options, Vm};
use serde_json::Value;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::common::{Engine, Run};

const TARGET: &str = "interp::gc";

/// An engine that calls [`watch`].
pub fn engine() -> Result<Engine> {
    Ok(Engine::new("jit", std::env::current_exe()?).with("--watch-collector"))
}

/// Runs a program, and writes each collection to standard error as JSON.
pub fn watch(assembly: &Path, arguments: &[String]) -> Result<ExitCode> {
    let json = tracing_subscriber::fmt::layer().json().flatten_event(true).with_writer(std::io::stderr);
    tracing_subscriber::registry().with(json).with(Targets::new().with_target(TARGET, Level::DEBUG)).init();
    let mut options = Options::default();
    // As under `interp run`. Some workloads load plug-ins.
    (options.allow_files, options.polls) = (true, false);
    Ok(ExitCode::from(Vm::new(options)?.run_program(assembly, arguments)? as u8))
}

/// The length and kind of each collection and slice in a run on [`engine`].
pub fn pauses(run: &Run) -> Result<Vec<(Duration, String)>> {
    let kind = |event: &Value| {
        if event["phase"].is_null() { event["kind"].as_str().map(str::to_lowercase) } else { Some("slice".to_owned()) }
    };
    let pause = |event: &Value| Some((duration(event["pause"].as_str()?)?, kind(event)?));
    run.events()?.iter().map(|event| pause(event).with_context(|| format!("no pause or kind in {event}"))).collect()
}

/// Reads the `Debug` form of a duration.
fn duration(text: &str) -> Option<Duration> {
    [("ns", 1e-9), ("µs", 1e-6), ("ms", 1e-3), ("s", 1.0)].into_iter().find_map(|(unit, seconds)| {
        Duration::try_from_secs_f64(text.strip_suffix(unit)?.parse::<f64>().ok()? * seconds).ok()
    })
}
