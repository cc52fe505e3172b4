//! `cargo bench --bench compare`: measures the workloads beside .NET and Mono, and writes `docs/performance.md`.

mod chart;
mod collector;
#[path = "../common/mod.rs"]
pub mod common;
mod figures;
mod large;
mod measure;
mod page;
mod sprawl;
mod stopping;
#[path = "../../tests/support/mod.rs"]
pub mod support;
mod worth;

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use common::{BUILT_INTERP, Workload};
use figures::Figure;
use measure::Session;
use page::Page;

/// Runs the workloads beside .NET and Mono, and rewrites those figures in docs/performance.md and its chart
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench compare --")]
struct Arguments {
    /// The figures to measure; with no names, only the chart is redrawn
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', num_args = 0..=1)]
    #[arg(default_value = "peak,interpreter,cold,rss,hello")]
    figures: Vec<Figure>,
    /// Runs of each engine [default: 7 for cold, start and hello, 1 for rss, applications, optimizations and pauses, else 3]
    #[arg(long, value_name = "N")]
    turns: Option<NonZeroUsize>,
    /// Runs only the workloads whose name contains this
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    filter: String,
    /// The binary to measure, absolute or from the root of the repository [default: the one just built]
    #[arg(long, value_name = "FILE")]
    interp: Option<PathBuf>,
    /// Prints the tables, and changes no file
    #[arg(long)]
    dry_run: bool,
    /// Cargo passes this to every benchmark.
    #[arg(long = "bench", hide = true)]
    _bench: bool,
    #[arg(long, hide = true, num_args = 2, value_names = ["ASSEMBLY", "ROUNDS"])]
    watch_collector: Option<Vec<String>>,
}

fn main() -> Result<ExitCode> {
    let arguments = Arguments::parse();
    match &arguments.watch_collector {
        Some(words) => collector::watch(words[0].as_ref(), &words[1..]),
        None => compare(&arguments).map(|()| ExitCode::SUCCESS),
    }
}

fn compare(arguments: &Arguments) -> Result<()> {
    // Cargo starts a benchmark in its package's folder, which is not where the user typed the path.
    let interp = support::in_repository("").join(arguments.interp.as_deref().unwrap_or(BUILT_INTERP.as_ref()));
    let workloads = Workload::all()?;
    let filter = &arguments.filter;
    let (applications, cliffs) = (Workload::applications()?, Workload::cliffs()?);
    let mut programs = workloads.iter().chain(&applications).chain(&cliffs);
    ensure!(programs.any(|program| program.name.contains(filter)), "no workload's name contains {filter:?}");
    let session = Session::new(&interp, &workloads, filter)?;

    let path = support::in_repository("docs/performance.md");
    let mut page = Page::read(&path)?;
    let save = |page: &Page| {
        if arguments.dry_run {
            return Ok(());
        }
        fs::write(&path, page.text())?;
        fs::write(path.with_extension("svg"), chart::draw(page, &workloads)?).context("cannot write the chart")
    };
    for &figure in &arguments.figures {
        let turns = arguments.turns.map_or(figure.default_turns(), NonZeroUsize::get);
        let section = format!("{}\n{}\n", figure.measure(&session, turns)?, session.conditions(figure, turns)?);
        println!("## {figure}\n\n{section}");
        page.replace(figure, &section)?;
        // A failure in a later figure should not lose this one.
        save(&page)?;
    }
    save(&page)
}
