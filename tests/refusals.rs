//! What .NET allows and this runtime refuses, so that the expected output cannot be recorded from .NET.

pub mod support;

use std::fs;
use std::process::Command;

use anyhow::Result;

fn check(name: &str) -> Result<()> {
    let source = support::in_repository(&format!("tests/refusals/{name}.cs"));
    let program = support::compile(&source, support::Build::default())?;
    let output = support::succeed(Command::new(env!("CARGO_BIN_EXE_interp")).arg("run").arg(program))?;
    assert_eq!(String::from_utf8(output)?, fs::read_to_string(source.with_extension("out"))?);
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
