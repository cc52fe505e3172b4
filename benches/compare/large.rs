//! The figures for large programs: real libraries, the C# compiler, and generated code that never gets hot.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::common::{Engine, Run, Workload, launch, time};
use crate::figures::{MEAN_ROW, geometric_mean};
use crate::measure::{Session, best_of, milliseconds};
use crate::page::{Table, number};
use crate::sprawl::Sprawl;
use crate::support;

/// Our figure and .NET's, for each column.
type Pairs<const N: usize> = [[f64; 2]; N];

/// A large library has many methods that turn hot late.
const PEAK_ROUNDS: usize = 200;

const COLD_HEADING: [&str; 10] = [
    "Program",
    "jit, ms",
    "dotnet, ms",
    "Ratio",
    "One core: jit",
    "dotnet",
    "Ratio",
    "CPU time: jit",
    "dotnet",
    "Ratio",
];

fn pair(turns: usize, engines: [&Engine; 2], measure: impl Fn(&Engine, usize) -> Result<f64>) -> Result<[f64; 2]> {
    let best = best_of(turns, &engines, measure)?;
    Ok([best[0], best[1]])
}

fn row<const CELLS: usize>(name: &str, pairs: &[[f64; 2]]) -> [String; CELLS] {
    let figures = pairs.iter().flat_map(|&[ours, theirs]| [ours, theirs, ours / theirs]);
    let mut cells = [name.to_owned()].into_iter().chain(figures.map(|figure| number(Some(figure))));
    std::array::from_fn(|_| cells.next().unwrap_or_default())
}

fn means<const N: usize>(rows: &[Pairs<N>]) -> Pairs<N> {
    let mean =
        |column: usize, side: usize| geometric_mean(rows.iter().map(|row| row[column][side])).unwrap_or(f64::NAN);
    std::array::from_fn(|column| [mean(column, 0), mean(column, 1)])
}

/// The time of a whole process, the same on one core, and its CPU time.
fn three_ways(session: &Session, turns: usize, run: impl Fn(&Engine) -> Result<Run>) -> Result<Pairs<3>> {
    let engines = [&session.jit, &session.dotnet];
    Ok([
        pair(turns, engines, |engine, _| Ok(milliseconds(run(engine)?.wall)))?,
        pair(turns, engines, |engine, _| Ok(milliseconds(run(&engine.pinned())?.wall)))?,
        pair(turns, engines, |engine, _| Ok(milliseconds(run(&engine.clocked())?.cpu_time()?)))?,
    ])
}

/// One round of each application, and then the C# compiler, which counts in no mean.
pub fn start(session: &Session, turns: usize) -> Result<Table> {
    let (mut table, mut rows) = (Table::new(COLD_HEADING), Vec::new());
    for application in Workload::applications()? {
        eprintln!("start: {}", application.name);
        rows.push(three_ways(session, turns, |engine| application.run(engine, 1))?);
        table.push(row::<10>(&application.name, &rows[rows.len() - 1]));
    }
    table.push(row::<10>(MEAN_ROW, &means(&rows)));
    table.push(row::<10>("csc.dll", &three_ways(session, turns, compile_small_program)?));
    Ok(table)
}

fn compile_small_program(engine: &Engine) -> Result<Run> {
    let (root, output) = (support::dotnet_root()?, Path::new(env!("CARGO_TARGET_TMPDIR")).join("compiler_input.dll"));
    let mut command = engine.command_for_assembly(&support::compiler(root)?);
    command.args(["-nologo", "-noconfig", "-nostdlib", "-deterministic", "-optimize+"]);
    command.args(support::reference_assemblies(root)?.iter().map(|path| format!("-r:{}", path.display())));
    time(
        command
            .arg(format!("-out:{}", output.display()))
            .arg(support::in_repository("benches/programs/compiler_input.cs")),
    )
}

/// The whole time and the memory of a long run of each application, and the peak of a longer one.
pub fn applications(session: &Session, turns: usize) -> Result<Table> {
    let heading = [
        "Program",
        "Whole: jit, ms",
        "dotnet",
        "Ratio",
        "Peak: jit, ms",
        "dotnet",
        "Ratio",
        "Memory: jit, MB",
        "dotnet",
        "Ratio",
    ];
    let (mut table, mut rows, engines) = (Table::new(heading), Vec::new(), [&session.jit, &session.dotnet]);
    for application in Workload::applications()? {
        eprintln!("applications: {}", application.name);
        let settled = |engine: &Engine, turn| session.settled(&application, engine, turn);
        let at_peak = |engine: &Engine, turn| session.after_rounds(PEAK_ROUNDS, &application, engine, turn);
        rows.push([
            pair(turns, engines, |engine, turn| Ok(settled(engine, turn)?.whole_milliseconds))?,
            pair(turns, engines, |engine, turn| Ok(at_peak(engine, turn)?.milliseconds))?,
            pair(turns, engines, |engine, turn| Ok(settled(engine, turn)?.megabytes))?,
        ]);
        table.push(row::<10>(&application.name, &rows[rows.len() - 1]));
    }
    table.push(row::<10>(MEAN_ROW, &means(&rows)));
    Ok(table)
}

pub fn sprawl(session: &Session, turns: usize) -> Result<Table> {
    let mut table = Table::new(["Program", "jit, ms", "dotnet, ms", "Ratio"]);
    for program in Sprawl::ALL {
        eprintln!("sprawl: {}", program.name());
        let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.cs", program.name()));
        fs::write(&source, program.source())?;
        let expected = launch(&session.dotnet, &source, &[])?.stdout;
        let times = pair(turns, [&session.jit, &session.dotnet], |engine, _| {
            let run = launch(engine, &source, &[])?;
            ensure!(run.stdout == expected, "{} printed {:?} on {}", program.name(), run.stdout, engine.name);
            Ok(milliseconds(run.wall))
        })?;
        table.push(row::<4>(&program.name(), &[times]));
    }
    Ok(table)
}
