//! How long after its time limit a call ends, for each kind of work that would go on far too long.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use interp::{Class, Error, Options, Vm};

use crate::measure::milliseconds;
use crate::page::{Table, number};
use crate::support::{Build, compile, in_repository};

/// Each turn adds this to the limit, so that it falls in another phase of the work.
const LIMIT_STEP: Duration = Duration::from_millis(130);

pub fn delays(turns: usize) -> Result<Table> {
    let (_vm, work) = start(Options::default())?;
    let kinds = work.function::<(), Vec<String>>("Names")?.call(())?;
    let mut table = Table::new(["Tier", &format!("Median of {} kinds, ms", kinds.len()), "Longest, ms", "Its kind"]);
    for (tier, jit) in [("jit", true), ("no-jit", false)] {
        let mut delays = Vec::new();
        for kind in &kinds {
            let limits = (1..=turns as u32).map(|turn| LIMIT_STEP * turn);
            let turns = limits.map(|limit| delay(jit, kind, limit)).collect::<Result<Vec<_>>>()?;
            delays.extend(turns.into_iter().max().map(|longest| (milliseconds(longest), kind)));
        }
        delays.sort_by(|a, b| a.0.total_cmp(&b.0));
        let &(longest, kind) = delays.last().context("the program has no kinds of work")?;
        table.push([tier.to_owned(), number(Some(delays[delays.len() / 2].0)), number(Some(longest)), kind.clone()]);
    }
    Ok(table)
}

fn start(options: Options) -> Result<(Vm, Class)> {
    let program = compile(&in_repository("tests/runaways/endless_work.cs"), Build::default())?;
    let vm = Vm::new(options)?;
    let work = vm.load_file(program)?.class("Work")?;
    Ok((vm, work))
}

fn delay(jit: bool, kind: &str, limit: Duration) -> Result<Duration> {
    let mut options = Options::default();
    (options.jit, options.timeout) = (jit, Some(limit));
    let (_vm, work) = start(options)?;
    let (run, began) = (work.function::<String, ()>("Run")?, Instant::now());
    let (outcome, taken) = (run.call(kind), began.elapsed());
    ensure!(matches!(outcome, Err(Error::Timeout)), "{kind} ended with {outcome:?}");
    taken.checked_sub(limit).with_context(|| format!("{kind} was stopped early, after {taken:?}"))
}
