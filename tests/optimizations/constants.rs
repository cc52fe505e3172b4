//! Statics, string literals and division.

use insta::assert_snapshot;

use crate::ir::Sample;

const SAMPLE: Sample = Sample("constants");

#[test]
fn readonly_static_is_a_constant() {
    let ir = SAMPLE.probe("Readonly");
    ir.has("return 12");
    SAMPLE.probe_without("statics", "Readonly").has("load Config.Fixed");
    assert_snapshot!(ir, @r"
    b0:
      return 12
    ");
}

#[test]
fn plain_static_that_never_changed_is_a_constant() {
    let ir = SAMPLE.probe("Plain");
    ir.has("return 34");
    SAMPLE.probe_without("statics", "Plain").has("load Config.Plain");
    assert_snapshot!(ir, @r"
    b0:
      return 34
    ");
}

#[test]
fn static_that_was_stored_to_is_loaded() {
    let ir = SAMPLE.probe("Stored");
    ir.has("load Config.Stored");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = load Config.Stored
      return v0
    ");
}

#[test]
fn static_whose_address_was_taken_is_loaded() {
    let ir = SAMPLE.probe("Borrowed");
    ir.has("load Config.Borrowed");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = load Config.Borrowed
      return v0
    ");
}

#[test]
fn object_in_a_folded_static_has_an_exact_class() {
    let ir = SAMPLE.probe("StaticReceiver");
    ir.lacks("guard").lacks("call");
    SAMPLE.probe_without("statics", "StaticReceiver").has("class_of");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = add v0, 7
      return v1
    ");
}

#[test]
fn field_of_a_constant_object_is_still_loaded() {
    let ir = SAMPLE.probe("FieldOfStatic");
    ir.has("load constant Counter.Value");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = load constant Counter.Value
      return v0
    ");
}

#[test]
fn delegate_in_a_readonly_static_is_inlined_with_no_guard() {
    let ir = SAMPLE.probe("ReadonlyDelegate");
    ir.lacks("guard").lacks("call");
    SAMPLE.probe_without("statics", "ReadonlyDelegate").has("guard");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = add v0, 11
      return v1
    ");
}

#[test]
fn delegate_in_a_plain_static_is_inlined_with_no_guard() {
    let ir = SAMPLE.probe("PlainDelegate");
    ir.lacks("guard").lacks("call");
    SAMPLE.probe_without("statics", "PlainDelegate").has("guard");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = add v0, 22
      return v1
    ");
}

#[test]
fn delegate_in_a_static_that_was_stored_to_is_checked() {
    let ir = SAMPLE.probe("SwappedDelegate");
    ir.has("load Config.SwappedRule").has("guard.eq");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: ref = load Config.SwappedRule
      guard.ne v1, null  else throw NullReference
      v2: i64 = load v1.code
      guard.eq v2, Program.<>c.<Main>b__0_0  else mispredicted receiver SwappedDelegate[v0, v1]
      v3: i32 = add v0, 44
      return v3
    ");
}

#[test]
fn length_of_a_string_literal_is_a_constant() {
    let ir = SAMPLE.probe("LiteralLength");
    ir.has("return 7");
    assert_snapshot!(ir, @r"
    b0:
      return 7
    ");
}

#[test]
fn length_of_a_string_argument_is_loaded() {
    let ir = SAMPLE.probe("ArgumentLength");
    ir.has("load v0.length");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      v1: i32 = load v0.length
      return v1
    ");
}

#[test]
fn division_by_a_constant_is_a_multiplication() {
    let ir = SAMPLE.probe("BySeven");
    ir.lacks("div").lacks("guard").has("mul");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = shr v0, 31
      v2: i64 = conv.i64 v0
      v3: i64 = mul v2, 2454267027
      v4: i64 = shr v3, 34
      v5: i32 = conv.i32 v4
      v6: i32 = sub v5, v1
      return v6
    ");
}

#[test]
fn unsigned_remainder_by_a_constant_is_a_multiplication() {
    let ir = SAMPLE.probe("UnsignedByTen");
    ir.lacks("rem").lacks("div").has("mul");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i64 = conv.u64 v0
      v2: i64 = mul.high.un v1, 1844674407370955162
      v3: i32 = conv.i32 v2
      v4: i32 = mul v3, 10
      v5: i32 = sub v0, v4
      return v5
    ");
}

#[test]
fn division_by_a_variable_keeps_its_checks() {
    let ir = SAMPLE.probe("ByVariable");
    ir.has("= div").has("throw DivideByZero").has("throw Overflow");
    assert_snapshot!(ir, @r"
    b0:
      v0: i32 = argument 0
      v1: i32 = argument 1
      guard.ne v1, 0  else throw DivideByZero
      v2: i32 = xor v0, -2147483648
      v3: i32 = add v1, 1
      v4: i32 = or v2, v3
      guard.ne v4, 0  else throw Overflow
      v5: i32 = div v0, v1
      return v5
    ");
}
