//! Writes to pages that the process cannot store to, through the file that Linux has for a debugger's breakpoints.
//!
//! The thread that opens the file first takes a table of descriptors of its own. So no other thread can close the
//! descriptor or put another file in its place, and the child of another thread's `fork` does not inherit it.

use std::fs::File;
use std::marker::PhantomData;
use std::os::unix::fs::FileExt;
use std::{io, slice};

use crate::memory::Mapping;

const PATH: &str = "/proc/self/mem";

pub struct OwnMemory {
    file: File,
    /// On another thread, the descriptor's number would mean another file.
    stays_on_its_thread: PhantomData<*const ()>,
}

impl OwnMemory {
    /// Many systems lack the file or the calls, or refuse them.
    ///
    /// # Safety
    /// Even if this fails, the calling thread must never again use a descriptor that it shared, except standard error.
    pub unsafe fn open() -> io::Result<Self> {
        // SAFETY: the caller vouches for this.
        unsafe { leave_shared_descriptors() }.map_err(naming("close_range"))?;
        let file = File::options().read(true).write(true).open(PATH).map_err(naming(PATH))?;
        // Under an emulator, the file's addresses need not be the program's. This word is found only if they are.
        let mut found = [0; size_of::<usize>()];
        let mark = (!found.as_ptr().addr()).to_ne_bytes();
        let address = std::hint::black_box(&mark).as_ptr().expose_provenance();
        file.read_exact_at(&mut found, address as u64).map_err(naming(PATH))?;
        if found != mark {
            return Err(io::Error::other(format!("{PATH} is not this program's memory")));
        }
        Ok(Self { file, stays_on_its_thread: PhantomData })
    }

    /// Puts the bytes at an offset of the mapping, whatever its protection. Succeeds only if they are then found there.
    ///
    /// # Safety
    /// Nothing else may use those bytes of the mapping meanwhile.
    pub unsafe fn write(&self, mapping: &Mapping, offset: usize, bytes: &[u8]) -> io::Result<()> {
        let start = mapping.pointer(&(offset..offset + bytes.len()));
        self.file.write_all_at(bytes, start.expose_provenance() as u64).map_err(naming(PATH))?;
        // SAFETY: a mapping is readable under either protection, and the caller keeps other writers away.
        if unsafe { slice::from_raw_parts(start, bytes.len()) } != bytes {
            return Err(io::Error::other(format!("a write to {PATH} did not reach memory")));
        }
        Ok(())
    }
}

fn naming(subject: &'static str) -> impl Fn(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("{subject}: {error}"))
}

/// Standard error is kept for a panic's message. Any other copy would keep a pipe open or a file locked.
///
/// # Safety
/// As for [`OwnMemory::open`].
#[cfg(target_os = "linux")]
unsafe fn leave_shared_descriptors() -> io::Result<()> {
    use std::ffi::{c_int, c_uint};

    let close = |first: c_uint, last: c_uint| {
        // SAFETY: with this flag, only the calling thread loses the descriptors. Older C libraries lack a wrapper.
        let status = unsafe { libc::syscall(libc::SYS_close_range, first, last, libc::CLOSE_RANGE_UNSHARE) };
        crate::errors::checked(status as c_int)
    };
    leave_signals_to_other_threads();
    close(3, c_uint::MAX)?;
    close(0, 1)
}

#[cfg(not(target_os = "linux"))]
unsafe fn leave_shared_descriptors() -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Many handlers write to a pipe, which this thread will not have. Only its own faults still reach it.
#[cfg(target_os = "linux")]
fn leave_signals_to_other_threads() {
    // SAFETY: zeros are a valid set, and the calls touch only that and this thread's mask.
    unsafe {
        let mut blocked = std::mem::zeroed();
        libc::sigfillset(&mut blocked);
        for fault in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGTRAP, libc::SIGSYS] {
            libc::sigdelset(&mut blocked, fault);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, &blocked, std::ptr::null_mut());
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::{fs, thread};

    use super::*;
    use crate::memory::{Protection, page_size};

    fn executable_pages() -> Mapping {
        let mapping = Mapping::reserve(2 * page_size()).unwrap();
        mapping.protect(0..mapping.size(), Protection::Executable).unwrap();
        mapping
    }

    #[test]
    fn a_write_that_changes_nothing_is_a_failure() {
        let file = File::options().write(true).open("/dev/null").unwrap();
        let memory = OwnMemory { file, stays_on_its_thread: PhantomData };
        // SAFETY: nothing else has the mapping.
        let error = unsafe { memory.write(&executable_pages(), 0, &[1; 8]) }.unwrap_err();
        assert!(error.to_string().contains("did not reach memory"), "{error}");
    }

    /// All of this holds whether or not the system allows the write.
    #[test]
    fn other_threads_keep_their_descriptors_and_never_meet_the_file() {
        let (mapping, bytes) = (executable_pages(), vec![7; page_size()]);
        let (mut reader, mut writer) = io::pipe().unwrap();
        let write = || {
            // SAFETY: this thread uses no earlier descriptor.
            let memory = unsafe { OwnMemory::open() };
            // These are the main thread's.
            let mut links = fs::read_dir("/proc/self/fd").unwrap().flatten().flat_map(|it| fs::read_link(it.path()));
            assert!(!links.any(|link| link.ends_with("mem")));
            // SAFETY: the other thread is waiting for this one.
            memory.and_then(|memory| unsafe { memory.write(&mapping, 32, &bytes) }).is_ok()
        };
        let is_written = thread::scope(|scope| scope.spawn(write).join().unwrap());
        // SAFETY: the mapping is readable, and the writer has ended.
        assert_eq!(unsafe { slice::from_raw_parts(mapping.start().add(32), bytes.len()) } == bytes, is_written);
        writer.write_all(&[1]).and_then(|()| reader.read_exact(&mut [0])).unwrap();
    }
}
