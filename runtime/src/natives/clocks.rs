//! The clocks. They are leaves, since programs read them in their inner loops.

use std::time::Duration;

use interp_sys::clock;

use super::leaves::{Effect, LeafCode, LeafFunction};
use crate::memory::Context;

/// From the year 1 to 1970, in units of 100 ns.
const UNIX_EPOCH_TICKS: u64 = 621_355_968_000_000_000;
const TICKS_PER_SECOND: u64 = 10_000_000;
const NANOSECONDS_PER_TICK: u32 = 100;

pub static MONOTONIC_NANOSECONDS: LeafFunction = reading("Natives.MonotonicNanoseconds", monotonic_nanoseconds);
pub static COARSE_MILLISECONDS: LeafFunction = reading("Natives.CoarseMilliseconds", coarse_milliseconds);
pub static UTC_NOW_TICKS: LeafFunction = reading("Natives.UtcNowTicks", utc_now_ticks);

/// No pass moves a leaf that reads, or takes an earlier result in its place.
const fn reading(name: &'static str, call: LeafCode) -> LeafFunction {
    LeafFunction::new(name, Effect::Reads, call).needing_run_time("reads the clock")
}

/// As on .NET this counts from the machine's start, which programs rely on for seeds and for "long ago".
/// A program that may not see its environment counts from its own.
fn uptime(context: &Context, of_machine: impl Fn() -> Duration) -> Duration {
    let runtime = context.runtime();
    if runtime.permissions().environment { of_machine() } else { runtime.process.started.elapsed() }
}

extern "C" fn monotonic_nanoseconds(context: &Context, _: u64, _: u64, _: u64) -> u64 {
    uptime(context, clock::monotonic).as_nanos() as u64
}

extern "C" fn coarse_milliseconds(context: &Context, _: u64, _: u64, _: u64) -> u64 {
    uptime(context, clock::coarse_monotonic).as_millis() as u64
}

extern "C" fn utc_now_ticks(_: &Context, _: u64, _: u64, _: u64) -> u64 {
    let time = clock::since_unix_epoch();
    UNIX_EPOCH_TICKS + time.as_secs() * TICKS_PER_SECOND + u64::from(time.subsec_nanos() / NANOSECONDS_PER_TICK)
}
