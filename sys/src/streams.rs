//! Standard output and error, without the buffer and the locks that `std` puts before them, and waiting for input.

use std::ffi::c_int;
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StandardStream {
    Output,
    Error,
}

impl StandardStream {
    fn descriptor(self) -> c_int {
        match self {
            Self::Output => libc::STDOUT_FILENO,
            Self::Error => libc::STDERR_FILENO,
        }
    }

    /// Gives the number of bytes that one call took.
    pub fn write(self, bytes: &[u8]) -> io::Result<usize> {
        // SAFETY: the pointer and length are those of a slice.
        let written = unsafe { libc::write(self.descriptor(), bytes.as_ptr().cast(), bytes.len()) };
        usize::try_from(written).map_err(|_| io::Error::last_os_error())
    }

    /// For a stream that does not block. This may return early.
    pub fn wait_for_room(self) {
        let mut request = libc::pollfd { fd: self.descriptor(), events: libc::POLLOUT, revents: 0 };
        // SAFETY: this is an array of one structure.
        unsafe { libc::poll(&mut request, 1, -1) };
    }
}

/// Whether a read would return at once, if only with an error. This may give false early.
pub fn wait_for_input(source: BorrowedFd, limit: Duration) -> bool {
    let mut request = libc::pollfd { fd: source.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: this is an array of one structure.
    unsafe { libc::poll(&mut request, 1, c_int::try_from(limit.as_millis()).unwrap_or(c_int::MAX)) > 0 }
}
