//! The C library's allocator, whose blocks can be resized and freed without knowing their size.

use std::ptr;

/// An alignment below 16 counts as 16. Null if there is no room, or if a larger one is not a power of two.
pub fn allocate(size: usize, alignment: usize) -> *mut u8 {
    let mut block = ptr::null_mut();
    // SAFETY: `block` is a variable for the result, and stays null if the call fails.
    unsafe { libc::posix_memalign(&mut block, alignment.max(size_of::<u128>()), size.max(1)) };
    block.cast()
}

/// Null if there is no room, and then the block is as it was.
///
/// # Safety
/// `block` must be null, or come from this allocator and not have been freed.
pub unsafe fn reallocate(block: *mut u8, size: usize) -> *mut u8 {
    // SAFETY: the caller vouches for the block.
    unsafe { libc::realloc(block.cast(), size.max(1)).cast() }
}

/// # Safety
/// As for [`reallocate`].
pub unsafe fn free(block: *mut u8) {
    // SAFETY: the caller vouches for the block.
    unsafe { libc::free(block.cast()) }
}

/// For a process in which one thread does nearly all the work, and which has started no other yet. A second thread
/// would get an arena of its own, which takes a system call for each page that it grows by.
pub fn keep_to_one_arena() {
    #[cfg(target_env = "gnu")]
    // SAFETY: this only sets a parameter, under the allocator's lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
