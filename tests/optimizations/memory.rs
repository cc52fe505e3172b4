//! Escape analysis, locals, loads and write barriers.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("memory");

#[test]
fn object_that_stays_local_is_not_allocated() {
    let ir = SAMPLE.probe("LocalObject");
    ir.lacks("= new");
    SAMPLE.probe_without("escape", "LocalObject").has("new Point");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = argument 1
      v2: i32 = add v0, v1
      return v2
    ");
}

#[test]
fn object_that_escapes_only_in_unreached_code_is_left_to_the_exit() {
    let ir = SAMPLE.probe("ObjectOnColdPath");
    ir.lacks("= new").has("=Point{");
    SAMPLE.probe_without("prune", "ObjectOnColdPath").has("new Point");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: ref = argument 1
      guard.ne v0, 599  else unreached ObjectOnColdPath[v0, v1, v2, v2] v2=Point{v0}
      return v0
    ");
}

#[test]
fn returned_object_is_allocated() {
    let ir = SAMPLE.probe("ReturnedObject");
    ir.has("new Point");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: ref = new Point  else throw
      store v1.X, v0
      return v1
    ");
}

#[test]
fn box_that_stays_local_is_not_allocated() {
    let ir = SAMPLE.probe("LocalBox");
    ir.lacks("= new");
    SAMPLE.probe_without("escape", "LocalBox").has("new int");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = add v0, 1
      return v1
    ");
}

#[test]
fn returned_box_is_allocated() {
    let ir = SAMPLE.probe("ReturnedBox");
    ir.has("new int");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: ref = new int  else throw
      store v1+8, v0
      return v1
    ");
}

#[test]
fn closure_given_to_an_inlined_method_is_not_allocated() {
    let ir = SAMPLE.probe("LocalClosure");
    ir.lacks("= new").lacks("call");
    SAMPLE.probe_without("escape", "LocalClosure").has("new Func");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = add v0, 3
      return v1
    ");
}

#[test]
fn closure_given_to_a_real_call_is_allocated() {
    let ir = SAMPLE.probe("PassedClosure");
    ir.has_exactly(2, "= new");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: ref = new Probe.<>c__DisplayClass11_0  else throw
      store v1.k, v0
      v2: ref = new Func<int, int>  else throw
      store v2.target, v1
      store v2.code, Probe.<>c__DisplayClass11_0.<PassedClosure>b__0
      call Probe.Call, v2  else invalidated
      v3: i32 = result 0
      return v3
    ");
}

#[test]
fn foreach_over_what_is_always_a_list_allocates_nothing() {
    let ir = SAMPLE.probe("SumOfList");
    ir.lacks("= new").lacks("call");
    SAMPLE.probe_without("escape", "SumOfList").has("new List<int>.Enumerator");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = class_of v0
      guard.eq v1, class List<int>  else new receiver SumOfList[v0, 0]
      v2: i32 = load v0.version
      v3: i32 = load v0.size
      v4: ref = load v0.items
      guard.ne v4, null  else hoisted check SumOfList[0, v5] v5=List<int>.Enumerator{v0, v2, 0, 0}
      v6: i32 = load v4.length
      jump b1(0, 0, 0)
    b1(v7: i32, v8: i32, v9: i32):
      branch.ge.un v8, v3 to b3, b2
    b2:
      guard.lt.un v8, v6  else throw IndexOutOfRange SumOfList[v5] v5=List<int>.Enumerator{v0, v2, v8, v9}
      v10: i32 = load v4[v8]
      v11: i32 = add v8, 1
      v12: i32 = add v7, v10
      jump b1(v12, v11, v10)
    b3:
      return v7
    ");
}

#[test]
fn returned_enumerator_is_allocated() {
    let ir = SAMPLE.probe("ReturnedEnumerator");
    ir.has("new List<int>.Enumerator");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = class_of v0
      guard.eq v1, class List<int>  else new receiver ReturnedEnumerator[v0]
      v2: i32 = load v0.version
      v3: ref = new List<int>.Enumerator  else throw
      store v3.list, v0
      store v3.version, v2
      store v3.next, 0
      store v3.current, 0
      return v3
    ");
}

#[test]
fn local_whose_address_goes_to_an_inlined_method_is_in_a_register() {
    let ir = SAMPLE.probe("InlinedByref");
    ir.lacks("local").lacks("store");
    SAMPLE.probe_without("locals", "InlinedByref").has("local");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = add v0, 1
      return v1
    ");
}

#[test]
fn local_whose_address_goes_to_a_real_call_stays_in_memory() {
    let ir = SAMPLE.probe("PassedByref");
    ir.has("local").has("load");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: addr = local.8
      store v1+0, v0
      call Probe.Opaque, v1  else invalidated PassedByref[v1]
      v2: i32 = result 0
      v3: i32 = load v1+0
      v4: i32 = add v2, v3
      return v4
    ");
}

#[test]
fn stored_value_is_reused_past_a_store_to_another_field() {
    let ir = SAMPLE.probe("LoadPastOtherField");
    ir.lacks("load").has("return 5");
    SAMPLE.probe_without("loads", "LoadPastOtherField").has("load");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: ref = argument 1
      guard.ne v0, null  else throw NullReference
      store v0.X, 5
      guard.ne v1, null  else throw NullReference
      store v1.Y, 6
      return 5
    ");
}

#[test]
fn field_is_loaded_again_after_a_store_that_may_alias() {
    let ir = SAMPLE.probe("LoadPastSameField");
    ir.has("load v0.X");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: ref = argument 1
      guard.ne v0, null  else throw NullReference
      store v0.X, 5
      guard.ne v1, null  else throw NullReference
      store v1.X, 6
      v2: i32 = load v0.X
      return v2
    ");
}

#[test]
fn store_into_a_new_object_has_no_barrier() {
    let ir = SAMPLE.probe("StoreInNew");
    ir.has("store").lacks("barrier");
    SAMPLE.probe_without("barriers", "StoreInNew").has("with barrier");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: ref = new Link  else throw
      store v1.Next, v0
      return v1
    ");
}

#[test]
fn store_into_an_object_of_unknown_age_has_a_barrier() {
    let ir = SAMPLE.probe("StoreInOld");
    ir.has("with barrier");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: ref = argument 1
      guard.ne v0, null  else throw NullReference
      store v0.Next, v1 with barrier
      return
    ");
}

#[test]
fn store_through_a_byref_changes_no_field_if_that_is_seen_to_point_to_an_element() {
    SAMPLE.probe("LoadPastElementByref").has("return 5");
    SAMPLE.probe("LoadPastAnyByref").lacks("return 5");
}

#[test]
fn masked_long_index_is_known_to_fit_an_int() {
    SAMPLE.probe("LoadPastElementByref").lacks("select");
}
