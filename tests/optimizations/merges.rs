//! What is known after paths have met, and short copies.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("merges");

#[test]
fn checks_after_a_rare_call_are_made_only_on_its_path() {
    let ir = SAMPLE.probe("RareCall");
    let text = ir.to_string();
    let (_, joined) = text.rsplit_once("\nb").unwrap();
    assert!(joined.contains("store") && !joined.contains("guard"), "{ir}");
    ir.has_exactly(1, "IndexOutOfRange");
    assert_snapshot!(ir, @"");
}

#[test]
fn checks_after_a_usual_call_stay_where_the_paths_meet() {
    assert_eq!(SAMPLE.probe("UsualCall").to_string(), SAMPLE.probe_without("rejoin", "UsualCall").to_string());
    assert_ne!(SAMPLE.probe("RareCall").to_string(), SAMPLE.probe_without("rejoin", "RareCall").to_string());
}

#[test]
fn each_path_branches_on_its_own_comparison() {
    SAMPLE.probe("MergedComparisons").lacks("cmp").has_exactly(3, "branch");
}

#[test]
fn copy_of_a_few_bytes_needs_no_call() {
    SAMPLE.probe("ShortCopy").lacks("MoveBytes");
    SAMPLE.probe("OverlappingCopy").lacks("MoveBytes").has_exactly(2, "store");
    SAMPLE.probe("LongCopy").has("MoveBytes");
}
