//! Standard output and error, without the buffer and the locks that `std` puts before them.

use std::ffi::c_int;
use std::io;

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
