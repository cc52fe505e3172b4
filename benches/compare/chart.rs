//! Draws the page's ratios as an SVG chart: a panel of bars for each figure, and a row for each workload.

use std::fmt::Write;

use anyhow::Result;

use crate::common::Workload;
use crate::figures::{Figure, HELLO_COLD_ROW, HELLO_RSS_ROW, MEAN_ROW};
use crate::page::{NOT_MEASURED, Page, number};

/// The figure, the panel's title and subtitle, and the matching row of hello's table.
const PANELS: [(Figure, &str, &str, Option<&str>); 4] = [
    (Figure::Peak, "Peak time", "JIT / .NET", None),
    (Figure::Interpreter, "Interpreter time", "interpreter / Mono's", None),
    (Figure::Cold, "Cold time", "JIT / .NET", Some(HELLO_COLD_ROW)),
    (Figure::Rss, "Memory", "JIT / .NET", Some(HELLO_RSS_ROW)),
];
const MARGIN: usize = 16;
const NAMES_WIDTH: usize = 140;
const PANEL_WIDTH: usize = 190;
/// The room for a panel's numbers, to the left of its bars.
const NUMBER_WIDTH: usize = 38;
const LONGEST_BAR: f64 = 130.0;
const HEADING_HEIGHT: usize = 52;
const ROW_HEIGHT: usize = 22;

/// The chart paints its own background, so it is readable even on a page whose theme is not the system's.
const STYLE: &str = "\
text { font: 13px sans-serif; fill: #1f2328 }
.strong { font-weight: bold } .faint { fill: #59636e } .paper { fill: #ffffff }
.ahead { fill: #2f81f7 } .behind { fill: #d9730d } line { stroke: #848d97; stroke-dasharray: 3 }
@media (prefers-color-scheme: dark) { text { fill: #e6edf3 } .faint { fill: #9198a1 } .paper { fill: #0d1117 } }";

pub fn draw(page: &Page, workloads: &[Workload]) -> Result<String> {
    let rows: Vec<_> = workloads.iter().map(|workload| workload.name.as_str()).chain([MEAN_ROW]).collect();
    let (width, height) = (NAMES_WIDTH + PANELS.len() * PANEL_WIDTH, baseline(rows.len() + 2));
    let mut svg = String::new();
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
    )?;
    writeln!(svg, "<title>Time and memory as a ratio to .NET and Mono</title>\n<style>\n{STYLE}\n</style>")?;
    writeln!(svg, r#"<rect class="paper" width="{width}" height="{height}" rx="6"/>"#)?;
    for (row, &name) in rows.iter().chain(&["hello"]).enumerate() {
        text(&mut svg, MARGIN, baseline(row), if name == MEAN_ROW { "strong" } else { "plain" }, name)?;
    }
    for (index, (figure, title, subtitle, hello_row)) in PANELS.into_iter().enumerate() {
        let left = NAMES_WIDTH + index * PANEL_WIDTH;
        text(&mut svg, left, MARGIN + 8, "strong", title)?;
        text(&mut svg, left, MARGIN + 24, "faint", subtitle)?;
        let ratios = rows.iter().map(|row| page.ratio(figure, row));
        let ratios = ratios.chain(hello_row.map(|row| page.ratio(Figure::Hello, row))).collect::<Result<Vec<_>>>()?;
        bars(&mut svg, left, &ratios)?;
    }
    text(&mut svg, MARGIN, height - 14, "faint", "Shorter is better. The dashed line marks a ratio of 1.")?;
    Ok(svg + "</svg>\n")
}

fn bars(svg: &mut String, left: usize, ratios: &[Option<f64>]) -> Result<()> {
    let scale = LONGEST_BAR / ratios.iter().flatten().copied().fold(1.0, f64::max);
    let start = left + NUMBER_WIDTH;
    for (row, &ratio) in ratios.iter().enumerate() {
        let Some(ratio) = ratio else {
            text(svg, left, baseline(row), "faint", NOT_MEASURED)?;
            continue;
        };
        let (class, top, length) = (if ratio > 1.0 { "behind" } else { "ahead" }, baseline(row) - 11, ratio * scale);
        text(svg, left, baseline(row), "plain", &number(Some(ratio)))?;
        writeln!(svg, r#"<rect class="{class}" x="{start}" y="{top}" width="{length:.1}" height="13"/>"#)?;
    }
    let (x, bottom) = (start as f64 + scale, HEADING_HEIGHT + ratios.len() * ROW_HEIGHT);
    Ok(writeln!(svg, r#"<line x1="{x:.1}" y1="{HEADING_HEIGHT}" x2="{x:.1}" y2="{bottom}"/>"#)?)
}

fn baseline(row: usize) -> usize {
    HEADING_HEIGHT + row * ROW_HEIGHT + 15
}

fn text(svg: &mut String, x: usize, y: usize, class: &str, content: &str) -> std::fmt::Result {
    let content = content.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    writeln!(svg, r#"<text class="{class}" x="{x}" y="{y}">{content}</text>"#)
}
