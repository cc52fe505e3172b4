//! Escape analysis for each path, through merges and loops, and of small arrays.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("escapes");

#[test]
fn object_is_made_only_on_the_path_where_it_escapes() {
    let ir = SAMPLE.probe("RareEscape");
    ir.after_entry_block().has("new Point");
    SAMPLE.probe_without("sink", "RareEscape").after_entry_block().lacks("new Point");
    assert_snapshot!(ir, @"");
}

#[test]
fn field_is_read_from_the_object_only_if_that_has_been_made() {
    let ir = SAMPLE.probe("UsedAfterRareEscape");
    ir.has_exactly(1, "= new").after_entry_block().has("new Point").has("unmade");
    assert_snapshot!(ir, @"");
}

#[test]
fn object_that_usually_escapes_is_made_at_once() {
    let ir = SAMPLE.probe("UsualEscape");
    ir.lacks("unmade").after_entry_block().lacks("= new");
    assert_snapshot!(ir, @"");
}

#[test]
fn new_objects_that_meet_are_not_made() {
    let ir = SAMPLE.probe("Merged");
    ir.lacks("= new");
    SAMPLE.probe_without("sink", "Merged").has_exactly(2, "new Point");
    assert_snapshot!(ir, @"");
}

#[test]
fn object_that_two_variables_may_name_is_made() {
    SAMPLE.probe("MergedWithAlias").has_exactly(2, "new Point");
}

#[test]
fn object_that_is_carried_round_a_loop_is_made_once_after_it() {
    let ir = SAMPLE.probe("Carried");
    ir.has_exactly(1, "= new").lacks("load");
    assert_snapshot!(ir, @"");
}

#[test]
fn params_array_that_a_loop_reads_is_not_made() {
    let ir = SAMPLE.probe("Params");
    ir.lacks("= new");
    SAMPLE.probe_without("sink", "Params").has("new int[]");
    assert_snapshot!(ir, @"");
}

#[test]
fn array_is_made_if_choosing_among_its_elements_would_cost_more() {
    SAMPLE.probe("LongArray").has("new int[]").lacks("select");
}
