//! Arguments, PDBs and source files, as `dotnet` takes them.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use anyhow::{Context, Result};

use crate::{Folder, output_of, support};

#[test]
fn without_a_command_every_word_is_the_programs() -> Result<()> {
    let folder = Folder::with_app()?;
    folder.output("interp build app.dll")?;
    for program in ["app.dll", "./app.bc"] {
        let output = folder.output(&format!("interp {program} --timeout 30 --report x -- -h --version"))?;
        assert_eq!(output, "[--timeout|30|--report|x|--|-h|--version]\n");
    }
    assert!(!folder.path("x").exists());
    folder.assert_refused("interp absent.dll --help", "absent.dll: No such file")
}

#[test]
fn bytes_that_are_not_utf8_become_replacement_characters() -> Result<()> {
    let (folder, odd) = (Folder::with_app()?, OsStr::from_bytes(b"caf\xe9.dll"));
    fs::copy(folder.path("app.dll"), folder.path(odd))?;
    for start in ["interp", "interp run"] {
        assert_eq!(
            output_of(folder.command(start).args([odd, odd, "café".as_ref()]))?,
            "[caf\\ufffd.dll|caf\\u00e9]\n"
        );
    }
    let mut command = folder.command("interp app.dll variable ODD");
    assert_eq!(output_of(command.env("ODD", odd).env(odd, "named so"))?, "caf\\ufffd.dll\n");
    Ok(())
}

#[test]
fn a_source_file_sees_the_symbols_of_the_sdk() -> Result<()> {
    let folder = Folder::new()?;
    let source = "#if NET && NET10_0 && NET8_0_OR_GREATER && NETCOREAPP2_1_OR_GREATER && !NET8_0 && !NET11_0_OR_GREATER
        Console.WriteLine(args[0]);
        #endif";
    let name = OsStr::from_bytes(b"caf\xe9.cs");
    fs::write(folder.path(name), source)?;
    let mut command = folder.command("interp");
    assert_eq!(output_of(command.arg(name).arg("--stats").env("DOTNET_ROOT", support::dotnet_root()?))?, "--stats\n");
    Ok(())
}

#[test]
fn a_bad_pdb_costs_only_line_numbers() -> Result<()> {
    let folder = Folder::with_app()?;
    let (with_lines, good) = (folder.output("interp app.dll trace")?, fs::read(folder.path("app.pdb"))?);
    let without = format!("{}\n", with_lines.split_once(" in /").context("no line number")?.0);
    let foreign = fs::read(support::in_repository("cil/tests/samples/release.pdb"))?;
    for bad in [&[][..], &good[..good.len() / 2], &foreign, b"Microsoft C/C++ MSF 7.00\r\n\x1aDS\0\0\0"] {
        folder.write("app.pdb", bad)?;
        assert_eq!(folder.output("interp app.dll trace")?, without);
        folder.output("interp build app.dll")?;
    }
    fs::remove_file(folder.path("app.pdb"))?;
    support::succeed(Command::new("mkfifo").arg(folder.path("app.pdb")))?;
    assert_eq!(folder.output("interp app.dll trace")?, without);
    Ok(())
}

#[test]
fn an_embedded_pdb_gives_line_numbers() -> Result<()> {
    let folder = Folder::new()?;
    folder.compile("app.dll", "\nSystem.Console.WriteLine(System.Environment.StackTrace);", "-debug:embedded")?;
    folder.write("app.pdb", "left from an earlier build")?;
    folder.output("interp build app.dll")?;
    for program in ["app.dll", "app.bc"] {
        assert!(folder.output(&format!("interp {program}"))?.contains("source.cs:line 2"));
    }

    let mut image = fs::read(folder.path("app.dll"))?;
    let start = image.windows(4).position(|bytes| bytes == b"MPDB").context("no embedded PDB")?;
    image[start + 8..start + 40].fill(0xff);
    folder.write("app.dll", image)?;
    assert!(folder.output("interp app.dll")?.ends_with("(String[] args)\n"));
    Ok(())
}
