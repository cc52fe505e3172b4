//! What `std::fs` lacks: some ways to open a file, .NET's locks, and the times of a link.

use std::ffi::CString;
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::errors::checked;

pub const MAX_PATH_LENGTH: u32 = libc::PATH_MAX as u32;

/// For `OpenOptionsExt::custom_flags`.
pub mod open_flags {
    pub const CREATE: i32 = libc::O_CREAT;
    pub const CREATE_NEW: i32 = libc::O_CREAT | libc::O_EXCL;
    pub const NON_BLOCKING: i32 = libc::O_NONBLOCK;
    pub const WRITE_THROUGH: i32 = libc::O_SYNC;
}

#[derive(Clone, Copy)]
pub enum Lock {
    Shared,
    Exclusive,
}

/// Takes an advisory lock that lasts until the file is closed. It never waits, and a failure has its error number.
pub fn lock(file: &File, lock: Lock) -> io::Result<()> {
    let operation = match lock {
        Lock::Shared => libc::LOCK_SH,
        Lock::Exclusive => libc::LOCK_EX,
    };
    // SAFETY: the descriptor is open.
    checked(unsafe { libc::flock(file.as_raw_fd(), operation | libc::LOCK_NB) })
}

/// Locks bytes against other processes, or with no lock unlocks them. It never waits.
pub fn lock_range(file: &File, position: i64, length: i64, lock: Option<Lock>) -> io::Result<()> {
    let kind = match lock {
        None => libc::F_UNLCK,
        Some(Lock::Shared) => libc::F_RDLCK,
        Some(Lock::Exclusive) => libc::F_WRLCK,
    };
    let range =
        libc::flock { l_type: kind as _, l_whence: libc::SEEK_SET as _, l_start: position, l_len: length, l_pid: 0 };
    // SAFETY: the descriptor is open, and the call only reads the structure.
    checked(unsafe { libc::fcntl(file.as_raw_fd(), libc::F_SETLK, &range) })
}

#[derive(Clone, Copy)]
pub enum TimeOf {
    Access,
    Write,
}

/// Sets one time, counted from 1970. For a link, that is the link's own.
pub fn set_time(path: &Path, which: TimeOf, seconds: i64, nanoseconds: i64) -> io::Result<()> {
    let path = CString::new(path.as_os_str().as_bytes())?;
    let changed = libc::timespec { tv_sec: seconds, tv_nsec: nanoseconds };
    let kept = libc::timespec { tv_sec: 0, tv_nsec: libc::UTIME_OMIT };
    let times = match which {
        TimeOf::Access => [changed, kept],
        TimeOf::Write => [kept, changed],
    };
    // SAFETY: the call reads a terminated string and two times.
    checked(unsafe { libc::utimensat(libc::AT_FDCWD, path.as_ptr(), times.as_ptr(), libc::AT_SYMLINK_NOFOLLOW) })
}

/// A new descriptor for the same open file. No child process inherits it.
pub fn duplicate(descriptor: i32) -> io::Result<File> {
    // SAFETY: the call fails for a number that is no descriptor, and otherwise gives one that nothing else owns.
    unsafe {
        let copy = libc::fcntl(descriptor, libc::F_DUPFD_CLOEXEC, 0);
        checked(copy).map(|()| std::os::fd::FromRawFd::from_raw_fd(copy))
    }
}

/// Whether the file is one of `/proc`'s, wherever that is mounted.
pub fn is_in_proc(file: &File) -> io::Result<bool> {
    let mut system = std::mem::MaybeUninit::<libc::statfs>::uninit();
    // SAFETY: the descriptor is open, and a call that succeeds has filled in the structure.
    unsafe {
        checked(libc::fstatfs(file.as_raw_fd(), system.as_mut_ptr()))?;
        Ok(i128::from(system.assume_init().f_type) == i128::from(libc::PROC_SUPER_MAGIC))
    }
}

/// Whether an entry with this mode is a named pipe.
pub fn is_pipe(mode: u32) -> bool {
    mode & libc::S_IFMT == libc::S_IFIFO
}
