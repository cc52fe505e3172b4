//! `interp run`.

mod allocator;
mod overtime;
mod signals;
mod training;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::mpsc;

use interp::{Error, Vm};

use self::overtime::{WatchedInput, ends_in_time};
use self::signals::Signals;
use self::training::Training;
use crate::arguments::Run;
use crate::investigate::Investigation;
use crate::{refuse, source};

/// The stack for compiled code. Only the part that is used takes memory.
const STACK_SIZE: usize = 64 << 20;
/// What a shell reports for .NET's abort on an unhandled exception.
const ABORTED: u8 = 134;
/// As the `timeout` command has it.
const TIMED_OUT: u8 = 124;

pub fn run(mut run: Run) -> ExitCode {
    if source::is_source(&run.program) {
        match source::compile(&run) {
            Ok(assembly) => run.program = assembly,
            Err(message) => return refuse(&message),
        }
    }
    let training = match run.save_profile.as_deref().map(|path| Training::prepare(path, &run.program)).transpose() {
        Ok(training) => training,
        Err(message) => return refuse(&message),
    };
    let investigation = match Investigation::prepare(&run.investigating, &run.program) {
        Ok(investigation) => investigation,
        Err(message) => return refuse(&message),
    };
    let (timeout, input, (alive, running)) = (run.limits.timeout, WatchedInput::default(), mpsc::channel());
    let (stdin, signals) = (input.clone(), run.writes_at_end().then(Signals::hold));
    let program = move || {
        // The process is about to end, which frees the runtime faster than dropping it would.
        let vm = std::mem::ManuallyDrop::new(Vm::new(run.options())?);
        vm.set_stdin(stdin)?;
        signals.iter().try_for_each(|signals| signals.forward_to(vm.interrupt_handle()))?;
        let run_program = || {
            // Writing a report or a profile is no overtime.
            let _alive = alive;
            vm.run_program(&run.program, &run.args)
        };
        let watched = || investigation.watch(&vm, run_program).map_err(Error::Load)?;
        let outcome = match training {
            Some(training) => training.record(&vm, watched),
            None => watched(),
        };
        signals.iter().for_each(Signals::release);
        outcome
    };
    allocator::keep_to_one_arena();
    let outcome = std::thread::Builder::new().stack_size(STACK_SIZE).spawn(program).map_err(Error::from);
    report(outcome.and_then(|thread| match timeout {
        Some(timeout) if !ends_in_time(&running, timeout, &input) => Err(Error::Timeout),
        _ => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
    }))
}

fn report(outcome: Result<i32, Error>) -> ExitCode {
    let (message, code) = match outcome {
        Ok(code) => return ExitCode::from(code as u8),
        Err(Error::OutputClosed) => return ExitCode::SUCCESS,
        Err(Error::Timeout) => ("interp: the program ran past its --timeout, and was stopped".to_owned(), TIMED_OUT),
        // The runtime has reported these, before it ran the `finally` blocks.
        Err(Error::Exception(_) | Error::OutOfMemory(_)) => return ExitCode::from(ABORTED),
        Err(Error::StackOverflow(message) | Error::Limit(message) | Error::Fatal(message)) => (message, ABORTED),
        Err(error) => return refuse(&error.to_string()),
    };
    let _ = writeln!(io::stderr(), "{message}");
    ExitCode::from(code)
}
