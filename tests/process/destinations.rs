//! `--report`, `--save-profile` and `--trace-file` replace only files of their own kinds.

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use anyhow::Result;

use crate::Folder;

const OPTIONS: [&str; 3] = ["--report", "--save-profile", "--trace-file"];
const ADVICE: &str = "is meant for the program, put `--` before it";

#[test]
fn another_file_is_spared_under_any_name() -> Result<()> {
    let folder = Folder::with_app()?;
    let files = [
        ("sales.csv", "region,total\nnorth,12\n"),
        ("index.html", "<!doctype html>\n<title>Shop</title>\n"),
        ("events.json", "{\"event\":\"sale\",\"time\":12}\n"),
        ("mixed.log", "[jit] 1 ms compile\nthe program's own line\n"),
        ("blank.txt", "\n"),
    ];
    for (name, content) in files {
        folder.write(name, content)?;
        symlink(name, folder.path("soft"))?;
        fs::hard_link(folder.path(name), folder.path("hard"))?;
        for option in OPTIONS {
            for path in [name, "soft", "hard"] {
                folder.assert_refused(&format!("interp run app.dll {option} {path}"), &format!("{option} {ADVICE}"))?;
                assert_eq!(folder.read(path)?, content);
            }
        }
        ["soft", "hard"].iter().try_for_each(|link| fs::remove_file(folder.path(link)))?;
    }
    for option in OPTIONS {
        folder.assert_refused(&format!("interp run app.dll {option} ./app.dll"), "this is a program")?;
        assert_eq!(
            folder.output(&format!("interp run app.dll -- {option} sales.csv"))?,
            format!("[{option}|sales.csv]\n")
        );
    }
    Ok(())
}

#[test]
fn each_replaces_an_empty_file_and_its_own_kind_only() -> Result<()> {
    let folder = Folder::with_app()?;
    let kinds = ["--report", "--save-profile", "--trace-file", "--trace-jit=json --trace-file"];
    for (index, option) in kinds.into_iter().enumerate() {
        folder.write(&index.to_string(), "")?;
        symlink(index.to_string(), folder.path(format!("link{index}")))?;
        for path in [index.to_string(), format!("link{index}")] {
            folder.output(&format!("interp run app.dll compute {option} {path}"))?;
            assert!(!folder.read(&path)?.is_empty());
        }
        assert!(folder.path(format!("link{index}")).is_symlink());
    }
    for (option, other) in [("--report", 1), ("--save-profile", 2), ("--trace-file", 0)] {
        folder.assert_refused(&format!("interp run app.dll {option} {other}"), ADVICE)?;
    }
    Ok(())
}

#[test]
fn a_refusal_touches_none_of_the_files() -> Result<()> {
    let folder = Folder::with_app()?;
    folder.write("notes", "mine")?;
    folder.assert_refused("interp run app.dll --trace-file new --report notes", ADVICE)?;
    folder.assert_refused("interp run app.dll --report new --save-profile ./new", "need a file each")?;
    assert!(!folder.path("new").exists());
    Ok(())
}

#[test]
fn a_standard_stream_is_added_to() -> Result<()> {
    let folder = Folder::with_app()?;
    folder.write("log", "earlier\n")?;
    let log = File::options().append(true).open(folder.path("log"))?;
    let mut command = folder.command("interp run app.dll compute --trace-file /dev/stderr --report /dev/null");
    assert!(command.stderr(log).output()?.status.success());
    assert!(folder.read("log")?.starts_with("earlier\n[jit] "));
    Ok(())
}

#[test]
fn a_file_that_the_program_writes_meanwhile_is_spared() -> Result<()> {
    let folder = Folder::with_app()?;
    for (option, name) in [("--report", "new.html"), ("--save-profile", "new.profile")] {
        folder.assert_refused(&format!("interp run app.dll write {name} {option} {name}"), ADVICE)?;
        assert_eq!(folder.read(name)?, "the program's");
    }
    Ok(())
}
