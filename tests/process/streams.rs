//! Nothing that a program prints is lost, and no reader can stop its work.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait_timeout::ChildExt;

use crate::Folder;

const PATIENCE: Duration = Duration::from_secs(120);

/// A process that does not outlive its test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Running {
    /// Starts a program, and waits until it has made the folder `running`.
    pub fn lingering(folder: &Folder, command: &mut Command) -> Result<Self> {
        let running = Self(command.stdin(Stdio::piped()).spawn()?);
        wait_until(|| fs::remove_dir(folder.path("running")).is_ok())?;
        Ok(running)
    }

    pub fn signal(&self, signal: libc::c_int) {
        // SAFETY: the child has not been waited for, so the number is still its own.
        unsafe { libc::kill(self.0.id() as libc::pid_t, signal) };
    }

    pub fn end(&mut self) -> Result<ExitStatus> {
        self.0.wait_timeout(PATIENCE)?.context("the process does not end")
    }
}

pub fn wait_until(condition: impl Fn() -> bool) -> Result<()> {
    let start = Instant::now();
    while !condition() {
        ensure!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_micros(200));
    }
    Ok(())
}

/// Sets how the child starts, whatever the test runner ignores.
pub fn with_action(command: &mut Command, signal: libc::c_int, action: libc::sighandler_t) -> &mut Command {
    let set = move || {
        // SAFETY: the action is one of the two that run no code.
        unsafe { libc::signal(signal, action) };
        Ok(())
    };
    // SAFETY: it only makes a system call.
    unsafe { command.pre_exec(set) }
}

#[test]
fn the_work_goes_on_when_a_reader_has_left() -> Result<()> {
    let folder = Folder::with_app()?;
    folder.output("interp build app.dll --exe -o built")?;
    for line in ["interp run app.dll chatter", "interp app.dll chatter", "built chatter"] {
        for closed in [[true, false], [false, true], [true, true]] {
            let [stdout, stderr] =
                closed.map(|is_closed| io::pipe().map(|(_, it)| if is_closed { it.into() } else { Stdio::null() }));
            let status = Running(folder.command(line).stdout(stdout?).stderr(stderr?).spawn()?).end()?;
            assert_eq!((status.code(), folder.read("result.txt")?.as_str()), (Some(3), "finished"), "{line}");
            fs::remove_file(folder.path("result.txt"))?;
        }
    }
    Ok(())
}

#[test]
fn a_full_pipe_that_does_not_block_loses_nothing() -> Result<()> {
    let (folder, (mut reader, writer)) = (Folder::with_app()?, io::pipe()?);
    // SAFETY: the descriptor is open.
    unsafe { libc::fcntl(writer.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) };
    let mut running = Running(folder.command("interp app.dll chatter").stdout(writer).stderr(Stdio::null()).spawn()?);
    std::thread::sleep(Duration::from_millis(500));
    let mut text = String::new();
    reader.read_to_string(&mut text)?;
    assert!(text.lines().eq((0..50_000).map(|step| format!("step {step}"))));
    assert_eq!(running.end()?.code(), Some(3));
    Ok(())
}

#[test]
fn a_full_disk_is_an_error() -> Result<()> {
    let folder = Folder::with_app()?;
    let output = folder.command("interp app.dll").stdout(File::options().write(true).open("/dev/full")?).output()?;
    assert_eq!(output.status.code(), Some(134));
    assert!(String::from_utf8(output.stderr)?.contains("No space left"));
    Ok(())
}

#[test]
fn output_arrives_while_the_program_is_busy() -> Result<()> {
    for state in ["sleeping", "reading", "computing"] {
        let folder = Folder::with_app()?;
        let mut command = folder.command(&format!("interp run app.dll linger {state}"));
        let _running = Running::lingering(&folder, command.stdout(File::create(folder.path("log"))?))?;
        wait_until(|| folder.read("log").is_ok_and(|log| log == "started\n"))?;
        if state == "computing" {
            fs::create_dir(folder.path("stop"))?;
            wait_until(|| folder.read("log").is_ok_and(|log| log == "started\nagain"))?;
        }
    }
    Ok(())
}

