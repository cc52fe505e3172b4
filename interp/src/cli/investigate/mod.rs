//! `--trace-jit`, `--stats` and `--report`: watches a program as it runs, and tells where its time went.
//!
//! ```text
//! events --> tracing --> trace
//!        `-> log -----.
//! timer ---> samples --`-> profile --> summary, report
//! ```

mod figures;
mod log;
mod output;
mod profile;
mod report;
mod sampler;
mod summary;
mod timeline;
mod trace;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use interp::{Error, Inspector, Vm};
use interp_runtime::Runtime;

use self::log::{Listener, Log};
use self::profile::Profile;
use self::sampler::{Sampler, ThreadTime};
use self::trace::Trace;
use crate::arguments::Investigating;
use crate::destinations;
use crate::files::in_file;

type Outcome = Result<i32, Error>;

pub struct Investigation {
    program: PathBuf,
    began: Instant,
    trace: Option<Trace>,
    wants_summary: bool,
    report: Option<(PathBuf, File)>,
}

/// All that is known of a run that has ended.
struct Run<'a> {
    runtime: &'a Runtime,
    has_compiler: bool,
    elapsed: Duration,
    log: Log,
    profile: Profile,
    /// Busiest first. Empty if only one has run.
    threads: Vec<ThreadTime>,
}

impl Investigation {
    /// Opens the outputs, so that a bad path is refused before the program runs.
    pub fn prepare(options: &Investigating, program: &Path) -> Result<Self, String> {
        let create = |path: &PathBuf| {
            // The program may change its directory.
            let absolute = std::path::absolute(path).map_err(|error| in_file(path, error))?;
            destinations::create(path).map(|file| (absolute, file))
        };
        let began = Instant::now();
        Ok(Self {
            began,
            program: program.to_owned(),
            trace: Trace::open(options, began)?,
            wants_summary: options.stats,
            report: options.report.as_ref().map(create).transpose()?,
        })
    }

    /// Calls `run` on this thread, and writes the summary and the report however it ends. Fails if they cannot be made.
    pub fn watch(self, vm: &'static Vm, run: impl FnOnce() -> Outcome) -> Result<Outcome, String> {
        let _subscription = self.trace.map(Trace::subscribe);
        if !self.wants_summary && self.report.is_none() {
            return Ok(run());
        }
        // SAFETY: the `Vm` is never dropped.
        let inspector = unsafe { Inspector::of(vm) };
        let began = self.began;
        let sampler = Sampler::new(&inspector, began).map_err(|error| format!("cannot sample the program: {error}"))?;
        let listener = Rc::new(Listener::new(began, self.report.is_some(), sampler));
        inspector.observe_compiler(listener.clone());
        inspector.runtime().observation.observe(listener.clone());
        let outcome = inspector.runtime().observation.around_thread(run);
        if matches!(outcome, Err(Error::Load(_))) {
            return Ok(outcome);
        }
        let (elapsed, log) = (began.elapsed(), listener.take_log());
        let (samples, mut threads) = listener.sampler.finish();
        if threads.len() == 1 {
            threads.clear();
        }
        let profile = Profile::new(&samples, &log, &inspector.interpreted_frames());
        let run = Run {
            runtime: inspector.runtime(),
            has_compiler: inspector.has_compiler(),
            elapsed,
            log,
            profile,
            threads,
        };
        if self.wants_summary {
            // With standard error closed, there is nobody to tell.
            let _ = io::stderr().write_all(summary::summary(&run).as_bytes());
        }
        if let Some((path, mut file)) = self.report {
            // The program may have written to it meanwhile.
            destinations::Kind::Report.spare_others(&path)?;
            file.write_all(report::page(&run, &self.program).as_bytes())
                .map_err(|error| in_file(&path, error.kind()))?;
        }
        Ok(outcome)
    }
}
