//! The `interp` command.

// Rust's own start-up code prepares to report a stack overflow, which a small program has no time for.
// Only glibc gives `std` the arguments without it.
#![cfg_attr(target_env = "gnu", no_main)]

mod arguments;
mod build;
mod bundled;
mod check;
mod destinations;
mod files;
mod investigate;
mod run;
mod source;
mod stand_in;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use interp_sys::pools::PoolAllocator;

use crate::arguments::{Cli, Command, Run};

#[global_allocator]
static ALLOCATOR: PoolAllocator = PoolAllocator;

/// For a wrong call, or a file that cannot be loaded.
const USAGE_ERROR: u8 = 2;

// With the unwinder linked in, there is one shared library fewer to load.
#[cfg(target_env = "gnu")]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
unsafe extern "C" {}

#[cfg(target_env = "gnu")]
#[unsafe(export_name = "main")]
extern "C" fn start() -> ! {
    interp_sys::start::prepare_process();
    let outcome = main();
    // An `ExitCode` does not tell its number.
    let code = (0..=u8::MAX).find(|&code| ExitCode::from(code) == outcome);
    std::process::exit(code.unwrap_or(USAGE_ERROR).into())
}

fn main() -> ExitCode {
    if let Some(bundle) = interp_aot::Bundle::of_this_process() {
        return bundled::run(bundle);
    }
    if let Some(program) = stand_in::program() {
        return stand_in::run(program);
    }
    let words: Vec<_> = std::env::args_os().collect();
    match Run::without_options(&words) {
        Some(options) => run::run(options),
        None => parse_and_obey(words),
    }
}

fn parse_and_obey(words: Vec<OsString>) -> ExitCode {
    let cli = match Cli::try_parse_from(arguments::separate_program_words(words.into_iter())) {
        Ok(cli) => cli,
        Err(error) if !error.use_stderr() || std::env::args_os().len() == 1 => error.exit(),
        Err(error) => return refuse(&arguments::one_line(&error)),
    };
    let outcome = match cli.command {
        Command::Run(options) => return run::run(*options),
        Command::Check(options) => return check::check(&options).unwrap_or_else(|message| refuse(&message)),
        Command::Build(options) => build::build(options),
        Command::Dis { input } => files::disassemble(&input),
        Command::Asm { input, output } => files::assemble(&input, output),
        Command::Completions { shell } => files::print(&shell.completion_script()),
    };
    outcome.map_or_else(|message| refuse(&message), |()| ExitCode::SUCCESS)
}

fn refuse(message: &str) -> ExitCode {
    files::say(message);
    ExitCode::from(USAGE_ERROR)
}
