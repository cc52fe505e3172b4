//! Whole programs. What each `.out` file holds was printed by .NET.

use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use anyhow::Result;

use crate::support::{run, succeed};
use crate::{Program, output_of, source};

fn recorded(name: &str) -> Result<String> {
    Ok(fs::read_to_string(source(name, "out"))?)
}

#[test]
fn values_and_callbacks_cross_as_on_dotnet() -> Result<()> {
    let program = Program::named("marshalling")?;
    for flags in ["--no-jit", "--jit-threshold 1 --stress-deopt", "--jit-threshold 2 --stress-gc"] {
        assert_eq!(output_of(&mut program.command(&format!("run {flags}"))?)?, recorded("marshalling")?, "{flags}");
    }
    succeed(&mut program.command("build --trim --preinit --ready-to-run --exe -o built")?)?;
    assert_eq!(output_of(&mut Command::new(program.folder.path().join("built")))?, recorded("marshalling")?);
    Ok(())
}

#[test]
fn the_frameworks_native_parts_run() -> Result<()> {
    assert_eq!(output_of(&mut Program::named("framework")?.command("run")?)?, recorded("framework")?);
    Ok(())
}

#[test]
fn an_executable_takes_dotnets_libraries_with_it() -> Result<()> {
    let program = Program::named("packing")?;
    let said = run(&mut program.command("build --trim --exe -o built")?, Stdio::null())?.stderr;
    assert!(said.contains("libSystem.IO.Compression.Native, which is copied"), "{said}");
    assert!(said.contains("library libc, which is not copied"), "{said}");
    let mut built = Command::new(program.folder.path().join("built"));
    assert_eq!(output_of(built.env_remove("DOTNET_ROOT").env("PATH", "/nowhere"))?, "1000\n");
    Ok(())
}

#[test]
fn a_program_ends_while_its_main_thread_is_in_native_code() -> Result<()> {
    let program = Program::named("endings")?;
    for (way, code) in [("exit", 7), ("throw", 134), ("exit in callback", 7), ("throw in callback", 134)] {
        let outcome = run(program.command("run")?.arg(way), Stdio::null())?;
        assert_eq!((outcome.shell_code(), &*outcome.stdout), (code, &b"before\n"[..]), "{way}: {}", outcome.stderr);
        assert_eq!(outcome.stderr.contains("Unhandled exception. System.FormatException"), code == 134, "{way}");
    }
    Ok(())
}

#[test]
fn a_signal_still_ends_a_program_that_has_started_children() -> Result<()> {
    let program = Program::named("endings")?;
    for (signal, code) in [("TERM", 128 + libc::SIGTERM), ("INT", 7)] {
        let mut command = program.command("run")?;
        // A shell's background jobs inherit SIGINT as ignored.
        // SAFETY: `signal` may be called between a fork and an exec.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGINT, libc::SIG_DFL);
                Ok(())
            })
        };
        let outcome = run(command.arg(signal), Stdio::null())?;
        assert_eq!((outcome.shell_code(), &*outcome.stdout), (code, &b"before\nunflushed\n"[..]), "{signal}");
    }
    Ok(())
}

#[test]
fn a_missing_library_names_the_paths_that_were_tried() -> Result<()> {
    let program = Program::named("endings")?;
    let said = run(program.command("run")?.arg("load"), Stdio::null())?.stderr;
    let beside = program.folder.path().join("libabsent.so");
    assert!(said.contains("DllNotFoundException") && said.contains(&*beside.to_string_lossy()), "{said}");
    Ok(())
}

#[test]
fn deny_io_closes_every_route_even_with_pointers() -> Result<()> {
    let program = Program::named("routes")?;
    for (flags, answer) in [("", "reached"), ("--deny-io --allow-unsafe --allow-framework", "refused")] {
        let output = output_of(&mut program.command(&format!("run {flags}"))?)?;
        assert!(output.lines().count() == 9 && output.lines().all(|line| line.ends_with(answer)), "{output}");
    }
    Ok(())
}
