//! Structs that are copied as blocks, or not at all.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("copies");

#[test]
fn assignment_is_one_copy() {
    let ir = SAMPLE.probe("Assigned");
    ir.has_exactly(1, "copy.168").lacks("local");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: ref = argument 1
      guard.ne v1, null  else throw NullReference
      v2: addr = offset.8 v1
      guard.ne v0, null  else throw NullReference
      v3: addr = offset.8 v0
      copy.168 v3, v2
      return
    ");
}

#[test]
fn argument_that_is_passed_on_is_not_copied() {
    SAMPLE.probe("PassedOn").lacks("copy");
}

#[test]
fn field_that_the_callee_could_change_is_copied() {
    SAMPLE.probe("PassedFromHeap").has_exactly(1, "copy.168");
}

#[test]
fn local_that_no_callee_can_reach_is_passed_as_it_is() {
    SAMPLE.probe("PassedLocal").has_exactly(1, "copy.168");
    SAMPLE.probe_without("copies", "PassedLocal").has_exactly(2, "copy.168");
}

#[test]
fn copy_that_only_an_exit_needs_is_made_there() {
    let ir = SAMPLE.probe("SeldomPassed");
    ir.after_entry_block().has("copy.168");
    ir.has_exactly(1, "copy.168");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: addr = local.168
      guard.ne v0, null  else throw NullReference
      v2: addr = offset.8 v0
      v3: i64 = load v0.Key
      branch.ne v3, 599 to b1, b2
    b1:
      return v3
    b2:
      copy.168 v1, v2
      exit  else unreached KeyAtLast[v1, v3]
    ");
}

#[test]
fn inlined_callee_reads_the_original() {
    let ir = SAMPLE.probe("Inlined");
    ir.lacks("copy");
    SAMPLE.probe_without("copies", "Inlined").has("copy.168");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i64 = load v0.Key
      return v1
    ");
}

#[test]
fn field_is_loaded_before_the_original_may_be_stored_to() {
    let ir = SAMPLE.probe("Overwritten");
    ir.lacks("copy");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: ref = argument 1
      guard.ne v0, null  else throw NullReference
      v2: i64 = load v0.Key
      guard.ne v1, null  else throw NullReference
      v3: i64 = load v1+8
      v4: i64 = add v3, 1
      store v1+8, v4
      return v2
    ");
}

#[test]
fn copy_stays_if_it_is_read_whole_after_the_original_may_be_stored_to() {
    SAMPLE.probe("OverwrittenAndPassed").has_exactly(1, "copy.168");
}

#[test]
fn original_behind_a_byref_cannot_overlap_a_private_copy() {
    SAMPLE.probe("ThroughSpan").lacks("copy");
}

#[test]
fn loop_over_a_list_copies_no_element_though_it_stores() {
    SAMPLE.probe("Tally").after_entry_block().lacks("copy");
}

#[test]
fn original_that_native_code_could_write_is_read_only_by_its_copy() {
    for method in ["Inlined", "Validated"] {
        Sample("native_copies").probe(method).has_exactly(1, "copy.168");
    }
}

#[test]
fn element_with_a_null_start_is_left_to_the_interpreter() {
    Sample("native_copies").probe("Element").has("else interpreted").lacks("NullReference");
}

#[test]
fn copy_is_put_off_until_a_rare_call_that_is_counted() {
    let ir = SAMPLE.probe("AroundRareCall");
    let text = ir.has("count").to_string();
    let copying: Vec<_> = text.split("\nb").skip(1).filter(|block| block.contains("copy.168")).collect();
    assert!(!copying.is_empty() && copying.iter().all(|block| block.contains("call Probe.Mix")), "{ir}");
}
