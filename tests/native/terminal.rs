//! The command on a terminal.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::process::Stdio;
use std::{mem, ptr};

use anyhow::{Result, ensure};

use crate::Program;
use crate::support::run;

/// The user's side, then the program's.
fn new_terminal() -> Result<(File, File)> {
    let (mut user, mut program) = (0, 0);
    let size = libc::winsize { ws_row: 31, ws_col: 97, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: if the call succeeds, it gives two descriptors that nothing else owns.
    unsafe {
        ensure!(libc::openpty(&mut user, &mut program, ptr::null_mut(), ptr::null(), &size) == 0, "no terminal");
        Ok((File::from_raw_fd(user), File::from_raw_fd(program)))
    }
}

fn takes_lines(terminal: &File) -> bool {
    // SAFETY: the structure holds only numbers, and the call fills it in.
    let modes = unsafe {
        let mut modes = mem::zeroed();
        libc::tcgetattr(terminal.as_raw_fd(), &mut modes);
        modes
    };
    modes.c_lflag & libc::ICANON != 0
}

#[test]
fn keys_are_read_and_the_terminal_is_restored_on_each_way_out() -> Result<()> {
    let program = Program::named("keys")?;
    for last_key in [Some(b"r"), Some(b"t"), None] {
        let (mut user, terminal) = new_terminal()?;
        let mut command = program.command("run")?;
        command.env("TERM", "xterm").env_remove("NO_COLOR").stderr(Stdio::null());
        let mut child = command.stdin(terminal.try_clone()?).stdout(terminal.try_clone()?).spawn()?;
        let mut screen = BufReader::new(user.try_clone()?);
        let mut next_sentence = || {
            let mut bytes = Vec::new();
            screen.read_until(b'.', &mut bytes).map(|_| String::from_utf8_lossy(&bytes).into_owned())
        };
        assert_eq!(next_sentence()?, "\x1b[49;31m97x31 False False.");
        user.write_all("Q\x1b[1;5Aé".as_bytes())?;
        assert_eq!(next_sentence()?, "Q 81 Shift;UpArrow 0 Control;None 233 None;.");
        assert!(!takes_lines(&terminal));
        match last_key {
            Some(key) => user.write_all(key)?,
            // SAFETY: this signals our own child, which has not been waited for.
            None => _ = unsafe { libc::kill(child.id().cast_signed(), libc::SIGTERM) },
        }
        assert_eq!(child.wait()?.success(), last_key == Some(b"r"));
        assert!(takes_lines(&terminal), "{last_key:?}");
    }
    Ok(())
}

#[test]
fn confined_code_is_not_given_the_terminal() -> Result<()> {
    let (program, (_user, terminal)) = (Program::named("keys")?, new_terminal()?);
    let said = run(&mut program.command("run --deny-io")?, terminal)?.stderr;
    assert!(said.contains("InvalidOperationException") && said.contains("redirected"), "{said}");
    Ok(())
}
