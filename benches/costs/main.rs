//! `cargo bench`: the throughput of each tier, and what the runtime's basic operations cost.
//!
//! The C# programs time themselves, each sample in a fresh process, so that no figure includes start-up or warm-up.

#[path = "../common/mod.rs"]
pub mod common;
#[path = "../../tests/support/mod.rs"]
pub mod support;

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use interp::{Options, Vm};

use common::{BUILT_INTERP, Engine, Run, Workload, launch};

/// Rounds that are run and not counted, so that the hot code is compiled and the heap has grown.
const JIT_WARM_UP_ROUNDS: usize = 4;
const CALL_SHAPES: [&str; 7] =
    ["direct", "sealed", "two-implementors", "guarded", "megamorphic-virtual", "megamorphic-interface", "delegate"];
/// The methods that `deoptimize.cs` makes leave their compiled code.
const DEOPTIMIZED_METHODS: usize = 64;

fn jit() -> Engine {
    Engine::jit(BUILT_INTERP.as_ref())
}

fn no_jit() -> Engine {
    Engine::no_jit(BUILT_INTERP.as_ref())
}

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}

/// `time` gives the total for a count of iterations.
fn add(group: &mut BenchmarkGroup<WallTime>, id: BenchmarkId, time: impl Fn(u64) -> Result<Duration>) {
    group.bench_function(id, |bencher| {
        bencher.iter_custom(|iterations| time(iterations).unwrap_or_else(|error| panic!("{error:#}")));
    });
}

/// For what can happen only once in a process.
fn repeat(time: impl Fn() -> Result<Duration>) -> impl Fn(u64) -> Result<Duration> {
    move |iterations| (0..iterations).map(|_| time()).sum()
}

fn run_program(engine: &Engine, name: &str, arguments: &[&str]) -> Result<Run> {
    launch(engine, &support::in_repository(&format!("benches/programs/{name}.cs")), arguments)
}

/// The programs in `benches/programs` print nanoseconds, and nothing else.
fn printed_time(run: &Run) -> Result<Duration> {
    Ok(Duration::from_nanos(run.stdout.trim().parse().with_context(|| format!("not a time: {}", run.stdout))?))
}

fn time_case(engine: &Engine, program: &str, case: &str, iterations: u64) -> Result<Duration> {
    printed_time(&run_program(engine, program, &[case, &iterations.to_string()])?)
}

fn workloads() -> Vec<Workload> {
    Workload::all().expect("the workloads can be listed")
}

/// One round of a workload.
fn throughput(criterion: &mut Criterion) {
    let mut group = group(criterion, "round");
    for workload in workloads() {
        for (engine, warm_up) in [(no_jit(), 0), (jit(), JIT_WARM_UP_ROUNDS)] {
            add(&mut group, BenchmarkId::new(engine.name, &workload.name), |rounds| {
                let rounds = usize::try_from(rounds)?;
                Ok(workload.run(&engine, warm_up + rounds)?.last_rounds(rounds)?.iter().sum())
            });
        }
    }
}

/// Making and dropping a runtime in a host, and a whole process that prints a line.
fn start_up(criterion: &mut Criterion) {
    let mut group = group(criterion, "start-up");
    group.bench_function("vm", |bencher| bencher.iter(|| Vm::new(Options::default()).expect("a runtime starts")));
    add(&mut group, BenchmarkId::from_parameter("hello"), repeat(|| Ok(Workload::hello().run(&jit(), 1)?.wall)));
}

/// One turn of a loop that picks a receiver and calls it.
fn calls(criterion: &mut Criterion) {
    let mut group = group(criterion, "call");
    for shape in CALL_SHAPES {
        for engine in [no_jit(), jit()] {
            add(&mut group, BenchmarkId::new(engine.name, shape), |count| time_case(&engine, "calls", shape, count));
        }
    }
}

/// All the compiles in a workload's first round.
fn compiling(criterion: &mut Criterion) {
    let mut group = group(criterion, "compile");
    let traced = jit().with("--trace-jit=json");
    for workload in workloads() {
        let time = || Ok(workload.run(&traced, 1)?.compiles()?.iter().map(|(time, _)| time).sum());
        add(&mut group, BenchmarkId::from_parameter(&workload.name), repeat(time));
    }
}

/// One call that reaches code the compiler left out, and finishes in the interpreter.
fn deoptimizing(criterion: &mut Criterion) {
    let time = repeat(|| Ok(printed_time(&run_program(&jit(), "deoptimize", &[])?)? / DEOPTIMIZED_METHODS as u32));
    add(&mut group(criterion, "deoptimize"), BenchmarkId::from_parameter("unreached-code"), |iterations| {
        check_deoptimizations()?;
        time(iterations)
    });
}

/// Uses a run of its own, because tracing a deoptimization takes longer than doing it.
fn check_deoptimizations() -> Result<()> {
    let events = run_program(&jit().with("--trace-jit=json"), "deoptimize", &[])?.events()?;
    let in_site = |event: &&serde_json::Value| event["method"].as_str().is_some_and(|name| name.contains("Site"));
    let count = events.iter().filter(|event| event["event"] == "deopt").filter(in_site).count();
    ensure!(count == DEOPTIMIZED_METHODS, "deoptimize.cs had {count} deoptimizations, not {DEOPTIMIZED_METHODS}");
    Ok(())
}

/// One allocation with its share of the collections, and one full collection.
fn heap(criterion: &mut Criterion) {
    let allocations = ["object", "array", "survivor"].as_slice();
    for (name, cases) in [("allocate", allocations), ("collect", &["empty", "100k-live", "1m-live"])] {
        let mut group = group(criterion, name);
        for case in cases {
            add(&mut group, BenchmarkId::from_parameter(case), |count| time_case(&jit(), "heap", case, count));
        }
    }
}

fn settings() -> Criterion {
    Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(3))
}

criterion_group! {
    name = costs;
    config = settings();
    targets = start_up, calls, heap, deoptimizing, compiling, throughput
}
criterion_main!(costs);
