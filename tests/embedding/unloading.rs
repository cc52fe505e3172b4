//! Dropping a runtime gives back all its memory. This test has a process to itself, since it weighs the process.
//!
//! `CYCLES=10000 cargo test --release --test unloading -- --nocapture` makes a long run, and prints the sizes.

use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use interp::{Options, Vm};

const WARM_UP_CYCLES: u32 = 50;
const DEFAULT_CYCLES: u32 = 1000;
const ALLOWED_GROWTH_KB: u64 = 256;

/// Uses the heap, the compiler, a binding that holds a handle, and the timeout's thread.
fn cycle() -> Result<()> {
    let mut options = Options::default();
    options.timeout = Some(Duration::from_secs(3600));
    let vm = Vm::new(options)?;
    let calls = vm.load_bytes(include_bytes!("../../examples/plugins/Calls.dll"))?.class("Calls")?;
    let (add, held) = (calls.function::<(i64, i64), i64>("Add")?, vm.new_object(vec![1u8; 100_000])?);
    calls.bind("HostAdd", move |_, pair: (i64, i64)| {
        let _held = &held;
        Ok(add.call(pair)?)
    })?;
    // This passes both thresholds, so the loop and `Add` are compiled.
    let turns = i64::from(Options::default().osr_threshold) + 100;
    ensure!(calls.function::<i64, i64>("CallHost")?.call(turns)? == turns);
    Ok(vm.collect_garbage()?)
}

/// The kilobytes of resident memory and of address space.
fn weigh() -> Result<[u64; 2]> {
    let status = fs::read_to_string("/proc/self/status")?;
    let field = |name| status.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok());
    Ok([field("RssAnon:").context("no resident size")?, field("VmSize:").context("no size")?])
}

#[test]
fn resident_memory_stays_flat() -> Result<()> {
    let cycles = env::var("CYCLES").map_or(Ok(DEFAULT_CYCLES), |text| text.parse())?;
    (0..WARM_UP_CYCLES).try_for_each(|_| cycle())?;
    let before = weigh()?;
    (0..cycles).try_for_each(|_| cycle())?;
    let after = weigh()?;
    println!("resident and reserved kB: {before:?} before {cycles} cycles, {after:?} after");
    ensure!(before.iter().zip(after).all(|(before, after)| after <= before + ALLOWED_GROWTH_KB), "memory grew");
    Ok(())
}
