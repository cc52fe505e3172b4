//! Each figure of the page: what is run for it, and the table that shows it.

use std::fmt;
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use crate::common::{Engine, Workload};
use crate::measure::{SETTLED_ROUNDS, Session, best_of, megabytes, milliseconds, side_by_side};
use crate::page::{NOT_MEASURED, Table, number};
use crate::{collector, large, stopping, worth};

pub const MEAN_ROW: &str = "geometric mean";
pub const HELLO_COLD_ROW: &str = "cold, ms";
pub const HELLO_RSS_ROW: &str = "rss, MB";

const PAUSE_ROUNDS: usize = 24;

#[derive(Clone, Copy, ValueEnum)]
pub enum Figure {
    Peak,
    Cliffs,
    Interpreter,
    Cold,
    Rss,
    Hello,
    Start,
    Applications,
    Sprawl,
    Optimizations,
    Pauses,
    Timeout,
    Stop,
    Ready,
    Threads,
    Native,
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().expect("no figure is hidden").get_name())
    }
}

impl Figure {
    pub fn default_turns(self) -> usize {
        match self {
            Self::Peak | Self::Cliffs | Self::Interpreter | Self::Timeout | Self::Stop | Self::Ready => 3,
            Self::Threads | Self::Native | Self::Sprawl => 3,
            Self::Cold | Self::Hello | Self::Start => 7,
            Self::Rss | Self::Applications | Self::Optimizations | Self::Pauses => 1,
        }
    }

    pub fn measure(self, session: &Session, turns: usize) -> Result<Table> {
        match self {
            Self::Peak => self.beside_dotnet(session, turns, "ms", |workload, engine, turn| {
                Ok(session.settled(workload, engine, turn)?.milliseconds)
            }),
            Self::Rss => self.beside_dotnet(session, turns, "MB", |workload, engine, turn| {
                Ok(session.settled(workload, engine, turn)?.megabytes)
            }),
            Self::Cold => self.beside_dotnet(session, turns, "ms", |workload, engine, _| cold(workload, engine)),
            Self::Cliffs => cliffs(session, turns),
            Self::Interpreter => interpreter(session, turns),
            Self::Hello => hello(session, turns),
            Self::Start => large::start(session, turns),
            Self::Applications => large::applications(session, turns),
            Self::Sprawl => large::sprawl(session, turns),
            Self::Optimizations => worth::of_optimizations(session, turns),
            Self::Pauses => pauses(session, turns),
            Self::Timeout => timeout(session, turns),
            Self::Stop => stopping::delays(turns),
            Self::Ready => ready(session, turns),
            Self::Threads => self.peaks_of(&Workload::threaded()?, session, turns),
            Self::Native => self.peaks_of(&Workload::native()?, session, turns),
        }
    }

    /// Peak times, with no mean, since the rows measure unlike things.
    fn peaks_of(self, programs: &[Workload], session: &Session, turns: usize) -> Result<Table> {
        let mut table = Table::new(["Program", "jit, ms", "dotnet, ms", "Ratio"]);
        for program in programs {
            eprintln!("{self}: {}", program.name);
            let peak = |engine, turn| Ok(session.settled(program, engine, turn)?.milliseconds);
            table.push(ratio_row(&program.name, &best_of(turns, &[&session.jit, &session.dotnet], peak)?));
        }
        Ok(table)
    }

    fn beside_dotnet(
        self,
        session: &Session,
        turns: usize,
        unit: &str,
        measure: impl Fn(&Workload, &Engine, usize) -> Result<f64>,
    ) -> Result<Table> {
        let rows = session.for_each_workload(self, |workload| {
            best_of(turns, &[&session.jit, &session.dotnet], |engine, turn| measure(workload, engine, turn))
        })?;
        Ok(ratios(&format!("jit, {unit}"), &format!("dotnet, {unit}"), &rows))
    }
}

fn cold(workload: &Workload, engine: &Engine) -> Result<f64> {
    Ok(milliseconds(workload.run(engine, 1)?.wall))
}

fn cliffs(session: &Session, turns: usize) -> Result<Table> {
    let (cliffs, engines) = (Workload::cliffs()?, [&session.jit, &session.dotnet]);
    let rows = session.for_each_of(&cliffs, Figure::Cliffs, |cliff| {
        best_of(turns, &engines, |engine, turn| Ok(session.settled(cliff, engine, turn)?.milliseconds))
    })?;
    Ok(ratios("jit, ms", "dotnet, ms", &rows))
}

fn interpreter(session: &Session, turns: usize) -> Result<Table> {
    let engines: Vec<_> = [&session.no_jit].into_iter().chain(&session.mono).collect();
    let rows = session.for_each_workload(Figure::Interpreter, |workload| {
        best_of(turns, &engines, |engine, _| Ok(milliseconds(workload.run(engine, 1)?.last_rounds(1)?[0])))
    })?;
    Ok(ratios("no-jit, ms", "mono-interp, ms", &rows))
}

/// Peak time with a time limit that is never reached, against that with none.
fn timeout(session: &Session, turns: usize) -> Result<Table> {
    let engines = [&session.jit.with("--timeout=86400"), &session.jit];
    let rows = session.for_each_workload(Figure::Timeout, |workload| side_by_side(turns, workload, engines))?;
    Ok(ratios("--timeout, ms", "no limit, ms", &rows))
}

