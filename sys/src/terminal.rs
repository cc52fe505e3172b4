//! The terminal that the standard streams may be: its size, and reading it key by key.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard, PoisonError};

use libc::{STDIN_FILENO, STDOUT_FILENO, TCSANOW, termios};

/// Remembers how to undo what it has changed. Any thread may use it.
#[derive(Default)]
pub struct Terminal(Mutex<Modes>);

#[derive(Default)]
struct Modes {
    /// Set while they are changed.
    original: Option<termios>,
    is_closed: bool,
}

impl Terminal {
    fn modes(&self) -> MutexGuard<'_, Modes> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has each key come at once, and not be shown. Ctrl-C is a key too if `takes_control_c`.
    pub fn take_keys(&self, takes_control_c: bool) {
        let mut modes = self.modes();
        if modes.is_closed {
            return;
        }
        let Some(mut changed) = modes.original.or_else(present_modes) else { return };
        modes.original = Some(changed);
        changed.c_lflag &= !(libc::ICANON | libc::ECHO | libc::IEXTEN | if takes_control_c { libc::ISIG } else { 0 });
        changed.c_iflag &= !(libc::ICRNL | libc::IXON);
        (changed.c_cc[libc::VMIN], changed.c_cc[libc::VTIME]) = (1, 0);
        set_modes(&changed);
    }

    pub fn restore(&self) {
        self.modes().original.take().iter().for_each(set_modes);
    }

    /// Restores it for good, for a process that is ending while its other threads still run.
    pub fn close(&self) {
        self.modes().is_closed = true;
        self.restore();
    }

    /// Columns and rows.
    pub fn size(&self) -> Option<(u16, u16)> {
        let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: this request fills in that structure.
        let is_known = unsafe { libc::ioctl(STDOUT_FILENO, libc::TIOCGWINSZ, &mut size) } == 0;
        (is_known && size.ws_col > 0).then_some((size.ws_col, size.ws_row))
    }

    /// Takes no more than the one byte, so that the rest is left for whoever reads next. None at the end.
    pub fn read_byte(&self) -> Option<u8> {
        let mut byte = 0u8;
        // SAFETY: there is room for one byte.
        (unsafe { libc::read(STDIN_FILENO, (&raw mut byte).cast(), 1) } == 1).then_some(byte)
    }
}

fn present_modes() -> Option<termios> {
    let mut modes = MaybeUninit::uninit();
    // SAFETY: they are read only if the call has filled them in.
    unsafe { (libc::tcgetattr(STDIN_FILENO, modes.as_mut_ptr()) == 0).then(|| modes.assume_init()) }
}

fn set_modes(modes: &termios) {
    // SAFETY: the call only reads them.
    unsafe { libc::tcsetattr(STDIN_FILENO, TCSANOW, modes) };
}
