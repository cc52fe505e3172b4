//! The programs in `examples/`.

#[path = "../../examples/hot_reload.rs"]
pub mod hot_reload;
#[path = "../../examples/plugin_host.rs"]
pub mod plugin_host;

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::support::{SHARED_COMPILER, dotnet_root, find, in_repository, succeed};

#[test]
fn the_plugin_host_survives_its_plugins() {
    let mut output = Vec::new();
    plugin_host::run(&mut output).unwrap();
    insta::assert_snapshot!(String::from_utf8_lossy(&output), @r"
    Shouter says: shouting 5 characters
    Shouter gives: HELLO!
    Spinner fails: the call ran past its time limit
    Hoarder fails: System.OutOfMemoryException: Insufficient memory to continue the execution of the program.
    Snoop fails: System.UnauthorizedAccessException: Access to the path '/notes.txt' is denied.
    ");
}

#[test]
fn a_reload_keeps_the_score() {
    let mut output = Vec::new();
    hot_reload::run(&mut output).unwrap();
    insta::assert_snapshot!(String::from_utf8_lossy(&output), @r"
    score: 1
    skipped a half-written file, score: 2
    loaded version 2, score: 12
    ");
}

#[test]
fn the_committed_assemblies_are_fresh() -> Result<()> {
    let (plugins, built) = (in_repository("examples/plugins"), tempfile::tempdir()?);
    let mut build = Command::new(plugins.join("build.sh"));
    build.arg(built.path()).env("DOTNET_ROOT", dotnet_root()?).env("CSC_FLAGS", SHARED_COMPILER.join(" "));
    succeed(build.envs(crate::support::dotnet()?.get_envs().filter_map(|(name, value)| Some((name, value?)))))?;
    for source in find(&plugins, "*.cs")? {
        let committed = source.with_extension("dll");
        let is_fresh = fs::read(&committed)? == fs::read(built.path().join(committed.strip_prefix(&plugins)?))?;
        ensure!(is_fresh, "{} is stale: run examples/plugins/build.sh", committed.display());
    }
    Ok(())
}
