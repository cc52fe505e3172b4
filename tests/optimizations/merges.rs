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
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: i32 = argument 1
      guard.ne v0, null  else throw NullReference
      v2: i32 = load v0.Count
      v3: ref = load v0.Items
      guard.ne v3, null  else throw NullReference
      v4: i32 = load v3.length
      branch.lt.un v2, v4 to b1, b2
    b1:
      jump b3(v2)
    b2:
      call Stack.Drain, v0  else invalidated RareCall[v0, v1]
      v5: i32 = load v0.Count
      guard.lt.un v5, v4  else throw IndexOutOfRange
      jump b3(v5)
    b3(v6: i32):
      store v3[v6], v1
      return
    ");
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
    SAMPLE.probe("LongCopy").has("MoveBytes");
}
