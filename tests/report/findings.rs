//! Each kind of finding, on a program that deserves it, and silence about programs that do not.

use anyhow::Result;

use crate::{assert_mentions, report, section, text_of};

/// The kind and the text of each.
fn findings(source: &str, words: &[&str]) -> Result<Vec<(String, String)>> {
    let page = report(source, words)?;
    assert!(!section(&page, "findings").contains("too short"), "{source} needs more work");
    let finding = |rest: &str| {
        let (kind, rest) = rest.split_once("\">")?;
        Some((kind.to_owned(), text_of(rest.split_once("</article>")?.0)))
    };
    Ok(page.split("data-kind=\"").skip(1).filter_map(finding).collect())
}

/// The text of all those of one kind.
fn found(kind: &str, source: &str, words: &[&str]) -> Result<String> {
    Ok(findings(source, words)?.into_iter().filter(|(found, _)| found == kind).map(|(_, text)| text).collect())
}

#[test]
fn megamorphic_calls_come_with_their_lines_and_classes() -> Result<()> {
    let text = found("megamorphic", "benches/workloads/megamorphic.cs", &["10"])?;
    assert_mentions(&text, &["IAuditable.Risk in Auditor.Inspect", "int risk = item.Risk(account);", "others ("]);
    assert_mentions(&text, &["12 classes of IAuditable", "Deposit", "Review", "What to do."]);
    Ok(())
}

#[test]
fn invalidation_names_the_plug_in_class_and_where_it_was_made() -> Result<()> {
    let text = found("plug-in", "benches/workloads/plugin_phases.cs", &["3"])?;
    assert_mentions(
        &text,
        &["TableTariff from assembly extra", "plugin_phases.extra.cs:4", "TableTariffFactory.Create"],
    );
    assert_mentions(&text, &["every instantiated IRule is known", "Program.Round was running, and deoptimized"]);
    assert!(!text.contains("BisectingTariff from"), "{text}");
    Ok(())
}

#[test]
fn method_that_keeps_deoptimizing_is_found() -> Result<()> {
    let text = found("deoptimizing", "tests/report/programs/changing_settings.cs", &["--jit-threshold", "30"])?;
    assert_mentions(&text, &["Program.Total keeps deoptimizing", "until the first Changed", "changing_settings.cs:"]);
    Ok(())
}

#[test]
fn hot_method_that_stays_interpreted_is_found() -> Result<()> {
    let (program, never) = ("tests/report/programs/one_hot_line.cs", "4000000000");
    let text = found("interpreted", program, &["10000000", "--jit-threshold", never, "--osr-threshold", never])?;
    assert_mentions(&text, &["Program.Mix is hot, but stays interpreted"]);
    assert_mentions(&found("no-compiler", program, &["3000000", "--no-jit"])?, &["--no-jit"]);
    Ok(())
}

#[test]
fn heavy_allocation_names_the_class_and_where_it_escapes() -> Result<()> {
    let text = found("allocation", "tests/report/programs/long_chains.cs", &[])?;
    assert_mentions(&text, &["is Link, made in Program.Main long_chains.cs:14: it is stored in an array"]);
    Ok(())
}

#[test]
fn frequent_exceptions_name_their_source() -> Result<()> {
    let text = found("exceptions", "tests/report/programs/parse_by_throwing.cs", &[])?;
    assert_mentions(&text, &["FormatException is thrown 20000 times from Program.Parse", "int.Parse(text)"]);
    Ok(())
}

#[test]
fn healthy_programs_have_no_findings() -> Result<()> {
    for source in ["nbody", "matrix", "raytrace"].map(|name| format!("benches/workloads/{name}.cs")) {
        assert_eq!(findings(&source, &["8"])?, [], "{source}");
    }
    assert_eq!(findings("examples/filters_fast.cs", &[])?, []);
    Ok(())
}
