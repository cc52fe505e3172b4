//! Allowing pointers costs nothing until they are used.

use crate::ir::Ir;

const SOURCE: &str = "tests/optimizations/punning.cs";

#[test]
fn allowing_pointers_changes_no_ir() {
    let refused = Ir::of(SOURCE, "Probe.WriteBoth", &["--deny-io"]);
    refused.lacks("load");
    for flags in [&[][..], &["--allow-unsafe"]] {
        assert_eq!(Ir::of(SOURCE, "Probe.WriteBoth", flags).to_string(), refused.to_string(), "{flags:?}");
    }
}

#[test]
fn fields_may_overlap_once_unsafe_code_has_run() {
    Ir::of("tests/cases/speculation/punned_object_passed_on.cs", "Program.WriteBoth", &[]).has("load");
}
