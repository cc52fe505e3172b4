//! Finds the .NET 10 SDK, or installs it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow};

use super::{cached, find, succeed};

/// A `nuget.config` that keeps a build off the network.
pub const NO_PACKAGE_SOURCES: &str = "<configuration><packageSources><clear /></packageSources></configuration>";

/// The SDK in `$DOTNET_ROOT`, else the one on the `PATH`, else conda-forge's, installed under `target/`.
pub fn dotnet_root() -> Result<&'static Path> {
    static ROOT: LazyLock<Result<PathBuf>> = LazyLock::new(locate);
    ROOT.as_deref().map_err(|error| anyhow!("{error:#}"))
}

/// The `dotnet` command, with no culture and no telemetry.
pub fn dotnet() -> Result<Command> {
    let root = dotnet_root()?;
    let mut command = Command::new(root.join("dotnet"));
    command.env("DOTNET_ROOT", root);
    command.envs([("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"), ("DOTNET_CLI_TELEMETRY_OPTOUT", "1")]);
    Ok(command)
}

pub fn compiler(root: &Path) -> Result<PathBuf> {
    find(root, "sdk/10.*/Roslyn/bincore/csc.dll")?.pop().context("the SDK has no C# compiler")
}

fn locate() -> Result<PathBuf> {
    let stated = env::var_os("DOTNET_ROOT").and_then(|root| Path::new(&root).canonicalize().ok());
    let on_path = which::which("dotnet").ok().and_then(|file| Some(file.canonicalize().ok()?.parent()?.to_owned()));
    if let Some(root) = stated.into_iter().chain(on_path).find(|root| compiler(root).is_ok()) {
        return Ok(root);
    }
    let prefix = cached("dotnet-sdk", |prefix| {
        eprintln!("installing the .NET 10 SDK from conda-forge");
        let arguments = ["create", "-q", "-y", "-c", "conda-forge", "dotnet-sdk=10", "-p"];
        succeed(Command::new("micromamba").args(arguments).arg(prefix)).map(drop)
    });
    let problem = "the tests need a .NET 10 SDK in $DOTNET_ROOT or on the PATH, or micromamba to install one";
    Ok(prefix.context(problem)?.join("lib/dotnet"))
}
