//! `interp build`: linking, trimming, preinitializing and executables.

mod executable;
mod framework;
mod hash_flooding;
mod link;
mod old_files;
mod preinit;
mod stored;
#[path = "../support/mod.rs"]
pub mod support;
mod trim;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use support::{Build, Outcome, compile, in_repository};
use tempfile::TempDir;

const HOST: &str = "tests/build/host.cs";
const HIDDEN_CALLERS: &str = "tests/cases/build/hidden_callers.cs";
const STATIC_STATE: &str = "tests/cases/build/static_state.cs";

/// A folder to build in.
struct Folder(TempDir);

impl Folder {
    fn empty() -> Result<Self> {
        Ok(Self(TempDir::new()?))
    }

    /// Holds the source's assembly as `app.dll`, with its PDB and plug-ins.
    fn with(source: &str) -> Result<Self> {
        let (folder, program) = (Self::empty()?, compile(&in_repository(source), Build::default())?);
        for file in support::find(&program.with_file_name(""), "*.[dp][ld][lb]")? {
            let name = if file.file_stem() == program.file_stem() { "app".into() } else { support::stem(&file) };
            fs::copy(&file, folder.path(&name).with_extension(file.extension().unwrap_or_default()))?;
        }
        Ok(folder)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>> {
        Ok(fs::read(self.path(name))?)
    }

    fn interp(&self, words: &str) -> Result<Outcome> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
        support::run(command.current_dir(&self.0).args(words.split_whitespace()), Stdio::null())
    }

    /// The standard output of a command that must succeed.
    fn output(&self, words: &str) -> Result<String> {
        let Outcome { status, stdout, stderr } = self.interp(words)?;
        ensure!(status.success(), "`interp {words}` failed: {stderr}");
        Ok(String::from_utf8(stdout)?)
    }

    /// What a build that must succeed says.
    fn build(&self, words: &str) -> Result<String> {
        let Outcome { status, stderr, .. } = self.interp(&format!("build {words}"))?;
        ensure!(status.success(), "`interp build {words}` failed: {stderr}");
        Ok(stderr)
    }

    /// What a command that must fail says. A signal does not count.
    fn failure(&self, words: &str) -> Result<String> {
        let Outcome { status, stderr, .. } = self.interp(words)?;
        ensure!(matches!(status.code(), Some(2 | 134)), "`interp {words}` ended with {status}: {stderr}");
        Ok(stderr)
    }

    fn assemble(&self, name: &str, text: &str) -> Result<()> {
        fs::write(self.path(name), interp_bytecode::write(&interp_bytecode::assemble(text)?))?;
        Ok(())
    }

    fn holds(&self, name: &str, text: &str) -> Result<bool> {
        Ok(self.read(name)?.windows(text.len()).any(|window| window == text.as_bytes()))
    }
}

fn recorded(source: &str) -> Result<String> {
    Ok(fs::read_to_string(in_repository(source).with_extension("out"))?)
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in\n{text}");
}

#[test]
fn builds_are_the_same_in_any_folder_and_run() -> Result<()> {
    for source in [STATIC_STATE, HIDDEN_CALLERS] {
        let (first, second) = (Folder::with(source)?, Folder::with(source)?);
        let said = first.build("--trim --preinit --verbose app.dll -o one.bc")?;
        let words = format!("--trim --preinit --verbose {} -o two.bc", second.path("app.dll").display());
        assert_eq!(second.build(&words)?, said);
        assert!(first.read("one.bc")? == second.read("two.bc")?, "two builds of {source} differ");
    }
    Ok(())
}

#[test]
fn a_built_file_can_be_printed_checked_and_built_again() -> Result<()> {
    let folder = Folder::with(STATIC_STATE)?;
    folder.build("--trim --preinit app.dll")?;
    fs::write(folder.path("text.bca"), folder.output("dis app.bc")?)?;
    folder.output("asm text.bca")?;
    assert!(folder.read("text.bc")? == folder.read("app.bc")?, "`dis` and `asm` changed the bytes");
    assert_has(&folder.output("check app.bc")?, "missing: 0, rejected: 0");
    for flags in ["", "--trim", "--trim --preinit"] {
        folder.build(&format!("{flags} app.bc -o again.bc"))?;
        assert_eq!(folder.output("run again.bc")?, recorded(STATIC_STATE)?);
    }
    Ok(())
}
