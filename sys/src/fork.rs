//! Tells the child of a `fork` from the process that it was copied from.

use crate::memory::{Mapping, page_size};

/// Stands for the process that made it.
pub struct Process(Sign);

enum Sign {
    /// Its first byte is set, and the kernel gives a child zeros in its place. Reading it takes no system call.
    Page(Mapping),
    Id(u32),
}

impl Process {
    pub fn current() -> Self {
        Self(marked_page().map_or_else(|| Sign::Id(std::process::id()), Sign::Page))
    }

    pub fn is_current(&self) -> bool {
        match &self.0 {
            // SAFETY: the page is readable, and nothing stores to it any more.
            Sign::Page(page) => unsafe { page.start().read_volatile() != 0 },
            Sign::Id(id) => *id == std::process::id(),
        }
    }
}

fn marked_page() -> Option<Mapping> {
    let page = Mapping::reserve(page_size()).ok()?;
    // SAFETY: the page is writable, and nothing else has it.
    unsafe { page.start().write_volatile(1) };
    wipe_in_children(&page).then_some(page)
}

#[cfg(target_os = "linux")]
fn wipe_in_children(page: &Mapping) -> bool {
    const NO_SUCH_ADVICE: std::ffi::c_int = -1;
    // SAFETY: the page is the mapping's, and neither advice changes it in this process.
    let is_taken = |advice| unsafe { libc::madvise(page.start().cast(), page.size(), advice) == 0 };
    // Some emulators agree to all advice, and follow none.
    !is_taken(NO_SUCH_ADVICE) && is_taken(libc::MADV_WIPEONFORK)
}

#[cfg(not(target_os = "linux"))]
fn wipe_in_children(_: &Mapping) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_is_not_its_parent() {
        for process in [Process::current(), Process(Sign::Id(std::process::id()))] {
            let mut status = -1;
            // SAFETY: the child takes no lock and allocates nothing before it ends.
            unsafe {
                match libc::fork() {
                    0 => libc::_exit(process.is_current().into()),
                    child => assert_eq!(libc::waitpid(child, &mut status, 0), child),
                }
            }
            assert_eq!(status, 0);
            assert!(process.is_current());
        }
    }
}
