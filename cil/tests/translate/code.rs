//! The instructions that single methods become.

use std::collections::HashMap;

use interp_bytecode::{BinaryOp, Body, Condition, HandlerKind, Instr, Label, Reg, Source};

use crate::{body, samples, text};

fn mnemonics(body: &Body) -> String {
    body.code.iter().map(Instr::mnemonic).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_code(expected: &[(&str, &str)]) {
    let module = samples();
    let actual: Vec<_> = expected.iter().map(|&(name, _)| (name, mnemonics(body(&module, name)))).collect();
    assert_eq!(actual, expected.iter().map(|&(name, code)| (name, code.to_owned())).collect::<Vec<_>>());
}

#[test]
fn results_go_straight_to_their_variables() {
    assert_code(&[
        ("SumTo", "const const jump add add br.lt return"),
        ("Choose", "br.ne move jump move mul return"),
        ("Coalesce", "br.ne zero jump call br.ne move br.ne string return"),
    ]);
}

/// Runs a body that only moves, adds and tests integers.
fn evaluate(body: &Body, arguments: &[i64]) -> i64 {
    let mut registers: HashMap<Reg, i64> = (0..).map(Reg).zip(arguments.iter().copied()).collect();
    let mut at = 0;
    loop {
        let instr = &body.code[at];
        at += 1;
        let read = |source| match source {
            Source::Reg(reg) => registers[&reg],
            Source::Imm(value) => value,
        };
        match *instr {
            Instr::Const { dst, value } => _ = registers.insert(dst.0, value),
            Instr::Move { dst, src } => _ = registers.insert(dst.0, registers[&src]),
            Instr::Binary { op: BinaryOp::Add, dst, lhs, rhs } => {
                _ = registers.insert(dst.0, registers[&lhs] + read(rhs))
            }
            Instr::Branch { condition: Condition::Ne, lhs, rhs, .. } if registers[&lhs] == read(rhs) => {}
            Instr::Branch { condition: Condition::Ne, target, .. } | Instr::Jump { target } => at = target.0 as usize,
            Instr::Return { value: Some(value) } => return registers[&value],
            _ => panic!("cannot evaluate {instr:?}"),
        }
    }
}

#[test]
fn an_overwritten_variable_keeps_its_old_value_on_the_stack() {
    let module = samples();
    assert_eq!(evaluate(body(&module, "PostIncrement"), &[10]), 21);
    assert_eq!(evaluate(body(&module, "OverwrittenInOneArm"), &[10, 0]), 11);
    assert_eq!(evaluate(body(&module, "OverwrittenInOneArm"), &[10, 1]), 15);
}

#[test]
fn comparisons_and_conversions_fuse() {
    assert_code(&[("AtMost", "cmp.le return"), ("IsPresent", "cmp.ne return"), ("ToFloat", "conv.un.f32 return")]);
}

#[test]
fn converted_constants_become_immediates() {
    let module = samples();
    let [Instr::Binary { rhs: factor, .. }, Instr::Binary { rhs: addend, .. }, _] = body(&module, "Constants").code[..]
    else {
        panic!("a product and a sum")
    };
    assert_eq!([factor, addend], [Source::Imm(3), Source::Imm(0xffff_ffff)]);
}

#[test]
fn only_an_escaping_address_needs_memory() {
    assert_code(&[
        ("StructsInRegisters", "new field.get field.get add field.get field.get add return"),
        ("AddressTaken", "local.set local.addr call return"),
        ("Unassigned", "zero return"),
    ]);
}

#[test]
fn idioms_become_instructions() {
    assert_code(&[
        ("Bind", "delegate.virtual return"),
        ("TypeOf", "typeof return"),
        ("Grid", "const const multi.new array.init const const multi.get const const multi.set return"),
        ("StackData", "const span.stack span.init call call return"),
        ("InPlace", "span.data store return"),
    ]);
}

#[test]
fn spans_get_exactly_their_data() {
    let module = samples();
    for (name, expected) in [("Utf8", &b"abc"[..]), ("Enums", &[0, 2]), ("StackFilled", &[7; 4])] {
        let data = body(&module, name).code.iter().find_map(|instr| match instr {
            Instr::SpanData { data, .. } | Instr::SpanInit { data, .. } => Some(&module.blobs[data.index()][..]),
            _ => None,
        });
        assert_eq!(data, Some(expected), "{name}");
    }
}

#[test]
fn stack_initializers_store_each_element_in_order() {
    let module = samples();
    for name in ["StackMixed", "StackGeneric"] {
        let indices = body(&module, name).code.array_windows().filter_map(|pair| match pair {
            [Instr::Const { dst, value }, Instr::SpanSet { index, .. }] if dst.0 == *index => Some(*value),
            _ => None,
        });
        assert_eq!(indices.collect::<Vec<_>>(), [0, 1, 2], "{name}");
    }
}

#[test]
fn pointer_conversions_are_explicit() {
    assert_code(&[
        ("Index", "conv.i64 mul add load return"),
        ("Either", "br.ne reinterpret return return"),
        ("Fixed", "field.addr field.addr conv.i64 mul reinterpret add reinterpret load return"),
        ("Indirect", "function.addr const call.indirect return"),
    ]);
}

fn handlers_at(body: &Body, at: usize) -> Vec<HandlerKind> {
    let covering = body.handlers.iter().filter(|handler| (handler.start..handler.end).contains(&Label(at as u32)));
    covering.map(|handler| handler.kind).collect()
}

#[test]
fn each_copy_of_a_finally_has_its_own_catch_and_lies_outside_the_try() {
    let module = samples();
    let body = body(&module, "TwoWaysOut");
    let copies = body.code.iter().enumerate().filter(|(_, instr)| match instr {
        Instr::Call { method, .. } => text(&module, module.method_refs[method.index()].name) == "WriteLine",
        _ => false,
    });
    let handlers: Vec<_> = copies.map(|(at, _)| handlers_at(body, at)).collect();
    assert_eq!(handlers.len(), 3);
    assert!(handlers.iter().all(|kinds| matches!(kinds[..], [HandlerKind::Catch(_)])), "{handlers:?}");
}

#[test]
fn a_filter_is_unprotected_and_its_handler_rethrows_to_the_outer_catch() {
    let module = samples();
    let body = body(&module, "Filtered");
    let handlers_of = |mnemonic| handlers_at(body, body.code.iter().position(|it| it.mnemonic() == mnemonic).unwrap());
    assert!(matches!(handlers_of("div")[..], [HandlerKind::Filter(_), HandlerKind::Catch(_)]));
    assert_eq!(handlers_of("end.filter"), []);
    assert!(matches!(handlers_of("rethrow")[..], [HandlerKind::Catch(_)]));
    assert!(body.code.contains(&Instr::Rethrow { exception: body.handlers[0].exception }));
    assert_eq!(body.locals.len(), 1, "only the argument that the filter reads");
}
