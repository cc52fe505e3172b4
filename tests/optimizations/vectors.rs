//! Vectors stay whole in registers, and counted loops run several turns at once.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("vectors");
const ANY_VECTOR: &str = "v256";

#[test]
fn vector_stays_whole_through_loads_loops_and_stores() {
    let ir = SAMPLE.probe("Blend");
    ir.has_exactly(1, "load.16").has_exactly(1, "store.16").lacks("store v");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: ref = argument 1
      v2: f32 = argument 8
      guard.ne v0, null  else hoisted check Blend[v0, v1, v2, 0.0, 0.0, 0.0, 0.0, 0]
      v3: i32 = load v0.length
      v4: v128 = pack v2, v2, v2, v2
      v5: v128 = pack 0.0, 0.0, 0.0, 0.0
      jump b1(0, v5)
    b1(v6: i32, v7: v128):
      branch.lt v6, v3 to b2, b3
    b2:
      v8: v128 = mul.f32 v7, v4
      v9: addr = index.16 v0, v6
      v10: v128 = load.16 v9
      v11: v128 = add.f32 v8, v10
      v12: i32 = add v6, 1
      jump b1(v12, v11)
    b3:
      guard.ne v1, null  else throw NullReference
      v13: i32 = load v1.length
      guard.ne v13, 0  else throw IndexOutOfRange
      store.16 v1, v7
      return
    ");
}

#[test]
fn map_takes_eight_turns_at_once() {
    let ir = SAMPLE.probe("Halve");
    ir.has("mul.f32").has("store.32");
    SAMPLE.probe_without("vectorize", "Halve").lacks(ANY_VECTOR);
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else hoisted check Halve[v0, 0]
      v1: i32 = load v0.length
      jump b1
    b1:
      v2: i32 = select.gt v1, 0, v1, 0
      branch.ge v2, 8 to b2, b7
    b2:
      v3: i32 = add v2, -8
      v4: v256 = pack 4539628425446424576, 4539628425446424576, 4539628425446424576, 4539628425446424576
      jump b3(0)
    b3(v5: i32):
      v6: v256 = load.32 v0, v5
      v7: v256 = mul.f32 v6, v4
      store.32 v0, v5, v7
      v8: i32 = add v5, 8
      branch.le v8, v3 to b4, b5
    b4:
      jump b3(v8)
    b5:
      jump b6(v8)
    b6(v9: i32):
      jump b8(v9)
    b7:
      jump b8(0)
    b8(v10: i32):
      branch.lt v10, v1 to b9, b10
    b9:
      v11: f32 = load v0[v10]
      v12: f32 = mul v11, 0.5
      store v0[v10], v12
      v13: i32 = add v10, 1
      jump b8(v13)
    b10:
      return
    ");
}

#[test]
fn reduction_keeps_a_result_in_each_lane() {
    let ir = SAMPLE.probe("Greatest");
    ir.has("max.i32").lacks("blend");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else hoisted check Greatest[0, v0, 0]
      v1: i32 = load v0.length
      jump b1
    b1:
      v2: i32 = select.gt v1, 0, v1, 0
      branch.ge v2, 8 to b2, b7
    b2:
      v3: i32 = add v2, -8
      v4: v256 = pack 0, 0, 0, 0
      v5: v256 = pack 1, 8589934595, 17179869189, 25769803783
      v6: v256 = pack 12884901890, 4294967296, 30064771078, 21474836484
      v7: v256 = pack 21474836484, 30064771078, 4294967296, 12884901890
      jump b3(0, v4)
    b3(v8: i32, v9: v256):
      v10: v256 = load.32 v0, v8
      v11: v256 = max.i32 v9, v10
      v12: i32 = add v8, 8
      branch.le v12, v3 to b4, b5
    b4:
      jump b3(v12, v11)
    b5:
      jump b6(v12, v11)
    b6(v13: i32, v14: v256):
      v15: v256 = permute.u32 v14, v5
      v16: v256 = max.i32 v14, v15
      v17: v256 = permute.u32 v16, v6
      v18: v256 = max.i32 v16, v17
      v19: v256 = permute.u32 v18, v7
      v20: v256 = max.i32 v18, v19
      v21: i64 = part.0 v20
      v22: i32 = conv.i32 v21
      jump b8(v22, v13)
    b7:
      jump b8(0, 0)
    b8(v23: i32, v24: i32):
      branch.lt v24, v1 to b9, b10
    b9:
      v25: i32 = load v0[v24]
      v26: i32 = select.gt v23, v25, v23, v25
      v27: i32 = add v24, 1
      jump b8(v26, v27)
    b10:
      return v23
    ");
}

#[test]
fn search_leaves_the_group_with_a_match_to_the_loop_itself() {
    let ir = SAMPLE.probe("Find");
    ir.has("signbits.i32");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: i32 = argument 1
      guard.ne v0, null  else hoisted check Find[v0, v1, 0]
      v2: i32 = load v0.length
      jump b1
    b1:
      v3: i32 = select.gt v2, 0, v2, 0
      branch.ge v3, 8 to b2, b9
    b2:
      v4: i32 = add v3, -8
      v5: v256 = broadcast.i32 v1
      jump b3(0)
    b3(v6: i32):
      v7: v256 = load.32 v0, v6
      v8: v256 = compare(eq).i32 v7, v5
      v9: i32 = signbits.i32 v8
      branch.eq v9, 0 to b4, b7
    b4:
      v10: i32 = add v6, 8
      branch.le v10, v4 to b5, b6
    b5:
      jump b3(v10)
    b6:
      jump b8(v10)
    b7:
      jump b8(v6)
    b8(v11: i32):
      jump b10(v11)
    b9:
      jump b10(0)
    b10(v12: i32):
      branch.lt v12, v2 to b11, b14
    b11:
      v13: i32 = load v0[v12]
      branch.ne v13, v1 to b12, b13
    b12:
      v14: i32 = add v12, 1
      jump b10(v14)
    b13:
      return v12
    b14:
      return -1
    ");
}

#[test]
fn vector_loop_polls_too() {
    SAMPLE.probe_with_polls("Halve").has("store.32").has_exactly(2, "poll");
}

#[test]
fn floats_are_added_in_order() {
    let ir = SAMPLE.probe("SumOfFloats");
    ir.lacks(ANY_VECTOR);
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else hoisted check SumOfFloats[0.0, v0, 0]
      v1: i32 = load v0.length
      jump b1(0.0, 0)
    b1(v2: f32, v3: i32):
      branch.lt v3, v1 to b2, b3
    b2:
      v4: f32 = load v0[v3]
      v5: f32 = add v2, v4
      v6: i32 = add v3, 1
      jump b1(v5, v6)
    b3:
      return v2
    ");
}

#[test]
fn sum_that_is_used_on_the_way_is_no_reduction() {
    SAMPLE.probe("RunningTotals").lacks(ANY_VECTOR);
}

#[test]
fn bound_inside_a_wider_test_does_not_limit_the_loads() {
    SAMPLE.probe("SumWhile").lacks(ANY_VECTOR);
}

#[test]
fn short_loop_is_left_alone() {
    SAMPLE.probe("SumOfFew").lacks(ANY_VECTOR);
}
