//! Dropping a runtime gives back all its memory and threads. This test has a process to itself, since it weighs the process.
//!
//! `CYCLES=10000 cargo test --release --test unloading -- --nocapture` makes a long run, and prints the sizes.
//! `THREADED_CYCLES` is the same for runtimes that start threads.

#[path = "../support/mod.rs"]
pub mod support;

use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};
use interp::{Error, Options, Vm};

use support::{Build, compile, in_repository};

const WARM_UP_CYCLES: u32 = 50;
const DEFAULT_CYCLES: u32 = 1000;
const DEFAULT_THREADED_CYCLES: u32 = 30;
/// The system may count a thread for a moment after it has been joined.
const PATIENCE: Duration = Duration::from_secs(30);
const ALLOWED_GROWTH_KB: u64 = 256;

/// Uses the heap, the compiler, a binding that holds a handle, and the timeout's thread. Now and then it runs for long
/// enough to start the compiler's thread too.
fn cycle(number: u32) -> Result<()> {
    let mut options = Options::default();
    let (threshold, turns) = if number.is_multiple_of(20) { (Options::BY_COST, 5000) } else { (1000, 1100) };
    options.osr_threshold = threshold;
    options.timeout = Some(Duration::from_secs(3600));
    let vm = Vm::new(options)?;
    let calls = vm.load_bytes(include_bytes!("../../examples/plugins/Calls.dll"))?.class("Calls")?;
    let (add, held) = (calls.function::<(i64, i64), i64>("Add")?, vm.new_object(vec![1u8; 100_000])?);
    calls.bind("HostAdd", move |_, pair: (i64, i64)| {
        let _held = &held;
        Ok(add.call(pair)?)
    })?;
    ensure!(calls.function::<i64, i64>("CallHost")?.call(turns)? == turns);
    Ok(vm.collect_garbage()?)
}

/// Leaves threads stuck in every way, and by turns stops them with an interrupt, a timeout, or only the drop.
fn threaded_cycle(program: &Path, number: u32) -> Result<()> {
    let threads = status("Threads:")?;
    let mut options = Options::default();
    // The program's threads are counted while the `Vm` lives.
    options.compile_in_background = false;
    let vm = Vm::new(options)?;
    let assembly = vm.load_file(program)?;
    assembly.class("Host")?.bind("Ping", |_, ()| Ok(()))?;
    let crowd = assembly.class("Crowd")?;
    crowd.function::<(), ()>("Gather")?.call(())?;
    ensure!(status("Threads:")? > threads, "no thread has started");
    let hang = crowd.function::<(), ()>("Hang")?;
    match number % 3 {
        0 => {
            vm.interrupt_handle().interrupt();
            ensure!(matches!(hang.call(()), Err(Error::Interrupted)));
            await_thread_count(threads)?;
        }
        1 => {
            vm.set_timeout(Some(Duration::from_millis(1)));
            ensure!(matches!(hang.call(()), Err(Error::Timeout)));
            // The timeout has a thread of its own.
            await_thread_count(threads + 1)?;
        }
        _ => {}
    }
    drop(vm);
    await_thread_count(threads)
}

fn status(name: &str) -> Result<u64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let field = status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok());
    field.with_context(|| format!("the process has no {name}"))
}

fn await_thread_count(most: u64) -> Result<()> {
    let start = Instant::now();
    while status("Threads:")? > most {
        ensure!(start.elapsed() < PATIENCE, "there are {} threads, not {most}", status("Threads:")?);
        thread::yield_now();
    }
    Ok(())
}

/// The kilobytes that the allocator has given out, and those of all other address space. Any leak is in one of the two.
/// What the allocator holds free is left out, since that depends on how the threads happened to run.
fn weigh() -> Result<[u64; 2]> {
    // SAFETY: this only reads the allocator's counts.
    let allocator = unsafe { libc::mallinfo2() };
    Ok([allocator.uordblks as u64 / 1024, status("VmSize:")? - allocator.arena as u64 / 1024])
}

fn stays_flat(variable: &str, default_cycles: u32, cycle: impl Fn(u32) -> Result<()>) -> Result<()> {
    let cycles = env::var(variable).map_or(Ok(default_cycles), |text| text.parse())?;
    (0..WARM_UP_CYCLES.min(cycles)).try_for_each(&cycle)?;
    let (before, resident_before) = (weigh()?, status("RssAnon:")?);
    (0..cycles).try_for_each(&cycle)?;
    let after = weigh()?;
    println!("allocated and reserved kB: {before:?} before {variable}={cycles}, {after:?} after");
    println!("resident kB: {resident_before} before, {} after", status("RssAnon:")?);
    ensure!(before.iter().zip(after).all(|(before, after)| after <= before + ALLOWED_GROWTH_KB), "memory grew");
    Ok(())
}

/// One test, since a second would run beside it.
#[test]
fn memory_and_threads_stay_flat() -> Result<()> {
    // Otherwise glibc keeps one more arena, of 64 MB, whenever more threads overlap than ever before.
    // SAFETY: this only sets a number in the allocator.
    ensure!(unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) } == 1);
    stays_flat("CYCLES", DEFAULT_CYCLES, cycle)?;
    let program = compile(&in_repository("tests/embedding/threads.cs"), Build::default())?;
    stays_flat("THREADED_CYCLES", DEFAULT_THREADED_CYCLES, |number| threaded_cycle(&program, number))
}
