//! Inlining by benefit, and compiling again with what the samples of fallbacks have shown.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("inlining");

#[test]
fn best_call_gets_room_though_it_comes_last() {
    SAMPLE.probe("BestComesLast").lacks("call Probe.Shake").has("call Probe.Stir");
}

#[test]
fn large_helper_is_inlined_where_its_delegate_is_known() {
    SAMPLE.probe("KnowsTheLambda").lacks("call").has(", 7001");
}

#[test]
fn large_helper_is_called_where_nothing_is_known() {
    SAMPLE.probe("KnowsNothing").has("call Probe.Fold");
}

#[test]
fn cold_call_that_turns_hot_is_inlined() {
    SAMPLE.probe("TurnsHot").lacks("call").lacks("sample");
    SAMPLE.probe_without("reprofile", "TurnsHot").has("call Probe.Stir").lacks("sample");
}

#[test]
fn cold_call_that_stays_cold_is_only_counted() {
    let ir = SAMPLE.probe("StaysCold");
    ir.has("call Probe.Stir").has("else sample");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = argument 1
      branch.ne v0, 0 to b2, b1
    b1:
      return 0
    b2:
      count &(count until a sample)  else sample StaysCold[v1]
      call Probe.Stir, v1  else invalidated
      v2: i32 = result 0
      return v2
    ");
}

#[test]
fn shared_helper_gets_a_guard_for_the_class_that_this_caller_passes() {
    let ir = SAMPLE.probe("OnlyDollars");
    ir.has("class Dollar").has("return 100");
    SAMPLE.probe_without("reprofile", "OnlyDollars").lacks("class Dollar");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = class_of v0
      branch.eq v1, class Dollar to b1, b2
    b1:
      return 100
    b2:
      count &(count until a sample)  else sample v1 Worth[v0]
      v2: i64 = find_method Coin.Cents v0  else throw
      call v2, v0  else invalidated
      v3: i32 = result 0
      return v3
    ");
}

#[test]
fn caller_that_passes_every_class_gets_no_guard() {
    let ir = SAMPLE.probe("EveryCoin");
    ir.lacks(", class ").has("find_method");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = class_of v0
      count &(count until a sample)  else sample v1 Worth[v0]
      v2: i64 = find_method Coin.Cents v0  else throw
      call v2, v0  else invalidated
      v3: i32 = result 0
      return v3
    ");
}
