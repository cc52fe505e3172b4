//! What is known after paths have met, and short copies.

use crate::ir::Sample;

const SAMPLE: Sample = Sample("merges");

#[test]
fn each_path_branches_on_its_own_comparison() {
    SAMPLE.probe("MergedComparisons").lacks("cmp").has_exactly(3, "branch");
}

#[test]
fn copy_of_a_few_bytes_needs_no_call() {
    SAMPLE.probe("ShortCopy").lacks("MoveBytes");
    SAMPLE.probe("LongCopy").has("MoveBytes");
}
