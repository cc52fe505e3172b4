//! What users have stored must open in every later version. So the files in `format1` and `format2` are never made again.
//!
//! Each holds one program as text, and built with `--trim --preinit`. The first also has a profile.

use std::fs;

use anyhow::Result;

use crate::support::{find, in_repository};
use crate::{Folder, assert_has};

fn frozen(format: &str) -> Result<Folder> {
    let folder = Folder::empty()?;
    for file in find(&in_repository("tests/build").join(format), "*")? {
        fs::copy(&file, folder.0.path().join(file.file_name().unwrap_or_default()))?;
    }
    Ok(folder)
}

fn assert_runs(folder: &Folder, file: &str) -> Result<()> {
    assert_eq!(folder.output(&format!("run {file}"))?.as_bytes(), folder.read("app.out")?, "{file}");
    Ok(())
}

#[test]
fn a_built_file_runs_and_can_be_printed() -> Result<()> {
    for format in ["format1", "format2"] {
        let folder = frozen(format)?;
        assert_runs(&folder, "built.bc")?;
        fs::write(folder.path("printed.bca"), folder.output("dis built.bc")?)?;
        for text in ["printed.bca", "app.bca"] {
            folder.output(&format!("asm {text} -o assembled.bc"))?;
            assert_runs(&folder, "assembled.bc")?;
        }
    }
    Ok(())
}

#[test]
fn text_assembles_and_a_profile_makes_its_methods_hot() -> Result<()> {
    // With no profile, its one call is entered in a loop.
    const WARM: &str = "compile     Slow..cctor";
    let folder = frozen("format1")?;
    folder.output("asm app.bca -o app.bc")?;
    assert_runs(&folder, "app.bc")?;
    folder.build("app.bc --profile app.profile -o trained.bc")?;
    assert_runs(&folder, "trained.bc")?;
    let trace =
        |file| folder.interp(&format!("run {file} --trace-jit --jit-threshold 30")).map(|outcome| outcome.stderr);
    assert!(!trace("app.bc")?.contains(WARM));
    assert_has(&trace("trained.bc")?, WARM);
    assert_has(&trace("built.bc")?, WARM);
    Ok(())
}
