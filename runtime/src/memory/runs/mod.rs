//! The leaves behind the base library's routines over spans of integers, which `Interp.Runs` declares.
//!
//! They are Rust so that the interpreter runs them as fast as compiled code does, with nothing to load or warm up.
//! Each comes in four sizes of element. As in [`bulk`](super::bulk), a long run is given up once the program is
//! interrupted. No run need be aligned.

mod loops;
#[cfg(target_arch = "x86_64")]
mod search;

use super::Context;
use super::bulk::pieces;
use crate::natives::leaves::{Effect, LeafFunction};

/// For elements of 1, 2, 4 and 8 bytes.
pub type LeavesBySize = [LeafFunction; 4];

macro_rules! by_size {
    ($name:literal, $effect:ident, $function:ident) => {
        [
            LeafFunction::new(concat!("Runs.", $name, "8"), Effect::$effect, $function::<i8>),
            LeafFunction::new(concat!("Runs.", $name, "16"), Effect::$effect, $function::<i16>),
            LeafFunction::new(concat!("Runs.", $name, "32"), Effect::$effect, $function::<i32>),
            LeafFunction::new(concat!("Runs.", $name, "64"), Effect::$effect, $function::<i64>),
        ]
    };
}

use loops::{Element, count, least, narrow, replace, reverse, sum, widen};

pub static SKIP_TO_VALUE: LeavesBySize = by_size!("SkipToValue", Reads, skip_to_value);
pub static SKIP: LeavesBySize = by_size!("Skip", Reads, skip);
pub static COUNT: LeavesBySize = by_size!("Count", Reads, count);
pub static LEAST: LeavesBySize = by_size!("Least", Reads, least);
pub static SUM: LeavesBySize = by_size!("Sum", WritesNumbers, sum);
pub static REVERSE: LeavesBySize = by_size!("Reverse", WritesNumbers, reverse);
pub static REPLACE: LeavesBySize = by_size!("Replace", WritesNumbers, replace);
pub static WIDEN: LeafFunction = LeafFunction::new("Runs.Widen", Effect::WritesNumbers, widen);
pub static NARROW: LeafFunction = LeafFunction::new("Runs.Narrow", Effect::WritesNumbers, narrow);

/// What a search looks for. `Interp.Runs` has the same members, in the same order.
#[derive(Clone, Copy)]
#[repr(u8)]
#[expect(dead_code, reason = "only the base library makes most of them")]
enum Test {
    /// It is one of the values.
    Among,
    /// It is from the first value to the second, with wraparound.
    InRange,
    /// It is an ASCII code in the table, where each of 16 bytes has a bit for each code with those low four bits.
    InTable,
    /// The values might start there: their first and last are in place.
    Ends,
    /// It equals the value at the same index.
    Equal,
}

/// As `Interp.Runs` lays it out.
#[derive(Clone, Copy)]
#[repr(C)]
struct Query {
    values: usize,
    count: u32,
    test: Test,
    /// The search stops where the test has this outcome.
    wanted: bool,
    is_backward: bool,
    /// For `InTable`: it also stops at whatever is not ASCII.
    stops_past_ascii: bool,
}

/// # Safety
/// `start` must begin a run of `size` bytes.
unsafe extern "C" fn skip_to_value<T: Element>(context: &Context, start: u64, value: u64, size: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has the instructions, and the caller vouches for the run.
        return (unsafe { search::skip_to_value::<T>(context, start as usize, value, size as usize) } / T::SIZE) as u64;
    }
    // SAFETY: the index is within the run.
    skip_one_by_one::<T>(context, size, false, |index| unsafe { T::at(start as usize, index) } == T::of(value))
}

/// Gives how many elements, from the start or the end, the search need not look at. That may be fewer than there are
/// before a match, so the caller's own loop goes on from there.
///
/// # Safety
/// `start` must begin a run of `size` bytes, and `query` point to a [`Query`] with as many values as its test reads.
/// For `Ends`, the run must go on past its size for all but one of the values.
unsafe extern "C" fn skip<T: Element>(context: &Context, start: u64, query: u64, size: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has the instructions, and the caller vouches for the run and the query.
        let skipped = unsafe { search::skip::<T>(context, start as usize, *(query as *const Query), size as usize) };
        return (skipped / T::SIZE) as u64;
    }
    // SAFETY: the caller vouches for the query.
    let Query { values, count, test: Test::Ends, is_backward, .. } = (unsafe { *(query as *const Query) }) else {
        return 0;
    };
    let Some(last) = (count as usize).checked_sub(1) else { return 0 };
    // SAFETY: the run goes on for all but one of the values.
    let is_in_place = |index: usize, offset| unsafe { T::at(start as usize, index + offset) == T::at(values, offset) };
    skip_one_by_one::<T>(context, size, is_backward, |index| is_in_place(index, 0) && is_in_place(index, last))
}

/// For a processor with no AVX2, where the caller's own loop would be interpreted.
fn skip_one_by_one<T: Element>(context: &Context, size: u64, is_backward: bool, stops: impl Fn(usize) -> bool) -> u64 {
    let count = size as usize / T::SIZE;
    let mut distances = pieces(context, count).flat_map(|(offset, length)| offset..offset + length);
    distances.find(|&distance| stops(if is_backward { count - 1 - distance } else { distance })).unwrap_or(count) as u64
}
