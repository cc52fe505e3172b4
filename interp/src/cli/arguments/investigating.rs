//! The options of `interp run` that show what the runtime does.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use interp::Options;

#[derive(Clone, Copy, ValueEnum)]
pub enum TraceFormat {
    Text,
    Json,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Investigating")]
pub struct Investigating {
    /// Writes a line to standard error for each of the compiler's decisions
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true, default_missing_value = "text")]
    pub trace_jit: Option<TraceFormat>,
    /// Traces only the lines that contain the pattern, in which * matches anything
    #[arg(long, value_name = "PATTERN")]
    pub trace_filter: Option<String>,
    /// Writes the trace to this file
    #[arg(long, value_name = "PATH")]
    pub trace_file: Option<PathBuf>,
    /// Ends with a summary on standard error: time in each tier, code size, deoptimizations and collections
    #[arg(long)]
    pub stats: bool,
    /// Writes a page that shows where the time went, and what to do about it
    #[arg(long, value_name = "FILE.html")]
    pub report: Option<PathBuf>,
    /// Prints the optimized IR of methods whose name contains the pattern
    #[arg(long, value_name = "PATTERN")]
    pub dump_ir: Option<String>,
    /// Prints their machine code
    #[arg(long, value_name = "PATTERN")]
    pub dump_asm: Option<String>,
    /// Writes /tmp/perf-PID.map, so that `perf` can name generated code
    #[arg(long)]
    pub perf_map: bool,
}

impl Investigating {
    pub fn apply(&self, options: &mut Options) {
        options.debugging.dump_ir.clone_from(&self.dump_ir);
        options.debugging.dump_asm.clone_from(&self.dump_asm);
        options.debugging.perf_map = self.perf_map;
    }
}
