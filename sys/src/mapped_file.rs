//! A file's content as memory, of which only the pages that are touched cost anything.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::{io, ptr, slice};

use crate::memory::mapped;

pub struct MappedFile {
    start: *mut u8,
    size: usize,
}

impl MappedFile {
    /// Maps the first `size` bytes, to be read. An empty range is refused.
    ///
    /// # Safety
    /// The file must have that many bytes, and nobody may write to it or shorten it while the mapping lasts. It may be
    /// closed, removed, or replaced by another.
    pub unsafe fn new(file: &File, size: usize) -> io::Result<Self> {
        // SAFETY: the descriptor is open, and a new mapping overlaps nothing.
        let start =
            unsafe { libc::mmap(ptr::null_mut(), size, libc::PROT_READ, libc::MAP_PRIVATE, file.as_raw_fd(), 0) };
        Ok(Self { start: mapped(start)?, size })
    }
}

impl AsRef<[u8]> for MappedFile {
    fn as_ref(&self) -> &[u8] {
        // SAFETY: these pages are mapped until `self` is dropped, and its maker promised that they do not change.
        unsafe { slice::from_raw_parts(self.start, self.size) }
    }
}

impl Drop for MappedFile {
    fn drop(&mut self) {
        // SAFETY: the mapping owns exactly these pages, and no borrow of them outlives it.
        unsafe { libc::munmap(self.start.cast(), self.size) };
    }
}

#[test]
fn a_mapping_holds_the_content_after_its_file_is_closed() -> io::Result<()> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
    let content = std::fs::read(path)?;
    // SAFETY: nothing changes the manifest during a test.
    let mapping = unsafe { MappedFile::new(&File::open(path)?, content.len()) }?;
    assert_eq!(mapping.as_ref(), content);
    Ok(())
}
