//! `--exe`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use anyhow::Result;

use crate::support::succeed;
use crate::{Folder, HOST, assert_has};

#[test]
fn an_executable_takes_every_argument_and_finds_plug_ins_beside_itself() -> Result<()> {
    let folder = Folder::with(HOST)?;
    folder.build("--trim --preinit --exe app.dll")?;
    folder.build("--trim --preinit --exe app.dll -o twin")?;
    assert!(folder.read("app")? == folder.read("twin")?, "two builds differ");
    fs::remove_file(folder.path("app.dll"))?;

    let (built, original) = (fs::metadata(folder.path("app"))?, fs::metadata(env!("CARGO_BIN_EXE_interp"))?);
    assert_eq!(built.permissions().mode() & 0o700, 0o700);
    assert!(built.len() < original.len(), "the symbols were copied");
    let run = |args: &[&str]| succeed(Command::new(folder.path("app")).current_dir("/").args(args));
    assert_eq!(run(&["--help", "--", "run", "--no-jit", ""])?, b"1.0  4 [--help|--|run|--no-jit|]\n");
    assert_eq!(run(&[])?, b"1.0  4 []\n");
    assert_eq!(run(&["plugin", "Kept"])?, b"1.0\n");
    assert_has(&folder.output("dis app")?, "entry Host::Main");
    Ok(())
}

#[test]
fn nothing_is_written_for_a_library() -> Result<()> {
    let folder = Folder::with(HOST)?;
    assert_has(&folder.failure("build --exe extra.dll")?, "no entry point");
    assert!(!folder.path("extra").exists());
    Ok(())
}
