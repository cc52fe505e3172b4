//! Where the command finds .NET's own assemblies, and what it says when it finds none.
//!
//! What runs on them is in `tests/cases/framework`.

#[path = "../support/mod.rs"]
pub mod support;

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use support::{Build, Outcome, dotnet_root, in_repository};
use tempfile::TempDir;

/// The program, in a folder of its own.
struct Scene(TempDir);

impl Scene {
    fn new() -> Result<Self> {
        let scene = Self(TempDir::new()?);
        let program = support::compile(&in_repository("tests/framework/whereabouts.cs"), Build::default())?;
        fs::copy(program, scene.path("app.dll"))?;
        Ok(scene)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Fills a folder with links to the framework's files, and gives it.
    fn install(&self, name: &str) -> Result<PathBuf> {
        let (folder, versions) = (self.path(name), dotnet_root()?.join("shared/Microsoft.NETCore.App"));
        let real = support::find(&versions, "10.*")?.pop().context("the SDK has no runtime")?;
        fs::create_dir_all(&folder)?;
        for file in support::find(&real, "*.dll")? {
            symlink(&file, folder.join(file.file_name().unwrap_or_default()))?;
        }
        Ok(folder)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
        command.current_dir(&self.0).env_clear().args(["run", "app.dll"]);
        command
    }
}

/// The program's second line, which is the folder that Regex came from, or the error.
fn answer(command: &mut Command) -> Result<String> {
    let Outcome { status, stdout, stderr } = support::run(command, Stdio::null())?;
    let stdout = String::from_utf8(stdout)?;
    assert!(status.success(), "{stderr}");
    let rest = stdout.strip_prefix("a%20b\n").context("escaping needs no .NET")?;
    Ok(rest.trim_end().to_owned())
}

fn shown(folder: &Path) -> String {
    folder.display().to_string()
}

#[test]
fn dotnet_root_gives_its_newest_release_of_version_ten() -> Result<()> {
    let scene = Scene::new()?;
    let install = |version| scene.install(&format!("root/shared/Microsoft.NETCore.App/{version}"));
    let [_, newest, _, _] = [install("10.0.9")?, install("10.0.11")?, install("10.1.0-rc.1")?, install("11.0.0")?];
    assert_eq!(answer(scene.command().env("DOTNET_ROOT", scene.path("root")))?, shown(&newest));
    Ok(())
}

#[test]
fn the_command_on_the_path_leads_to_its_installation() -> Result<()> {
    let scene = Scene::new()?;
    let folder = scene.install("root/shared/Microsoft.NETCore.App/10.0.1")?;
    fs::write(scene.path("root/dotnet"), "")?;
    fs::create_dir(scene.path("bin"))?;
    symlink(scene.path("root/dotnet"), scene.path("bin/dotnet"))?;
    let found = answer(scene.command().env("DOTNET_ROOT", scene.path("bin")).env("PATH", scene.path("bin")))?;
    assert_eq!(found, shown(&folder.canonicalize()?));
    Ok(())
}

#[test]
fn a_named_folder_overrides_the_installation() -> Result<()> {
    let scene = Scene::new()?;
    let (plain, under_root) = (scene.install("plain")?, scene.install("root/shared/Microsoft.NETCore.App/10.0.1")?);
    for (named, folder) in [(plain.clone(), plain), (scene.path("root"), under_root)] {
        let mut command = scene.command();
        assert_eq!(answer(command.env("DOTNET_ROOT", dotnet_root()?).arg("--framework").arg(named))?, shown(&folder));
    }
    Ok(())
}

#[test]
fn a_named_folder_without_the_framework_is_blamed() -> Result<()> {
    let scene = Scene::new()?;
    let error = answer(scene.command().env("DOTNET_ROOT", dotnet_root()?).args(["--framework", "nowhere"]))?;
    let nowhere = shown(&scene.0.path().canonicalize()?.join("nowhere"));
    assert!(error.ends_with(&format!("RegularExpressions.Regex, and {nowhere} does not hold .NET 10")), "{error}");
    Ok(())
}

#[test]
fn confined_code_is_told_that_the_framework_is_closed() -> Result<()> {
    let error = answer(Scene::new()?.command().env("DOTNET_ROOT", dotnet_root()?).arg("--deny-io"))?;
    assert!(error.contains("closed to confined code"), "{error}");
    Ok(())
}

#[test]
fn all_the_loaded_classes_can_be_searched() -> Result<()> {
    let program = support::compile(&in_repository("tests/framework/scan.cs"), Build::default())?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
    assert_eq!(support::succeed(command.env("DOTNET_ROOT", dotnet_root()?).arg(program))?, b"2\n1\n");
    Ok(())
}

fn run(program: &str, words: &str) -> Result<Outcome> {
    let program = support::compile(&in_repository("tests/framework").join(program), Build::default())?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
    command.env("DOTNET_ROOT", dotnet_root()?).arg("run").arg(program).args(words.split_whitespace());
    support::run(&mut command, Stdio::null())
}

#[test]
fn an_absent_assembly_is_not_found_unless_the_base_library_serves_for_it() -> Result<()> {
    let names = "System.Linq System.Threading.Tasks System.Uri,System.Private.Uri System.Private.Xml System.Data.DataSet,System.Data";
    let served = "System.Private.CoreLib\nSystem.Private.CoreLib\nUri\nno System.Private.Xml\nnull\n";
    for (flags, reason) in [
        ("--framework nowhere", "nowhere does not hold .NET 10"),
        ("--deny-io", "closed to confined code without --allow-framework"),
        ("--deny-io --allow-framework", "is closed to confined code"),
    ] {
        let Outcome { stdout, stderr, .. } = run("names.cs", &format!("{flags} {names}"))?;
        assert_eq!(String::from_utf8(stdout)?, served, "{flags}: {stderr}");
        let warnings: Vec<_> = stderr.lines().collect();
        assert!(warnings.len() == 2 && warnings.iter().all(|line| line.contains(reason)), "{stderr}");
        assert!(warnings[1].starts_with("interp: missing: the assembly System.Data is one of .NET's"), "{stderr}");
    }
    let Outcome { stdout, stderr, .. } = run("names.cs", names)?;
    assert_eq!(stdout, b"System.Private.CoreLib\nSystem.Threading.Tasks\nUri\nSystem.Private.Xml\nDataSet\n");
    assert_eq!(stderr, "");
    Ok(())
}

#[test]
fn a_data_contract_is_written_as_on_dotnet_or_refused() -> Result<()> {
    let Outcome { stdout, stderr, .. } = run("contracts.cs", "")?;
    assert_eq!(String::from_utf8(stdout)?, include_str!("contracts.out"), "{stderr}");
    let Outcome { stdout, stderr, .. } = run("contracts.cs", "hidden")?;
    assert!(stdout.is_empty() && stderr.contains("cannot hold 'System.Collections.Generic.Queue`1"), "{stderr}");
    Ok(())
}
