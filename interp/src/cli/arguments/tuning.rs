//! The options of `interp run` that change how, but not what, a program computes.

use std::path::PathBuf;

use clap::{Args, value_parser};
use interp::Options;

const CORELIB_VARIABLE: &str = "INTERP_CORELIB";

#[derive(Args)]
#[command(next_help_heading = "Tuning and stress")]
pub struct Tuning {
    /// Only interprets
    #[arg(long)]
    pub no_jit: bool,
    /// Compiles a method after this many calls, at once and in place, rather than when that has paid
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub jit_threshold: Option<u32>,
    /// The same for a running method, after this many turns of a loop
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub osr_threshold: Option<u32>,
    /// Turns single optimizations off
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub disable_opt: Vec<interp_jit::Optimization>,
    /// Makes guards fail and code be invalidated at random points
    #[arg(long, value_name = "SEED", num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    pub stress_deopt: Option<u64>,
    /// Compiles very early in the background, and installs the code at random moments
    #[arg(long, value_name = "SEED", num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    #[arg(conflicts_with_all = ["jit_threshold", "osr_threshold"])]
    pub stress_background: Option<u64>,
    /// Collects very often, poisons freed memory and checks the heap
    #[arg(long)]
    pub stress_gc: bool,
    /// Runs on another build of the base library
    #[arg(long, value_name = "FILE", env = CORELIB_VARIABLE, hide = true)]
    pub corelib: Option<PathBuf>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            no_jit: false,
            jit_threshold: None,
            osr_threshold: None,
            disable_opt: Vec::new(),
            stress_deopt: None,
            stress_background: None,
            stress_gc: false,
            corelib: std::env::var_os(CORELIB_VARIABLE).map(PathBuf::from),
        }
    }
}

impl Tuning {
    pub fn apply(&self, options: &mut Options) {
        options.jit = !self.no_jit;
        options.jit_threshold = self.jit_threshold.unwrap_or(Options::BY_COST);
        options.osr_threshold = self.osr_threshold.unwrap_or(Options::BY_COST);
        options.debugging.disabled.clone_from(&self.disable_opt);
        options.stress_deopt = self.stress_deopt;
        options.stress_background = self.stress_background;
        options.stress_gc = self.stress_gc;
        // SAFETY: whoever starts the command answers for the file, as for the command itself.
        unsafe { options.use_corelib(self.corelib.clone()) };
    }
}
