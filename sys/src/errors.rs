//! The system's error numbers, which the base library turns into exceptions.

use std::ffi::c_int;
use std::io;

pub const ACCESS_DENIED: i32 = libc::EACCES;
pub const BAD_DESCRIPTOR: i32 = libc::EBADF;
pub const INVALID_ARGUMENT: i32 = libc::EINVAL;
pub const IS_DIRECTORY: i32 = libc::EISDIR;
pub const NAME_TOO_LONG: i32 = libc::ENAMETOOLONG;
pub const OTHER_DEVICE: i32 = libc::EXDEV;

/// For a call that gives -1 if it fails.
pub(crate) fn checked(status: c_int) -> io::Result<()> {
    if status < 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
