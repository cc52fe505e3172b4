//! Writes the compiler's events for `--trace-jit`, a line each.

mod json;

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use interp_jit::events::{Event, Line, Observer, readable};
use interp_jit::matches;

use super::output::printable;
use crate::arguments::{Investigating, TraceFormat};
use crate::destinations::create;

pub struct Trace {
    /// None once a write has failed.
    output: RefCell<Option<File>>,
    format: TraceFormat,
    filter: Option<String>,
    has_colour: bool,
    began: Instant,
}

impl Trace {
    /// None unless a trace is asked for, as each of its options does.
    pub fn open(options: &Investigating, began: Instant) -> Result<Option<Self>, String> {
        let output = match &options.trace_file {
            Some(path) => create(path)?,
            None if options.trace_jit.is_none() && options.trace_filter.is_none() => return Ok(None),
            None => io::stderr().as_fd().try_clone_to_owned().map_err(|error| error.to_string())?.into(),
        };
        Ok(Some(Self {
            has_colour: output.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
            output: RefCell::new(Some(output)),
            format: options.trace_jit.unwrap_or(TraceFormat::Text),
            filter: options.trace_filter.clone(),
            began,
        }))
    }

    /// The indices of the lines to write. A decision always comes with the line of its compile.
    fn select(&self, event: &Event, lines: &[Line]) -> Vec<usize> {
        let names_method =
            |pattern| [event.method().to_string(), readable(event.method())].iter().any(|name| matches(pattern, name));
        let Some(pattern) = self.filter.as_deref().filter(|pattern| !names_method(pattern)) else {
            return (0..lines.len()).collect();
        };
        let mut indices: Vec<_> =
            (0..lines.len()).filter(|&index| matches(pattern, &lines[index].to_string())).collect();
        if indices.first().is_some_and(|&first| first > 0) {
            indices.insert(0, 0);
        }
        indices
    }

    fn text(&self, time: Duration, line: &Line) -> String {
        let paint =
            |text: String, colour: &str| if self.has_colour { format!("\x1b[{colour}m{text}\x1b[0m") } else { text };
        let colour = match line.event {
            "deopt" | "invalidate" | "refuse" => "1;31",
            "call" | "dispatch" | "allocate" => "33",
            _ if line.is_decision => "32",
            _ => "1;36",
        };
        let prefix = paint(format!("[jit] {:>8.3} ms", time.as_secs_f64() * 1e3), "2");
        format!("{prefix}  {} {}", paint(line.label(), colour), printable(&line.words))
    }
}

impl Observer for Trace {
    fn observe(&self, event: &Event) {
        let mut output = self.output.borrow_mut();
        let Some(file) = output.as_mut() else { return };
        let (time, lines, mut text) = (self.began.elapsed(), event.lines(), String::new());
        for index in self.select(event, &lines) {
            text += &match self.format {
                TraceFormat::Text => self.text(time, &lines[index]),
                TraceFormat::Json => json::object(time, event, index, &lines[index]),
            };
            text.push('\n');
        }
        // Losing the trace is no reason to stop the program.
        if let Err(error) = file.write_all(text.as_bytes()) {
            let _ = writeln!(io::stderr(), "interp: the trace stops here: {error}");
            *output = None;
        }
    }

    fn wants_listing(&self) -> bool {
        false
    }
}
