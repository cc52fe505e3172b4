//! What confined code gets of .NET's own assemblies: nothing, or a guarded part if the user or the host allows it.

#[path = "../support/mod.rs"]
pub mod support;

mod command;
mod host;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use support::{Build, dotnet_root, in_repository};
use tempfile::TempDir;

fn source(name: &str) -> PathBuf {
    in_repository("tests/confinement").join(name)
}

fn compiled(name: &str) -> Result<PathBuf> {
    support::compile(&source(name), Build::default())
}

fn framework_folder() -> Result<PathBuf> {
    support::find(dotnet_root()?, "shared/Microsoft.NETCore.App/10.*")?.pop().context("the SDK has no runtime")
}

/// An installation that gives an error about a damaged file to whoever reads it. Its assemblies are in `DAMAGED`.
fn damaged_installation() -> Result<TempDir> {
    let root = TempDir::new()?;
    fs::create_dir_all(root.path().join(DAMAGED))?;
    for name in ["System.Private.CoreLib.dll", "System.Runtime.dll", "System.Text.RegularExpressions.dll"] {
        fs::write(root.path().join(DAMAGED).join(name), "not an assembly")?;
    }
    Ok(root)
}

const DAMAGED: &str = "shared/Microsoft.NETCore.App/10.0.999";

/// Confined code can read the error, so it names the file and not where that lies.
#[track_caller]
fn assert_blames_damage(error: &str) {
    assert!(error.contains("(the framework's folder)/System.Runtime.dll: ") && !error.contains(DAMAGED), "{error}");
}
