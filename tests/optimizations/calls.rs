//! Inlining, devirtualization, casts and array stores.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("calls");

#[test]
fn small_callee_is_inlined() {
    let ir = SAMPLE.probe("SmallCallee");
    ir.lacks("call");
    SAMPLE.probe_without("inline", "SmallCallee").has("call Probe.Twice");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = add v0, v0
      return v1
    ");
}

#[test]
fn callee_marked_no_inlining_is_called() {
    let ir = SAMPLE.probe("MarkedCallee");
    ir.has("call Probe.Marked");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      call Probe.Marked, v0  else invalidated
      v1: i32 = result 0
      return v1
    ");
}

#[test]
fn exact_receiver_needs_no_check() {
    let ir = SAMPLE.probe("NewReceiver");
    ir.lacks("guard").has("return 10");
    assert_snapshot!(ir, @r"
    b0:
      return 10
    ");
}

#[test]
fn receiver_from_a_real_call_is_not_exact() {
    let ir = SAMPLE.probe("CalledReceiver");
    ir.has("class_of");
    assert_snapshot!(ir, @r"
    b0:
      call Probe.MarkedMint  else invalidated
      v0: ref = result 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = class_of v0
      guard.eq v1, class Dime  else new receiver CalledReceiver[v0]
      return 10
    ");
}

#[test]
fn subclass_that_was_never_instantiated_leaves_a_call_sealed() {
    let ir = SAMPLE.probe("OneClass");
    ir.lacks("class_of").has("return 40");
    SAMPLE.probe_without("sealing", "OneClass").has("class_of");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      return 40
    ");
}

#[test]
fn only_implementor_needs_no_class_check() {
    let ir = SAMPLE.probe("OneImplementor");
    ir.lacks("class_of").has("return 300");
    SAMPLE.probe_without("sealing", "OneImplementor").has("class_of");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      return 300
    ");
}

#[test]
fn instantiated_override_ends_sealing() {
    let ir = SAMPLE.probe("LateClass");
    ir.has("class_of").has("return 440").has("return 110");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = class_of v0
      branch.eq v1, class Gong to b1, b2
    b1:
      return 110
    b2:
      return 440
    ");
}

#[test]
fn three_classes_take_two_compares_and_no_fallback() {
    let ir = SAMPLE.probe("ThreeClasses");
    ir.has_exactly(2, ", class ").lacks("call").lacks("receiver");
    SAMPLE.probe_without("sealing", "ThreeClasses").has("else new receiver");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = class_of v0
      branch.eq v1, class Cat to b4, b1
    b1:
      branch.eq v1, class Hen to b2, b3
    b2:
      return 2
    b3:
      return 6
    b4:
      return 4
    ");
}

#[test]
fn six_classes_in_use_are_dispatched() {
    let ir = SAMPLE.probe("SixSeen");
    ir.lacks(", class ").has("find_method");
    SAMPLE.probe_without("reprofile", "SixSeen").lacks("class_of");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = class_of v0
      count &(count until a sample)  else sample v1 SixSeen[v0]
      v2: i64 = find_method Coin.Cents v0  else throw
      call v2, v0  else invalidated
      v3: i32 = result 0
      return v3
    ");
}

#[test]
fn only_receiver_seen_is_inlined_behind_a_guard() {
    let ir = SAMPLE.probe("OneSeen");
    ir.has("class Nickel  else new receiver").lacks("call");
    SAMPLE.probe_without("guards", "OneSeen").has("find_method");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = class_of v0
      guard.eq v1, class Nickel  else new receiver OneSeen[v0]
      return 5
    ");
}

#[test]
fn second_call_on_one_receiver_needs_no_guard() {
    let ir = SAMPLE.probe("OneSeenTwice");
    ir.has_exactly(1, ", class ").has("return 50");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = class_of v0
      guard.eq v1, class Quarter  else new receiver OneSeenTwice[v0]
      return 50
    ");
}

#[test]
fn only_delegate_target_seen_is_inlined_behind_a_guard() {
    let ir = SAMPLE.probe("OneLambda");
    ir.has("else new receiver").lacks("call");
    SAMPLE.probe_without("guards", "OneLambda").has("call");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: i32 = argument 1
      guard.ne v0, null  else throw NullReference
      v2: i64 = load v0.code
      guard.eq v2, Program.<>c.<Main>b__0_0  else new receiver OneLambda[v0, v1]
      v3: i32 = add v1, 1
      return v3
    ");
}

#[test]
fn six_delegate_targets_in_use_are_called() {
    let ir = SAMPLE.probe("SixLambdas");
    ir.lacks("receiver").has("call");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: i32 = argument 1
      guard.ne v0, null  else throw NullReference
      v2: ref = load v0.target
      v3: i64 = load v0.code
      count &(count until a sample)  else sample v3 SixLambdas[v0, v1]
      call v3, v2, v1  else invalidated
      v4: i32 = result 0
      return v4
    ");
}

#[test]
fn cast_to_a_type_with_one_class_is_one_compare() {
    let ir = SAMPLE.probe("CastToOne");
    ir.has("class Gate").lacks("instance_of");
    SAMPLE.probe_without("sealing", "CastToOne").has("instance_of");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      branch.eq v0, null to b2, b1
    b1:
      v1: i32 = class_of v0
      guard.eq v1, class Gate  else throw InvalidCast v0
      return v0
    b2:
      return v0
    ");
}

#[test]
fn cast_to_a_type_with_two_classes_is_a_full_test() {
    let ir = SAMPLE.probe("CastToTwo");
    ir.has("instance_of ILine");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      branch.eq v0, null to b2, b1
    b1:
      v1: i32 = instance_of ILine v0
      guard.ne v1, 0  else throw InvalidCast v0
      return v0
    b2:
      return v0
    ");
}

#[test]
fn array_store_is_unchecked_while_no_covariant_array_exists() {
    let ir = SAMPLE.probe("StoreInExact");
    ir.lacks("fits_array");
    SAMPLE.probe_without("sealing", "StoreInExact").has("fits_array");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: ref = argument 1
      guard.ne v0, null  else throw NullReference
      v2: i32 = load v0.length
      guard.ne v2, 0  else throw IndexOutOfRange
      store v0+16, v1 with barrier
      return
    ");
}

#[test]
fn array_store_is_checked_once_a_covariant_array_exists() {
    let ir = SAMPLE.probe("StoreInCovariant");
    ir.has("fits_array");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: ref = argument 1
      guard.ne v0, null  else throw NullReference
      v2: i32 = load v0.length
      guard.ne v2, 0  else throw IndexOutOfRange
      v3: i32 = fits_array v0, v1
      guard.ne v3, 0  else throw ArrayTypeMismatch
      store v0+16, v1 with barrier
      return
    ");
}

#[test]
fn type_test_compares_classes_and_settles_the_call() {
    let ir = SAMPLE.probe("TypeTest");
    ir.lacks("type of table").lacks("call").has("class Hen");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = class_of v0
      branch.eq v1, class Hen to b2, b1
    b1:
      return 0
    b2:
      return 2
    ");
}

#[test]
fn two_objects_types_are_compared_by_their_classes() {
    let ir = SAMPLE.probe("SameType");
    ir.lacks("type of table");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: ref = argument 1
      guard.ne v0, null  else throw NullReference
      v2: i32 = class_of v0
      guard.ne v1, null  else throw NullReference
      v3: i32 = class_of v1
      v4: i32 = cmp.eq v2, v3
      return v4
    ");
}

#[test]
fn a_result_is_printed_with_its_ordinal_whatever_its_register() {
    Sample("results").probe("Level").has("result 0").has_exactly(1, "result");
    Sample("results").probe("Count").has("result 1").has_exactly(1, "result");
}
