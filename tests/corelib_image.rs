//! The base library is committed in compiled form, so that building needs no .NET. This keeps it true to its source.

pub mod support;

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use interp_bytecode::{Module, assemble, disassemble, write};
use support::{SHARED_COMPILER, dotnet_root, in_repository, succeed};

#[test]
fn the_committed_library_is_what_its_source_compiles_to() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let rebuilt = folder.path().join("corelib.dll");
    let mut script = Command::new(in_repository("corelib/build.sh"));
    succeed(script.arg(&rebuilt).env("DOTNET_ROOT", dotnet_root()?).env("CSC_FLAGS", SHARED_COMPILER.join(" ")))?;
    ensure!(
        fs::read(rebuilt)? == fs::read(in_repository("corelib/corelib.dll"))?,
        "corelib/corelib.dll is out of date, or another version of the SDK made it: run corelib/build.sh"
    );
    Ok(())
}

#[test]
fn the_library_comes_back_from_its_text_form() -> Result<()> {
    let file = write(&interp_cil::translate(&fs::read(in_repository("corelib/corelib.dll"))?, None)?);
    let module = Module::open(file.into())?;
    ensure!(write(&assemble(&disassemble(&module)?)?) == module.bytes(), "the bytes changed");
    Ok(())
}
