//! Checks that the manual is complete, and that its links lead somewhere.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::support::{self, in_repository};
use crate::{command_names, help, read};

fn pages() -> Result<Vec<PathBuf>> {
    support::find(&in_repository("docs"), "*.md")
}

/// A page without its code blocks.
fn prose(page: &str) -> String {
    page.split("```").step_by(2).collect()
}

/// The long options in a text.
fn options(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    words.filter(|word| word.starts_with("--") && !word.ends_with('-') && *word != "--help").collect()
}

fn anchor(heading: &str) -> String {
    let kept = heading.trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn the_command_line_page_has_exactly_the_options_of_each_command() -> Result<()> {
    let page = read("docs/command-line.md")?;
    for name in command_names()? {
        assert!(page.contains(&format!("\n| `interp {name} ")), "no row for {name}");
        let part = page.split("\n## ").find(|part| part.starts_with(&format!("`interp {name}`"))).unwrap_or_default();
        let documented = part.lines().filter_map(|row| row.strip_prefix("| ")?.split(" | ").next()).flat_map(options);
        let help = help(Some(&name))?;
        let rows = help.lines().map(str::trim).filter(|line| line.starts_with('-'));
        let offered = rows.filter_map(|row| row.split("  ").next()).flat_map(options);
        assert_eq!(documented.collect::<BTreeSet<_>>(), offered.collect(), "{name}");
    }
    Ok(())
}

#[test]
fn the_readme_lists_every_page() -> Result<()> {
    let readme = read("README.md")?;
    for page in pages()? {
        assert!(readme.contains(&format!("](docs/{}.md) |", support::stem(&page))), "{}", page.display());
    }
    Ok(())
}

#[test]
fn links_lead_to_files_and_headings() -> Result<()> {
    let mut broken = Vec::new();
    for page in pages()?.into_iter().chain([in_repository("README.md")]) {
        let text: String = prose(&fs::read_to_string(&page)?).split('`').step_by(2).collect();
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, fragment) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| {
                prose(&text)
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line.trim_start_matches('#')) == fragment)
            };
            if !target.exists() || !(fragment.is_empty() || has_heading(fs::read_to_string(&target)?)) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
    Ok(())
}

#[test]
fn source_paths_exist() -> Result<()> {
    let mut broken = Vec::new();
    for page in pages()?.into_iter().chain([in_repository("README.md")]) {
        let text = prose(&fs::read_to_string(&page)?);
        for quoted in text.split('`').skip(1).step_by(2) {
            let is_path = quoted.contains("/src/") && !quoted.contains(' ');
            if is_path && !in_repository(quoted).exists() {
                broken.push(format!("{}: {quoted}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
    Ok(())
}
