//! What the class `GC` asks of the heap.

use interp_gc::{Collection, Object, Sizes};
use interp_sys::memory::physical_memory;

use crate::{Fault, Runtime};

natives! {
    Collect => collect(_),
    CollectionCount => collection_count(_),
    HeapBytes => heap_bytes(),
    AllocatedBytes => allocated_bytes(),
    AllocatedBytesOfThread => allocated_bytes_of_thread(),
    PausedNanoseconds => paused_nanoseconds(),
    ElapsedNanoseconds => elapsed_nanoseconds(),
    IsYoung => is_young(_),
    NewPinnedArray => new_pinned_array(_, _),
    PostponeCollection => postpone_collection(_),
    IsCollectionPostponed => is_collection_postponed(),
    ResumeCollection => resume_collection(),
    PercentLeftBeforeMajor => percent_left_before_major(),
    DescribeCollection => describe_collection(_, _),
    DescribeMemory => describe_memory(_),
}

fn kind(is_major: bool) -> Collection {
    if is_major { Collection::Major } else { Collection::Minor }
}

fn collect(runtime: &Runtime, is_major: bool) {
    // A program that asks for a collection often wants to see some object die.
    runtime.engine().clear_stale_words();
    runtime.objects.collect_as(kind(is_major));
}

fn collection_count(runtime: &Runtime, is_major: bool) -> u64 {
    let statistics = runtime.objects.heap_statistics();
    if is_major { statistics.major_collections } else { statistics.minor_collections }
}

fn heap_bytes(runtime: &Runtime) -> u64 {
    runtime.objects.heap_statistics().heap_bytes as u64
}

fn allocated_bytes(runtime: &Runtime) -> u64 {
    runtime.objects.heap().allocated_bytes()
}

fn allocated_bytes_of_thread(runtime: &Runtime) -> u64 {
    runtime.threads.allocated_bytes()
}

fn paused_nanoseconds(runtime: &Runtime) -> u64 {
    runtime.objects.heap_statistics().total_pause.as_nanos() as u64
}

fn elapsed_nanoseconds(runtime: &Runtime) -> u64 {
    runtime.process.started.elapsed().as_nanos() as u64
}

fn is_young(runtime: &Runtime, object: Object) -> bool {
    runtime.objects.heap().is_young(object)
}

fn new_pinned_array(runtime: &Runtime, element: Object, length: u32) -> Result<Object, Fault> {
    runtime.objects.new_pinned_array(runtime.objects.class_of_type(element)?, length)
}

fn postpone_collection(runtime: &Runtime, bytes: usize) -> bool {
    runtime.objects.postpone_collection(bytes)
}

fn is_collection_postponed(runtime: &Runtime) -> bool {
    runtime.objects.heap().is_collection_postponed()
}

fn resume_collection(runtime: &Runtime) {
    runtime.objects.resume_collection();
}

/// Of the growth that the last major collection allowed.
fn percent_left_before_major(runtime: &Runtime) -> usize {
    let heap = runtime.objects.heap();
    let room_at = |sizes: Sizes| heap.major_threshold().saturating_sub(sizes.old + sizes.large);
    100 * room_at(heap.sizes()) / room_at(heap.last_collection(Collection::Major).after).max(1)
}

/// The last one of its kind, in the order of the library's `CollectionFigure`.
fn describe_collection(runtime: &Runtime, is_major: bool, figures: &mut [i64]) {
    let report = runtime.objects.heap().last_collection(kind(is_major));
    let described = [
        report.number as usize,
        report.before.young,
        report.before.old,
        report.before.large,
        report.after.young,
        report.after.old,
        report.after.large,
        report.committed_bytes,
        report.promoted_bytes,
        report.pinned_objects,
        report.finalizable_objects,
        report.pause.as_nanos() as usize,
    ];
    figures.copy_from_slice(&described.map(|figure| figure as i64));
}

/// The heap's limit, the memory that there is for it, and how much of that is in use. Those two are the machine's, unless
/// the heap's limit is lower or the program may not see the environment.
fn describe_memory(runtime: &Runtime, figures: &mut [i64]) {
    let limit = runtime.objects.heap().max_bytes() as u64;
    let machine = if runtime.permissions().environment { physical_memory() } else { None };
    let (total, used) = match machine {
        Some((total, used)) if total < limit => (total, used),
        _ => (limit, runtime.objects.heap_statistics().committed_bytes as u64),
    };
    figures.copy_from_slice(&[limit, total, used].map(u64::cast_signed));
}
