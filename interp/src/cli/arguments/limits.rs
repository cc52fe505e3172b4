//! The options of `interp run` that bound what a program may use and touch.

use std::time::Duration;

use clap::Args;
use interp::Options;

/// Below this, the runtime's own objects may not fit.
const MIN_HEAP: usize = 1 << 20;

#[derive(Args, Default)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Stops the program after this long, such as 2 or 0.5, with exit code 124
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_hyphen_values = true)]
    pub timeout: Option<Duration>,
    /// Throws OutOfMemoryException when objects would take more than this, such as 64M or 2G
    #[arg(long, value_name = "SIZE", value_parser = size, allow_hyphen_values = true)]
    pub max_heap: Option<usize>,
    /// Gives the program no files, environment, Environment.Exit, pointers or .NET's own assemblies; it keeps the console
    #[arg(long)]
    pub deny_io: bool,
    /// With --deny-io, allows the safe members of Regex, JSON, expression trees and some other parts of .NET
    #[arg(long)]
    pub allow_framework: bool,
}

impl Limits {
    pub fn apply(&self, options: &mut Options) {
        options.timeout = self.timeout;
        options.polls = self.timeout.is_some();
        options.max_heap = self.max_heap;
        [options.allow_files, options.allow_environment, options.allow_exit] = [!self.deny_io; 3];
        options.allow_framework = self.allow_framework;
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0, such as 2 or 0.5")
}

fn size(text: &str) -> Result<usize, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let shift = match unit.to_ascii_uppercase().as_str() {
        "" | "B" => Some(0),
        "K" | "KB" | "KIB" => Some(10),
        "M" | "MB" | "MIB" => Some(20),
        "G" | "GB" | "GIB" => Some(30),
        _ => None,
    };
    let (number, shift) = number.parse::<f64>().ok().zip(shift).ok_or("expected a size, such as 64M or 2G")?;
    Some((number * f64::from(1 << shift)) as usize).filter(|&bytes| bytes >= MIN_HEAP).ok_or("the least is 1M")
}