#[test]
fn a_line_survives_a_signal_that_comes_at_once() -> Result<()> {
    let folder = Folder::with_app()?;
    folder.output("interp build app.dll --exe -o built")?;
    for start in
        ["interp app.dll", "built", "interp run app.dll --timeout 1000", "interp run app.dll --report out.html"]
    {
        for signal in [libc::SIGTERM, libc::SIGINT, libc::SIGHUP] {
            let mut command = folder.command(&format!("{start} linger computing"));
            with_action(&mut command, signal, libc::SIG_DFL).stdout(File::create(folder.path("log"))?);
            let mut running = Running::lingering(&folder, &mut command)?;
            running.signal(signal);
            assert_eq!((running.end()?.signal(), folder.read("log")?.as_str()), (Some(signal), "started\n"), "{start}");
        }
    }
    assert!(folder.read("out.html")?.contains("</html>"));
    Ok(())
}

#[test]
fn a_signal_ends_a_program_whose_reader_has_stalled() -> Result<()> {
    let folder = Folder::with_app()?;
    let mut running =
        Running::lingering(&folder, folder.command("interp app.dll linger flooding").stdout(Stdio::piped()))?;
    std::thread::sleep(Duration::from_millis(300));
    running.signal(libc::SIGTERM);
    assert_eq!(running.end()?.signal(), Some(libc::SIGTERM));
    Ok(())
}

#[test]
fn an_ignored_signal_stays_ignored() -> Result<()> {
    let folder = Folder::with_app()?;
    let mut command = folder.command("interp app.dll linger computing");
    with_action(&mut command, libc::SIGHUP, libc::SIG_IGN).stdout(File::create(folder.path("log"))?);
    let running = Running::lingering(&folder, &mut command)?;
    running.signal(libc::SIGHUP);
    fs::create_dir(folder.path("stop"))?;
    wait_until(|| folder.read("log").is_ok_and(|log| log == "started\nagain"))
}

#[test]
fn two_streams_into_one_file_keep_their_order() -> Result<()> {
    let folder = Folder::with_app()?;
    let log = File::create(folder.path("log"))?;
    assert!(folder.command("interp app.dll alternate").stdout(log.try_clone()?).stderr(log).status()?.success());
    let wanted: String = (0..3).map(|i| format!("out {i}, error {i}, out\nerror\n")).collect();
    assert_eq!(folder.read("log")?, wanted);
    Ok(())
}

#[test]
fn an_unhandled_exception_describes_itself_once() -> Result<()> {
    let folder = Folder::with_app()?;
    let outcome = folder.run("interp app.dll throw")?;
    assert_eq!((outcome.shell_code(), &outcome.stdout[..]), (134, &b"ToString\n"[..]));
    assert_eq!(outcome.stderr, "Unhandled exception. described\n");

    let (vm, output) = (interp::Vm::new(interp::Options::default())?, interp::Capture::default());
    vm.set_stdout(output.clone())?;
    vm.set_stderr(io::sink())?;
    let outcome = vm.run_program(folder.path("app.dll"), &["throw".to_owned()]);
    assert!(matches!(outcome, Err(interp::Error::Exception(exception)) if exception.report() == "described"));
    assert_eq!(output.take(), "ToString\nMessage\n");
    Ok(())
}

#[test]
fn a_closed_stream_of_the_host_ends_the_call() -> Result<()> {
    let (folder, vm) = (Folder::with_app()?, interp::Vm::new(interp::Options::default())?);
    vm.set_stdout(io::pipe()?.1)?;
    assert!(matches!(vm.run_program(folder.path("app.dll"), &[]), Err(interp::Error::OutputClosed)));
    Ok(())
}
