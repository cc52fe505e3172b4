//! Runs the commands that the README and the help texts show.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use tempfile::TempDir;

use crate::support::{self, Build, Outcome, in_repository};
use crate::{INTERP, command_names, help, read, section};

/// Commands that a test cannot afford to run. `.ci/run` has them.
const RUN_BY_CI: [&str; 2] = ["cargo test --workspace", "cargo install --path interp"];

const PROJECT: &str = r#"<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>Exe</OutputType>
    <TargetFramework>net10.0</TargetFramework><ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>"#;

/// A folder with the files that the commands name, and `interp` on the `PATH`.
struct Reader(TempDir);

impl Reader {
    fn new() -> Result<Self> {
        let reader = Self(tempfile::tempdir()?);
        let (source, path) = (in_repository("tests/manual/app.cs"), |name| reader.0.path().join(name));
        fs::copy(support::compile(&source, Build::default())?, path("app.dll"))?;
        fs::copy(source, path("app.cs"))?;
        fs::create_dir(path("shop"))?;
        fs::copy(path("app.cs"), path("shop/app.cs"))?;
        fs::write(path("shop/shop.csproj"), PROJECT)?;
        fs::write(path("shop/nuget.config"), support::NO_PACKAGE_SOURCES)?;
        symlink(in_repository("examples"), path("examples"))?;
        fs::create_dir(path("bin"))?;
        symlink(INTERP, path("bin/interp"))?;
        Ok(reader)
    }

    fn enter(&self, line: &str) -> Result<Outcome> {
        let mut bash = Command::new("bash");
        bash.args(["-c", &line.replace("cargo run --release --", "interp")]).current_dir(&self.0);
        bash.env("PATH", self.0.path().join("bin").display().to_string() + ":" + &std::env::var("PATH")?);
        bash.env("DOTNET_ROOT", support::dotnet_root()?).env("XDG_CACHE_HOME", self.0.path().join("cache"));
        bash.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        let outcome = support::run(&mut bash, Stdio::null())?;
        ensure!(outcome.status.success(), "`{line}` failed ({}): {}", outcome.status, outcome.stderr);
        Ok(outcome)
    }
}

/// The lines of all the code blocks in one language.
fn code<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let lines: Vec<_> = blocks.filter(|(tag, _)| *tag == language).flat_map(|(_, text)| text.lines()).collect();
    assert!(!lines.is_empty(), "no {language} block");
    lines
}

/// Times and sizes vary, and so does the padding before them.
fn without_figures(line: &str) -> Vec<&str> {
    line.split_whitespace().filter(|word| word.parse::<f64>().is_err()).collect()
}

#[test]
fn the_readmes_commands_run_and_print_its_trace() -> Result<()> {
    let (reader, readme, ci) = (Reader::new()?, read("README.md")?, read(".ci/run")?);
    let mut printed = String::new();
    for line in code(&readme, "sh") {
        let command = line.split_once(" #").map_or(line, |(command, _)| command).trim();
        if RUN_BY_CI.contains(&command) {
            assert!(ci.lines().any(|line| line.starts_with(command)), ".ci/run lacks `{command}`");
        } else {
            ensure!(
                !command.starts_with("cargo") || command.starts_with("cargo run --release --"),
                "nothing runs `{command}`"
            );
            printed += &reader.enter(command)?.stderr;
        }
    }
    let mut trace = printed.lines().map(without_figures);
    for shown in code(&readme, "text") {
        assert!(trace.any(|line| line == without_figures(shown)), "`{shown}` is not in its place in:\n{printed}");
    }
    Ok(())
}

#[test]
fn the_tour_quotes_what_its_command_prints() -> Result<()> {
    let (reader, page) = (Reader::new()?, read("docs/architecture.md")?);
    let tour = page.split("\n## ").find(|part| part.starts_with("A tour")).unwrap_or_default();
    let mut printed = String::new();
    for command in code(tour, "sh") {
        printed += &reader.enter(command)?.stderr;
    }
    for shown in code(tour, "text") {
        assert!(printed.contains(shown), "`{shown}` is not in:\n{printed}");
    }
    Ok(())
}

#[test]
fn every_help_has_examples_that_run() -> Result<()> {
    let (reader, names) = (Reader::new()?, command_names()?);
    for command in names.iter().map(|name| Some(name.as_str())).chain([None]) {
        let help = help(command)?;
        let examples = section(&help, "Examples:");
        assert!(!examples.is_empty(), "{help}");
        examples.into_iter().try_for_each(|example| reader.enter(example).map(drop))?;
    }
    Ok(())
}
