//! The Markdown page, in which each figure lies between `<!-- NAME -->` and `<!-- /NAME -->`.
//!
//! The page is the only store of the figures. The chart is drawn from it, so a run of some figures keeps the others.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result};

use crate::figures::Figure;

pub const NOT_MEASURED: &str = "not measured";

pub struct Page(String);

impl Page {
    pub fn read(path: &Path) -> Result<Self> {
        std::fs::read_to_string(path).map(Self).with_context(|| format!("cannot read {}", path.display()))
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn replace(&mut self, figure: Figure, text: &str) -> Result<()> {
        self.0.replace_range(self.section(figure)?, &format!("\n\n{text}\n"));
        Ok(())
    }

    /// The number that ends the row with this name, if it was measured.
    pub fn ratio(&self, figure: Figure, row: &str) -> Result<Option<f64>> {
        let start = format!("| {} |", escape(row));
        let cells = self.0[self.section(figure)?].lines().find_map(|line| line.strip_prefix(&start));
        Ok(cells.and_then(|cells| cells.rsplit('|').nth(1)?.trim().parse().ok()))
    }

    fn section(&self, figure: Figure) -> Result<Range<usize>> {
        let (open, close) = (format!("<!-- {figure} -->"), format!("<!-- /{figure} -->"));
        let start = self.0.find(&open).with_context(|| format!("the page has no {open}"))? + open.len();
        let length = self.0[start..].find(&close).with_context(|| format!("the page has no {close}"))?;
        Ok(start..start + length)
    }
}

/// Rows of plain text, shown as Markdown. The first is the heading.
pub struct Table(Vec<Vec<String>>);

impl Table {
    pub fn new<const N: usize>(heading: [&str; N]) -> Self {
        Self(vec![heading.map(String::from).into()])
    }

    pub fn push<const N: usize>(&mut self, row: [String; N]) {
        self.0.push(row.into());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, row) in self.0.iter().enumerate() {
            writeln!(f, "| {} |", row.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(" | "))?;
            if index == 0 {
                writeln!(f, "| --- |{}", " ---: |".repeat(row.len() - 1))?;
            }
        }
        Ok(())
    }
}

pub fn number(value: Option<f64>) -> String {
    match value {
        Some(value) if value >= 10.0 => format!("{value:.1}"),
        Some(value) => format!("{value:.2}"),
        None => NOT_MEASURED.to_owned(),
    }
}

/// Keeps text such as a generic method's name from being read as markup. An underscore inside a word is not markup.
pub fn escape(text: &str) -> String {
    let characters: Vec<_> = text.chars().collect();
    let is_in_word =
        |at: usize| at > 0 && [at - 1, at + 1].iter().all(|&i| characters.get(i).is_some_and(|c| c.is_alphanumeric()));
    let escaped = characters.iter().enumerate().map(|(at, &character)| match character {
        '_' if is_in_word(at) => character.to_string(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' => format!("\\{character}"),
        _ if character.is_control() => " ".to_owned(),
        _ => character.to_string(),
    });
    escaped.collect()
}
