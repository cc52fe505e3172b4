//! The limits and permissions as flags of `interp run`.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::Result;

use crate::compiled;
use crate::support::{self, Build, compile, in_repository};

const TIMED_OUT: &str = "interp: the program ran past its --timeout, and was stopped\n";

/// Gives the exit code, output and errors. Standard input stays open, and empty.
fn run(program: &Path, words: &[&str]) -> Result<(i32, String, String)> {
    let (input, _writer) = std::io::pipe()?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
    let outcome = support::run(command.arg("run").arg(program).args(words), Stdio::from(input))?;
    Ok((outcome.shell_code(), String::from_utf8(outcome.stdout)?, outcome.stderr))
}

fn runaway(name: &str, words: &[&str]) -> Result<(i32, String, String)> {
    run(&compile(&in_repository("tests/runaways").join(name), Build::default())?, words)
}

#[test]
fn a_timeout_exits_with_124_and_keeps_the_output() -> Result<()> {
    let (stopped, guest) = ((124, "started\n".to_owned(), TIMED_OUT.to_owned()), compiled("guest.cs")?);
    assert_eq!(runaway("endless_loop.cs", &["--timeout", "0.75"])?, stopped);
    assert_eq!(runaway("endless_loop.cs", &["--timeout=0.75", "--no-jit"])?, stopped);
    assert_eq!(run(&guest, &["read", "--timeout", "0.75"])?, stopped);
    assert_eq!(run(&guest, &["open", "/dev/stdin", "--timeout", "0.75"])?, stopped);
    assert_eq!(run(&guest, &["a", "b", "--timeout", "1e9"])?, (2, "started\n".to_owned(), String::new()));
    Ok(())
}

#[test]
fn a_heap_limit_can_be_caught() -> Result<()> {
    for words in [["--max-heap", "64M"], ["--max-heap=8192kb", "--no-jit"]] {
        assert_eq!(runaway("heap_hog.cs", &words)?, (0, "started\nout of memory\n100000\n".to_owned(), String::new()));
    }
    Ok(())
}

#[test]
fn a_limit_that_makes_no_sense_is_refused() -> Result<()> {
    let timeouts = ["0", "-1", "soon", "inf", "NaN", "1e30"].map(|value| ["--timeout", value]);
    for words in timeouts.into_iter().chain(["64", "-64M", "M", "64X", ""].map(|value| ["--max-heap", value])) {
        let (code, _, errors) = run("app.dll".as_ref(), &words)?;
        assert!(code == 2 && errors.contains(words[0]) && errors.lines().count() == 1, "{words:?}: {errors}");
    }
    Ok(())
}

#[test]
fn the_command_grants_everything_unless_told_not_to() -> Result<()> {
    let routes = compiled("routes.cs")?;
    assert_eq!(run(&routes, &[])?.0, 7);
    assert_eq!(run(&routes, &["--deny-io"])?, (0, "0 0 False\n".to_owned(), String::new()));
    Ok(())
}
