//! Runs the program in an executable that `interp build --exe` made.

use std::env;
use std::process::ExitCode;

use interp_aot::Bundle;

use crate::arguments::Run;
use crate::refuse;

/// This is `interp run` on the executable itself, with no option that its user can reach.
pub fn run(bundle: Bundle) -> ExitCode {
    let program = match env::current_exe() {
        Ok(path) => path,
        Err(error) => return refuse(&format!("this executable cannot find its own file: {error}")),
    };
    let mut run = Run::of(program);
    (run.allow_native, run.allow_unsafe) = (true, bundle.allow_unsafe);
    run.args = env::args_os().skip(1).collect();
    run.tuning.corelib = None;
    crate::run::run(run)
}
