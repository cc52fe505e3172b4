//! The command line's grammar.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum, value_parser};

/// Runs C# programs: starts them at once in an interpreter, and compiles what gets hot.
#[derive(Parser)]
#[command(name = "interp", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Runs a .NET assembly, a bytecode file or a C# file
    #[command(after_help = "Examples:\n  interp run app.dll input.txt\n  interp run app.bc --trace-jit -- --help")]
    Run(Run),
    /// Verifies every method without running any, and lists what the libraries lack
    #[command(after_help = "Example:\n  interp check app.dll --lib packages")]
    Check(Check),
    /// Translates a .NET assembly to bytecode
    #[command(after_help = "Example:\n  interp build app.dll -o app.bc")]
    Build {
        input: PathBuf,
        /// Where to write [default: the input, ending in .bc]
        #[arg(short, long)]
        output: Option<PathBuf>,
    },
    /// Prints the text form of a bytecode file or a .NET assembly
    #[command(after_help = "Example:\n  interp dis app.bc > app.bca")]
    Dis { input: PathBuf },
    /// Turns the text form into bytecode
    #[command(after_help = "Example:\n  interp asm app.bca -o app.bc")]
    Asm {
        input: PathBuf,
        /// Where to write [default: the input, ending in .bc]
        #[arg(short, long)]
        output: Option<PathBuf>,
    },
}

#[derive(Args)]
pub struct Check {
    /// A .dll or .bc file
    pub input: PathBuf,
    /// Looks for referenced assemblies here, after the file's own folder
    #[arg(long, value_name = "DIR")]
    pub lib: Vec<PathBuf>,
    /// Lets the code use pointers
    #[arg(long)]
    pub allow_unsafe: bool,
    /// Checks against another build of the base library
    #[arg(long, value_name = "FILE", env = "INTERP_CORELIB", hide = true)]
    pub corelib: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum TraceFormat {
    Text,
    Json,
}

const INVESTIGATING: &str = "Investigating";
const TUNING: &str = "Tuning and stress";

#[derive(Args)]
pub struct Run {
    /// A .dll or .bc file, or a .cs file to compile with the .NET SDK
    pub program: PathBuf,
    /// The program's own arguments: every word that is not an option below, and all that follows `--`
    pub args: Vec<String>,
    /// Looks for referenced assemblies here, after the program's own folder
    #[arg(long, value_name = "DIR")]
    pub lib: Vec<PathBuf>,
    /// Lets the program use pointers
    #[arg(long)]
    pub allow_unsafe: bool,

    /// Writes a line to standard error for each of the compiler's decisions
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true, default_missing_value = "text")]
    #[arg(help_heading = INVESTIGATING)]
    pub trace_jit: Option<TraceFormat>,
    /// Prints the optimized IR of methods whose name contains the pattern, in which * matches anything
    #[arg(long, value_name = "PATTERN", help_heading = INVESTIGATING)]
    pub dump_ir: Option<String>,
    /// Prints their machine code
    #[arg(long, value_name = "PATTERN", help_heading = INVESTIGATING)]
    pub dump_asm: Option<String>,
    /// Writes /tmp/perf-PID.map, so that `perf` can name generated code
    #[arg(long, help_heading = INVESTIGATING)]
    pub perf_map: bool,

    /// Only interprets
    #[arg(long, help_heading = TUNING)]
    pub no_jit: bool,
    /// Calls before a method is compiled
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = TUNING)]
    #[arg(default_value_t = interp::Options::default().jit_threshold)]
    pub jit_threshold: u32,
    /// Turns of a loop before the running method is compiled
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = TUNING)]
    #[arg(default_value_t = interp::Options::default().osr_threshold)]
    pub osr_threshold: u32,
    /// Turns single optimizations off
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', help_heading = TUNING)]
    pub disable_opt: Vec<interp_jit::Optimization>,
    /// Makes guards fail and code be invalidated at random points
    #[arg(long, value_name = "SEED", num_args = 0..=1, require_equals = true, default_missing_value = "1")]
    #[arg(help_heading = TUNING)]
    pub stress_deopt: Option<u64>,
    /// Collects very often, poisons freed memory and checks the heap
    #[arg(long, help_heading = TUNING)]
    pub stress_gc: bool,
    /// Runs on another build of the base library
    #[arg(long, value_name = "FILE", env = "INTERP_CORELIB", hide = true)]
    pub corelib: Option<PathBuf>,
}

/// Moves the words of `interp run` that belong to the program behind a `--`, so that it may have options of its own.
/// Before the file, an unknown option is a mistake, and stays where the parser will report it.
pub fn separate_program_words(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words = words.peekable();
    let mut ours: Vec<_> = words.next().into_iter().chain(words.next_if(|word| word == "run")).collect();
    if ours.len() < 2 {
        return ours.into_iter().chain(words).collect();
    }
    let cli = Cli::command();
    let options: Vec<_> = cli.find_subcommand("run").into_iter().flat_map(clap::Command::get_arguments).collect();
    let mut theirs = Vec::new();
    while let Some(word) = words.next_if(|word| word != "--") {
        let text = word.to_string_lossy();
        let name = text.strip_prefix("--").map(|option| option.split_once('=').map_or(option, |(name, _)| name));
        match options.iter().find(|option| name.is_some() && option.get_long() == name) {
            Some(option) => {
                let takes_next =
                    option.get_action().takes_values() && !option.is_require_equals_set() && !text.contains('=');
                ours.push(word);
                ours.extend(words.next_if(|_| takes_next));
            }
            None if theirs.is_empty() && text.starts_with('-') => ours.push(word),
            None => theirs.push(word),
        }
    }
    ours.into_iter().chain(["--".into()]).chain(theirs).chain(words.skip(1)).collect()
}

/// The cause of a wrong call, without the usage that follows it.
pub fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    cause.split_whitespace().collect::<Vec<_>>().join(" ")
}
