//! The engines and workloads of one comparison, and the single measurements that the figures are made of.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::common::{Engine, Workload};
use crate::figures::Figure;
use crate::page::escape;
use crate::support::{find, succeed};

/// Rounds until a compiling engine's speed has settled.
pub const SETTLED_ROUNDS: usize = 72;

type RunKey = (&'static str, String, usize, usize);

pub struct Session<'a> {
    pub jit: Engine,
    pub no_jit: Engine,
    pub ready_to_run: Engine,
    pub dotnet: Engine,
    pub mono: Option<Engine>,
    pub workloads: &'a [Workload],
    filter: &'a str,
    /// By engine, workload, rounds and turn. One long run gives both a time and a size.
    settled: RefCell<HashMap<RunKey, Settled>>,
}

#[derive(Clone, Copy)]
pub struct Settled {
    pub milliseconds: f64,
    pub whole_milliseconds: f64,
    pub megabytes: f64,
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

pub fn megabytes(kilobytes: u64) -> f64 {
    kilobytes as f64 / 1024.0
}

/// Lets the engines take turns, so that a slow spell of the machine hits them alike, and gives each one's best figure.
pub fn best_of<E: Copy>(turns: usize, engines: &[E], measure: impl Fn(E, usize) -> Result<f64>) -> Result<Vec<f64>> {
    let mut best = vec![f64::INFINITY; engines.len()];
    for turn in 0..turns {
        for (best, &engine) in best.iter_mut().zip(engines) {
            *best = best.min(measure(engine, turn)?);
        }
    }
    Ok(best)
}

/// Does the work for each item on a thread of its own.
pub fn at_once<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let work = &work;
    thread::scope(|scope| {
        let running: Vec<_> = items.into_iter().map(|item| scope.spawn(move || work(item))).collect();
        running.into_iter().map(|it| it.join().expect("a run fails with an error, not a panic")).collect()
    })
}

/// The peak times of two engines that share one CPU, so that every slow spell hits both, from the turn with the
/// median ratio. This shows smaller differences than taking turns can.
pub fn side_by_side(turns: usize, workload: &Workload, engines: [&Engine; 2]) -> Result<Vec<f64>> {
    const COUNTED: usize = SETTLED_ROUNDS / 4;
    let peak = |engine: &Engine| -> Result<f64> {
        // The extra rounds keep the faster engine on the CPU until the slower one has run all that count.
        let rounds = workload.run(&engine.pinned(), SETTLED_ROUNDS + COUNTED)?.last_rounds(2 * COUNTED)?;
        Ok(milliseconds(rounds[..COUNTED].iter().sum()) / COUNTED as f64)
    };
    let mut pairs: Vec<_> = (0..turns).map(|_| at_once(engines, peak)).collect::<Result<_>>()?;
    pairs.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    Ok(pairs.get(turns / 2).context("no turn was run")?.to_vec())
}

impl<'a> Session<'a> {
    pub fn new(interp: &Path, workloads: &'a [Workload], filter: &'a str) -> Result<Self> {
        let interp = interp.canonicalize().with_context(|| format!("cannot find {}", interp.display()))?;
        Ok(Self {
            jit: Engine::jit(&interp),
            no_jit: Engine::no_jit(&interp),
            ready_to_run: Engine::ready_to_run(&interp),
            dotnet: Engine::dotnet()?,
            mono: Engine::mono_interpreter()?,
            workloads,
            filter,
            settled: RefCell::default(),
        })
    }

    /// A result for each workload, or `None` where the filter leaves it out.
    pub fn for_each_workload<T>(
        &self,
        figure: Figure,
        measure: impl Fn(&Workload) -> Result<T>,
    ) -> Result<Vec<(&str, Option<T>)>> {
        self.for_each_of(self.workloads, figure, measure)
    }

    pub fn selects(&self, program: &Workload) -> bool {
        program.name.contains(self.filter)
    }

    /// The same for other programs.
    pub fn for_each_of<'w, T>(
        &self,
        programs: &'w [Workload],
        figure: Figure,
        measure: impl Fn(&Workload) -> Result<T>,
    ) -> Result<Vec<(&'w str, Option<T>)>> {
        let announced = |workload: &Workload| {
            eprintln!("{figure}: {}", workload.name);
            measure(workload)
        };
        let selected = |workload: &Workload| self.selects(workload).then(|| announced(workload));
        programs.iter().map(|workload| Ok((workload.name.as_str(), selected(workload).transpose()?))).collect()
    }

    /// The mean time of the last quarter of a long run's rounds, and the run's largest resident set.
    pub fn settled(&self, workload: &Workload, engine: &Engine, turn: usize) -> Result<Settled> {
        self.after_rounds(SETTLED_ROUNDS, workload, engine, turn)
    }

    pub fn after_rounds(&self, count: usize, workload: &Workload, engine: &Engine, turn: usize) -> Result<Settled> {
        let key = (engine.name, workload.name.clone(), count, turn);
        if let Some(&settled) = self.settled.borrow().get(&key) {
            return Ok(settled);
        }
        let run = workload.run(&engine.weighed(), count)?;
        let rounds = run.last_rounds(count / 4)?;
        let settled = Settled {
            milliseconds: milliseconds(rounds.iter().sum()) / rounds.len() as f64,
            whole_milliseconds: milliseconds(run.wall),
            megabytes: megabytes(run.resident_kilobytes()?),
        };
        self.settled.borrow_mut().insert(key, settled);
        Ok(settled)
    }

    /// The line under a table, which says what it was measured on.
    pub fn conditions(&self, figure: Figure, turns: usize) -> Result<String> {
        let mut parts = vec![processor()?, version(&self.jit)?];
        match figure {
            Figure::Peak | Figure::Cold | Figure::Rss | Figure::Hello | Figure::Threads | Figure::Native => {
                parts.push(dotnet_version()?)
            }
            Figure::Cliffs | Figure::Start | Figure::Applications | Figure::Sprawl => parts.push(dotnet_version()?),
            Figure::Interpreter => parts.push(self.mono.as_ref().map_or(Ok("no Mono installed".into()), version)?),
            Figure::Optimizations | Figure::Pauses | Figure::Timeout | Figure::Stop | Figure::Ready => {}
        }
        let chosen = match figure {
            Figure::Timeout => "Median",
            Figure::Stop => "Worst",
            Figure::Optimizations => "Sum",
            _ => "Best",
        };
        Ok(format!("{chosen} of {turns}; {}.", escape(&parts.join("; "))))
    }
}

fn processor() -> Result<String> {
    let info = fs::read_to_string("/proc/cpuinfo")?;
    let model = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    let model = model.map_or(std::env::consts::ARCH, |(_, name)| name.trim());
    Ok(format!("{model}, {} logical CPUs", thread::available_parallelism()?))
}

/// The start of the answer to `--version`, without the details of the build.
fn version(engine: &Engine) -> Result<String> {
    let text = String::from_utf8(succeed(engine.bare_command().arg("--version"))?)?;
    Ok(text.split(['\n', '(']).next().unwrap_or_default().trim().to_owned())
}

/// The runtime's version; `dotnet --version` would give the SDK's.
fn dotnet_version() -> Result<String> {
    let runtimes = find(crate::support::dotnet_root()?, "shared/Microsoft.NETCore.App/10.0.*")?;
    let patches = runtimes.iter().filter_map(|folder| folder.extension()?.to_str()?.parse::<u32>().ok());
    Ok(format!(".NET 10.0.{}", patches.max().context("the SDK has no .NET 10 runtime")?))
}
