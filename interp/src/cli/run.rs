//! `interp run`.

use std::process::ExitCode;

use interp::{Error, Vm};

use crate::arguments::Run;
use crate::{refuse, source, trace};

/// The stack for compiled code. Only the part that is used takes memory.
const STACK_SIZE: usize = 64 << 20;
/// What a shell reports for .NET's abort on an unhandled exception.
const ABORTED: u8 = 134;

pub fn run(mut run: Run) -> ExitCode {
    if source::is_source(&run.program) {
        match source::compile(&run) {
            Ok(assembly) => run.program = assembly,
            Err(message) => return refuse(&message),
        }
    }
    if let Some(format) = run.investigating.trace_jit {
        trace::install(format);
    }
    let program = move || {
        // The process is about to end, which frees the runtime faster than dropping it would.
        let vm = std::mem::ManuallyDrop::new(Vm::new(run.options())?);
        vm.run_program(&run.program, &run.args)
    };
    let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(program);
    match thread.map_err(Error::from).and_then(|t| t.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))) {
        Ok(code) => ExitCode::from(code as u8),
        Err(Error::OutputClosed) => ExitCode::SUCCESS,
        Err(error @ (Error::Unhandled(_) | Error::Fatal(_))) => {
            eprintln!("{error}");
            ExitCode::from(ABORTED)
        }
        Err(error) => refuse(&error.to_string()),
    }
}
