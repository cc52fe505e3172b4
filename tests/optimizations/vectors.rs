//! Vectors stay whole in registers, and counted loops run several turns at once.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("vectors");
const ANY_VECTOR: &str = "v256";

#[test]
fn vector_stays_whole_through_loads_loops_and_stores() {
    let ir = SAMPLE.probe("Blend");
    ir.has_exactly(1, "load.16").has_exactly(1, "store.16").lacks("store v");
    assert_snapshot!(ir, @"");
}

#[test]
fn map_takes_eight_turns_at_once() {
    let ir = SAMPLE.probe("Halve");
    ir.has("mul.f32").has("store.32");
    SAMPLE.probe_without("vectorize", "Halve").lacks(ANY_VECTOR);
    assert_snapshot!(ir, @"");
}

#[test]
fn reduction_keeps_a_result_in_each_lane() {
    let ir = SAMPLE.probe("Greatest");
    ir.has("max.i32").lacks("blend");
    assert_snapshot!(ir, @"");
}

#[test]
fn search_leaves_the_group_with_a_match_to_the_loop_itself() {
    let ir = SAMPLE.probe("Find");
    ir.has("signbits.i32");
    assert_snapshot!(ir, @"");
}

#[test]
fn vector_loop_polls_too() {
    SAMPLE.probe_with_polls("Halve").has("store.32").has_exactly(2, "poll");
}

#[test]
fn floats_are_added_in_order() {
    let ir = SAMPLE.probe("SumOfFloats");
    ir.lacks(ANY_VECTOR);
    assert_snapshot!(ir, @"");
}

#[test]
fn sum_that_is_used_on_the_way_is_no_reduction() {
    SAMPLE.probe("RunningTotals").lacks(ANY_VECTOR);
}

#[test]
fn short_loop_is_left_alone() {
    SAMPLE.probe("SumOfFew").lacks(ANY_VECTOR);
}
