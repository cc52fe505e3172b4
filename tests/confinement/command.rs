//! `--deny-io`, with and without `--allow-framework`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;
use tempfile::TempDir;

use crate::support::{self, Outcome, dotnet_root};
use crate::{DAMAGED, assert_blames_damage, compiled, damaged_installation, framework_folder, source};

const GUARDED: &str = "--deny-io --allow-framework";

fn command(program: &Path, flags: &str) -> Result<Command> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
    command.env_clear().env("DOTNET_ROOT", dotnet_root()?).arg("run").arg(program).args(flags.split_whitespace());
    Ok(command)
}

fn output(command: &mut Command) -> Result<String> {
    let Outcome { status, stdout, stderr } = support::run(command, Stdio::null())?;
    let stdout = String::from_utf8(stdout)?;
    assert!(status.success(), "{stdout}{stderr}");
    Ok(stdout)
}

fn error(command: &mut Command) -> Result<String> {
    let outcome = support::run(command, Stdio::null())?;
    assert!(!outcome.status.success());
    Ok(outcome.stderr)
}

fn assert_prints_as_recorded(name: &str) -> Result<()> {
    let printed = output(&mut command(&compiled(&format!("{name}.cs"))?, GUARDED)?)?;
    assert_eq!(printed, fs::read_to_string(source(&format!("{name}.out")))?);
    Ok(())
}

/// What each route that does not end in `verdict` came to.
fn routes_other_than(verdict: &str, flags: &str) -> Result<Vec<String>> {
    let mut command = command(&compiled("routes.cs")?, flags)?;
    let printed = output(command.arg(source("routes.cs")).arg(compiled("guest.cs")?))?;
    assert_eq!(printed.lines().count(), include_str!("routes.cs").matches("\nTry(").count());
    Ok(printed.lines().filter(|line| !line.contains(&format!(": {verdict}"))).map(str::to_owned).collect())
}

#[test]
fn the_listed_assemblies_work_as_on_dotnet() -> Result<()> {
    assert_prints_as_recorded("listed")
}

#[test]
fn an_expression_tree_does_not_write_through_an_in_parameter() -> Result<()> {
    assert_prints_as_recorded("read_only")
}

#[test]
fn an_heir_works_unless_it_shows_itself_before_its_base_is_constructed() -> Result<()> {
    assert_prints_as_recorded("heir")
}

#[test]
fn every_route_is_refused() -> Result<()> {
    assert_eq!(routes_other_than("refused", GUARDED)?, [""; 0]);
    Ok(())
}

#[test]
fn every_route_is_open_to_code_that_is_not_confined() -> Result<()> {
    assert_eq!(routes_other_than("reached", "")?, [""; 0]);
    Ok(())
}

#[test]
fn the_core_library_gives_only_what_is_borrowed() -> Result<()> {
    assert_prints_as_recorded("core_library")
}

#[test]
fn only_its_own_flag_opens_the_framework() -> Result<()> {
    let (guest, damaged) = (compiled("guest.cs")?, damaged_installation()?);
    for flags in ["--deny-io", "--deny-io --allow-unsafe"] {
        let found = error(command(&guest, flags)?.env("DOTNET_ROOT", damaged.path()))?;
        let named = error(command(&guest, flags)?.arg("--framework").arg(damaged.path()))?;
        for error in [found, named] {
            assert!(error.contains("closed to confined code without --allow-framework"), "{error}");
        }
    }
    let error = error(command(&guest, GUARDED)?.env("DOTNET_ROOT", damaged.path()))?;
    assert_blames_damage(&error);
    Ok(())
}

#[test]
fn a_named_folder_is_guarded_too() -> Result<()> {
    let (damaged, folder) = (damaged_installation()?, framework_folder()?);
    let mut named = command(&compiled("guest.cs")?, GUARDED)?;
    assert_eq!(output(named.env("DOTNET_ROOT", damaged.path()).arg("--framework").arg(&folder))?, "12\n");
    assert_eq!(routes_other_than("refused", &format!("{GUARDED} --framework {}", folder.display()))?, [""; 0]);
    Ok(())
}

#[test]
fn vouching_for_the_program_opens_all_but_what_is_outside() -> Result<()> {
    let refused = routes_other_than("reached", &format!("{GUARDED} --allow-unsafe"))?;
    let names: Vec<_> = refused.iter().filter_map(|line| line.split(':').next()).collect();
    let outside =
        ["file in a tree", "file by dynamic", "file by deserializing", "variable in a tree", "assembly in a tree"];
    assert_eq!(names, outside);
    Ok(())
}

#[test]
fn check_knows_the_list() -> Result<()> {
    let mut check = Command::new(env!("CARGO_BIN_EXE_interp"));
    check.env("DOTNET_ROOT", dotnet_root()?).arg("check").arg(compiled("guest.cs")?).args(GUARDED.split(' '));
    let report = String::from_utf8(support::run(&mut check, Stdio::null())?.stdout)?;
    assert!(report.contains("System.Private.Xml.Linq is closed") && !report.contains("Regex"), "{report}");
    Ok(())
}

#[test]
fn a_built_file_gives_up_its_own_copy_for_the_trusted_one() -> Result<()> {
    let folder = TempDir::new()?;
    let (built, mut build) = (folder.path().join("guest.bc"), Command::new(env!("CARGO_BIN_EXE_interp")));
    build.env("DOTNET_ROOT", dotnet_root()?).args(["build", "--trim"]).arg(compiled("guest.cs")?).arg("-o").arg(&built);
    support::succeed(&mut build)?;
    assert_eq!(output(&mut command(&built, GUARDED)?)?, "12\n");

    let mut check = Command::new(env!("CARGO_BIN_EXE_interp"));
    let checked = support::run(check.args(["check", "--deny-io"]).arg(&built), Stdio::null())?;
    assert_eq!(checked.status.code(), Some(1));
    for refusal in [error(&mut command(&built, "--deny-io")?)?, String::from_utf8(checked.stdout)?] {
        assert!(refusal.contains("without --allow-framework. The copy that is linked into the program"), "{refusal}");
    }

    let damaged = damaged_installation()?;
    assert_eq!(output(command(&built, "--deny-io --allow-unsafe")?.env("DOTNET_ROOT", damaged.path()))?, "12\n");
    let error = error(command(&built, GUARDED)?.env("DOTNET_ROOT", damaged.path()))?;
    assert_blames_damage(&error);
    Ok(())
}

#[test]
fn a_copy_beside_the_program_is_never_read() -> Result<()> {
    let damaged = damaged_installation()?;
    let program = damaged.path().join(DAMAGED).join("guest.dll");
    fs::copy(compiled("guest.cs")?, &program)?;
    assert_eq!(output(&mut command(&program, GUARDED)?)?, "12\n");
    // With no installation named there may still be one in a usual folder, so this run may succeed.
    let outcome = support::run(command(&program, GUARDED)?.env_clear(), Stdio::null())?;
    assert!(outcome.stdout == b"12\n" || outcome.stderr.contains("no .NET 10 was found"), "{}", outcome.stderr);
    let error = error(&mut command(&program, "--deny-io")?)?;
    assert!(error.contains("closed to confined code"), "{error}");
    Ok(())
}
