//! The summary that `--stats` prints.

use anyhow::{Context, Result};

use crate::support::{Build, compile, in_repository};
use crate::{assert_mentions, run, run_file};

fn row(summary: &str, label: &str) -> Result<String> {
    let mut rows = summary.lines().filter_map(|line| line.strip_prefix("[stats] ")).map(str::trim_start);
    Ok(rows
        .find_map(|row| row.strip_prefix(label))
        .with_context(|| format!("no {label} in\n{summary}"))?
        .trim()
        .to_owned())
}

fn percentage(summary: &str, part: &str) -> Result<f64> {
    Ok(row(summary, part)?.trim_end_matches('%').rsplit(' ').next().unwrap_or_default().parse()?)
}

#[test]
fn counts_agree_with_the_trace() -> Result<()> {
    let text = run_file(&in_repository("examples/shapes.bc"), &["--stats", "--trace-jit"])?.stderr;
    let count = |event: &str| text.matches(&format!(" ms  {event} ")).count();
    assert!(count("deopt") > 0 && count("invalidate") > 0, "{text}");
    assert!(row(&text, "compiles")?.starts_with(&format!("{} of ", count("compile") + count("osr"))), "{text}");
    assert_eq!(row(&text, "deoptimizations")?, count("deopt").to_string());
    assert_eq!(row(&text, "invalidations")?, count("invalidate").to_string());
    assert_mentions(&text, &[&format!(" {} unreached\n", text.matches(": unreached in ").count())]);
    Ok(())
}

#[test]
fn each_long_lap_ends_with_a_minor_collection_and_major_ones_are_few() -> Result<()> {
    let program = compile(&in_repository("tests/cases/language/long_laps.cs"), Build::default())?;
    let text = run_file(&program, &["--stats", "--no-jit"])?.stderr;
    let counts: Vec<u32> = row(&text, "collections")?.split(' ').filter_map(|word| word.parse().ok()).collect();
    assert!(counts[0] >= 40 && counts[1] <= 5, "{text}");
    Ok(())
}

#[test]
fn time_goes_to_the_tier_that_ran() -> Result<()> {
    let program = "tests/report/programs/one_hot_line.cs";
    let compiled = run(program, &["--stats", "30000000"])?.stderr;
    assert!(percentage(&compiled, "compiled code")? > 50.0, "{compiled}");
    let interpreted = run(program, &["--stats", "--no-jit", "3000000"])?.stderr;
    assert!(percentage(&interpreted, "interpreter")? > 50.0, "{interpreted}");
    assert_eq!(percentage(&interpreted, "compiled code")?, 0.0);
    Ok(())
}

#[test]
fn file_that_cannot_be_loaded_gets_only_its_error() -> Result<()> {
    let outcome = run_file(&in_repository("README.md"), &["--stats"])?;
    assert_eq!((outcome.shell_code(), outcome.stderr.lines().count()), (2, 1), "{}", outcome.stderr);
    Ok(())
}

#[test]
fn summary_and_report_are_written_on_every_way_out() -> Result<()> {
    for (way, limit, code) in [
        ("return", &[][..], 3),
        ("exit", &[], 4),
        ("throw", &[], 134),
        ("overflow", &[], 134),
        ("fail", &[], 134),
        ("hoard", &["--max-heap", "16M"], 134),
        ("spin", &["--timeout", "0.2"], 124),
    ] {
        let page = tempfile::NamedTempFile::new()?;
        let words = [way, "--stats", "--report", &page.path().to_string_lossy()].map(str::to_owned);
        let outcome =
            run("tests/report/programs/ways_out.cs", &[&words.each_ref().map(String::as_str), limit].concat())?;
        assert_eq!(outcome.shell_code(), code, "{way}: {}", outcome.stderr);
        assert_mentions(&outcome.stderr, &["[stats] time", "[stats] allocated", "[stats] pauses"]);
        assert!(std::fs::read_to_string(&page)?.ends_with("</html>\n"), "{way}");
    }
    Ok(())
}
