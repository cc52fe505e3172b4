//! What is known of a field that only constructors write.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("fields");
const LOAD: &str = "load v0.Width";

#[test]
fn load_survives_a_call_that_could_write_anything() {
    SAMPLE.probe_without("fields", "AcrossCall").has_exactly(2, LOAD);
    assert_snapshot!(SAMPLE.probe("AcrossCall"), @r"
    b0:
      v0: ref = argument 0
      v1: ref = argument 1
      guard.ne v0, null  else throw NullReference
      v2: i32 = load v0.Width
      call Probe.Apply, v1  else invalidated AcrossCall[v0, v2]
      v3: i32 = add v2, v2
      return v3
    ");
}

#[test]
fn load_survives_a_store_through_a_byref() {
    SAMPLE.probe("AcrossByref").has_exactly(1, LOAD);
    SAMPLE.probe_without("fields", "AcrossByref").has_exactly(2, LOAD);
}

#[test]
fn load_leaves_a_loop_that_calls() {
    SAMPLE.probe("InLoop").after_entry_block().has("call Probe.Apply").lacks("load v0.Slots");
    SAMPLE.probe_without("fields", "InLoop").after_entry_block().has("load v0.Slots");
}

#[test]
fn load_is_repeated_if_a_method_writes_the_field() {
    assert_snapshot!(SAMPLE.probe("Written"), @r"
    b0:
      v0: ref = argument 0
      v1: ref = argument 1
      guard.ne v0, null  else throw NullReference
      v2: i32 = load v0.Count
      call Probe.Apply, v1  else invalidated Written[v0, v2]
      v3: i32 = load v0.Count
      v4: i32 = add v2, v3
      return v4
    ");
}

#[test]
fn a_field_whose_address_is_taken_and_a_structs_field_are_not_fixed() {
    SAMPLE.probe("Lent").has_exactly(2, "load v0.Lent");
    SAMPLE.probe("InStruct").has_exactly(2, "load v0.Number");
}

#[test]
fn load_is_repeated_after_a_call_of_a_constructor() {
    SAMPLE.probe("AcrossConstructor").has_exactly(2, LOAD);
}
