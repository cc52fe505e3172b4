//! Escape analysis for each path, through merges and loops, and of small arrays.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("escapes");

#[test]
fn object_is_made_only_on_the_path_where_it_escapes() {
    let ir = SAMPLE.probe("RareEscape");
    ir.after_entry_block().has("new Point");
    SAMPLE.probe_without("sink", "RareEscape").after_entry_block().lacks("new Point");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = and v0, 7
      branch.eq v1, 0 to b2, b1
    b1:
      return v0
    b2:
      v2: ref = new Point  else heap full RareEscape[v1, v3] v3=Point{v0, 2}
      store v2.X, v0
      store v2.Y, 2
      call Probe.Keep, v2  else invalidated
      return 0
    ");
}

#[test]
fn field_is_read_from_the_object_only_if_that_has_been_made() {
    let ir = SAMPLE.probe("UsedAfterRareEscape");
    ir.has_exactly(1, "= new").after_entry_block().has("new Point").has("unmade");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = and v0, 7
      branch.ne v1, 0 to b1, b2
    b1:
      jump b3(unmade)
    b2:
      v2: ref = new Point  else heap full UsedAfterRareEscape[v1, v3] v3=Point{v0, 2}
      store v2.X, v0
      store v2.Y, 2
      call Probe.Keep, v2  else invalidated UsedAfterRareEscape[v3] v3=v2
      jump b3(v2)
    b3(v4: addr):
      branch.ne v4, unmade to b5, b4
    b4:
      jump b6(v0)
    b5:
      v5: i32 = load v4.X
      jump b6(v5)
    b6(v6: i32):
      return v6
    ");
}

#[test]
fn object_that_usually_escapes_is_made_at_once() {
    let ir = SAMPLE.probe("UsualEscape");
    ir.lacks("unmade").after_entry_block().lacks("= new");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: ref = new Point  else throw
      store v1.X, v0
      store v1.Y, 2
      v2: i32 = and v0, 7
      branch.eq v2, 0 to b2, b1
    b1:
      call Probe.Keep, v1  else invalidated UsualEscape[v1]
      jump b3
    b2:
      jump b3
    b3:
      v3: i32 = load v1.X
      return v3
    ");
}

#[test]
fn new_objects_that_meet_are_not_made() {
    let ir = SAMPLE.probe("Merged");
    ir.lacks("= new");
    SAMPLE.probe_without("sink", "Merged").has_exactly(2, "new Point");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = and v0, 1
      v2: i32 = select.eq v1, 0, v0, 2
      v3: i32 = select.eq v1, 0, 1, v0
      v4: i32 = sub v2, v3
      return v4
    ");
}

#[test]
fn object_that_two_variables_may_name_is_made() {
    SAMPLE.probe("MergedWithAlias").has_exactly(2, "new Point");
}

#[test]
fn object_that_is_carried_round_a_loop_is_made_once_after_it() {
    let ir = SAMPLE.probe("Carried");
    ir.has_exactly(1, "= new").lacks("load");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      jump b1(0, 0, 1)
    b1(v1: i32, v2: i32, v3: i32):
      branch.lt v1, v0 to b2, b3
    b2:
      v4: i32 = add v2, v3
      v5: i32 = add v1, 1
      jump b1(v5, v3, v4)
    b3:
      v6: ref = new Point  else heap full Carried[v0, v7, v1] v7=Point{v2, v3}
      store v6.X, v2
      store v6.Y, v3
      return v6
    ");
}

#[test]
fn params_array_that_a_loop_reads_is_not_made() {
    let ir = SAMPLE.probe("Params");
    ir.lacks("= new");
    SAMPLE.probe_without("sink", "Params").has("new int[]");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = shl v0, 1
      jump b1(0, 0)
    b1(v2: i32, v3: i32):
      branch.lt v3, 3 to b2, b3
    b2:
      v4: i32 = select.eq v3, 1, v1, v0
      v5: i32 = select.eq v3, 2, 7, v4
      v6: i32 = add v2, v5
      v7: i32 = add v3, 1
      jump b1(v6, v7)
    b3:
      return v2
    ");
}

#[test]
fn array_is_made_if_choosing_among_its_elements_would_cost_more() {
    SAMPLE.probe("LongArray").has("new int[]").lacks("select");
}
