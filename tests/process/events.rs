//! What runs beside a program's main thread: handlers of signals, timers, finalizers, and threads under investigation.

use std::fs::File;
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use anyhow::{Context, Result};
use libc::{SIG_DFL, SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1, SIGVTALRM, SIGWINCH, c_int};
use serde_json::Value;

use crate::limits::limited;
use crate::streams::{Running, wait_until, with_action};
use crate::{Folder, output_of};

fn folder() -> Result<Folder> {
    Folder::with_program("tests/process/events.cs")
}

/// Sends the signal once the program is ready, and gives how it ended and what it printed.
fn signalled(folder: &Folder, line: &str, signal: c_int) -> Result<(ExitStatus, String)> {
    let mut command = folder.command(line);
    with_action(&mut command, signal, SIG_DFL).stdout(File::create(folder.path("log"))?);
    let mut running = Running::lingering(folder, &mut command)?;
    running.signal(signal);
    Ok((running.end()?, folder.read("log")?))
}

#[test]
fn an_interrupt_runs_its_handler() -> Result<()> {
    let folder = folder()?;
    folder.output("interp build app.dll --exe -o built")?;
    for start in ["interp app.dll", "built", "interp run app.dll --report out.html"] {
        for (signal, key) in [(SIGINT, "ControlC"), (SIGQUIT, "ControlBreak")] {
            let (status, log) = signalled(&folder, &format!("{start} interrupt"), signal)?;
            assert_eq!((status.code(), log), (Some(0), format!("{key}\nexit\n")), "{start}");
        }
    }
    Ok(())
}

#[test]
fn a_handler_can_cancel_any_signal() -> Result<()> {
    let folder = folder()?;
    for (signal, asked, name) in [
        (SIGHUP, -1, "SIGHUP"),
        (SIGTERM, -4, "SIGTERM"),
        (SIGCHLD, -5, "SIGCHLD"),
        (SIGWINCH, -7, "SIGWINCH"),
        (SIGTSTP, -10, "SIGTSTP"),
        (SIGUSR1, 10, "10"),
        (40, 40, "40"),
        (64, 64, "64"),
    ] {
        let (status, log) = signalled(&folder, &format!("interp app.dll cancel {asked}"), signal)?;
        assert_eq!((status.code(), log), (Some(0), format!("older {name} True\nexit\n")));
    }
    Ok(())
}

#[test]
fn a_signal_that_is_not_cancelled_ends_the_process_with_its_output_written() -> Result<()> {
    let folder = folder()?;
    for start in ["interp app.dll", "interp run app.dll --report out.html"] {
        for signal in [SIGTERM, SIGVTALRM] {
            let (status, log) = signalled(&folder, &format!("{start} allow {signal}"), signal)?;
            assert_eq!((status.signal(), log), (Some(signal), format!("older {signal} False\n")), "{start}");
        }
    }
    assert!(folder.read("out.html")?.contains("</html>"));
    for signal in [SIGTERM, SIGVTALRM] {
        let (status, log) = signalled(&folder, &format!("interp app.dll dispose {signal}"), signal)?;
        assert_eq!((status.signal(), log.as_str()), (Some(signal), ""));
    }
    Ok(())
}

#[test]
fn a_handler_does_not_keep_confined_code_alive() -> Result<()> {
    let folder = folder()?;
    let mut command = folder.command("interp run app.dll --deny-io stubborn");
    let mut running =
        Running(with_action(&mut command, SIGINT, SIG_DFL).stderr(File::create(folder.path("log"))?).spawn()?);
    wait_until(|| folder.read("log").is_ok_and(|log| log == "running\n"))?;
    running.signal(SIGINT);
    assert_eq!(running.end()?.signal(), Some(SIGINT));
    for flags in ["--deny-io", ""] {
        assert_eq!(folder.run(&format!("interp run app.dll {flags} --timeout 0.2 stubborn"))?.shell_code(), 124);
    }
    Ok(())
}

#[test]
fn a_timer_ticks_during_a_read() -> Result<()> {
    let folder = folder()?;
    let mut command = folder.command("interp app.dll tick");
    let mut running = Running::lingering(&folder, command.stdout(File::create(folder.path("log"))?))?;
    running.0.stdin.take().context("no input")?.write_all(b"stop\n")?;
    assert_eq!((running.end()?.code(), folder.read("log")?.as_str()), (Some(0), "read stop\nexit\n"));
    Ok(())
}

#[test]
fn an_exception_in_a_finalizer_ends_the_program() -> Result<()> {
    let outcome = folder()?.run("interp app.dll finalizer")?;
    assert_eq!((outcome.shell_code(), &outcome.stdout[..]), (134, &b""[..]));
    assert!(outcome.stderr.starts_with("Unhandled exception. System.InvalidOperationException: from a finalizer"));
    Ok(())
}

#[test]
fn dropped_files_do_not_use_up_the_descriptors() -> Result<()> {
    assert_eq!(output_of(&mut limited(&folder()?, "-n 64", "interp app.dll files"))?, "exit\n");
    Ok(())
}

#[test]
fn an_investigation_follows_the_work_to_another_thread() -> Result<()> {
    let folder = folder()?;
    let outcome = folder.run(
        "interp run app.dll --jit-threshold 1 --stats --report out.html --trace-jit=json --trace-file trace.jsonl work",
    )?;
    assert!(outcome.status.success(), "{}", outcome.stderr);
    let lines: Vec<Value> = folder.read("trace.jsonl")?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let first_thread = lines.iter().position(|line| line["assumption"] == "there is only one thread");
    let (before, after) = lines.split_at(first_thread.context("no code assumed one thread")?);
    assert_eq!((&after[0]["event"], &after[0]["cause"]), (&"invalidate".into(), &"the start of another".into()));
    assert!(before.iter().all(|line| line.get("thread").is_none()));
    assert!(after.iter().any(|line| line["thread"] == "thread 2 (adder)"));

    assert!(outcome.stderr.contains(" thread 2 (adder)\n") && outcome.stderr.contains(" main thread\n"));
    let report = folder.read("out.html")?;
    let (_, hottest) = report.split_once("<h2>Hottest lines</h2>").context("no line has a sample")?;
    assert!(report.contains("thread 2 (adder)") && hottest.contains("sum += sum % i"));
    Ok(())
}
