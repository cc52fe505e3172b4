//! Pruning, selects, hoisting and bounds checks.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("control");

#[test]
fn code_that_never_ran_is_an_exit() {
    let ir = SAMPLE.probe("NeverCalls");
    ir.has("unreached").lacks("call");
    SAMPLE.probe_without("prune", "NeverCalls").has("call Probe.Negate");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      guard.ge v0, 0  else unreached NeverCalls[v0]
      return v0
    ");
}

#[test]
fn code_that_seldom_ran_is_compiled() {
    let ir = SAMPLE.probe("SometimesCalls");
    ir.lacks("unreached").has("call Probe.Negate");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      branch.lt v0, 0 to b2, b1
    b1:
      return v0
    b2:
      call Probe.Negate, v0  else invalidated
      v1: i32 = result 0
      return v1
    ");
}

#[test]
fn unpredictable_branch_is_a_select() {
    let ir = SAMPLE.probe("OftenNegative");
    ir.has("select").lacks("branch");
    SAMPLE.probe_without("selects", "OftenNegative").has("branch");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: i32 = argument 1
      v2: i32 = select.lt v1, 0, 3, v1
      guard.ne v0, null  else throw NullReference
      store v0.Step, v2
      return
    ");
}

#[test]
fn predictable_branch_stays_a_branch() {
    let ir = SAMPLE.probe("RarelyNegative");
    ir.lacks("select").has("branch");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: i32 = argument 1
      branch.lt v1, 0 to b2, b1
    b1:
      jump b3(v1)
    b2:
      jump b3(3)
    b3(v2: i32):
      guard.ne v0, null  else throw NullReference
      store v0.Step, v2
      return
    ");
}

#[test]
fn invariant_element_and_its_quotient_leave_the_loop() {
    let ir = SAMPLE.probe("InvariantRow");
    ir.after_entry_block().lacks("load").lacks("guard").lacks("mul");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: i32 = argument 1
      v2: i32 = argument 2
      guard.ne v0, null  else hoisted check InvariantRow[v0, v1, v2, 0]
      v3: i32 = load v0.length
      guard.lt.un v1, v3  else hoisted check InvariantRow[v0, v1, v2, 0]
      v4: ref = load v0[v1]
      guard.ne v4, null  else hoisted check InvariantRow[v0, v1, v2, 0]
      v5: i32 = load v4.length
      v6: i64 = conv.i64 v5
      v7: i64 = mul v6, 2863311531
      v8: i64 = shr v7, 33
      v9: i32 = conv.i32 v8
      jump b1(v2, 0)
    b1(v10: i32, v11: i32):
      v12: i32 = add v11, v9
      v13: i32 = add v10, -1
      branch.gt v13, 0 to b2, b3
    b2:
      jump b1(v13, v12)
    b3:
      return v12
    ");
}

#[test]
fn parity_is_one_bit() {
    assert_snapshot!(SAMPLE.probe("IsEven"), @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = and v0, 1
      v2: i32 = cmp.eq v1, 0
      return v2
    ");
}

#[test]
fn invariant_load_and_its_check_leave_the_loop() {
    let ir = SAMPLE.probe("InvariantLoad");
    ir.has("load v0.Step");
    ir.after_entry_block().lacks("load").lacks("guard");
    SAMPLE.probe_without("hoist", "InvariantLoad").after_entry_block().has("load");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: i32 = argument 1
      guard.ne v0, null  else hoisted check InvariantLoad[v0, v1, 0]
      v2: i32 = load v0.Step
      jump b1(v1, 0)
    b1(v3: i32, v4: i32):
      v5: i32 = add v4, v2
      v6: i32 = add v3, -1
      branch.gt v6, 0 to b2, b3
    b2:
      jump b1(v6, v5)
    b3:
      return v5
    ");
}

#[test]
fn load_that_the_loop_may_overwrite_stays_in_it() {
    let ir = SAMPLE.probe("AliasedLoad");
    ir.after_entry_block().has("load v0.Step");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: ref = argument 1
      v2: i32 = argument 2
      guard.ne v0, null  else hoisted check AliasedLoad[v0, v1, v2]
      guard.ne v1, null  else hoisted check AliasedLoad[v0, v1, v2]
      jump b1(v2)
    b1(v3: i32):
      v4: i32 = load v0.Step
      v5: i32 = add v4, 1
      store v1.Step, v5
      v6: i32 = add v3, -1
      branch.gt v6, 0 to b2, b3
    b2:
      jump b1(v6)
    b3:
      return
    ");
}

#[test]
fn index_below_the_length_needs_no_bounds_check() {
    let ir = SAMPLE.probe("UpToLength");
    ir.lacks("IndexOutOfRange");
    SAMPLE.probe_without("bounds", "UpToLength").has("IndexOutOfRange");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else hoisted check UpToLength[v0, 0, 0]
      v1: i32 = load v0.length
      jump b1(0, 0)
    b1(v2: i32, v3: i32):
      branch.lt v3, v1 to b2, b3
    b2:
      v4: i32 = load v0[v3]
      v5: i32 = add v2, v4
      v6: i32 = add v3, 1
      jump b1(v5, v6)
    b3:
      return v2
    ");
}

#[test]
fn loop_that_stops_short_of_the_length_is_checked_only_past_its_margin() {
    SAMPLE.probe("InPairs").lacks("IndexOutOfRange");
    SAMPLE.probe("PastThePair").has_exactly(1, "IndexOutOfRange");
}

#[test]
fn index_that_may_equal_the_length_is_checked() {
    let ir = SAMPLE.probe("OnePastIndex");
    ir.has("IndexOutOfRange");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else hoisted check OnePastIndex[v0, 0]
      v1: i32 = load v0.length
      jump b1(0)
    b1(v2: i32):
      branch.lt v2, v1 to b2, b5
    b2:
      v3: i32 = add v2, 1
      guard.lt.un v3, v1  else throw IndexOutOfRange
      v4: i32 = load v0[v3]
      branch.ne v4, 0 to b3, b4
    b3:
      jump b1(v3)
    b4:
      return v2
    b5:
      return -1
    ");
}
