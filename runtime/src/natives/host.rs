//! The console and the process.

use std::hash::{BuildHasher, RandomState};
use std::io;

use interp_gc::Object;

use crate::{Abrupt, Fault, FaultKind, Halt, Runtime};

natives! {
    WriteConsolePiece => write_console(_, _),
    WriteConsoleBytesPiece => write_console_bytes(_, _),
    FlushConsole => flush_console(),
    ReadConsole => read_console(_),
    Exit => exit(_),
    SetExitCode => set_exit_code(_),
    AnnounceExitLater => announce_exit_later(),
    AnnounceThrowsLater => announce_throws_later(),
    FailFast => fail_fast(_),
    EndUnhandled => end_unhandled(_),
    CommandLine => command_line(),
    RandomSeed => random_seed(),
    HasStackRoom => has_stack_room(),
    AnnounceMissing => announce_missing(_),
}

const STANDARD_ERROR: i32 = 2;

fn console_failure(error: io::Error) -> Abrupt {
    Abrupt::Halt(error.into())
}

fn write_console(runtime: &Runtime, stream: i32, text: Vec<u16>) -> Result<(), Abrupt> {
    runtime.process.with_output(|console| console.write_text(stream == STANDARD_ERROR, &text)).map_err(console_failure)
}

fn write_console_bytes(runtime: &Runtime, stream: i32, bytes: &[u8]) -> Result<(), Abrupt> {
    runtime.process.with_output(|console| console.write(stream == STANDARD_ERROR, bytes)).map_err(console_failure)
}

fn flush_console(runtime: &Runtime) -> Result<(), Abrupt> {
    runtime.process.flush().map_err(console_failure)
}

fn read_console(runtime: &Runtime, into: &mut [u8]) -> Result<usize, Abrupt> {
    runtime.process.read(into).map_err(Abrupt::Halt)
}

fn announce_missing(runtime: &Runtime, what: Object) {
    runtime.process.announce_lack(&FaultKind::NotSupported.lacking(runtime.objects.text(what)));
}

fn exit(runtime: &Runtime, code: i32) -> Result<(), Abrupt> {
    if !runtime.permissions().exit {
        return Err(runtime.hooks.deny("The program is not allowed to exit."));
    }
    // The handlers may need the other threads, which the halt stops.
    let halt = runtime.hooks.announce_exit(code).map_or_else(|abrupt| runtime.hooks.end_with(abrupt), Halt::Exit);
    Err(Abrupt::Halt(halt))
}

fn set_exit_code(runtime: &Runtime, code: i32) {
    runtime.process.exit_code.set(code);
}

fn announce_exit_later(runtime: &Runtime) {
    runtime.hooks.announces_exit.set(true);
}

fn announce_throws_later(runtime: &Runtime) {
    runtime.hooks.announces_throws.set(true);
}

fn fail_fast(runtime: &Runtime, message: Option<Object>) -> Result<(), Abrupt> {
    let message = message.map(|message| runtime.objects.text(message)).unwrap_or_default();
    Err(Abrupt::Halt(Halt::Fatal(format!("Process terminated. {message}"))))
}

/// For an exception that escapes a thread, and so has no caller to go to.
fn end_unhandled(runtime: &Runtime, report: Option<Object>) -> Result<(), Abrupt> {
    let report = report.map(|report| runtime.objects.text(report)).unwrap_or_default();
    Err(Abrupt::Halt(Halt::unhandled(report)))
}

fn command_line(runtime: &Runtime) -> Result<Object, Fault> {
    runtime.objects.new_strings(&runtime.process.command_line.borrow())
}

fn random_seed(_: &Runtime) -> u64 {
    RandomState::new().hash_one(())
}

fn has_stack_room(runtime: &Runtime) -> bool {
    runtime.engine().has_stack_room()
}
