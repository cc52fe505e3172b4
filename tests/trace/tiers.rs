//! When methods are compiled, how hard, and on which thread.

use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::Result;
use interp::{Options, Vm};
use serde_json::{Value, json};

use crate::support::{self, Build, in_repository};
use crate::{REPEATABLY, Trace};

const TEMPERATURES: &str = "tests/trace/temperatures.cs";

fn trace_with(source: &str, flag: &str) -> Result<Trace> {
    Trace::parse(&support::run_as_recorded(&in_repository(source), &["--trace-jit=json", flag])?.stderr)
}

/// What happened to which method, without the times.
fn story(trace: &Trace) -> Vec<[&Value; 3]> {
    trace.0.iter().map(|event| [&event["event"], &event["method"], &event["effort"]]).collect()
}

/// With one processor every compile is done in place, so the cost model's choices are the same in every run.
#[test]
fn hot_method_is_compiled_quickly_and_then_in_full_and_a_cold_one_never() -> Result<()> {
    let program = support::compile(&in_repository(TEMPERATURES), Build::default())?;
    let status = std::fs::read_to_string("/proc/self/status")?;
    let allowed = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap_or("0").trim();
    let mut command = Command::new("taskset");
    command.args(["--cpu-list", allowed.split([',', '-']).next().unwrap_or("0"), env!("CARGO_BIN_EXE_interp")]);
    let trace =
        Trace::parse(&support::run(command.args(["run", "--trace-jit=json"]).arg(program), Stdio::null())?.stderr)?;
    trace.shows("Program.Hot", &[json!({"effort": "quick", "version": 1}), json!({"effort": "full", "version": 2})]);
    assert!(trace.matching(json!({"event": "deopt", "method": "Program.Hot"})).is_empty());
    assert!(trace.matching(json!({"method": "Program.Cold"})).is_empty());
    trace_with(TEMPERATURES, REPEATABLY)?.shows("Program.Cold", &[json!({"event": "compile", "effort": "full"})]);
    Ok(())
}

#[test]
fn method_stops_folding_statics_once_three_have_changed() -> Result<()> {
    let trace = trace_with(TEMPERATURES, REPEATABLY)?;
    assert_eq!(trace.matching(json!({"event": "invalidate", "method": "Program.Total"})).len(), 3);
    assert_eq!(trace.matching(json!({"event": "compile", "method": "Program.Total"})).len(), 4);
    Ok(())
}

#[test]
fn stress_seed_decides_when_background_code_is_installed() -> Result<()> {
    let [first, again, other] = [1, 1, 2].map(|seed| trace_with(crate::PLUGIN, &format!("--stress-background={seed}")));
    let (first, again, other) = (first?, again?, other?);
    assert_eq!(story(&first), story(&again));
    assert_ne!(story(&first), story(&other));
    Ok(())
}

/// Each class comes so soon after the one before that some compile is under way. The program's result shows that its code
/// never ran.
#[test]
fn code_whose_assumption_breaks_in_the_making_is_never_installed() -> Result<()> {
    let mut dropped = 0;
    for seed in 1..=6 {
        let trace = trace_with("tests/trace/hasty_classes.cs", &format!("--stress-background={seed}"))?;
        let never_installed = |event: &&&Value| {
            let earlier = trace.0.iter().take_while(|other| !std::ptr::eq(*other, **event));
            earlier.filter(|other| other["method"] == event["method"]).count() == 0
        };
        dropped += trace.matching(json!({"event": "invalidate"})).iter().filter(never_installed).count();
    }
    assert!(dropped > 0);
    Ok(())
}

/// The events of one run in a `Vm`.
fn compiles_in_host(options: Options) -> Result<usize> {
    let log = tempfile::NamedTempFile::new()?;
    let subscriber = tracing_subscriber::fmt().json().with_writer(log.reopen()?).finish();
    let (vm, program) = (Vm::new(options)?, support::compile(&in_repository(TEMPERATURES), Build::default())?);
    vm.set_stdout(std::io::sink())?;
    tracing::subscriber::with_default(subscriber, || vm.run_program(program, &[]))?;
    Ok(std::fs::read_to_string(log.path())?.matches(r#""effort":"#).count())
}

#[test]
fn host_that_wants_no_thread_gets_the_same_compiles_in_every_run() -> Result<()> {
    let mut options = Options::default();
    options.compile_in_background = false;
    options.timeout = Some(Duration::from_secs(3600));
    let counts = [compiles_in_host(options.clone())?, compiles_in_host(options)?];
    assert!(counts[0] >= 2 && counts[0] == counts[1], "{counts:?}");
    Ok(())
}
