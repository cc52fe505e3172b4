//! Runs the program in an executable that `interp build --exe` made.

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Args, Command, FromArgMatches};
use interp_aot::Bundle;

use crate::arguments::Run;
use crate::refuse;

/// This is `interp run` on the executable itself, with no option that its user can reach.
pub fn run(bundle: Bundle) -> ExitCode {
    let program = match env::current_exe() {
        Ok(path) => path,
        Err(error) => return refuse(&format!("this executable cannot find its own file: {error}")),
    };
    let words = ["run", "--allow-native"].into_iter().chain(bundle.allow_unsafe.then_some("--allow-unsafe"));
    let words = words.map(OsString::from).chain([program.into()]);
    let matches = Run::augment_args(Command::new("run")).get_matches_from(words);
    let mut run = Run::from_arg_matches(&matches).expect("these are the options of `run`");
    run.args = env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    run.tuning.corelib = None;
    crate::run::run(run)
}
