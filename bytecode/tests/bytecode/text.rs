//! What the text form accepts, how it is printed, and its errors.

use interp_bytecode::*;

use crate::{FEATURES, MANUAL, file, in_method, open, round_trip};

#[test]
fn every_construct_is_printed_as_it_was_written() {
    assert_eq!(round_trip(&file(FEATURES)), FEATURES);
}

#[test]
fn the_manuals_example_assembles() {
    let example = MANUAL.split("```").find_map(|block| block.strip_prefix("bca")).unwrap();
    let printed = round_trip(&file(example));
    assert!(printed.contains("call Tally::AddSquare(this, i32), %0, %1"), "{printed}");
    assert!(printed.contains("field.get this, Tally::total: i32"), "{printed}");
}

#[test]
fn layout_does_not_matter() {
    let loose = FEATURES.replace("    ", "\t").replace(", ", ",\n").replace('\n', " // note\r\n\r\n");
    assert_eq!(file(&format!("\u{feff}{loose}")), file(FEATURES));
    assert_eq!(file(&loose.replace("\r\n", "\n").replace('\n', "\r")), file(FEATURES));
}

#[test]
fn keywords_can_name_registers_and_labels() {
    let named = "reg line, try: i32\nreg:\nline = add try, 0x10\nlocal: i32 = move line\njump reg";
    let plain = "reg x, y: i32\nL:\nx = add y, 16\nz: i32 = move x\njump L";
    assert_eq!(file(&in_method(named)), file(&in_method(plain)));
}

#[test]
fn any_text_can_be_a_name() {
    let keywords =
        "this static fn none via i32 out class generic as at get extends bits null reg line try x".split(' ');
    for name in keywords.chain(["", "%0", "1st", "-", "a b", "//", "\"", "\\", "\n", "\u{feff}", "é", "e\u{301}"]) {
        let mut data = assemble(&FEATURES.replace("Outer#1", "Last")).unwrap();
        data.names.fill(name.into());
        round_trip(&write(&data));
    }
}

#[test]
fn errors_give_the_place_and_the_cause() {
    let in_bodies = [
        ("  frob a", "2:3: expected an instruction, found `frob`"),
        ("a = add a", "2:10: expected `,`, found the end of the line"),
        ("a = add a, b", "2:12: the register `b` is not declared"),
        ("add a, 1", "2:1: expected a register for the result, as in `x = add`"),
        ("a = return", "2:5: `return` has no result to assign"),
        ("reg a: i64", "2:5: the register `a` is declared twice"),
        ("jump away", "2:6: the label `away` is not declared"),
        ("jump end\nend:", "2:6: no instruction follows the label `end`"),
        ("a = zero", "3:1: expected a last instruction that does not fall through, like `return`"),
        ("A:\nreturn\nB:\ntry B to A fault a into a at A", "5:10: the protected range ends before it starts"),
        ("a = string \"é\\q\"", r#"2:14: expected one of the escapes \n \r \t \0 \\ \" \' \u{HEX}"#),
        ("a = string \"open", "2:12: expected a string, found a string with no closing quote"),
        ("array.init a, x\"01 2\"", "2:21: expected a hex digit"),
        ("a = typeof Missing\nreturn", "2:12: this module has no class `Missing`"),
        ("call C::N\nreturn", "2:9: the class declares no `N`"),
        ("call System.GC::Collect\nreturn", "2:17: `Collect` is in another module, so it needs its signature"),
    ];
    let in_modules = [
        ("class C {", "1:10: expected `}`, found the end of the file"),
        ("class C\nclass C", "2:7: the class `C` is declared twice"),
        ("class C { field public private f: i32 }", "1:24: `private` conflicts with an earlier flag"),
        ("class C { field f: u8 = 256 }", "1:25: expected an integer from -128 to 255, found `256`"),
        ("module M version 1.2", "1:18: expected a version, such as 1.0.0.0, found `1.2`"),
        ("entry C::F\nclass C { method F()\nmethod F(i32) }", "1:10: expected `F#N`, with N from 0 to 1"),
    ];
    let in_bodies = in_bodies.map(|(body, error)| (in_method(body), error));
    for (text, error) in in_bodies.into_iter().chain(in_modules.map(|(text, error)| (text.into(), error))) {
        assert_eq!(assemble(&text).unwrap_err().to_string(), error);
    }
}

#[test]
fn types_may_nest_up_to_the_limit_and_no_further() {
    let field = |open: &str, close: &str, levels| {
        format!("class C {{ field f: {}i32{} }}", open.repeat(levels), close.repeat(levels))
    };
    round_trip(&file(&field("C<", ">", MAX_TYPE_DEPTH as usize - 1)));
    for text in [field("C<", ">", MAX_TYPE_DEPTH as usize), field("(", ")", 100_000), field("", "[]", 100_000)] {
        assert!(assemble(&text).unwrap_err().message.starts_with("a type may be at most 128 deep"));
    }
}

#[test]
fn what_the_text_cannot_say_is_refused() {
    let mut data = assemble(&in_method("return")).unwrap();
    data.bodies[0].registers.clear();
    assert!(matches!(disassemble(&open(&data)), Err(FormatError::Malformed { what: "body (too few registers)", .. })));
}

#[test]
fn a_small_file_cannot_ask_for_endless_text() {
    let mut data = assemble(&format!("class C {{ field f: C<{}C> }}", "C, ".repeat(5_000))).unwrap();
    data.names[data.classes[0].name.index()] = "C".repeat(100_000);
    assert_eq!(disassemble(&open(&data)), Err(FormatError::TextTooLong { limit: 256 << 20 }));
}
