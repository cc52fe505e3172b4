//! How many times slower the workloads, the applications and the cliffs get without each optimization.

use std::time::Duration;

use anyhow::Result;
use interp_jit::Optimization;

use crate::common::{Engine, Workload};
use crate::figures::{Figure, geometric_mean};
use crate::measure::{Session, at_once};
use crate::page::{NOT_MEASURED, Table, number};

/// As few as outweigh start-up, because every program runs once for each optimization.
const WORKLOAD_ROUNDS: usize = 16;
const APPLICATION_ROUNDS: usize = 72;
const CLIFF_ROUNDS: usize = 48;
const CPUS: usize = 2;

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

/// Leaves out the programs that the filter does. Each CPU takes every second program.
fn measure(session: &Session, turns: usize, programs: &[Workload], rounds: usize) -> Result<Vec<Slowdowns>> {
    let without = |optimization| session.jit.with(format!("--disable-opt={optimization}"));
    let engines: Vec<_> = [session.jit.clone()].into_iter().chain(Optimization::ALL.iter().map(without)).collect();
    let chosen: Vec<_> = programs.iter().filter(|program| session.selects(program)).collect();
    let on_cpu = |cpu: usize| {
        let pinned: Vec<_> = engines.iter().map(|engine| engine.pinned_to(cpu).clocked()).collect();
        let own = chosen.iter().skip(cpu).step_by(CPUS);
        own.map(|program| slowdowns(program, &pinned, turns, rounds)).collect::<Result<Vec<_>>>()
    };
    Ok(at_once(0..CPUS, on_cpu)?.into_iter().flatten().collect())
}

/// All the engines share one CPU at once, so that every slow spell of the machine hits them alike.
fn slowdowns(program: &Workload, engines: &[Engine], turns: usize, rounds: usize) -> Result<Slowdowns> {
    eprintln!("{}: {}", Figure::Optimizations, program.name);
    // This compiles the program, if that is needed.
    program.run(&engines[0], 1)?;
    let mut totals = vec![Duration::ZERO; engines.len()];
    for _ in 0..turns {
        let times = at_once(engines, |engine| program.run(engine, rounds)?.cpu_time())?;
        totals.iter_mut().zip(times).for_each(|(total, time)| *total += time);
    }
    let without = totals[1..].iter().map(|total| total.div_duration_f64(totals[0])).collect();
    Ok(Slowdowns { program: program.name.clone(), without })
}
