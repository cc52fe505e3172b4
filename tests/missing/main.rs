//! Something that is missing fails only where it is used, and the user hears of it.

#[path = "../support/mod.rs"]
pub mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Result;
use support::{Build, Outcome, compile, in_repository};
use tempfile::TempDir;

const MODES: [&str; 4] =
    ["--no-jit", "--jit-threshold 30", "--jit-threshold 1", "--jit-threshold 2 --osr-threshold 10 --stress-deopt"];

fn source(name: &str) -> PathBuf {
    in_repository(&format!("tests/missing/{name}"))
}

fn interp(folder: &Path, words: &str) -> Result<(Option<i32>, String, String)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
    command.env("DOTNET_ROOT", support::dotnet_root()?);
    let Outcome { status, stdout, stderr } =
        support::run(command.current_dir(folder).args(words.split(' ')), Stdio::null())?;
    Ok((status.code(), String::from_utf8(stdout)?, stderr))
}

/// A folder with the assemblies of these `.bca` files, each under its module's name.
fn assembled(files: &[(&str, &str)]) -> Result<TempDir> {
    let folder = TempDir::new()?;
    for (file, name) in files {
        let (code, _, errors) = interp(folder.path(), &format!("asm {} -o {name}.bc", source(file).display()))?;
        assert_eq!(code, Some(0), "{errors}");
    }
    Ok(folder)
}

/// Gives what the last run wrote to standard error.
fn assert_prints_in_each_mode(folder: &Path, program: &str, expected: &str) -> Result<String> {
    let (expected, mut last_errors) = (fs::read_to_string(source(expected))?, String::new());
    for mode in MODES {
        let (code, output, errors) = interp(folder, &format!("run {mode} {program}"))?;
        assert_eq!((code, output.as_str()), (Some(0), expected.as_str()), "{mode}: {errors}");
        last_errors = errors;
    }
    Ok(last_errors)
}

fn compiled(name: &str) -> Result<TempDir> {
    let (program, folder) = (compile(&source(name), Build::default())?, TempDir::new()?);
    for file in support::find(&program.with_file_name(""), "*.dll")? {
        fs::copy(&file, folder.path().join(file.file_name().unwrap_or_default()))?;
    }
    Ok(folder)
}

#[test]
fn naming_a_missing_class_does_no_harm() -> Result<()> {
    let errors = assert_prints_in_each_mode(compiled("harmless.cs")?.path(), "harmless.dll", "harmless.out")?;
    assert_eq!(errors, "");
    Ok(())
}

#[test]
fn a_use_throws_at_its_instruction_and_is_told_of_once() -> Result<()> {
    let errors = assert_prints_in_each_mode(compiled("used.cs")?.path(), "used.dll", "used.out")?;
    let told: Vec<_> = errors.lines().filter_map(|line| line.strip_prefix("interp: missing: In ")).collect();
    assert_eq!(told.len(), errors.lines().count(), "{errors}");
    let times = |name: &str| told.iter().filter(|line| line.contains(name)).count();
    assert_eq!([times("Emit.DynamicMethod:"), times("Emit.OpCodeType:"), times("no body")], [1; 3], "{errors}");
    assert!(told[0].starts_with("Program.Midway: "), "{errors}");
    Ok(())
}

#[test]
fn nothing_is_guessed_about_a_missing_class() -> Result<()> {
    assert_prints_in_each_mode(compiled("guesses.cs")?.path(), "guesses.dll", "guesses.out")?;
    Ok(())
}

#[test]
fn what_the_library_itself_refuses_is_told_of_too() -> Result<()> {
    let (code, output, errors) = interp(compiled("refused.cs")?.path(), "run refused.dll")?;
    assert_eq!((code, output.as_str()), (Some(0), "swallowed 3\n"));
    assert_eq!(errors, "interp: missing: Arrays with non-zero lower bounds are not supported.\n");
    Ok(())
}

#[test]
fn the_rest_of_the_method_is_compiled_and_inlined() -> Result<()> {
    let (_, _, trace) = interp(compiled("harmless.cs")?.path(), "run --trace-jit harmless.dll")?;
    assert!(trace.contains("inline    Program.Twice into Program.Sum"), "{trace}");
    Ok(())
}

