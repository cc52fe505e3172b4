//! Tests that walk the opcode table, and so cover a new row by themselves.

use interp_bytecode::*;

use crate::{MANUAL, file, in_method, open, round_trip};

fn is_suffix(ty: &str) -> bool {
    matches!(ty, "BinaryOp" | "UnaryOp" | "Condition" | "Number")
}

/// Writes an instruction, given how to write each operand that follows the mnemonic.
fn statement(opcode: &Opcode, mnemonic: &str, operand: impl Fn(&str, &str) -> String) -> String {
    let (mut result, mut operands) = ("", Vec::new());
    for (index, &(name, ty)) in opcode.operands.iter().enumerate() {
        match ty {
            "Def" | "Option<Def>" => result = "dst = ",
            _ if is_suffix(ty) => {}
            "List<Reg>" if index + 1 < opcode.operands.len() => operands.push(format!("[{}]", operand(name, ty))),
            _ => operands.push(operand(name, ty)),
        }
    }
    format!("{result}{mnemonic} {}", operands.join(", ")).trim_end().into()
}

fn sample(ty: &str) -> &'static str {
    match ty {
        "Reg" | "Option<Reg>" | "Source" => "a",
        "List<Reg>" => "a, a",
        "Label" => "L0",
        "List<Label>" => "L0, L0",
        "Local" => "$0",
        "i64" => "-300",
        "FloatBits" => "2.5",
        "NameId" | "LiteralId" => "\"some text\"",
        "BlobId" => "x\"01 02\"",
        "TypeId" => "C[]",
        "SignatureId" => "(i32) -> i64",
        "FieldRefId" => "C::f: i32",
        "MethodRefId" => "C::M(i32)",
        _ => panic!("no sample of the operand type {ty}"),
    }
}

#[test]
fn every_instruction_survives_both_forms() {
    for opcode in OPCODES {
        for mnemonic in opcode.mnemonics() {
            let line = statement(opcode, mnemonic, |_, ty| sample(ty).into());
            let text = in_method(&format!("local $0: i32\nreg dst: i32\nL0:\ndst = zero\n{line}\nreturn"));
            assert!(round_trip(&file(&text)).contains(&format!(" {}\n", line.replace("dst", "%1"))), "{line}");

            let instr = open(&assemble(&text).unwrap()).body(BodyId(0)).unwrap().code.remove(1);
            let (mut uses, targets) = (Vec::new(), instr.targets().to_vec());
            instr.for_each_use(|reg| uses.push(reg));
            let count = |word| line.split([' ', ',', '[', ']']).filter(|&found| found == word).count();
            assert_eq!((instr.mnemonic(), instr.opcode().code), (mnemonic.as_str(), opcode.code));
            assert_eq!(instr.def(), line.starts_with("dst").then_some(Reg(1)), "{line}");
            // The translator's and the verifier's analyses look no further at an instruction that writes a register.
            assert!(instr.def().is_none() || (targets.is_empty() && !instr.ends()), "{line}");
            assert_eq!((uses, targets), (vec![Reg(0); count("a")], vec![Label(0); count("L0")]), "{line}");
        }
    }
}

fn manual_row(opcode: &Opcode) -> String {
    let suffix = opcode.operands.iter().find(|(_, ty)| is_suffix(ty)).map(|(name, _)| format!("{{{name}}}"));
    let mnemonic = format!("{}{}", opcode.stem, suffix.unwrap_or_default());
    let mut form = statement(opcode, &mnemonic, |name, ty| match ty.split_once('<') {
        Some(("List", _)) => format!("{name}…"),
        Some(_) => format!("⟨{name}⟩"),
        None => name.into(),
    });
    if opcode.operands.iter().any(|&(_, ty)| ty == "Option<Def>") {
        form = form.replace("dst =", "⟨dst =⟩");
    }
    let ends = if opcode.ends { " *ends*" } else { "" };
    let pointers = if opcode.needs_pointers { " *pointers*" } else { "" };
    format!("| {:#04x} | `{form}` | {}{ends}{pointers} |", opcode.code, opcode.description)
}

#[test]
fn the_manual_lists_every_opcode() {
    let missing: Vec<_> = OPCODES.iter().map(manual_row).filter(|row| !MANUAL.contains(row)).collect();
    assert!(missing.is_empty(), "docs/bytecode.md lacks these rows:\n{}", missing.join("\n"));
    assert_eq!(MANUAL.matches("\n| 0x").count(), OPCODES.len());
}
