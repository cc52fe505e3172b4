//! How many times slower the workloads, the applications and the cliffs get without each optimization.

use anyhow::Result;
use interp_jit::Optimization;

use crate::common::Workload;
use crate::figures::{Figure, geometric_mean};
use crate::measure::{Session, best_of, milliseconds};
use crate::page::{NOT_MEASURED, Table, number};

/// As few as reach the peak, because every program runs once for each optimization.
const WORKLOAD_ROUNDS: usize = 8;
const APPLICATION_ROUNDS: usize = 100;
const CLIFF_ROUNDS: usize = 16;

/// One program's slowdowns, in the order of [`Optimization::ALL`].
struct Slowdowns {
    program: String,
    without: Vec<f64>,
}

pub fn of_optimizations(session: &Session, turns: usize) -> Result<Table> {
    let groups = [
        measure(session, turns, session.workloads, WORKLOAD_ROUNDS)?,
        measure(session, turns, &Workload::applications()?, APPLICATION_ROUNDS)?,
        measure(session, turns, &Workload::cliffs()?, CLIFF_ROUNDS)?,
    ];
    let [workloads, applications, cliffs] = [(0, "workloads"), (1, "applications"), (2, "cliffs")]
        .map(|(group, kind)| format!("{} {kind}", groups[group].len()));
    let mut table = Table::new(["Turned off", &workloads, &applications, &cliffs, "Most affected", "Its slowdown"]);
    for (index, optimization) in Optimization::ALL.iter().enumerate() {
        let mean = |group: &Vec<Slowdowns>| number(geometric_mean(group.iter().map(|it| it.without[index])));
        let [workloads, applications, cliffs] = groups.each_ref().map(mean);
        let worst = groups.iter().flatten().max_by(|a, b| a.without[index].total_cmp(&b.without[index]));
        table.push([
            optimization.to_string(),
            workloads,
            applications,
            cliffs,
            worst.map_or(NOT_MEASURED, |it| &it.program).to_owned(),
            number(worst.map(|it| it.without[index])),
        ]);
    }
    Ok(table)
}

/// Goes by each run's fastest round, and leaves out the programs that the filter does.
fn measure(session: &Session, turns: usize, programs: &[Workload], rounds: usize) -> Result<Vec<Slowdowns>> {
    let without = |optimization| session.jit.with(format!("--disable-opt={optimization}"));
    let weakened: Vec<_> = Optimization::ALL.iter().map(without).collect();
    let engines: Vec<_> = [&session.jit].into_iter().chain(&weakened).collect();
    let rows = session.for_each_of(programs, Figure::Optimizations, |program| {
        let times = best_of(turns, &engines, |engine, _| {
            let times = program.run(engine, rounds)?.last_rounds(rounds)?;
            Ok(times.into_iter().map(milliseconds).fold(f64::INFINITY, f64::min))
        })?;
        Ok(Slowdowns { program: program.name.clone(), without: times[1..].iter().map(|it| it / times[0]).collect() })
    })?;
    Ok(rows.into_iter().filter_map(|(_, slowdowns)| slowdowns).collect())
}
