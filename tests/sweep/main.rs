//! Runs the sweep, which calls the base library's members on .NET and on `interp`, and compares the outcomes.
//!
//! `ROUNDS`, `SEED` and `FILTER` make another run than the quick one. `KEEP` names a folder for every call's outcome.

#[path = "../support/mod.rs"]
pub mod support;

use std::{env, fs};

use anyhow::{Context, Result, ensure};
use support::{Build, compile, dotnet, in_repository};

/// Each option, its environment variable, and its value in the quick run.
const OPTIONS: [(&str, &str, Option<&str>); 4] = [
    ("--rounds", "ROUNDS", Some("4")),
    ("--seed", "SEED", None),
    ("--filter", "FILTER", None),
    ("--keep", "KEEP", None),
];

#[test]
fn library_behaves_as_dotnet() -> Result<()> {
    let sources = in_repository("tests/sweep");
    let mut command = dotnet()?;
    command.arg(compile(&sources, Build { allow_unsafe: true, ..Build::default() })?).args([
        "compare",
        "--interp",
        env!("CARGO_BIN_EXE_interp"),
    ]);
    command.arg("--rules").arg(&sources);
    for (option, variable, usual) in OPTIONS {
        if let Some(value) = env::var(variable).ok().as_deref().or(usual) {
            command.args([option, value]);
        }
    }
    // The sweep has its own limit for each call, and prints its report as it goes.
    ensure!(command.status()?.success(), "the sweep found differences, which are listed above");
    Ok(())
}

#[test]
fn each_known_difference_is_documented() -> Result<()> {
    let page = fs::read_to_string(in_repository("docs/compatibility.md"))?;
    let known = fs::read_to_string(in_repository("tests/sweep/known_differences.txt"))?;
    let (_, table) = page.split_once("| Kind of difference | Reason |\n").context("the page has no such table")?;
    let rows = table.lines().skip(1).map_while(|row| Some(row.strip_prefix("| ")?.split_once(" | ")?.0));
    let headings = known.lines().filter_map(|line| line.strip_prefix("# "));
    assert_eq!(rows.collect::<Vec<_>>(), headings.collect::<Vec<_>>());
    Ok(())
}
