//! `interp run`.
//!
//! The program has a thread of its own, which ends the process. The main thread waits for signals meanwhile.

mod inbox;
mod output;
mod overtime;
mod signals;
mod stranded;
mod terminal;
mod training;

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::{self, ExitCode};
use std::sync::mpsc;
use std::thread;

use interp::{Error, Inspector, Vm};
use interp_gc::{Allowance, shares};
use interp_runtime::{Console, Input};
use interp_sys::allocator;

use self::output::Output;
use self::overtime::ends_in_time;
use self::signals::Signals;
use self::training::ProfileFile;
use crate::arguments::Run;
use crate::files::say;
use crate::investigate::Investigation;
use crate::{USAGE_ERROR, destinations, refuse, source};

/// The stack for compiled code. Only the part that is used takes memory.
const STACK_SIZE: usize = 64 << 20;
const HELPER_STACK_SIZE: usize = 128 << 10;
/// As Rust has it.
const PANICKED: i32 = 101;
/// What a shell reports for .NET's abort on an unhandled exception.
pub const ABORTED: i32 = 134;
/// As the `timeout` command has it.
const TIMED_OUT: i32 = 124;

/// Returns only if the program cannot be started.
pub fn run(run: Run) -> ExitCode {
    let Err(message) = start(run);
    refuse(&message)
}

fn start(mut run: Run) -> Result<std::convert::Infallible, String> {
    destinations::check(&run)?;
    let settings =
        source::Settings { library_folders: &run.lib, unsafe_code: run.unsafe_code(), deny_io: run.limits.deny_io };
    run.program = source::assembly_of(&run.program, &settings)?;
    let training = run.save_profile.as_deref().map(ProfileFile::prepare).transpose()?;
    let investigation = Investigation::prepare(&run.investigating, &run.program)?;
    let (output, (alive, running)) = (Output::new(), mpsc::channel());
    let signals = Signals::hold(output.clone());
    let no_thread = |error| format!("cannot start a thread: {error}");
    allocator::keep_to_one_arena();
    if let Some(timeout) = run.limits.timeout {
        let watch = move || {
            if !ends_in_time(&running, timeout) {
                terminal::close();
                process::exit(report(Err(Error::Timeout)));
            }
        };
        spawn_helper(watch).map_err(no_thread)?;
    }

    let held = signals.clone();
    let program = move || {
        // The process is about to end, which frees the runtime faster than dropping it would.
        let vm: &Vm = Box::leak(Box::new(Vm::new(run.options())?));
        let [stdout, stderr] = output.streams();
        // SAFETY: nothing of the runtime's is kept.
        let inspector = unsafe { Inspector::of(vm) };
        *inspector.runtime().process.console() = Console::unbuffered(Input::of_process(), stdout, stderr);
        stranded::end_even_if_blocked(inspector.runtime(), output.clone());
        if run.writes_at_end() {
            held.forward_to(vm.interrupt_handle());
        }
        // Confined code gets no say in whether a signal ends it, nor in whether Ctrl-C sends one.
        if !run.limits.deny_io {
            held.offer_to(inspector.runtime());
            terminal::hand_to(inspector.runtime());
        }
        let args: Vec<_> = run.args.iter().map(|word| word.to_string_lossy().into_owned()).collect();
        let run_program = || {
            // Writing a report or a profile is no overtime.
            let _alive = alive;
            let outcome = vm.run_program(&run.program, &args);
            held.stop_offering();
            outcome
        };
        let watched = || investigation.watch(vm, run_program).map_err(Error::Load)?;
        let outcome = match training {
            Some(training) => training.record(vm, watched),
            None => watched(),
        };
        held.release();
        outcome
    };
    let to_the_end = || {
        let outcome = panic::catch_unwind(AssertUnwindSafe(program));
        terminal::close();
        process::exit(outcome.map_or(PANICKED, report))
    };
    let stack_size = Allowance::of_this_process().share(STACK_SIZE, shares::NATIVE_STACK);
    thread::Builder::new().stack_size(stack_size).spawn::<_, ()>(to_the_end).map_err(no_thread)?;
    signals.watch()
}

/// Starts a thread that runs no C#.
fn spawn_helper(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(HELPER_STACK_SIZE).spawn(work).map(drop)
}

/// Tells why the program failed, if it did, and gives the exit code.
fn report(outcome: Result<i32, Error>) -> i32 {
    let (message, code) = match outcome {
        Ok(code) | Err(Error::Exit(code)) => return code,
        Err(Error::Timeout) => ("interp: the program ran past its --timeout, and was stopped".to_owned(), TIMED_OUT),
        // The runtime has reported these, before it ran the `finally` blocks.
        Err(Error::Exception(_) | Error::OutOfMemory(_)) => return ABORTED,
        Err(Error::StackOverflow(message) | Error::Limit(message) | Error::Fatal(message)) => (message, ABORTED),
        Err(error) => {
            say(&error.to_string());
            return USAGE_ERROR.into();
        }
    };
    let _ = writeln!(io::stderr(), "{message}");
    code
}
