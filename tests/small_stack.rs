//! Loops every kind of interpreter instruction on a small native stack.
//!
//! A handler that calls the next one, instead of jumping to it, leaks at least 16 bytes a turn. The process then dies
//! of a stack overflow, and names the thread, which is named for the test. Instructions that come in tables of variants
//! are generated here as bytecode, because C# cannot ask for each variant. The rest are in `small_stack/objects.cs`.

pub mod support;

use std::path::Path;
use std::{fs, thread};

use anyhow::{Result, anyhow};
use interp::{Options, Vm};

const STACK_SIZE: usize = 256 << 10;
const TURNS: i32 = 50_000;

const INTEGERS: [&str; 2] = ["i32", "i64"];
const KINDS: [&str; 4] = ["i32", "i64", "f32", "f64"];
const CONDITIONS: [&str; 10] = ["eq", "ne", "lt", "le", "gt", "ge", "lt.un", "le.un", "gt.un", "ge.un"];
/// Each number type, with the kind of register that holds it.
#[rustfmt::skip]
const NUMBERS: [(&str, &str); 10] = [
    ("i8", "i32"), ("u8", "i32"), ("i16", "i32"), ("u16", "i32"), ("i32", "i32"), ("u32", "i32"),
    ("i64", "i64"), ("u64", "i64"), ("f32", "f32"), ("f64", "f64"),
];

/// The program takes the number of turns to make, and exits with the number that it made.
fn run_on_small_stack(program: &Path) -> Result<()> {
    let program = program.to_owned();
    let builder = thread::Builder::new().name(thread::current().name().unwrap_or_default().to_owned());
    let run = builder.stack_size(STACK_SIZE).spawn(move || {
        let mut options = Options::default();
        options.jit = false;
        // SAFETY: the programs are this test's own, and their pointers stay within their variables.
        unsafe { options.allow_unsafe() };
        Vm::new(options)?.run_program(&program, &[TURNS.to_string()])
    })?;
    assert_eq!(run.join().map_err(|_| anyhow!("the interpreter panicked"))??, TURNS);
    Ok(())
}

/// A method's worth of bytecode. For each kind `K`, it has `one_K` and `two_K` to read, and `out_K` to write.
#[derive(Default)]
struct Loop {
    fields: Vec<String>,
    setup: Vec<String>,
    body: Vec<String>,
}

impl Loop {
    fn run(self) -> Result<()> {
        let registers = KINDS.map(|kind| {
            let load = if INTEGERS.contains(&kind) { "const" } else { "const.float" };
            format!("one_{kind}: {kind} = {load} 1\n two_{kind}: {kind} = {load} 2\n out_{kind}: {kind} = zero")
        });
        let [fields, registers, setup, body] =
            [&self.fields[..], &registers, &self.setup, &self.body].map(|lines| lines.join("\n"));
        let text = format!(
            "module Loop
            entry Program::Main
            class Program {{
                {fields}
                method .ctor() {{
                    return
                }}
                method static Main() -> i32 {{
                    {registers}
                    {setup}
                    turn: i32 = zero
                again:
                    {body}
                    turn = add turn, 1
                    br.lt turn, {TURNS}, again
                    return turn
                }}
            }}"
        );
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, interp_bytecode::write(&interp_bytecode::assemble(&text)?))?;
        run_on_small_stack(file.path())
    }
}

/// The ways to write a right-hand 1: as a register and, for an integer, as an immediate.
fn ones(kind: &str) -> impl Iterator<Item = String> {
    [format!("one_{kind}")].into_iter().chain(INTEGERS.contains(&kind).then(|| "1".to_owned()))
}

#[test]
fn vectors() -> Result<()> {
    const VECTOR: &str = "System.Numerics.Vector4";
    let setup = vec![format!("vector: {VECTOR} = zero")];
    let body = vec![format!("vector = call {VECTOR}::op_Multiply({VECTOR}, f32) -> {VECTOR}, vector, two_f32")];
    Loop { setup, body, ..Loop::default() }.run()
}

#[test]
fn arithmetic() -> Result<()> {
    let for_all = "add sub mul div rem";
    let for_integers = "div.un rem.un and or xor add.ovf add.ovf.un sub.ovf sub.ovf.un mul.ovf mul.ovf.un";
    let mut body = Vec::new();
    for (kinds, ops) in [(&KINDS[..], for_all), (&INTEGERS, for_integers), (&INTEGERS, "shl shr shr.un")] {
        for (kind, op) in kinds.iter().flat_map(|kind| ops.split(' ').map(move |op| (kind, op))) {
            let right = ones(if op.starts_with("sh") { "i32" } else { kind });
            body.extend(right.map(|rhs| format!("out_{kind} = {op} two_{kind}, {rhs}")));
        }
    }
    for (kinds, op) in [(&KINDS[..], "move"), (&KINDS, "neg"), (&INTEGERS, "not")] {
        body.extend(kinds.iter().map(|kind| format!("out_{kind} = {op} two_{kind}")));
    }
    body.push("out_i64 = const 7".to_owned());
    Loop { body, ..Loop::default() }.run()
}

