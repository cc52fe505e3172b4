//! `--trace-jit`: a `tracing` layer that writes the compiler's events, a line each.

mod entry;
mod filter;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use interp_jit::events::TARGET;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};

use self::entry::Entry;
use self::filter::Filter;
use crate::arguments::{Investigating, TraceFormat};
use crate::destinations::create;

pub struct Trace {
    began: Instant,
    /// None once a write has failed.
    writer: Mutex<Option<Writer>>,
}

struct Writer {
    file: File,
    format: TraceFormat,
    filter: Option<Filter>,
    has_colour: bool,
    /// That of the last line, which a compile's decisions share.
    time: Duration,
}

impl Trace {
    /// None unless a trace is asked for, as each of its options does.
    pub fn open(options: &Investigating, began: Instant) -> Result<Option<Self>, String> {
        let file = match &options.trace_file {
            Some(path) => create(path)?,
            None if options.trace_jit.is_none() && options.trace_filter.is_none() => return Ok(None),
            None => io::stderr().as_fd().try_clone_to_owned().map_err(|error| error.to_string())?.into(),
        };
        let writer = Writer {
            has_colour: file.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            file,
            format: options.trace_jit.unwrap_or(TraceFormat::Text),
            filter: options.trace_filter.clone().map(Filter::new),
            time: Duration::ZERO,
        };
        Ok(Some(Self { began, writer: Mutex::new(Some(writer)) }))
    }

    /// Writes the events of this thread, and of those that the program starts, until the guard is dropped.
    pub fn subscribe(self) -> tracing::subscriber::DefaultGuard {
        let compiler_only = Targets::new().with_target(TARGET, Level::INFO);
        tracing::subscriber::set_default(tracing_subscriber::registry().with(self).with(compiler_only))
    }
}

impl<S: Subscriber> Layer<S> for Trace {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let mut slot = self.writer.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(writer) = slot.as_mut() else { return };
        // Losing the trace is no reason to stop the program.
        if let Err(error) = writer.write(Entry::new(event, self.began.elapsed())) {
            let _ = writeln!(io::stderr(), "interp: the trace stops here: {error}");
            *slot = None;
        }
    }
}

impl Writer {
    fn write(&mut self, mut entry: Entry) -> io::Result<()> {
        if entry.is_decision() {
            entry.time = self.time;
        }
        self.time = entry.time;
        let kept = match &mut self.filter {
            Some(filter) => filter.admit(entry),
            None => vec![entry],
        };
        for entry in kept {
            let line = match self.format {
                TraceFormat::Text => entry.to_text(self.has_colour),
                TraceFormat::Json => serde_json::to_string(&entry)?,
            };
            self.file.write_all((line + "\n").as_bytes())?;
        }
        Ok(())
    }
}
