//! `--report` and `--stats`, as a user meets them.
//!
//! Findings rest on shares of sampled CPU time, so each program here spends far more on its fault than a finding needs.

mod browser;
mod findings;
mod stats;
#[path = "../support/mod.rs"]
pub mod support;

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use support::{Build, Outcome, in_repository};

/// Compiles a file of the repository, and runs it beside its plug-ins. The words are options and its arguments.
fn run(source: &str, words: &[&str]) -> Result<Outcome> {
    run_file(&support::compile(&in_repository(source), Build::default())?, words)
}

fn run_file(program: &Path, words: &[&str]) -> Result<Outcome> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
    support::run(command.current_dir(program.with_file_name("")).arg("run").arg(program).args(words), Stdio::null())
}

/// The page of a run that succeeds.
fn report(source: &str, words: &[&str]) -> Result<String> {
    let page = tempfile::NamedTempFile::new()?;
    let outcome = run(source, &[&["--report", &page.path().to_string_lossy()], words].concat())?;
    assert!(outcome.status.success(), "{}", outcome.stderr);
    Ok(fs::read_to_string(page)?)
}

/// What a reader sees of some markup.
fn text_of(markup: &str) -> String {
    let text: String = markup.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text)).collect();
    text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", "\"").replace("&amp;", "&")
}

fn section(page: &str, id: &str) -> String {
    let start = page.split_once(&format!("<section id=\"{id}\">")).unwrap_or_else(|| panic!("the page has no {id}")).1;
    text_of(start.split("</section>").next().unwrap_or(start))
}

#[track_caller]
fn assert_mentions(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no `{phrase}` in\n{text}");
    }
}

#[test]
fn hottest_method_comes_with_its_tree_profiles_and_listings() -> Result<()> {
    let page = report("examples/filters_slow.cs", &[])?;
    let methods = page.split("<details class=\"card method\"").map(text_of);
    let develop =
        methods.skip(1).find(|method| method.contains("Darkroom.Develop filters_slow.cs:")).unwrap_or_default();
    assert_mentions(
        &develop,
        &["dispatch IFilter.Apply filters_slow.cs:15 megamorphic", "Call sites", "Brighten (17%)"],
    );
    assert_mentions(&develop, &["call.virtual IFilter::Apply", "find_method IFilter.Apply", "Assembly", "cmp "]);
    Ok(())
}

#[test]
fn time_goes_to_the_inlined_line_and_to_the_interpreted_one() -> Result<()> {
    for words in [&["30000000"][..], &["3000000", "--no-jit"]] {
        let page = report("tests/report/programs/one_hot_line.cs", words)?;
        let lines = section(&page, "lines");
        let hottest = lines.split("one_hot_line.cs:").nth(1).unwrap_or_default();
        assert!(hottest.starts_with("8Program.Mix"), "with {words:?}: {lines}");
        assert_mentions(hottest, &["x % divisor"]);
    }
    Ok(())
}

#[test]
fn page_stays_small_for_a_large_program_that_never_settles() -> Result<()> {
    let page = report("tests/cases/library/linq.cs", &["--jit-threshold", "1", "--stress-deopt"])?;
    assert_mentions(&section(&page, "deoptimizations"), &["these are the hottest"]);
    assert!(page.len() < 2 << 20, "{} bytes", page.len());
    Ok(())
}

#[test]
fn page_and_summary_are_written_when_a_signal_ends_the_run() -> Result<()> {
    let page = tempfile::NamedTempFile::new()?;
    let program = support::compile(&in_repository("tests/runaways/endless_loop.cs"), Build::default())?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_interp"));
    command.args(["run", "--trace-jit", "--stats", "--report"]).arg(page.path()).arg(program);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    let mut said = BufReader::new(child.stderr.take().context("no trace")?);
    let is_hot = |line: &std::io::Result<String>| line.as_ref().is_ok_and(|line| line.contains(" osr "));
    said.by_ref().lines().find(is_hot).context("the loop never got hot")??;
    // SAFETY: the child has not been waited for, so the id is still its own.
    unsafe { libc::kill(child.id().try_into()?, libc::SIGTERM) };
    assert_mentions(&std::io::read_to_string(said)?, &["[stats] time"]);
    assert_eq!(child.wait()?.signal(), Some(libc::SIGTERM));
    assert_mentions(&fs::read_to_string(page)?, &["Program.Main", "</html>"]);
    Ok(())
}

#[test]
fn bad_output_is_refused_before_the_program_runs() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (program, library) = (folder.path().join("shapes"), folder.path().join("library.dll"));
    fs::copy(in_repository("examples/shapes.bc"), &program)?;
    fs::write(&library, "precious")?;
    for option in ["--report", "--trace-file"] {
        for (path, cause) in
            [("no/such/folder", "not found"), (".", "directory"), ("shapes", "program"), ("library.dll", "program")]
        {
            let outcome = run_file(&program, &[option, path])?;
            assert_eq!((outcome.shell_code(), &outcome.stdout[..]), (2, &b""[..]), "{option} {path}");
            assert_mentions(&outcome.stderr, &[&format!("interp: {path}: "), cause]);
        }
    }
    assert_eq!(fs::read(program)?, fs::read(in_repository("examples/shapes.bc"))?);
    assert_eq!(fs::read_to_string(library)?, "precious");
    Ok(())
}

#[test]
fn fixed_example_prints_the_same_and_inlines_each_filter() -> Result<()> {
    let (slow, fast) = (run("examples/filters_slow.cs", &[])?, run("examples/filters_fast.cs", &["--trace-jit"])?);
    assert_eq!((&slow.stdout[..], &fast.stdout[..]), (&b"345660144\n"[..], &b"345660144\n"[..]));
    for filter in ["Brighten", "Contrast", "Invert", "Posterize", "Clamp", "Tint"] {
        assert_mentions(&fast.stderr, &[&format!("{filter}.Apply into Filter<{filter}>.ApplyToAll")]);
    }
    Ok(())
}
