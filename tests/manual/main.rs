//! Holds the README, the pages under `docs/` and the help texts to what the product does.

mod commands;
mod pages;
#[path = "../support/mod.rs"]
pub mod support;

use std::fs;
use std::process::Command;

use anyhow::Result;

const INTERP: &str = env!("CARGO_BIN_EXE_interp");

fn read(path: &str) -> Result<String> {
    Ok(fs::read_to_string(support::in_repository(path))?)
}

/// The help of a command, or of `interp` itself.
fn help(command: Option<&str>) -> Result<String> {
    Ok(String::from_utf8(support::succeed(Command::new(INTERP).args(command).arg("--help"))?)?)
}

/// The lines of a help text under one heading.
fn section<'a>(help: &'a str, heading: &str) -> Vec<&'a str> {
    help.lines()
        .skip_while(|line| *line != heading)
        .skip(1)
        .take_while(|line| !line.is_empty())
        .map(str::trim)
        .collect()
}

/// Every command that has a help text.
fn command_names() -> Result<Vec<String>> {
    let help = help(None)?;
    let names = section(&help, "Commands:").into_iter().filter_map(|line| line.split(' ').next());
    let names: Vec<_> = names.filter(|name| *name != "help").map(str::to_owned).collect();
    assert!(names.iter().any(|name| name == "run"), "{help}");
    Ok(names)
}
