//! Where loops poll for an interrupt.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("polls");
const END_OF_STRIP: &str = ", 2047";

#[test]
fn counted_loop_polls_once_for_each_strip() {
    let ir = SAMPLE.probe_with_polls("Count");
    ir.has_exactly(1, "poll").has(END_OF_STRIP);
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = argument 1
      jump b1(0, v0)
    b1(v2: i32, v3: i32):
      poll  else interrupt
      v4: i32 = add v3, 1
      v5: i32 = or v4, 2047
      v6: i32 = select.lt v5, v1, v5, v1
      jump b2(v2, v3)
    b2(v7: i32, v8: i32):
      branch.lt v8, v6 to b3, b4
    b3:
      v9: i32 = add v7, v8
      v10: i32 = add v8, 1
      jump b2(v9, v10)
    b4:
      branch.lt v8, v1 to b5, b6
    b5:
      jump b1(v7, v8)
    b6:
      return v7
    ");
}

#[test]
fn every_shape_of_counted_loop_runs_in_strips() {
    for method in ["CountUnsigned", "CountLong", "TestsLast"] {
        SAMPLE.probe_with_polls(method).has_exactly(1, "poll").has_exactly(1, END_OF_STRIP);
    }
}

#[test]
fn outer_loop_polls_only_if_a_turn_can_miss_the_inner_one() {
    SAMPLE.probe_with_polls("Nested").has_exactly(1, "poll").has_exactly(1, END_OF_STRIP);
    SAMPLE.probe_with_polls("SometimesNested").has_exactly(2, "poll");
}

#[test]
fn search_that_succeeds_at_once_does_not_poll() {
    assert_snapshot!(SAMPLE.probe_with_polls("Search"), @r"
    b0:
      v0: ref = argument 0
      v1: i32 = argument 1
      jump b1(0)
    b1(v2: i32):
      guard.ne v0, null  else throw NullReference
      v3: i32 = load v0.length
      guard.lt.un v2, v3  else throw IndexOutOfRange
      v4: i32 = load v0[v2]
      branch.ne v4, v1 to b2, b3
    b2:
      poll  else interrupt
      v5: i32 = add v2, 1
      jump b1(v5)
    b3:
      return v2
    ");
}

#[test]
fn polls_in_a_tangle_of_gotos_stay_where_they_are() {
    SAMPLE.probe_with_polls("Tangled").has_exactly(2, "poll").lacks(END_OF_STRIP);
}

#[test]
fn other_loops_poll_on_every_turn() {
    for method in ["UpTo", "ByTwos", "Shrinking", "Calling", "Brief"] {
        SAMPLE.probe_with_polls(method).has("poll").lacks(END_OF_STRIP);
    }
}

#[test]
fn with_no_time_limit_there_are_no_polls_or_strips() {
    SAMPLE.probe("Count").lacks("poll").lacks(END_OF_STRIP);
}
