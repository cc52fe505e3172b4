//! The programs in `examples/`.

#[path = "../../examples/game_loop.rs"]
pub mod game_loop;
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
fn the_game_stops_its_mod_and_keeps_its_waves_through_a_reload() {
    let mut output = Vec::new();
    game_loop::run(50, &mut output).unwrap();
    let output = String::from_utf8_lossy(&output);
    // Just when and where the mod is stopped depends on the clock.
    let news: Vec<_> = output.lines().filter(|line| line.starts_with("frame") && !line.contains("stopped")).collect();
    insta::assert_snapshot!(news.join("\n"), @r"
    frame 309: wave 1 has 30 enemies
    frame 500: reloaded, with waves [30]
    frame 609: wave 2 has 60 enemies
    frame 909: wave 3 has 90 enemies
    frame 909: the coroutine ended after 3 waves
    ");
    assert!(output.contains("Autopilot was stopped") && output.contains("50 entities: median frame "), "{output}");
}

#[test]
fn the_committed_assemblies_are_fresh() -> Result<()> {
    let (plugins, built) = (in_repository("examples/plugins"), tempfile::tempdir()?);
    let mut build = Command::new(plugins.join("build.sh"));
    build.arg(built.path()).env("DOTNET_ROOT", dotnet_root()?).env("CSC_FLAGS", SHARED_COMPILER.join(" "));
    succeed(build.envs(crate::support::dotnet()?.get_envs().filter_map(|(name, value)| Some((name, value?)))))?;
    for file in find(built.path(), "*")? {
        let committed = plugins.join(file.strip_prefix(built.path())?);
        let is_fresh = fs::read(&committed)? == fs::read(&file)?;
        ensure!(is_fresh, "{} is stale: run examples/plugins/build.sh", committed.display());
    }
    Ok(())
}
