//! The text of `--stats`.

use std::fmt::Write;

use hashbrown::HashSet;
use interp_jit::Start;
use interp_jit::events::Reason;
use interp_profiler::Effort;

use super::Run;
use super::figures::{Tally, count, percent, size, time};
use super::output::printable;
use super::profile::PARTS;

const MAX_THREADS: usize = 8;

pub fn summary(run: &Run) -> String {
    let Run { log, profile, .. } = run;
    let mut text = String::new();
    let mut row = |label: &str, words: String| _ = writeln!(text, "[stats] {label:<17} {words}");

    row("time", format!("{} sampled on the CPU, {} elapsed", time(profile.total), time(run.elapsed)));
    for (activity, name) in PARTS {
        let spent = profile.by_activity.of(activity);
        row(&format!("  {name}"), format!("{:>7} {:>5}", time(spent), percent(profile.share(spent))));
    }
    let observation = &run.runtime.observation;
    row("waiting", format!("{} for the compiler's thread", time(observation.waited_for_compiler.get())));
    row("background", format!("{} on the compiler's thread", time(observation.compiling_in_background.get())));
    if !run.threads.is_empty() {
        row("threads", run.threads.len().to_string());
    }
    for thread in run.threads.iter().take(MAX_THREADS) {
        row("", format!("{:>7} {}", time(thread.cpu_time), printable(&thread.name)));
    }

    let compiles = || log.compiles.iter().map(|(_, compile)| compile).filter(|compile| !compile.is_precompiled);
    let methods: HashSet<_> = compiles().map(|compile| compile.method).collect();
    let in_loops = compiles().filter(|compile| matches!(compile.start, Start::Loop(_))).count();
    let again = compiles().filter(|compile| compile.version > 1).count();
    let (all, methods, refused) = (compiles().count(), count(methods.len(), "method"), log.refusals.len());
    row("compiles", format!("{all} of {methods}: {in_loops} in loops, {again} repeated; {refused} refused"));
    row("  quick", compiles().filter(|compile| compile.effort == Effort::Quick).count().to_string());
    if all < log.compiles.len() {
        row("precompiled", (log.compiles.len() - all).to_string());
    }
    row("code size", size(log.code_size()));

    let mut reasons = Tally::default();
    for same in &log.deoptimizations {
        // The two are one reason to the reader.
        reasons.add(if same.first.reason == Reason::Prepare { Reason::Call } else { same.first.reason }, same.count);
    }
    row("deoptimizations", log.deoptimization_count().to_string());
    reasons.ranked().for_each(|(reason, times)| row("", format!("  {times} {reason}")));
    row("invalidations", log.discards.len().to_string());

    let heap = run.runtime.objects.heap_statistics();
    row("allocated", size(heap.allocated_bytes));
    let slices = count(heap.slices, "slice");
    row("collections", format!("{} minor, {} major, {slices}", heap.minor_collections, heap.major_collections));
    row("pauses", format!("{} in all, {} at most", time(heap.total_pause), time(heap.longest_pause)));
    row("thrown", count(log.thrown.iter().map(|(_, times)| times).sum::<u64>(), "exception"));
    text
}
