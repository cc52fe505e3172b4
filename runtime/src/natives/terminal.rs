//! The terminal. A program has one only if its host has handed it over, as the command does.

use std::io::{self, IsTerminal};
use std::os::fd::AsFd;
use std::time::Duration;

use interp_sys::streams::wait_for_input;

use crate::{Abrupt, Runtime};

natives! {
    IsTerminal => is_terminal(_),
    TerminalSize => terminal_size(),
    AwaitKey => await_key(_, _),
    ReadKeyByte => read_key_byte(),
    RestoreTerminal => restore_terminal(),
}

fn is_terminal(runtime: &Runtime, descriptor: i32) -> bool {
    runtime.process.terminal.get().is_some()
        && match descriptor {
            0 => io::stdin().is_terminal(),
            1 => io::stdout().is_terminal(),
            _ => io::stderr().is_terminal(),
        }
}

/// The rows are in the upper half, and the columns in the lower. 0 if they are not known.
fn terminal_size(runtime: &Runtime) -> u32 {
    let size = runtime.process.terminal.get().and_then(|terminal| terminal.size());
    size.map_or(0, |(columns, rows)| u32::from(rows) << 16 | u32::from(columns))
}

/// Whether there is a byte to read. A negative limit is none.
fn await_key(runtime: &Runtime, milliseconds: i32, takes_control_c: bool) -> Result<bool, Abrupt> {
    let Some(terminal) = runtime.process.terminal.get() else { return Ok(false) };
    terminal.take_keys(takes_control_c);
    runtime.process.flush().map_err(|error| Abrupt::Halt(error.into()))?;
    let (input, threads) = (io::stdin(), &runtime.threads);
    let has_key = match u64::try_from(milliseconds) {
        Ok(limit) => threads.outside(|| wait_for_input(input.as_fd(), Duration::from_millis(limit))),
        Err(_) => threads.await_input(input.as_fd()).is_ok(),
    };
    threads.poll().map(|()| has_key).map_err(Abrupt::Halt)
}

/// -1 at the end.
fn read_key_byte(runtime: &Runtime) -> i32 {
    runtime.process.terminal.get().and_then(|terminal| terminal.read_byte()).map_or(-1, i32::from)
}

fn restore_terminal(runtime: &Runtime) {
    runtime.process.restore_terminal();
}