/// Each of these takes none, one or both of its operands from the instruction before.
#[test]
fn float_chains() -> Result<()> {
    let mut body = Vec::new();
    for op in ["add", "sub", "mul", "div"] {
        for operands in ["out_f64, one_f64", "two_f64, out_f64", "out_f64, out_f64"] {
            body.push(format!("out_f64 = add one_f64, two_f64\n out_f64 = {op} {operands}"));
        }
    }
    body.push("local.set kept, out_f64\n array.set array, one_i32, out_f64, f64".to_owned());
    let setup = vec!["local kept: f64\n array: object = array.new two_i32, f64".to_owned()];
    Loop { setup, body, ..Loop::default() }.run()
}

#[test]
fn conversions() -> Result<()> {
    let mut body = Vec::new();
    for (to, kind) in NUMBERS {
        let checked: &[&str] = if INTEGERS.contains(&kind) { &KINDS } else { &[] };
        for (op, sources) in [("conv", &KINDS[..]), ("conv.un", &INTEGERS), ("conv.ovf", checked)] {
            body.extend(sources.iter().map(|from| format!("out_{kind} = {op}.{to} two_{from}")));
        }
    }
    Loop { body, ..Loop::default() }.run()
}

#[test]
fn compares_and_branches() -> Result<()> {
    let mut body = Vec::new();
    for (kind, condition) in KINDS.into_iter().flat_map(|kind| CONDITIONS.map(|condition| (kind, condition))) {
        // `out` is 0, so every condition both holds and fails.
        for (lhs, rhs) in ["out", "one", "two"].into_iter().flat_map(|lhs| ones(kind).map(move |rhs| (lhs, rhs))) {
            let (test, n) = (format!("{condition} {lhs}_{kind}, {rhs}"), body.len());
            body.push(format!(
                "verdict = cmp.{test}
                br.{test}, forward{n}
                out_i32 = zero
            forward{n}:
                jump test{n}
            backward{n}:
                jump done{n}
            test{n}:
                br.{test}, backward{n}
                jump backward{n}
            done{n}:"
            ));
        }
    }
    body.push("verdict = rem turn, 3\n switch verdict, first, second\n first:\n verdict = zero\n second:".to_owned());
    Loop { setup: vec!["reg verdict: i32".to_owned()], body, ..Loop::default() }.run()
}

#[test]
fn loads_and_stores() -> Result<()> {
    let mut program = Loop::default();
    program.setup.push("owner: object = new Program::.ctor\n two_ref: object = move owner".to_owned());
    program.setup.push("reg out_ref: object".to_owned());
    for (ty, kind) in NUMBERS.into_iter().chain([("object", "ref")]) {
        program.fields.push(format!("field own_{ty}: {ty}\n field static shared_{ty}: {ty}"));
        program.setup.push(format!(
            "local local_{ty}: {ty}
            reg address_{ty}: {ty}&
            array_{ty}: object = array.new two_i32, {ty}"
        ));
        program.body.push(format!(
            "field.set owner, Program::own_{ty}, two_{kind}
            out_{kind} = field.get owner, Program::own_{ty}
            address_{ty} = field.addr owner, Program::own_{ty}
            static.set Program::shared_{ty}, two_{kind}
            out_{kind} = static.get Program::shared_{ty}
            address_{ty} = static.addr Program::shared_{ty}
            array.set array_{ty}, one_i32, two_{kind}, {ty}
            out_{kind} = array.get array_{ty}, one_i32, {ty}
            address_{ty} = array.addr array_{ty}, one_i32, {ty}
            local.clear local_{ty}
            local.set local_{ty}, two_{kind}
            out_{kind} = local.get local_{ty}
            address_{ty} = local.addr local_{ty}
            clear address_{ty}, {ty}
            store address_{ty}, two_{kind}, {ty}
            out_{kind} = load address_{ty}, {ty}"
        ));
    }
    program.run()
}

#[test]
fn calls_objects_and_exceptions() -> Result<()> {
    let build = support::Build { allow_unsafe: true, ..support::Build::default() };
    run_on_small_stack(&support::compile(&support::in_repository("tests/small_stack/objects.cs"), build)?)
}
