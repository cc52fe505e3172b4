//! `Program.Probe` in each of `tests/cases/whole-program`.

use insta::assert_snapshot;

use crate::ir::Ir;

fn probe(case: &str) -> Ir {
    Ir::of(&format!("tests/cases/whole-program/{case}.cs"), "Program.Probe", &[])
}

#[test]
fn sealing_is_a_null_check_and_a_constant() {
    let ir = probe("sealing");
    ir.has_exactly(1, "guard").lacks("class_of").has("return constant string");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      guard.ne v0, null  else throw NullReference
      return constant string
    ");
}

#[test]
fn two_implementors_are_a_null_check_one_compare_and_two_bodies() {
    let ir = probe("two_implementors");
    ir.has_exactly(1, "guard").has_exactly(1, ", class ").lacks("call").has("add v1, 85").has("mul v1, 3");
    assert_snapshot!(ir, @r"
    b0:
      v0: ref = argument 0
      v1: i32 = argument 1
      guard.ne v0, null  else throw NullReference
      v2: i32 = class_of v0
      branch.eq v2, class Postcard to b1, b2
    b1:
      v3: i32 = add v1, 85
      return v3
    b2:
      v4: i32 = mul v1, 3
      return v4
    ");
}

#[test]
fn static_constant_is_1059() {
    let ir = probe("static_constant");
    ir.lacks("load").lacks("guard").has("return 1059");
    assert_snapshot!(ir, @r"
    b0:
      return 1059
    ");
}
