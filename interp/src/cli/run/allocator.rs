//! Sets up the C library's allocator for a process in which one thread does nearly all the work.

/// A second thread would get an arena of its own, which takes a system call for each page that it grows by.
pub(super) fn keep_to_one_arena() {
    #[cfg(target_env = "gnu")]
    // SAFETY: this only sets a parameter, and no other thread allocates yet.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
