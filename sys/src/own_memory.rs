//! Writes to pages that the process cannot store to, through the file that Linux has for a debugger's breakpoints.
//!
//! The file is open only during a write. So no other code finds it open, and the child of a `fork` opens its own.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use crate::memory::Mapping;

/// Puts the bytes at an offset of the mapping, whatever its protection. Many systems lack the file, or refuse.
pub fn write(mapping: &Mapping, offset: usize, bytes: &[u8]) -> io::Result<()> {
    let address = mapping.pointer(&(offset..offset + bytes.len())).addr();
    let file = File::options().read(true).write(true).open("/proc/self/mem")?;
    // Under an emulator, the file's addresses need not be the program's. This word is found only if they are.
    let (mark, mut found) = ((!address).to_ne_bytes(), [0; size_of::<usize>()]);
    file.read_exact_at(&mut found, std::hint::black_box(&mark).as_ptr().expose_provenance() as u64)?;
    if found != mark {
        return Err(io::ErrorKind::Unsupported.into());
    }
    file.write_all_at(bytes, address as u64)
}
