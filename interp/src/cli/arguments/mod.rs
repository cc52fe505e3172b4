//! The command line's grammar, with a file for each command and each group of options.

mod build;
mod check;
mod completions;
mod examples;
mod investigating;
mod limits;
mod run;
mod tuning;

use std::cell::LazyCell;
use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use interp_runtime::verify::UnsafeCode;
use interp_runtime::world::FrameworkSource;

pub use self::build::Build;
pub use self::check::Check;
pub use self::completions::Shell;
pub use self::investigating::{Investigating, TraceFormat};
pub use self::limits::Limits;
pub use self::run::Run;
pub use self::tuning::Tuning;

/// Runs C# programs: starts them at once in an interpreter, and compiles what gets hot.
#[derive(Parser)]
#[command(name = "interp", version, after_help = examples::INTERP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// Building every command's options would be a tenth of the work of starting a small program.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Runs a .NET assembly, a bytecode file, a C# file or a project
    #[command(after_help = examples::RUN)]
    Run(Box<Run>),
    /// Verifies every method without running any, and lists what the libraries lack
    #[command(after_help = examples::CHECK)]
    Check(Check),
    /// Links a program into one bytecode file or executable, and can trim and precompile it
    #[command(after_help = examples::BUILD)]
    Build(Build),
    /// Prints the text form of a bytecode file or a .NET assembly
    #[command(after_help = examples::DIS)]
    Dis {
        /// A .dll or .bc file
        input: PathBuf,
    },
    /// Turns the text form into bytecode
    #[command(after_help = examples::ASM)]
    Asm {
        /// A .bca file
        input: PathBuf,
        /// Where to write [default: the input, ending in .bc]
        #[arg(short, long)]
        output: Option<PathBuf>,
    },
    /// Prints a script that completes commands and options in a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        /// The shell that will read the script
        shell: Shell,
    },
}

/// Moves the words of `interp run` that belong to the program behind a `--`, so that it may have options of its own.
/// Before the file, an unknown option is a mistake, and stays where the parser will report it.
pub fn separate_program_words(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words = words.peekable();
    let mut ours: Vec<_> = words.next().into_iter().chain(words.next_if(|word| word == "run")).collect();
    if ours.len() < 2 {
        return ours.into_iter().chain(words).collect();
    }
    let grammar = LazyCell::new(|| Run::augment_args(clap::Command::new("run")));
    let mut theirs = Vec::new();
    while let Some(word) = words.next_if(|word| word != "--") {
        let text = word.to_string_lossy();
        let name = text.strip_prefix("--").map(|option| option.split_once('=').map_or(option, |(name, _)| name));
        match name.and_then(|name| grammar.get_arguments().find(|option| option.get_long() == Some(name))) {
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

/// Files are as strong as pointers, so the two are granted together.
fn unsafe_code(allow_unsafe: bool, deny_io: bool) -> UnsafeCode {
    if allow_unsafe {
        UnsafeCode::VouchedFor
    } else if deny_io {
        UnsafeCode::Refused
    } else {
        UnsafeCode::Allowed
    }
}

/// Guarding it from a program that the user vouches for would protect nothing.
fn opens_whole_framework(allow_framework: bool, allow_unsafe: bool, deny_io: bool) -> bool {
    !deny_io || (allow_framework && allow_unsafe)
}

fn framework_source(named: &Option<PathBuf>) -> FrameworkSource {
    named.clone().map_or(FrameworkSource::Installed, FrameworkSource::Folder)
}