#[test]
fn the_rest_of_the_method_is_verified() -> Result<()> {
    let (code, _, errors) = interp(assembled(&[("unsound.bca", "unsound")])?.path(), "run unsound.bc")?;
    assert!(code == Some(134) && errors.contains("VerificationException"), "{errors}");
    Ok(())
}

#[test]
fn a_missing_library_fails_only_its_uses() -> Result<()> {
    let folder = assembled(&[("shop.bca", "shop")])?;
    let errors = assert_prints_in_each_mode(folder.path(), "shop.bc", "shop.alone.out")?;
    assert_eq!(errors, "interp: missing: In Shop.Sell: Could not load file or assembly 'Prices'.\n");
    Ok(())
}

#[test]
fn a_library_that_is_loaded_later_fills_the_fields_that_named_it() -> Result<()> {
    let folder = assembled(&[("shop.bca", "shop"), ("prices.bca", "elsewhere")])?;
    assert_prints_in_each_mode(folder.path(), "shop.bc load", "shop.loaded.out")?;
    Ok(())
}

#[test]
fn the_program_is_asked_for_a_library_that_is_not_found() -> Result<()> {
    let folder = assembled(&[("shop.bca", "shop"), ("prices.bca", "elsewhere")])?;
    assert_prints_in_each_mode(folder.path(), "shop.bc when asked", "shop.loaded.out")?;
    Ok(())
}

/// Adds the assembly that `forwarder.bca` sends its class to.
fn add_prices_core(folder: &Path) -> Result<()> {
    let text = fs::read_to_string(source("prices.bca"))?.replace("module Prices", "module Prices.Core");
    fs::write(folder.join("Prices.Core.bca"), text)?;
    assert_eq!(interp(folder, "asm Prices.Core.bca")?.0, Some(0));
    Ok(())
}

#[test]
fn an_override_that_was_passed_over_while_a_library_was_awaited_is_found_afterwards() -> Result<()> {
    let folder = assembled(&[("scales.bca", "scales"), ("forwarder.bca", "elsewhere")])?;
    add_prices_core(folder.path())?;
    assert_prints_in_each_mode(folder.path(), "scales.bc", "scales.out")?;
    Ok(())
}

#[test]
fn a_forwarded_class_is_found_and_built_in() -> Result<()> {
    let folder = assembled(&[("shop.bca", "shop"), ("forwarder.bca", "Prices")])?;
    add_prices_core(folder.path())?;
    assert_prints_in_each_mode(folder.path(), "shop.bc", "shop.loaded.out")?;

    assert_eq!(interp(folder.path(), "build shop.bc --trim -o whole.bc")?.0, Some(0));
    ["Prices.bc", "Prices.Core.bc"].iter().try_for_each(|file| fs::remove_file(folder.path().join(file)))?;
    assert_prints_in_each_mode(folder.path(), "whole.bc", "shop.loaded.out")?;
    Ok(())
}

#[test]
fn check_and_build_follow_what_is_called_into_a_library() -> Result<()> {
    let folder = assembled(&[("shop.bca", "shop"), ("prices.bca", "Prices")])?;
    assert_eq!(interp(folder.path(), "check shop.bc")?.0, Some(0));
    assert_eq!(interp(folder.path(), "build shop.bc -o whole.bc")?, (Some(0), String::new(), String::new()));

    let text = fs::read_to_string(source("prices.bca"))?.replace("// call ", "call ");
    fs::write(folder.path().join("Prices.bca"), text)?;
    interp(folder.path(), "asm Prices.bca")?;
    let lack = "the base library has no type System.Teleporter";
    let (code, findings, _) = interp(folder.path(), "check shop.bc")?;
    assert!(code == Some(1) && findings.starts_with(&format!("missing: {lack}\n  used by Tag.Send\n")), "{findings}");
    let (code, _, warnings) = interp(folder.path(), "build shop.bc -o whole.bc")?;
    assert_eq!((code, warnings), (Some(0), format!("interp: warning: Tag.Send can be reached, but {lack}\n")));
    Ok(())
}
