//! Where the register allocator puts its loads, read from `--dump-asm`.

use crate::support;

#[test]
fn only_the_path_that_makes_a_call_reloads_what_the_next_turn_needs() {
    let source = support::in_repository("tests/optimizations/registers.cs");
    let flags = ["--jit-threshold", "30", "--dump-asm", "Probe.GuardInLoop"];
    let listing = support::run_as_recorded(&source, &flags).unwrap().stderr;
    let (_, after_call) = listing.rsplit_once("; call in Probe.GuardInLoop").unwrap();
    let (rest_of_turn, _) = after_call.split_once(" jl ").unwrap();
    // The paths have joined by the time that the cost is widened.
    let (after_fallback, after_join) = rest_of_turn.split_once("movsxd").unwrap();
    assert!(after_fallback.contains("[rsp"), "{listing}");
    assert!(!after_join.contains("[rsp"), "{listing}");
}
