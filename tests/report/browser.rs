//! The page in headless Chromium: wide and narrow, light and dark, and with names that try to be markup.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::support::{self, in_repository};
use crate::{assert_mentions, report, run_file, text_of};

const FLAGS: &str = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking \
    --disable-component-update --disable-sync --allow-file-access-from-files --enable-logging=stderr --dump-dom";

/// What `inspect.html` finds in `report.html` in each of its frames. None if there is no browser, except in CI.
fn inspect(folder: &Path) -> Result<Option<Vec<Value>>> {
    let Ok(chromium) = which::which("chromium") else {
        ensure!(std::env::var_os("CI").is_none(), "this test needs chromium on the PATH");
        eprintln!("skipped: chromium is not on the PATH");
        return Ok(None);
    };
    fs::write(folder.join("inspect.html"), include_str!("inspect.html"))?;
    let is_root = folder.metadata()?.uid() == 0;
    let mut command = Command::new(chromium);
    command.args(FLAGS.split_whitespace()).args(is_root.then_some("--no-sandbox"));
    command.arg(format!("--user-data-dir={}", folder.join("profile").display())).arg(folder.join("inspect.html"));
    let outcome = support::run(&mut command, Stdio::null())?;
    assert!(!outcome.stderr.contains("CONSOLE"), "the browser complained: {}", outcome.stderr);
    let dom = String::from_utf8(outcome.stdout)?;
    let output = dom.split_once("<output>").and_then(|(_, rest)| rest.split_once("</output>"));
    let views: Vec<Value> = serde_json::from_str(&text_of(output.with_context(|| outcome.stderr.clone())?.0))?;
    assert_eq!(views.len(), 4);
    for view in &views {
        assert_eq!(view["intruders"], 0, "{view}");
        assert_eq!(view["brokenLinks"], 0, "{view}");
        assert_eq!(view["scrollsSideways"], false, "{view}");
    }
    Ok(Some(views))
}

#[test]
fn page_fits_every_window_and_follows_its_theme() -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("report.html"), report("benches/workloads/plugin_phases.cs", &["3"])?)?;
    for view in inspect(folder.path())?.unwrap_or_default() {
        assert_eq!(view["isDark"], view["theme"] == "dark", "{view}");
        assert_eq!(view["firstHeading"], "Findings");
        assert!(view["marks"].as_u64() > Some(5), "{view}");
    }
    Ok(())
}

#[test]
fn names_stay_text() -> Result<()> {
    let (class, method) = ("</script><img src=x onerror=alert(1)>", "</title></svg></pre><iframe src=x>&amp;");
    let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\\\""));
    let source = "\" onmouseover=\"alert(1)";
    let text = fs::read_to_string(in_repository("examples/shapes.bca"))?
        .replace("Triangle", &quoted(class))
        .replace("Total", &quoted(method))
        .replace("Area", &quoted(&"W".repeat(5000)))
        .replace("        area: i64 =", &format!("        line 7 {}\n        area: i64 =", quoted(source)));
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("<img src=x>.bc");
    fs::write(&program, interp_bytecode::write(&interp_bytecode::assemble(&text)?))?;
    let outcome = run_file(&program, &["--report", "report.html"])?;
    assert!(outcome.status.success(), "{}", outcome.stderr);
    for view in inspect(folder.path())?.unwrap_or_default() {
        assert_mentions(view["text"].as_str().unwrap_or_default(), &[class, method, source, "<img src=x>.bc"]);
    }
    Ok(())
}
