//! What is known of memory after a call that is not inlined.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("effects");
const LOAD: &str = "load v0.Limit";

#[test]
fn load_survives_a_call_that_writes_another_field() {
    let ir = SAMPLE.probe("OtherField");
    ir.has("call Probe.Count").has_exactly(1, LOAD);
    SAMPLE.probe_without("effects", "OtherField").has_exactly(2, LOAD);
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = load v0.Limit
      call Probe.Count, v0  else invalidated OtherField[v0, v1]
      v2: i32 = add v1, v1
      return v2
    ");
}

#[test]
fn load_is_repeated_after_a_call_whose_callee_writes_the_field() {
    let ir = SAMPLE.probe("SameField");
    ir.has_exactly(2, LOAD);
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = load v0.Limit
      call Probe.RaiseIndirectly, v0  else invalidated SameField[v0, v1]
      v2: i32 = load v0.Limit
      v3: i32 = add v1, v2
      return v3
    ");
}

#[test]
fn a_byref_or_a_delegate_may_write_any_field() {
    SAMPLE.probe("Byref").has_exactly(2, LOAD);
    SAMPLE.probe("Delegate").has_exactly(2, LOAD);
}

#[test]
fn a_path_that_throws_and_a_method_that_has_never_run_do_not_count() {
    SAMPLE.probe("RarePaths").has_exactly(1, LOAD);
}

#[test]
fn a_dispatched_call_writes_what_the_instantiated_classes_do() {
    SAMPLE.probe("Dispatched").has_exactly(1, LOAD);
    SAMPLE.probe_without("sealing", "Dispatched").has_exactly(2, LOAD);
}
