//! What .NET allows and this runtime refuses, so that the expected output cannot be recorded from .NET.

#[path = "refusals/files.rs"]
mod files;
pub mod support;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

fn interp(command: &str, file: &Path) -> Command {
    let mut interp = Command::new(env!("CARGO_BIN_EXE_interp"));
    interp.arg(command).arg(file);
    interp
}

fn assert_prints(program: &Path, name: &str) -> Result<()> {
    let expected = fs::read_to_string(support::in_repository(&format!("tests/refusals/{name}.out")))?;
    for flags in [&["--no-jit"][..], &["--jit-threshold", "1"]] {
        let output = support::succeed(interp("run", program).arg("--deny-io").args(flags))?;
        assert_eq!(String::from_utf8(output)?, expected, "{flags:?}");
    }
    Ok(())
}

fn check(name: &str) -> Result<()> {
    let source = support::in_repository(&format!("tests/refusals/{name}.cs"));
    assert_prints(&support::compile(&source, support::Build::default())?, name)
}

#[test]
fn the_library_keeps_memory_safe() -> Result<()> {
    check("memory")
}

#[test]
fn verified_bytecode_is_still_checked_as_it_runs() -> Result<()> {
    let (source, program) = (support::in_repository("tests/refusals/bytecode.bca"), tempfile::NamedTempFile::new()?);
    support::succeed(interp("asm", &source).arg("-o").arg(program.path()))?;
    assert_prints(program.path(), "bytecode")
}

#[test]
fn a_method_with_too_much_alive_across_its_calls_stays_interpreted() -> Result<()> {
    let lines = |line: fn(usize) -> String| (0..1000).map(line).collect::<String>();
    let calls = lines(|n| format!("r{n}: i32 = call Big::One\n"));
    let sums = lines(|n| format!("sum = add sum, r{n}\n"));
    let one = "method static One() -> i32 {\none: i32 = const 1\nreturn one\n}";
    let main = format!("{calls}sum: i32 = zero\n{sums}call System.Console::WriteLine(i32), sum\nreturn");
    let folder = tempfile::TempDir::new()?;
    let source = folder.path().join("big.bca");
    fs::write(
        &source,
        format!("module Big\nentry Big::Main\nclass Big {{\n{one}\nmethod static Main() {{\n{main}\n}}\n}}\n"),
    )?;
    support::succeed(&mut interp("asm", &source))?;
    let output = interp("run", &source.with_extension("bc")).args(["--jit-threshold", "1", "--trace-jit"]).output()?;
    assert_eq!(output.stdout, b"1000\n");
    assert!(String::from_utf8(output.stderr)?.contains("keep more than 400000 values"));
    Ok(())
}

#[test]
fn reflection_keeps_memory_safe() -> Result<()> {
    check("reflection")
}

#[test]
fn unsupported_features_are_named() -> Result<()> {
    check("features")
}
