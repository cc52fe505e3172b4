//! Bad files and closed streams, as each command meets them.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;
use tempfile::TempDir;

use crate::interp;
use crate::support::{self, in_repository};

const READERS: [&str; 4] = ["run", "check", "build", "dis"];

fn sample(name: &str) -> Result<Vec<u8>> {
    Ok(fs::read(in_repository("cil/tests/samples").join(name))?)
}

fn listing(folder: &TempDir) -> Result<Vec<std::path::PathBuf>> {
    support::find(folder.path(), "*")
}

/// The command must end with one line that has `cause`, and leave no file behind.
fn assert_refused(folder: &TempDir, command: &str, file: &str, cause: &str) -> Result<()> {
    let before = listing(folder)?;
    let outcome = support::run(interp(command, Path::new(file)).current_dir(folder), Stdio::null())?;
    let context = format!("{command} {file}: {}", outcome.stderr);
    assert_eq!((outcome.shell_code(), outcome.stdout.len(), outcome.stderr.lines().count()), (2, 0, 1), "{context}");
    assert!(outcome.stderr.contains(cause), "{context}");
    assert_eq!(listing(folder)?, before, "{context}");
    Ok(())
}

#[test]
fn what_is_no_ordinary_file_is_refused_unread() -> Result<()> {
    let folder = tempfile::tempdir()?;
    for extension in ["dll", "cs"] {
        let path = |name: &str| folder.path().join(name).with_extension(extension);
        fs::create_dir(path("folder"))?;
        support::succeed(Command::new("mkfifo").arg(path("fifo")))?;
        std::os::unix::fs::symlink("/dev/zero", path("device"))?;
        File::create(path("huge"))?.set_len((256 << 20) + 1)?;
    }
    let causes = [
        ("absent", "No such file"),
        ("folder", "is a directory"),
        ("fifo", "not a regular file"),
        ("device", "not a regular file"),
        ("huge", "the file is larger than the limit of 256 MiB"),
    ];
    for (name, cause) in causes {
        for command in READERS.into_iter().chain(["asm"]) {
            assert_refused(&folder, command, &format!("{name}.dll"), &format!("{name}.dll: {cause}"))?;
        }
        assert_refused(&folder, "run", &format!("{name}.cs"), &format!("{name}.cs: {cause}"))?;
    }
    Ok(())
}

#[test]
fn a_file_of_the_wrong_kind_is_named_for_what_it_is() -> Result<()> {
    const CLI_DIRECTORY: usize = 24 + 96 + 14 * 8;
    let (folder, assembly) = (tempfile::tempdir()?, sample("release.dll")?);
    let mut native = assembly.clone();
    native[usize::from(assembly[0x3c]) + CLI_DIRECTORY..][..8].fill(0);
    let mut newer = fs::read(in_repository("examples/shapes.bc"))?;
    newer[4] = 99;
    let files: [(&str, &[u8], &str); 8] = [
        ("empty.bc", b"", "the file is empty"),
        ("newer.bc", &newer, "the file has the newer format version 99"),
        ("notes.dll", b"Some notes.", "not a .NET assembly"),
        ("reference.dll", &sample("reference.dll")?, "the file is a reference assembly"),
        ("native.dll", &native, "not a .NET assembly: the file is a native PE"),
        ("lone", b"\x7fELF\x02", "not a .NET assembly: the file is a native ELF"),
        ("My.App", b"\x7fELF\x02", "this is a native launcher: give My.App.dll in its place"),
        ("My.App.exe", &native, "this is a native launcher: give My.App.dll in its place"),
    ];
    fs::write(folder.path().join("My.App.dll"), &assembly)?;
    for (name, content, cause) in files {
        fs::write(folder.path().join(name), content)?;
        for command in READERS {
            assert_refused(&folder, command, name, &format!("{name}: {cause}"))?;
        }
    }
    assert_refused(&folder, "run", "My.App.dll", "a library, with no entry point")?;
    assert_refused(&folder, "asm", "empty.bc", "empty.bc: the file is empty")?;
    assert_refused(&folder, "asm", "My.App.dll", "My.App.dll: the file is not UTF-8 text")
}

#[test]
fn text_from_any_editor_assembles_alike() -> Result<()> {
    let (folder, clean) = (tempfile::tempdir()?, fs::read_to_string(in_repository("examples/shapes.bca"))?);
    let source = folder.path().join("shapes.bca");
    fs::write(&source, format!("\u{feff}{}", clean.replace("    ", "\t").replace('\n', "\r\n")))?;
    support::succeed(&mut interp("asm", &source))?;
    assert_eq!(fs::read(source.with_extension("bc"))?, fs::read(in_repository("examples/shapes.bc"))?);
    Ok(())
}

#[test]
fn a_write_that_fails_leaves_the_old_output() -> Result<()> {
    for (command, input) in [("asm", "examples/shapes.bca"), ("build", "cil/tests/samples/release.dll")] {
        let folder = tempfile::tempdir()?;
        let output = folder.path().join("out.bc");
        fs::write(&output, "old")?;
        // No file may grow past one block, as if the disk were full.
        let mut limited = Command::new("sh");
        limited.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_interp"), command]);
        let outcome = support::run(limited.arg(in_repository(input)).arg("-o").arg(&output), Stdio::null())?;
        assert!(outcome.shell_code() == 2 && outcome.stderr.contains("out.bc: file too large"), "{}", outcome.stderr);
        assert_eq!((fs::read_to_string(&output)?.as_str(), listing(&folder)?.len()), ("old", 1));
    }
    Ok(())
}

#[test]
fn an_output_never_replaces_what_is_no_ordinary_file() -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::copy(in_repository("examples/shapes.bca"), folder.path().join("shapes.bca"))?;
    support::succeed(Command::new("mkfifo").arg(folder.path().join("shapes.bc")))?;
    assert_refused(&folder, "asm", "shapes.bca", "shapes.bc: not a regular file")
}

fn closed_pipe() -> Result<Stdio> {
    Ok(io::pipe()?.1.into())
}

#[test]
fn a_closed_output_ends_each_command_quietly() -> Result<()> {
    for command in ["run", "check", "dis", "--help"] {
        let output = interp(command, &in_repository("examples/shapes.bc")).stdout(closed_pipe()?).output()?;
        assert_eq!((output.status.code(), String::from_utf8(output.stderr)?.as_str()), (Some(0), ""), "{command}");
    }
    Ok(())
}

#[test]
fn a_closed_error_stream_changes_no_exit_code() -> Result<()> {
    let folder = tempfile::tempdir()?;
    support::succeed(
        interp("asm", &in_repository("tests/cli/thrower.bca")).args(["-o", "thrower.bc"]).current_dir(&folder),
    )?;
    fs::copy(in_repository("examples/shapes.bc"), folder.path().join("shapes.bc"))?;
    let calls = [
        ("fly", 2),
        ("run absent.dll", 2),
        ("asm absent.bca", 2),
        ("run thrower.bc", 134),
        ("build shapes.bc --verbose -o out.bc", 0),
        ("run shapes.bc --jit-threshold 1 --trace-jit --stats --dump-ir Main --dump-asm Main", 0),
    ];
    for (words, code) in calls {
        let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
        let output = command.args(words.split(' ')).current_dir(&folder).stderr(closed_pipe()?).output()?;
        assert_eq!(output.status.code(), Some(code), "{words}");
    }
    Ok(())
}
