//! What a process needs of Rust's own start-up code, for a command that goes without that.

use std::ffi::c_int;

/// Makes a write to a closed pipe an error, and keeps a file from taking the number of a closed standard stream.
/// It must come before any file is opened.
pub fn prepare_process() {
    let standard: [c_int; 3] = [libc::STDIN_FILENO, libc::STDOUT_FILENO, libc::STDERR_FILENO];
    for descriptor in standard {
        // SAFETY: the first call only asks, and the second is given a C string. That takes the lowest free number.
        unsafe {
            if libc::fcntl(descriptor, libc::F_GETFD) == -1 && libc::open(c"/dev/null".as_ptr(), libc::O_RDWR) == -1 {
                // The next file to be opened would take the program's output.
                libc::abort();
            }
        }
    }
    // SAFETY: this installs no handler.
    unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
}
