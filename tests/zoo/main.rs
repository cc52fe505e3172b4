//! Asks reflection everything about a zoo of types, on .NET and on `interp`, and compares the answers.

#[path = "../support/mod.rs"]
pub mod support;

use std::process::Command;

use anyhow::{Result, ensure};
use support::{Build, compile, dotnet, in_repository, succeed};

const MOST_SHOWN: usize = 20;

#[test]
fn reflection_answers_as_on_dotnet() -> Result<()> {
    let program = compile(&in_repository("tests/zoo"), Build { allow_unsafe: true, ..Build::default() })?;
    let theirs = String::from_utf8(succeed(dotnet()?.arg(&program))?)?;
    let mut interp = Command::new(env!("CARGO_BIN_EXE_interp"));
    let ours = String::from_utf8(succeed(interp.args(["run", "--allow-unsafe"]).arg(&program))?)?;

    let differences = theirs.lines().zip(ours.lines()).filter(|(theirs, ours)| theirs != ours);
    let shown: Vec<_> =
        differences.take(MOST_SHOWN).map(|(theirs, ours)| format!(".NET:   {theirs}\ninterp: {ours}")).collect();
    ensure!(shown.is_empty(), "the first answers that differ:\n{}", shown.join("\n"));
    let counts = [&theirs, &ours].map(|answers| answers.lines().count());
    ensure!(counts[0] > 0 && counts[0] == counts[1], ".NET gave {} answers and interp {}", counts[0], counts[1]);
    Ok(())
}
