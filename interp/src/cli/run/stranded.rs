//! Ends a program that is over, but whose main thread is blocked in native code and cannot say so.

use std::sync::Arc;
use std::time::Duration;
use std::{process, thread};

use interp::Error;
use interp_runtime::{Halt, Runtime};

use super::output::Output;
use super::{report, spawn_helper};

/// A main thread that comes back within this time ends the program as usual, and so writes any report or profile.
const GRACE: Duration = Duration::from_millis(100);

pub fn end_even_if_blocked(runtime: &Runtime, output: Output) {
    let turns = runtime.interrupts.turns.clone();
    runtime.threads.listen_for_ending(move |halt| {
        let (turns, output, halt) = (Arc::clone(&turns), output.clone(), halt.clone());
        let watch = move || {
            thread::sleep(GRACE);
            while !turns.is_host_outside() {
                thread::sleep(GRACE);
            }
            output.close();
            process::exit(report(Err(match halt {
                Halt::Exit(code) => Error::Exit(code),
                Halt::OutputClosed => Error::OutputClosed,
                Halt::Interrupted => Error::Interrupted,
                Halt::StackOverflow(message) | Halt::Limit(message) | Halt::Fatal(message) => Error::Fatal(message),
            })));
        };
        // With no thread to spare, the program still ends when its main thread comes back.
        let _ = spawn_helper(watch);
    });
}