/// The first round of precompiled code against its own peak, and that peak against the JIT's.
fn ready(session: &Session, turns: usize) -> Result<Table> {
    let rows = session.for_each_workload(Figure::Ready, |workload| {
        let runs =
            [(&session.ready_to_run, 1), (&session.ready_to_run, SETTLED_ROUNDS), (&session.jit, SETTLED_ROUNDS)];
        let times = best_of(turns, &runs, |(engine, count), _| {
            let rounds = workload.run(engine, count)?.last_rounds(count.div_ceil(4))?;
            Ok(milliseconds(rounds.iter().sum()) / rounds.len() as f64)
        })?;
        let (first, peak, jit) = (times[0], times[1], times[2]);
        Ok([first, peak, first / peak, jit, peak / jit])
    })?;
    let measured: Vec<_> = rows.iter().filter_map(|&(_, figures)| figures).collect();
    let means = std::array::from_fn(|column| geometric_mean(measured.iter().map(|figures| figures[column])));
    let rows =
        rows.iter().map(|&(name, figures)| (name.to_owned(), std::array::from_fn(|at| figures.map(|it| it[at]))));

    let mut table =
        Table::new(["Workload", "First round, ms", "Peak, ms", "Ratio", "jit peak, ms", "Peak to jit peak"]);
    for (name, figures) in rows.chain([(format!("{MEAN_ROW} of {}", measured.len()), means)]) {
        let [first, peak, ratio, jit, change]: [String; 5] = figures.map(number);
        table.push([name, first, peak, ratio, jit, change]);
    }
    Ok(table)
}

fn hello(session: &Session, turns: usize) -> Result<Table> {
    let (hello, engines) = (Workload::hello(), [&session.jit, &session.dotnet]);
    let resident = |engine: &Engine, _| Ok(megabytes(hello.run(&engine.weighed(), 1)?.resident_kilobytes()?));
    let mut table = Table::new(["Figure", "jit", "dotnet", "Ratio"]);
    table.push(ratio_row(HELLO_COLD_ROW, &best_of(turns, &engines, |engine, _| cold(&hello, engine))?));
    table.push(ratio_row(HELLO_RSS_ROW, &best_of(turns, &engines, resident)?));
    Ok(table)
}

/// What stopped the program for longest, or `None` if nothing of that kind happened.
type Longest = Option<(Duration, String)>;

fn pauses(session: &Session, turns: usize) -> Result<Table> {
    let (traced, watched) = (session.jit.with("--trace-jit=json"), collector::engine()?);
    let rows = session.for_each_workload(Figure::Pauses, |workload| {
        let compile = least_longest(turns, || workload.run(&traced, PAUSE_ROUNDS)?.compiles())?;
        let collection = least_longest(turns, || collector::pauses(&workload.run(&watched, PAUSE_ROUNDS)?))?;
        Ok([compile, collection])
    })?;
    let longest = |column: usize| rows.iter().filter_map(|(_, row)| row.as_ref()?[column].clone()).max();
    let overall = ("longest", Some([longest(0), longest(1)]));

    let mut table = Table::new(["Workload", "Compile, ms", "Method", "Collection, ms", "Kind"]);
    for (name, row) in rows.iter().chain([&overall]) {
        let [[compile, method], [collection, kind]] = [0, 1].map(|column| match row.as_ref().map(|row| &row[column]) {
            Some(Some((time, what))) => [number(Some(milliseconds(*time))), what.clone()],
            Some(None) => ["none".to_owned(), String::new()],
            None => [NOT_MEASURED.to_owned(), String::new()],
        });
        table.push([name.to_string(), compile, method, collection, kind]);
    }
    Ok(table)
}

/// The longest stop of a run, from the run where it is shortest.
fn least_longest(turns: usize, stops: impl Fn() -> Result<Vec<(Duration, String)>>) -> Result<Longest> {
    let longest: Vec<Longest> = (0..turns).map(|_| Ok(stops()?.into_iter().max())).collect::<Result<_>>()?;
    Ok(longest.into_iter().min().flatten())
}

/// Each row holds our figure, and then the peer's if it is installed.
fn ratios(ours: &str, theirs: &str, rows: &[(&str, Option<Vec<f64>>)]) -> Table {
    let mut table = Table::new(["Workload", ours, theirs, "Ratio"]);
    rows.iter().for_each(|(name, figures)| table.push(ratio_row(name, figures.as_deref().unwrap_or_default())));
    let measured: Vec<_> = rows.iter().filter_map(|(_, figures)| figures.as_ref()).collect();
    let mean = |column: usize| geometric_mean(measured.iter().filter_map(|figures| figures.get(column).copied()));
    // The chart looks for the plain name, so it never shows the mean of a filtered run as that of all the workloads.
    let name = if measured.len() == rows.len() { MEAN_ROW.into() } else { format!("{MEAN_ROW} of {}", measured.len()) };
    table.push(ratio_row(&name, &(0..2).map_while(mean).collect::<Vec<_>>()));
    table
}

fn ratio_row(name: &str, figures: &[f64]) -> [String; 4] {
    let (ours, theirs) = (figures.first().copied(), figures.get(1).copied());
    [name.to_owned(), number(ours), number(theirs), number(ours.zip(theirs).map(|(ours, theirs)| ours / theirs))]
}

pub fn geometric_mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let logarithms: Vec<_> = values.map(f64::ln).collect();
    (!logarithms.is_empty()).then(|| (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp())
}
